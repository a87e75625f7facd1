"""An open library file, whose every failure is a message."""

import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from evaluator.law.library.format import VERSION, connect, damaged, format_of
from evaluator.law.library.seals import unseal


class LibraryFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = connect(path)
        self.stored_format = format_of(self._database)
        """That of the file at `path`. An older one is read through a migrated copy."""
        if self.stored_format < VERSION:
            from evaluator.law.library.migration import migrated_copy

            self._database.close()
            self._database = connect(migrated_copy(path))
        self.token_count = lru_cache(maxsize=4096)(self._count_token)
        self.close = weakref.finalize(self, self._database.close)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Whatever goes wrong with stored data in here means that the file is damaged."""
        try:
            yield
        except (sqlite3.Error, ValueError, TypeError) as error:
            raise damaged(self.path, error) from None

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.reading():
            return self._database.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def unsealed(self, sealed: object, *place: str) -> str:
        with self.reading():
            return unseal(sealed, *place)

    def indexed_count(self, table: str) -> int:
        """Roughly how many entries a table of the search index has."""
        return int(self.value(f"SELECT max(id) FROM {table}_docsize") or 0)

    def _count_token(self, table: str, token: str, most: int) -> int:
        return int(
            self.value(
                f"SELECT count(*) FROM (SELECT 1 FROM {table} WHERE {table} MATCH ? LIMIT ?)", f'"{token}"', most
            )
        )
