"""The reference date (기준일): the day on which the law is read."""

from datetime import date
from typing import Literal

from evaluator.core.types import Text
from evaluator.documents.model import Document
from evaluator.documents.particulars import particulars

DateSource = Literal["flag", "case", "stated", "signed", "file_name", "today"]

DATE_SOURCES: dict[DateSource, Text] = {
    "flag": Text(ko="--as-of로 지정", en="given with --as-of"),
    "case": Text(ko="사건 파일에 기재", en="from the case file"),
    "stated": Text(ko="의견서에 기재", en="as the opinion states it"),
    "signed": Text(ko="의견서 작성일", en="the date the opinion is signed with"),
    "file_name": Text(ko="파일 이름의 날짜", en="from the file's name"),
    "today": Text(ko="기재가 없어 오늘 날짜", en="today, since the opinion names no date"),
}


def choose_reference_date(
    document: Document, *, flag: date | None, case: date | None = None
) -> tuple[date, DateSource] | None:
    """The first date that there is, with where it came from."""
    if flag:
        return flag, "flag"
    if case:
        return case, "case"
    own = particulars(document)
    dates: dict[DateSource, date | None] = {
        "stated": own.reference_date,
        "signed": own.signed_on,
        "file_name": own.named_on,
    }
    return next(((day, source) for source, day in dates.items() if day), None)
