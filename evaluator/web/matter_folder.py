"""A matter's folder, which alone holds its title, its drafts and all that quotes them.

matter.json, case.yaml, decisions.json, evidence/
draft-1/opinion/NAME
draft-1/review-1/request.json, case.yaml, and check/, support/, grade/ in the command line's format
"""

import re
import shutil
import unicodedata
from datetime import date, datetime
from pathlib import Path, PureWindowsPath
from typing import Literal, TypeVar

import yaml

from evaluator.core.errors import EvaluatorError
from evaluator.core.files import MEGABYTE, make_private_folder, read_bytes, read_text, write_private
from evaluator.core.types import Frozen, Language, Text
from evaluator.panel.case import CASE_FILE, Case, parse_case
from evaluator.panel.result import Mode
from evaluator.runs.folder import load_stored
from evaluator.runs.layout import MANIFEST
from evaluator.web.decisions import DecisionLog
from evaluator.web.jobs import JobKind, QueuedJob

_VERSION = 1
_MAX_BYTES = 64 * MEGABYTE
_LONGEST_NAME = 180
"""In bytes, so that a commented copy's name fits every file system too."""
_Stored = TypeVar("_Stored", bound=Frozen)


class MatterRecord(Frozen):
    schema_version: Literal[1] = 1
    title: str


class ReviewRequest(Frozen):
    """What a person asked of one draft."""

    schema_version: Literal[1] = 1
    as_of: date | None
    mode: Mode | None
    """None for no grading."""
    language: Language
    by: str
    at: datetime


class JobFailure(Frozen):
    schema_version: Literal[1] = 1
    code: str
    wording: Text
    dates: tuple[date, ...] = ()
    """Where the opinion has several, those that could be its own."""


class MatterFolder:
    def __init__(self, data: Path, matter: str) -> None:
        self.path = data / "matters" / matter

    def title(self) -> str:
        """A folder that is damaged, or was deleted this instant, must not take the whole list down."""
        try:
            return _load(self.path / "matter.json", MatterRecord).title
        except EvaluatorError:
            return self.path.name

    def save_title(self, title: str) -> None:
        _save(self.path / "matter.json", MatterRecord(title=title))

    def case(self) -> Case | None:
        """None until a person has filled the form in."""
        path = self.path / CASE_FILE
        return parse_case(read_text(path, _MAX_BYTES), CASE_FILE) if path.is_file() else None

    def save_case(self, case: Case) -> None:
        write_private(self.path / CASE_FILE, case_text(case))

    def decisions(self) -> DecisionLog:
        path = self.path / "decisions.json"
        return _load(path, DecisionLog) if path.is_file() else DecisionLog()

    def save_decisions(self, log: DecisionLog) -> None:
        _save(self.path / "decisions.json", log)

    def evidence_files(self) -> set[str]:
        """As a case names them. A case in this folder may name no other file."""
        return {f"evidence/{each.name}" for each in (self.path / "evidence").glob("[!.]*")}

    def add_evidence(self, name: str, data: bytes) -> str:
        """Returns how a case names it. Another file of the same name is kept, since an earlier review may need it."""
        path, copies = self.path / "evidence" / safe_name(name), 1
        first = path
        while path.exists() and path.read_bytes() != data:
            path = first.with_stem(f"{first.stem} ({(copies := copies + 1)})")
        make_private_folder(path.parent)
        write_private(path, data)
        return f"evidence/{path.name}"

    def opinion(self, draft: int) -> Path:
        return next((self.path / f"draft-{draft}" / "opinion").glob("[!.]*"))

    def add_draft(self, draft: int, name: str, data: bytes) -> None:
        """What an upload that was cut short left under this number gives way."""
        shutil.rmtree(self.path / f"draft-{draft}", ignore_errors=True)
        make_private_folder(folder := self.path / f"draft-{draft}" / "opinion")
        write_private(folder / safe_name(name), data)

    def review(self, draft: int, review: int) -> Path:
        return self.path / f"draft-{draft}" / f"review-{review}"

    def add_review(self, draft: int, request: ReviewRequest) -> int:
        """Store the request with the present case and dismissals, so that its jobs can resume. Returns its number."""
        number = 1 + sum(1 for _ in (self.path / f"draft-{draft}").glob("review-*"))
        case, folder = self.case() or Case(), self.review(draft, number)
        evidence = tuple(each.model_copy(update={"file": each.file and f"../../{each.file}"}) for each in case.evidence)
        opinion = f"../opinion/{self.opinion(draft).name}"
        changes = {"opinion": opinion, "evidence": evidence, "waivers": self.decisions().waivers}
        _save(folder / "request.json", request)
        write_private(folder / CASE_FILE, case_text(case.model_copy(update=changes)))
        return number

    def request(self, draft: int, review: int) -> ReviewRequest:
        return _load(self.review(draft, review) / "request.json", ReviewRequest)

    def output(self, job: QueuedJob) -> Path:
        return self.review(job.draft, job.review) / job.kind

    def answered(self, job: QueuedJob) -> list[Path]:
        """The matter's other folders in which a model may have answered, finished or not."""
        kinds = (JobKind.SUPPORT, JobKind.GRADE)
        found = (each for kind in kinds for each in self.path.glob(f"draft-*/review-*/{kind}*/{MANIFEST}"))
        return sorted(each.parent for each in found if each.parent != self.output(job))

    def failure(self, job: QueuedJob) -> JobFailure:
        return _load(self.review(job.draft, job.review) / "failure.json", JobFailure)

    def save_failure(self, job: QueuedJob, error: EvaluatorError) -> None:
        dates = tuple(dict.fromkeys(each.day for each in getattr(error, "candidates", ())))
        failure = JobFailure(code=error.code, wording=self.without_paths(error.wording), dates=dates)
        write_private(self.review(job.draft, job.review) / "failure.json", failure.model_dump_json())

    def without_paths(self, wording: Text) -> Text:
        """A user knows a file by its name, and has no use for its place on the server."""
        inside = re.escape(str(self.path)) + r"[\\/](?:(?:draft-\d+|review-\d+|opinion|evidence|\.\.)[\\/])*"
        return Text(ko=re.sub(inside, "", wording.ko), en=re.sub(inside, "", wording.en))

    def delete(self) -> None:
        if self.path.exists():
            shutil.rmtree(self.path)


def case_text(case: Case) -> str:
    fields = {"schema_version": case.schema_version} | case.model_dump(mode="json", exclude_defaults=True)
    return yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=1_000_000)


def safe_name(name: str) -> str:
    """An uploaded file's own name, with no folder and nothing that a file system refuses."""
    composed = unicodedata.normalize("NFC", PureWindowsPath(name).name.encode(errors="replace").decode())
    path = Path(re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', "_", composed).strip(" .") or "file")
    suffix = path.suffix if len(path.suffix) <= 10 else ""
    stem = path.name.removesuffix(suffix).encode()[:_LONGEST_NAME].decode(errors="ignore")
    return f"{'_' * PureWindowsPath(stem).is_reserved()}{stem}{suffix}"


def _load(path: Path, model: type[_Stored]) -> _Stored:
    return load_stored(read_bytes(path, _MAX_BYTES), model, _VERSION, path)


def _save(path: Path, value: Frozen) -> None:
    make_private_folder(path.parent)
    write_private(path, value.model_dump_json(indent=2) + "\n")
