"""Users' JSONL, CSV and Excel files, read a record at a time, so that one bad line stops no other."""

import codecs
import csv
import io
import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import charset_normalizer
from pydantic import BaseModel

from evaluator.core.errors import InputError
from evaluator.core.fields import explain, known_fields, plain_name, spellings
from evaluator.core.files import MEGABYTE
from evaluator.core.workbook import Row, read_sheets

MAX_RECORD = 4_000_000
"""Characters in one record, or in a whole file that is one JSON document."""
MAX_DEPTH = 20
HEADER_WITHIN = 20
"""Lines of titles and notes that may stand above a table's header."""

_TOO_LONG = f"longer than the limit of {MAX_RECORD:,} characters"
_TOO_DEEP = f"nested more than {MAX_DEPTH} deep"
_UNDECODED = re.compile("[\ud800-\udfff]")
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_ID = re.compile(r'\s*\{\s*"id"\s*:\s*"?([\w .:/#-]{1,200})["},]')

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class InputRecord(Generic[Model]):
    line: int
    value: Model
    sheet: str | None = None


@dataclass(frozen=True)
class BadLine:
    line: int
    id: str | None
    error: InputError
    """Its message names the file and the line."""


@dataclass(frozen=True)
class _Raw:
    line: int
    data: object
    """As much as could be read."""
    problem: str | None = None
    sheet: str | None = None


class _NoHeader(InputError):
    """No row names the fields that a record needs."""


def read_records(path: Path, model: type[Model]) -> Iterator[InputRecord[Model] | BadLine]:
    """Each record of a JSONL, JSON, CSV, TSV or xlsx file as a `model`.

    A file that cannot be read at all is an `InputError`. A table's cells reach the model as strings. An empty cell or
    a null counts as absent.
    """
    empty = True
    for raw in _read(path, model):
        empty = False
        problem = raw.problem or _fault(raw.data)
        if problem is None:
            try:
                record = InputRecord(raw.line, model.model_validate(known_fields(raw.data, model)), raw.sheet)
            except ValueError as refusal:
                problem = explain(refusal)
            else:
                yield record
                continue
        error = InputError("BAD_LINE", f"{place(path, raw.line, raw.sheet)}: {problem}.")
        yield BadLine(raw.line, _id_of(raw.data), error)
    if empty:
        raise InputError("NO_RECORDS", f"{path}: holds no records.")


def place(path: Path, line: int, sheet: str | None) -> str:
    return f"{path}, sheet {sheet}, row {line}" if sheet else f"{path}, line {line}"


def _id_of(data: object) -> str | None:
    given = data.get("id") if isinstance(data, Mapping) else None
    return str(given) if isinstance(given, str | int) and not _fault(given) else None


def _fault(data: object, depth: int = 0) -> str | None:
    if isinstance(data, str):
        return "holds bytes that are not text; save the file as UTF-8" if _UNDECODED.search(data) else None
    if not isinstance(data, dict | list):
        return None
    if depth == MAX_DEPTH:
        return _TOO_DEEP
    for part in data.values() if isinstance(data, dict) else data:
        if fault := _fault(part, depth + 1):
            return fault
    return None


