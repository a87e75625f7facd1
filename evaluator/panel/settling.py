"""What code settles with no model: a check that a finding fails, and one that the opinion never attempts."""

from collections.abc import Mapping, Sequence

from evaluator.checks.findings import Code, Finding, Severity
from evaluator.core.types import Language, Text
from evaluator.panel.case import Fact
from evaluator.panel.records import Pointing
from evaluator.panel.rubric import Check, Target

_NOT_ATTEMPTED: Mapping[Target, Text] = {
    "rule": Text(
        ko="확인된 법령이나 판례의 내용을 서술한 문장이 없어 이 항목의 점수를 줄 수 없습니다.",
        en="No sentence says what a verified authority provides, so this check earns nothing.",
    ),
    "reasoning": Text(
        ko="이 사안에 관하여 이유를 들어 판단한 문장이 없어 이 항목의 점수를 줄 수 없습니다.",
        en="No sentence reasons to a conclusion on this matter, so this check earns nothing.",
    ),
    "application": Text(
        ko="검토 부분이 이 사건의 사실을 쓰지 않아 이 항목의 점수를 줄 수 없습니다.",
        en="The analysis uses none of the facts, so this check earns nothing.",
    ),
    "evidence": Text(
        ko="사실을 뒷받침하는 증거를 어디에서도 밝히지 않았습니다.",
        en="The opinion names no evidence for its facts anywhere.",
    ),
}
_NOTHING_TO_CHECK = Text(
    ko="이 항목이 살피는 내용이 의견서에 없어 점수를 줄 수 없습니다.",
    en="The opinion holds nothing of what this check examines, so it earns nothing.",
)


def contradicting(
    check: Check, authority: str | None, findings: Sequence[Finding], facts: Sequence[Fact]
) -> list[Finding]:
    """The findings that fail the check: those of its `codes` that are neither waived nor mere notes."""

    def concerns(finding: Finding) -> bool:
        if finding.code is Code.FIGURE_MISMATCH and check.kind != "code":
            return any(finding.source_text and finding.source_text in fact.text for fact in facts)
        return authority in (None, finding.authority)

    unwaived = (each for each in findings if each.severity is not Severity.NOTE and not each.waived)
    return [each for each in unwaived if each.code in check.codes and concerns(each)]


def failed_by(check: Check, findings: Sequence[Finding]) -> Pointing:
    first = min(findings, key=lambda each: each.sentence)
    evidence = tuple(sorted({each.sentence for each in findings}))
    return Pointing(flag=0 if check.kind == "merit" else 1, evidence=evidence, reason=first.message)


def not_attempted(check: Check, lack: Target, language: Language) -> Pointing:
    reason = _NOT_ATTEMPTED.get(lack, _NOTHING_TO_CHECK)
    return Pointing(flag=0 if check.kind == "merit" else 1, reason=reason[language])
