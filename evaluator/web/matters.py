"""The list of matters (사건): who owns each, whom it is shared with, and the figures that the table shows."""

import secrets
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from evaluator.web.accounts import User
from evaluator.web.database import Database

SORT_COLUMNS = ("updated", "as_of", "errors", "warnings", "unchecked", "score")

_SELECT = """
SELECT matters.*, users.name AS owner_name, (
    SELECT CASE WHEN max(state IN ('queued', 'running')) THEN 'working' WHEN max(state = 'failed') THEN 'failed'
                WHEN max(state = 'cancelled') THEN 'cancelled' ELSE 'done' END
    FROM jobs WHERE matter = matters.id AND draft = matters.drafts) AS state
FROM matters JOIN users ON users.id = owner
WHERE NOT deleted AND (owner = ?1 OR matters.id IN (SELECT matter FROM shares WHERE user = ?1))
"""


class MatterFigures(NamedTuple):
    """Of the latest draft. All are None until it has been checked."""

    as_of: date | None = None
    errors: int | None = None
    warnings: int | None = None
    unchecked: int | None = None
    """Citations whose support is unchecked."""
    score: float | None = None
    proven: bool | None = None


@dataclass(frozen=True)
class Matter:
    id: str
    owner: int
    owner_name: str
    upload: str
    """Shared by the matters whose files were sent together."""
    updated: datetime
    drafts: int
    state: str
    figures: MatterFigures


class Matters:
    """Every look-up takes the user, and finds only what that user may see."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, user: User, matter: str) -> Matter | None:
        return next(map(_matter, self._database.rows(f"{_SELECT} AND matters.id = ?2", user.id, matter)), None)

    def listed(
        self,
        user: User,
        upload: str | None = None,
        sort: str = "updated",
        descending: bool = True,
        limit: int = -1,
        offset: int = 0,
    ) -> list[Matter]:
        column = sort if sort in SORT_COLUMNS else "updated"
        order = f"ORDER BY {column} {'DESC' if descending else 'ASC'} NULLS LAST, updated DESC"
        query = f"{_SELECT} AND upload = coalesce(?2, upload) {order} LIMIT ?3 OFFSET ?4"
        return [_matter(row) for row in self._database.rows(query, user.id, upload, limit, offset)]

    def reserve(self, owner: User, upload: str) -> str:
        """A new matter's id. It counts as deleted until it has a draft, so a crash leaves no file of it behind."""
        matter = new_id()
        insert = "INSERT INTO matters (id, owner, upload, updated, deleted) VALUES (?, ?, ?, ?, 1)"
        self._database.write(insert, matter, owner.id, upload, time.time())
        return matter

    def set_figures(self, matter: str, draft: int, figures: MatterFigures) -> None:
        """Nothing changes where `draft` is no longer the latest."""
        update = """UPDATE matters SET as_of = ?, errors = ?, warnings = ?, unchecked = ?, score = ?, proven = ?
                    WHERE id = ? AND drafts = ?"""
        self._database.write(update, figures.as_of and figures.as_of.isoformat(), *figures[1:], matter, draft)

    def shared_with(self, matter: str) -> set[int]:
        return {row["user"] for row in self._database.rows("SELECT user FROM shares WHERE matter = ?", matter)}

    def share(self, matter: str, users: Iterable[int]) -> None:
        """With these and no others."""
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM shares WHERE matter = ?", (matter,))
            connection.executemany("INSERT INTO shares VALUES (?, ?)", ((matter, user) for user in set(users)))

    def mark_deleted(self, matter: str) -> None:
        with self._database.transaction() as connection:
            connection.execute("UPDATE matters SET deleted = 1 WHERE id = ?", (matter,))
            connection.execute("DELETE FROM jobs WHERE matter = ?", (matter,))

    def marked_deleted(self) -> list[str]:
        return [row["id"] for row in self._database.rows("SELECT id FROM matters WHERE deleted")]

    def remove(self, matter: str) -> None:
        self._database.write("DELETE FROM matters WHERE id = ?", matter)


def new_id() -> str:
    """Random, so that an address says nothing of a matter or of how many there are."""
    return secrets.token_hex(8)


def _matter(row: sqlite3.Row) -> Matter:
    as_of = row["as_of"] and date.fromisoformat(row["as_of"])
    figures = MatterFigures(as_of, *(row[name] for name in MatterFigures._fields[1:]))
    updated = datetime.fromtimestamp(row["updated"])
    return Matter(
        row["id"], row["owner"], row["owner_name"], row["upload"], updated, row["drafts"], row["state"], figures
    )
