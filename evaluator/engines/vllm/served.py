"""`models serve`: a server kept up between runs, and the record by which those runs know its weights."""

from collections.abc import Callable
from contextlib import aclosing
from pathlib import Path

from evaluator.core.files import data_folder
from evaluator.core.progress import Progress
from evaluator.core.types import Frozen
from evaluator.engines.profile import Model, Sampling
from evaluator.engines.records import read_record, write_record
from evaluator.engines.vllm.process import running
from evaluator.engines.weights.store import Verified

VERSION = 1


class ServerRecord(Frozen):
    """Only its owner can read it, since it holds the key."""

    version: int = VERSION
    name: str
    key: str
    model: Model
    lock_digest: str


def read_server_record(port: int) -> ServerRecord | None:
    return read_record(_path(port), ServerRecord, VERSION)


async def keep_serving(
    model: Model, weights: Verified, progress: Progress, port: int, ready: Callable[[str], None]
) -> None:
    """Serve until cancelled. `ready` is told the address once the server answers."""
    async with running(model, weights.folder, progress, port) as server:
        endpoint = server.endpoint
        async with aclosing(endpoint.client()) as client:
            await client.probe(endpoint.name, Sampling())
        record = ServerRecord(name=endpoint.name, key=endpoint.key, model=model, lock_digest=weights.lock.digest)
        write_record(_path(endpoint.port), record)
        try:
            ready(endpoint.url)
            await server.wait()
        finally:
            _path(endpoint.port).unlink(missing_ok=True)
        raise server.death("SERVER_FAILED")


def _path(port: int) -> Path:
    return data_folder() / "servers" / f"{port}.json"
