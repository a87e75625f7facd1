"""Decisions and rulings: their numbers, and the tables that list them."""

import csv
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import islice

from evaluator.core.errors import InputError
from evaluator.core.text import squeeze
from evaluator.core.types import Text
from evaluator.law.citations.courts import CONSTITUTIONAL_COURT
from evaluator.law.library.records import CaseRecord, bad_file, date_field, require
from evaluator.law.model import Section
from evaluator.law.rulings import read_ruling

_SERIES = r"\d{2,4}[가-힣]{1,4}"
_NUMBER = re.compile(rf"(?<!\d) (?P<series>{_SERIES}) (?P<first>\d+) | , (?!{_SERIES}\d) (?P<more>\d+)", re.VERBOSE)
_ONE_NUMBER = re.compile(rf"{_SERIES}\d+")
_ASIDE = re.compile(r"\([^()]*\)")
_COLUMN = re.compile(r'(?:^|[\t,;])[" ]*(?:사건 ?번호|법원명)[" ]*(?:[\t,;]|$)')
_HEADER_WITHIN = 10_000
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_BAD_LINE = Text(ko="{number}행: {problem}", en="line {number}: {problem}")
_NO_OBJECT = Text(ko="JSON 객체가 아닙니다.", en="is not a JSON object.")

Rows = Iterator[CaseRecord | InputError]


def case_numbers(field: str) -> tuple[str, ...]:
    """`2000므1257(본소), 1264(반소)` as `2000므1257` and `2000므1264`."""
    if _ONE_NUMBER.fullmatch(field):
        return (field,)
    numbers: list[str] = []
    series = None
    for match in _NUMBER.finditer(_ASIDE.sub("", squeeze(field))):
        series = match["series"] or series
        if series:
            numbers.append(series + (match["first"] or match["more"]))
    return tuple(numbers) or (squeeze(field),)


def case_record(fields: Mapping[str, str], sections: tuple[Section, ...] = ()) -> CaseRecord:
    require(fields, "법원명", "사건번호")
    return CaseRecord(
        court=fields["법원명"],
        numbers=case_numbers(fields["사건번호"]),
        decided=date_field(fields, "선고일자"),
        name=fields.get("사건명", ""),
        sections=sections,
        source=", ".join(filter(None, ("precedent-kr", fields.get("출처")))) if sections else "",
        serial=f"판례 {fields['판례일련번호']}" if sections and fields.get("판례일련번호") else "",
        references=tuple(
            Section(name=name, text=fields[name]) for name in ("참조조문", "참조판례") if fields.get(name)
        ),
    )


def ruling_record(fields: Mapping[str, str], sections: tuple[Section, ...]) -> CaseRecord:
    """A ruling of the Constitutional Court, under the numbers of all the cases that it decides."""
    require(fields, "사건번호")
    # The source writes 0 for a date that it lacks.
    decided = date_field(fields, "종국일자") if fields.get("종국일자", "").strip("0") else None
    own = case_numbers(fields["사건번호"])
    whole = next((section.text for section in sections if section.name == "전문"), "")
    serial = fields.get("헌재결정례일련번호")
    return CaseRecord(
        court=CONSTITUTIONAL_COURT,
        numbers=tuple(dict.fromkeys((*own, *read_ruling(whole, own[0], decided).numbers))),
        decided=decided,
        name=fields.get("사건명", ""),
        sections=sections,
        source=f"constitution-kr, 헌재결정례 {serial}" if serial else "constitution-kr",
        serial=f"헌재 {serial}" if serial else "",
    )


def table_header(text: str) -> tuple[int, str] | None:
    """The number and text of the line that names the columns. A spreadsheet may have a title above it."""
    top = islice(_lines(text[:_HEADER_WITHIN]), 10)
    return next(((number, line) for number, line in top if _COLUMN.search(line)), None)


def read_table(text: str, header_number: int, header: str) -> Rows:
    """The case index: a header with 법원명 and 사건번호, then a decision a row."""
    delimiter = max("\t,;", key=header.count)
    names = [squeeze(name) for name in _cells(header, delimiter)]
    require(dict.fromkeys(names, "present"), "법원명", "사건번호")
    # A line is read alone, so that a stray quotation mark in a 사건명 cannot swallow the rows after it.
    for number, line in _lines(text):
        try:
            if number > header_number and any(cells := _cells(line, delimiter)) and cells != names:
                yield case_record(dict(zip(names, cells, strict=False)))
        except InputError as error:
            yield bad_file(_BAD_LINE.format(number=number, problem=error.wording))
        except csv.Error as error:
            yield bad_file(_BAD_LINE.format(number=number, problem=error))


def read_json_lines(text: str) -> Rows:
    """The same fields as JSON objects, one a line, which may also hold 참조조문 and 참조판례."""
    for number, line in _lines(text):
        try:
            row = json.loads(line)
            yield case_record(
                {
                    key: unicodedata.normalize("NFC", str(value or "")).strip().encode().decode()
                    for key, value in row.items()
                }
            )
        except InputError as error:
            yield bad_file(_BAD_LINE.format(number=number, problem=error.wording))
        except (ValueError, AttributeError, RecursionError):
            yield bad_file(_BAD_LINE.format(number=number, problem=_NO_OBJECT))


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter)) if '"' in line else line.split(delimiter)
    return [cell.strip() for cell in cells]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line[0]) for number, line in enumerate(_LINE.finditer(text), start=1) if line[0].strip())
