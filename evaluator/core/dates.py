"""Dates as people type them into a flag or a file."""

import re
from datetime import date
from typing import Annotated

from pydantic import BeforeValidator

from evaluator.core.errors import InvalidValue
from evaluator.core.types import Text

_NOT_A_DATE = Text(ko="날짜가 아닙니다. 2026-02-20처럼 적으십시오", en="not a date; write it as 2026-02-20")
_NO_SUCH_DAY = Text(ko="달력에 없는 날짜입니다", en="the calendar has no such day")
_YEAR_FIRST = re.compile(
    r"(\d{4})(?:\s*[-./년]\s*(\d{1,2})\s*[-./월]\s*(\d{1,2})\s*[.일]?|(\d\d)(\d\d))(?:[T ]00:00(?::00)?)?"
)


def parse_date(text: str) -> date:
    """Read `2026-02-20`, `2026. 2. 20.` or `2026년 2월 20일`. The year comes first, so no form is ambiguous."""
    match = _YEAR_FIRST.fullmatch(text.strip())
    if match is None:
        raise InvalidValue(_NOT_A_DATE)
    try:
        return date(*(int(part) for part in match.groups() if part))
    except ValueError:
        raise InvalidValue(_NO_SUCH_DAY) from None


TypedDate = Annotated[date, BeforeValidator(lambda value: parse_date(value) if isinstance(value, str) else value)]
