"""Models that run from this machine's own weights, in this process or on a server that the product starts."""

import asyncio
import threading

from evaluator.core.progress import Progress, ProgressEvent
from evaluator.engines.fitness import require_fit
from evaluator.engines.kinds import transformers as embedded
from evaluator.engines.profile import Model, Profile
from evaluator.engines.protocol import Engine
from evaluator.engines.provenance import ModelRecord, describe, verified_record
from evaluator.engines.registry import engine_kind
from evaluator.engines.source import OpenModels
from evaluator.engines.weights.store import Verified, is_offline, obtain


class LocalWeights:
    def __init__(self, profile: Profile, offline: bool) -> None:
        self._profile = profile
        self._offline = offline
        self._kind = engine_kind(profile.engine)

    async def open(self, progress: Progress) -> OpenModels:
        profile, kind = self._profile, self._kind
        version = await asyncio.to_thread(kind.version)  # Before a download of many gigabytes, not after it.
        if not is_offline(self._offline):
            await asyncio.to_thread(require_fit, profile)
        records, engines = {}, {}
        for name, model in profile.models.items():
            weights = await _obtain(model, progress, self._offline)
            records[name] = verified_record(model, weights.lock, kind.dtype(model))
            engines[name] = kind.build(model, weights.folder, profile.sampling, progress)
        record, classifier = await open_classifier(profile, progress, self._offline)
        return OpenModels(describe(profile, profile.engine, version, records, record), engines, classifier)


async def open_classifier(
    profile: Profile, progress: Progress, offline: bool
) -> tuple[ModelRecord, Engine] | tuple[None, None]:
    """The profile's classifier, if it names one. It runs in this process, wherever the chat models run."""
    if (model := profile.classifier) is None:
        return None, None
    embedded.installed_version()
    weights = await _obtain(model, progress, offline)
    record = verified_record(model, weights.lock, embedded.choose_dtype(model))
    return record, embedded.build_classifier(model, weights.folder, progress)


async def _obtain(model: Model, progress: Progress, offline: bool) -> Verified:
    abandoned = threading.Event()

    def watched(event: ProgressEvent) -> None:
        if abandoned.is_set():
            raise asyncio.CancelledError  # A thread cannot be cancelled from outside.
        progress(event)

    try:
        return await asyncio.to_thread(obtain, model, watched, offline=offline)
    finally:
        abandoned.set()
