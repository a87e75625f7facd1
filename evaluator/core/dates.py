"""Dates as people type them into a flag or a file."""

import re
from datetime import date
from typing import Annotated

from pydantic import BeforeValidator

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:\s*[-./년]\s*(\d{1,2})\s*[-./월]\s*(\d{1,2})\s*[.일]?|(\d\d)(\d\d))(?:[T ]00:00(?::00)?)?"
)


def parse_date(text: str) -> date:
    """Read `2026-02-20`, `2026. 2. 20.` or `2026년 2월 20일`. The year comes first, so no form is ambiguous."""
    match = _YEAR_FIRST.fullmatch(text.strip())
    if match is None:
        raise ValueError("not a date; write it as 2026-02-20")
    try:
        return date(*(int(part) for part in match.groups() if part))
    except ValueError:
        raise ValueError("the calendar has no such day") from None


TypedDate = Annotated[date, BeforeValidator(lambda value: parse_date(value) if isinstance(value, str) else value)]
