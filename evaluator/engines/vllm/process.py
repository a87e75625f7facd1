"""A vLLM server that the product starts: on loopback, with a key made for it, logging no prompt."""

import asyncio
import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import httpx

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import MEGABYTE, data_folder, make_private_folder, read_text, write_private
from evaluator.core.progress import Progress, ProgressEvent
from evaluator.core.types import Text
from evaluator.engines.profile import Model
from evaluator.engines.vllm.client import Client

HOST = "127.0.0.1"
_INSIDE = Path(__file__).with_name("inside")
_VOCABULARY = "o200k_base.tiktoken"
_SECONDS_TO_START = 1800
_SECONDS_BETWEEN_POLLS = 0.25
_STARTING = Text(
    ko="vLLM에 {model} 모델을 올리는 중입니다. 몇 분 걸릴 수 있습니다.",
    en="Starting vLLM with {model}. This can take a few minutes.",
)

_PRIVATE = {
    **dict.fromkeys(("VLLM_NO_USAGE_STATS", "VLLM_DO_NOT_TRACK", "DO_NOT_TRACK", "HF_HUB_DISABLE_TELEMETRY"), "1"),
    **dict.fromkeys(("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"), "1"),
    "RAY_USAGE_STATS_ENABLED": "0",
    "VLLM_LOGGING_LEVEL": "INFO",
    "VLLM_DEBUG_LOG_API_SERVER_RESPONSE": "false",
    "VLLM_SERVER_DEV_MODE": "0",
}
_LOOPBACK = {"VLLM_HOST_IP": HOST, "GLOO_SOCKET_IFNAME": "lo", "NCCL_SOCKET_IFNAME": "lo"}
# Importing vllm takes many seconds, and its distribution has more than one name.
_PRINT_VERSION = (
    "import importlib.util as i, runpy;"
    "print(runpy.run_path(i.find_spec('vllm').submodule_search_locations[0] + '/_version.py')['version'])"
)


@dataclass(frozen=True)
class Endpoint:
    port: int
    name: str = field(default_factory=lambda: f"evaluator-{secrets.token_hex(8)}")
    """What the model is served as. It is new each time, so no other server on the port is mistaken for this one."""
    key: str = field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def client(self) -> Client:
        return Client(httpx.URL(self.url), self.key)


@dataclass(frozen=True)
class Server:
    endpoint: Endpoint
    process: subprocess.Popen[bytes]

    async def wait(self) -> None:
        while self.process.poll() is None:  # noqa: ASYNC110
            await asyncio.sleep(_SECONDS_BETWEEN_POLLS)


def python() -> str:
    """The interpreter that has vLLM: this one, unless `EVALUATOR_VLLM_PYTHON` names another."""
    return os.environ.get("EVALUATOR_VLLM_PYTHON") or sys.executable


def installed_version() -> str:
    try:
        found = subprocess.run(
            [python(), "-P", "-c", _PRINT_VERSION], capture_output=True, encoding="utf-8", check=True
        )
    except (OSError, subprocess.CalledProcessError):
        raise EngineError(
            "ENGINE_MISSING",
            f"{python()} has no vLLM. On Linux, install the 'gpu' extra or set EVALUATOR_VLLM_PYTHON; or use --server.",
        ) from None
    return found.stdout.strip()


def served_dtype(model: Model) -> str:
    return "auto" if model.dtype == "int8" else model.dtype


def require_vocabulary(folder: Path) -> None:
    """gpt-oss keeps its vocabulary apart from its weights, and vLLM would go to the network for it."""
    if '"gpt_oss"' in read_text(folder / "config.json", MEGABYTE):
        base = os.environ.get("TIKTOKEN_ENCODINGS_BASE")
        if not base or not Path(base, _VOCABULARY).is_file():
            raise EngineError(
                "VOCABULARY_MISSING",
                f"gpt-oss needs the file {_VOCABULARY}. Put it in a folder, and name that in TIKTOKEN_ENCODINGS_BASE.",
            )


