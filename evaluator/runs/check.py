"""`check`: every model-free finding in one opinion."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from evaluator.checks.inspection import inspect
from evaluator.checks.reference_date import choose_reference_date
from evaluator.checks.result import CheckResult
from evaluator.core.types import Language
from evaluator.documents.model import Document
from evaluator.documents.reader import read_document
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
    """Hold an opinion's citations, quotations and figures against the law in force on its reference date."""
    return check_document(read_document(file), as_of, event_dates, open_library(library), language, out)


def check_document(
    document: Document,
    as_of: date | None,
    event_dates: Sequence[date],
    source: LawSource,
    language: Language | None,
    out: str | Path | None,
) -> CheckResult:
    today = date.today()
    day, origin = choose_reference_date(document, flag=as_of) or (today, "today")
    language = language or document.language
    inspection = inspect(document, as_of=day, source=source, today=today, language=language, event_dates=event_dates)
    return CheckResult(
        **dict(inspection),
        file=document.file,
        sha256=document.sha256,
        as_of=day,
        as_of_source=origin,
        event_dates=tuple(event_dates),
        language=language,
    )
