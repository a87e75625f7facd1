"""The library as a `LawSource`."""

import json
import re
import sqlite3
import weakref
import zlib
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from ahocorasick_rs import AhoCorasick
from rapidfuzz.distance import OSA

from evaluator.law.authority import Recheck
from evaluator.law.library.format import connect, damaged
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

SUGGESTIONS = 3
INDEX = "판례 목록"
_SERIES = re.compile(r"\d*\D+")
_ON_THE_DAY = "since <= :day AND (until IS NULL OR :day <= until)"


class Library:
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
        rows = self.rows("SELECT terms FROM laws WHERE :key IS NULL OR key = :key", key=law and self._key(law))
        return tuple(sorted({term for (terms,) in rows for term in json.loads(terms)}))

    def decisions(self, number: str) -> tuple[Decision, ...]:
        marks: dict[str, list[Overruling]] = {}
        for court, mark in self.rows("SELECT court, overruling FROM overrulings WHERE number = :n", n=number):
            marks.setdefault(court, []).append(Overruling.model_validate_json(mark))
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
        rows = self.rows("SELECT recheck FROM rechecks WHERE authority = :name ORDER BY 1", name=authority)
        return tuple(Recheck.model_validate_json(recheck) for (recheck,) in rows)

    def copies(self, law: str, number: str, on: date) -> tuple[str, ...]:
        query = f"SELECT copies FROM wordings WHERE law_key = :key AND number = :number AND {_ON_THE_DAY}"
        rows = self.rows(query, key=self._key(law), number=number, day=str(on))
        return tuple(copy for (copies,) in rows for copy in json.loads(copies))

    @cached_property
    def _names(self) -> dict[str, tuple[str, str]]:
        """Each name's law and spelling. A name that one law has left and another has taken means the latter."""
        rows = self.rows("SELECT key, law_key, name FROM names ORDER BY key = law_key, law_key")
        return {key: (law_key, name) for key, law_key, name in rows}

    @cached_property
    def _name_finder(self) -> AhoCorasick:
        return AhoCorasick(list(self._names))

    def _key(self, name: str) -> str:
        return self._names.get(name_key(name), ("", ""))[0]

    def _load_law(self, key: str) -> Law | None:
        rows = self.rows("SELECT law FROM laws WHERE key = :key", key=key)
        return Law.model_validate_json(rows[0][0]) if rows else None

    def _load_article(self, key: str, number: str) -> Article | None:
        query = "SELECT wording FROM wordings WHERE law_key = :key AND number = :number ORDER BY since"
        wordings = tuple(Wording.model_validate_json(row) for (row,) in self.rows(query, key=key, number=number))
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
        texts = self.rows("SELECT source, sections FROM case_texts WHERE digest = :digest", digest=digest)
        source, sections = (texts[0][0], json.loads(zlib.decompress(texts[0][1]))) if texts else (INDEX, ())
        return Decision(
            court=court,
            number=number,
            decided=day or None,
            name=name or None,
            sections=sections,
            overruled=tuple(sorted(marks, key=lambda mark: mark.decided or date.max)),
            source=source,
        )
