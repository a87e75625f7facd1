"""Dates against the calendar: a day that does not exist, a wrong weekday, a wrong "next day"."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from evaluator.checks.figures.dates import impossible_dates
from evaluator.checks.figures.model import WrittenDate
from evaluator.checks.figures.periods import DAY, WEEKDAY_NAMES, WEEKDAYS, rolled, shown
from evaluator.checks.findings import Code, Fault
from evaluator.checks.mentions.marks import around
from evaluator.checks.proofreading.events import EventDates, day_of, nearest
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure, has_own_year
from evaluator.core.types import Text

_WEEKDAY_AFTER = re.compile(
    rf"""\s?[(（]\s?(?P<short>[{WEEKDAYS}月火水木金土日])(?:요일|曜日)?\s?[)）,]
    | (?:\s?[은는이]|,)?\s?(?:공휴일인\s)?(?P<long>[{WEEKDAYS}])요일(?!까지\s|[과와]\s|\s?[~·ㆍ,]\s?[{WEEKDAYS}])
    | ,?\s\((?P<english>Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z.]*\)""",
    re.VERBOSE,
)
_WEEKDAY_BEFORE = re.compile(
    rf"(?:(?P<long>[{WEEKDAYS}])요일인|(?P<english>Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*day,?)\s$"
)
_NUMBERS = {
    name: number
    for names in (WEEKDAYS, "月火水木金土日", [each.en[:3] for each in WEEKDAY_NAMES])
    for number, name in enumerate(names)
}
_LUNAR = re.compile(r"음력|\(음\)|陰")
_SAID_NOT_TO_EXIST = re.compile(r"없|존재하지|오기|잘못|does not exist|no such")
_OF_A_DECISION = re.compile(r"\s?(?:선고|자\s?\d)")
_NEXT_DAY = r"(?:다음\s?날|익일|이튿날)(?:인|,\s즉)\s"
_DAY_AFTER_A_DATE = re.compile(rf"\)?의?\s?(?:바로\s)?{_NEXT_DAY}")
_DAY_AFTER_AN_EVENT = re.compile(rf"(?P<event>(?:[가-힣]+\s){{0,2}}[가-힣]+?)(?:\s?날|일)?의?\s?{_NEXT_DAY}$")
_AT_MIDNIGHT = re.compile(r"\s(?:오전\s)?(?:0시|00:00)")
_NEAR_MISS = 5
_MOST_YEARS = 3

_NO_SUCH_DAY = Text(ko="{date}은 달력에 없는 날짜입니다.", en="The calendar has no such day as {date}.")
_WRONG_WEEKDAY = Text(ko="{date}은 {right}인데 {stated}로 적혀 있습니다.", en="{date} is a {right}, not a {stated}.")
_WRONG_NEXT_DAY = Text(
    ko="{start}의 다음 날은 {right}인데 {stated}로 적혀 있습니다.", en="The day after {start} is {right}, not {stated}."
)


def calendar_faults(index: FigureIndex, events: EventDates) -> Iterator[Fault]:
    for paragraph in index.scan:
        text = paragraph.text
        for day in impossible_dates(text):
            lunar = _LUNAR.search(text, max(0, day.start - 8), day.end + 5)
            if not (
                lunar or _OF_A_DECISION.match(text, day.end) or _SAID_NOT_TO_EXIST.search(text, day.end, day.end + 20)
            ):
                quoted = around(paragraph.quotations, day.start) is not None
                wording = _NO_SUCH_DAY.format(date=day.text)
                yield Fault(Code.FIGURE_MISMATCH, wording, paragraph.span(day.start, day.end), minor=quoted)
    yield from filter(None, (_weekday_fault(each, [day_of(each)]) for each in index.dates))
    yield from filter(None, (_weekday_fault(each, days) for each, days in _yearless(index, events)))
    for earlier, later in pairwise([None, *index.dates]):
        if later and (fault := _next_day_fault(earlier, later, events)):
            yield fault


def _yearless(index: FigureIndex, events: EventDates) -> Iterator[tuple[PlacedFigure, list[date]]]:
    """Each `4월 14일` that no date before it gives a year, in every year in which the opinion has a date near it."""
    told = {(day_of(each).year, day_of(each).month) for each in events.all}
    for each in index:
        figure = each.figure
        if isinstance(figure, WrittenDate) and figure.day and not figure.year and (figure.month, figure.day) != (2, 29):
            years = {year + (figure.month < month - 6) - (figure.month > month + 6) for year, month in told}
            if latest := sorted(years, reverse=True)[:_MOST_YEARS]:
                yield each, [date(year, figure.month, figure.day) for year in latest]


def _weekday_fault(placed: PlacedFigure, days: Sequence[date]) -> Fault | None:
    """`days` are those that the date may be, the likeliest first."""
    text, figure = placed.paragraph.text, placed.figure
    written = _WEEKDAY_AFTER.match(text, figure.end) or _WEEKDAY_BEFORE.search(
        text, max(0, figure.start - 12), figure.start
    )
    if written is None or _LUNAR.search(placed.before[-8:]) or "아니" in text[written.end() : written.end() + 5]:
        return None
    stated, day = _NUMBERS[written[str(written.lastgroup)]], days[0]
    if any(stated == each.weekday() for each in days):
        return None
    wording = _WRONG_WEEKDAY.format(date=figure.text, right=WEEKDAY_NAMES[day.weekday()], stated=WEEKDAY_NAMES[stated])
    span = placed.paragraph.span(min(figure.start, written.start()), max(figure.end, written.end()))
    return Fault(
        Code.FIGURE_MISMATCH,
        wording,
        span,
        minor=placed.quoted,
        partial=not has_own_year(placed),
        working=(shown(day),),
    )


def _next_day_fault(earlier: PlacedFigure | None, placed: PlacedFigure, events: EventDates) -> Fault | None:
    named = _DAY_AFTER_AN_EVENT.search(placed.before[-40:])
    adjoins = earlier and earlier.paragraph is placed.paragraph and placed.figure.start - earlier.figure.end < 20
    stated = day_of(placed)
    if earlier and adjoins and _DAY_AFTER_A_DATE.fullmatch(earlier.words_to(placed)):
        start, sure = earlier, True
    elif same_day := _event_on_the_same_day(placed, events):
        start, sure = same_day, False
    elif named and not any(each.day == stated - DAY for each in nearest(events.all, stated, 2)):
        starts = [each for each in nearest(events.dates_of(named["event"]), stated, 2) if _is_near(each, placed)]
        if len({each.day for each in starts}) != 1 or starts[0].span > placed.span:
            return None
        if starts[0].after.startswith(("자", "부터", "까지", " 접수")):
            return None  # It dates a paper or bounds a period, and is not the day of the event.
        start, sure = starts[0], False
    else:
        return None
    right = day_of(start) + DAY
    if stated in (right, rolled(right)):
        return None
    wording = _WRONG_NEXT_DAY.format(start=start.figure.text, right=shown(right), stated=placed.figure.text)
    return Fault(Code.FIGURE_MISMATCH, wording, placed.span, partial=not sure, related=(start.span,))


def _event_on_the_same_day(placed: PlacedFigure, events: EventDates) -> PlacedFigure | None:
    """`그 이튿날부터 효력이 있으므로 2022. 3. 21. 0시에`, where that is the day of the event itself."""
    if not (_AT_MIDNIGHT.match(placed.after) and re.search(r"다음\s?날|익일|이튿날", placed.before)):
        return None
    stated = day_of(placed)
    told = nearest(events.all, stated, 6)
    if any(each.day == stated - DAY for each in told):
        return None
    return next((each for each in told if each.day == stated and each.span < placed.span), None)


def _is_near(start: PlacedFigure, placed: PlacedFigure) -> bool:
    """A few days out, or a day's slip in the month alone."""
    right, stated = day_of(start) + DAY, day_of(placed)
    other_month = (right.year, right.day) == (stated.year, stated.day) and abs(right.month - stated.month) == 1
    return start.day != stated and (abs((stated - right).days) <= _NEAR_MISS or other_month)
