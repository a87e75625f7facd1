"""The two gates that come before any model, and the waivers with which a person overrules a finding."""

from collections.abc import Mapping, Sequence

from evaluator.checks.findings import Finding, Severity
from evaluator.core.text import squeeze
from evaluator.core.types import Text
from evaluator.documents.model import Document
from evaluator.law.authority import Receipt
from evaluator.panel.case import Waiver
from evaluator.panel.framing import Framing
from evaluator.panel.result import InputGate, InspectionGate

_LACKS: Mapping[str, Text] = {
    "NO_QUESTION": Text(
        ko="질의가 없습니다. --question이나 case.yaml의 question으로 알려 주십시오.",
        en="There is no question. Give it with --question, or as question in case.yaml.",
    ),
    "NO_REFERENCE_DATE": Text(
        ko="기준일이 없습니다. --as-of나 case.yaml의 reference_date로 알려 주십시오. "
        "지적 사항은 오늘의 법령에 따른 잠정 결과입니다.",
        en="There is no reference date. Give it with --as-of, or as reference_date in case.yaml. "
        "Until then the findings are provisional, on today's law.",
    ),
    "NO_JURISDICTION": Text(
        ko="준거법이 없습니다. --jurisdiction이나 case.yaml의 jurisdiction으로 알려 주십시오.",
        en="There is no jurisdiction. Give it with --jurisdiction, or as jurisdiction in case.yaml.",
    ),
    "NO_FACTS": Text(
        ko="사실관계가 없습니다. case.yaml의 facts에 적거나, "
        "법령 해석만 묻는 사안이면 question_of_law: true로 하십시오.",
        en="There are no facts. List them under facts in case.yaml, or set question_of_law: true.",
    ),
    "REQUIRED_UNVERIFIED": Text(
        ko="필수 근거의 기준일 원문이 확인되지 않았습니다: {names}. 라이브러리에 가져오거나, case.yaml의 authorities에 "
        "text, source, in_force_from을 적으십시오.",
        en="A required authority has no verified text for the reference date: {names}. Import it into the library, "
        "or supply its text, source and in_force_from under authorities in case.yaml.",
    ),
    "NO_VERIFIED_AUTHORITY": Text(
        ko="원문이 확인된 법령·판례·조항이 없습니다. evaluator library import로 가져오거나, case.yaml의 authorities에 "
        "text, source, in_force_from을 적으십시오.",
        en="No cited authority has a verified text. Import the law with 'evaluator library import', "
        "or supply its text, source and in_force_from under authorities in case.yaml.",
    ),
}
_DEFERRING = {"NO_QUESTION", "NO_REFERENCE_DATE", "NO_JURISDICTION"}

_IDLE_WAIVER = Text(
    ko="{code} 면제 기록(“{text}”)에 해당하는 지적 사항이 없습니다.",
    en="The waiver of {code} (“{text}”) matches no finding.",
)


def waive(
    findings: Sequence[Finding], waivers: Sequence[Waiver], document: Document
) -> tuple[tuple[Finding, ...], list[Text]]:
    """The findings, with those overruled marked as waived; and a notice for each waiver that matches none."""

    def covers(waiver: Waiver, finding: Finding) -> bool:
        places = (finding.text, document.sentence(finding.sentence).text)
        return waiver.code == finding.code and any(squeeze(waiver.text) in squeeze(place) for place in places)

    def marked(finding: Finding) -> Finding:
        waiver = next((each for each in waivers if covers(each, finding)), None)
        if waiver is None:
            return finding
        return finding.model_copy(update={"waived": f"{waiver.by}, {waiver.date}: {waiver.reason}"})

    idle = [waiver for waiver in waivers if not any(covers(waiver, finding) for finding in findings)]
    return tuple(map(marked, findings)), [_IDLE_WAIVER.format(code=each.code, text=each.text) for each in idle]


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
