"""A role's model, asked one small question at a time. Every reply passes through the journal."""

import asyncio
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Generic, Protocol, TypeVar
from weakref import WeakValueDictionary

from pydantic import BaseModel

from evaluator.core.errors import EngineError
from evaluator.core.files import sha256
from evaluator.core.types import Frozen, Language
from evaluator.engines.answers import regex_of
from evaluator.engines.controls import defuse
from evaluator.engines.journal import Attempt, Journal, Status, text_digest
from evaluator.engines.profile import Profile
from evaluator.engines.prompts import prompts
from evaluator.engines.protocol import Engine, PromptTooLong, Reply, Request, RequestFailed, Role
from evaluator.engines.provenance import Provenance

Typed = TypeVar("Typed", bound=BaseModel)
Value = TypeVar("Value")

_TOO_LONG = "The prompt does not fit the model's context window."


@dataclass(frozen=True)
class Question(Generic[Typed]):
    """The model reads `prefix`, which many questions share, then `text`."""

    key: str
    prefix: str
    text: str
    answer: type[Typed]
    language: Language
    analyse: bool = True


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


@dataclass(frozen=True)
class Answer(Generic[Value]):
    value: Value | None
    """`None` is unscored, and `failure` says why."""
    calls: tuple[Call, ...]
    failure: str | None = None
    analysis: str = ""
    probabilities: tuple[float, ...] = ()
    truncated: bool = False
    """Prose that reached its token limit. A typed answer that is cut has no value."""

    @property
    def probability(self) -> float | None:
        """The model's probability of a 1 at the answer's first flag."""
        return self.probabilities[0] if self.probabilities else None


class ModelAccess(Protocol):
    """What a judge needs of its pool."""

    profile: Profile
    replaying: bool

    async def provenance(self) -> Provenance: ...

    async def count_tokens(self, role: Role, text: str) -> int: ...

    def acquire(self, request: Request) -> AbstractAsyncContextManager[Engine]: ...


