"""The app's SQLite file: accounts, matters and the queue. It holds no client's text, title or file name."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.files import data_folder, make_private_folder
from evaluator.core.types import Text

VERSION = 1
LOCAL_USER = 1
"""Whoever opens the address that holds the secret. It has no password, so nobody can log in as it."""

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS users (
    id INTEGER PRIMARY KEY AUTOINCREMENT, login TEXT UNIQUE, name TEXT NOT NULL, password_hash TEXT);
CREATE TABLE IF NOT EXISTS logins (
    token_hash TEXT PRIMARY KEY, user INTEGER NOT NULL REFERENCES users, form_token TEXT NOT NULL,
    expires REAL NOT NULL);
CREATE TABLE IF NOT EXISTS attempts (login_hash TEXT NOT NULL, address TEXT NOT NULL, at REAL NOT NULL);
CREATE TABLE IF NOT EXISTS matters (
    id TEXT PRIMARY KEY, owner INTEGER NOT NULL REFERENCES users, upload TEXT NOT NULL, updated REAL NOT NULL,
    drafts INTEGER NOT NULL DEFAULT 0, deleted INTEGER NOT NULL DEFAULT 0,
    errors INTEGER, warnings INTEGER, unchecked INTEGER, score REAL, proven INTEGER, as_of TEXT);
CREATE INDEX IF NOT EXISTS matters_by_owner ON matters (owner, updated);
CREATE TABLE IF NOT EXISTS shares (
    matter TEXT NOT NULL REFERENCES matters ON DELETE CASCADE, user INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (matter, user));
CREATE TABLE IF NOT EXISTS jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, matter TEXT NOT NULL REFERENCES matters ON DELETE CASCADE,
    draft INTEGER NOT NULL, review INTEGER NOT NULL, kind TEXT NOT NULL, state TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS jobs_by_draft ON jobs (matter, draft);
CREATE INDEX IF NOT EXISTS jobs_by_state ON jobs (state, id);
INSERT OR IGNORE INTO users VALUES ({LOCAL_USER}, NULL, '', NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_NEWER = Text(
    ko="{path}: 더 새로운 버전이 만든 자료입니다. 프로그램을 업그레이드하십시오.",
    en="{path}: written by a newer release. Upgrade the evaluator.",
)
_DAMAGED = Text(
    ko="{path}: 열 수 없습니다({cause}). 백업에서 복원하거나 --data에 다른 폴더를 지정하십시오.",
    en="{path}: cannot be opened ({cause}). Restore it from a backup, or give --data another folder.",
)


def default_folder() -> Path:
    """Beside the data folder and not in it, since that one is carried between machines and holds no client's text."""
    home = data_folder().absolute()
    return home.with_name(f"{home.name}-matters")


class Database:
    def __init__(self, folder: Path) -> None:
        make_private_folder(folder)
        self.path = folder / "web.sqlite"
        try:
            self.path.touch(mode=0o600)
            with closing(sqlite3.connect(self.path)) as connection:
                if connection.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                    raise InputError("NEWER_FORMAT", _NEWER.format(path=self.path))
                connection.execute("PRAGMA journal_mode = WAL")
                connection.executescript(_SCHEMA)
        except (sqlite3.Error, OSError) as error:
            raise InputError("DATA_UNREADABLE", _DAMAGED.format(path=self.path, cause=error)) from None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Writers take their turn from the start, so that what one reads stays true until it commits."""
        with self._connect() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def write(self, statement: str, *values: object) -> int:
        """Returns how many rows changed."""
        with self.transaction() as connection:
            return connection.execute(statement, values).rowcount

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._connect() as connection:
            return connection.execute(query, values).fetchall()

    def _connect(self) -> closing[sqlite3.Connection]:
        connection = sqlite3.connect(self.path, timeout=30)
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA foreign_keys = ON")
        return closing(connection)
