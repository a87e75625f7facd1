"""Exactly which judge gave a result: its weights, its engine and its settings."""

import json
from collections.abc import Mapping

from evaluator.core.files import sha256
from evaluator.core.types import Frozen, Text
from evaluator.engines.profile import Model, Profile, Sampling
from evaluator.engines.prompts import prompts_digest
from evaluator.engines.protocol import Role
from evaluator.engines.registry import SCRIPTED
from evaluator.engines.weights.lock import Lock


class ModelRecord(Frozen):
    repo: str
    """For a server whose weights are not verified, the name that it gives its model."""
    revision: str | None = None
    lock_digest: str | None = None
    """The SHA-256 over every file's hash; `None` where the weights are not verified."""
    source: str | None = None
    """Where an unverified server says that it loaded the model from."""
    dtype: str | None = None
    system_prompt: str | None = None
    context_window: int


class Provenance(Frozen):
    profile: str
    live: bool
    weights_verified: bool
    declared_qualified: bool = False
    """A script's word on its own standing. A live judge earns it by a qualification instead."""
    engine: str
    engine_version: str
    models: dict[Role, ModelRecord]
    classifier: ModelRecord | None = None
    sampling: Sampling
    note: Text | None = None
    digest: str
    """Equal for two judges with the same engine, weights and settings, wherever and however fast they run."""


def verified_record(model: Model, lock: Lock, dtype: str) -> ModelRecord:
    return ModelRecord(
        repo=model.repo,
        revision=lock.revision,
        lock_digest=lock.digest,
        dtype=dtype,
        system_prompt=model.system_prompt,
        context_window=model.context_window,
    )


def describe(
    profile: Profile,
    engine: str,
    version: str,
    records: Mapping[str, ModelRecord],
    classifier: ModelRecord | None,
    note: Text | None = None,
) -> Provenance:
    """The provenance of `profile` on `engine`. `records` has one entry for each of the profile's models."""
    models = {role: records[profile.model_of(role)] for role in Role}
    dumped = {role: record.model_dump() for role, record in models.items()}
    settings = [engine, dumped, classifier and classifier.model_dump(), profile.sampling.model_dump(), prompts_digest()]
    return Provenance(
        profile=profile.name,
        live=engine != SCRIPTED,
        weights_verified=all(record.lock_digest for record in models.values()),
        engine=engine,
        engine_version=version,
        models=models,
        classifier=classifier,
        sampling=profile.sampling,
        note=note,
        digest=sha256(json.dumps(settings)),
    )
