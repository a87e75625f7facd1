"""One request to one model, paid for once: answered from the journal, from an earlier run's, or by the engine."""

import asyncio
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Generic, Protocol, TypeVar

from evaluator.core.errors import EngineError
from evaluator.core.files import sha256
from evaluator.core.types import Frozen, Text
from evaluator.engines.journal import Journal
from evaluator.engines.journal_lines import Attempt, RequestLine, Status
from evaluator.engines.probability import probability_of
from evaluator.engines.profile import Profile
from evaluator.engines.protocol import PromptTooLong, Reply, Request, RequestFailed, RequestRefused, Role
from evaluator.engines.provenance import ModelRecord, Provenance

Value = TypeVar("Value")

_TOO_LONG = "The prompt does not fit the model's context window."
_MISS = Text(
    ko="저널에 {role}의 요청에 대한 응답이 없습니다. 저널이나 입력이 바뀌었습니다.",
    en="The journal has no reply to a request of {role}: it or the inputs were changed.",
)


class Call(Frozen):
    """What one request cost, its retries included."""

    role: Role
    model: str
    key: str
    status: Status
    retries: int
    prompt_tokens: int
    cached_tokens: int
    output_tokens: int
    seconds: float
    started: datetime
    finished: datetime
    reused: bool = False
    """An identical request of this run or an earlier one gave the answer, so this one cost nothing."""


@dataclass(frozen=True)
class Answer(Generic[Value]):
    value: Value | None
    """`None` is unscored, and `failure` says why."""
    calls: tuple[Call, ...]
    failure: str | None = None
    analysis: str = ""
    log_odds: float | None = None
    """Of a 1 against a 0 at the answer's first flag. `None` where the engine gave none, or the grammar no choice."""
    truncated: bool = False
    """Prose that reached its token limit. A typed answer that is cut has no value."""

    @property
    def probability(self) -> float | None:
        return None if self.log_odds is None else probability_of(self.log_odds)


class Sender(Protocol):
    async def __call__(self, request: Request, sending: Callable[[], None]) -> Reply:
        """The engine's reply. `sending` is called once the request has waited its turn."""


class PoolState(Protocol):
    """What a caller needs of its pool."""

    profile: Profile
    replaying: bool

    async def provenance(self) -> Provenance: ...

    def lock_for(self, journal: Journal, id: str) -> asyncio.Lock: ...


