"""What a person hands in: a case folder, its `case.yaml`, or a bare opinion."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from evaluator.core.errors import InputError
from evaluator.core.files import cannot_read, decode, read_bytes, sha256
from evaluator.core.paths import find_path, is_clutter, readable, typed_path
from evaluator.core.types import Text
from evaluator.core.yaml import MAX_BYTES as MAX_CASE_BYTES
from evaluator.documents.model import Document
from evaluator.documents.reader import SUFFIXES, parse_document
from evaluator.documents.refusals import MAX_BYTES, Reason
from evaluator.panel.case import CASE_FILE, Case, parse_case
from evaluator.panel.preparation import CaseFiles
from evaluator.panel.revision import as_copied_from
from evaluator.runs import errors
from evaluator.runs.inputs import GivenWaivers, read_evidence, read_opinion, stored_waivers, waiver_files
from evaluator.runs.layout import FIRST_DRAFT, is_commented_copy, opinion_place, plain_suffix

# Notepad adds .txt to a name, and Windows hides that it did.
_CASE_NAME = re.compile(r"(?i)case\.ya?ml(?:\.txt|\.ya?ml)?")
_YAML_NAME = re.compile(r"(?i).*\.ya?ml(?:\.txt)?")
_FIRST_RELEASES_DRAFT = re.compile(r"# (?:의견서의 문구만으로 작성한 초안|Drafted from the opinion's own words)")
_NOT_COMPARED = Text(
    ko="증거 {id}({file})은(는) 글로 읽을 수 없어 의견서와 대조하지 않았습니다.",
    en="Evidence {id} ({file}) could not be read as text, so the opinion was not compared with it.",
)


@dataclass(frozen=True)
class Submission:
    case: Case
    document: Document
    files: Mapping[str, bytes]
    """Every file that was read, by its place in a run folder's `inputs`."""
    case_files: CaseFiles

    @property
    def opinion(self) -> bytes:
        return self.files[opinion_place(self.document.file)]

    @property
    def evidence_hashes(self) -> dict[str, str]:
        return {id: sha256(self.files[place]) for id, place in _evidence_places(self.case).items()}


def case_files_in(folder: Path) -> list[Path]:
    try:
        return sorted(each for each in folder.iterdir() if _CASE_NAME.fullmatch(each.name) and each.is_file())
    except OSError as error:
        raise cannot_read(folder, error) from None


def case_file_of(path: Path) -> Path | None:
    """The case file that `path` is or holds; `None` for a bare opinion. It opens no file."""
    try:
        if not path.exists():
            raise InputError("FILE_NOT_FOUND", errors.NOT_FOUND.format(path=path))
        if not path.is_dir():
            return path if _YAML_NAME.fullmatch(path.name) else None
    except OSError as error:
        raise cannot_read(path, error) from None
    found = case_files_in(path)
    if not found:
        raise InputError("NO_CASE", errors.NO_CASE.format(path=path))
    if len(found) > 1:
        raise InputError("CASE_INVALID", errors.TWO_CASES.format(path=path, names=", ".join(e.name for e in found)))
    return found[0]


def may_be_opinion(name: str, suffixes: tuple[str, ...] = SUFFIXES) -> bool:
    others = is_clutter(name) or is_commented_copy(name) or _YAML_NAME.fullmatch(name)
    return name.lower().endswith(suffixes) and not others


