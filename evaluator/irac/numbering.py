"""An item made ready for judging: clean text, and the reasoning in numbered sentences."""

import re
from dataclasses import dataclass
from typing import Self

from evaluator.core.types import Language
from evaluator.documents.assembly import language_of
from evaluator.documents.blocks import Block, one_line
from evaluator.documents.sentences import sentence_spans
from evaluator.irac.model import IracItem

# A line break inside a formula ends no sentence.
_BREAK_IN_FORMULA = re.compile(r"(?<=[+×÷=])[ \t\r]{0,8}\n|\n(?=[ \t]{0,8}[+×÷=])")


@dataclass(frozen=True)
class NumberedItem:
    facts: str
    rule: str
    expected_outcome: str
    sentences: tuple[str, ...]
    language: Language

    @classmethod
    def of(cls, item: IracItem) -> Self:
        lines = _lines(_BREAK_IN_FORMULA.sub(" ", item.reasoning))
        return cls(
            facts="\n".join(_lines(item.facts)),
            rule="\n".join(_lines(item.rule)),
            expected_outcome=" ".join(_lines(item.expected_outcome or "")),
            sentences=tuple(line[start:end] for line in lines for start, end in sentence_spans(line)),
            language=language_of([Block(text=line) for line in lines]),
        )


def _lines(text: str) -> list[str]:
    return [line for raw in text.splitlines() if (line := one_line(raw))]
