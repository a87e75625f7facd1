"""The files that people read."""

from pathlib import Path

from evaluator.checks.result import CheckResult
from evaluator.core.files import write_private
from evaluator.core.types import Language
from evaluator.documents.model import Document
from evaluator.panel.result import Result
from evaluator.reports.html.page import check_page, evaluation_page

PAGE = "report.html"


def write_reports(
    folder: Path, result: Result | CheckResult, document: Document, original: bytes, language: Language
) -> tuple[Path, ...]:
    if isinstance(result, CheckResult):
        page = check_page(result, document, language)
    else:
        page = evaluation_page(result, document, language)
    write_private(folder / PAGE, page)
    return (folder / PAGE,)
