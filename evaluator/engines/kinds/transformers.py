"""`engine: transformers`: the model runs in this process, on the CPU."""

import platform
from collections.abc import Iterator, Sequence
from functools import partial
from importlib import metadata
from pathlib import Path

from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress
from evaluator.core.types import Text
from evaluator.engines import machine
from evaluator.engines.diagnostic import Diagnostic
from evaluator.engines.embedded.engine import BatchModel, EmbeddedEngine, LoadStep
from evaluator.engines.profile import Model, Profile, Sampling
from evaluator.engines.protocol import Engine
from evaluator.engines.registry import EngineKind

_MISSING = Text(
    ko="이 프로필에 필요한 {name} 패키지가 설치되어 있지 않습니다. 'cpu' 추가 구성(extra)을 설치하십시오.",
    en="This profile needs {name}, which is not installed. Install the 'cpu' extra.",
)
_NEEDS = Text(
    ko="{repo} 모델에는 메모리 {need:.0f} GB가 필요하고, 이 컴퓨터에는 {has:.0f} GB가 있습니다.",
    en="{repo} needs {need:.0f} GB; this machine has {has:.0f} GB.",
)
_SMALLER = Text(
    ko="더 작은 모델의 프로필이나 --server를 쓰십시오.", en="Name a smaller model in a profile, or use --server."
)


def installed_version() -> str:
    try:
        return f"{metadata.version('transformers')} (torch {metadata.version('torch')})"
    except metadata.PackageNotFoundError as error:
        raise EngineError("ENGINE_MISSING", _MISSING.format(name=error.name)) from None


def choose_dtype(model: Model) -> str:
    """The int8 kernels are x86's. Most CPUs have no bfloat16 arithmetic, so float32 is faster wherever it fits."""
    no_int8 = model.dtype == "int8" and platform.machine().lower() not in ("x86_64", "amd64")
    if model.dtype != "auto" and not no_int8:
        return model.dtype
    return "float32" if machine.memory_gb() >= memory_needed(model, "float32") else "bfloat16"


def memory_needed(model: Model, dtype: str) -> float:
    """In GB. The profile's figure is for int8 where it names that, else for 16 bits."""
    in_16_bits = model.memory_gb * (1.6 if model.dtype == "int8" else 1)
    return {"int8": model.memory_gb, "float32": 2 * in_16_bits}.get(dtype, in_16_bits)


def check_memory(models: Sequence[Model], memory_gb: float) -> Diagnostic:
    """`models` are loaded together."""
    need = sum(memory_needed(each, "bfloat16" if each.dtype == "auto" else choose_dtype(each)) for each in models)
    needs = _NEEDS.format(repo=" + ".join(each.short_name for each in models), need=need, has=memory_gb)
    return (
        Diagnostic.of("memory", "failed", needs, _SMALLER) if memory_gb < need else Diagnostic.of("memory", "ok", needs)
    )


def build_classifier(model: Model, folder: Path, progress: Progress) -> Engine:
    return EmbeddedEngine(model, folder, partial(_load_classifier, model), progress)


def _build(model: Model, folder: Path, sampling: Sampling, progress: Progress) -> Engine:
    return EmbeddedEngine(model, folder, partial(_load_decoder, model, sampling), progress)


def _load_decoder(model: Model, sampling: Sampling, folder: Path, step: LoadStep) -> BatchModel:
    from evaluator.engines.embedded.decoder import Decoder

    return Decoder(folder, choose_dtype(model), model, sampling, step)


def _load_classifier(model: Model, folder: Path, step: LoadStep) -> BatchModel:
    from evaluator.engines.embedded.entailment import PairReader

    return PairReader(folder, choose_dtype(model), model.context_window, step)


def _diagnose(profile: Profile) -> Iterator[Diagnostic]:
    largest = max(profile.models.values(), key=lambda model: model.memory_gb)
    yield check_memory([largest, *filter(None, [profile.classifier])], machine.memory_gb())


KIND = EngineKind(
    extra="cpu", version=installed_version, dtype=choose_dtype, build=_build, diagnose=_diagnose, one_prefix=True
)
