"""The library as a `LawSource`."""

import json
import re
import sqlite3
import weakref
import zlib
from collections.abc import Callable
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from ahocorasick_rs import AhoCorasick
from rapidfuzz.distance import OSA

from evaluator.law.authority import Recheck
from evaluator.law.library.format import connect, damaged, unpack
from evaluator.law.model import (
    Article,
    Decision,
    Heading,
    Law,
    Overruling,
    Wording,
    article_order,
    name_key,
    neighbours_among,
)
from evaluator.law.source import NoLibrary

SUGGESTIONS = 3
INDEX = "판례 목록"
_SERIES = re.compile(r"\d*\D+")
_ON_THE_DAY = "since <= :day AND (until IS NULL OR :day <= until)"

Value = TypeVar("Value")


class Library(NoLibrary):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = connect(path)
        self.close = weakref.finalize(self, self._database.close)
        self._law = lru_cache(maxsize=256)(self._load_law)
        self._article = lru_cache(maxsize=4096)(self._load_article)
        self._headings = lru_cache(maxsize=64)(self._load_headings)

    def rows(self, query: str, **values: object) -> list[Any]:
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise damaged(self.path, error) from None

    def decoded(self, decode: Callable[[Any], Value], query: str, **values: object) -> list[Value]:
        """The one column that `query` selects. SQLite keeps no checksums, so damage may show only here."""
        try:
            return [decode(cell) for (cell,) in self.rows(query, **values)]
        except (ValueError, TypeError, zlib.error) as error:
            raise damaged(self.path, error) from None

    def is_empty(self) -> bool:
        return not self._names and not self.rows("SELECT 1 FROM cases LIMIT 1")

    def law_names(self, text: str) -> tuple[str, ...]:
        keys = self._name_finder.find_matches_as_strings(name_key(text), overlapping=True)
        return tuple(sorted({self._names[key][1] for key in keys}))

    def law(self, name: str) -> Law | None:
        return self._law(self._key(name))

    def article(self, law: str, number: str) -> Article | None:
        return self._article(self._key(law), number)

    def headings(self, law: str, on: date) -> tuple[Heading, ...]:
        return self._headings(self._key(law), on)

    def neighbours(self, law: str, number: str, on: date) -> tuple[Heading, ...]:
        return neighbours_among(self.headings(law, on), number)

    def terms(self, law: str | None) -> tuple[str, ...]:
        query = "SELECT terms FROM laws WHERE :key IS NULL OR key = :key"
        return tuple(sorted(set().union(*self.decoded(json.loads, query, key=law and self._key(law)))))

    def decisions(self, number: str) -> tuple[Decision, ...]:
        query = "SELECT overruling FROM overrulings WHERE number = :number"
        marks: dict[str, list[Overruling]] = {}
        for mark in self.decoded(Overruling.model_validate_json, query, number=number):
            marks.setdefault(mark.court, []).append(mark)
        listed = self._listed(number)
        # The court's own mark proves that a decision exists, though the index may lack it.
        listed += [(court, "", "", "") for court in marks if all(court != row[0] for row in listed)]
        return tuple(self._decision(number, *row, marks.get(row[0], [])) for row in listed)

    def similar_decisions(self, number: str, decided: date | None) -> tuple[Decision, ...]:
        # Numbers are dense, so two slips are worth suggesting only where the date agrees.
        if decided:
            rows, slips = self.rows("SELECT DISTINCT number FROM cases WHERE decided = :day", day=str(decided)), 2
        else:
            series = "".join(_SERIES.findall(number)[:1])
            query = "SELECT DISTINCT number FROM cases WHERE number > :series AND number < :series || ':'"
            rows, slips = self.rows(query, series=series), 1
        near = sorted((distance, other) for (other,) in rows if 0 < (distance := OSA.distance(number, other)) <= slips)
        found = (
            Decision(court=court, number=other, decided=day or None, name=name or None, source=INDEX)
            for _, other in near[:SUGGESTIONS]
            for court, day, name, _ in self._listed(other)
            if decided is None or day == str(decided)
        )
        return tuple(found)[:SUGGESTIONS]

    def rechecks(self, authority: str) -> tuple[Recheck, ...]:
        query = "SELECT recheck FROM rechecks WHERE authority = :authority ORDER BY 1"
        return tuple(self.decoded(Recheck.model_validate_json, query, authority=authority))

    def copies(self, law: str, number: str, on: date) -> tuple[str, ...]:
        query = f"SELECT copies FROM wordings WHERE law_key = :key AND number = :number AND {_ON_THE_DAY}"
        rows = self.decoded(json.loads, query, key=self._key(law), number=number, day=str(on))
        return tuple(copy for copies in rows for copy in copies)

    @cached_property
    def _names(self) -> dict[str, tuple[str, str]]:
        """Each name's law and spelling. A name that one law has left and another has taken means the latter."""
        rows = self.rows("SELECT key, law_key, name FROM names ORDER BY key = law_key, law_key")
        names = {key: (law_key, name) for key, law_key, name in rows}
        # Nobody cites the Constitution by its title.
        return names | ({"헌법": names["대한민국헌법"]} if "대한민국헌법" in names else {})

    @cached_property
    def _name_finder(self) -> AhoCorasick:
        return AhoCorasick(list(self._names))

    def _key(self, name: str) -> str:
        return self._names.get(name_key(name), ("", ""))[0]

    def _load_law(self, key: str) -> Law | None:
        return next(iter(self.decoded(Law.model_validate_json, "SELECT law FROM laws WHERE key = :key", key=key)), None)

    def _load_article(self, key: str, number: str) -> Article | None:
        query = "SELECT wording FROM wordings WHERE law_key = :key AND number = :number ORDER BY since"
        wordings = tuple(self.decoded(Wording.model_validate_json, query, key=key, number=number))
        return Article(law=self._names[key][1], number=number, wordings=wordings) if wordings else None

    def _load_headings(self, key: str, on: date) -> tuple[Heading, ...]:
        query = f"SELECT number, title FROM wordings WHERE law_key = :key AND NOT deleted AND {_ON_THE_DAY}"
        rows = sorted(self.rows(query, key=key, day=str(on)), key=lambda row: article_order(row[0]))
        return tuple(Heading(number=number, title=title) for number, title in rows)

    def _listed(self, number: str) -> list[tuple[str, str, str, str]]:
        """Court, date, name and text of each decision. Several sources may list one, some without its date."""
        query = """
            SELECT court, decided, max(name), max(text_digest) FROM cases AS listed
            WHERE number = :number AND (decided != '' OR text_digest != '' OR NOT EXISTS (
                SELECT 1 FROM cases WHERE number = :number AND court = listed.court AND decided != ''
            ))
            GROUP BY court, decided ORDER BY court != '대법원', court, decided
        """
        return self.rows(query, number=number)

    def _decision(self, number: str, court: str, day: str, name: str, digest: str, marks: list[Overruling]) -> Decision:
        texts = self.decoded(unpack, "SELECT content FROM case_texts WHERE digest = :digest", digest=digest)
        return Decision(
            court=court,
            number=number,
            decided=day or None,
            name=name or None,
            overruled=tuple(sorted(marks, key=lambda mark: mark.decided or date.max)),
            **(texts[0] if texts else {"source": INDEX}),
        )
