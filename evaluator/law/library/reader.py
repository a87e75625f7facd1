"""The library as a `LawSource`."""

from datetime import date

from evaluator.law.authority import Recheck
from evaluator.law.library.case_reader import CaseReader
from evaluator.law.model import LibraryCoverage, SearchHit

HITS = 5


class Library(CaseReader):
    def is_empty(self) -> bool:
        return not (self.rows("SELECT 1 FROM names LIMIT 1") or self.rows("SELECT 1 FROM decisions LIMIT 1"))

    def coverage(self) -> LibraryCoverage:
        with self.reading():
            return LibraryCoverage.model_validate_json(self.value("SELECT value FROM about WHERE name = 'coverage'"))

    def rechecks(self, authority: str) -> tuple[Recheck, ...]:
        rows = self.rows("SELECT recheck FROM rechecks WHERE authority = ?", authority)
        return tuple(
            map(Recheck.model_validate_json, sorted(self.unsealed(row, "rechecks", authority) for (row,) in rows))
        )

    def search(self, text: str, on: date, kind: str | None, law: str | None) -> tuple[SearchHit, ...]:
        from evaluator.law.library.search import search

        return search(self, text, on, kind=kind, law=law, top=HITS)