def command(model: Model, folder: Path, endpoint: Endpoint) -> list[str]:
    parallel = model.parallel
    options = {
        "model": folder,
        "served-model-name": endpoint.name,
        "host": HOST,
        "port": endpoint.port,
        "middleware": "evaluator_guard.RequireKey",
        "load-format": "safetensors",
        "generation-config": "vllm",
        "dtype": served_dtype(model),
        "max-model-len": model.context_window,
        "max-num-seqs": model.max_sequences,
        "gpu-memory-utilization": model.gpu_memory_utilization,
        "tensor-parallel-size": parallel.tensor,
        "pipeline-parallel-size": parallel.pipeline,
        "data-parallel-size": parallel.data,
    }
    if parallel.backend == "ray":
        options["distributed-executor-backend"] = "ray"
        if parallel.data > 1:
            options["data-parallel-backend"] = "ray"
    switches = [
        *("no-trust-remote-code", "language-model-only", "enable-prefix-caching", "enable-prompt-tokens-details"),
        *("no-enable-log-requests", "no-enable-log-outputs", "disable-uvicorn-access-log", "disable-log-stats"),
        *(["enforce-eager"] if model.eager else []),
    ]
    # -P keeps the working folder, which may hold a client's files, off the import path.
    start = [python(), "-P", "-m", "vllm.entrypoints.launchers.api_server.entry"]
    return [*start, *(f"--{name}={value}" for name, value in options.items()), *(f"--{name}" for name in switches)]


def environment(model: Model, endpoint: Endpoint, inherited: Mapping[str, str]) -> dict[str, str]:
    """The key goes here, since a command line is visible to every user of the machine."""
    kept = {name: value for name, value in inherited.items() if not name.lower().endswith("_proxy")}
    path = os.pathsep.join(filter(None, [str(_INSIDE), inherited.get("PYTHONPATH")]))
    # A Ray cluster's workers must reach one another.
    network = {} if model.parallel.backend == "ray" else _LOOPBACK
    return kept | _PRIVATE | network | {"VLLM_API_KEY": endpoint.key, "PYTHONPATH": path}


@asynccontextmanager
async def running(model: Model, folder: Path, progress: Progress, port: int = 0) -> AsyncIterator[Server]:
    """A server that is ready for requests. With no `port`, a free one is taken."""
    require_vocabulary(folder)
    endpoint = Endpoint(_free_port(port))
    progress(ProgressEvent("load", _STARTING.format(model=model.short_name)))
    tethered = [sys.executable, "-I", str(_INSIDE / "evaluator_tether.py"), *command(model, folder, endpoint)]
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(  # noqa: ASYNC220
            tethered,
            env=environment(model, endpoint, os.environ),
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=True,
        ) as process,
    ):
        # Leaving this block closes the tether's pipe and waits for the server to end.
        server = Server(endpoint, process)
        await _until_ready(server, log)
        yield server


def _free_port(port: int) -> int:
    try:
        with socket.create_server((HOST, port)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        raise InputError(
            "PORT_TAKEN", f"Cannot listen on port {port} ({os.strerror(error.errno or 0)}). Choose another."
        ) from None


async def _until_ready(server: Server, log: IO[bytes]) -> None:
    deadline = time.monotonic() + _SECONDS_TO_START
    async with aclosing(server.endpoint.client()) as client:
        while server.process.poll() is None and time.monotonic() < deadline:
            with suppress(EngineError):
                if any(model.id == server.endpoint.name for model in await client.models()):
                    return
            await asyncio.sleep(_SECONDS_BETWEEN_POLLS)
    # No prompt has been sent yet, so this log can be kept.
    log.seek(0)
    text = log.read().decode(errors="replace")
    make_private_folder(data_folder())
    write_private(kept := data_folder() / "vllm-start.log", text)
    # The first error is the cause; the later ones are other processes reporting it.
    cause = re.search(r"\b\w+(?:Error|Exception): [^\n]{1,300}", "\n".join(_without_warnings(text)))
    summary = (
        cause[0].rstrip(". ") if cause else "it ended" if server.process.returncode is not None else "it took too long"
    )
    raise EngineError("SERVER_DID_NOT_START", f"vLLM did not start: {summary}. Its log is in {kept}.")


def _without_warnings(log: str) -> list[str]:
    return [line for line in log.splitlines() if "WARNING" not in line and "INFO" not in line]
