"""What this machine has to run models on, found without loading a model library."""

import os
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
    query = ["nvidia-smi", "--query-gpu=index,uuid,name,memory.total,memory.free", "--format=csv,noheader,nounits"]
    try:
        table = subprocess.run(query, capture_output=True, encoding="utf-8", check=True, timeout=20).stdout
    except (OSError, subprocess.SubprocessError):
        return []
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    rows = [row for line in table.splitlines() if len(row := line.split(", ")) == 5]
    return [
        Gpu(name, _gigabytes(total), _gigabytes(free))
        for index, uuid, name, total, free in rows
        if visible is None or {index, uuid} & set(visible.replace(" ", "").split(","))
    ]


def memory_gb() -> float:
    return psutil.virtual_memory().total / GB


def _gigabytes(mebibytes: str) -> float:
    # A card that shares the system's memory reports [N/A].
    return int(mebibytes) * _MEBIBYTE / GB if mebibytes.isdigit() else 0
