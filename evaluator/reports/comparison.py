"""What changed between two drafts, and why the two runs may not be comparable."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date
from typing import Literal, NamedTuple

from evaluator.checks.findings import Finding
from evaluator.core.types import Frozen, Language, Text
from evaluator.documents.model import Document
from evaluator.panel.records import Remark
from evaluator.panel.result import AxisWeight, Finalization, InputGate, InspectionGate, JudgeStatus, Result
from evaluator.reports.matching import match_findings
from evaluator.reports.words import gold_line


class Draft(NamedTuple):
    run: str
    result: Result
    document: Document


class Outcome(Frozen):
    """One run in brief. The fields are named as in its result."""

    run: str
    file: str
    opinion_sha256: str
    reference_date: date | None
    inspection_gate: InspectionGate
    input_gate: InputGate
    score: float | None
    axes: dict[str, float]
    axis_weights: tuple[AxisWeight, ...]
    judge: JudgeStatus
    finalization: Finalization
    gold: Text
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
    before: Outcome
    after: Outcome
    warnings: tuple[Remark, ...]
    fixed: tuple[Finding, ...]
    remaining: tuple[Remaining, ...]
    new: tuple[Finding, ...]
    moved_checks: tuple[MovedCheck, ...]


class _Caveat(NamedTuple):
    applies: Callable[[Result, Result], bool]
    wording: Text


def _differ(view: Callable[[Result], object]) -> Callable[[Result, Result], bool]:
    return lambda before, after: view(before) != view(after)


def _scored(before: Result, after: Result) -> bool:
    return before.score is not None and after.score is not None


def _judges_differ(before: Result, after: Result) -> bool:
    judges = [(run.provenance and run.provenance.digest, run.hashes.get("prompts")) for run in (before, after)]
    return _scored(before, after) and judges[0] != judges[1]


def _law_differs(before: Result, after: Result) -> bool:
    """On one date, one authority has another text, or is verified in only one of the runs."""
    held = {receipt.citation: (receipt.verified, receipt.sha256) for receipt in before.receipts}
    changed = any(
        held[each.citation] != (each.verified, each.sha256) for each in after.receipts if each.citation in held
    )
    return changed and before.reference_date == after.reference_date


_CAVEATS: Mapping[str, _Caveat] = {
    "SAME_OPINION": _Caveat(
        lambda before, after: before.opinion_sha256 == after.opinion_sha256,
        Text(
            ko="두 실행의 의견서가 같은 파일입니다. 차이가 있다면 의견서에서 온 것이 아닙니다.",
            en="Both runs are of the same file, so no difference comes from the opinion.",
        ),
    ),
    "QUESTIONS_DIFFER": _Caveat(
        _differ(lambda run: run.question),
        Text(
            ko="질의가 다릅니다. 같은 사안의 두 초안인지 확인하십시오.",
            en="The questions differ. Make sure that these are two drafts on one matter.",
        ),
    ),
    "DATES_DIFFER": _Caveat(
        _differ(lambda run: (run.reference_date, set(run.event_dates))),
        Text(
            ko="기준일이나 사건일이 다릅니다. 지적 사항의 차이가 법령의 시점 때문일 수 있습니다.",
            en="The reference or event dates differ, so findings may have come or gone with the law.",
        ),
    ),
    "LAW_DIFFERS": _Caveat(
        _law_differs,
        Text(
            ko="두 실행이 대조한 법령·판례 자료가 다릅니다. 지적 사항의 차이가 자료 때문일 수 있습니다.",
            en="The runs had different texts of the law, so findings may have come or gone with the library.",
        ),
    ),
    "NOT_SCORED": _Caveat(
        lambda before, after: not _scored(before, after),
        Text(
            ko="점수가 없는 실행이 있어 채점 항목은 비교하지 않았습니다.",
            en="A run has no score, so the checks are not compared.",
        ),
    ),
    "JUDGES_DIFFER": _Caveat(
        _judges_differ,
        Text(
            ko="판정 모델이나 그 설정이 다릅니다. 점수의 차이가 모델 때문일 수 있습니다.",
            en="The judges or their settings differ, so checks may have moved with the judge.",
        ),
    ),
    "RUBRICS_DIFFER": _Caveat(
        _differ(lambda run: run.hashes.get("rubric")),
        Text(
            ko="채점 기준이 달라 두 점수를 견줄 수 없습니다.",
            en="The rubrics differ, so the scores are not comparable.",
        ),
    ),
    "MODES_DIFFER": _Caveat(
        _differ(lambda run: run.mode),
        Text(
            ko="한쪽은 1인 채점(quick), 다른 쪽은 3인 채점(ensemble)입니다.",
            en="One run is quick, and the other ensemble.",
        ),
    ),
}


def compare_drafts(before: Draft, after: Draft, language: Language) -> Comparison:
    old, new = (
        [each.model_copy(update={"message": each.wording[language]}) for each in draft.result.findings]
        for draft in (before, after)
    )
    matches = match_findings(old, before.document, new, after.document)
    matched = set(matches.values())
    return Comparison(
        language=language,
        before=_outcome(before),
        after=_outcome(after),
        warnings=tuple(
            Remark.of(code, caveat.wording, language)
            for code, caveat in _CAVEATS.items()
            if caveat.applies(before.result, after.result)
        ),
        fixed=tuple(each for index, each in enumerate(old) if index not in matched),
        remaining=tuple(
            Remaining(**dict(new[now]), earlier_locator=old[was].locator) for now, was in sorted(matches.items())
        ),
        new=tuple(each for index, each in enumerate(new) if index not in matches),
        moved_checks=tuple(_moved(before.result, after.result)) if _scored(before.result, after.result) else (),
    )


def _outcome(draft: Draft) -> Outcome:
    shared = {name: value for name, value in draft.result if name in Outcome.model_fields}
    return Outcome(run=draft.run, gold=gold_line(draft.result), **shared)


def _moved(before: Result, after: Result) -> Iterator[MovedCheck]:
    """The checks that lose points in one draft only."""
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
