"""`library import`."""

import re
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from datetime import date
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.files import decode
from evaluator.core.types import Frozen
from evaluator.law.library import api, cases, markdown
from evaluator.law.library.derive import affected_names, derive_law
from evaluator.law.library.format import changing, library_path
from evaluator.law.library.inputs import SourceFile, find_inputs, read_entries
from evaluator.law.library.records import CaseRecord, Edition, bad_file
from evaluator.law.library.store import Store

Records = Iterable[Edition | CaseRecord | InputError]
"""What a file holds. An error stands for one bad line of a table."""
Progress = Callable[[str, int, int], None]
"""Takes a stage, how much of it is done, and how much there is."""

_ABOUT_THE_COLLECTION = re.compile(
    r"[/\\:](?:readme|licen[sc]e|contributing|changelog|metadata|stats)(?:\.\w+)+(?: \(git .*)?$", re.IGNORECASE
)


class ImportProblem(Frozen):
    file: str
    code: str
    message: str


class ImportResult(Frozen):
    library: str
    files: int
    """Those that were read, in archives and history too."""
    versions: int
    """Versions of statutes that the library did not have."""
    decisions: int
    """Decisions whose text it did not have."""
    index_rows: int
    """Rows of an index that told it something new."""
    changed: bool
    problems: tuple[ImportProblem, ...]
    """The files that did not go in, whole or in part."""


def import_library(
    *paths: str | Path, library: str | Path | None = None, progress: Progress = lambda *_: None
) -> ImportResult:
    """Add statutes and decisions to a library. It changes all at once at the end, or not at all."""
    target = library_path(library)
    with changing(target) as database:
        run = _Import(Store(database))
        run.read([Path(path) for path in paths], progress)
        names = affected_names(run.store, run.changed_laws)
        for done, name in enumerate(names, start=1):
            derive_law(run.store, name)
            progress("Dating provisions", done, len(names))
        changed = database.total_changes > 0
    counts = {kind: run.counts[kind] for kind in ("files", "versions", "decisions", "index_rows")}
    return ImportResult(library=str(target), changed=changed, problems=tuple(run.problems), **counts)


def read_source(name: str, data: bytes) -> Records:
    try:
        text = decode(data, name)
    except InputError as error:
        raise InputError(error.code, error.message.removeprefix(f"{name}: ")) from None
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n").lstrip()
    if markdown.has_front_matter(text):
        return [markdown.read_markdown(text)]
    if text.startswith(("<?xml", "<법령")):
        return [api.read_xml(text)]
    if text.startswith("{"):
        return cases.read_json_lines(text) if name.lower().endswith((".jsonl", ".jsonl.gz")) else [api.read_json(text)]
    if header := cases.table_header(text):
        return cases.read_table(text, *header)
    raise InputError(
        "UNKNOWN_FORMAT", "not legalize-kr or precedent-kr Markdown, law.go.kr XML or JSON, or an index of decisions."
    )


class _Import:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.counts: Counter[str] = Counter()
        self.problems: list[ImportProblem] = []
        self.changed_laws: set[str] = set()

    def read(self, paths: Sequence[Path], progress: Progress) -> None:
        done, total = 0, sum(1 for path in paths for _ in find_inputs(path))
        for path in paths:
            before = self.counts["files"] + len(self.problems)
            with closing(_Collection()) as collection:
                for found in find_inputs(path):
                    for entry in read_entries(found):
                        self._take(entry, collection)
                        progress(f"Reading ({self.counts['files']:,} files)", done, total)
                    done += 1
                    progress(f"Reading ({self.counts['files']:,} files)", done, total)
                self._vouch(collection)
            if self.counts["files"] + len(self.problems) == before:
                self._report(str(path), InputError("NOTHING_TO_IMPORT", "holds no statute, decision or index."))

    def _take(self, entry: SourceFile, collection: "_Collection") -> None:
        try:
            if isinstance(entry.content, InputError):
                raise entry.content
            self._put_all(read_source(entry.name, entry.content), entry.past, collection)
        except UnicodeEncodeError:
            self._report(entry.name, bad_file("holds an escape that is no character."))
        except InputError as error:
            if not (_ABOUT_THE_COLLECTION.search(entry.name) or (entry.past and error.code == "UNKNOWN_FORMAT")):
                self._report(entry.name, error)

    def _put_all(self, records: Records, past: bool, collection: "_Collection") -> None:
        first_fault, faults, empty = None, 0, True
        for record in records:
            empty = False
            if isinstance(record, InputError):
                first_fault, faults = first_fault or record, faults + 1
            else:
                self._put(record, past, collection)
        if empty:
            raise bad_file("has a header and no rows.")
        self.counts["files"] += 1
        if first_fault:
            raise bad_file(f"{first_fault} Bad lines: {faults:,}; any others went in.")

    def _put(self, record: Edition | CaseRecord, past: bool, collection: "_Collection") -> None:
        # History also holds earlier conversions of one version, which a later commit corrected.
        if isinstance(record, CaseRecord):
            if not record.sections:
                self.counts["index_rows"] += self.store.put_case(record)
            elif collection.is_first(record.court, record.numbers, record.decided) or not past:
                self.counts["decisions"] += self.store.put_case(record)
        elif collection.is_first(record.version.law_id, record.version.act) or not past:
            digest, new = self.store.put_edition(record)
            collection.add(digest, record)
            if new:
                self.counts["versions"] += 1
                self.changed_laws.add(record.version.law_id)

    def _vouch(self, collection: "_Collection") -> None:
        for digest, law_id in collection.editions():
            if self.store.vouch(digest, collection.newest):
                self.changed_laws.add(law_id)

    def _report(self, name: str, error: InputError) -> None:
        shown = name.encode(errors="replace").decode()
        self.problems.append(ImportProblem(file=shown, code=error.code, message=f"{shown}: {error.message}"))


class _Collection:
    """What one path held. A copy of legalize-kr is taken at one moment, so its newest act dates all its laws.

    It is kept in a temporary database, so that memory does not grow with the number of files.
    """

    def __init__(self) -> None:
        self.newest = date.min
        self._database = sqlite3.connect("")
        self._database.executescript("CREATE TABLE seen (key PRIMARY KEY); CREATE TABLE editions (digest, law_id);")

    def is_first(self, *key: object) -> bool:
        return self._database.execute("INSERT OR IGNORE INTO seen VALUES (?)", (repr(key),)).rowcount > 0

    def add(self, digest: str, edition: Edition) -> None:
        if edition.version.origin == "legalize-kr":
            self.newest = max(self.newest, edition.version.promulgated)
            self._database.execute("INSERT INTO editions VALUES (?, ?)", (digest, edition.version.law_id))

    def editions(self) -> Iterable[tuple[str, str]]:
        return self._database.execute("SELECT * FROM editions")

    def close(self) -> None:
        self._database.close()
