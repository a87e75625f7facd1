"""The reference date (기준일): the day on which the law is read."""

from datetime import date
from typing import Literal

from evaluator.core.errors import InputError
from evaluator.core.types import Text, joined
from evaluator.documents.dating import OwnDate, own_dates
from evaluator.documents.model import Document

DateSource = Literal["flag", "case", "stated", "signed", "month", "file_name", "today"]

DATE_SOURCES: dict[DateSource, Text] = {
    "flag": Text(ko="직접 지정", en="as given"),
    "case": Text(ko="사건 파일에 기재", en="from the case file"),
    "stated": Text(ko="의견서에 기재", en="as the opinion states it"),
    "signed": Text(ko="의견서 작성일", en="the date the opinion is signed with"),
    "month": Text(
        ko="의견서에 날짜가 비어 있어 그 달의 말일", en="the month's last day, since the opinion leaves the day blank"
    ),
    "file_name": Text(ko="파일 이름의 날짜", en="from the file's name"),
    "today": Text(ko="기재가 없어 오늘 날짜", en="today, since the opinion names no date"),
}

_AT = Text(ko="{day}({locator})", en="{day} ({locator})")
_AMBIGUOUS = Text(
    ko="{file}: 의견서의 날짜로 볼 수 있는 날이 둘 이상입니다: {dates}. 기준일을 직접 지정하거나(명령줄에서는 "
    "--as-of), 의견서 첫머리에 ‘기준일: 연-월-일’을 하나만 적어 주십시오.",
    en="{file}: more than one date could be the opinion's own: {dates}. Give the reference date (--as-of, on the "
    "command line), or state only one at the top, as 'Reference date: YYYY-MM-DD'.",
)


class AmbiguousDate(InputError):
    """The opinion gives itself several dates. `candidates` lets a caller offer them to choose from."""

    candidates: tuple[OwnDate, ...] = ()


def choose_reference_date(
    document: Document, *, flag: date | None, case: date | None = None
) -> tuple[date, DateSource] | None:
    """The first date that there is, with where it came from. Raises `AmbiguousDate` rather than guess between two."""
    if flag:
        return flag, "flag"
    if case:
        return case, "case"
    dates = own_dates(document)
    if len(dates) > 1:
        raise _ambiguous(document.file, dates)
    return (dates[0].day, dates[0].source) if dates else None


def _ambiguous(file: str, dates: tuple[OwnDate, ...]) -> AmbiguousDate:
    listed = joined(_AT.format(day=each.day, locator=each.locator) for each in dates)
    error = AmbiguousDate("AMBIGUOUS_DATE", _AMBIGUOUS.format(file=file, dates=listed))
    error.candidates = dates
    return error
