"""What the oracle says of each fault, and the feedback that it gives a generator."""

from collections.abc import Sequence
from dataclasses import dataclass

from evaluator.core.types import Language, Text
from evaluator.oracle.model import Violation, ViolationCode


@dataclass(frozen=True)
class AnswerFault:
    code: ViolationCode
    wording: Text

    def violation(
        self,
        language: Language,
        source_id: str | None = None,
        expected: str | None = None,
        found: str | None = None,
        offset: int | None = None,
        **values: object,
    ) -> Violation:
        message = self.wording[language].format(id=source_id, expected=expected, found=found, offset=offset, **values)
        return Violation(
            code=self.code, message=message, source_id=source_id, expected=expected, found=found, offset=offset
        )


def _fault(code: ViolationCode, ko: str, en: str) -> AnswerFault:
    return AnswerFault(code, Text(ko=ko, en=en))


TAMPERED = _fault(
    ViolationCode.SOURCE_TAMPERED,
    "원문({id})의 SHA-256이 주어진 값과 다릅니다.",
    "The text of source {id} does not have the given SHA-256.",
)
NO_SUCH_SOURCE = _fault(
    ViolationCode.UNKNOWN_SOURCE,
    "주어지지 않은 원문을 인용했습니다: “{found}”. 주어진 원문: {expected}",
    "There is no source “{found}”. The sources are: {expected}",
)
NO_SOURCES = _fault(
    ViolationCode.UNKNOWN_SOURCE, "답변의 근거가 될 원문이 없습니다.", "The answer has no source to rest on."
)
QUOTE_DIFFERS = _fault(
    ViolationCode.QUOTE_MISMATCH,
    "인용문이 {offset}바이트 뒤부터 원문과 다릅니다: 인용문 “{quoted}”, 원문 “{original}”",
    "The quotation differs from the source after {offset} bytes: it has “{quoted}”, the source “{original}”",
)
WRONG_CITATION = _fault(
    ViolationCode.QUOTE_MISMATCH,
    "인용문 끝의 출처가 다릅니다: 인용문 “{found}”, 원문 “{expected}”",
    "The quotation closes with “{found}”, but the source is “{expected}”.",
)
TERM_MISSING = _fault(
    ViolationCode.TERM_MISMATCH, "원문의 용어가 빠졌습니다: “{expected}”", "The term “{expected}” is missing."
)
TERM_SWAPPED = _fault(
    ViolationCode.TERM_MISMATCH,
    "원문의 용어를 다른 말로 바꾸었습니다: “{expected}” → “{found}”",
    "The term “{expected}” became “{found}”.",
)
PROVISO_DROPPED = _fault(
    ViolationCode.PROVISO_DROPPED, "원문의 단서가 빠졌습니다: “{expected}”", "The exception is missing: “{expected}”"
)
MODAL_SHIFT = _fault(
    ViolationCode.MODAL_SHIFT,
    "규정의 의미가 바뀌었습니다: “{expected}”({source_force}) → “{found}”({stated_force})",
    "“{expected}” is {source_force}, but “{found}” is {stated_force}.",
)
REVERSED = _fault(
    ViolationCode.MODAL_SHIFT,
    "원문과 뜻이 반대입니다: “{expected}” → “{found}”",
    "“{expected}” became its opposite, “{found}”.",
)
MALFORMED = _fault(
    ViolationCode.MALFORMED_ANSWER,
    "답변의 형식이 맞지 않습니다: {problem}",
    "The answer is not in a usable form: {problem}.",
)

_ADVICE = {
    ViolationCode.SOURCE_TAMPERED: Text(ko="원문을 다시 검색하십시오.", en="Retrieve the source again."),
    ViolationCode.UNKNOWN_SOURCE: Text(
        ko="주어진 원문만을 근거로 답하십시오.", en="Answer from the given sources alone."
    ),
    ViolationCode.QUOTE_MISMATCH: Text(
        ko="원문의 문장 전체와 출처를 한 글자도 바꾸지 말고 옮기십시오.",
        en="Copy whole sentences of the source, and its citation, without changing a character.",
    ),
    ViolationCode.TERM_MISMATCH: Text(
        ko="법률 용어는 풀어 쓰지 말고 원문 그대로 쓰십시오.", en="Use the source's terms exactly, with no paraphrase."
    ),
    ViolationCode.PROVISO_DROPPED: Text(
        ko="예외 조건을 원문 그대로 포함하십시오.", en="Include each exception in the source's own words."
    ),
    ViolationCode.MODAL_SHIFT: Text(
        ko="의무와 재량, 추정과 간주는 원문의 표현대로 쓰십시오.", en="Keep the source's own must, may or may not."
    ),
    ViolationCode.MALFORMED_ANSWER: Text(
        ko="explanation, legal_clause_exact_quote, reference_doc_id 세 항목만 있는 JSON으로 답하십시오.",
        en="Answer in JSON with just explanation, legal_clause_exact_quote and reference_doc_id.",
    ),
}
_AGAIN = Text(ko="다음을 바로잡아 답변을 다시 작성하십시오.", en="Write the answer again, and put these right.")
_SOURCE_READS = Text(ko="  원문: {}", en="  The source reads: {}")


def feedback(violations: Sequence[Violation], language: Language) -> str:
    """Each kind of fault with what to do about it, and then its instances in the source's own words."""
    if not violations:
        return ""
    lines = [_AGAIN[language]]
    for code in dict.fromkeys(violation.code for violation in violations):
        lines.append(_ADVICE[code][language])
        for violation in violations:
            if violation.code is code:
                lines.append(f"- {violation.message}")
                if violation.offset is not None:
                    lines.append(_SOURCE_READS[language].format(violation.expected))
    return "\n".join(lines)
