"""The ways in which an opinion writes a date, with or without its day. The patterns are verbose and in lower case."""

import re
from calendar import monthrange
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?<![a-z])(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?<!\d)(?:(?:19|20)\d\d|['’‘]\d\d)"
_BLANK = r"(?:[_○●◯□x*?]{1,4}|dd|00?(?!\d)|[\[(【][^\])】\d]{0,4}[\])】])"
"""Where the day is yet to be filled in."""
DATE = rf"""(?P<date>
      {_YEAR}\ ?[-./년年]\ ?\d{{1,2}}\ ?[-./월月]\ ?(?:0?[1-9]|[1-3]\d)(?!\d)(?:\ ?[일日]|\.)?
    | (?<!\d)(?:19|20)\d{{6}}(?!\d)
    | \d{{1,2}}(?:st|nd|rd|th)?\ {_MONTH},?\ \d{{4}}
    | {_MONTH}\ \d{{1,2}}(?:st|nd|rd|th)?,?\ \d{{4}}
    | {_YEAR}\ ?(?:[.년]\ ?\d{{1,2}}\ ?[.월]|-\d\d-(?={_BLANK}))(?!\ ?[1-9])(?:\ ?{_BLANK})?(?:\ ?(?:일(?![가-힣])|\.))?
    | (?:{_BLANK}\ )?{_MONTH}(?:\ {_BLANK})?,?\ \d{{4}}
)"""
HAS_YEAR = re.compile(_YEAR)


def days_of(written: str) -> tuple[date, date] | None:
    """The first and last day that a match of `DATE` could mean: one day, or a whole month. None for no such date."""
    numbers = [int(number) for number in re.findall(r"(?<!\d)\d{4}|\d\d?", written)]
    if named := re.search(_MONTH, written):
        numbers = [numbers[-1], _MONTHS.index(named[0][:3]) + 1, *numbers[:-1]]
    year, month, day = [*numbers, 0][:3]
    year = year if year > 99 else year + (1900 if year > 60 else 2000)
    try:
        return date(year, month, day or 1), date(year, month, day or monthrange(year, month)[1])
    except ValueError:
        return None
