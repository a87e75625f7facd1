"""`library import`: list what is new, read it on every core, date the laws that changed, and publish."""

import json
import sqlite3
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from pydantic import Field

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE
from evaluator.core.progress import Progress, ProgressEvent, silent
from evaluator.core.types import Frozen, Text
from evaluator.law.authority import Recheck
from evaluator.law.library.collection import FileCollection, ImportSource
from evaluator.law.library.derive import Lineage, derive_laws
from evaluator.law.library.format import VERSION, connect, format_of, library_path
from evaluator.law.library.migration import forget_copies
from evaluator.law.library.other_library import OtherLibrary
from evaluator.law.library.packs import is_library, is_pack, unpacked
from evaluator.law.library.reading import FileOutcome, read_batch
from evaluator.law.library.seals import to_json
from evaluator.law.library.store import Store
from evaluator.law.library.workers import Workers
from evaluator.law.library.writing import Draft, about, beside, in_place, locked, set_about

IN_PLACE_BYTES = 32 * MEGABYTE
"""An import of more than this is made in a draft, which can be resumed. Copying the library then costs little."""
PARALLEL_BYTES = 8 * MEGABYTE
SECONDS_BETWEEN_SAVES = 3
_JOB_BYTES = 200_000
_COUNTS = ("versions", "decisions", "rulings", "annexes", "index_rows")

_LISTING = Text(ko="새 파일을 찾는 중: {path}", en="Looking for what is new in {path}")
_READING = Text(ko="파일 읽는 중(1/2단계)", en="Reading files (step 1 of 2)")
_DATING = Text(ko="조문별 시행일 계산 중(2/2단계)", en="Dating provisions (step 2 of 2)")
_NOTHING = Text(ko="법령, 판례, 판례 목록이 들어 있지 않습니다.", en="holds no statute, decision or index.")
_NAMED = Text(ko="{file}: {problem}", en="{file}: {problem}")


class ImportProblem(Frozen):
    file: str
    code: str
    message: str
    wording: Text = Field(exclude=True)


class ImportResult(Frozen):
    library: str
    files: int
    """Those that were read, in archives and history too. What an earlier import read is not read again."""
    versions: int
    """Versions of statutes and rules that the library did not have, or had in another copy."""
    decisions: int
    """The same for decisions with their text."""
    rulings: int
    annexes: int
    """Texts of rules' 별표 and 별지."""
    index_rows: int
    """Rows of an index that told it something new."""
    changed: bool
    resumed: bool = False
    migrated: bool = False
    """The library was of format 1."""
    problems: tuple[ImportProblem, ...] = ()
    """The files that did not go in, whole or in part."""
    passed_over: tuple[ImportProblem, ...] = ()
    """The files that are no source, such as a README."""


def import_library(*paths: str | Path, library: str | Path | None = None, progress: Progress = silent) -> ImportResult:
    """Add statutes, rules, decisions and rulings to a library. Its readers see all of the change, or none."""
    path = library_path(library)
    if path.exists():
        connect(path).close()
    with locked(path) as target, ExitStack() as stack:
        given = [Path(each) for each in paths]
        files = [
            stack.enter_context(unpacked(each, beside(target, f"pack{n}"), progress)) if is_pack(each) else each
            for n, each in enumerate(given)
        ]
        if len(files) == 1 and files != given and not target.exists():
            return _adopt(files[0], target, path)
        return _Import(target, stack, progress).run(files, {str(each.resolve()) for each in given}, str(path))


def add_recheck(recheck: Recheck, path: Path) -> None:
    """One row, written in the file itself."""
    with closing(connect(path)) as database:
        released = format_of(database) < VERSION
    if released:
        import_library(library=path)
    with locked(path) as target, in_place(target) as database:
        Store(database).put_recheck(recheck)
        database.commit()


def _adopt(unpacked_library: Path, target: Path, path: Path) -> ImportResult:
    """A pack's library as it is, where there is none yet."""
    query = """SELECT (SELECT ifnull(sum(versions), 0) FROM laws), count(*) FILTER (WHERE depth = 2 AND court != ?1),
                      count(*) FILTER (WHERE depth = 2 AND court = ?1), (SELECT count(*) FROM annex_texts),
                      count(*) FILTER (WHERE depth < 2) FROM decisions"""
    with closing(connect(unpacked_library)) as database:
        counts = database.execute(query, ("헌법재판소",)).fetchone()
    unpacked_library.replace(target)
    return ImportResult(library=str(path), files=1, changed=True, **dict(zip(_COUNTS, counts, strict=True)))


