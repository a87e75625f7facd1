"""The figures and words in reach of a stated amount that it may have been worked out from."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from evaluator.checks.figures.model import Quantity, QuantityKind
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure, is_kind

_SENTENCES_BACK = 3
_MOST_AMOUNTS, _MOST_FACTORS = 8, 5
_COUNTER = re.compile(r"\s?(?:회|명|인(?!당)|주(?!당)|개|대(?![법표])|건|㎡|평|톤|kg|세대|장|부(?![터분]))")
_A_LIMIT = re.compile(r"\s?(?:이[상하내]|미만|초과|전|후|뒤|내에|안에|[이을]\s(?:지[나난]|경과|넘))")
_RECURS_BEFORE = re.compile(
    r"(?:(?<![가-힣])매?[월연]|매[달년]|[1매]일|하루|[가-힣㎡]당|단가|[시일월]급|연봉|환율)(?:[은는이]|\s?[:：])?\s?(?:[가-힣]{2,6}\s){0,2}$"
)
_A_DAILY_RESULT = re.compile(r"(?<![\d가-힣])(?:1일|하루)[분치][은는:][^=]*=\s?$")
_RECURS_AFTER = re.compile(r"씩|의\s\d+\s?(?:개월|일|년|회)[분치]")
_TAKEN_OFF = re.compile(r"과실|상계|공제|감[액경]|할인|인하|삭감|기왕증")
_PUT_ON = re.compile(r"부가|VAT|가[산중]|인상|증액|할증")
_YEARLY = re.compile(r"(?<![가-힣])[연년](?:\s?이?[율리][은는]?)?\s?$")
_A_DAY = re.compile(r"(?:하루|매일|1일)[^\d]*$")
_PER_YEAR = {"month": 12, "day": 365}
WORDS = {
    r"절반|반액": Fraction(1, 2),
    r"배액|갑절|(?<![가-힣])두\s(?:배|명|분|사람|자녀|아이|차례|번)": Fraction(2),
    r"(?<![가-힣])세\s(?:배|명|분|사람|자녀|아이|차례|번)": Fraction(3),
    r"(?<![가-힣])네\s(?:배|명|분|사람|자녀|아이|차례|번)": Fraction(4),
    r"월(?:로|\s?단위로)\s(?:환산|나누|따지)": Fraction(1, 12),
    r"(?:연|년|연간)(?:으로)\s(?:환산|따지|치)": Fraction(12),
}
"""Factors that are written as words."""
_WORDS = [(re.compile(words), value) for words, value in WORDS.items()]


class Factor(NamedTuple):
    """What an amount may be multiplied by."""

    ways: Sequence[tuple[Fraction, str]]
    """Each value that it may stand for, with its place in a formula: 7/10 and `× (100% - 30%)` for 과실 30%."""
    placed: PlacedFigure | None
    """None for a word."""
    counts: bool = False
    """It says how many times, so it needs an amount that recurs."""
    yearly: bool = False


class Operands(NamedTuple):
    """In the order of the text."""

    amounts: Sequence[PlacedFigure]
    factors: Sequence[Factor]


def operands_of(index: FigureIndex, stated: PlacedFigure) -> Operands:
    """Those of its own sentence and of the few before it, back to a heading or a table."""
    near = [each for each in figures_before(index, stated) if isinstance(each.figure, Quantity) and each.quantity.value]
    amounts = [each for each in near if is_kind(each, QuantityKind.AMOUNT)][-_MOST_AMOUNTS:]
    yearly = any(is_kind(each, QuantityKind.RATE) and _YEARLY.search(each.before[-8:]) for each in near)
    factors = [factor for each in near if (factor := _factor(each, yearly))][-_MOST_FACTORS:]
    if yearly and _A_DAY.search(stated.before[-24:]):
        factors.append(Factor([(Fraction(1, 365), "÷ 365"), (Fraction(1, 366), "÷ 366")], None, counts=True))
    return Operands(amounts, [*factors, *_worded(stated)])


def figures_before(index: FigureIndex, stated: PlacedFigure) -> list[PlacedFigure]:
    number, found = stated.sentence.number, []
    for at in range(number - _SENTENCES_BACK, number + 1):
        found += [each for each in index.by_sentence.get(at, ())[:60] if each.span < stated.span]
    return [each for each in found if not each.paragraph.paragraph.cell]


def recurs(amount: PlacedFigure) -> bool:
    """It is so much a month, a head or a unit."""
    before = _RECURS_BEFORE.search(amount.before[-24:]) or _A_DAILY_RESULT.search(amount.before)
    return bool(before or _RECURS_AFTER.match(amount.after))


def _factor(placed: PlacedFigure, of_interest: bool) -> Factor | None:
    quantity = placed.quantity
    value, text = quantity.value, quantity.text
    if quantity.kind is not QuantityKind.RATE and _A_LIMIT.match(placed.after):
        return None
    if quantity.kind is QuantityKind.RATE:
        ways, around = [(value, f"× {text}")], placed.before[-14:] + placed.after[:12]
        if value < 1 and _TAKEN_OFF.search(around):
            ways.append((1 - value, f"× (100% - {text})"))
        if value < 1 and _PUT_ON.search(around):
            ways.append((1 + value, f"× (100% + {text})"))
        return Factor(ways, placed, yearly=bool(_YEARLY.search(placed.before[-8:])))
    if quantity.kind is QuantityKind.PERIOD:
        _, unit, length = quantity.key
        ways = [(value, f"× {text}")] * (value != 1)
        if quantity.unit == "year":
            ways.append((length, f"× {length}"))
        if of_interest and unit in _PER_YEAR and length != 1:
            ways.append((length / _PER_YEAR[unit], f"× {length}/{_PER_YEAR[unit]}"))
        return Factor(ways, placed, counts=True) if ways else None
    if quantity.kind is QuantityKind.NUMBER and value > 1 and _COUNTER.match(placed.after):
        return Factor([(value, f"× {text}")], placed, counts=True)
    return None


def _worded(stated: PlacedFigure) -> Iterator[Factor]:
    for pattern, value in _WORDS:
        if found := pattern.search(stated.before[-50:]):
            shown = f"× {value}" if value > 1 else f"÷ {value.denominator}"
            yield Factor([(value, shown)], None, counts=" " in found[0] and not re.search("배|로", found[0]))
