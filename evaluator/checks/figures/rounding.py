"""When a stated result is near enough to the exact one, and what is said when it is not."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction

from evaluator.checks.figures.model import FigureFault, Quantity, plain
from evaluator.checks.figures.numerals import read_number
from evaluator.core.types import Text

_ROUNDED = re.compile(
    r"(?:[십백천만0]\s?원\s?(?:미만|단위|이하)|원\s?단위)[은는]?\s?(?:에서\s?)?(?:버|절|반올|올)|rounded|rounding|nearest",
    re.I,
)
_RULE = re.compile(
    r"[^.=]{0,6}?(?<![\d가-힣])(?P<unit>1?0{0,4}|1,000|10,000|[십백천만])\s?원\s?미만[은는을]?\s?(?P<way>버|절사|반올림|올림|절상)"
)
_WAYS = {"버": math.floor, "절사": math.floor, "올림": math.ceil, "절상": math.ceil}
_COMPARES = re.compile(
    r"\s?(?:보다|이상|이하|미만|[을를]?\s?(?:초과|넘|밑|상회)|에\s?(?:못|미[치달])|[이가]\s(?:아니|안\s|부족|모자)|"
    r"(?:more|less|short|over|under|above|below)\b)"
)
_A_TOP_RATE = re.compile(r"세율[은인이]?\s?(?:1[5-9]|[2-5]\d)%|(?:1[5-9]|[2-5]\d)%의\s[가-힣]*세율")
_LEAVES = ("빼면 ", "공제하면 ", "차감하면 ")
_NOTE_REACH = 80
_WRONG = Text(
    ko="계산이 맞지 않습니다. 적힌 값은 {stated}이지만, 계산하면 {expected}입니다.",
    en="The calculation is wrong: it comes to {expected}, not {stated}.",
)
_MISROUNDED = Text(
    ko="단수 처리가 적힌 방법과 다릅니다. 적힌 값은 {stated}이지만, 그 방법대로 하면 {expected}입니다.",
    en="This is not rounded as the text says: that gives {expected}, not {stated}.",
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
        # `5억 700만 원` may stand for 507,228,000원.
        return error == 0 or (stated.step > 1 and error < last_place(stated) and error * 1000 < abs(exact))
    return error < stated.step or (error < min(last_place(stated), Fraction(1000)) and error * 100 < abs(exact))


def says_rounded(text: str, start: int, end: int) -> bool:
    return bool(_ROUNDED.search(text, max(0, start - _NOTE_REACH), end + _NOTE_REACH))


def compares(text: str, stated: Quantity) -> bool:
    """In `A + B는 200만 원을 넘지 않는다`, the figure is a yardstick and no result."""
    short = text.endswith(_LEAVES, 0, stated.start) and text.startswith(("이 모자", "이 부족"), stated.end)
    return bool(_COMPARES.match(text, stated.end)) and not short


def may_be_progressive(words: str, stated: Quantity, exact: Fraction) -> bool:
    """Tax at a top rate is less than that share of the whole, though the deduction (누진공제) goes unsaid."""
    return stated.value < exact and _A_TOP_RATE.search(words) is not None


def wrong_result(start: int, end: int, stated: Quantity, exact: Fraction, formula: str) -> FigureFault:
    expected = stated.like(exact)
    message = _WRONG.format(expected=expected, stated=stated.text)
    return FigureFault(start, end, message, expected, stated, working=(plain(f"{formula} = {expected}"),))


def misrounded(
    text: str, start: int, end: int, stated: Quantity, readings: Iterable[Fraction], formula: str
) -> FigureFault | None:
    """A fault where `원 미만 버림` or the like follows a calculation, and no reading rounds so to `stated`."""
    rule = _RULE.match(text, end)
    if rule is None or stated.approximate or stated.unit != "KRW":
        return None
    unit, way = read_number(rule["unit"] or "1")[0] or 1, _WAYS.get(rule["way"], _half_up)
    results = {way(exact / unit) * unit: exact for exact in readings if abs(exact - stated.value) < 10 * unit}
    if not results or stated.value in results:
        return None
    result, exact = next(iter(results.items()))
    expected = stated.like(Fraction(result))
    working = plain(f"{formula} = {float(exact):,.2f} → {expected}")
    message = _MISROUNDED.format(expected=expected, stated=stated.text)
    return FigureFault(start, end, message, expected, stated, working=(working,), slight=True)


def _half_up(value: Fraction) -> int:
    return math.floor(value + Fraction(1, 2))
