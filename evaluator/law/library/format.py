"""The library file: its tables, where it lives, and how it is opened to read."""

import os
import sqlite3
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.files import data_folder
from evaluator.core.types import Text

VERSION = 2
APPLICATION_ID = int.from_bytes(b"KLAW")
SQLITE_MAGIC = b"SQLite format 3\0"
SECONDS_TO_WAIT = 60
"""How long a reader waits for a small import to commit, and the reverse."""

# Every BLOB but a digest is sealed: see `seals`.
SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
PRAGMA page_size = 8192;

CREATE TABLE about (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE rechecks (authority TEXT, recheck BLOB, PRIMARY KEY (authority, recheck)) WITHOUT ROWID;

-- What was read before, so that it is not read again.
CREATE TABLE seen (digest BLOB PRIMARY KEY, loose_copy_of TEXT, law_id TEXT, day TEXT) WITHOUT ROWID;
CREATE INDEX seen_loose ON seen (loose_copy_of) WHERE loose_copy_of IS NOT NULL;
CREATE TABLE clones (head TEXT, folder TEXT, laws BLOB NOT NULL, PRIMARY KEY (head, folder));

-- Laws, by 법령ID. An edition names its articles by their digests in `texts`.
CREATE TABLE lineages (
    law_id TEXT PRIMARY KEY, law_key TEXT NOT NULL, newest_act TEXT NOT NULL, current_to TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX lineages_by_law ON lineages (law_key);
CREATE TABLE editions (law_id TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE texts (law_id TEXT, number TEXT, content BLOB NOT NULL, PRIMARY KEY (law_id, number));
CREATE TABLE annex_texts (law_key TEXT, label TEXT, content BLOB NOT NULL, PRIMARY KEY (law_key, label));

-- Derived from those, by present name.
CREATE TABLE laws (key TEXT PRIMARY KEY, versions INTEGER NOT NULL, law BLOB NOT NULL, terms BLOB NOT NULL);
CREATE TABLE timelines (key TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE names (
    key TEXT, law_key TEXT, name TEXT NOT NULL, rank INTEGER NOT NULL, PRIMARY KEY (key, law_key)
) WITHOUT ROWID;
CREATE INDEX names_by_law ON names (law_key);
CREATE TABLE repeals (law_key TEXT NOT NULL, words TEXT NOT NULL, content BLOB NOT NULL);
CREATE INDEX repeals_by_law ON repeals (law_key);

-- Decisions and rulings. A row that is replaced takes its id with it, and what points at that id is ignored.
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, court TEXT NOT NULL, numbers TEXT NOT NULL, decided TEXT NOT NULL,
    name TEXT NOT NULL, depth INTEGER NOT NULL, en_banc INTEGER NOT NULL, articles TEXT NOT NULL,
    serial TEXT NOT NULL, digest BLOB NOT NULL, checksum INTEGER NOT NULL
);
CREATE INDEX decisions_by_date ON decisions (decided);
CREATE INDEX decisions_by_serial ON decisions (serial) WHERE serial != '';
CREATE TABLE numbers (number TEXT, decision INTEGER, PRIMARY KEY (number, decision)) WITHOUT ROWID;
CREATE TABLE decision_texts (decision INTEGER PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE orders (decision INTEGER PRIMARY KEY, words TEXT NOT NULL);
CREATE TABLE links (
    kind TEXT, target TEXT, decision INTEGER, note TEXT NOT NULL, PRIMARY KEY (kind, target, decision)
) WITHOUT ROWID;

-- The search index. It holds no text, and an entry whose row is gone is ignored.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, law_key TEXT NOT NULL, number TEXT NOT NULL, digest BLOB NOT NULL
);
CREATE INDEX entries_by_law ON entries (law_key);
CREATE VIRTUAL TABLE article_words USING fts5 (law, title, body, content = '', tokenize = ascii);
CREATE VIRTUAL TABLE decision_words USING fts5 (title, issues, body, content = '', tokenize = ascii);

-- Laws that are yet to be dated, and their editions that were just read. Empty in a finished library.
CREATE TABLE stale (law_key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE pending (id INTEGER PRIMARY KEY, law_id TEXT NOT NULL, content BLOB NOT NULL);
CREATE INDEX pending_by_law ON pending (law_id);
"""
COUNTED_TABLES = (
    *("lineages", "editions", "texts", "annex_texts", "laws", "timelines", "names", "repeals"),
    *("decisions", "numbers", "decision_texts", "orders", "links", "entries"),
)
"""`about` keeps the number of rows of each, so that `verify` misses none that is lost."""

_NO_LIBRARY = Text(
    ko="{path}: 라이브러리가 없습니다. `evaluator library import`로 만드십시오.",
    en="{path}: no such library. Make one with `evaluator library import`.",
)
_A_FOLDER = Text(
    ko="{path}: 라이브러리 파일이 아니라 폴더입니다. `evaluator library import`로 만드십시오.",
    en="{path}: is a folder, not a library file. Make one with `evaluator library import`.",
)
_UNREADABLE = Text(ko="{path}: 읽을 수 없습니다({error}).", en="{path}: cannot be read ({error}).")
_DAMAGED = Text(
    ko="{path}: 라이브러리가 아니거나 손상되었습니다({problem}). 다시 복사하거나 새 파일로 가져오십시오.",
    en="{path}: not a library, or damaged ({problem}). Copy or import it again.",
)
_FOREIGN = Text(
    ko="{path}: 라이브러리가 아닙니다. `evaluator library import`로 만든 파일을 지정하십시오.",
    en="{path}: not a library. Name a file that `evaluator library import` made.",
)
_NEWER = Text(
    ko="{path}: 형식이 {found}인데 이 evaluator는 {known}까지만 읽습니다. 업그레이드하십시오.",
    en="{path}: has format {found}, and this evaluator reads {known}. Upgrade it.",
)
_BUSY = Text(
    ko="{path}: 다른 명령이 변경하고 있습니다. 끝난 뒤에 다시 실행하십시오.",
    en="{path}: another command is changing it. Try again when it ends.",
)


def default_library() -> Path:
    return data_folder() / "library.sqlite"


def library_path(path: str | Path | None) -> Path:
    return Path(path or os.environ.get("EVALUATOR_LIBRARY") or default_library())


def connect(path: Path) -> sqlite3.Connection:
    """Open a library of this format or an earlier one, to read. That takes no right to write."""
    if not path.is_file():
        raise InputError("LIBRARY_NOT_FOUND", (_A_FOLDER if path.is_dir() else _NO_LIBRARY).format(path=path))
    try:
        database = sqlite3.connect(path, timeout=SECONDS_TO_WAIT, check_same_thread=False)
    except sqlite3.Error as error:
        raise InputError("FILE_UNREADABLE", _UNREADABLE.format(path=path, error=error)) from None
    try:
        _check_format(database, path)
    except InputError:
        database.close()
        raise
    return database


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def damaged(path: Path, error: Exception) -> InputError:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
        return busy(path)
    return InputError("LIBRARY_DAMAGED", _DAMAGED.format(path=path, problem=str(error).partition("\n")[0][:200]))


def busy(path: Path) -> InputError:
    return InputError("LIBRARY_BUSY", _BUSY.format(path=path))


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    try:
        database.execute("PRAGMA query_only = ON")
        application, version = database.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise damaged(path, error) from None
    if application != APPLICATION_ID:
        raise InputError("NOT_A_LIBRARY", _FOREIGN.format(path=path))
    if version > VERSION:
        raise InputError("NEWER_FORMAT", _NEWER.format(path=path, found=version, known=VERSION))