class Caller:
    """Puts one role's requests to the model that `record_of` picks from the provenance."""

    def __init__(
        self,
        role: Role,
        pool: PoolState,
        journal: Journal,
        record_of: Callable[[Provenance], ModelRecord],
        send: Sender,
    ) -> None:
        self._role, self._pool, self._journal, self._record_of, self._send = role, pool, journal, record_of, send
        self._sampling = pool.profile.sampling
        self._billed: set[tuple[str, str]] = set()

    async def id_of(self, *parts: object) -> str:
        """The hash of the weights, the decoding settings and `parts`: all that could change a reply, and no more."""
        provenance = await self._pool.provenance()
        weights = self._record_of(provenance).model_dump(exclude={"context_window"})
        return sha256(json.dumps([provenance.engine, weights, self._sampling.temperature, self._sampling.seed, *parts]))

    async def call(self, request: Request, parse: Callable[[Reply], Value]) -> Answer[Value]:
        """`parse` raises `ValueError` for a reply that is no answer."""
        id = await self.id_of(request.prefix, request.suffix, request.regex, request.max_tokens)
        async with self._pool.lock_for(self._journal, id):
            if self._must_start_again(id, request, parse) and not await self._reuse(id, request, parse):
                await self._attempt(id, request, parse, [])
            while not self._settled(lines := self._journal.attempts(id)):
                await self._attempt(id, request, parse, lines)
        last, calls = lines[-1].attempt, (await self._cost(id, request, lines),)
        status, problem = (
            _judged(request, last.reply, parse) if last.status == Status.OK else (last.status, last.problem)
        )
        if status != Status.OK:
            return Answer(None, calls, problem)
        reply = last.reply
        return Answer(parse(reply), calls, log_odds=next(iter(reply.log_odds), None), truncated=reply.truncated)

    @contextmanager
    def live(self) -> Iterator[None]:
        """Around work that needs the model. A replay has none, and fails where and as the run failed."""
        if self._pool.replaying:
            raise self._journal.outage(self._role) or EngineError("JOURNAL_MISS", _MISS.format(role=self._role))
        try:
            yield
        except EngineError as error:
            self._journal.record_outage(self._role, error)
            raise

    def _must_start_again(self, id: str, request: Request, parse: Callable[[Reply], object]) -> bool:
        """True for a new request, and for one to which an earlier start of the run got no usable reply."""
        lines = self._journal.attempts(id)
        if self._pool.replaying or self._journal.was_just_asked(id):
            return False
        return not lines or (self._settled(lines) and not _is_usable(lines, request, parse))

    async def _reuse(self, id: str, request: Request, parse: Callable[[Reply], object]) -> bool:
        for earlier in self._journal.reuse:
            if _is_usable(lines := earlier.attempts(id), request, parse):
                self._journal.record_judge(await self._pool.provenance())
                self._journal.record_attempt(
                    id, request, lines[-1].attempt.model_copy(update={"number": 0}), reused=True
                )
                return True
        return False

    def _settled(self, lines: Sequence[RequestLine]) -> bool:
        final = (Status.OK, Status.TOO_LONG, Status.REFUSED)
        return bool(lines) and (lines[-1].attempt.status in final or len(lines) > self._sampling.retries)

    async def _attempt(
        self, id: str, request: Request, parse: Callable[[Reply], object], earlier: Sequence[RequestLine]
    ) -> None:
        cuts = sum(line.attempt.status == Status.TRUNCATED for line in earlier)
        request = replace(request, max_tokens=request.max_tokens * (1 + cuts), cache_salt=self._journal.cache_salt)
        reply, started = Reply(text=""), datetime.now(UTC)

        def sending() -> None:
            nonlocal started
            self._journal.require_writable()
            started = datetime.now(UTC)

        try:
            with self.live():
                reply = await self._send(request, sending)
            status, problem = _judged(request, reply, parse)
        except PromptTooLong:
            status, problem = Status.TOO_LONG, _TOO_LONG
        except RequestRefused as error:
            status, problem = Status.REFUSED, str(error)
        except RequestFailed as error:
            status, problem = Status.FAILED, str(error)
        attempt = Attempt(
            number=len(earlier),
            status=status,
            problem=problem,
            reply=reply,
            started=started,
            finished=datetime.now(UTC),
        )
        self._journal.record_judge(await self._pool.provenance())
        self._journal.record_attempt(id, request, attempt)

    async def _cost(self, id: str, request: Request, lines: Sequence[RequestLine]) -> Call:
        """The journal says who asked first, so a replay bills the same role as the run did."""
        first, bill = lines[0], (id, request.key)
        reused = first.reused or (first.role, first.key) != (request.role, request.key) or bill in self._billed
        self._billed.add(bill)
        paid = [] if reused else [line.attempt for line in lines]
        return Call(
            role=self._role,
            model=self._record_of(await self._pool.provenance()).repo,
            key=request.key,
            status=lines[-1].attempt.status,
            retries=max(len(paid) - 1, 0),
            prompt_tokens=sum(each.reply.prompt_tokens for each in paid),
            cached_tokens=sum(each.reply.cached_tokens for each in paid),
            output_tokens=sum(each.reply.output_tokens for each in paid),
            seconds=round(sum((each.finished - each.started).total_seconds() for each in paid), 3),
            started=first.attempt.started,
            finished=lines[-1].attempt.finished,
            reused=reused,
        )


def _is_usable(lines: Sequence[RequestLine], request: Request, parse: Callable[[Reply], object]) -> bool:
    if not lines or lines[-1].attempt.status != Status.OK:
        return False
    return _judged(request, lines[-1].attempt.reply, parse)[0] == Status.OK


def _judged(request: Request, reply: Reply, parse: Callable[[Reply], object]) -> tuple[Status, str | None]:
    if reply.truncated and request.regex:
        return Status.TRUNCATED, "The reply was cut at its token limit."
    try:
        parse(reply)
    except ValueError:
        return Status.INVALID, "The reply is not an answer that the question allows."
    return Status.OK, None
