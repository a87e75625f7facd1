"""The interpreter that has vLLM, and what it has to compile kernels with."""

import os
import subprocess
import sys

from evaluator.core.errors import EngineError
from evaluator.core.types import Frozen, Text

# Importing vllm or torch takes many seconds, and their distributions have more than one name.
_DESCRIBE = """
import importlib.util, json, os, runpy, sysconfig
def read(package, file):
    found = importlib.util.find_spec(package)
    return runpy.run_path(os.path.join(found.submodule_search_locations[0], file)) if found else {}
print(json.dumps({
    "version": read("vllm", "_version.py")["version"],
    "cuda": read("torch", "version.py").get("cuda"),
    "headers": os.path.isfile(os.path.join(sysconfig.get_path("include"), "Python.h")),
}))
"""
_MISSING = Text(
    ko="{python}에 vLLM이 없습니다. Linux에서 'gpu' 추가 구성(extra)을 설치하거나 EVALUATOR_VLLM_PYTHON을 "
    "설정하십시오. 또는 --profile small이나 --server를 쓰십시오.",
    en="{python} has no vLLM. On Linux, install the 'gpu' extra or set EVALUATOR_VLLM_PYTHON; or use --profile small "
    "or --server.",
)


class VllmInstallation(Frozen):
    version: str
    cuda: str | None
    """The CUDA version that its torch was built for; `None` for a build with none."""
    headers: bool
    """Whether Python's C headers are installed."""


def python() -> str:
    """This interpreter, unless `EVALUATOR_VLLM_PYTHON` names another."""
    return os.environ.get("EVALUATOR_VLLM_PYTHON") or sys.executable


def installation() -> VllmInstallation:
    try:
        found = subprocess.run([python(), "-P", "-c", _DESCRIBE], capture_output=True, check=True)
        return VllmInstallation.model_validate_json(found.stdout)
    except (OSError, ValueError, subprocess.CalledProcessError):
        raise EngineError("ENGINE_MISSING", _MISSING.format(python=python())) from None


def installed_version() -> str:
    return installation().version
