"""A run folder: the inputs, the journal and the result of one evaluation or check, readable by its owner alone."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import filelock
from pydantic import BaseModel, RootModel, ValidationError

from evaluator.checks.result import CheckResult
from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, cannot_write, file_sha256, make_private_folder, read_bytes, write_private
from evaluator.core.method import METHOD
from evaluator.core.paths import is_clutter
from evaluator.documents.model import Document
from evaluator.engines.journal import Journal
from evaluator.panel.result import Result
from evaluator.runs import errors
from evaluator.runs.layout import DOCUMENT, INPUTS, JOURNAL, MANIFEST, RESULT, opinion_place
from evaluator.runs.manifest import RUN_VERSION, CheckManifest, Manifest

_LOCK = ".lock"
_MAX_BYTES = 1024 * MEGABYTE
_RESULT_VERSION = 1

Stored = TypeVar("Stored", bound=BaseModel)
AnyManifest = Manifest | CheckManifest


class RunFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)

    @property
    def exists(self) -> bool:
        try:
            return (self.path / MANIFEST).is_file()
        except OSError:
            return False

    def manifest(self) -> AnyManifest:
        return self._load(MANIFEST, RootModel[AnyManifest], RUN_VERSION).root

    def result(self) -> Result:
        """Of an evaluation."""
        if not isinstance(result := self.any_result(), Result):
            raise InputError("NOT_A_RUN", errors.ONLY_A_CHECK.format(path=self.path))
        return result

    def any_result(self) -> Result | CheckResult:
        if isinstance(self.manifest(), CheckManifest):
            return self._load(RESULT, CheckResult, _RESULT_VERSION)
        return self._load(RESULT, Result, _RESULT_VERSION)

    def document(self) -> Document:
        """The opinion as it was read then, which the result's sentence numbers and spans refer to."""
        return self._load(DOCUMENT, Document, RUN_VERSION)

    def opinion(self) -> bytes:
        return self.read(f"{INPUTS}/{opinion_place(self.manifest().opinion)}")

    def inputs(self) -> dict[str, bytes]:
        return {name: self.read(f"{INPUTS}/{name}") for name in self.manifest().inputs}

    def journal(self, reuse: Sequence[Journal] = ()) -> Journal:
        return Journal(self.path / JOURNAL, reuse=reuse)

    def read(self, name: str) -> bytes:
        return read_bytes(self.path / name, _MAX_BYTES)

    def edited(self, manifest: AnyManifest, only: Iterable[str] | None = None) -> list[str]:
        """The recorded files that are gone, or no longer have their hash."""
        recorded = {f"{INPUTS}/{name}": digest for name, digest in manifest.inputs.items()} | (manifest.outputs or {})
        names = recorded if only is None else (name for name in only if name in recorded)
        return [name for name in names if file_sha256(self.path / name) != recorded[name]]

    def require_unedited(self, manifest: AnyManifest, only: Iterable[str] | None = None) -> None:
        """Before a run is over its inputs may still be missing, but none may have been changed."""
        for name in self.edited(manifest, only):
            if manifest.outputs is not None or (self.path / name).exists():
                raise InputError("RUN_EDITED", errors.EDITED.format(path=self.path, name=name))

    def begin(self, manifest: AnyManifest, inputs: Mapping[str, bytes], document: Document) -> None:
        """The manifest goes first: from then on the folder is this run's, and a crash is mended by resuming."""
        self._save(MANIFEST, manifest)
        make_private_folder(self.path / INPUTS)
        for name, data in inputs.items():
            if file_sha256(path := self.path / INPUTS / name) != manifest.inputs[name]:
                make_private_folder(path.parent)
                write_private(path, data)
        write_private(self.path / DOCUMENT, document.model_dump_json())

    def finish(self, manifest: AnyManifest, result: Result | CheckResult) -> None:
        self._save(RESULT, result)
        outputs = {name: digest for name in (DOCUMENT, JOURNAL, RESULT) if (digest := file_sha256(self.path / name))}
        self._save(MANIFEST, manifest.model_copy(update={"outputs": outputs}))

    def _save(self, name: str, value: BaseModel) -> None:
        write_private(self.path / name, value.model_dump_json(indent=2) + "\n")

    def _load(self, name: str, model: type[Stored], version: int) -> Stored:
        if not self.exists:
            raise InputError("NOT_A_RUN", errors.NOT_A_RUN.format(path=self.path))
        if not (self.path / name).is_file():
            raise InputError("RUN_UNFINISHED", errors.UNFINISHED.format(path=self.path))
        return load_stored(self.read(name), model, version, self.path / name)


def command_of(path: Path) -> str | None:
    """The command whose folder it is. A damaged one counts as an evaluation's."""
    if not (folder := RunFolder(path)).exists:
        return None
    with suppress(InputError):
        return folder.manifest().command
    return "evaluate"


def reusable_journals(runs: str | Path | Iterable[str | Path] | None) -> list[Journal]:
    """The journals of earlier runs or checks, finished or not. Another method's answers no question of this one."""
    journals = []
    for folder in map(RunFolder, [runs] if isinstance(runs, str | Path) else runs or ()):
        if (manifest := folder.manifest()).method == METHOD:
            folder.require_unedited(manifest, [JOURNAL])
            journals.append(folder.journal())
    return journals


def load_stored(data: bytes, model: type[Stored], version: int, path: Path) -> Stored:
    """A JSON file that the product wrote, at this `version` of its format or an earlier one."""
    try:
        return model.model_validate_json(data)
    except ValidationError:
        if _version_of(data) > version:
            raise InputError("NEWER_FORMAT", errors.NEWER.format(path=path)) from None
        raise InputError("RUN_DAMAGED", errors.DAMAGED.format(path=path)) from None


def _version_of(data: bytes) -> int:
    try:
        return int(json.loads(data)["schema_version"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return 0


@contextmanager
def claim(path: Path, marker: str) -> Iterator[None]:
    """Hold an output folder of the product's own. It must be new, empty, or hold `marker` from an earlier run."""
    try:
        if path.exists() and not (path / marker).is_file() and any(map(_is_content, path.iterdir())):
            raise InputError("FOLDER_IN_USE", errors.HOLDS_OTHER_FILES.format(path=path))
    except OSError as error:
        raise cannot_write(path, error) from None
    make_private_folder(path)
    with locked(path):
        yield


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a folder against other processes."""
    lock = filelock.FileLock(path / _LOCK, blocking=False, mode=0o600)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise InputError("FOLDER_LOCKED", errors.LOCKED.format(path=path)) from None
    except OSError as error:
        raise cannot_write(path, error) from None
    try:
        yield
    finally:
        lock.release()


def _is_content(path: Path) -> bool:
    return path.is_dir() or not is_clutter(path.name)
