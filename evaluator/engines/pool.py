"""Gives each role its judge, and keeps one model loaded at a time."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, Self

from evaluator.core.errors import EngineError, InputError
from evaluator.core.progress import Progress, silent
from evaluator.engines.journal import Journal
from evaluator.engines.judge import Judge
from evaluator.engines.profile import Model, Profile, Sampling, load_profile
from evaluator.engines.protocol import Engine, Request, Role
from evaluator.engines.provenance import ModelRecord, Provenance, describe
from evaluator.engines.scheduler import RequestScheduler
from evaluator.engines.scripted import Script, ScriptedEngine, ScriptedReply


class ModelSource(Protocol):
    """Where a profile's models come from: this machine's weights, a running server, or a script."""

    async def prepare(self) -> None: ...

    async def open(self) -> tuple[Provenance, Mapping[str, Engine]]:
        """An engine for each of the profile's models, none of them started."""


class ModelPool:
    """Use it in `async with`, which unloads the model or stops the server at the end."""

    def __init__(self, profile: Profile, source: ModelSource, scheduler: RequestScheduler) -> None:
        self.profile = profile
        self.concurrency = scheduler.limit
        self.replaying = False
        self.declared_qualified = False
        self.requests: list[Request] = []
        """What a scripted pool was asked, if it was told to record that."""
        self._source = source
        self._scheduler = scheduler
        self._provenance: Provenance | None = None
        self._engines: Mapping[str, Engine] = {}
        self._tried: Engine | None = None
        self._loaded: Engine | None = None
        self._outage: EngineError | None = None
        self._lock = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._tried = self._loaded = None
        for engine in self._engines.values():
            await engine.stop()

    async def prepare(self) -> None:
        """Refuse a host that is not allowed; fetch and verify the weights. No model is loaded."""
        await self._source.prepare()

    async def provenance(self) -> Provenance:
        if self._provenance is None:
            async with self._lock:
                if self._provenance is None:
                    self._provenance, self._engines = await self._source.open()
        return self._provenance

    def judge(self, role: Role, journal: Journal) -> Judge:
        """Its model is loaded at the first request that the journal cannot answer."""
        return Judge(role, self, journal)

    def model_of(self, role: Role) -> str:
        """The same for roles that share a model."""
        return self.profile.model_of(role)

    async def count_tokens(self, role: Role, text: str) -> int:
        return await self._engines[self.model_of(role)].count_tokens(text)

    @asynccontextmanager
    async def acquire(self, request: Request) -> AsyncIterator[Engine]:
        """Wait until the engine of the request's role is loaded and has room for it."""
        model = self.model_of(request.role)
        engine = self._engines[model]
        async with self._scheduler.take(model, request):
            async with self._lock:
                with self._failing_fast():
                    await self._load(engine)
            with self._failing_fast():
                yield engine

    async def _load(self, engine: Engine) -> None:
        if self._loaded is engine:
            return
        # An engine whose start was interrupted may hold memory too.
        previous, self._tried, self._loaded = self._tried, engine, None
        if previous:
            await previous.stop()
        await engine.start()
        self._loaded = engine

    @contextmanager
    def _failing_fast(self) -> Iterator[None]:
        """Once a live engine is lost, the requests that wait would each spend minutes to meet the same fault."""
        if self._outage:
            raise EngineError(self._outage.code, self._outage.message)
        try:
            yield
        except EngineError as error:
            if self.profile.engine != "scripted":
                self._outage = error
            raise


def open_pool(
    profile: str | Path | Profile | None = None,
    *,
    server: str | None = None,
    allow_hosts: Sequence[str] = (),
    offline: bool = False,
    concurrency: int | None = None,
    progress: Progress | None = None,
) -> ModelPool:
    """A live pool: on `server` if one is given, else on this machine's weights."""
    chosen = load_profile(profile)
    limit = chosen.concurrency if concurrency is None else concurrency
    if limit < 1:
        raise InputError("BAD_OPTION", "concurrency: must be at least 1.")
    if server is None:
        from evaluator.engines.local import LocalWeights

        scheduler = RequestScheduler(limit, one_prefix=chosen.engine == "transformers")
        return ModelPool(chosen, LocalWeights(chosen, offline, progress or silent), scheduler)
    from evaluator.engines.vllm.remote import RunningServer

    source = RunningServer(chosen, server, allow_hosts)
    return ModelPool(source.profile, source, RequestScheduler(limit))


def scripted_pool(
    script: Script,
    *,
    context_window: int = 32_768,
    qualified: bool = False,
    analysis_tokens: int = 0,
    concurrency: int = 16,
    models: Mapping[Role, str] | None = None,
    record: bool = False,
) -> ModelPool:
    """A mock pool. `models` gives roles models of their own; with `record`, `requests` lists what was asked."""
    names = dict.fromkeys(["script", *(models or {}).values()])
    profile = Profile(
        name="scripted",
        engine="scripted",
        models={name: Model(repo=f"scripted/{name}", context_window=context_window) for name in names},
        roles=dict(models or {}),
        sampling=Sampling(analysis_tokens=analysis_tokens),
    )
    records = {name: ModelRecord(repo=f"scripted/{name}", context_window=context_window) for name in names}
    provenance = describe(profile, "scripted", "", records).model_copy(update={"declared_qualified": qualified})

    def recording(request: Request) -> ScriptedReply | Awaitable[ScriptedReply]:
        pool.requests.append(request)
        return script(request)

    engines = {name: ScriptedEngine(recording if record else script) for name in names}
    pool = ModelPool(profile, _Ready(provenance, engines), RequestScheduler(concurrency))
    pool.declared_qualified = qualified
    return pool


def replay_pool(profile: Profile, provenance: Provenance) -> ModelPool:
    """A pool whose judges answer from the journal alone, and write nothing to it."""
    pool = ModelPool(profile, _Ready(provenance, {}), RequestScheduler(profile.concurrency))
    pool.replaying, pool.declared_qualified = True, provenance.declared_qualified
    return pool


@dataclass(frozen=True)
class _Ready:
    provenance: Provenance
    engines: Mapping[str, Engine]

    async def prepare(self) -> None:
        pass

    async def open(self) -> tuple[Provenance, Mapping[str, Engine]]:
        return self.provenance, self.engines
