"""Users' JSONL, CSV and Excel files, read a record at a time, so that one bad line stops no other."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel

from evaluator.core.errors import InputError
from evaluator.core.fields import explain, known_fields
from evaluator.core.files import MEGABYTE, decode, read_bytes
from evaluator.core.json_records import json_records
from evaluator.core.raw_records import MAX_DEPTH, TOO_DEEP, RawRecord
from evaluator.core.table_records import table_records, workbook_records
from evaluator.core.types import Text

MAX_BYTES = 512 * MEGABYTE

_WORKBOOKS, _TABLES, _JSON = (".xlsx", ".xlsm"), (".csv", ".tsv"), (".jsonl", ".ndjson", ".json")
_UNDECODED = re.compile("[\ud800-\udfff]")
_BINARY_HEAD = re.compile(r"(?s).{0,7}[\0-\x08\x1a]")
_LINE = re.compile(r"(?!\Z)\ufeff*([^\r\n]*)(?:\r\n?|\n|\Z)")
"""Files that were joined end to end have a byte order mark on later lines too."""

_ON_LINE = Text(ko="{path}, {line}행", en="{path}, line {line}")
_IN_ROW = Text(ko="{path}, {sheet} 시트 {line}행", en="{path}, sheet {sheet}, row {line}")
_BAD_LINE = Text(ko="{place}: {problem}.", en="{place}: {problem}.")
_NO_RECORDS = Text(ko="{path}: 읽을 항목이 없습니다.", en="{path}: holds no records.")
_BAD_BYTES = Text(
    ko="글자가 아닌 바이트가 있습니다. UTF-8로 저장하십시오", en="holds bytes that are not text; save the file as UTF-8"
)
_BINARY = Text(
    ko="{path}: 텍스트 파일이 아닙니다(압축 파일, 옛 .xls, 확장자가 바뀐 통합 문서 등). .xlsx, CSV, JSONL로 "
    "저장하십시오.",
    en="{path}: not text, but perhaps an archive, an old .xls or a misnamed workbook. Save it as .xlsx, CSV or JSONL.",
)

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
        error = InputError("BAD_LINE", _BAD_LINE.format(place=place(path, raw.line, raw.sheet), problem=problem))
        yield BadLine(raw.line, _id_of(raw.data), error)
    if empty:
        raise InputError("NO_RECORDS", _NO_RECORDS.format(path=path))


def place(path: Path, line: int, sheet: str | None) -> Text:
    return (_IN_ROW if sheet else _ON_LINE).format(path=path, sheet=sheet, line=line)


def _id_of(data: object) -> str | None:
    given = data.get("id") if isinstance(data, Mapping) else None
    return str(given) if isinstance(given, str | int) and not _fault(given) else None


def _fault(data: object, depth: int = 0) -> Text | None:
    if isinstance(data, str):
        return _BAD_BYTES if _UNDECODED.search(data) else None
    if not isinstance(data, dict | list):
        return None
    if depth == MAX_DEPTH:
        return TOO_DEEP
    for part in data.values() if isinstance(data, dict) else data:
        if fault := _fault(part, depth + 1):
            return fault
    return None


def _read(path: Path, model: type[BaseModel]) -> Iterator[RawRecord]:
    """The suffix tells the format. For a pipe or any other suffix, the first character does."""
    suffix = path.suffix.lower()
    if suffix in _WORKBOOKS:
        return workbook_records(path, model)
    text = _text(path)
    first = next((line.strip() for line in _lines(text) if line.strip()), "")
    if not first or suffix in _JSON or (suffix not in _TABLES and first[0] in "{["):
        return json_records(_lines(text), first, path)
    return table_records(_lines(text), model, path)


def _text(path: Path) -> str:
    data = read_bytes(path, MAX_BYTES)
    try:
        text = decode(data, path)
    except InputError:
        text = data.decode(errors="surrogateescape")  # A few damaged bytes then spoil only their own lines.
    if _BINARY_HEAD.match(text):
        raise InputError("NOT_TEXT", _BINARY.format(path=path))
    return text


def _lines(text: str) -> Iterator[str]:
    return (f"{line[1]}\n" for line in _LINE.finditer(text))
