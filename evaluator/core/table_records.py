"""The records of a CSV, TSV or Excel table, under the header that names a model's fields."""

import csv
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel

from evaluator.core.errors import InputError
from evaluator.core.fields import plain_name, spellings
from evaluator.core.raw_records import MAX_RECORD, TOO_LONG, RawRecord
from evaluator.core.types import Text
from evaluator.core.workbook import Row, read_sheets

HEADER_WITHIN = 20
"""Lines of titles and notes that may stand above a table's header."""

_NO_COLUMN = Text(
    ko="{path}: '{name}' 열이 없습니다. 머리글에 {required} 열이 있는 표나 JSONL 파일을 주십시오.",
    en="{path}: no column '{name}'. Give JSONL, or a table whose header names {required}.",
)
_TWO_COLUMNS = Text(
    ko="{path}, {line}행: '{name}'을(를) 뜻하는 열이 둘입니다. 하나만 남기십시오.",
    en="{path}, line {line}: two columns are named '{name}', or mean it. Keep one.",
)
_UNREADABLE = Text(
    ko="{line}행까지 읽을 수 없습니다({cause}). 따옴표를 확인하십시오",
    en="cannot be read up to line {line} ({cause}); check its quotation marks",
)
_MORE_CELLS = Text(
    ko="머리글보다 칸이 많습니다. {separator!r}이(가) 든 글은 따옴표로 묶으십시오",
    en="more cells than the header has; put text that holds {separator!r} in quotes",
)


class _NoHeader(InputError):
    """No row names the fields that a record needs."""


def _header(rows: Sequence[Row], model: type[BaseModel], path: Path) -> tuple[int, list[str]]:
    """Which of the rows names the most of the model's fields, and its columns."""
    names = spellings(model)
    readings = [[names.get(plain_name(cell), cell) for cell in cells] for _, cells in rows]
    columns = max(readings, key=lambda reading: len(names.keys() & reading), default=[])
    required = [field.alias or name for name, field in model.model_fields.items() if field.is_required()]
    if missing := [name for name in required if name not in columns]:
        raise _NoHeader("BAD_HEADER", _NO_COLUMN.format(path=path, name=missing[0], required=", ".join(required)))
    index = readings.index(columns)
    if repeated := [name for name in names if columns.count(name) > 1]:
        raise InputError("BAD_HEADER", _TWO_COLUMNS.format(path=path, line=rows[index][0], name=repeated[0]))
    return index, columns


def table_records(lines: Iterator[str], model: type[BaseModel], path: Path) -> Iterator[RawRecord]:
    csv.field_size_limit(MAX_RECORD + 1)
    head = list(itertools.islice(lines, HEADER_WITHIN))
    readings = [
        (separator, (number, row))
        for number, line in enumerate(head, 1)
        if len(line) <= MAX_RECORD
        for separator in ",;\t|"
        for row in csv.reader([line], delimiter=separator, skipinitialspace=True)
    ]
    index, columns = _header([row for _, row in readings], model, path)
    separator, (header_line, header) = readings[index]
    body = itertools.islice(itertools.chain(head, lines), header_line, None)
    rows = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number = header_line + rows.line_num + 1
        try:
            cells = [cell.strip() for cell in next(rows)]
        except StopIteration:
            return
        except csv.Error as error:
            last = header_line + rows.line_num
            yield RawRecord(number, None, _UNREADABLE.format(line=last, cause=error))
            continue
        data = _cells(columns, cells, header)
        if sum(map(len, cells)) >= MAX_RECORD:
            yield RawRecord(number, data, TOO_LONG)
        elif any(cells[len(columns) :]):
            yield RawRecord(number, data, _MORE_CELLS.format(separator=separator))
        elif data:
            yield RawRecord(number, data)


def workbook_records(path: Path, model: type[BaseModel]) -> Iterator[RawRecord]:
    """Every sheet that has the header. The others are notes."""
    sheets, refusals = read_sheets(path), []
    for sheet, rows in sheets.items():
        try:
            index, columns = _header(rows[:HEADER_WITHIN], model, path)
        except _NoHeader as error:
            refusals.append(error)
            continue
        for number, cells in rows[index + 1 :]:
            if data := _cells(columns, cells, rows[index][1]):
                yield RawRecord(number, data, sheet=sheet)
    if refusals and len(refusals) == len(sheets):
        raise refusals[0]


def _cells(columns: Sequence[str], cells: Sequence[str], header: Sequence[str]) -> dict[str, str]:
    """A row's filled cells. Tables that were joined end to end repeat the header, which holds none."""
    if all(plain_name(cell) == plain_name(name) for cell, name in zip(cells, header, strict=False)):
        return {}
    return {column: cell for column, cell in zip(columns, cells, strict=False) if cell}
