"""`doctor`: whether this machine can run a profile, and how to mend what it cannot."""

import asyncio
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from evaluator.core.errors import EngineError, EvaluatorError
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Frozen
from evaluator.engines.diagnostic import Diagnostic
from evaluator.engines.machine import GB
from evaluator.engines.pool import open_pool
from evaluator.engines.profile import Model, Profile, load_profile
from evaluator.engines.protocol import Request, Role
from evaluator.engines.registry import engine_kind
from evaluator.engines.vllm.process import require_vocabulary
from evaluator.engines.weights import hub
from evaluator.engines.weights.store import inspect
from evaluator.law.source import open_library


class Diagnosis(Frozen):
    profile: str
    ready: bool
    checks: tuple[Diagnostic, ...]


def doctor(
    profile: str | Path | Profile | None = None,
    *,
    server: str | None = None,
    allow_hosts: Sequence[str] = (),
    library: str | Path | None = None,
    progress: Progress = silent,
) -> Diagnosis:
    """Nothing is fetched and no model is loaded. With `server`, that is checked in place of this machine."""
    chosen = load_profile(profile)
    model_checks = asyncio.run(_server(chosen, server, allow_hosts)) if server else _machine(chosen, progress)
    checks = (*model_checks, _library(library))
    return Diagnosis(profile=chosen.name, ready=all(check.status != "failed" for check in checks), checks=checks)


def _machine(profile: Profile, progress: Progress) -> Iterator[Diagnostic]:
    try:
        yield Diagnostic(
            name="engine", status="ok", message=f"{profile.engine} {engine_kind(profile.engine).version()}"
        )
    except EngineError as error:
        yield Diagnostic(name="engine", status="failed", message=error.message)
    yield from engine_kind(profile.engine).diagnose(profile)
    to_fetch: dict[Path, float] = {}
    for model in profile.every_model.values():
        yield (check := _weights(model, progress))
        if check.status == "failed":
            folder = model.folder or hub.cache_folder()
            to_fetch[folder] = to_fetch.get(folder, 0) + model.disk_gb
    yield from (_disk(folder, gigabytes) for folder, gigabytes in to_fetch.items())


def _weights(model: Model, progress: Progress) -> Diagnostic:
    try:
        weights = inspect(model, progress)
        if weights.problem or weights.folder is None:
            return Diagnostic(name="weights", status="failed", message=f"{weights.problem} {weights.remedy}")
        require_vocabulary(weights.folder)
    except EvaluatorError as error:
        return Diagnostic(name="weights", status="failed", message=error.message)
    return Diagnostic(name="weights", status="ok", message=f"{model.repo} matches its lock.")


def _disk(folder: Path, need_gb: float) -> Diagnostic:
    free = shutil.disk_usage(next(path for path in (folder, *folder.parents) if path.exists())).free / GB
    has = f"The weights take {need_gb:g} GB; {folder} has {free:.0f} GB free."
    if free < need_gb:
        return Diagnostic(
            name="disk", status="failed", message=f"{has} Free some, or set HF_HUB_CACHE to another folder."
        )
    return Diagnostic(name="disk", status="ok", message=has)


async def _server(profile: Profile, server: str, allow_hosts: Sequence[str]) -> list[Diagnostic]:
    async with open_pool(profile, server=server, allow_hosts=allow_hosts, offline=True) as pool:
        try:
            provenance = await pool.provenance()
            await pool.count_tokens(Role.VERIFIER, "probe")
            await pool.complete(Request(Role.VERIFIER, "probe", "", "Say hello.", None, 1))
        except EngineError as error:
            return [Diagnostic(name="server", status="failed", message=error.message)]
    model = provenance.models[Role.VERIFIER]
    serves = f"vLLM {provenance.engine_version} serves {model.repo} ({model.context_window:,} tokens) under a grammar."
    if provenance.weights_verified:
        weights = Diagnostic(name="weights", status="ok", message=f"{model.repo} matches its lock.")
    else:
        advice = "Start the server with `evaluator models serve`."
        weights = Diagnostic(name="weights", status="warning", message=f"Unverified, so no run gets Gold. {advice}")
    return [Diagnostic(name="server", status="ok", message=serves), weights]


def _library(path: str | Path | None) -> Diagnostic:
    try:
        if not open_library(path).is_empty():
            return Diagnostic(
                name="library", status="ok", message="It opens. `evaluator library status` says how current it is."
            )
    except EvaluatorError as error:
        return Diagnostic(name="library", status="failed", message=error.message)
    advice = "Run `evaluator library import`."
    return Diagnostic(
        name="library", status="warning", message=f"There is none, so citations stay unverified. {advice}"
    )
