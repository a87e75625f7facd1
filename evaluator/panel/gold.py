"""Gold is no high score: it is a list of conditions, none of which looks at the score."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from evaluator.checks.findings import Severity
from evaluator.core.text import squeeze
from evaluator.core.types import Text
from evaluator.panel.case import GoldContract
from evaluator.panel.items import RubricItem
from evaluator.panel.preparation import Preparation
from evaluator.panel.records import Mark, Moderation, Verification
from evaluator.panel.result import JudgeStatus, OpenPoint


@dataclass(frozen=True)
class GoldInputs:
    """What the conditions are held against."""

    prepared: Preparation
    uncertainties: Sequence[OpenPoint]
    verification: Verification | None
    moderation: Moderation | None
    standing: JudgeStatus
    failed_role: str | None = None

    @property
    def contract(self) -> GoldContract:
        return self.prepared.case.gold or GoldContract()


@dataclass(frozen=True)
class Condition:
    missed: Callable[[GoldInputs], bool | Sequence[str]]
    """Whether it is missed or, where they can be named, by which things."""
    reopen: Text


def _blocking_findings(record: GoldInputs) -> list[str]:
    return [
        f"{finding.code} ({finding.locator})"
        for finding in record.prepared.findings
        if finding.code in record.contract.blocking_findings
        if finding.severity is not Severity.NOTE and not finding.waived
    ]


def _unverified(record: GoldInputs) -> list[str]:
    verified = {receipt.citation for receipt in record.prepared.receipts if receipt.verified}
    return [name for name in record.prepared.required if name not in verified]


def _evidence_lacks(record: GoldInputs) -> bool:
    """A pack needs one hashed file. A question of law rests on no evidence."""
    case = record.prepared.case
    return not case.question_of_law and not any(item.file for item in case.evidence)


def _not_rechecked(record: GoldInputs) -> Sequence[str]:
    prepared, any_kind = record.prepared, record.contract.recheck == "any"
    done = {each.citation for each in prepared.rechecks if not each.marker and (any_kind or each.kind == "person")}
    relied_on = prepared.required or [entry.article for entry in prepared.citation_map.entries]
    return [name for name in relied_on if name not in done]


def _markers(record: GoldInputs) -> list[str]:
    prepared = record.prepared
    # A receipt that the contract does not require may be unverified: `blocking_findings` says whether that is allowed.
    marked = [
        *((r.id, r.marker) for r in prepared.receipts if r.citation in prepared.required or r.marker != "NOT_VERIFIED"),
        *((f"rechecks: {recheck.citation}", recheck.marker) for recheck in prepared.rechecks),
        ("moderator", record.moderation and record.moderation.marker),
        (record.failed_role, record.failed_role and "FATAL"),
    ]
    return [f"{name} {marker}" for name, marker in marked if marker]


CONDITIONS: Mapping[str, Condition] = {
    "NO_CONTRACT": Condition(
        lambda r: r.prepared.case.gold is None,
        Text(
            ko="Gold를 구하려면 case.yaml에 gold 계약을 적으십시오.",
            en="To seek Gold, add a gold contract to case.yaml.",
        ),
    ),
    "NOT_ENSEMBLE": Condition(
        lambda r: r.prepared.options.mode != "ensemble",
        Text(ko="--mode ensemble로 다시 평가하십시오.", en="Evaluate again with --mode ensemble."),
    ),
    "NOT_EVALUABLE": Condition(
        lambda r: r.prepared.input_gate != "EVALUABLE",
        Text(ko="입력 게이트가 요구하는 자료를 보완하십시오.", en="Supply what the input gate asks for."),
    ),
    "INSPECTION_FAILED": Condition(
        lambda r: r.prepared.inspection_gate == "FAIL",
        Text(
            ko="오류로 지적된 곳을 고치거나 waivers에 면제를 기록하십시오.",
            en="Mend each error, or record a waiver for it.",
        ),
    ),
    "BLOCKING_FINDING": Condition(
        _blocking_findings,
        Text(ko="다음 지적 사항을 고치거나 면제를 기록하십시오: {which}", en="Mend or waive these findings: {which}"),
    ),
    "RECEIPT_UNVERIFIED": Condition(
        _unverified,
        Text(
            ko="기준일의 원문과 출처를 확보하십시오: {which}",
            en="Obtain the text and source on the reference date: {which}",
        ),
    ),
    "CITATION_MAP_FAILED": Condition(
        lambda r: not r.prepared.citation_map.passed,
        Text(
            ko="필수 근거를 모두 본문에 인용하고, 인용 연결표에서 실패한 항목을 고치십시오.",
            en="Cite every required authority, and mend the failed checks of the citation map.",
        ),
    ),
    "NO_EVIDENCE_PACK": Condition(
        _evidence_lacks,
        Text(
            ko="case.yaml의 evidence에 증거와 그 파일을 적으십시오.",
            en="List the evidence, with its files, in case.yaml.",
        ),
    ),
    "RECHECK_MISSING": Condition(
        _not_rechecked,
        Text(
            ko="다른 출처로 원문을 재확인하고 rechecks나 evaluator library recheck로 기록하십시오: {which}",
            en="Check these against another source; record it under rechecks or with 'library recheck': {which}",
        ),
    ),
    "NO_PREMISES": Condition(
        lambda r: not r.prepared.case.prediction.premises,
        Text(ko="prediction.premises에 예측의 전제를 적으십시오.", en="State the premises under prediction.premises."),
    ),
    "NO_PIVOTS": Condition(
        lambda r: not r.prepared.case.prediction.pivots,
        Text(ko="prediction.pivots에 결론이 바뀌는 조건을 적으십시오.", en="State the pivots under prediction.pivots."),
    ),
    "NO_RISK_CONTROLS": Condition(
        lambda r: not r.prepared.case.prediction.risk_controls,
        Text(
            ko="prediction.risk_controls에 위험 통제 방안을 적으십시오.",
            en="State them under prediction.risk_controls.",
        ),
    ),
    "UNCERTAINTY_UNBOUNDED": Condition(
        lambda r: [each.id for each in r.uncertainties if not each.bounded],
        Text(
            ko="의견서에 공개하고, 무엇으로 해소되는지 settled_by에 적으십시오: {which}",
            en="Disclose these in the opinion, and say under settled_by what would settle them: {which}",
        ),
    ),
    "UNCERTAINTY_NOT_ALLOWED": Condition(
        lambda r: [each.id for each in r.uncertainties if each.bounded and each.status == "blocking"],
        Text(
            ko="해소하거나 계약에 allow_bounded_uncertainties: true를 적으십시오: {which}",
            en="Settle these, or set allow_bounded_uncertainties: true in the contract: {which}",
        ),
    ),
    "NO_FULL_MODERATOR": Condition(
        lambda r: r.moderation is None or r.moderation.kind != "full",
        Text(
            ko="Full 조정자를 거쳐야 합니다. 다른 조건을 갖추고 --moderator full로 다시 평가하십시오.",
            en="A Full moderator must run. Meet the other conditions, then evaluate with --moderator full.",
        ),
    ),
    "BLOCKING_MARKER": Condition(
        _markers,
        Text(
            ko="차단 표지의 원인을 해소하십시오. 재확인 기록에는 확인자와 날짜, 같은 원문의 해시가 필요합니다: {which}",
            en="Clear the cause of these markers; a recheck needs who, when, and the same text's hash: {which}",
        ),
    ),
    "VERIFICATION_NOT_PASSED": Condition(
        lambda r: r.verification is None or r.verification.status != "PASS",
        Text(
            ko="검증자의 지적 중 남은 것을 해소하고 다시 평가하십시오.",
            en="Resolve the verifier's open flags, and evaluate again.",
        ),
    ),
    "JUDGE_NOT_QUALIFIED": Condition(
        lambda r: not r.standing.proven,
        Text(
            ko="검증된 가중치로 evaluator qualify를 통과한 프로필로 새 폴더에 다시 평가하십시오.",
            en="Evaluate into a new folder, with a profile that has passed 'evaluator qualify' on verified weights.",
        ),
    ),
}


def blocked_reasons(record: GoldInputs) -> dict[str, Text]:
    """Each missed condition's code, with what would reopen it."""
    return {
        code: condition.reopen.format(which="" if missed is True else ", ".join(missed))
        for code, condition in CONDITIONS.items()
        if (missed := condition.missed(record))
    }


def lacks_only_a_moderator(record: GoldInputs) -> bool:
    return blocked_reasons(record).keys() == {"NO_FULL_MODERATOR"}


def open_points(prepared: Preparation, items: Sequence[RubricItem], marks: Sequence[Mark]) -> tuple[OpenPoint, ...]:
    """An uncertainty is disclosed where the opinion has its very words, or the sheet that stands says so."""
    body = squeeze("".join(paragraph.text for paragraph in prepared.document.paragraphs))
    asked = {item.id for item in items if item.check.each == "uncertainty"}
    shown = {mark.subject for mark in marks if mark.id in asked and mark.passed}
    allowed = bool(prepared.case.gold and prepared.case.gold.allow_bounded_uncertainties)
    points = []
    for each in prepared.case.uncertainties:
        disclosed = each.id in shown or squeeze(each.text) in body
        bounded = disclosed and bool(each.settled_by)
        status = "allowed" if bounded and allowed else "blocking"
        points.append(OpenPoint(**dict(each), disclosed=disclosed, bounded=bounded, status=status))
    return tuple(points)
