"""The two flags that code can raise with no model: a figure from nowhere, and a wrong sum."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from evaluator.checks.figures.arithmetic import arithmetic_faults
from evaluator.checks.figures.facts import FactFigures, context
from evaluator.checks.figures.model import Figure, Quantity, QuantityKind, WrittenDate
from evaluator.checks.figures.reading import read_figures
from evaluator.checks.figures.rounding import rounds_to
from evaluator.core.types import Text
from evaluator.irac.derivation import Known
from evaluator.irac.model import FlagName
from evaluator.irac.numbering import NumberedItem

MAX_KNOWN = 200
"""Past this many different figures, the rest of a reasoning's are left to the model."""

_SUPPOSED = re.compile(
    r"만약|만일|가령|설령|예컨대|예를 들|가정하|[었았였]다면|더라도"
    r"|\b(?:if|suppos\w+|for (?:example|instance)|hypothetical\w*|would have|unless)\b|^(?:had|were)\b",
    re.I,
)
_CITED_BEFORE = re.compile(r"(?:법원|법\(|재판소|\b(?:decided|enacted|amended|effective)(?: on| in)?)\s?$")
_CITED_AFTER = re.compile(r"\s?(?:선고|자\s\d|법률\s?제|개정|시행|대통령령)")
_RESULT_BEFORE, _RESULT_AFTER = re.compile(r"[=＝≈≒][^\d=]{0,12}$"), re.compile(r"\s?[(\[{]\s?=")
_BOUND_BEFORE = re.compile(r"\b(?:over|under|(?:more|less) than|at least)\s$")
_BOUND_AFTER = re.compile(r"[이을를]?\s?(?:넘|이상|미만|안 되|훨씬)")
_TOTAL = re.compile(
    r"(?:합[계하한산치쳐]|총|더하|더한|\b(?:total|together|combined|aggregat|adds? up|sums?\b))[^\d$€£]{0,40}$", re.I
)
_ANY_TOTAL = re.compile(r"합계|총|\btotal", re.I)

_FROM_NOWHERE = Text(
    ko="사실관계와 규칙에 없고, 거기에서 도출되지도 않는 값입니다({stated}).{given}",
    en="{stated} is in neither the facts nor the rule, and does not follow from them.{given}",
)
_GIVEN = Text(ko=" 사실관계에 있는 값: {figures}", en=" The facts give {figures}.")
_NO_TOTAL = Text(
    ko="사실관계의 금액을 더하여 나오는 값이 아닙니다({stated}).{given}",
    en="{stated} is no sum of the amounts in the facts.{given}",
)
_SHOWN = 6


class Slip(NamedTuple):
    flag: FlagName
    sentence: int
    reason: Text


def audit(passage: NumberedItem) -> list[Slip]:
    """A wrong figure is blamed once, where it first appears. What is rightly worked out from it is no further fault."""
    facts = list({figure.text: figure for figure in _figures(passage.facts)}.values())
    known = Known([*facts, *_figures(passage.rule), *_figures(passage.expected_outcome)])
    named, facts_give_total = FactFigures([passage.facts]), bool(_ANY_TOTAL.search(passage.facts))
    return [
        Slip(flag, number, reason)
        for number, sentence in enumerate(passage.sentences, 1)
        for flag, reason in _slips(sentence, known, named, facts, facts_give_total)
    ]


def _figures(text: str) -> list[Figure]:
    """A list's `(2)` is no multiplier."""
    return [
        each for each in read_figures(text) if not (each.text.isdecimal() and text.startswith((".", ")"), each.end))
    ]


def _slips(
    sentence: str, known: Known, named: FactFigures, facts: Sequence[Figure], facts_give_total: bool
) -> Iterator[tuple[FlagName, Text]]:
    faults = arithmetic_faults(sentence)
    yield from ((FlagName.ARITHMETIC_ERROR, fault.message) for fault in faults)
    if len(known) > MAX_KNOWN:
        return
    figures = _figures(sentence)[:MAX_KNOWN]
    claims = [each for each in figures if isinstance(each, WrittenDate) or each.kind is QuantityKind.AMOUNT]
    for figure in figures:
        if figure not in claims:
            known.add(figure)
    blamed = {fault.stated.start for fault in faults}
    contradictions = {fault.start: fault.message for fault in named.contradictions(sentence)}
    for figure in claims:
        before, after = context(sentence, figure)
        alike = [each for each in facts if _same_sort(each, figure)]
        excused = figure.start in blamed or _SUPPOSED.search(sentence) or _is_no_claim(figure, before, after, alike)
        if not excused and not known.follows(figure, sentence):
            listed = ", ".join(dict.fromkeys(each.text for each in alike))
            given = _GIVEN.format(figures=listed) if 0 < len(alike) <= _SHOWN else ""
            if isinstance(figure, Quantity) and len(alike) > 1 and _TOTAL.search(before) and not facts_give_total:
                yield FlagName.ARITHMETIC_ERROR, _NO_TOTAL.format(stated=figure.text, given=given)
            else:
                reason = contradictions.get(figure.start) or _FROM_NOWHERE.format(stated=figure.text, given=given)
                yield FlagName.FACT_MISSTATED, reason
        known.add(figure)


def _same_sort(one: Figure, other: Figure) -> bool:
    return type(one) is type(other) and (isinstance(one, WrittenDate) or one.kind is QuantityKind.AMOUNT)


def _is_no_claim(figure: Figure, before: str, after: str, alike: Sequence[Figure]) -> bool:
    """The date of a citation, an equation's result, and `over $5 million` for $5,500,000 state no fact of their own."""
    if isinstance(figure, WrittenDate):
        return bool(_CITED_BEFORE.search(before) or _CITED_AFTER.match(after))
    if _RESULT_BEFORE.search(before) or _RESULT_AFTER.match(after):
        return True
    bound = replace(figure, approximate=bool(_BOUND_BEFORE.search(before) or _BOUND_AFTER.match(after)))
    return bound.approximate and any(isinstance(each, Quantity) and rounds_to(each.value, bound) for each in alike)
