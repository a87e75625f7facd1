"""An amount that is given as a result, though its calculation is not spelt out.

It is first tried against everything in reach, and accused only if nothing gives it and one reading is plainly meant.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product

from evaluator.checks.figures.model import QuantityKind
from evaluator.checks.figures.rounding import compares, may_be_progressive, rounds_to, says_rounded
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure, is_kind
from evaluator.checks.proofreading.implied.operands import Operands, operands_of
from evaluator.checks.proofreading.implied.readings import (
    ImpliedCalculation,
    is_a_result,
    is_a_total_or_rest,
    is_the_rest,
    parts_after,
    products,
    sums,
)
from evaluator.checks.proofreading.layout import OpinionLayout
from evaluator.checks.proofreading.typing_slips import digits_of, is_slip, significant_digits

UNSAID_FACTORS = tuple(map(Fraction, ("1", "12", "30", "1.1", "1.5", "1/12")))
"""Months in a year, days of notice, value added tax and the overtime rate often go without saying."""
_MOST_VALUES, _MOST_PAIRED = 300, 40
_MOST_SIGNED = 5
_LONGEST_SENTENCE = 200
"""A longer one has figures of too many things for its words to tell which belong together."""
_COMPARED = re.compile(r"보다\s(?:약\s)?$")
_NOT_EXACT = re.compile(
    r"호프만|라이프니츠|중간이자|현가|복리|누진|제외하고|한도|범위\s?[내안]|(?<![가-힣])(?:각|일부|구하는)\s|[가-힣]{2}\s등을"
)


class ImpliedAmounts:
    def __init__(self, index: FigureIndex, layout: OpinionLayout) -> None:
        self._index = index
        self._values = {each.quantity.value for each in index.amounts}
        self._first: dict[object, PlacedFigure] = {}
        for each in index.amounts:
            if not layout.sums_up(each.paragraph.index):
                self._first.setdefault(each.key, each)
        self._distinct = list(self._first.values())[:_MOST_VALUES]
        self._by_noun: dict[str, list[PlacedFigure]] = {}
        for each in (each for each in self._distinct if each.noun):
            self._by_noun.setdefault(each.noun, []).append(each)

    def wrong(self) -> Iterator[tuple[PlacedFigure, ImpliedCalculation]]:
        for stated in self._index.amounts:
            if stated.quoted or stated.paragraph.paragraph.cell or compares(stated.paragraph.text, stated.quantity):
                continue
            own = self._index.by_sentence[stated.sentence.number][:60]
            parts = parts_after(
                stated, [each for each in own if each.span > stated.span and is_kind(each, QuantityKind.AMOUNT)]
            )
            if parts and _is_near(parts, stated) and not rounds_to(parts.value, stated.quantity):
                yield stated, parts
            elif reading := self._meant(stated):
                # An amount that was told before is only restated, unless its whole calculation stands with it.
                is_new = self._first.get(stated.key, stated) is stated
                if is_new or _is_spelt_out(reading, stated) or self._mends(reading, stated):
                    yield stated, reading

    def _meant(self, stated: PlacedFigure) -> ImpliedCalculation | None:
        compared = _COMPARED.search(stated.before[-8:])
        if not (compared or is_a_result(stated)) or re.match(
            r"\s?[(\[]\s?=?\s?[^()]{0,20}\d[^()]*[-+×x*÷/]|\s?[-+×÷=]", stated.after
        ):
            return None
        operands = operands_of(self._index, stated)
        if not operands.amounts:
            return self._of_any_two(stated)
        readings = [*sums(stated, operands.amounts), *products(stated, operands), *self._from_afar(stated, operands)]
        readings = [each for each in readings if each.value > 0 and all(one.key != stated.key for one in each.operands)]
        likely = [each for each in readings if self._is_meant(each, stated)]
        best = min(likely, key=lambda each: (not each.asked_for, abs(each.value - stated.quantity.value)), default=None)
        best = best or self._of_any_two(stated)
        if best is None or _is_given_by(stated, operands, readings):
            return None
        if may_be_progressive(stated.before, stated.quantity, best.value):
            return None
        sure = _is_spelt_out(best, stated) or self._mends(best, stated)
        return best if sure or not self._follows_from_afar(stated, operands) else None

    def _mends(self, reading: ImpliedCalculation, stated: PlacedFigure) -> bool:
        """It works out once an operand that stands nowhere else is taken for a slip of an amount that does."""
        error = stated.quantity.value - reading.value
        amounts = [each for each in reading.operands if is_kind(each, QuantityKind.AMOUNT)]
        for each in (each for each in amounts if self._index.counts[each.key] == 1 and error):
            own = each.quantity.value
            needed = (own + error, own - error) if len(amounts) > 1 else (own * stated.quantity.value / reading.value,)
            if significant_digits(own) > 1 and any(
                value in self._values and is_slip(digits_of(own), digits_of(value)) and value != stated.quantity.value
                for value in needed
            ):
                own_sentence = self._index.by_sentence[stated.sentence.number]
                before = [one for one in own_sentence if one.span < stated.span and is_kind(one, QuantityKind.AMOUNT)]
                return (
                    set(amounts) == set(before[-len(amounts) :])
                    and Fraction(1, 2) < stated.quantity.value / reading.value < 2
                )
        return False

    def _of_any_two(self, stated: PlacedFigure) -> ImpliedCalculation | None:
        """A long total that no two amounts of the opinion give, though they do with two of its digits exchanged."""
        value, digits = stated.quantity.value, digits_of(stated.quantity.value)
        if significant_digits(value) < 4 or self._index.counts[stated.key] > 1 or not is_a_total_or_rest(stated):
            return None
        if len(self._distinct) > _MOST_PAIRED:
            return None
        others = [each for each in self._distinct if each is not stated and each.quantity.value * 20 > value]
        readings = [reading for pair in combinations(others, 2) for reading in sums(stated, pair)]
        if any(each.value == value for each in readings):
            return None
        alike = (each for each in readings if sorted(digits_of(each.value)) == sorted(digits))
        return next((each for each in alike if is_slip(digits, digits_of(each.value))), None)

    def _from_afar(self, stated: PlacedFigure, operands: Operands) -> Iterator[ImpliedCalculation]:
        """The sentence names an amount that was told long before: `원금`, or whatever it is more than."""
        last, before = operands.amounts[-1], stated.before
        principal = "원리금" in before[-20:]
        nouns = (noun for noun in self._by_noun if noun in before or (principal and noun.endswith("원금")))
        named = [each for noun in nouns for each in self._by_noun[noun][:_MOST_SIGNED]]
        for each in (self._distinct if _COMPARED.search(before[-8:]) else named)[:_MOST_PAIRED]:
            if each not in operands.amounts:
                for reading in sums(stated, [each, last]):
                    with_interest = "원리금" in stated.noun and last.noun.endswith(("이자", "손해금"))
                    yield reading._replace(
                        asked_for=with_interest and each.noun.endswith("원금") and "+" in reading.formula
                    )

    def _is_meant(self, reading: ImpliedCalculation, stated: PlacedFigure) -> bool:
        """The words ask for it; or the stated figure stands nowhere else, and is a slip of the finger away."""
        plain = len(stated.sentence.text) <= _LONGEST_SENTENCE and not _NOT_EXACT.search(stated.before)
        if reading.asked_for and plain and _is_near(reading, stated):
            return True
        if self._mends(reading, stated):
            return True
        value = stated.quantity.value
        if self._index.counts[stated.key] > 1 or not is_slip(digits_of(value), digits_of(reading.value)):
            return False
        amounts = [each.quantity.value for each in reading.operands if is_kind(each, QuantityKind.AMOUNT)]
        if len(amounts) > 1 and min(amounts) * 50 < value:
            return False
        digits = min(significant_digits(value), significant_digits(reading.value))
        told = reading.value in self._values and reading.value not in amounts
        close = reading.operands[-1].sentence is stated.sentence or reading.operands[0].sentence is stated.sentence
        transposed = sorted(digits_of(value)) == sorted(digits_of(reading.value))
        left_over = "-" in reading.formula and len(amounts) == 2 and close and is_the_rest(stated)
        return digits + told + (transposed or left_over or (close and len(amounts) == 1)) >= 4

    def _follows_from_afar(self, stated: PlacedFigure, operands: Operands) -> bool:
        """One step ties it to an amount that is told elsewhere."""
        value = stated.quantity.value
        for each in (each.quantity.value for each in operands.amounts[-3:]):
            if any(other in self._values and other not in (each, value) for other in (value + each, abs(value - each))):
                return True
        factors = {each for factor in operands.factors for each, _ in factor.ways} - {1}
        return any(abs(each.quantity.value * factor - value) < 1 for each in self._distinct for factor in factors)


def _is_given_by(stated: PlacedFigure, operands: Operands, readings: Sequence[ImpliedCalculation]) -> bool:
    """A reading gives it, with one more step at most."""
    factors = {each for factor in operands.factors for each, _ in factor.ways}
    exact = {each.value for each in readings}
    exact |= {each.value * factor for each in sums(stated, operands.amounts[-3:]) for factor in factors}
    for reading in (each for each in readings if each.asked_for):
        extras = [each.quantity.value for each in operands.amounts if each not in reading.operands]
        exact |= {reading.value + sign * extra for extra in extras for sign in (1, -1)}
        exact |= {reading.value * factor for factor in UNSAID_FACTORS}
    last = [each.quantity.value for each in operands.amounts[-_MOST_SIGNED:]]
    for signs in product((1, 0, -1), repeat=len(last)):
        exact.add(sum((sign * each for sign, each in zip(signs, last, strict=True)), Fraction(0)))
    loosely = says_rounded(stated.paragraph.text, stated.figure.start, stated.figure.end)
    value, given = stated.quantity.value, (each.placed.quantity for each in operands.factors if each.placed)
    slack = 10 + sum(value * each.step / each.value for each in given if each.approximate)
    return any(abs(each - value) < slack or rounds_to(each, stated.quantity, loosely=loosely) for each in exact)


def _is_spelt_out(reading: ImpliedCalculation, stated: PlacedFigure) -> bool:
    return reading.asked_for and all(each.sentence is stated.sentence for each in reading.operands)


def _is_near(reading: ImpliedCalculation, stated: PlacedFigure) -> bool:
    return Fraction(3, 5) < stated.quantity.value / (reading.value or 1) < Fraction(8, 5)
