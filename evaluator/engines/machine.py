"""What this machine has to run models on, found without loading a model library."""

import os
import re
import subprocess
from dataclasses import dataclass

import psutil

GB = 10**9
_MEBIBYTE = 1024 * 1024


@dataclass(frozen=True)
class Gpu:
    name: str
    total_gb: float
    free_gb: float


def gpus() -> list[Gpu]:
    """The NVIDIA cards that this process may use."""
    table = _nvidia_smi("--query-gpu=index,uuid,name,memory.total,memory.free", "--format=csv,noheader,nounits")
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    rows = [row for line in table.splitlines() if len(row := line.split(", ")) == 5]
    return [
        Gpu(name, _gigabytes(total), _gigabytes(free))
        for index, uuid, name, total, free in rows
        if visible is None or {index, uuid} & set(visible.replace(" ", "").split(","))
    ]


def driver_cuda() -> str | None:
    """The newest CUDA version that the NVIDIA driver runs, such as `13.0`."""
    found = re.search(r"CUDA (?:UMD )?Version\s*:\s*(\d+\.\d+)", _nvidia_smi())
    return found[1] if found else None


def memory_gb() -> float:
    return psutil.virtual_memory().total / GB


def _nvidia_smi(*options: str) -> str:
    try:
        return subprocess.run(
            ["nvidia-smi", *options], capture_output=True, encoding="utf-8", errors="replace", check=True, timeout=20
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return ""


def _gigabytes(mebibytes: str) -> float:
    # A card that shares the system's memory reports [N/A].
    return int(mebibytes) * _MEBIBYTE / GB if mebibytes.isdigit() else 0
