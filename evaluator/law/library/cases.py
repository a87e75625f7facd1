"""Decisions: their numbers, the decisions that they overrule, and the tables that list them."""

import csv
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import islice

from evaluator.core.errors import InputError
from evaluator.core.text import squeeze
from evaluator.law.citations.parser import find_citations
from evaluator.law.citations.types import CaseCitation
from evaluator.law.library.records import CaseRecord, bad_file, date_field, require
from evaluator.law.model import Overruling, Section

# Only these can overrule, and only their own. Another court's 참조판례 would merely report that it had happened.
_OVERRULING_COURTS = ("대법원", "헌법재판소")
_MARK = re.compile(
    r"[(,:] \s? (?: 판례 | 일부 | 본 \s? (?:판결|결정) 으?로 )? \s? (변경|폐기) \s? (?=[),/]|$)", re.VERBOSE
)
_SERIES = r"\d{2,4}[가-힣]{1,4}"
_NUMBER = re.compile(rf"(?<!\d) (?P<series>{_SERIES}) (?P<first>\d+) | , (?!{_SERIES}\d) (?P<more>\d+)", re.VERBOSE)
_ONE_NUMBER = re.compile(rf"{_SERIES}\d+")
_ASIDE = re.compile(r"\([^()]*\)")
_COLUMN = re.compile(r'(?:^|[\t,;])[" ]*(?:사건 ?번호|법원명)[" ]*(?:[\t,;]|$)')
_HEADER_WITHIN = 10_000
_LINE = re.compile(r"[^\n]*\n|[^\n]+")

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
    court, numbers = fields["법원명"], case_numbers(fields["사건번호"])
    decided = date_field(fields, "선고일자")
    references = next((part.text for part in sections if part.name == "참조판례"), fields.get("참조판례", ""))
    return CaseRecord(
        court=court,
        numbers=numbers,
        decided=decided,
        name=fields.get("사건명", ""),
        sections=sections,
        source=", ".join(filter(None, ("precedent-kr", fields.get("출처")))) if sections else "",
        overrules=tuple(_overruled(references, court, numbers, decided)),
    )


def _overruled(
    references: str, court: str, numbers: tuple[str, ...], decided: date | None
) -> Iterator[tuple[str, Overruling]]:
    """In 참조판례, `(변경)` or `(폐기)` follows each precedent that this decision departs from."""
    if court not in _OVERRULING_COURTS or not _MARK.search(references):
        return
    cited = [citation for citation in find_citations([references]) if isinstance(citation, CaseCitation)]
    for citation, following in zip(cited, [*cited[1:], None], strict=False):
        mark = _MARK.search(references[citation.start : following.start if following else None])
        later = bool(decided and citation.decided and citation.decided > decided)
        if mark and not later and citation.court in (court, None) and citation.number not in numbers:
            overruling = Overruling(court=court, number=numbers[0], decided=decided, mark=mark[1])
            yield from ((number, overruling) for number in (citation.number, *citation.merged))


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
        except (InputError, csv.Error) as error:
            yield bad_file(f"line {number}: {error}")


def read_json_lines(text: str) -> Rows:
    """The same fields as JSON objects, one a line, which may also hold 참조판례."""
    for number, line in _lines(text):
        try:
            row = json.loads(line)
            yield case_record(
                {key: unicodedata.normalize("NFC", str(value or "")).strip() for key, value in row.items()}
            )
        except InputError as error:
            yield bad_file(f"line {number}: {error}")
        except (ValueError, AttributeError, RecursionError):
            yield bad_file(f"line {number}: is not a JSON object.")


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter)) if '"' in line else line.split(delimiter)
    return [cell.strip() for cell in cells]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line[0]) for number, line in enumerate(_LINE.finditer(text), start=1) if line[0].strip())
