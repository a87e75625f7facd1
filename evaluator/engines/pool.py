"""Gives each role its judge, and keeps one chat model loaded at a time."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from evaluator.core.errors import EngineError, InputError
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Text
from evaluator.engines.classifier import Classifier
from evaluator.engines.journal import Journal
from evaluator.engines.judge import Judge
from evaluator.engines.profile import Profile, load_profile
from evaluator.engines.protocol import Engine, PromptTooLong, Reply, Request, RequestFailed, Role
from evaluator.engines.provenance import Provenance
from evaluator.engines.registry import SCRIPTED, engine_kind
from evaluator.engines.scheduler import RequestScheduler
from evaluator.engines.scripted import ClassifierScript, Script, ScriptedReply, scripted_models, scripted_profile
from evaluator.engines.source import ModelSource, OpenModels

Result = TypeVar("Result")

FAILURES_TO_GIVE_UP = 12
_KEEPS_FAILING = Text(
    ko="모델이 요청 {count}건을 잇달아 처리하지 못했습니다({cause}). 서버의 로그를 확인한 뒤 같은 명령을 다시 "
    "실행하십시오.",
    en="The model failed {count} requests in a row ({cause}). See the server's log, then run the same command again.",
)


class _LoadedEngine:
    """Holds one started engine at a time."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self._tried: Engine | None = None
        self._loaded: Engine | None = None

    async def load(self, engine: Engine) -> None:
        if self._loaded is engine:
            return
        # An engine whose start was interrupted may hold memory too.
        previous, self._tried, self._loaded = self._tried, engine, None
        if previous:
            await previous.stop()
        await engine.start()
        self._loaded = engine


class ModelPool:
    """Each `async with` is one run, and the outermost one unloads the model or stops the server at its end.

    So a caller who holds the pool open keeps the model loaded between runs, in one event loop. Code that has no loop
    holds it in a plain `with`, and gives its work to `run`.
    """

    def __init__(self, profile: Profile, source: ModelSource, scheduler: RequestScheduler) -> None:
        self.profile = profile
        self.concurrency = scheduler.limit
        self.progress: Progress = silent
        """Told of the fetching and loading of weights."""
        self.outage: EngineError | None = None
        """Why a live engine was lost. Until the next run begins, every request fails with it at once."""
        self.replaying = False
        self.declared_qualified = False
        self.requests: list[Request] = []
        """What a scripted pool was asked, if it was told to record that."""
        self._source, self._scheduler = source, scheduler
        self._models: OpenModels | None = None
        self._chat, self._pairs, self._opening = _LoadedEngine(), _LoadedEngine(), asyncio.Lock()
        self._locks: WeakValueDictionary[tuple[Journal, str], asyncio.Lock] = WeakValueDictionary()
        self._holders = self._failures = 0
        self._lost = False
        self._runner: asyncio.Runner | None = None

    async def __aenter__(self) -> Self:
        self._holders += 1
        self.begin_run()
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._holders -= 1
        if self._holders <= 0:
            await self._unload()

    def __enter__(self) -> Self:
        self._runner = asyncio.Runner()
        return self.run(self.__aenter__())

    def __exit__(self, *exception: object) -> None:
        if runner := self._runner:
            with runner:
                self._runner = None
                runner.run(self.__aexit__())

    def run(self, work: Coroutine[Any, Any, Result]) -> Result:
        """Run `work` to its end: in the loop that a plain `with` keeps, else in a new one."""
        return self._runner.run(work) if self._runner else asyncio.run(work)

    def begin_run(self, progress: Progress | None = None) -> None:
        """After an outage, the engine is started or the server looked up afresh."""
        self._lost |= self.outage is not None
        self.outage, self._failures, self.progress = None, 0, progress or self.progress

    @property
    def live(self) -> bool:
        return self.profile.engine != SCRIPTED

    def run_width(self, requests_per_run: int) -> int:
        """How many runs at once keep the engine busy, if each has so many requests in flight."""
        return 1 if self._scheduler.one_prefix else math.ceil(self.concurrency / requests_per_run)

    async def prepare(self) -> None:
        """Fetch and verify the weights, or find the server. No model is loaded."""
        await self._open()

    async def provenance(self) -> Provenance:
        return (await self._open()).provenance

    def judge(self, role: Role, journal: Journal) -> Judge:
        """Its model is loaded at the first request that the journal cannot answer."""
        return Judge(role, self, journal)

    def classifier(self, journal: Journal, role: Role = Role.SUPPORT) -> Classifier | None:
        """`None` if the profile names none. `role` is billed for its calls."""
        return Classifier(role, self, journal) if self.profile.classifier else None

    def model_of(self, role: Role) -> str:
        """The same for roles that share a model."""
        return self.profile.model_of(role)

    async def forget(self) -> None:
        """Drop every cached prompt, once the requests in flight have ended."""
        async with self._scheduler.take("", Request(Role.WRITER, "forget", "", "", None, 0)):
            self.requests.clear()
            for engine in self._models.every_engine if self._models else ():
                await engine.forget()

    def lock_for(self, journal: Journal, id: str) -> asyncio.Lock:
        """The same thing asked twice at once, by whichever roles, is worked out once."""
        return self._locks.setdefault((journal, id), asyncio.Lock())

    async def count_tokens(self, role: Role, text: str) -> int:
        engine = (await self._open()).engines[self.model_of(role)]
        return await self._guarded(lambda: engine.count_tokens(text))

    async def complete(self, request: Request, sending: Callable[[], None] = lambda: None) -> Reply:
        """The reply of the request's role's model, once that is loaded and has room."""
        model = self.model_of(request.role)
        engine = (await self._open()).engines[model]
        async with self._scheduler.take(model, request):
            return await self._send(self._chat, engine, request, sending)

    async def classify(self, request: Request, sending: Callable[[], None]) -> Reply:
        engine = (await self._open()).classifier
        assert engine, "`classifier` gives a classifier only where the profile names one."
        return await self._send(self._pairs, engine, request, sending)

    async def _send(self, slot: _LoadedEngine, engine: Engine, request: Request, sending: Callable[[], None]) -> Reply:
        async with slot.lock:
            await self._guarded(lambda: slot.load(engine))
        sending()
        reply = await self._guarded(lambda: engine.complete(request))
        self._failures = 0
        return reply

    async def _guarded(self, work: Callable[[], Awaitable[Result]]) -> Result:
        """Once a live engine is lost, the requests that wait would each spend minutes to meet the same fault."""
        if self.outage:
            raise EngineError(self.outage.code, self.outage.wording)
        try:
            return await work()
        except EngineError as error:
            self.outage = error if self.live else None
            raise
        except RequestFailed as error:
            self._failures += not isinstance(error, PromptTooLong)
            if self.live and self._failures >= FAILURES_TO_GIVE_UP:
                cause = _KEEPS_FAILING.format(count=FAILURES_TO_GIVE_UP, cause=str(error).rstrip("."))
                self.outage = EngineError("SERVER_FAILED", cause)
                raise self.outage from None
            raise

    async def _open(self) -> OpenModels:
        if self._models and not self._lost:
            return self._models
        async with self._opening:
            if self._lost:
                await self._unload()
                self._models, self._lost = None, False
            if self._models is None:
                self._models = await self._source.open(lambda event: self.progress(event))
            return self._models

    async def _unload(self) -> None:
        self._chat, self._pairs = _LoadedEngine(), _LoadedEngine()
        for engine in self._models.every_engine if self._models else ():
            await engine.stop()


