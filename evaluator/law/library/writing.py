"""Changing a library so that its readers see the old one or the new one, and nothing between.

A small change is one transaction in the file itself. A large one is made in a draft beside it, which is saved as it
goes, survives an interruption, and takes the library's place at the end.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator, Set
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from evaluator.core.errors import InputError
from evaluator.core.files import cannot_write
from evaluator.core.types import Text
from evaluator.law.library.format import SCHEMA, SECONDS_TO_WAIT, VERSION, busy, damaged, format_of
from evaluator.law.library.seals import BrokenSealError

_CANNOT_WRITE = Text(ko="{path}: 쓸 수 없습니다({error}).", en="{path}: cannot be written ({error}).")
_CACHE = "PRAGMA cache_size = -131072"


@contextmanager
def locked(path: Path) -> Iterator[Path]:
    """Be the only writer of a library. Gives the file behind any link, and turns failures into messages."""
    from filelock import FileLock, Timeout

    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(
                "CANNOT_WRITE", _CANNOT_WRITE.format(path=path, error=Text(ko="읽기 전용", en="read-only"))
            )
        with FileLock(beside(target, "lock"), timeout=0):
            yield target
    except Timeout:
        raise busy(path) from None
    except OSError as error:
        raise cannot_write(path, error) from None
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise busy(path) from None
        raise InputError("CANNOT_WRITE", _CANNOT_WRITE.format(path=path, error=error)) from None
    except (sqlite3.DatabaseError, BrokenSealError) as error:
        raise damaged(path, error) from None


def beside(target: Path, ending: str) -> Path:
    return target.with_name(f".{target.name}.{ending}")


@contextmanager
def in_place(target: Path) -> Iterator[sqlite3.Connection]:
    """One transaction, which the caller commits. It stays in memory until then, so readers wait only for the commit."""
    with closing(sqlite3.connect(target, timeout=SECONDS_TO_WAIT)) as database:
        database.execute("PRAGMA cache_spill = OFF")
        yield database


def about(database: sqlite3.Connection, name: str) -> Any:
    row = database.execute("SELECT value FROM about WHERE name = ?", (name,)).fetchone()
    return row and row[0]


def set_about(database: sqlite3.Connection, name: str, value: str | int) -> None:
    if about(database, name) != value:
        database.execute("INSERT OR REPLACE INTO about VALUES (?, ?)", (name, value))


class Draft:
    """The next state of a library, in a file of its own."""

    def __init__(self, target: Path) -> None:
        self.target = target
        self.path = beside(target, "part")

    def resume(self, sources: Set[str]) -> sqlite3.Connection | None:
        """The draft of an interrupted import, if that read none but `sources` and the library is as it was then."""
        if not self.path.exists():
            return None
        database = self._connect()
        try:
            earlier = about(database, "draft sources")
            if earlier and set(earlier.split("\0")) <= sources and about(database, "draft base") == self._base():
                return self._started(database, sources)
        except sqlite3.DatabaseError:
            pass
        database.close()
        return None

    def start(self, sources: Set[str], *, copy: bool) -> sqlite3.Connection:
        """A copy of the library or, without `copy`, an empty one."""
        self.discard()
        if copy:
            shutil.copyfile(self.target, self.path)
        database = self._connect()
        database.executescript("" if copy else SCHEMA)
        set_about(database, "draft base", self._base())
        return self._started(database, sources)

    def publish(self, database: sqlite3.Connection) -> None:
        """Put the draft in the library's place, with any recheck that was recorded while it lay unfinished."""
        if self.target.exists():
            with closing(sqlite3.connect(self.target)) as old:
                rechecks = old.execute("SELECT * FROM rechecks").fetchall() if format_of(old) == VERSION else []
            database.executemany("INSERT OR IGNORE INTO rechecks VALUES (?, ?)", rechecks)
            shutil.copymode(self.target, self.path)
        database.execute("DELETE FROM about WHERE name LIKE 'draft %'")
        database.commit()
        database.close()
        self.path.replace(self.target)

    def discard(self) -> None:
        for file in (self.path, Path(f"{self.path}-journal")):
            file.unlink(missing_ok=True)

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path)

    def _started(self, database: sqlite3.Connection, sources: Set[str]) -> sqlite3.Connection:
        database.execute(_CACHE)
        set_about(database, "draft sources", "\0".join(sorted(sources)))
        database.commit()
        return database

    def _base(self) -> str:
        """What the library is now. A recheck does not change it."""
        if not self.target.exists():
            return ""
        with closing(sqlite3.connect(self.target)) as database:
            if format_of(database) == VERSION:
                return str(about(database, "revision"))
        return str(self.target.stat().st_mtime_ns)
