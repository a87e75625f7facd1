"""A vLLM server that the product starts: on loopback, with a key made for it, logging no prompt."""

import asyncio
import os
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

import httpx

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import MEGABYTE, data_folder, read_text
from evaluator.core.progress import Progress, ProgressEvent
from evaluator.core.types import Text
from evaluator.engines.profile import Model
from evaluator.engines.vllm.client import Client
from evaluator.engines.vllm.hybrid import MATCH_UNIT, is_hybrid
from evaluator.engines.vllm.installation import python
from evaluator.engines.vllm.log import ServerLog

HOST = "127.0.0.1"
_INSIDE = Path(__file__).with_name("inside")
_VOCABULARY = "o200k_base.tiktoken"
_SECONDS_TO_START = 1800
_SECONDS_BETWEEN_POLLS = 0.25
_STARTING = Text(
    ko="vLLM에 {model} 모델을 올리는 중입니다. 몇 분 걸릴 수 있습니다.",
    en="Starting vLLM with {model}. This can take a few minutes.",
)
_NO_VOCABULARY = Text(
    ko="gpt-oss에는 {file} 파일이 필요합니다. 폴더에 넣고 그 폴더를 TIKTOKEN_ENCODINGS_BASE에 지정하십시오.",
    en="gpt-oss needs the file {file}. Put it in a folder, and name that in TIKTOKEN_ENCODINGS_BASE.",
)
_PORT_TAKEN = Text(
    ko="{port}번 포트를 열 수 없습니다({cause}). 다른 포트를 지정하십시오.",
    en="Cannot listen on port {port} ({cause}). Choose another.",
)
_DID_NOT_START = Text(
    ko="vLLM이 시작되지 않았습니다: {cause}. 로그: {log}", en="vLLM did not start: {cause}. Its log is in {log}."
)
_ENDED = Text(ko="스스로 종료됨", en="it ended")
_TOO_SLOW = Text(ko="시간 초과", en="it took too long")
_DIED = Text(
    ko="vLLM이 도중에 멈췄습니다. 같은 명령을 다시 실행하십시오. 로그: {log}",
    en="vLLM ended or stopped answering. Run the same command again. Its log is in {log}.",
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
# FlashInfer would compile its sampler at the first request, with an nvcc that the wheels do not bring.
_NO_NVCC = {"VLLM_USE_FLASHINFER_SAMPLER": "0"}
_COMPILE_CACHES = {"VLLM_CACHE_ROOT": "vllm", "TRITON_CACHE_DIR": "triton", "CUDA_CACHE_PATH": "cuda"}


@dataclass(frozen=True)
class Endpoint:
    port: int
    name: str = field(default_factory=lambda: f"evaluator-{secrets.token_hex(8)}")
    """What the model is served as. It is new each time, so no other server on the port is mistaken for this one."""
    key: str = field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def client(self, *, hybrid: bool = False) -> Client:
        return Client(httpx.URL(self.url), self.key, hybrid=hybrid)


@dataclass(frozen=True)
class Server:
    endpoint: Endpoint
    process: subprocess.Popen[bytes]
    log: ServerLog

    def death(self, code: str) -> EngineError:
        self.log.save()
        return EngineError(code, _DIED.format(log=self.log.path))

    async def wait(self) -> None:
        while self.process.poll() is None:  # noqa: ASYNC110
            await asyncio.sleep(_SECONDS_BETWEEN_POLLS)


def served_dtype(model: Model) -> str:
    return "auto" if model.dtype == "int8" else model.dtype


def require_vocabulary(folder: Path) -> None:
    """gpt-oss keeps its vocabulary apart from its weights, and vLLM would go to the network for it."""
    if '"gpt_oss"' in read_text(folder / "config.json", MEGABYTE):
        base = os.environ.get("TIKTOKEN_ENCODINGS_BASE")
        if not base or not Path(base, _VOCABULARY).is_file():
            raise EngineError("VOCABULARY_MISSING", _NO_VOCABULARY.format(file=_VOCABULARY))


def command(model: Model, folder: Path, endpoint: Endpoint, *, hybrid: bool = False) -> list[str]:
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
    if model.max_batched_tokens:
        options["max-num-batched-tokens"] = model.max_batched_tokens
    if hybrid:  # Triton's kernels for these layers need no nvcc.
        options |= {"prefix-match-unit": MATCH_UNIT, "gdn-prefill-backend": "triton"}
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
    # Compiling takes minutes. In the data folder its results outlive a container.
    caches = {name: str(data_folder() / "compiled" / folder) for name, folder in _COMPILE_CACHES.items()}
    return caches | _NO_NVCC | kept | _PRIVATE | network | {"VLLM_API_KEY": endpoint.key, "PYTHONPATH": path}


@asynccontextmanager
async def running(model: Model, folder: Path, progress: Progress, port: int = 0) -> AsyncIterator[Server]:
    """A server that is ready for requests. With no `port`, a free one is taken."""
    require_vocabulary(folder)
    endpoint = Endpoint(_free_port(port))
    progress(ProgressEvent("load", _STARTING.format(model=model.short_name)))
    serve = command(model, folder, endpoint, hybrid=is_hybrid(folder))
    tethered = [sys.executable, "-I", str(_INSIDE / "evaluator_tether.py"), *serve]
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
        server = Server(endpoint, process, ServerLog(log, model.short_name))
        try:
            await _until_ready(server)
            server.log.mark_ready()
            yield server
        finally:
            server.log.save()


def _free_port(port: int) -> int:
    try:
        with socket.create_server((HOST, port)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        raise InputError("PORT_TAKEN", _PORT_TAKEN.format(port=port, cause=os.strerror(error.errno or 0))) from None


async def _until_ready(server: Server) -> None:
    deadline = time.monotonic() + _SECONDS_TO_START
    async with aclosing(server.endpoint.client()) as client:
        while server.process.poll() is None and time.monotonic() < deadline:
            with suppress(EngineError):
                if any(model.id == server.endpoint.name for model in await client.models()):
                    return
            await asyncio.sleep(_SECONDS_BETWEEN_POLLS)
    cause = server.log.first_error() or (_TOO_SLOW if server.process.returncode is None else _ENDED)
    raise EngineError("SERVER_DID_NOT_START", _DID_NOT_START.format(cause=cause, log=server.log.path))
