"""Models that run from this machine's own weights, in this process or on a server that the product starts."""

import asyncio
import threading
from collections.abc import Mapping

from evaluator.core.progress import Progress, ProgressEvent
from evaluator.engines.embedded import engine as embedded
from evaluator.engines.profile import Profile
from evaluator.engines.protocol import Engine
from evaluator.engines.provenance import ModelRecord, Provenance, describe, verified_record
from evaluator.engines.vllm import process
from evaluator.engines.vllm.own import OwnServer
from evaluator.engines.weights.store import Verified, obtain


def engine_version(profile: Profile) -> str:
    """Raises an `EngineError` that says what to install, if the profile's engine is missing."""
    return process.installed_version() if profile.engine == "vllm" else embedded.installed_version()


class LocalWeights:
    def __init__(self, profile: Profile, offline: bool, progress: Progress) -> None:
        self._profile = profile
        self._offline = offline
        self._progress = progress
        self._weights: dict[str, Verified] = {}

    async def prepare(self) -> None:
        if self._weights:
            return
        # Before a download of many gigabytes, not after it.
        self._version = engine_version(self._profile)
        abandoned = threading.Event()

        def progress(event: ProgressEvent) -> None:
            if abandoned.is_set():
                raise asyncio.CancelledError  # A thread cannot be cancelled from outside.
            self._progress(event)

        try:
            self._weights = {
                name: await asyncio.to_thread(obtain, model, progress, offline=self._offline)
                for name, model in self._profile.models.items()
            }
        finally:
            abandoned.set()

    async def open(self) -> tuple[Provenance, Mapping[str, Engine]]:
        await self.prepare()
        profile = self._profile
        records: dict[str, ModelRecord] = {}
        engines: dict[str, Engine] = {}
        for name, model in profile.models.items():
            weights = self._weights[name]
            if profile.engine == "vllm":
                dtype: str = model.dtype
                engines[name] = OwnServer(model, weights.folder, profile.sampling, self._progress)
            else:
                dtype = embedded.choose_dtype(model)
                engines[name] = embedded.EmbeddedEngine(model, weights.folder, dtype, profile.sampling)
            records[name] = verified_record(model, weights.lock, dtype)
        return describe(profile, profile.engine, self._version, records), engines