class Judge:
    def __init__(self, role: Role, pool: ModelAccess, journal: Journal) -> None:
        self.role = role
        self._pool = pool
        self._journal = journal
        self._sampling = pool.profile.sampling
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def ask(self, question: Question[Typed]) -> Answer[Typed]:
        """The typed answer, after an analysis where the profile has a budget for one."""
        key, text, analysis, calls = question.key, question.text, "", tuple[Call, ...]()
        if question.analyse and (budget := self._sampling.analysis_tokens):
            asked = f"{text}\n\n{prompts().analyse[question.language]}"
            prose = await self.write(f"{key}/analysis", question.prefix, asked, budget)
            if prose.value is None:
                return Answer(None, prose.calls, prose.failure)
            # On one line, it cannot leave the quotation that holds it.
            analysis, calls = " ".join(prose.value.split()) + ("…" if prose.truncated else ""), prose.calls
            text = f"{text}\n\n{prompts().answer[question.language].format(analysis=analysis)}"
        regex = regex_of(question.answer)

        def parse(reply: str) -> Typed:
            if not re.fullmatch(regex, reply):
                raise ValueError
            return question.answer.model_validate_json(reply, strict=True)

        request = Request(self.role, key, defuse(question.prefix), defuse(text), regex, self._sampling.answer_tokens)
        answer = await self._resolve(request, parse)
        return replace(answer, analysis=analysis, calls=calls + answer.calls)

    async def write(self, key: str, prefix: str, text: str, max_tokens: int) -> Answer[str]:
        """Prose of at most `max_tokens`."""
        return await self._resolve(Request(self.role, key, defuse(prefix), defuse(text), None, max_tokens), str.strip)

    async def count(self, text: str) -> int:
        """The tokens that `text` takes in a prompt, by the model's own tokenizer."""
        text = defuse(text)
        id = await self._id(text_digest(text))
        async with self._lock(id):
            if (tokens := self._journal.count(id)) is None:
                with self._live():
                    tokens = await self._pool.count_tokens(self.role, text)
                self._journal.record_count(id, tokens)
        return tokens

    async def room(self) -> int:
        """The tokens that a question's prefix and text may take together."""
        room = await self._capacity() - self._sampling.reply_tokens
        if self._sampling.analysis_tokens:
            room -= max(await self.count(prompts().answer.ko), await self.count(prompts().answer.en))
        return room

    async def _resolve(self, request: Request, parse: Callable[[str], Value]) -> Answer[Value]:
        regex = request.regex and text_digest(request.regex)
        id = await self._id(
            self.role, request.key, text_digest(request.prefix), request.suffix, regex, request.max_tokens
        )
        async with self._lock(id):
            attempts = list(self._journal.attempts(id))
            if self._settled(attempts) and attempts[-1].status != Status.OK and not self._pool.replaying:
                attempts = []
            while not self._settled(attempts):
                cuts = sum(attempt.status == Status.TRUNCATED for attempt in attempts)
                roomier = replace(request, max_tokens=request.max_tokens * (1 + cuts))
                with self._live():
                    attempts.append(await self._attempt(roomier, len(attempts), parse))
                self._journal.record_judge(await self._pool.provenance())
                self._journal.record_attempt(id, roomier, attempts[-1])
        last, calls = attempts[-1], (await self._call(request, attempts),)
        # A reply from the journal is held to its grammar again, since the file could have been edited.
        status, problem = (
            _judged(request, last.reply, parse) if last.status == Status.OK else (last.status, last.problem)
        )
        if status != Status.OK:
            return Answer(None, calls, problem)
        reply = last.reply
        return Answer(parse(reply.text), calls, probabilities=reply.probabilities, truncated=reply.truncated)

    def _settled(self, attempts: Sequence[Attempt]) -> bool:
        final = (Status.OK, Status.TOO_LONG)
        return bool(attempts) and (attempts[-1].status in final or len(attempts) > self._sampling.retries)

    async def _attempt(self, request: Request, number: int, parse: Callable[[str], object]) -> Attempt:
        reply, started = Reply(text=""), datetime.now(UTC)
        try:
            if not await self._fits(request):
                raise PromptTooLong
            async with self._pool.acquire(request) as engine:
                self._journal.require_writable()
                started = datetime.now(UTC)
                reply = await engine.complete(request)
            status, problem = _judged(request, reply, parse)
        except PromptTooLong:
            status, problem = Status.TOO_LONG, _TOO_LONG
        except RequestFailed as error:
            status, problem = Status.FAILED, str(error)
        finished = datetime.now(UTC)
        return Attempt(number=number, status=status, problem=problem, reply=reply, started=started, finished=finished)

    async def _fits(self, request: Request) -> bool:
        """No token is shorter than a byte, so most prompts are settled with no count, or with the prefix's alone."""
        left = await self._capacity() - request.max_tokens
        suffix_bytes = len(request.suffix.encode())
        if len(request.prefix.encode()) + suffix_bytes <= left:
            return True
        left -= await self.count(request.prefix)
        return suffix_bytes <= left or await self.count(request.suffix) <= left

    async def _capacity(self) -> int:
        profile = self._pool.profile
        window = (await self._pool.provenance()).models[self.role].context_window
        return window - profile.models[profile.model_of(self.role)].template_tokens

    async def _call(self, request: Request, attempts: Sequence[Attempt]) -> Call:
        return Call(
            role=self.role,
            model=(await self._pool.provenance()).models[self.role].repo,
            key=request.key,
            status=attempts[-1].status,
            retries=len(attempts) - 1,
            prompt_tokens=sum(each.reply.prompt_tokens for each in attempts),
            cached_tokens=sum(each.reply.cached_tokens for each in attempts),
            output_tokens=sum(each.reply.output_tokens for each in attempts),
            seconds=round(sum((each.finished - each.started).total_seconds() for each in attempts), 3),
            started=attempts[0].started,
            finished=attempts[-1].finished,
        )

    async def _id(self, *parts: object) -> str:
        """Names everything that could change a reply."""
        provenance = await self._pool.provenance()
        return sha256(json.dumps([provenance.digest, provenance.models[self.role].repo, *parts]))

    def _lock(self, id: str) -> asyncio.Lock:
        """The same thing asked twice at once is worked out once."""
        return self._locks.setdefault(id, asyncio.Lock())

    @contextmanager
    def _live(self) -> Iterator[None]:
        """Around work that needs the model. A replay has none, and fails where and as the run failed."""
        if self._pool.replaying:
            raise self._journal.outage(self.role) or EngineError(
                "JOURNAL_MISS", f"The journal has no reply to a request of {self.role}: it or the inputs were changed."
            )
        try:
            yield
        except EngineError as error:
            self._journal.record_outage(self.role, error)
            raise


def _judged(request: Request, reply: Reply, parse: Callable[[str], object]) -> tuple[Status, str | None]:
    if reply.truncated and request.regex:
        return Status.TRUNCATED, "The reply was cut at its token limit."
    try:
        parse(reply.text)
    except ValueError:
        return Status.INVALID, "The reply is not an answer that the question allows."
    return Status.OK, None
