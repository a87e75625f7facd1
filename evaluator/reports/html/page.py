"""`report.html`, for an evaluation and for a check. The web app shows the same templates with the same context."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from evaluator.checks.findings import KINDS, SEVERITY_NAMES
from evaluator.checks.reference_date import DATE_SOURCES
from evaluator.checks.result import UNCHECKED_REASONS, CheckResult
from evaluator.checks.summary import ASPECT_NAMES, STATE_NAMES, STATE_SIGNS, VERDICT_NAMES, summarise_check
from evaluator.core.types import Language
from evaluator.documents.model import Document
from evaluator.panel.follow_ups import HELD, PARTS, FollowUp, OutcomeValidation, Reopening
from evaluator.panel.graders import PERSPECTIVES
from evaluator.panel.result import Result
from evaluator.panel.telemetry import total
from evaluator.panel.triggers import TRIGGERS
from evaluator.reports.html.annotation import annotate, gravest_first, numbered
from evaluator.reports.html.authorities import list_authorities
from evaluator.reports.html.environment import render
from evaluator.reports.words import RESUME, gold_line, judge_line

_NAMES = {
    "KINDS": KINDS,
    "SEVERITY_NAMES": SEVERITY_NAMES,
    "DATE_SOURCES": DATE_SOURCES,
    "UNCHECKED_REASONS": UNCHECKED_REASONS,
    "ASPECT_NAMES": ASPECT_NAMES,
    "STATE_NAMES": STATE_NAMES,
    "STATE_SIGNS": STATE_SIGNS,
    "VERDICT_NAMES": VERDICT_NAMES,
    "PERSPECTIVES": PERSPECTIVES,
    "TRIGGERS": TRIGGERS,
    "RESUME": RESUME,
    "HELD": HELD,
    "PARTS": PARTS,
}


def report_page(
    result: Result | CheckResult, document: Document, language: Language, follow_ups: Sequence[FollowUp] = ()
) -> str:
    return render("report.html", language, **report_context(result, document, follow_ups))


def report_context(
    result: Result | CheckResult, document: Document, follow_ups: Sequence[FollowUp] = ()
) -> dict[str, object]:
    """What `report/body.html` reads."""
    notes = numbered(result.findings, document)
    summary = summarise_check(result.citations, result.findings, getattr(result, "tables", None))
    run = result if isinstance(result, Result) else None
    return {
        **_NAMES,
        **(_of_evaluation(result, follow_ups) if isinstance(result, Result) else _of_check(result)),
        "result": result,
        "run": run,
        "document": document,
        # The page is passed on, and the path to the file may name another client.
        "name": PurePath(result.file).name,
        "summary": summary,
        "notes": gravest_first(notes),
        "counts": Counter(note.tone for note in notes),
        "passages": annotate(document, notes, run.deductions if run else (), result.citations),
        "authorities": list_authorities(summary.rows, notes, run),
    }


def _of_check(result: CheckResult) -> dict[str, object]:
    return {"day": result.as_of, "day_source": result.as_of_source}


def _of_evaluation(result: Result, follow_ups: Sequence[FollowUp]) -> dict[str, object]:
    return {
        "day": result.reference_date,
        "day_source": result.reference_date_source,
        "judge_line": judge_line(result.judge),
        "gold": gold_line(result),
        "gold_sought": "NO_CONTRACT" not in result.finalization.blocked_gold_reasons,
        "marks": {mark.id: mark for mark in result.checks},
        "ruled": {ruling.check for ruling in result.moderator.rulings} if result.moderator else (),
        "outcomes": [each for each in follow_ups if isinstance(each, OutcomeValidation)],
        "reopenings": [each for each in follow_ups if isinstance(each, Reopening)],
        "cost": total(result.telemetry.calls),
    }
