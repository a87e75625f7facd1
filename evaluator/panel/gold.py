"""Gold is no high score: it is a list of conditions, none of which looks at the score."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from evaluator.checks.findings import KINDS
from evaluator.core.text import squeeze
from evaluator.core.types import Text, joined
from evaluator.panel.case import GoldContract, Uncertainty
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
    judge: JudgeStatus | None
    failed_role: str | None = None

    @property
    def contract(self) -> GoldContract:
        return self.prepared.case.gold or GoldContract()


@dataclass(frozen=True)
class Condition:
    missed: Callable[[GoldInputs], bool | Sequence[str | Text]]
    """Whether it is missed or, where they can be named, by which things."""
    reopen: Text
    of_the_run: bool = False
    """It turns on how the evaluation is run or on what its models say, and not on the case."""


_FINDING = Text(ko="{name}({locator})", en="{name} ({locator})")


def _blocking_findings(record: GoldInputs) -> list[Text]:
    blocking = filter(record.contract.blocks, record.prepared.findings)
    paragraphs = record.prepared.document.paragraphs
    return [_FINDING.format(name=KINDS[e.code].name, locator=paragraphs[e.paragraph].shown_locator) for e in blocking]


def _unverified(record: GoldInputs) -> list[str]:
    verified = {receipt.citation for receipt in record.prepared.receipts if receipt.verified}
    return [name for name in record.prepared.required if name not in verified]


def _evidence_lacks(record: GoldInputs) -> bool:
    """A pack needs one hashed file that holds something. A question of law rests on no evidence."""
    case, empty = record.prepared.case, record.prepared.empty_evidence
    return not case.question_of_law and not any(item.file and item.id not in empty for item in case.evidence)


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
            ko="Gold를 구하려면 사건 정보에 Gold 계약을 적으십시오.",
            en="To seek Gold, add a Gold contract to the case.",
        ),
    ),
    "NOT_ENSEMBLE": Condition(
        lambda r: r.prepared.options.mode != "ensemble",
        Text(
            ko="3인 채점(--mode ensemble)으로 다시 평가하십시오.",
            en="Evaluate again with three graders (--mode ensemble).",
        ),
        of_the_run=True,
    ),
    "NOT_EVALUABLE": Condition(
        lambda r: r.prepared.input_gate != "EVALUABLE",
        Text(ko="채점에 필요한 자료를 보완하십시오.", en="Supply what is needed for a score."),
    ),
    "ANOTHER_MATTER": Condition(
        lambda r: r.prepared.another_matter,
        Text(
            ko="이 의견서가 이 사건의 것이 맞다면, 사건 정보의 의견서(opinion)를 이 파일로 바꾸십시오.",
            en="If this opinion is on this matter, name it as the case's own.",
        ),
    ),
    "INSPECTION_FAILED": Condition(
        lambda r: r.prepared.inspection_gate == "FAIL",
        Text(
            ko="오류로 지적된 곳을 고치거나, 사유를 적어 면제하십시오.",
            en="Mend each error, or waive it with a reason.",
        ),
    ),
    "BLOCKING_FINDING": Condition(
        _blocking_findings,
        Text(
            ko="다음 지적 사항을 고치거나, 미확인 근거라면 원문을 보완하거나, 사유를 적어 면제하십시오: {which}",
            en="Mend or waive these findings, or supply the text of an unverified authority: {which}",
        ),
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
            ko="사건 정보에 증거와 그 파일을 더하십시오.",
            en="Add the evidence, with its files, to the case.",
        ),
    ),
    "EVIDENCE_EMPTY": Condition(
        lambda r: r.prepared.empty_evidence,
        Text(
            ko="증거 파일이 비어 있거나 의견서 자체입니다. 실제 증거로 바꾸십시오: {which}",
            en="These evidence files are empty, or are the opinion itself. Give the real ones: {which}",
        ),
    ),
    "RECHECK_MISSING": Condition(
        _not_rechecked,
        Text(
            ko="원문을 다른 출처에서 한 번 더 확인하고, 누가 언제 확인했는지 기록하십시오: {which}",
            en="Check these against another source, and record who did so and when: {which}",
        ),
    ),
    "NO_PREMISES": Condition(
        lambda r: not r.prepared.case.prediction.premises,
        Text(
            ko="예측의 전제를 적으십시오.",
            en="State the prediction's premises.",
        ),
    ),
    "NO_PIVOTS": Condition(
        lambda r: not r.prepared.case.prediction.pivots,
        Text(
            ko="결론이 바뀌는 조건을 적으십시오.",
            en="State what would change the conclusion.",
        ),
    ),
    "NO_RISK_CONTROLS": Condition(
        lambda r: not r.prepared.case.prediction.risk_controls,
        Text(
            ko="위험 통제 방안을 적으십시오.",
            en="State the risk controls.",
        ),
    ),
    "UNCERTAINTY_UNBOUNDED": Condition(
        lambda r: [each.id for each in r.uncertainties if not each.bounded],
        Text(
            ko="다음 불확실성을 의견서에 밝히고, 무엇으로 해소되는지 적으십시오: {which}",
            en="Disclose these uncertainties in the opinion, and say what would settle them: {which}",
        ),
    ),
    "UNCERTAINTY_NOT_ALLOWED": Condition(
        lambda r: [each.id for each in r.uncertainties if each.bounded and each.status == "blocking"],
        Text(
            ko="다음 불확실성을 해소하거나, Gold 계약에서 허용하십시오: {which}",
            en="Settle these uncertainties, or allow them in the contract: {which}",
        ),
    ),
    "NO_FULL_MODERATOR": Condition(
        lambda r: r.moderation is None or r.moderation.kind != "full",
        Text(
            ko="조정자의 전체 검토를 거쳐야 합니다. 다른 조건을 갖춘 뒤 다시 평가하십시오(--moderator full).",
            en="A Full moderator must run. Meet the other conditions, then evaluate again (--moderator full).",
        ),
        of_the_run=True,
    ),
    "BLOCKING_MARKER": Condition(
        _markers,
        Text(
            ko="차단 표지의 원인을 해소하십시오. 재확인 기록은 같은 원문에 대한 것이어야 하고, 확인자와 그 원문의 "
            "시행일부터 오늘 사이의 날짜가 있어야 합니다: {which}",
            en="Clear the cause of these markers. A recheck needs the same text, who checked, and a date from that "
            "text's first day in force up to today: {which}",
        ),
    ),
    "VERIFICATION_NOT_PASSED": Condition(
        lambda r: r.verification is None or r.verification.status != "PASS",
        Text(
            ko="검증자의 지적 중 남은 것을 해소하고 다시 평가하십시오.",
            en="Resolve the verifier's open flags, and evaluate again.",
        ),
        of_the_run=True,
    ),
    "JUDGE_NOT_QUALIFIED": Condition(
        lambda r: not (r.judge and r.judge.proven),
        Text(
            ko="검증된 가중치로 적격 시험(evaluator qualify)을 통과한 채점 모델로 새로 평가하십시오.",
            en="Evaluate anew, with a judge that has passed its test ('evaluator qualify') on verified weights.",
        ),
        of_the_run=True,
    ),
}


def blocked_reasons(record: GoldInputs) -> dict[str, Text]:
    """Each missed condition's code, with what would reopen it."""
    return {
        code: condition.reopen.format(which="" if missed is True else joined(missed))
        for code, condition in CONDITIONS.items()
        if (missed := condition.missed(record))
    }