def _read(path: Path, model: type[BaseModel]) -> Iterator[_Raw]:
    try:
        with io.BufferedReader(io.FileIO(path), MEGABYTE) as file:
            if file.peek().startswith(b"PK\x03\x04"):
                yield from _workbook(path, model)
                return
            if file.peek().startswith((b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
                problem = "an archive, an old .xls or a workbook with a password. Save it as .xlsx, CSV or JSONL"
                raise InputError("NOT_TEXT", f"{path}: {problem}.")
            lines = _lines(io.TextIOWrapper(file, _encoding(file.peek()), errors="surrogateescape"))
            head = list(itertools.islice(lines, HEADER_WITHIN))
            first = next((line.strip() for line in head if line.strip()), "")
            lines = itertools.chain(head, lines)
            suffix = path.suffix.lower()
            if first == "{" or (first.startswith("[") and suffix == ".json") or first == "[" or first[:2] == "[{":
                yield from _json_document(lines, path)
            elif not first or suffix in (".jsonl", ".ndjson", ".json") or any(line[:1] == "{" for line in head[:2]):
                yield from (_json_line(number, line) for number, line in enumerate(lines, 1) if line.strip())
            else:
                yield from _table(lines, head, model, path)
    except FileNotFoundError:
        raise InputError("FILE_NOT_FOUND", f"{path}: no such file.") from None
    except OSError as error:
        raise InputError("FILE_UNREADABLE", f"{path}: cannot be read ({error.strerror}).") from None
    except UnicodeError:
        raise InputError("NOT_TEXT", f"{path}: its UTF-16 is damaged. Save it as UTF-8.") from None


def _encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"
    whole_lines = head if len(head) < MEGABYTE else head.rpartition(b"\n")[0]
    match = charset_normalizer.from_bytes(whole_lines, cp_isolation=["utf_8", "cp949"], threshold=1.0).best()
    return match.encoding if match else "utf_8"


def _lines(text: io.TextIOWrapper) -> Iterator[str]:
    """The lines, each cut just past the limit. Files joined end to end have a byte order mark on later lines too."""
    while line := text.readline(MAX_RECORD + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_RECORD)
        yield line if len(line) > MAX_RECORD else line.lstrip("\ufeff")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        repeated = next(key for (key, _), kept in itertools.zip_longest(pairs, data) if key != kept)
        raise ValueError(f"'{repeated}' is given twice")
    return data


_JSON = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)


def _json_problem(error: ValueError | RecursionError) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
    return _TOO_DEEP if isinstance(error, RecursionError) else str(error)


def _json_line(number: int, line: str) -> _Raw:
    problem = _TOO_LONG
    if len(line) <= MAX_RECORD:
        try:
            return _Raw(number, _JSON.decode(line.strip().removesuffix(",")))
        except (ValueError, RecursionError) as error:
            problem = _json_problem(error)
    named = _ID.match(line)
    return _Raw(number, named and {"id": named[1]}, problem)


def _json_document(lines: Iterable[str], path: Path) -> Iterator[_Raw]:
    """An array of records, or records that each run over several lines. Nothing past a fault in these can be read."""
    buffer = io.StringIO()
    for line in lines:
        if buffer.write(line) and buffer.tell() > MAX_RECORD:
            raise InputError("FILE_TOO_LARGE", f"{path}: {_TOO_LONG} for one JSON document. Write a record a line.")
    text = buffer.getvalue().rstrip()
    if text.lstrip().startswith("["):
        text = text.replace("[", " ", 1).removesuffix("]")
    number, start, end = 1, 0, 0
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        number += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            data, end = _JSON.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            yield _Raw(getattr(error, "lineno", number), None, f"{_json_problem(error)}; the rest was not read")
            return
        yield _Raw(number, data)


def _header(rows: Sequence[Row], model: type[BaseModel], path: Path) -> tuple[int, list[str]]:
    """Which of the rows names the most of the model's fields, and its columns."""
    names = spellings(model)
    readings = [[names.get(plain_name(cell), cell) for cell in cells] for _, cells in rows]
    columns = max(readings, key=lambda reading: len(names.keys() & reading), default=[])
    required = [field.alias or name for name, field in model.model_fields.items() if field.is_required()]
    if missing := [name for name in required if name not in columns]:
        problem = f"no column '{missing[0]}'. Give JSONL, or a table whose header names {', '.join(required)}"
        raise _NoHeader("BAD_HEADER", f"{path}: {problem}.")
    index = readings.index(columns)
    if repeated := [name for name in names if columns.count(name) > 1]:
        problem = f"two columns are named '{repeated[0]}', or mean it. Keep one"
        raise InputError("BAD_HEADER", f"{path}, line {rows[index][0]}: {problem}.")
    return index, columns


def _table(lines: Iterator[str], head: list[str], model: type[BaseModel], path: Path) -> Iterator[_Raw]:
    csv.field_size_limit(MAX_RECORD + 1)
    readings = [
        (separator, (number, row))
        for number, line in enumerate(head, 1)
        for separator in ",;\t|"
        for row in csv.reader([line], delimiter=separator, skipinitialspace=True)
    ]
    index, columns = _header([row for _, row in readings], model, path)
    separator, (header_line, header) = readings[index]
    body = itertools.islice(lines, header_line, None)
    rows = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number = header_line + rows.line_num + 1
        try:
            cells = [cell.strip() for cell in next(rows)]
        except StopIteration:
            return
        except csv.Error as error:
            last = header_line + rows.line_num
            yield _Raw(number, None, f"cannot be read up to line {last} ({error}); check its quotation marks")
            continue
        data = _cells(columns, cells, header)
        if sum(map(len, cells)) >= MAX_RECORD:
            yield _Raw(number, data, _TOO_LONG)
        elif any(cells[len(columns) :]):
            yield _Raw(number, data, f"more cells than the header has; put text that holds {separator!r} in quotes")
        elif data:
            yield _Raw(number, data)


def _workbook(path: Path, model: type[BaseModel]) -> Iterator[_Raw]:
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
                yield _Raw(number, data, sheet=sheet)
    if refusals and len(refusals) == len(sheets):
        raise refusals[0]


def _cells(columns: Sequence[str], cells: Sequence[str], header: Sequence[str]) -> dict[str, str]:
    """A row's filled cells. Tables that were joined end to end repeat the header, which holds none."""
    if all(plain_name(cell) == plain_name(name) for cell, name in zip(cells, header, strict=False)):
        return {}
    return {column: cell for column, cell in zip(columns, cells, strict=False) if cell}