def open_models(
    profile: str | Path | Profile | None = None,
    *,
    server: str | None = None,
    allow_hosts: Sequence[str] = (),
    offline: bool = False,
    concurrency: int | None = None,
    progress: Progress | None = None,
) -> ModelPool:
    """A live pool: on `server` if one is given, else on this machine's weights. Nothing is fetched or loaded yet."""
    chosen = load_profile(profile)
    limit = chosen.concurrency if concurrency is None else concurrency
    if limit < 1:
        raise InputError(
            "BAD_OPTION", Text(ko="concurrency: 1 이상이어야 합니다.", en="concurrency: must be at least 1.")
        )
    if server is None:
        from evaluator.engines.local import LocalWeights

        scheduler = RequestScheduler(limit, one_prefix=engine_kind(chosen.engine).one_prefix)
        pool = ModelPool(chosen, LocalWeights(chosen, offline), scheduler)
    else:
        from evaluator.engines.vllm.remote import RunningServer

        source = RunningServer(chosen, server, allow_hosts, offline)
        pool = ModelPool(source.profile, source, RequestScheduler(limit))
    pool.begin_run(progress)
    return pool


def scripted_pool(
    script: Script,
    *,
    classifier: ClassifierScript | None = None,
    context_window: int = 32_768,
    qualified: bool = False,
    analysis_tokens: int = 0,
    concurrency: int = 16,
    models: Mapping[Role, str] | None = None,
    record: bool = False,
) -> ModelPool:
    """A mock pool. `models` gives roles models of their own; with `record`, `requests` lists what was asked."""

    def recording(request: Request) -> ScriptedReply | Awaitable[ScriptedReply]:
        pool.requests.append(request)
        return script(request)

    profile = scripted_profile(context_window, analysis_tokens, models or {}, classifier=classifier is not None)
    source = scripted_models(profile, recording if record else script, classifier, qualified=qualified)
    pool = ModelPool(profile, source, RequestScheduler(concurrency))
    pool.declared_qualified = qualified
    return pool


def replay_pool(profile: Profile, provenance: Provenance) -> ModelPool:
    """A pool whose judges answer from the journal alone, and write nothing to it."""
    pool = ModelPool(profile, OpenModels(provenance), RequestScheduler(profile.concurrency))
    pool.replaying, pool.declared_qualified = True, provenance.declared_qualified
    return pool
