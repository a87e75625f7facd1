"""A lock pins a model: its revision, and the SHA-256 of each file that a loader reads."""

import hashlib
import json
import re
import time
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated

from pydantic import Field

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import MEGABYTE, data_folder, read_bytes, sha256, shipped
from evaluator.core.progress import Progress, ProgressEvent, ProgressUnit
from evaluator.core.types import Frozen, Text
from evaluator.engines.profile import Model
from evaluator.engines.records import read_record, write_record

VERSION = 1
INDEX = "model.safetensors.index.json"

# No code and no pickle is on this list, so none is ever fetched.
_LOADED_FILES = (
    *(INDEX, "adapter_config.json", "adapter_model.safetensors"),
    *("config.json", "generation_config.json", "*processor_config.json", "*quant*_config.json"),
    *("tokenizer.json", "tokenizer.model", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"),
    *("vocab.json", "merges.txt", "chat_template.jinja", "chat_template.json"),
)
_REQUIRED_FILES = ("config.json", "tokenizer.json", "*.safetensors")
# A file changed again within one tick of the file system's clock would keep its stamp.
CLOCK_TICK_NS = 20_000_000

_FILE_NAME = r"^\w[\w.-]*$"
_LACKS = Text(
    ko="{where}에 {pattern} 파일이 없습니다. tokenizer.json이 있는 safetensors 가중치만 불러옵니다.",
    en="{where} has no {pattern}. Only safetensors weights with a tokenizer.json are loaded.",
)
_BAD_INDEX = Text(
    ko="{path}: weight_map에는 같은 폴더의 safetensors 파일만 적혀 있어야 합니다.",
    en="{path}: its weight_map must name only safetensors files beside it.",
)
_UNREADABLE = Text(ko="{path}: 읽을 수 없습니다({cause}).", en="{path}: cannot be read ({cause}).")


class Lock(Frozen):
    version: int = VERSION
    repo: str
    revision: Annotated[str, Field(pattern=r"^[0-9a-f]{40}$")] | None
    """`None` for weights that were found in a folder rather than fetched."""
    files: dict[Annotated[str, Field(pattern=_FILE_NAME)], str]

    @property
    def digest(self) -> str:
        return sha256(json.dumps(self.files, sort_keys=True))


class _Stamps(Frozen):
    """Each file's hash, with what the file system said of the file when it was hashed."""

    version: int = VERSION
    files: dict[str, tuple[str, str]]


def loaded_files(names: Collection[str], folder: Path) -> list[str]:
    """Those of `names` that a loader reads. An index in `folder` says which are its shards."""
    shards = indexed_shards(folder) if INDEX in names else None
    return sorted(
        name
        for name in names
        if any(fnmatchcase(name, pattern) for pattern in _LOADED_FILES)
        or fnmatchcase(name, "model*.safetensors" if shards else "[!.]*.safetensors")
        or name in (shards or ())
    )


def indexed_shards(folder: Path) -> set[str] | None:
    """`None` where the index is missing or unreadable, which its own hash then shows."""
    try:
        return set(json.loads(read_bytes(folder / INDEX, 64 * MEGABYTE))["weight_map"].values())
    except (InputError, ValueError, KeyError, TypeError, AttributeError):
        return None


def weight_files(folder: Path) -> list[Path]:
    names = indexed_shards(folder) or loaded_files([path.name for path in folder.glob("*.safetensors")], folder)
    return [folder / name for name in sorted(names)]


def require_loadable(names: Iterable[str], folder: Path, where: object) -> None:
    """`folder` holds the index, if `names` has one."""
    names = list(names)
    for pattern in _REQUIRED_FILES:
        if not any(fnmatchcase(name, pattern) for name in names):
            raise EngineError("MODEL_UNUSABLE", _LACKS.format(where=where, pattern=pattern))
    if INDEX in names:
        shards = indexed_shards(folder)
        if not shards or not all(
            re.match(_FILE_NAME, str(each)) and str(each).endswith(".safetensors") for each in shards
        ):
            raise EngineError("MODEL_UNUSABLE", _BAD_INDEX.format(path=f"{where}/{INDEX}"))
        if absent := shards - set(names):
            raise EngineError("MODEL_UNUSABLE", _LACKS.format(where=where, pattern=min(absent)))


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
        paths = [
            folder / name for name in loaded_files([each.name for each in folder.glob("*") if each.is_file()], folder)
        ]
        stamps = {path.name: _stamp(path) for path in paths}
        fresh = [path for path in paths if not stamps[path.name] or known.get(path.name, ("",))[0] != stamps[path.name]]
        hashes = {name: digest for name, (_, digest) in known.items() if name in stamps} | _hash(fresh, label, progress)
    except OSError as error:
        raise EngineError("WEIGHTS_UNREADABLE", _UNREADABLE.format(path=error.filename, cause=error.strerror)) from None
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
