"""Another library as a source to import: the one in a pack, or one of format 1, which is migrated this way."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from evaluator.core.files import sha256
from evaluator.law.authority import Recheck
from evaluator.law.library.case_rows import COLUMNS, checked_row, stored_case
from evaluator.law.library.collection import BATCH_FILES
from evaluator.law.library.editions import stored_editions
from evaluator.law.library.format import VERSION, connect, damaged, format_of
from evaluator.law.library.inputs import SourceFile
from evaluator.law.library.reading import FileOutcome
from evaluator.law.library.records import AnnexFile, CaseRecord, Edition, Link, Record, Version
from evaluator.law.library.seals import BrokenSealError, unseal
from evaluator.law.library.store import Store
from evaluator.law.library.writing import about, set_about
from evaluator.law.model import Annex, Overruling, Section

Reader = Callable[[sqlite3.Connection, Any], Sequence[Record]]
_LAWS_IN_A_BATCH = 20
_USUAL_BYTES = {_LAWS_IN_A_BATCH: 500_000, BATCH_FILES: 5_000, 20 * BATCH_FILES: 100}


@dataclass(frozen=True)
class LibraryBatch:
    path: Path
    read: Reader
    keys: Sequence[Any]

    def __iter__(self) -> Iterator[SourceFile]:
        with _reading(self.path) as database:
            for key in self.keys:
                yield SourceFile(f"{self.path}:{key}", self.read(database, key))


class OtherLibrary:
    def __init__(self, path: Path, known: sqlite3.Connection | None) -> None:
        self.name = str(path)
        self.digests: set[bytes] = set()
        self._path = path
        self._parts: list[tuple[Reader, list[Any], int]] = []
        self.unchanged = 0
        with _reading(path) as database:
            self._released = format_of(database) < VERSION
            for read, query, batch in _FORMAT_1 if self._released else _FORMAT_2:
                # The first column is a key, and the second tells whether the content is the same.
                have = {row[1] for row in known.execute(query)} if known and not self._released else set()
                rows = database.execute(query).fetchall()
                self._parts.append((read, [row[0] for row in rows if row[-1] not in have], batch))
                self.unchanged += len(rows) - len(self._parts[-1][1])
        self.files = sum(len(keys) for _, keys, _ in self._parts)
        self.size = sum(len(keys) * _USUAL_BYTES[batch] for _, keys, batch in self._parts)

    def batches(self) -> Iterator[LibraryBatch]:
        for read, keys, batch in self._parts:
            for start in range(0, len(keys), batch):
                yield LibraryBatch(self._path, read, keys[start : start + batch])

    def note(self, file: FileOutcome) -> None:
        pass

    def finish(self, store: Store) -> None:
        with _reading(self._path) as database:
            table = "editions" if self._released else "lineages"
            current_to = dict(database.execute(f"SELECT law_id, max(current_to) FROM {table} GROUP BY law_id"))
            rechecks = [
                Recheck.model_validate_json(recheck if self._released else unseal(recheck, "rechecks", authority))
                for authority, recheck in database.execute("SELECT * FROM rechecks")
            ]
            migrated = self._released or about(database, "migrated from")
        store.vouch(current_to)
        for recheck in rechecks:
            store.put_recheck(recheck)
        if migrated:
            set_about(store.database, "migrated from", 1)


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(connect(path)) as database:
        try:
            yield database
        except (sqlite3.Error, ValueError, TypeError, KeyError, zlib.error) as error:
            raise damaged(path, error) from None


def _law(database: sqlite3.Connection, law_id: str) -> list[Edition]:
    (content,) = database.execute("SELECT content FROM editions WHERE law_id = ?", (law_id,)).fetchone()
    texts = dict(database.execute("SELECT number, content FROM texts WHERE law_id = ?", (law_id,)))
    return stored_editions(law_id, content, texts)


def _decision(database: sqlite3.Connection, row_id: int) -> list[CaseRecord]:
    query = f"SELECT content, {COLUMNS} FROM decisions LEFT JOIN decision_texts ON decision = id WHERE id = ?"
    found = database.execute(query, (row_id,)).fetchone()
    return [stored_case(checked_row(found[1:]), found[0])]


def _annex(database: sqlite3.Connection, row_id: int) -> list[AnnexFile]:
    key, label, content = database.execute("SELECT * FROM annex_texts WHERE rowid = ?", (row_id,)).fetchone()
    return [AnnexFile(key, Annex.model_validate_json(unseal(content, "annex_texts", key, label)))]


def _released_law(database: sqlite3.Connection, law_id: str) -> list[Edition]:
    """In the order in which they were imported, so that a corrected copy wins."""

    @cache
    def text(digest: str) -> str:
        return _checked(database.execute("SELECT text FROM texts WHERE digest = ?", (digest,)).fetchone()[0], digest)

    editions = []
    query = "SELECT digest, version, contents FROM editions WHERE law_id = ? ORDER BY rowid"
    for digest, header, packed in database.execute(query, (law_id,)).fetchall():
        contents = json.loads(_checked(header + zlib.decompress(packed).decode(), digest)[len(header) :])
        articles = {number: text(key) for number, key in contents["articles"].items()}
        addenda = {(date.fromisoformat(day), number): text(key) for day, number, key in contents["addenda"]}
        editions.append(Edition(Version.model_validate_json(header), articles, addenda))
    return editions


def _released_decision(database: sqlite3.Connection, key: str) -> list[CaseRecord]:
    digest, court, decided, name, numbers = json.loads(key)
    texts = {"sections": [], "source": ""}
    if digest:
        (packed,) = database.execute("SELECT content FROM case_texts WHERE digest = ?", (digest,)).fetchone()
        texts = json.loads(_checked(zlib.decompress(packed).decode(), digest))
    sections = tuple(map(Section.model_validate, texts["sections"]))
    day = date.fromisoformat(decided) if decided else None
    return [CaseRecord(court, tuple(numbers.split(",")), day, name, sections, str(texts["source"]))]


def _released_overruling(database: sqlite3.Connection, key: str) -> list[CaseRecord]:
    by, numbers = json.loads(key)
    mark = Overruling.model_validate_json(by)
    links = tuple(Link("overruled", number, mark.mark) for number in numbers.split(","))
    return [CaseRecord(mark.court, (mark.number,), mark.decided, serial=f"변경 {mark.number} {mark.mark}", links=links)]


def _checked(text: str, digest: str) -> str:
    if not sha256(text).startswith(digest):
        raise BrokenSealError(f"altered: {digest}")
    return text


_FORMAT_2: tuple[tuple[Reader, str, int], ...] = (
    (_law, "SELECT law_id, substr(content, 1, 8) FROM editions", _LAWS_IN_A_BATCH),
    (_decision, "SELECT id, digest FROM decisions", BATCH_FILES),
    (_annex, "SELECT rowid, substr(content, 1, 8) FROM annex_texts", BATCH_FILES),
)
_FORMAT_1: tuple[tuple[Reader, str, int], ...] = (
    (_released_law, "SELECT DISTINCT law_id FROM editions", _LAWS_IN_A_BATCH),
    (
        _released_decision,
        """SELECT json_array(text_digest, court, decided, name, group_concat(number)) FROM cases
           LEFT JOIN case_texts ON digest = text_digest WHERE text_digest != ''
           GROUP BY text_digest, court, decided, name ORDER BY case_texts.rowid""",
        BATCH_FILES,
    ),
    (
        _released_decision,
        "SELECT json_array('', court, decided, name, number) FROM cases WHERE text_digest = ''",
        20 * BATCH_FILES,
    ),
    (
        _released_overruling,
        "SELECT json_array(overruling, group_concat(number)) FROM overrulings GROUP BY overruling",
        BATCH_FILES,
    ),
)
