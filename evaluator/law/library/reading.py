"""From a batch of source files to the rows that they add. It touches no library, and runs in workers."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from evaluator.core.errors import InputError
from evaluator.core.files import decode
from evaluator.core.types import Text
from evaluator.law.library import api, cases, markdown, rules
from evaluator.law.library.case_rows import CaseRows, case_rows
from evaluator.law.library.editions import dump_editions
from evaluator.law.library.inputs import SourceFile
from evaluator.law.library.records import AnnexFile, CaseRecord, Edition, Record, Version, bad_file
from evaluator.law.library.seals import seal

_ABOUT_THE_COLLECTION = re.compile(
    r"(?:^|/)(?:readme|licen[sc]e|contributing|changelog|metadata|stats)(?:\.\w+)+$", re.IGNORECASE
)
_UNKNOWN_FORMAT = Text(
    ko="legalize-kr, precedent-kr, constitution-kr, regulate-kr의 Markdown, law.go.kr의 XML·JSON, 판례 목록 가운데 "
    "어느 것도 아닙니다.",
    en="not legalize-kr, precedent-kr, constitution-kr or regulate-kr Markdown, law.go.kr XML or JSON, or an index "
    "of decisions.",
)
_OTHER_ATTACHMENT = Text(ko="별표나 별지가 아닌 첨부입니다.", en="is an attachment that is neither a 별표 nor a 별지.")
_HALF_A_CHARACTER = Text(ko="문자가 아닌 이스케이프가 들어 있습니다.", en="holds an escape that is no character.")
_NO_ROWS = Text(ko="머리글만 있고 행이 없습니다.", en="has a header and no rows.")
_BAD_LINES = Text(
    ko="{first} 잘못된 행은 {count:,}개이고, 나머지는 가져왔습니다.",
    en="{first} Bad lines: {count:,}; any others went in.",
)


class FileOutcome(NamedTuple):
    name: str
    digest: bytes
    read: bool = False
    """Some or all of it went in."""
    loose_copy_of: str | None = None
    """The version or decision that it holds, unless it comes from a clone's history."""
    law_id: str | None = None
    day: str | None = None
    """With `law_id`, the law and date of a file whose collection vouches for it."""
    error: InputError | None = None
    passed_over: bool = False
    """It is no source, and its `error` is no problem."""


@dataclass
class Delivery:
    files: list[FileOutcome] = field(default_factory=list)
    editions: list[tuple[Version, bytes]] = field(default_factory=list)
    """For each 법령ID, its newest version, and all its editions in this batch."""
    cases: list[CaseRows] = field(default_factory=list)
    annexes: list[tuple[str, str, bytes]] = field(default_factory=list)


def read_batch(batch: Iterable[SourceFile]) -> Delivery:
    delivery = Delivery()
    editions: defaultdict[str, list[Edition]] = defaultdict(list)
    for file in batch:
        records, error = _records(file)
        for record in records:
            if isinstance(record, Edition):
                editions[record.version.law_id].append(record)
            elif isinstance(record, CaseRecord):
                delivery.cases.append(case_rows(record))
            else:
                place = (record.law_key, f"{record.annex.kind} {record.annex.number}")
                delivery.annexes.append((*place, seal(record.annex.model_dump_json(), "annex_texts", *place)))
        delivery.files.append(_outcome(file, records, error))
    for law_id, own in editions.items():
        newest = max((edition.version for edition in reversed(own)), key=lambda version: version.act)
        delivery.editions.append((newest, seal(dump_editions(own), "pending", law_id)))
    return delivery


def read_source(path: str, data: bytes) -> Iterable[Record | InputError]:
    """What a file holds. An error among them stands for one bad line of a table."""
    text = _text(data)
    if markdown.has_front_matter(text):
        return [markdown.read_markdown(text)]
    if text.startswith(("<?xml", "<법령")):
        return [api.read_xml(text)]
    if text.startswith("{"):
        return cases.read_json_lines(text) if path.lower().endswith((".jsonl", ".jsonl.gz")) else [api.read_json(text)]
    if rules.is_annex_file(path := unicodedata.normalize("NFC", path)):
        if annex := rules.annex_file(path, text):
            return [annex]
        raise InputError("NOT_AN_ANNEX", _OTHER_ATTACHMENT)
    if header := cases.table_header(text):
        return cases.read_table(text, *header)
    raise InputError("UNKNOWN_FORMAT", _UNKNOWN_FORMAT)


def _text(data: bytes) -> str:
    # Telling encodings apart costs several times as much as all the rest, and the public sources are UTF-8.
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = ""
    if not text or "\0" in text[:100]:
        try:
            text = decode(data, "")
        except InputError as error:
            wording = Text(ko=error.wording.ko.removeprefix(": "), en=error.message.removeprefix(": "))
            raise InputError(error.code, wording) from None
    if b"\r" in data:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.removeprefix("\ufeff").lstrip()
    return text if markdown.is_composed_statute(text) else unicodedata.normalize("NFC", text)


def _records(file: SourceFile) -> tuple[list[Record], InputError | None]:
    if isinstance(file.content, InputError):
        return [], file.content
    if not isinstance(file.content, bytes):
        return list(file.content), None
    try:
        found = list(read_source(file.path, file.content))
    except InputError as error:
        return [], error
    except UnicodeEncodeError:
        return [], bad_file(_HALF_A_CHARACTER)
    records = [record for record in found if not isinstance(record, InputError)]
    if faults := [record for record in found if isinstance(record, InputError)]:
        return records, bad_file(_BAD_LINES.format(first=faults[0].wording, count=len(faults)))
    return records, None if records else bad_file(_NO_ROWS)


def _outcome(file: SourceFile, records: list[Record], error: InputError | None) -> FileOutcome:
    if error:
        no_source = error.code == "NOT_AN_ANNEX" or (file.committed and error.code == "UNKNOWN_FORMAT")
        passed_over = no_source or bool(_ABOUT_THE_COLLECTION.search(file.path))
        return FileOutcome(file.name, file.digest, read=bool(records), error=error, passed_over=passed_over)
    record = records[0]
    copy_of = None if file.committed or len(records) > 1 else _identity(record)
    if isinstance(record, Edition) and record.version.origin != "law.go.kr":
        return FileOutcome(
            file.name, file.digest, True, copy_of, record.version.law_id, str(record.version.promulgated)
        )
    return FileOutcome(file.name, file.digest, True, copy_of)


def _identity(record: Record) -> str:
    if isinstance(record, AnnexFile):
        return f"{record.law_key}|{record.annex.kind}|{record.annex.number}"
    return record.version.identity if isinstance(record, Edition) else f"{record.court}|{record.numbers[0]}"
