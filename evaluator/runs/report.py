"""The files that people read: `report.html` and, for a Word or Hangul opinion, a copy with comments."""

from contextlib import suppress
from pathlib import Path

from evaluator.checks.result import CheckResult
from evaluator.core.errors import InputError
from evaluator.core.files import write_private
from evaluator.core.types import Frozen, Language
from evaluator.documents.model import Document
from evaluator.panel.result import Result
from evaluator.reports.html.page import report_page
from evaluator.runs.folder import DOCUMENT, INPUTS, MANIFEST, RESULT, RunFolder, claim
from evaluator.runs.follow_ups import follow_ups
from evaluator.runs.submission import opinion_place

PAGE = "report.html"
_COPY_MARK = ".commented"
_LONGEST_STEM = 200
"""In bytes, so that the copy's name fits every file system."""


class Reports(Frozen):
    run: str
    language: Language
    written: tuple[str, ...]


def report(run: str | Path, *, language: Language | None = None) -> Reports:
    """Write a run's reports again from its folder alone, by default in the run's own language."""
    folder = RunFolder(run)
    result, document = as_recorded(folder)
    language = language or result.language
    with claim(folder.path, MANIFEST):
        written = write_reports(folder.path, result, document, folder.opinion(), language)
    return Reports(run=str(run), language=language, written=tuple(map(str, written)))


def as_recorded(folder: RunFolder) -> tuple[Result, Document]:
    """A run's result and opinion. A report on edited ones would pass for the run's own, so they are refused."""
    manifest, result, document = folder.manifest(), folder.result(), folder.document()
    shown = (RESULT, DOCUMENT, f"{INPUTS}/{opinion_place(manifest.opinion)}")
    for name in folder.edited(manifest):
        if name in shown:
            raise InputError("RUN_EDITED", f"{folder.path}: {name} was changed after the run. Restore it, or run anew.")
    return result, document


def write_reports(
    folder: Path, result: Result | CheckResult, document: Document, original: bytes, language: Language
) -> tuple[Path, ...]:
    """Write them into `folder`, for their owner alone. `document` is what was read from `original`."""
    if isinstance(result, CheckResult):
        html = report_page(result, document, language)
    else:
        html = report_page(result, document, language, follow_ups(RunFolder(folder)))
    # A file's name need not be valid text: one from a Windows zip, unpacked on Linux, is not.
    opinion = Path(document.file)
    page = _write(folder / PAGE, html.encode(errors="replace"), opinion)
    from evaluator.reports.commented.file import commented_file

    copy = commented_file(original, document, result, language)
    if copy is None:
        return (page,)
    stem = opinion.stem.encode(errors="ignore")[:_LONGEST_STEM].decode(errors="ignore") or "opinion"
    return page, _write(folder / f"{stem}{_COPY_MARK}{copy.suffix}", copy.data, opinion)


def _write(path: Path, content: bytes, opinion: Path) -> Path:
    with suppress(OSError):  # Usually one of the two is not there.
        if path.samefile(opinion):
            raise InputError("CANNOT_WRITE", f"{path}: is the opinion itself. Give --out another folder.")
    try:
        write_private(path, content)
    except InputError as error:
        if path.name == PAGE:
            raise
        # Windows lets nothing replace a file that Word has open, and says only that access is denied.
        raise InputError(error.code, f"{error} If it is open in Word, close it and run the command again.") from None
    return path
