"""When a stated result is near enough to the exact one, and what is said when it is not."""

import re
from fractions import Fraction

from evaluator.checks.figures.model import FigureFault, Quantity
from evaluator.core.types import Text

_ROUNDED = re.compile(
    r"(?:[십백천만0]\s?원\s?(?:미만|단위|이하)|원\s?단위)[은는]?\s?(?:에서\s?)?(?:버|절|반올|올)|rounded|rounding|nearest",
    re.I,
)
_COMPARES = re.compile(
    r"\s?(?:보다|이상|이하|미만|[을를]?\s?(?:초과|넘|밑|상회)|에\s?(?:못|미[치달])|[이가]\s(?:아니|안\s|부족|모자)|"
    r"(?:more|less|short|over|under|above|below)\b)"
)
_NOTE_REACH = 80
_WRONG = Text(
    ko="계산이 맞지 않습니다. 적힌 값은 {stated}이지만, 계산하면 {expected}입니다.",
    en="The calculation is wrong: it comes to {expected}, not {stated}.",
)


def last_place(stated: Quantity) -> Fraction:
    """The worth of the last digit that is not a zero: 100 for 4,100원."""
    place = stated.step
    while stated.value and stated.value % (place * 10) == 0:
        place *= 10
    return place


def rounds_to(exact: Fraction, stated: Quantity, *, loosely: bool = False) -> bool:
    """Whether a careful writer could give `exact` as `stated`, rounding up or down.

    A whole result must be given whole, unless the text says that it rounds. One that does not come out even may stop
    at the last place written, or at a round figure within one percent.
    """
    error = abs(exact - stated.value)
    if loosely or stated.approximate:
        return error < last_place(stated) and error * 5 <= abs(exact)
    if exact.denominator == 1 and (stated.step <= 1 or "." not in stated.text):
        return error == 0
    return error < stated.step or (error < min(last_place(stated), Fraction(1000)) and error * 100 < abs(exact))


def says_rounded(text: str, start: int, end: int) -> bool:
    return bool(_ROUNDED.search(text, max(0, start - _NOTE_REACH), end + _NOTE_REACH))


def compares(text: str, stated: Quantity) -> bool:
    """In `A + B는 200만 원을 넘지 않는다`, the figure is a yardstick and no result."""
    return bool(_COMPARES.match(text, stated.end))


def wrong_result(start: int, end: int, stated: Quantity, exact: Fraction) -> FigureFault:
    expected = stated.like(exact)
    return FigureFault(start, end, _WRONG.format(expected=expected, stated=stated.text), expected, stated)
