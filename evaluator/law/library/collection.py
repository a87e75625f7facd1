"""What one path holds that the library lacks, as batches for the workers."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Protocol

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE
from evaluator.law.library.clones import Change, Clone, CloneBatch
from evaluator.law.library.inputs import SourceFile, find_inputs, read_entries
from evaluator.law.library.reading import FileOutcome
from evaluator.law.library.rules import is_annex_file
from evaluator.law.library.seals import digest, seal, to_json, unseal
from evaluator.law.library.store import Store

BATCH_FILES = 400
_BATCH_BYTES = 4 * MEGABYTE
# Git would take as long to tell the sizes as to print the files.
_USUAL_BYTES = 20_000


class ImportSource(Protocol):
    name: str
    files: int
    """Those that are to be read."""
    size: int
    """Roughly their bytes."""
    unchanged: int
    """Those that were read before."""
    digests: set[bytes]

    def batches(self) -> Iterator[Iterable[SourceFile]]: ...

    def note(self, file: FileOutcome) -> None:
        """Hear how one of its files fared."""

    def finish(self, store: Store) -> None:
        """Record what is known only once all its files are in."""


class FileCollection:
    """A file, archive, folder or clone. Making one lists it, and `known` is the library that it is compared with."""

    def __init__(self, path: Path, known: sqlite3.Connection | None) -> None:
        self.name = str(path)
        self.files = self.size = self.unchanged = 0
        self.digests: set[bytes] = set()
        self._known = known
        self._laws: dict[str, str] = {}
        """The day of the newest version of each law in it."""
        self._clones: list[tuple[Clone, list[list[Change]]]] = []
        self._unreadable: list[SourceFile] = []
        self._whole = True
        files, folders = find_inputs(path)
        committed = {file for folder in folders for file in self._add_clone(folder)}
        self._new: set[bytes] = set()
        self._paths = [file for file in files if file not in committed and self._add_file(file)]

    def batches(self) -> Iterator[Iterable[SourceFile]]:
        """Of two copies of one version the later wins, so the history comes before the files in the work tree."""
        for clone, files in self._clones:
            changes: list[Change] = []
            for versions in files:
                changes += versions
                if len(changes) >= BATCH_FILES or versions is files[-1]:
                    yield CloneBatch(clone.folder, changes)
                    changes = []
        batch, size = list(self._unreadable), 0
        for entry in (_with_digest(entry) for path in self._paths for entry in read_entries(path)):
            if entry.digest in self._new or entry.digest not in self.digests:
                batch.append(entry)
                size += len(entry.content) if isinstance(entry.content, bytes) else 0
            if len(batch) >= BATCH_FILES or size >= _BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def note(self, file: FileOutcome) -> None:
        self._meet(file.law_id, file.day)
        if file.error and file.error.code == "HISTORY_UNREADABLE":
            self._whole = False

    def finish(self, store: Store) -> None:
        """A copy of a source is taken at one moment, so its newest act dates all its laws."""
        rules = {law_id: day for law_id, day in self._laws.items() if law_id.startswith("rule:")}
        statutes = {law_id: day for law_id, day in self._laws.items() if law_id not in rules}
        # A rule is dated by its commencement alone, which may lie after the day of the copy.
        taken = str(min((date.today(), *(clone.committed for clone, _ in self._clones[:1]))))
        store.vouch(dict.fromkeys(statutes, max(statutes.values(), default="")))
        store.vouch(dict.fromkeys(rules, max((day for day in rules.values() if day <= taken), default="")))
        for clone, _ in self._clones:
            # A shallow clone may be deepened later, under the same head.
            if self._whole and not clone.shallow:
                key = (clone.head, clone.prefix)
                laws = seal(to_json(self._laws), "clones", *key)
                store.database.execute("INSERT OR IGNORE INTO clones VALUES (?, ?, ?)", (*key, laws))
                for earlier in self._heads(store.database, clone):
                    if earlier != clone.head:
                        store.database.execute("DELETE FROM clones WHERE (head, folder) = (?, ?)", (earlier, key[1]))

    def _add_clone(self, folder: Path) -> set[Path]:
        """List what its history adds. Returns the files in its work tree that need no reading of their own."""
        try:
            clone = Clone(folder)
            heads = self._heads(self._known, clone) if self._known else {}
            files, committed = clone.changes(since=heads), clone.committed_files()
        except InputError as error:
            self._unreadable.append(SourceFile(str(folder), error))
            self.files += 1
            return set()
        for laws in heads.values():
            self.unchanged = max(self.unchanged, 1)
            for law_id, day in laws.items():
                self._meet(law_id, day)
        files = [new for versions in files if (new := [change for change in versions if self._is_new(change.digest)])]
        self._clones.append((clone, files))
        self.files += sum(map(len, files))
        self.size += _USUAL_BYTES * sum(map(len, files))
        return committed

    @staticmethod
    def _heads(database: sqlite3.Connection, clone: Clone) -> dict[str, dict[str, str]]:
        """The commits of this clone up to which it was imported, each with the laws that it held."""
        rows = database.execute("SELECT head, laws FROM clones WHERE folder = ?", (clone.prefix,)).fetchall()
        return {
            head: json.loads(unseal(laws, "clones", head, clone.prefix))
            for head, laws in rows
            if clone.descends_from(head)
        }

    def _add_file(self, path: Path) -> bool:
        """Whether there is anything in it to read."""
        before = self.files
        for entry in map(_with_digest, read_entries(path)):
            if entry.digest:
                self.digests.add(entry.digest)
            if not entry.digest or self._is_new(entry.digest):
                self._new.add(entry.digest)
                self.files += 1
                self.size += len(entry.content) if isinstance(entry.content, bytes) else 0
        return self.files > before

    def _is_new(self, known_by: bytes) -> bool:
        query = "SELECT law_id, day FROM seen WHERE digest = ?"
        row = self._known.execute(query, (known_by,)).fetchone() if self._known else None
        if row:
            self.unchanged += 1
            self._meet(*row)
        return row is None

    def _meet(self, law_id: str | None, day: str | None) -> None:
        if law_id and day:
            self._laws[law_id] = max(day, self._laws.get(law_id, ""))


def _with_digest(entry: SourceFile) -> SourceFile:
    if not isinstance(entry.content, bytes):
        return entry
    # Only its place says whose 별표 a file is.
    place = "/".join(entry.path.split("/")[-2:]) if is_annex_file(entry.path) else ""
    return entry._replace(digest=digest(place.encode(errors="replace"), entry.content))
