"""`check`: every model-free finding in one opinion."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from evaluator.checks.inspection import inspect
from evaluator.checks.reference_date import choose_reference_date
from evaluator.checks.result import CheckResult
from evaluator.core.files import make_private_folder, read_bytes
from evaluator.core.types import Language
from evaluator.documents.model import Document
from evaluator.documents.reader import parse_document
from evaluator.documents.refusals import MAX_BYTES
from evaluator.law.source import LawSource, open_library


def check(
    file: str | Path,
    *,
    as_of: date | None = None,
    event_dates: Sequence[date] = (),
    library: str | Path | None = None,
    language: Language | None = None,
    out: str | Path | None = None,
) -> CheckResult:
    """Hold an opinion's citations, quotations and figures against the law as it stood on its reference date.

    `out` is a folder for `report.html` and, if the opinion is a Word file, a copy with comments.
    """
    return check_file(Path(file), open_library(library), as_of, event_dates, language, Path(out) if out else None)[0]


def check_file(
    file: Path,
    source: LawSource,
    as_of: date | None,
    event_dates: Sequence[date],
    language: Language | None,
    out: Path | None,
) -> tuple[CheckResult, Document]:
    """For many files, which share one open library."""
    original = read_bytes(file, MAX_BYTES)
    document = parse_document(original, str(file))
    today, language = date.today(), language or document.language
    day, origin = choose_reference_date(document, flag=as_of) or (today, "today")
    inspection = inspect(document, as_of=day, source=source, today=today, language=language, event_dates=event_dates)
    result = CheckResult(
        **dict(inspection),
        file=document.file,
        sha256=document.sha256,
        as_of=day,
        as_of_source=origin,
        event_dates=tuple(event_dates),
        language=language,
    )
    if out:
        from evaluator.runs.report import write_reports

        for folder in (*reversed(out.parents), out):
            if not folder.is_dir():  # One that is already there keeps its own permissions.
                make_private_folder(folder)
        written = write_reports(out, result, document, original, language)
        result = result.model_copy(update={"written": tuple(map(str, written))})
    return result, document
