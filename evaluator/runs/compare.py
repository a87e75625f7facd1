"""`compare`: two drafts of one opinion, by their runs."""

from pathlib import Path

from evaluator.core.types import Language
from evaluator.reports.comparison import Comparison, Draft, compare_drafts
from evaluator.runs.folder import RunFolder
from evaluator.runs.report import as_recorded


def compare(before: str | Path, after: str | Path, *, language: Language | None = None) -> Comparison:
    """The findings that were fixed, remain or are new, and the checks that moved. Nothing is written."""
    earlier, later = (Draft(str(run), *as_recorded(RunFolder(run))) for run in (before, after))
    return compare_drafts(earlier, later, language or later.result.language)
