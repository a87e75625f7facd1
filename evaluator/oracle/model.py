"""What the oracle is given, and what it returns."""

import json
import re
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Discriminator, Field, Tag, model_validator

from evaluator.core.errors import EvaluatorError, InvalidValue
from evaluator.core.fields import known_fields
from evaluator.core.types import Frozen, Text, joined

MAX_CHARACTERS = 200_000
"""In an answer and its sources together."""

_NOT_JSON = Text(
    ko="정형 답변으로 보이지만 올바른 JSON이 아닙니다", en="it looks like a forced answer, but is not valid JSON"
)
_TOO_LONG = Text(
    ko="답변과 원문이 합하여 한도인 {limit:,}자를 넘습니다",
    en="the answer and its sources are longer than the limit of {limit:,} characters",
)
_FENCE = re.compile(r"\A\s*```(?:json)?|```\s*\Z")


class Source(Frozen):
    """A passage that was retrieved."""

    id: str
    text: str = Field(pattern=r"\S")
    citation: str | None = None
    sha256: str | None = None
    """Of `text` as UTF-8, taken when the passage was indexed."""

    @model_validator(mode="before")
    @classmethod
    def _without_other_fields(cls, data: object) -> object:
        return known_fields(data, cls)


class ForcedAnswer(Frozen):
    """An explanation, and the exact words of the source that it rests on."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    explanation: str
    legal_clause_exact_quote: str
    reference_doc_id: str


def _unwrap(answer: object) -> object:
    """A forced answer as a model prints it, which must not slip through as plain text."""
    if isinstance(answer, str) and '"legal_clause_exact_quote"' in answer:
        try:
            return json.loads(_FENCE.sub("", answer), strict=False)
        except (ValueError, RecursionError):
            raise InvalidValue(_NOT_JSON) from None
    return answer


Answer = Annotated[
    Annotated[str, Tag("Text")] | Annotated[ForcedAnswer, Tag("Forced")],
    Discriminator(lambda answer: "Forced" if isinstance(answer, dict | ForcedAnswer) else "Text"),
    BeforeValidator(_unwrap),
]


class OracleItem(Frozen):
    """One line of the oracle's input."""

    id: str | int | None = None
    question: str | None = None
    """Only a repair reads it."""
    sources: tuple[Source, ...]
    answer: Answer

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if len({source.id for source in self.sources}) < len(self.sources):
            raise InvalidValue(Text(ko="id가 같은 원문이 둘 있습니다", en="two sources have the same id"))
        answer = self.answer
        said = answer if isinstance(answer, str) else answer.explanation + answer.legal_clause_exact_quote
        if sum(len(source.text) for source in self.sources) + len(said) > MAX_CHARACTERS:
            raise InvalidValue(_TOO_LONG.format(limit=MAX_CHARACTERS))
        return self


class ViolationCode(StrEnum):
    SOURCE_TAMPERED = "SOURCE_TAMPERED"
    UNKNOWN_SOURCE = "UNKNOWN_SOURCE"
    QUOTE_MISMATCH = "QUOTE_MISMATCH"
    TERM_MISMATCH = "TERM_MISMATCH"
    PROVISO_DROPPED = "PROVISO_DROPPED"
    MODAL_SHIFT = "MODAL_SHIFT"
    MALFORMED_ANSWER = "MALFORMED_ANSWER"
    """Only in the correction loop. In a file, such an answer is a bad line."""


class Violation(Frozen):
    code: ViolationCode
    message: str
    source_id: str | None = None
    expected: str | None = None
    """The source's words."""
    found: str | None = None
    """The answer's words, where it has some in their place."""
    offset: int | None = None
    """The first byte of a quotation, as UTF-8 and counted from 0, that differs."""


class Verdict(Frozen):
    id: str | int | None = None
    verdict: Literal["PASS", "REJECT"]
    violations: tuple[Violation, ...]
    term_overlap: float
    """The share of the source's terms, each an n-gram, that the answer keeps letter for letter."""
    feedback: str
    """What to tell the generator. Empty for a pass."""

    @property
    def passed(self) -> bool:
        return self.verdict == "PASS"


class Correction(Verdict):
    """The verdict on the last answer that was tried."""

    answer: str | ForcedAnswer | None
    """`None` unless it passed."""
    rejected: tuple[Verdict, ...]
    """The verdict on each answer that was turned down, in order."""
    failure: str | None = None
    """Why the model gave no further answer, if it failed."""


class AnswerRejected(EvaluatorError):
    exit_status = 1

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict.violations[0].code, joined((each.message for each in verdict.violations), " "))
        self.verdict = verdict

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.verdict,)


class TermMismatchException(AnswerRejected):
    """A term of the source is missing from the answer, or swapped for a paraphrase."""
