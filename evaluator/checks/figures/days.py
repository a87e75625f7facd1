"""Day counts between two dates. Counting the first day and leaving it out (초일 불산입) are both right."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from evaluator.checks.figures.model import Figure, FigureFault, Quantity, WrittenDate
from evaluator.core.types import Text

DAY_COUNT_CUE = re.compile(r"\d(?:일(?:$|간|\s?동안|[이임입로분치의에,()]|\s?[늦뒤후째지x×])|[ -](?:calendar )?day)")

_NAMED = r"(?:[가-힣 ]{1,24}[인일는한된할신]\s|위\s)?"
_WEEKDAY = re.compile(r"^\s?\([월화수목금토일](?:요일)?\)")
_ONWARD = r"(?P<next>의?\s?(?:다음\s?날|익일))?"
_UNTIL = rf"{_ONWARD}\s?(?:(?:로|으로)?부터\s?{_NAMED}|[~∼～–-]\s?)|,?\s(?:to|through|until|and)\s"
_IS = r"(?:(?:지[체연]|경과|재직|근속|총)\s?)?(?:기간|일수)?[은는인]?"


class Form(NamedTuple):
    """Three figures, the two gaps between them, and what must follow."""

    order: str
    """`s` is the start, `e` the end and `n` the count."""
    first_gap: str
    second_gap: str
    after: str = ""
    at_least: bool = False
    """`30일이 지난` is true of any later day too."""


FORMS = (
    Form(
        "sen",
        _UNTIL,
        rf"\s?까지[의는]?,?\s?{_IS}\s?(?:총|모두)?\s?",
        r"간(?!격)|[분치](?!\s?\d)|의\s(?:지[체연]|이자|기간)|에\s대한|\s?동안|$|이[다고며므]|이\s(?:지[났나]|경과)|입니|임|로\s|\s?지[체연]|\s?[x×]"
        r"|,\s연\s?\d",
    ),
    Form("sen", _UNTIL, r"(?:까지)?\s?\((?:총\s?)?", r"간?\)"),
    Form(
        "sen",
        _UNTIL,
        r",?\s(?:is|was|are|a\s(?:period|delay|total)\sof|or|i\.e\.,?|that\sis,?)\s|,\s",
        r"[.,;]|\s(?:in|late)|$",
    ),
    Form(
        "nse",
        r"(?:간|\s동안)?\s?\(|\s(?:(?:elapsed|passed)\s)?\(?(?:from|between)\s",
        _UNTIL,
        r"(?:까지)?\)|[.,;]|\s|$",
    ),
    Form(
        "sne",
        rf"{_ONWARD}(?:보다|에서|(?:으?로)?부터)\s",
        rf"(?:\s?(?:늦은|늦게|지[체연]된|뒤인|후인)|째인|째\s되는|이\s되는)\s{_NAMED}",
    ),
    Form("sne", rf"{_ONWARD}(?:에서|(?:으?로)?부터)\s", rf"이?\s(?:지난|경과한|경과된)\s{_NAMED}", at_least=True),
    Form(
        "ens", r",?\s(?:(?:which\s)?(?:is|was)\s|\()?", r"\s(?:after|later\sthan)\s(?:the\s[a-z ]{1,25}\s(?:of|on)\s)?"
    ),
)
# With one of these nearby, not every day of the span is counted.
_SOME_DAYS = re.compile(
    r"영업일|근[무로]|출근|결근|휴일|주말|제외|공제|차례|통원|\b(?:business|work|court|holiday|exclud|toll|within)"
)
_REACH = 40
_MAX_GAP = 50
_WRONG = Text(
    ko="일수가 맞지 않습니다. {start}부터 {end}까지는 {days}일(첫날을 넣으면 {more}일)인데 {stated}로 적혀 있습니다.",
    en="The day count is wrong: from {start} to {end} is {days} days ({more} with the first day), not {stated}.",
)
_WORKING = Text(
    ko="{start} → {end}: {days}일(첫날 산입 시 {more}일)", en="{start} → {end}: {days} days ({more} with the first)"
)


def day_count_faults(text: str, figures: Sequence[Figure]) -> Iterator[FigureFault]:
    for three in zip(figures, figures[1:], figures[2:], strict=False):
        shape = [isinstance(figure, WrittenDate) for figure in three]
        if sum(shape) != 2 or three[2].start - three[0].end > 2 * _MAX_GAP:
            continue
        for form in FORMS:
            if form.order.index("n") == shape.index(False) and (fault := _fault(text, form, three)):
                yield fault


def _fault(text: str, form: Form, three: tuple[Figure, Figure, Figure]) -> FigureFault | None:
    start, end, count = (three[form.order.index(part)] for part in "sen")
    if not (isinstance(start, WrittenDate) and isinstance(end, WrittenDate) and isinstance(count, Quantity)):
        return None
    if count.unit != "day" or count.approximate or (days := days_between(start, end)) is None:
        return None
    first = re.fullmatch(form.first_gap, _WEEKDAY.sub("", text[three[0].end : three[1].start]))
    second = re.fullmatch(form.second_gap, _WEEKDAY.sub("", text[three[1].end : three[2].start]))
    if not (first and second and re.match(form.after, text[three[2].end : three[2].end + _REACH])):
        return None
    # `2. 1.의 다음 날부터` starts a day later, and then its first day may be left out as well.
    fewest = days - any(gap.groupdict().get("next") for gap in (first, second))
    if fewest <= count.value <= days + 1:
        return None
    if count.value < fewest and (
        form.at_least or _SOME_DAYS.search(text, max(0, three[0].start - _REACH), three[2].end + _REACH)
    ):
        return None
    if re.search(r"[년월]\s?$", text[max(0, count.start - 2) : count.start]):
        return None  # The days of `6개월 25일`.
    if count.value * (2 if text[count.start - 1 : count.start] == "(" else 4) < days:
        return None  # So many days of treatment or work, within the span.
    message = _WRONG.format(start=start.text, end=end.text, days=days, more=days + 1, stated=count.text)
    working = _WORKING.format(start=start.text, end=end.text, days=days, more=days + 1)
    return FigureFault(three[0].start, three[2].end, message, str(days), count, working=(working,))


def days_between(start: WrittenDate, end: WrittenDate) -> int | None:
    """None where a part is missing that could change the count."""
    if start.year is None and end.year is None and start.month > 2:
        start = replace(start, year=2001)  # Past February, any year will do.
    if any((each.year, each.month, each.day) == (None, 2, 29) for each in (start, end)):
        return None
    first = replace(start, year=start.year or end.year).date
    last = replace(end, year=end.year or start.year).date
    return (last - first).days if first and last and first < last else None
