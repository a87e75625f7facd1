"""A run folder: the inputs, the journal and the result of one evaluation, readable by its owner alone."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from pathlib import Path, PurePosixPath
from typing import Literal, TypeVar

import filelock
from pydantic import BaseModel, ValidationError, field_validator

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, cannot_write, make_private_folder, read_bytes, sha256, write_private
from evaluator.core.types import Frozen
from evaluator.documents.model import Document
from evaluator.engines.journal import Journal
from evaluator.engines.profile import Profile
from evaluator.engines.provenance import Provenance
from evaluator.panel.framing import Options
from evaluator.panel.result import JudgeStatus, Result
from evaluator.runs.submission import opinion_place

RUN_VERSION = 1
MANIFEST, RESULT, DOCUMENT, JOURNAL, INPUTS = "run.json", "result.json", "document.json", "journal.jsonl", "inputs"
_LOCK = ".lock"
_MAX_BYTES = 1024 * MEGABYTE

Stored = TypeVar("Stored", bound=BaseModel)


class Manifest(Frozen):
    """`run.json`: all that decides a run, but for the files that it names."""

    schema_version: Literal[1] = 1
    release: str
    today: date
    """The day on which the run began. A date that lies in the future then still does in a replay."""
    opinion: str
    options: Options
    profile: Profile
    provenance: Provenance | None
    standing: JudgeStatus
    hashes: dict[str, str]
    inputs: dict[str, str]
    """The SHA-256 of each file under `inputs`."""
    outputs: dict[str, str] | None = None
    """The same for what the run wrote. It is recorded last, so a run that has it was not cut short."""

    @field_validator("inputs", "outputs")
    @classmethod
    def _stay_inside(cls, files: dict[str, str] | None) -> dict[str, str] | None:
        for name in files or ():
            if PurePosixPath(name).is_absolute() or ".." in name.split("/") or "\\" in name:
                raise ValueError(f"{name} lies outside the run folder")
        return files


class RunFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)

    @property
    def exists(self) -> bool:
        return (self.path / MANIFEST).is_file()

    def manifest(self) -> Manifest:
        return self._load(MANIFEST, Manifest)

    def result(self) -> Result:
        return self._load(RESULT, Result)

    def document(self) -> Document:
        """The opinion as it was read then, which the result's sentence numbers and spans refer to."""
        return self._load(DOCUMENT, Document)

    def opinion(self) -> bytes:
        return self.read(f"{INPUTS}/{opinion_place(self.manifest().opinion)}")

    def journal(self) -> Journal:
        return Journal(self.path / JOURNAL)

    def read(self, name: str) -> bytes:
        return read_bytes(self.path / name, _MAX_BYTES)

    def edited(self, manifest: Manifest) -> list[str]:
        """The recorded files that are gone, or no longer have their hash."""
        recorded = {f"{INPUTS}/{name}": digest for name, digest in manifest.inputs.items()} | (manifest.outputs or {})
        return [name for name, digest in recorded.items() if self._digest(name) != digest]

    def begin(self, manifest: Manifest, inputs: Mapping[str, bytes], document: Document) -> None:
        """The manifest goes first: from then on the folder is this run's, and a crash is mended by resuming."""
        self._save(MANIFEST, manifest)
        make_private_folder(self.path / INPUTS)
        for name, data in inputs.items():
            if self._digest(f"{INPUTS}/{name}") != manifest.inputs[name]:
                make_private_folder((self.path / INPUTS / name).parent)
                write_private(self.path / INPUTS / name, data)
        write_private(self.path / DOCUMENT, document.model_dump_json())

    def save_result(self, result: Result) -> None:
        self._save(RESULT, result)

    def seal(self, manifest: Manifest) -> None:
        outputs = {name: digest for name in (DOCUMENT, JOURNAL, RESULT) if (digest := self._digest(name))}
        self._save(MANIFEST, manifest.model_copy(update={"outputs": outputs}))

    def _digest(self, name: str) -> str | None:
        return sha256(self.read(name)) if (self.path / name).is_file() else None

    def _save(self, name: str, value: BaseModel) -> None:
        write_private(self.path / name, value.model_dump_json(indent=2) + "\n")

    def _load(self, name: str, model: type[Stored]) -> Stored:
        if not self.exists:
            raise InputError("NOT_A_RUN", f"{self.path}: not a run folder. Give the --out folder of an evaluation.")
        if not (self.path / name).is_file():
            raise InputError("RUN_UNFINISHED", f"{self.path}: has no {name}. Run its command again to finish it.")
        return load_stored(self.read(name), model, RUN_VERSION, self.path / name)


def load_stored(data: bytes, model: type[Stored], version: int, path: Path) -> Stored:
    """A JSON file that the product wrote, at this `version` of its format."""
    try:
        return model.model_validate_json(data)
    except ValidationError:
        if _version_of(data) > version:
            raise InputError("NEWER_FORMAT", f"{path}: written by a newer release. Upgrade the evaluator.") from None
        raise InputError("RUN_DAMAGED", f"{path}: damaged or edited. Restore it, or run into a new folder.") from None


def _version_of(data: bytes) -> int:
    try:
        return int(json.loads(data)["schema_version"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return 0


@contextmanager
def claim(path: Path, marker: str) -> Iterator[None]:
    """Hold an output folder against other processes. It must be new, empty, or hold `marker` from an earlier run."""
    try:
        if path.exists() and not (path / marker).is_file() and any(_is_content(each) for each in path.iterdir()):
            raise InputError("FOLDER_IN_USE", f"{path}: holds other files. Give --out a new or empty folder.")
        make_private_folder(path)
        lock = filelock.FileLock(path / _LOCK, blocking=False, mode=0o600)
        lock.acquire()
    except filelock.Timeout:
        raise InputError("FOLDER_LOCKED", f"{path}: another process is writing to it. Wait until it ends.") from None
    except OSError as error:
        raise cannot_write(path, error) from None
    try:
        yield
    finally:
        lock.release()


def _is_content(path: Path) -> bool:
    return path.name != _LOCK and not (path.name.startswith(".") and path.suffix == ".part")
