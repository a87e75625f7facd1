"""`models list`, `pull`, `verify` and `serve`, as functions."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Frozen
from evaluator.engines.profile import Profile, load_profile, profile_names
from evaluator.engines.protocol import Role
from evaluator.engines.vllm.process import installed_version
from evaluator.engines.vllm.served import keep_serving
from evaluator.engines.weights.store import Weights, inspect, obtain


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
    verified = not any(model.weights.problem for model in models)
    return ProfileStatus(
        profile=chosen.name, description=chosen.description, engine=chosen.engine, verified=verified, models=models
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
    models = load_profile(profile).models
    name = model or next(iter(models))
    if name not in models or (model is None and len(models) > 1):
        raise InputError("CHOOSE_A_MODEL", f"A server holds one model. Name it with --model: {', '.join(models)}.")
    installed_version()
    weights = obtain(models[name], progress, offline=offline)
    asyncio.run(keep_serving(models[name], weights, progress, port, ready))
