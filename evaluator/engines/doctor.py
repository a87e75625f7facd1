"""`doctor`: whether this machine can run a profile, and how to mend what it cannot."""

import asyncio
import math
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from evaluator.core.errors import EngineError, EvaluatorError
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Frozen
from evaluator.engines import machine
from evaluator.engines.local import engine_version
from evaluator.engines.machine import GB, Gpu
from evaluator.engines.pool import open_pool
from evaluator.engines.profile import Model, Profile, load_profile
from evaluator.engines.protocol import Request, Role
from evaluator.engines.vllm.process import require_vocabulary
from evaluator.engines.weights import hub
from evaluator.engines.weights.store import inspect
from evaluator.law.source import open_library


class Diagnostic(Frozen):
    name: Literal["engine", "gpu", "memory", "weights", "disk", "library", "server"]
    status: Literal["ok", "warning", "failed"]
    message: str
    """Where the status is not `ok`, it ends with the way to mend it."""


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


def check_gpus(model: Model, cards: Sequence[Gpu]) -> Diagnostic:
    parallel = model.parallel
    each = model.memory_gb / (parallel.tensor * parallel.pipeline)
    need = f"{model.repo} needs {parallel.gpus} × {each:.0f} GB"
    if not cards:
        advice = "Install the NVIDIA driver, or use --profile cpu or --server."
        return Diagnostic(name="gpu", status="failed", message=f"{need}, and nvidia-smi finds no GPU. {advice}")
    if len(cards) < parallel.gpus:
        if parallel.backend == "ray":
            advice = "See with `ray status` that the cluster has the rest."
            return Diagnostic(name="gpu", status="warning", message=f"{need}; this node has {len(cards)}. {advice}")
        advice = "Lower 'parallel' in the profile."
        return Diagnostic(name="gpu", status="failed", message=f"{need}; this machine has {len(cards)}. {advice}")
    used, share = cards[: parallel.gpus], model.gpu_memory_utilization
    smallest = min(used, key=lambda card: card.total_gb)
    if not smallest.total_gb:
        return Diagnostic(
            name="gpu", status="warning", message=f"{need}; {smallest.name} reports no memory. Try a run."
        )
    has = f"{need}; {smallest.name} gives it {smallest.total_gb * share:.0f} GB"
    if smallest.total_gb * share < each:
        split = 2 ** math.ceil(math.log2(model.memory_gb / (smallest.total_gb * share)))
        spread = f"Set 'parallel: {{tensor: {split}}}' in the profile, or name" if split <= len(cards) else "Name"
        return Diagnostic(
            name="gpu", status="failed", message=f"{has}. {spread} a smaller or quantized model in a profile."
        )
    if busy := [card for card in used if card.free_gb < card.total_gb * share]:
        advice = "Stop what is using it or, if that is `evaluator models serve`, use --server."
        return Diagnostic(
            name="gpu", status="failed", message=f"{has}, but only {busy[0].free_gb:.0f} GB are free. {advice}"
        )
    return Diagnostic(name="gpu", status="ok", message=f"{has}.")


def check_memory(model: Model, memory_gb: float) -> Diagnostic:
    need = model.memory_gb * (2 if model.dtype == "float32" else 1)
    has = f"{model.repo} needs {need:.0f} GB; this machine has {memory_gb:.0f} GB."
    if memory_gb < need:
        return Diagnostic(
            name="memory", status="failed", message=f"{has} Name a smaller model in a profile, or use --server."
        )
    return Diagnostic(name="memory", status="ok", message=has)


def _machine(profile: Profile, progress: Progress) -> Iterator[Diagnostic]:
    try:
        yield Diagnostic(name="engine", status="ok", message=f"{profile.engine} {engine_version(profile)}")
    except EngineError as error:
        yield Diagnostic(name="engine", status="failed", message=error.message)
    largest = max(profile.models.values(), key=lambda model: model.memory_gb)
    if profile.engine == "transformers":
        yield check_memory(largest, machine.memory_gb())
    elif cards := machine.gpus():
        yield from (check_gpus(model, cards) for model in profile.models.values())
    else:
        yield check_gpus(largest, cards)
    to_fetch: dict[Path, float] = {}
    for model in profile.models.values():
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
    async with open_pool(profile, server=server, allow_hosts=allow_hosts) as pool:
        try:
            provenance = await pool.provenance()
            await pool.count_tokens(Role.VERIFIER, "probe")
            async with pool.acquire(Request(Role.VERIFIER, "probe", "", "", None, 1)):
                pass  # Taking a turn starts the engine, which probes the server.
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