def read_submission(path: Path, draft: Path | None = None, waivers: GivenWaivers = ()) -> Submission:
    """`draft` takes the place of the opinion that a case names, and `waivers` are added to the case's."""
    case_file, case, files = case_file_of(path), Case(), waiver_files(waivers)
    if case_file is not None:
        files[CASE_FILE] = read_bytes(case_file, MAX_CASE_BYTES)
        case = parse_case(decode(files[CASE_FILE], case_file), readable(case_file))
        path = draft or _opinion_of(case, case_file)
        places = _evidence_places(case)
        files |= read_evidence((places[each.id], _beside(case_file, each.file)) for each in case.evidence if each.file)
    elif draft:
        raise InputError("BAD_OPTION", errors.DRAFT_WITHOUT_CASE.format(path=path))
    data, document = read_opinion(path)
    files[opinion_place(document.file)] = data
    if case_file and draft:
        with suppress(InputError):  # The first draft may be gone. It only tells what has changed since.
            first = _opinion_of(case, case_file, draft)
            if (earlier := read_bytes(first, MAX_BYTES)) != data:
                files[FIRST_DRAFT + plain_suffix(readable(first.name))] = earlier
    return _assembled(case, document, files)


def restore_submission(files: Mapping[str, bytes], name: str) -> Submission:
    """The submission as a run folder keeps it. `name` is the one that the opinion's file had."""
    case = parse_case(decode(files[CASE_FILE], CASE_FILE), CASE_FILE) if CASE_FILE in files else Case()
    if missing := {opinion_place(name), *_evidence_places(case).values()} - set(files):
        raise InputError("RUN_DAMAGED", errors.LACKS_INPUT.format(name=min(missing)))
    return _assembled(case, parse_document(files[opinion_place(name)], name), files)


def _assembled(case: Case, document: Document, files: Mapping[str, bytes]) -> Submission:
    first = None
    for place in (name for name in files if name.startswith(FIRST_DRAFT)):
        with suppress(InputError):
            first = parse_document(files[place], typed_path(case.opinion or place).name)
    if CASE_FILE in files and _FIRST_RELEASES_DRAFT.search(decode(files[CASE_FILE], CASE_FILE)):
        case = as_copied_from(case, first or document)
    case = case.model_copy(update={"waivers": (*case.waivers, *stored_waivers(files))})
    return Submission(case, document, files, _case_files(case, document, files, first))


def _case_files(case: Case, document: Document, files: Mapping[str, bytes], first: Document | None) -> CaseFiles:
    places, evidence, empty, notices = _evidence_places(case), [], [], []
    for item in (each for each in case.evidence if each.file):
        data, name = files[places[item.id]], typed_path(str(item.file)).name
        if not data.strip(b"\0\t\n\r \xef\xbb\xbf\xff\xfe") or sha256(data) == document.sha256:
            empty.append(item.id)
            continue
        try:
            evidence.append(parse_document(data, name))
        except InputError as error:
            if error.code == Reason.EMPTY_DOCUMENT.name:
                empty.append(item.id)
            else:
                notices.append(_NOT_COMPARED.format(id=item.id, file=name))
    return CaseFiles(tuple(evidence), tuple(empty), first, tuple(notices))


def _opinion_of(case: Case, case_file: Path, besides: Path | None = None) -> Path:
    if case.opinion:
        return _beside(case_file, case.opinion)
    others = [_beside(case_file, item.file) for item in case.evidence if item.file] + [besides] * bool(besides)
    taken = {each.resolve() for each in others if each}
    beside = (each for each in case_file.parent.iterdir() if may_be_opinion(each.name) and each.is_file())
    found = [each for each in beside if each.resolve() not in taken]
    if len(found) != 1:
        raise InputError("CASE_INVALID", errors.NAME_THE_OPINION.format(path=case_file))
    return found[0]


def _evidence_places(case: Case) -> dict[str, str]:
    """Numbered, because an id or a path that a person typed is no safe file name."""
    return {
        item.id: f"evidence/{number}{plain_suffix(typed_path(item.file).name)}"
        for number, item in enumerate(case.evidence, 1)
        if item.file
    }


def _beside(case_file: Path, name: str) -> Path:
    if "\0" in name:
        raise InputError("FILE_NOT_FOUND", errors.NOT_FOUND.format(path=name))
    if PureWindowsPath(name).drive and not typed_path(name).is_absolute():
        raise InputError("FILE_NOT_FOUND", errors.ON_ANOTHER_DRIVE.format(path=case_file, name=name))
    return find_path(case_file.parent, name)
