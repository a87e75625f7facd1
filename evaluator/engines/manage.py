"""`models list`, `pull`, `verify` and `serve`, as functions."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from pydantic import Field

from evaluator.core.errors import InputError
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Frozen, Text, joined
from evaluator.engines.fitness import require_fit
from evaluator.engines.profile import Profile, load_profile, profile_names
from evaluator.engines.protocol import Role
from evaluator.engines.vllm.installation import installed_version
from evaluator.engines.vllm.served import keep_serving
from evaluator.engines.weights.store import Weights, inspect, is_offline, obtain

_CHOOSE_A_MODEL = Text(
    ko="서버 하나에는 모델 하나만 올립니다. --model로 지정하십시오: {names}",
    en="A server holds one model. Name it with --model: {names}.",
)


class ModelStatus(Frozen):
    name: str
    roles: tuple[Role, ...]
    licence: str
    memory_gb: float
    disk_gb: float
    weights: Weights


class ProfileStatus(Frozen):
    profile: str
    description: str
    wording: Text = Field(exclude=True)
    """The description in both languages."""
    engine: str
    verified: bool
    models: tuple[ModelStatus, ...]


def list_models(*, progress: Progress = silent) -> tuple[ProfileStatus, ...]:
    """The profiles that ship with the product, smallest first, and the state of their weights on this machine."""
    statuses = [verify_models(name, progress=progress) for name in profile_names()]
    return tuple(sorted(statuses, key=lambda status: sum(model.disk_gb for model in status.models)))


def pull_models(profile: str | Path | Profile | None = None, *, progress: Progress = silent) -> ProfileStatus:
    """Fetch what is missing or changed, and pin each model that has no lock yet."""
    chosen = load_profile(profile)
    for model in chosen.every_model.values():
        obtain(model, progress, offline=False, mend=True)
    return verify_models(chosen)


def verify_models(
    profile: str | Path | Profile | None = None, *, full: bool = False, progress: Progress = silent
) -> ProfileStatus:
    """Hold the weights against their locks. With `full`, files that look untouched are hashed again too."""
    chosen = load_profile(profile)
    models = tuple(
        ModelStatus(
            name=name,
            roles=tuple(role for role in Role if chosen.model_of(role) == name),
            licence=model.licence,
            memory_gb=model.memory_gb,
            disk_gb=model.disk_gb,
            weights=inspect(model, progress, full=full),
        )
        for name, model in chosen.every_model.items()
    )
    wording = joined([chosen.description])
    verified = not any(model.weights.problem for model in models)
    return ProfileStatus(
        profile=chosen.name,
        description=wording.en,
        wording=wording,
        engine=chosen.engine,
        verified=verified,
        models=models,
    )


def serve_models(
    profile: str | Path | Profile | None = None,
    *,
    model: str | None = None,
    port: int = 8000,
    offline: bool = False,
    progress: Progress = silent,
    ready: Callable[[str], None] = lambda address: None,
) -> None:
    """Serve one of the profile's models on vLLM until interrupted. `ready` is told the address for `--server`."""
    chosen = load_profile(profile)
    models = chosen.models
    name = model or next(iter(models))
    if name not in models or (model is None and len(models) > 1):
        raise InputError("CHOOSE_A_MODEL", _CHOOSE_A_MODEL.format(names=", ".join(models)))
    installed_version()
    if not is_offline(offline):
        require_fit(chosen.model_copy(update={"engine": "vllm", "models": {name: models[name]}, "classifier": None}))
    weights = obtain(models[name], progress, offline=offline)
    asyncio.run(keep_serving(models[name], weights, progress, port, ready))
