"""Simple interest between two dates, in each of the ways that courts and lawyers count it."""

from calendar import isleap
from collections.abc import Iterator
from datetime import date, timedelta
from fractions import Fraction
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from evaluator.checks.figures.model import Quantity
from evaluator.checks.figures.rounding import rounds_to

_DAY = timedelta(days=1)


class Accrual(NamedTuple):
    """The time for which interest runs."""

    years: Fraction
    shown: str
    """As a formula has it: `(2 + 257/365)`."""


def accruals(start: date, end: date) -> list[Accrual]:
    """The usual reading first: whole years, then days, with both ends counted. The first day may also be left out."""
    found: dict[Fraction, Accrual] = {}
    for first in (start, start + _DAY):
        for accrual in _counted(first, end + _DAY):
            found.setdefault(accrual.years, accrual)
    return list(found.values())


def accruals_of(period: Quantity) -> list[Accrual]:
    """The readings of `72일` or `6개월`, where no dates are given."""
    _, unit, length = period.key
    return [Accrual(length / year, f"{length}/{year}") for year in {"day": (365, 366), "month": (12,)}.get(unit, ())]


def is_interest(exact: Fraction, stated: Quantity, *, loosely: bool = False) -> bool:
    """Interest is cut to a whole won, often once for each year, and sometimes to tens or more."""
    return abs(exact - stated.value) < 3 or rounds_to(exact + Fraction(1, 10**6), stated, loosely=loosely)


def _counted(first: date, stop: date) -> Iterator[Accrual]:
    days, length = (stop - first).days, relativedelta(stop, first)
    rest = (stop - (first + relativedelta(years=length.years))).days
    year_lengths = (365, 366) if isleap(first.year) or isleap(stop.year) or isleap(stop.year - 1) else (365,)
    for year in year_lengths:
        shown = f"({length.years} + {rest}/{year})" if length.years else f"{rest}/{year}"
        yield Accrual(length.years + Fraction(rest, year), shown if rest else str(length.years))
        yield Accrual(Fraction(days, year), f"{days}/{year}")
    in_leap_years = sum(
        (min(stop, date(year + 1, 1, 1)) - max(first, date(year, 1, 1))).days
        for year in range(first.year, stop.year + 1)
        if isleap(year)
    )
    common = days - in_leap_years
    yield Accrual(Fraction(common, 365) + Fraction(in_leap_years, 366), f"({common}/365 + {in_leap_years}/366)")
    months = length.years * 12 + length.months
    for year in (*year_lengths, 360, 372):
        yield Accrual(Fraction(months, 12) + Fraction(length.days, year), f"({months}/12 + {length.days}/{year})")
