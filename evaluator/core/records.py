"""Users' JSONL and CSV files, read a record at a time, so that one bad line stops no other."""

import codecs
import csv
import difflib
import io
import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

import charset_normalizer
from pydantic import BaseModel, ValidationError

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE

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
_PLAIN_WORDS = {"tuple_type": "expected a list", "model_type": "expected an object", "string_type": "expected text"}

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Record(Generic[Model]):
    line: int
    value: Model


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


def read_records(path: Path, model: type[Model]) -> Iterator[Record[Model] | BadLine]:
    """Each record of a JSONL, JSON, CSV or TSV file as a `model`. A file that cannot be read at all is an `InputError`.

    A table's cells reach the model as strings. An empty cell or a null counts as absent.
    """
    empty = True
    for raw in _read(path, model):
        empty = False
        problem = raw.problem or _fault(raw.data)
        if problem is None:
            try:
                record = Record(raw.line, model.model_validate(known_fields(raw.data, model)))
            except ValueError as error:
                problem = explain(error)
            else:
                yield record
                continue
        yield BadLine(raw.line, _id_of(raw.data), InputError("BAD_LINE", f"{path}, line {raw.line}: {problem}."))
    if empty:
        raise InputError("NO_RECORDS", f"{path}: holds no records.")


def known_fields(data: object, model: type[BaseModel]) -> object:
    """`data` under the model's own field names, without the fields that the user keeps for other ends.

    A name that is nearly a field's is refused: dropping it would silently lose what the user meant to give.
    """
    if not isinstance(data, Mapping):
        return data
    names, texts = _fields(model)
    known: dict[str, object] = {}
    for key, value in data.items():
        name = names.get(key) or names.get(_plain_name(key))
        if name in known:
            raise ValueError(f"'{name}' is given twice")
        if name is None:
            meant = _nearest(key, model)
            if meant and meant not in map(_plain_name, data):
                raise ValueError(f"unknown field '{key}'; write '{names[meant]}' if that is meant")
        elif value is not None:
            known[name] = str(value) if name in texts and type(value) in (int, float) else value
    return known


def explain(error: ValueError) -> str:
    """Why a model refused a record, in a few plain words."""
    if not isinstance(error, ValidationError):
        return str(error)
    fault = max(error.errors(), key=lambda each: len(each["loc"]))
    # The parts of a location that are no field's name say which member of a union was tried.
    parts = [str(part) for part in fault["loc"] if re.fullmatch(r"(?!(?:str|int|float)$)[a-z\d_]+", str(part))]
    field = ".".join(parts)
    if fault["type"] == "missing":
        return f"'{field}' is missing"
    problem = _PLAIN_WORDS.get(fault["type"]) or fault["msg"].removeprefix("Value error, ").rstrip(".")
    return f"'{field}': {problem}" if field else problem


@cache
def _fields(model: type[BaseModel]) -> tuple[dict[str, str], set[str]]:
    """The fields by their names and plain names, and those of them that hold text."""
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    names = {spelling: name for name in fields for spelling in (name, _plain_name(name))}
    return names, {name for name, field in fields.items() if field.annotation in (str, str | None)}


def _plain_name(key: object) -> str:
    return re.sub(r"[\W_]", "", str(key)).casefold()


def _nearest(key: object, model: type[BaseModel]) -> str | None:
    plain = [_plain_name(name) for name in _fields(model)[0]]
    return next(iter(difflib.get_close_matches(_plain_name(key), plain, n=1, cutoff=0.82)), None)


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
            if file.peek().startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
                raise InputError("NOT_TEXT", f"{path}: a workbook or an archive. Save it as CSV or JSONL.")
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
                yield from _table(lines, *_header(head, model, path))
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


def _header(head: list[str], model: type[BaseModel], path: Path) -> tuple[int, str, list[str]]:
    """The line that names the most of the model's fields: its number, its separator, and its columns."""
    csv.field_size_limit(MAX_RECORD + 1)
    names = _fields(model)[0]
    readings = [
        (number, separator, [names.get(_plain_name(cell), cell) for cell in row])
        for number, line in enumerate(head, 1)
        for separator in ",;\t|"
        for row in csv.reader([line], delimiter=separator, skipinitialspace=True)
    ]
    number, separator, columns = max(readings, key=lambda reading: len(names.keys() & reading[2]))
    required = [field.alias or name for name, field in model.model_fields.items() if field.is_required()]
    if missing := [name for name in required if name not in columns]:
        problem = f"no column '{missing[0]}'. Give JSONL, or a table whose header names {', '.join(required)}"
        raise InputError("BAD_HEADER", f"{path}: {problem}.")
    if repeated := [name for name in names if columns.count(name) > 1]:
        raise InputError("BAD_HEADER", f"{path}, line {number}: two columns are named '{repeated[0]}'. Keep one.")
    return number, separator, columns


def _table(lines: Iterator[str], header_line: int, separator: str, columns: list[str]) -> Iterator[_Raw]:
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
        data = {column: cell for column, cell in zip(columns, cells, strict=False) if cell}
        if sum(map(len, cells)) >= MAX_RECORD:
            yield _Raw(number, data, _TOO_LONG)
        elif any(cells[len(columns) :]):
            yield _Raw(number, data, f"more cells than the header has; put text that holds {separator!r} in quotes")
        elif data and list(map(_plain_name, cells)) != list(map(_plain_name, columns)):
            yield _Raw(number, data)
