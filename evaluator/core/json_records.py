"""The records of a JSONL file, or of one JSON document."""

import io
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from evaluator.core.errors import InputError, InvalidValue
from evaluator.core.fields import GIVEN_TWICE, explain
from evaluator.core.raw_records import MAX_RECORD, TOO_DEEP, TOO_LONG, RawRecord
from evaluator.core.types import Text

_NOT_JSON = Text(
    ko="올바른 JSON이 아닙니다({column}번째 글자, {cause})", en="not valid JSON ({cause} at column {column})"
)
_REST_NOT_READ = Text(ko="{problem}. 그 뒤는 읽지 않았습니다", en="{problem}; the rest was not read")
_DOCUMENT_TOO_LONG = Text(
    ko="{path}: JSON 문서 하나의 {problem}. 한 줄에 한 건씩 적으십시오.",
    en="{path}: {problem} for one JSON document. Write a record a line.",
)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_ID = re.compile(r'\s*\{\s*"id"\s*:\s*"?([\w .:/#-]{1,200})["},]')


def json_records(lines: Iterable[str], first: str, path: Path) -> Iterator[RawRecord]:
    """`first` is the first line that holds anything. It shows whether records run over several lines."""
    if first == "{" or first == "[" or first.startswith("[{") or (first[:1] == "[" and path.suffix.lower() == ".json"):
        return _json_document(lines, path)
    return (_json_line(number, line) for number, line in enumerate(lines, 1) if line.strip())


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        repeated = next(key for (key, _), kept in itertools.zip_longest(pairs, data) if key != kept)
        raise InvalidValue(GIVEN_TWICE.format(name=repeated))
    return data


_JSON = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)


def _json_problem(error: ValueError | RecursionError) -> Text:
    if isinstance(error, json.JSONDecodeError):
        return _NOT_JSON.format(cause=error.msg.removesuffix(" at"), column=error.colno)
    return TOO_DEEP if isinstance(error, RecursionError) else explain(error)


def _json_line(number: int, line: str) -> RawRecord:
    problem = TOO_LONG
    if len(line) <= MAX_RECORD:
        try:
            return RawRecord(number, _JSON.decode(line.strip().removesuffix(",")))
        except (ValueError, RecursionError) as error:
            problem = _json_problem(error)
    named = _ID.match(line)
    return RawRecord(number, named and {"id": named[1]}, problem)


def _json_document(lines: Iterable[str], path: Path) -> Iterator[RawRecord]:
    """An array of records, or records that each run over several lines. Nothing past a fault in these can be read."""
    buffer = io.StringIO()
    for line in lines:
        if buffer.write(line) and buffer.tell() > MAX_RECORD:
            raise InputError("FILE_TOO_LARGE", _DOCUMENT_TOO_LONG.format(path=path, problem=TOO_LONG))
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
            yield RawRecord(getattr(error, "lineno", number), None, _REST_NOT_READ.format(problem=_json_problem(error)))
            return
        yield RawRecord(number, data)
