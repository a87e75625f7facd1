"""A total or a balance whose terms, or all but one, the sentence only names: `원금과 이자에 비용을 더한 청구액은 …`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, combinations_with_replacement

from evaluator.checks.figures.model import Quantity, QuantityKind
from evaluator.checks.figures.rounding import rounds_to
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure, is_kind
from evaluator.checks.proofreading.implied.readings import ImpliedCalculation
from evaluator.checks.proofreading.typing_slips import digits_of, is_slip, significant_digits

_A_SUM = re.compile(r"(?:[을를]\s(?:모두\s)?(?:더|합|합산)[한친]\s(?:[가-힣 ]{2,10}[은는]\s)?|원리금(?:[은이]|:)?\s)$")
_A_BALANCE = re.compile(r"(?:잔금|잔액|[을를]\s(?:뺀|공제한|제외한)(?:\s나머지)?)[은는]?\s$")
_A_GAP = re.compile(r"보다\s\|[이가]?\s[적많크작]")
_MOST_AMOUNTS = 24
"""With more, some of them add up to almost anything."""


def wrong_named_sums(index: FigureIndex) -> Iterator[tuple[PlacedFigure, ImpliedCalculation]]:
    """No few amounts of the opinion give it, though two or three give it but for one digit."""
    distinct = list({each.key: each for each in reversed(index.amounts)}.values())[::-1]
    if len(distinct) > _MOST_AMOUNTS:
        return
    rates = {each.quantity.value for each in index if is_kind(each, QuantityKind.RATE)}
    for stated in distinct:
        balance = bool(_A_BALANCE.search(stated.before) or _A_GAP.search(f"{stated.before[-4:]}|{stated.after[:4]}"))
        if not (balance or _A_SUM.search(stated.before)) or not _is_a_suspect(stated, index):
            continue
        sentence = index.by_sentence[stated.sentence.number]
        own = {each.key for each in sentence if is_kind(each, QuantityKind.AMOUNT) and each.span < stated.span}
        if len(own) > 1 or significant_digits(stated.quantity.value) + len(own) < 3:
            continue
        others = [each for each in distinct if each is not stated and each.quantity.unit == stated.quantity.unit]
        digits = digits_of(stated.quantity.value)
        near = (each for each in _readings(others, balance) if is_slip(digits, digits_of(each.value)))
        fitting = (each for each in near if not own or (len(each.operands) == 2 and each.operands[1].key in own))
        meant = max(fitting, key=lambda each: _how_likely(each, stated), default=None)
        values = [each.quantity.value for each in others]
        if meant and own:
            rest = stated.quantity.value + (1 if balance else -1) * meant.operands[1].quantity.value
            given = _follows(replace(stated.quantity, value=rest), values, rates, balance=False)
        else:
            given = meant is None or _follows(stated.quantity, values, rates, balance=balance)
        if meant and not given:
            yield stated, meant


def _is_a_suspect(stated: PlacedFigure, index: FigureIndex) -> bool:
    """An exact figure of the opinion's own prose, which stands only here."""
    in_prose = not (stated.quoted or stated.paragraph.paragraph.cell or stated.quantity.approximate)
    return in_prose and index.counts[stated.key] == 1


def _readings(amounts: Sequence[PlacedFigure], balance: bool) -> Iterator[ImpliedCalculation]:
    by_size = sorted(amounts, key=lambda each: -each.quantity.value)
    for first, *rest in (*combinations(by_size, 2), *combinations(by_size, 3)):
        value = first.quantity.value + (-1 if balance else 1) * sum(each.quantity.value for each in rest)
        if value > 0:
            formula = (" - " if balance else " + ").join(each.figure.text for each in (first, *rest))
            yield ImpliedCalculation(value, formula, (first, *rest))


def _how_likely(reading: ImpliedCalculation, stated: PlacedFigure) -> tuple[int, int, int]:
    """Terms that the sentence names or that are totals come first, then the fewest, then the nearest in the text."""
    names = ((each.noun, *(each.cell_names or ())) for each in reading.operands)
    named = sum(any(name and (name in stated.before or name.endswith("계")) for name in own) for own in names)
    distance = sum(abs(each.sentence.number - stated.sentence.number) for each in reading.operands)
    return 2 * named - len(reading.operands), -len(reading.operands), -distance


def _follows(stated: Quantity, values: Sequence[Fraction], rates: set[Fraction], *, balance: bool) -> bool:
    """Up to four amounts give it, added or, for a balance, taken from the first; or two do, one of them at a rate."""
    wanted, terms = stated.value, [Fraction(0), *values]
    pairs = {one + other for one, other in combinations_with_replacement(terms, 2)}
    sign = -1 if balance else 1
    starts = {one + sign * other for one in terms for other in terms}
    at_a_rate = (each * rate for each in values for rate in rates)
    return (
        any(sign * (wanted - each) in pairs for each in starts)
        or any(abs(wanted - each) in terms or wanted + each in terms for each in at_a_rate)
        or any(rounds_to(each, stated) for each in starts if each > 0)
    )