def case_blockers(prepared: Preparation) -> dict[str, Text]:
    """What blocks Gold whatever the models say. Whether an uncertainty is disclosed is left for the graders to find."""
    points = [_open_point(each, prepared, disclosed=True) for each in prepared.case.uncertainties]
    reasons = blocked_reasons(GoldInputs(prepared, points, None, None, None))
    return prepared.lacks | {
        code: wording
        for code, wording in reasons.items()
        if not CONDITIONS[code].of_the_run and code != "NOT_EVALUABLE"
    }


def lacks_only_a_moderator(record: GoldInputs) -> bool:
    return blocked_reasons(record).keys() == {"NO_FULL_MODERATOR"}


def open_points(prepared: Preparation, items: Sequence[RubricItem], marks: Sequence[Mark]) -> tuple[OpenPoint, ...]:
    """An uncertainty is disclosed where the opinion has its very words, or the sheet that stands says so."""
    body = squeeze("".join(paragraph.text for paragraph in prepared.document.paragraphs))
    asked = {item.id for item in items if item.check.each == "uncertainty"}
    shown = {mark.subject for mark in marks if mark.id in asked and mark.passed}
    return tuple(
        _open_point(each, prepared, disclosed=each.id in shown or squeeze(each.text) in body)
        for each in prepared.case.uncertainties
    )


def _open_point(uncertainty: Uncertainty, prepared: Preparation, *, disclosed: bool) -> OpenPoint:
    bounded, contract = disclosed and bool(uncertainty.settled_by), prepared.case.gold
    status = "allowed" if bounded and contract and contract.allow_bounded_uncertainties else "blocking"
    return OpenPoint(**dict(uncertainty), disclosed=disclosed, bounded=bounded, status=status)
