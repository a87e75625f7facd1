"""A lock pins a model: its revision, and the SHA-256 of each file that a loader reads."""

import hashlib
import json
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated

from pydantic import Field

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import MEGABYTE, data_folder, sha256, shipped
from evaluator.core.progress import Progress, ProgressEvent, ProgressUnit
from evaluator.core.types import Frozen, Text
from evaluator.engines.profile import Model
from evaluator.engines.records import read_record, write_record

VERSION = 1

# No code and no pickle is on this list, so none is ever fetched.
_LOADED_FILES = (
    *("model*.safetensors", "model.safetensors.index.json", "adapter_config.json", "adapter_model.safetensors"),
    *("config.json", "generation_config.json", "*processor_config.json", "*quant*_config.json"),
    *("tokenizer.json", "tokenizer.model", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"),
    *("vocab.json", "merges.txt", "chat_template.jinja", "chat_template.json"),
)
_REQUIRED_FILES = ("config.json", "tokenizer.json", "model*.safetensors")
# A file changed again within one tick of the file system's clock would keep its stamp.
CLOCK_TICK_NS = 20_000_000


class Lock(Frozen):
    version: int = VERSION
    repo: str
    revision: Annotated[str, Field(pattern=r"^[0-9a-f]{40}$")] | None
    """`None` for weights that were found in a folder rather than fetched."""
    files: dict[Annotated[str, Field(pattern=r"^\w[\w.-]*$")], str]

    @property
    def digest(self) -> str:
        return sha256(json.dumps(self.files, sort_keys=True))


class _Stamps(Frozen):
    """Each file's hash, with what the file system said of the file when it was hashed."""

    version: int = VERSION
    files: dict[str, tuple[str, str]]


def is_loaded(name: str) -> bool:
    return "/" not in name and any(fnmatchcase(name, pattern) for pattern in _LOADED_FILES)


def weight_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.safetensors") if is_loaded(path.name))


def require_loadable(names: Iterable[str], where: object) -> None:
    names = list(names)
    for pattern in _REQUIRED_FILES:
        if not any(fnmatchcase(name, pattern) for name in names):
            raise EngineError(
                "MODEL_UNUSABLE",
                f"{where} has no {pattern}. Only safetensors weights with a tokenizer.json are loaded.",
            )


def lock_path(model: Model) -> Path:
    """The lock that ships with the product, if there is one; else the user's own."""
    name = model.repo.replace("/", "--") + (f"@{model.revision}" if model.revision else "") + ".json"
    ours = shipped("models") / "locks" / name
    return ours if ours.is_file() else data_folder() / "locks" / name


def read_lock(model: Model) -> Lock | None:
    return read_record(lock_path(model), Lock, VERSION)


def hash_folder(folder: Path, label: Text, progress: Progress, *, full: bool = False) -> dict[str, str]:
    """The SHA-256 of each file that a loader reads. Unless `full`, a file untouched since it was hashed is not read."""
    record = data_folder() / "hashes" / f"{sha256(str(folder))}.json"
    known = {} if full else _known_hashes(record)
    try:
        paths = sorted(path for path in folder.glob("*") if is_loaded(path.name) and path.is_file())
        stamps = {path.name: _stamp(path) for path in paths}
        fresh = [path for path in paths if not stamps[path.name] or known.get(path.name, ("",))[0] != stamps[path.name]]
        hashes = {name: digest for name, (_, digest) in known.items() if name in stamps} | _hash(fresh, label, progress)
    except OSError as error:
        raise EngineError("WEIGHTS_UNREADABLE", f"{error.filename}: cannot be read ({error.strerror}).") from None
    if fresh:
        with suppress(InputError):  # Where nothing can be written, the next run only hashes again.
            write_record(record, _Stamps(files={name: (stamps[name], hashes[name]) for name in stamps}))
    return dict(sorted(hashes.items()))


def _known_hashes(record: Path) -> Mapping[str, tuple[str, str]]:
    with suppress(InputError):
        if stamps := read_record(record, _Stamps, VERSION):
            return stamps.files
    return {}


def _stamp(path: Path) -> str:
    # The change time cannot be set back, as the modification time can.
    stat = path.stat()
    settled = time.time_ns() - stat.st_ctime_ns > CLOCK_TICK_NS
    return f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}:{stat.st_ino}" if settled else ""


def _hash(paths: list[Path], label: Text, progress: Progress) -> dict[str, str]:
    hashes, done, total = {}, 0, sum(path.stat().st_size for path in paths)
    for path in paths:
        digest = hashlib.sha256()
        with path.open("rb") as file:
            while block := file.read(8 * MEGABYTE):
                digest.update(block)
                done += len(block)
                progress(ProgressEvent("verify", label, done, total, ProgressUnit.BYTES))
        hashes[path.name] = digest.hexdigest()
    return hashes