class _Import:
    def __init__(self, target: Path, stack: ExitStack, progress: Progress) -> None:
        self._target, self._stack, self._progress = target, stack, progress
        self._draft: Draft | None = Draft(target)
        self._saved = time.monotonic()
        self._files = 0
        self._problems: list[ImportProblem] = []
        self._passed_over: list[ImportProblem] = []

    def run(self, paths: Sequence[Path], names: set[str], shown: str) -> ImportResult:
        draft = Draft(self._target)
        resumed = draft.resume(names)
        current = self._stack.enter_context(closing(connect(self._target))) if self._target.exists() else None
        migrating = current is not None and format_of(current) < VERSION
        known = self._stack.enter_context(closing(resumed)) if resumed else None if migrating else current
        old = [self._listed(self._target, known)] if migrating else []
        new = [self._listed(path, known) for path in paths]
        sources = [*old, *new]
        size = sum(source.size for source in sources)
        if known is current is not None and size <= IN_PLACE_BYTES:
            self._draft = None
            database = self._stack.enter_context(in_place(self._target))
        else:
            database = resumed or self._stack.enter_context(closing(draft.start(names, copy=known is not None)))
        if current:
            current.close()
        store = Store(database)
        store.added.update(json.loads(about(database, "draft added") or "{}"))
        workers = self._stack.enter_context(closing(Workers(parallel=size > PARALLEL_BYTES or bool(resumed))))
        # Read again after a resumption, the old library's copies would replace the corrected ones.
        if old and not about(database, "draft migrated"):
            self._read(old, store, workers)
            set_about(database, "draft migrated", 1)
        self._read(new, store, workers)
        self._date(store, workers)
        for source in sources:
            source.finish(store)
        changed = any(store.added.values()) or migrating
        self._publish(store, changed=changed)
        if migrating:
            forget_copies(self._target)
        return ImportResult(
            library=shown,
            files=self._files,
            changed=changed,
            resumed=bool(resumed),
            migrated=migrating,
            problems=tuple(self._problems),
            passed_over=tuple(self._passed_over),
            **{kind: store.added[kind] for kind in _COUNTS},
        )

    def _listed(self, path: Path, known: sqlite3.Connection | None) -> ImportSource:
        if path.is_dir():
            self._progress(ProgressEvent("list", _LISTING.format(path=path)))
        return OtherLibrary(path, known) if is_library(path) else FileCollection(path, known)

    def _read(self, sources: Sequence[ImportSource], store: Store, workers: Workers) -> None:
        done, total = 0, sum(source.files for source in sources)
        met = {digest for source in sources for digest in source.digests}
        for source in sources:
            before = self._files + len(self._problems)
            for delivery in workers.map(read_batch, source.batches()):
                store.put_delivery(delivery, met)
                for file in delivery.files:
                    source.note(file)
                    self._note(file)
                self._save(store)
                done += len(delivery.files)
                self._progress(ProgressEvent("read", _READING, done, max(done, total)))
            if self._files + len(self._problems) == before and not source.unchanged:
                self._note(FileOutcome(source.name, b"", error=InputError("NOTHING_TO_IMPORT", _NOTHING)))
        self._save(store, now=True)

    def _date(self, store: Store, workers: Workers) -> None:
        keys, done = store.stale_laws(), 0
        for laws in workers.map(derive_laws, _jobs(store, keys)):
            for law in laws:
                store.put_law(law)
            store.put_entries(laws)
            self._save(store)
            done += len(laws)
            self._progress(ProgressEvent("date", _DATING, done, len(keys)))

    def _note(self, file: FileOutcome) -> None:
        self._files += file.read
        if file.error:
            shown = file.name.encode(errors="replace").decode()
            wording = _NAMED.format(file=shown, problem=file.error.wording)
            problem = ImportProblem(file=shown, code=file.error.code, message=wording.en, wording=wording)
            (self._passed_over if file.passed_over else self._problems).append(problem)

    def _save(self, store: Store, *, now: bool = False) -> None:
        if self._draft and (now or time.monotonic() - self._saved >= SECONDS_BETWEEN_SAVES):
            set_about(store.database, "draft added", to_json(store.added))
            store.database.commit()
            self._saved = time.monotonic()

    def _publish(self, store: Store, *, changed: bool) -> None:
        if changed:
            store.put_totals()
            set_about(store.database, "revision", uuid.uuid4().hex)
        if self._draft is None:
            store.database.commit()
            if changed:
                Draft(self._target).discard()
        elif changed or self._target.exists():
            self._draft.publish(store.database)
        else:
            store.database.close()
            self._draft.discard()


def _jobs(store: Store, keys: Sequence[str]) -> Iterator[list[tuple[str, list[Lineage]]]]:
    """The laws to date, several small ones to a job."""
    job, size = [], 0
    for key in keys:
        lineages = list(store.lineages(key))
        job.append((key, lineages))
        size += sum(len(row) for each in lineages for row in (*each.pending, *each.texts.values()))
        if size >= _JOB_BYTES or key is keys[-1]:
            yield job
            job, size = [], 0
