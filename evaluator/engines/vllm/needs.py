"""What vLLM needs of a machine: cards with room, a driver for its CUDA, and a compiler for Triton."""

import math
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from evaluator.core.errors import EngineError
from evaluator.core.types import Text
from evaluator.engines import machine
from evaluator.engines.diagnostic import Diagnostic
from evaluator.engines.machine import Gpu
from evaluator.engines.profile import Model, Profile, profile_for
from evaluator.engines.vllm.installation import installation

_NEEDS = Text(
    ko="{repo} 모델에는 GPU 메모리 {count} × {each:.0f} GB가 필요합니다.", en="{repo} needs {count} × {each:.0f} GB."
)
_NO_GPU = Text(
    ko="nvidia-smi가 GPU를 찾지 못합니다. NVIDIA 드라이버를 설치하거나 --profile small 또는 --server를 쓰십시오.",
    en="nvidia-smi finds no GPU. Install the NVIDIA driver, or use --profile small or --server.",
)
_FEWER_IN_NODE = Text(
    ko="이 노드에는 {count}개가 있습니다. 나머지가 클러스터에 있는지 `ray status`로 확인하십시오.",
    en="This node has {count}. See with `ray status` that the cluster has the rest.",
)
_FEWER = Text(
    ko="이 컴퓨터에는 {count}개뿐입니다. 프로필의 'parallel'을 낮추십시오.",
    en="This machine has {count}. Lower 'parallel' in the profile.",
)
_UNKNOWN_MEMORY = Text(
    ko="{card}의 메모리 크기를 알 수 없습니다. 직접 실행해 보십시오.", en="{card} reports no memory. Try a run."
)
_GIVES = Text(ko="{card}에서는 {room:.0f} GB를 쓸 수 있습니다.", en="{card} gives it {room:.0f} GB.")
_SPREAD = Text(
    ko="프로필에 'parallel: {{tensor: {split}}}' 설정을 넣거나 --profile {fitting} 옵션을 쓰십시오.",
    en="Set 'parallel: {{tensor: {split}}}' in the profile, or use --profile {fitting}.",
)
_SMALLER = Text(ko="--profile {fitting} 옵션을 쓰십시오.", en="Use --profile {fitting}.")
_BUSY = Text(
    ko="그런데 지금은 {free:.0f} GB만 비어 있습니다. GPU를 쓰는 프로그램을 끄십시오. 그것이 `evaluator models "
    "serve`라면 --server를 쓰십시오.",
    en="But only {free:.0f} GB are free. Stop what is using it or, if that is `evaluator models serve`, use --server.",
)
_DRIVER = Text(
    ko="vLLM은 CUDA {built}용이고, 드라이버는 CUDA {driver}까지 지원합니다.",
    en="vLLM is built for CUDA {built}; the driver runs up to CUDA {driver}.",
)
_UPGRADE_DRIVER = Text(ko="NVIDIA 드라이버를 업그레이드하십시오.", en="Upgrade the NVIDIA driver.")
_UNKNOWN_DRIVER = Text(
    ko="vLLM은 CUDA {built}용인데, 드라이버의 CUDA 버전을 알 수 없습니다. `nvidia-smi`로 확인하십시오.",
    en="vLLM is built for CUDA {built}, and the driver's CUDA version is unknown. See `nvidia-smi`.",
)
_NO_CUDA = Text(
    ko="vLLM이 쓰는 torch가 CUDA용이 아니어서 GPU를 쓰지 못합니다. 새 환경에 'gpu' 추가 구성(extra)을 설치하십시오.",
    en="vLLM's torch is not built for CUDA, so it cannot use the GPU. Install the 'gpu' extra in a new environment.",
)
_NO_COMPILER = Text(
    ko="Triton에 필요한 C 컴파일러가 없습니다. gcc를 설치하거나 CC를 설정하십시오.",
    en="Triton needs a C compiler, and there is none. Install gcc, or set CC.",
)
_NO_HEADERS = Text(
    ko="Triton에 필요한 Python 헤더(Python.h)가 없습니다. python3-dev 패키지를 설치하십시오.",
    en="Triton needs Python's headers (Python.h). Install the python3-dev package.",
)
_CAN_COMPILE = Text(ko="{compiler} 컴파일러와 Python 헤더가 있습니다.", en="{compiler} and Python's headers are there.")


def diagnose(profile: Profile) -> Iterator[Diagnostic]:
    cards = machine.gpus()
    if not cards:
        yield check_gpus(max(profile.models.values(), key=lambda model: model.memory_gb), cards)
        return
    yield from (check_gpus(model, cards) for model in profile.models.values())
    with suppress(EngineError):  # A missing vLLM has a line of its own.
        installed = installation()
        yield check_driver(installed.cuda, machine.driver_cuda())
        yield check_compiler(_compiler(), headers=installed.headers)


def check_gpus(model: Model, cards: Sequence[Gpu]) -> Diagnostic:
    parallel, share = model.parallel, model.gpu_memory_utilization
    each = model.memory_gb / (parallel.tensor * parallel.pipeline)
    need, line = _NEEDS.format(repo=model.repo, count=parallel.gpus, each=each), partial(Diagnostic.of, "gpu")
    if not cards:
        return line("failed", need, _NO_GPU)
    if len(cards) < parallel.gpus:
        if parallel.backend == "ray":
            return line("warning", need, _FEWER_IN_NODE.format(count=len(cards)))
        return line("failed", need, _FEWER.format(count=len(cards)))
    used = cards[: parallel.gpus]
    smallest = min(used, key=lambda card: card.total_gb)
    if not smallest.total_gb:
        return line("warning", need, _UNKNOWN_MEMORY.format(card=smallest.name))
    gives = _GIVES.format(card=smallest.name, room=(room := smallest.total_gb * share))
    if room < each:
        split = 2 ** math.ceil(math.log2(model.memory_gb / room))
        advice = _SPREAD if split <= len(cards) else _SMALLER
        return line("failed", need, gives, advice.format(split=split, fitting=profile_for(cards)))
    if busy := [card for card in used if card.free_gb < card.total_gb * share]:
        return line("failed", need, gives, _BUSY.format(free=busy[0].free_gb))
    return line("ok", need, gives)


def check_driver(built: str | None, driver: str | None) -> Diagnostic:
    """A driver runs every CUDA release of its own major version, and the earlier ones."""
    if built is None:
        return Diagnostic.of("driver", "failed", _NO_CUDA)
    if driver is None:
        return Diagnostic.of("driver", "warning", _UNKNOWN_DRIVER.format(built=built))
    versions = _DRIVER.format(built=built, driver=driver)
    if int(driver.split(".")[0]) < int(built.split(".")[0]):
        return Diagnostic.of("driver", "failed", versions, _UPGRADE_DRIVER)
    return Diagnostic.of("driver", "ok", versions)


def check_compiler(compiler: str | None, *, headers: bool) -> Diagnostic:
    if lacking := [*([] if compiler else [_NO_COMPILER]), *([] if headers else [_NO_HEADERS])]:
        return Diagnostic.of("compiler", "failed", *lacking)
    return Diagnostic.of("compiler", "ok", _CAN_COMPILE.format(compiler=compiler))


def _compiler() -> str | None:
    """The one that Triton would take."""
    named = os.environ.get("CC")
    return shutil.which(named) if named else shutil.which("gcc") or shutil.which("clang")
