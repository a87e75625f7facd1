"""The library file. Sources are kept as they were read; what the checks ask for is derived from them on import."""

import json
import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from evaluator.core.errors import InputError
from evaluator.core.files import cannot_write, data_folder

VERSION = 1
APPLICATION_ID = int.from_bytes(b"KLAW")

# Each table of sources is a set, or keeps a maximum, so that no order of imports can make another library.
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};

CREATE TABLE editions (
    digest TEXT PRIMARY KEY, law_id TEXT NOT NULL, name_key TEXT NOT NULL, version TEXT NOT NULL,
    contents BLOB NOT NULL, current_to TEXT NOT NULL
);
CREATE INDEX editions_by_law ON editions (law_id);
CREATE INDEX editions_by_name ON editions (name_key);
CREATE TABLE texts (digest TEXT PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE cases (
    number TEXT, court TEXT, decided TEXT, name TEXT, text_digest TEXT,
    PRIMARY KEY (number, court, decided, name, text_digest)
) WITHOUT ROWID;
CREATE INDEX cases_by_date ON cases (decided);
CREATE TABLE case_texts (digest TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE overrulings (number TEXT, overruling TEXT, PRIMARY KEY (number, overruling)) WITHOUT ROWID;
CREATE TABLE rechecks (authority TEXT, recheck TEXT, PRIMARY KEY (authority, recheck)) WITHOUT ROWID;

CREATE TABLE laws (key TEXT PRIMARY KEY, law TEXT NOT NULL, versions INTEGER NOT NULL, terms TEXT NOT NULL);
CREATE TABLE names (key TEXT, law_key TEXT, name TEXT NOT NULL, PRIMARY KEY (key, law_key)) WITHOUT ROWID;
CREATE INDEX names_by_law ON names (law_key);
CREATE TABLE wordings (
    law_key TEXT, number TEXT, since TEXT, until TEXT, title TEXT, deleted INTEGER NOT NULL,
    wording TEXT NOT NULL, copies TEXT NOT NULL, PRIMARY KEY (law_key, number, since)
);
"""
# A draft that fails is thrown away, so it needs no journal.
_DRAFT_SETTINGS = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -16000;"


def pack(text: str) -> bytes:
    return zlib.compress(text.encode(), level=1)


def unpack(packed: bytes) -> Any:
    """The JSON value whose text was packed."""
    return json.loads(zlib.decompress(packed))


def default_library() -> Path:
    return data_folder() / "library.sqlite"


def library_path(path: str | Path | None) -> Path:
    return Path(path or os.environ.get("EVALUATOR_LIBRARY") or default_library())


def connect(path: Path) -> sqlite3.Connection:
    """Open a library to read. It is only ever replaced whole, so a reader needs no lock and no right to write."""
    if not path.is_file():
        problem = "is a folder, not a library file" if path.is_dir() else "no such library"
        raise InputError("LIBRARY_NOT_FOUND", f"{path}: {problem}. Make one with `evaluator library import`.")
    try:
        database = sqlite3.connect(path, check_same_thread=False)
    except sqlite3.Error as error:
        raise InputError("FILE_UNREADABLE", f"{path}: cannot be read ({error}).") from None
    try:
        _check_format(database, path)
    except InputError:
        database.close()
        raise
    return database


def damaged(path: Path, error: Exception) -> InputError:
    problem = str(error).partition("\n")[0]
    return InputError("LIBRARY_DAMAGED", f"{path}: not a library, or damaged ({problem}). Copy or import it again.")


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    try:
        database.execute("PRAGMA query_only = ON")
        application, version = database.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    except sqlite3.Error as error:
        raise damaged(path, error) from None
    if application != APPLICATION_ID:
        raise InputError("NOT_A_LIBRARY", f"{path}: not a library. Name a file that `evaluator library import` made.")
    if version > VERSION:
        raise InputError(
            "NEWER_FORMAT", f"{path}: has format {version}, and this evaluator reads {VERSION}. Upgrade it."
        )


@contextmanager
def changing(path: Path) -> Iterator[sqlite3.Connection]:
    """A draft of the library that takes its place at the end, if anything changed and nothing went wrong."""
    from filelock import FileLock, Timeout

    if path.exists():
        connect(path).close()
    target = path.resolve()
    draft = target.with_name(f".{target.name}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f".{target.name}.lock"), timeout=0):
            try:
                yield from _draft(target, draft)
            finally:
                draft.unlink(missing_ok=True)
    except Timeout:
        raise InputError("LIBRARY_BUSY", f"{path}: another command is changing it. Try again when it ends.") from None
    except OSError as error:
        raise cannot_write(path, error) from None
    except sqlite3.OperationalError as error:
        raise InputError("CANNOT_WRITE", f"{path}: cannot be written ({error}).") from None
    except sqlite3.DatabaseError as error:
        raise damaged(path, error) from None


def _draft(target: Path, draft: Path) -> Iterator[sqlite3.Connection]:
    draft.unlink(missing_ok=True)
    if exists := target.exists():
        shutil.copy(target, draft)
    with closing(sqlite3.connect(draft)) as database:
        database.executescript(_DRAFT_SETTINGS + ("" if exists else _SCHEMA))
        yield database
        database.commit()
        if database.total_changes == 0:
            return
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(target)
