"""`report.html`, for an evaluation and for a check."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from evaluator.checks.findings import KINDS, SEVERITY_NAMES
from evaluator.checks.reference_date import DATE_SOURCES
from evaluator.checks.result import STATUS_NAMES, CheckResult
from evaluator.core.types import Language
from evaluator.documents.model import Document
from evaluator.panel.follow_ups import HELD, PARTS, FollowUp, OutcomeValidation, Reopening
from evaluator.panel.graders import PERSPECTIVES
from evaluator.panel.result import Result
from evaluator.panel.telemetry import total
from evaluator.panel.triggers import TRIGGERS
from evaluator.reports.html.annotation import Note, annotate, gravest_first, numbered
from evaluator.reports.html.authorities import list_authorities
from evaluator.reports.html.environment import render
from evaluator.reports.words import RESUME, gold_line, standing_line


def evaluation_page(result: Result, document: Document, language: Language, later: Sequence[FollowUp] = ()) -> str:
    notes = numbered(result.findings)
    return render(
        "evaluation.html",
        language,
        **_shared(result, document, notes),
        passages=annotate(document, notes, result.deductions),
        authorities=list_authorities(
            result.citations, notes, result.required_authorities, result.receipts, result.rechecks
        ),
        standing=standing_line(result.judge),
        gold=gold_line(result),
        gold_sought="NO_CONTRACT" not in result.finalization.blocked_gold_reasons,
        marks={mark.id: mark for mark in result.checks},
        ruled={ruling.check for ruling in result.moderator.rulings} if result.moderator else (),
        outcomes=[each for each in later if isinstance(each, OutcomeValidation)],
        reopenings=[each for each in later if isinstance(each, Reopening)],
        cost=total(result.telemetry.calls),
        PERSPECTIVES=PERSPECTIVES,
        TRIGGERS=TRIGGERS,
        RESUME=RESUME,
        HELD=HELD,
        PARTS=PARTS,
    )


def check_page(result: CheckResult, document: Document, language: Language) -> str:
    notes = numbered(result.findings)
    return render(
        "check.html",
        language,
        **_shared(result, document, notes),
        passages=annotate(document, notes),
        authorities=list_authorities(result.citations, notes),
    )


def _shared(result: Result | CheckResult, document: Document, notes: Sequence[Note]) -> dict[str, object]:
    return {
        "result": result,
        "document": document,
        # The page is passed on, and the path to the file may name another client.
        "name": PurePath(result.file).name,
        "notes": gravest_first(notes),
        "counts": Counter(note.tone for note in notes),
        "KINDS": KINDS,
        "SEVERITY_NAMES": SEVERITY_NAMES,
        "STATUS_NAMES": STATUS_NAMES,
        "DATE_SOURCES": DATE_SOURCES,
    }
