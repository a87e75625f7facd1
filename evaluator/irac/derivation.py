"""Whether an amount or a date follows from those already known. In doubt it does, and the model decides."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from fractions import Fraction

from dateutil.relativedelta import relativedelta

from evaluator.checks.figures.facts import same
from evaluator.checks.figures.model import Figure, Quantity, QuantityKind, WrittenDate
from evaluator.checks.figures.rounding import rounds_to

MAX_TERMS = 12
"""With more figures than this of one sort, nearly any value can be reached from them, so none is called wrong."""
MAX_TRIES = 20_000

_DIFFERENCE = re.compile(
    r"나머지|잔[액금여]|차[액이]|부족|모자|초과|공제|[빼뺀남]|제외|미지급|더 "
    r"|\b(?:short|remain|differ|balance|left|leav|less|minus|deduct|net|over|under|below|above|more|by|ow[ei]|excess)",
    re.I,
)
_MULTIPLES = {
    Fraction(2): re.compile(
        r"배액|두 |씩|각|모두|합|총|\b(?:double|twice|two|each|both|combined|total|together)", re.I
    ),
    Fraction(3): re.compile(r"세 |\b(?:trebl|tripl|three)", re.I),
    Fraction(1, 2): re.compile(r"절반|반액|반씩|균등|\b(?:hal[fv]|equally)", re.I),
}
_ADDS = re.compile(r"합|총|모두|원리금|포함|더[하한]|\b(?:total|together|with|plus|includ|in all)", re.I)
_NEXT_DAY = re.compile(
    r"다음\s?날|익일|이튿날|전날|전일|부터|까지|기산|\b(?:next|following|day|from|until|after|before|start|beg[ai]n)",
    re.I,
)
_IN_A_YEAR = {"year": (1,), "month": (12,), "week": (52,), "day": (365, 366)}
_CLOSED_DAYS = re.compile(r"[토일]요일|휴일|영업일|\b(?:weekend|holiday|business|saturday|sunday|monday)", re.I)
_ANY_YEAR = 2000


class Known:
    """The figures of the facts and the rule, and then each one that the reasoning has reached so far."""

    def __init__(self, figures: Iterable[Figure]) -> None:
        self._figures: dict[object, Figure] = {}
        for figure in figures:
            self.add(figure)

    def add(self, figure: Figure) -> None:
        key = figure.key if isinstance(figure, Quantity) else (figure.year, figure.month, figure.day)
        self._figures.setdefault(key, figure)

    def __len__(self) -> int:
        return len(self._figures)

    def follows(self, figure: Figure, sentence: str) -> bool:
        if any(same(figure, known) for known in self._figures.values()):
            return True
        if isinstance(figure, WrittenDate):
            return self._date_follows(figure, sentence)
        amounts = [each.value for each in self._of(QuantityKind.AMOUNT) if each.unit == figure.unit]
        if figure.value == 0 or any(each.value == figure.value for each in self._of(QuantityKind.NUMBER)):
            return True
        factors = self._factors()
        if len(amounts) > MAX_TERMS or factors is None or len(amounts) ** 3 * len(factors) > MAX_TRIES:
            return True
        return any(rounds_to(value, figure) for value in _reachable(amounts, factors, sentence) if value > 0)

    def _of(self, kind: QuantityKind) -> list[Quantity]:
        return [each for each in self._figures.values() if isinstance(each, Quantity) and each.kind is kind]

    def _dates(self) -> list[WrittenDate]:
        return [each for each in self._figures.values() if isinstance(each, WrittenDate)]

    def _factors(self) -> set[Fraction] | None:
        """What an amount may be multiplied by: a count, a rate or its complement, or a rate over a period."""
        rates, days = self._of(QuantityKind.RATE), [each.date for each in self._dates() if each.date]
        periods = [(each.value, each.unit) for each in self._of(QuantityKind.PERIOD)]
        numbers = [each.value for each in self._of(QuantityKind.NUMBER)]
        if max(len(rates), len(days), len(periods), len(numbers)) > MAX_TERMS:
            return None
        for first, last in itertools.combinations(sorted(days), 2):
            periods += [(Fraction((last - first).days + extra), "day") for extra in (0, 1)]
        counts = {*numbers, *(length for length, _ in periods), *(n * 12 for n, unit in periods if unit == "year")}
        spans = counts | {length / per for length, unit in periods for per in _IN_A_YEAR.get(unit, ())}
        shares = {rate.value * span for rate in rates for span in (Fraction(1), *spans)}
        return {*counts, *(1 / n for n in counts if n), *shares, *(1 + s for s in shares), *(1 - s for s in shares)}

    def _date_follows(self, stated: WrittenDate, sentence: str) -> bool:
        periods, dates = self._of(QuantityKind.PERIOD), self._dates()
        if max(len(periods), len(dates)) > MAX_TERMS:
            return True
        slack = 5 if _CLOSED_DAYS.search(sentence) else 1
        for known in dates:
            if known.day is None and periods:
                return True
            start = date(known.year or _ANY_YEAR, known.month, known.day or 1)
            ends = [end for period in periods for sign in (1, -1) if (end := _moved(start, period, sign))]
            for end, off in itertools.product(ends + [start] * bool(_NEXT_DAY.search(sentence)), range(-1, slack + 1)):
                day = end + timedelta(off)
                if stated.agrees_with(WrittenDate(0, 0, "", known.year and day.year, day.month, day.day)):
                    return True
        return False


def _reachable(amounts: Sequence[Fraction], factors: set[Fraction], sentence: str) -> Iterator[Fraction]:
    sums = {sum(some, Fraction(0)) for size in (1, 2, 3) for some in itertools.combinations(amounts, size)}
    sums.update(itertools.accumulate(amounts))
    yield from sums
    yield from (total * times for times, cue in _MULTIPLES.items() if cue.search(sentence) for total in sums)
    differences = {abs(one - other) for one, other in itertools.combinations(amounts, 2)}
    if subtracts := _DIFFERENCE.search(sentence):
        yield from (abs(total - amount) for total in sums for amount in amounts)
    bases = {*amounts, *differences, *itertools.accumulate(amounts), *map(sum, itertools.pairwise(amounts))}
    products = {base * factor for base in bases for factor in factors}
    yield from products
    # A price less what was paid is what is owed, whatever the sentence calls it.
    if subtracts or len(amounts) <= 2:
        yield from differences
    if subtracts or _ADDS.search(sentence):
        yield from (abs(product + sign * amount) for product in products for amount in amounts for sign in (1, -1))


def _moved(start: date, period: Quantity, sign: int) -> date | None:
    _, unit, length = period.key
    if unit not in ("day", "month") or length > (36_500 if unit == "day" else 1200):
        return None
    return start + (timedelta(sign * int(length)) if unit == "day" else relativedelta(months=sign * int(length)))
