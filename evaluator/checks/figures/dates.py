"""Dates: 2026. 2. 20., 2026년 2월 20일, 2026-02-20, 20 February 2026, and 같은 달 25일."""

import datetime
import re
from collections.abc import Iterator

from evaluator.checks.figures.model import WrittenDate

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_NAME = r"""(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?
    |Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)(?![a-z])"""
_YEAR = r"(?:1[89]|20)\d\d"
_MONTH = r"(?:1[0-2]|0?[1-9])"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
# After `2026. 2.` a number is the day only if no unit or further digit claims it.
_DAY_ENDS = r"(?:\.|(?![\d%]|,\d{3}|\s?(?:[만억천원년개회차]|시간)))"
_NTH = r"(?:st|nd|rd|th)?(?![\d%]|,\d{3})"
_YEARS_LATER = {"같은해": 0, "같은년": 0, "그해": 0, "동년": 0, "다음해": 1, "이듬해": 1, "익년": 1}
_MONTHS_LATER = {"같은달": 0, "같은월": 0, "그달": 0, "동월": 0, "다음달": 1, "익월": 1}


def _any_of(words: dict[str, int]) -> str:
    return "|".join(rf"{word[:-1]}\s?{word[-1]}" for word in words)


# A group's name is the part that it holds, then a letter that keeps the name unique.
_DATE = re.compile(
    rf"""(?=[\d'‘’`같그동다이익JFMASOND])(?:
      (?:(?<!\d)(?P<year_a>{_YEAR}|['‘’`]\d\d)\s?[.년] | (?<![가-힣])(?P<years_a>{_any_of(_YEARS_LATER)}))
        \s{{0,2}}(?P<month_a>{_MONTH})
        (?:\s?[.월]\s{{0,2}}(?P<day_a>{_DAY})(?:\s?일|(?<!월\d)(?<!월\s\d)(?<!월\d\d)(?<!월\s\d\d){_DAY_ENDS})
          | \s?월 | \.(?!\d))
    | (?<![\d-])(?P<year_b>{_YEAR})[-/](?P<month_b>{_MONTH})[-/](?P<day_b>{_DAY})(?!\d)
    | (?<![가-힣])(?P<months_c>{_any_of(_MONTHS_LATER)})\s?(?P<day_c>{_DAY})(?:\s?일|\.(?!\d))
    | (?<![\d.])(?P<month_d>{_MONTH})\s?월\s?(?P<day_d>{_DAY})\s?일
    | (?<![\d.])(?<!\d\.\s)(?P<month_e>{_MONTH})\.\s?(?P<day_e>{_DAY})\.
        (?=\s?(?:부터|까지|\([월화수목금토일](?:요일)?\)))
    | (?:(?<=[.일][~∼～])|(?<=[.일]\s[~∼～]\s))(?P<month_i>{_MONTH})\.\s?(?P<day_i>{_DAY})\.
    | (?<![\w,.$€£])(?P<day_f>{_DAY}){_NTH}\s(?:of\s)?(?P<month_f>{_NAME})(?:\.?,?\s(?P<year_f>{_YEAR})(?!\d))?
    | \b(?P<month_g>{_NAME})\.?\s(?:(?P<day_g>{_DAY}){_NTH}(?:,?\s(?P<year_g>{_YEAR})(?!\d))?|(?P<year_h>{_YEAR})(?!\d))
    )""",
    re.VERBOSE,
)
_LEAP_YEAR = 2000
_LOOKS_LIKE_A_DATE = re.compile(
    rf"""(?<![\d.,-])(?: (?P<year_a>{_YEAR}|(?<=['‘’`])\d\d)\.\s?(?P<month_a>\d\d?)\.\s?(?P<day_a>\d\d?)\.(?!\d)
      | (?:(?P<year_b>{_YEAR})\s?년\s?)?(?P<month_b>\d\d?)\s?월\s?(?P<day_b>\d\d?)\s?일(?!간|분|치|\s?동안)
      | (?P<year_c>{_YEAR})-(?P<month_c>\d\d)-(?P<day_c>\d\d)(?![\d-]) )""",
    re.VERBOSE,
)


def find_dates(text: str) -> list[WrittenDate]:
    dates: list[WrittenDate] = []
    for match in _DATE.finditer(text):
        parts = {name[:-2]: value for name, value in match.groupdict().items() if value}
        year, month = _year_and_month(parts, dates[-1] if dates else None)
        day = int(parts["day"]) if "day" in parts else None
        if month and _exists(year, month, day):
            dates.append(WrittenDate(match.start(), match.end(), match[0], year, month, day))
    return dates


def impossible_dates(text: str) -> Iterator[WrittenDate]:
    """Whatever is written as a date that the calendar lacks: `2025. 2. 29.`, `4월 31일`."""
    for match in _LOOKS_LIKE_A_DATE.finditer(text):
        parts = {name[:-2]: int(value) for name, value in match.groupdict().items() if value}
        year, month, day = parts.get("year"), parts["month"], parts["day"]
        year = year + 2000 if year and year < 100 else year
        # Zeros are a blank, and `14월 20일` with no year is a length of time.
        if month and day and (year or month <= 12) and not _exists(year, month, day):
            yield WrittenDate(match.start(), match.end(), match[0], year, month, day)


def _year_and_month(parts: dict[str, str], last: WrittenDate | None) -> tuple[int | None, int | None]:
    year = last.year if last else None
    if "months" in parts:
        if last is None:
            return None, None
        years, month = divmod(last.month - 1 + _MONTHS_LATER["".join(parts["months"].split())], 12)
        return year and year + years, month + 1
    name = parts["month"]
    month = int(name) if name.isdecimal() else _MONTHS.index(name[:3]) + 1
    if "years" in parts:
        return year and year + _YEARS_LATER["".join(parts["years"].split())], month
    if "year" not in parts:
        return None, month
    if parts["year"].isdecimal():
        return int(parts["year"]), month
    short = int(parts["year"][1:])
    return short + (2000 if short < 50 else 1900), month


def _exists(year: int | None, month: int, day: int | None) -> bool:
    try:
        datetime.date(year or _LEAP_YEAR, month, day or 1)
    except ValueError:
        return False
    return True
