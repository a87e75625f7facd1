"""What changed between two drafts."""

from collections.abc import Iterator
from datetime import date
from typing import Literal, NamedTuple

from pydantic import Field

from evaluator.checks.findings import Finding
from evaluator.checks.result import CheckResult
from evaluator.core.types import Frozen, Language, Text
from evaluator.documents.model import Document
from evaluator.panel.gates import inspection_gate
from evaluator.panel.records import Remark
from evaluator.panel.result import AxisWeight, Finalization, InputGate, InspectionGate, JudgeStatus, Result
from evaluator.reports.caveats import caveats
from evaluator.reports.matching import match_findings
from evaluator.reports.words import gold_line


class ComparedDraft(NamedTuple):
    run: str
    result: Result | CheckResult
    document: Document
    method: int


class DraftSummary(Frozen):
    """One run in brief. The fields are named as in its result, and those of a score are empty for a check."""

    run: str
    file: str
    opinion_sha256: str
    reference_date: date | None
    inspection_gate: InspectionGate
    input_gate: InputGate | None = None
    score: float | None = None
    axes: dict[str, float] = Field(default_factory=dict)
    axis_weights: tuple[AxisWeight, ...] = ()
    judge: JudgeStatus | None = None
    finalization: Finalization | None = None
    gold: Text | None = None
    """Whether Gold was granted, withheld or not sought, in words."""


class Remaining(Finding):
    """A finding as the later draft has it."""

    earlier_locator: str


class MovedCheck(Frozen):
    """`before` and `after` say whether it was met. One is `None` where the check was not asked of that draft."""

    check: str
    axis: str
    title: Text
    subject: str | None
    before: bool | None
    after: bool | None
    points: float
    """The points that it lost before, less those that it loses now."""


class Comparison(Frozen):
    schema_version: Literal[1] = 1
    language: Language
    before: DraftSummary
    after: DraftSummary
    warnings: tuple[Remark, ...]
    fixed: tuple[Finding, ...]
    remaining: tuple[Remaining, ...]
    new: tuple[Finding, ...]
    moved_checks: tuple[MovedCheck, ...]


def compare_drafts(before: ComparedDraft, after: ComparedDraft, language: Language) -> Comparison:
    old, new = (
        [each.model_copy(update={"message": each.wording[language]}) for each in draft.result.findings]
        for draft in (before, after)
    )
    matches = match_findings(old, before.document, new, after.document)
    matched = set(matches.values())
    return Comparison(
        language=language,
        before=_summary(before),
        after=_summary(after),
        warnings=tuple(
            Remark.of(code, wording, language)
            for code, wording in caveats(before.result, after.result, same_method=before.method == after.method).items()
        ),
        fixed=tuple(each for index, each in enumerate(old) if index not in matched),
        remaining=tuple(
            Remaining(**dict(new[now]), earlier_locator=old[was].locator) for now, was in sorted(matches.items())
        ),
        new=tuple(each for index, each in enumerate(new) if index not in matches),
        moved_checks=tuple(_moved(before.result, after.result)),
    )


def _summary(draft: ComparedDraft) -> DraftSummary:
    result = draft.result
    if isinstance(result, CheckResult):
        gate = inspection_gate(result.findings)
        return DraftSummary(
            run=draft.run,
            file=result.file,
            opinion_sha256=result.sha256,
            reference_date=result.as_of,
            inspection_gate=gate,
        )
    shared = {name: value for name, value in result if name in DraftSummary.model_fields}
    return DraftSummary(run=draft.run, gold=gold_line(result), **shared)


def _moved(before: Result | CheckResult, after: Result | CheckResult) -> Iterator[MovedCheck]:
    """The checks that lose points in one draft only."""
    if isinstance(before, CheckResult) or isinstance(after, CheckResult) or None in (before.score, after.score):
        return
    old, new = ({mark.id: mark for mark in run.checks} for run in (before, after))
    for check, mark in (old | new).items():
        was, now = (marks[check].passed if check in marks else None for marks in (old, new))
        if (was is False) != (now is False):
            points = old[check].points if was is False else -mark.points
            yield MovedCheck(
                check=check,
                axis=mark.axis,
                title=mark.title,
                subject=mark.subject,
                before=was,
                after=now,
                points=round(points, 2),
            )
