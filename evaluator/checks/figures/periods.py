"""The last day of a period, by 민법 제155조 to 제161조."""

from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from evaluator.core.periods import last_day_of
from evaluator.core.types import Text

DAY = timedelta(days=1)
WEEKDAYS = "월화수목금토일"
WEEKDAY_NAMES = tuple(
    Text(ko=f"{korean}요일", en=f"{english}day")
    for korean, english in zip(WEEKDAYS, ("Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun"), strict=True)
)
_SATURDAY, _SUNDAY = 5, 6
_SATURDAYS_ROLL_FROM = date(2008, 3, 22)
"""When the amendment that added Saturday to 제161조 came into force."""


class Length(NamedTuple):
    """A year is twelve months and a week seven days. Only one of the three is more than zero."""

    months: int = 0
    days: int = 0
    business_days: int = 0


def end_of(start: date, length: Length, *, first_day_counted: bool = False) -> date:
    """The day on which a period that runs from `start` is complete, before any roll past a holiday."""
    first = start if first_day_counted else start + DAY
    if length.business_days:
        return _business_day(first, length.business_days, DAY)
    return last_day_of(first, length.months, length.days)


def last_day_before(event: date, length: Length) -> date:
    """The last day that leaves the whole period free before `event`, which is itself not counted."""
    if length.business_days:
        return _business_day(event - DAY, length.business_days, -DAY) - DAY
    return event - relativedelta(months=length.months, days=length.days) - DAY


def rolled(day: date) -> date:
    """`day`, or the next day that is no Saturday or public holiday (제161조)."""
    while closure(day):
        day += DAY
    return day


def closure(day: date) -> Text | None:
    """Why a period cannot end on `day`: the holiday's name, or the weekday's."""
    if holiday := _holidays(day.year).get(day):
        return holiday
    weekend = day.weekday() == _SUNDAY or (day.weekday() == _SATURDAY and day >= _SATURDAYS_ROLL_FROM)
    return WEEKDAY_NAMES[day.weekday()] if weekend else None


def shown(day: date) -> Text:
    """`2026. 1. 27.(화)` and `Tue 2026-01-27`."""
    weekday = WEEKDAY_NAMES[day.weekday()]
    return Text(ko=f"{day.year}. {day.month}. {day.day}.({weekday.ko[0]})", en=f"{weekday.en[:3]} {day}")


def _business_day(day: date, count: int, step: timedelta) -> date:
    while count := count - (closure(day) is None):
        day += step
    return day


@cache
def _holidays(year: int) -> dict[date, Text]:
    import holidays  # Slow to import, and most opinions state no deadline.

    korean, english = (holidays.country_holidays("KR", years=year, language=name) for name in ("ko", "en_US"))
    return {day: Text(ko=name, en=english[day]) for day, name in korean.items()}
