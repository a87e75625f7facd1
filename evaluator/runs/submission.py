"""What a person hands in: a case folder, its `case.yaml`, or a bare opinion."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, decode, read_bytes, sha256
from evaluator.core.yaml import MAX_BYTES as MAX_CASE_BYTES
from evaluator.documents.model import Document
from evaluator.documents.reader import SUFFIXES, parse_document
from evaluator.documents.refusals import MAX_BYTES
from evaluator.panel.case import CASE_FILE, Case, parse_case

MAX_EVIDENCE_BYTES = 500 * MEGABYTE
"""For all of a case's evidence files together."""

_CASE_NAMES = (CASE_FILE, "case.yml")
_CASE_SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True)
class Submission:
    case: Case
    document: Document
    files: Mapping[str, bytes]
    """Every file that was read, by its place in a run folder's `inputs`."""

    @property
    def opinion(self) -> bytes:
        return self.files[opinion_place(self.document.file)]

    @property
    def evidence_hashes(self) -> dict[str, str]:
        return {id: sha256(self.files[place]) for id, place in _evidence_places(self.case).items()}


def opinion_place(name: str) -> str:
    return f"opinion{Path(name).suffix.lower()}"


def case_file_of(path: Path) -> Path | None:
    """The case file that `path` is or holds."""
    if path.is_dir():
        return next((path / name for name in _CASE_NAMES if (path / name).is_file()), None)
    return path if path.suffix.lower() in _CASE_SUFFIXES else None


def require_present(path: Path) -> None:
    """Say that the input is missing without opening it."""
    try:
        if not path.exists():
            raise InputError("FILE_NOT_FOUND", f"{path}: no such file or folder.")
        if path.is_dir() and case_file_of(path) is None:
            raise InputError("NO_CASE", f"{path}: holds no {CASE_FILE}. Name the opinion's file, or use 'batch'.")
    except OSError as error:
        raise InputError("FILE_UNREADABLE", f"{path}: cannot be read ({error.strerror}).") from None


def read_submission(path: Path, draft: Path | None = None) -> Submission:
    """`draft` takes the place of the opinion that a case names."""
    require_present(path)
    case_file, case, files = case_file_of(path), Case(), {}
    if case_file is not None:
        files[CASE_FILE] = read_bytes(case_file, MAX_CASE_BYTES)
        case = parse_case(decode(files[CASE_FILE], case_file), str(case_file))
        path = draft or _opinion_of(case, case_file)
        files |= _read_evidence(case, case_file)
    elif draft:
        raise InputError("BAD_OPTION", f"{path}: --opinion goes with a case, and this is an opinion already.")
    data = files[opinion_place(path.name)] = read_bytes(path, MAX_BYTES)
    return Submission(case, parse_document(data, str(path)).model_copy(update={"file": path.name}), files)


def restore_submission(files: Mapping[str, bytes], name: str) -> Submission:
    """The submission as a run folder keeps it. `name` is the one that the opinion's file had."""
    case = parse_case(decode(files[CASE_FILE], CASE_FILE), CASE_FILE) if CASE_FILE in files else Case()
    if missing := {opinion_place(name), *_evidence_places(case).values()} - set(files):
        raise InputError("RUN_DAMAGED", f"The run folder lacks inputs/{min(missing)}.")
    return Submission(case, parse_document(files[opinion_place(name)], name), files)


def _opinion_of(case: Case, case_file: Path) -> Path:
    if case.opinion:
        return _beside(case_file, case.opinion)
    evidence = {_beside(case_file, item.file) for item in case.evidence if item.file}
    found = [each for each in case_file.parent.iterdir() if each.suffix.lower() in SUFFIXES and each not in evidence]
    if len(found) != 1:
        raise InputError("CASE_INVALID", f"{case_file}: name the opinion's file, as in 'opinion: opinion.docx'.")
    return found[0]


def _read_evidence(case: Case, case_file: Path) -> dict[str, bytes]:
    places, files, left = _evidence_places(case), {}, MAX_EVIDENCE_BYTES
    for item in case.evidence:
        if item.file:
            data = files[places[item.id]] = read_bytes(_beside(case_file, item.file), MAX_EVIDENCE_BYTES)
            if (left := left - len(data)) < 0:
                limit = MAX_EVIDENCE_BYTES // MEGABYTE
                raise InputError("FILE_TOO_LARGE", f"{case_file}: the evidence files are over {limit} MB together.")
    return files


def _evidence_places(case: Case) -> dict[str, str]:
    """Numbered, because an id or a path that a person typed is no safe file name."""
    return {
        item.id: f"evidence/{number}{_typed_path(item.file).suffix.lower()}"
        for number, item in enumerate(case.evidence, 1)
        if item.file
    }


def _typed_path(name: str) -> Path:
    """A case written on Windows is read on the workstation too."""
    return Path(name.replace("\\", "/"))


def _beside(case_file: Path, name: str) -> Path:
    return case_file.parent / _typed_path(name)
