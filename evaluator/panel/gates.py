"""The two gates that come before any model."""

from collections.abc import Mapping, Sequence

from evaluator.checks.findings import Finding, Severity
from evaluator.core.types import Text
from evaluator.law.authority import Receipt
from evaluator.panel.framing import Framing
from evaluator.panel.result import InputGate, InspectionGate

_LACKS: Mapping[str, Text] = {
    "NO_QUESTION": Text(
        ko="질의가 없습니다. 의뢰인이 물은 내용을 사건 정보에 적으십시오(question 또는 --question).",
        en="There is no question. State what the client asked (question in the case, or --question).",
    ),
    "NO_REFERENCE_DATE": Text(
        ko="기준일이 없습니다. 기준일을 지정하십시오(reference_date 또는 --as-of). 지적 사항은 오늘의 법령에 따른 "
        "잠정 결과입니다.",
        en="There is no reference date. Give one (reference_date in the case, or --as-of). Until then the findings "
        "are provisional, on today's law.",
    ),
    "NO_JURISDICTION": Text(
        ko="준거법이 없습니다. 어느 나라 법에 따르는지 적으십시오(jurisdiction 또는 --jurisdiction).",
        en="There is no jurisdiction. Say whose law governs (jurisdiction in the case, or --jurisdiction).",
    ),
    "NO_FACTS": Text(
        ko="사실관계가 없습니다. 사건 정보에 사실관계(facts)를 적거나, 법령 해석만 묻는 사안이면 그렇게 "
        "표시하십시오(question_of_law: true).",
        en="There are no facts. List them in the case (facts), or mark it as a question of law (question_of_law: "
        "true).",
    ),
    "REQUIRED_UNVERIFIED": Text(
        ko="필수 근거의 기준일 원문이 확인되지 않았습니다: {names}. 라이브러리에 가져오거나, 사건 정보에 원문과 "
        "출처, 시행일을 적으십시오(authorities의 text, source, in_force_from).",
        en="A required authority has no verified text for the reference date: {names}. Import it into the library, "
        "or supply it in the case (text, source and in_force_from under authorities).",
    ),
    "NO_VERIFIED_AUTHORITY": Text(
        ko="원문이 확인된 법령·판례·조항이 없습니다. 라이브러리에 가져오거나(evaluator library import), 사건 정보에 "
        "원문과 출처, 시행일을 적으십시오(authorities의 text, source, in_force_from).",
        en="No cited authority has a verified text. Import the law ('evaluator library import'), or supply it in the "
        "case (text, source and in_force_from under authorities).",
    ),
}
_DEFERRING = {"NO_QUESTION", "NO_REFERENCE_DATE", "NO_JURISDICTION"}


def inspection_gate(findings: Sequence[Finding]) -> InspectionGate:
    severities = {finding.severity for finding in findings if not finding.waived}
    return "FAIL" if Severity.ERROR in severities else "WARN" if Severity.WARNING in severities else "PASS"


def input_gate(
    framing: Framing, question_of_law: bool, required: Sequence[str], receipts: Sequence[Receipt]
) -> tuple[InputGate, dict[str, Text]]:
    """The gate, and what to supply. It is told nothing of any outcome, so the lack of one cannot limit a case."""
    verified = {receipt.citation for receipt in receipts if receipt.verified}
    unverified = [name for name in required if name not in verified]
    dated = framing.reference_date is not None
    lacking = {
        "NO_QUESTION": not framing.question,
        "NO_REFERENCE_DATE": not dated,
        "NO_JURISDICTION": not framing.jurisdiction,
        "NO_FACTS": not framing.facts and not question_of_law,
        "REQUIRED_UNVERIFIED": dated and unverified,
        "NO_VERIFIED_AUTHORITY": dated and not required and not verified,
    }
    lacks = {code: _LACKS[code].format(names=", ".join(unverified)) for code, lacked in lacking.items() if lacked}
    return "DEFERRED" if _DEFERRING & set(lacks) else "LIMITED" if lacks else "EVALUABLE", lacks
