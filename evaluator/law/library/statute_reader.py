"""The library's answers about statutes and rules."""

import json
from collections import defaultdict
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.patterns import lazy_pattern
from evaluator.core.types import Text
from evaluator.law.article_text import ArticleText
from evaluator.law.library.dated import DatedText, LawTimeline
from evaluator.law.library.editions import load_editions, unseal_texts
from evaluator.law.library.file import LibraryFile
from evaluator.law.library.format import damaged
from evaluator.law.library.records import Edition
from evaluator.law.library.seals import BrokenSealError
from evaluator.law.model import (
    Addendum,
    Annex,
    Article,
    ArticleOnDate,
    ArticleRef,
    Heading,
    Law,
    article_label,
    name_key,
    neighbours_among,
)

_PREFIX = 4
"""A text is searched only for the names whose first so many letters it has."""
_BY_ROLE = lazy_pattern(r"(?<![가-힣])(?<!같은 )([법영]) ?(제\d+조(?:의\d+)?)")
_BY_NAME = lazy_pattern(r"「([^「」]+)」(?:\([^()]*\))?(제\d+조(?:의\d+)?)")
_CONSTITUTION = "대한민국헌법"
_CHANGED = Text(
    ko="{path}: 읽는 도중에 변경되었거나 손상되었습니다. 다시 실행하고, 그래도 같으면 `evaluator library verify`를 "
    "실행하십시오.",
    en="{path}: changed while it was being read, or damaged. Try again, and then `evaluator library verify`.",
)


class StatuteReader(LibraryFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.key_of = lru_cache(maxsize=4096)(self._load_key)
        self.law_by_key = lru_cache(maxsize=512)(self._load_law)
        self.timeline = lru_cache(maxsize=256)(self._load_timeline)
        self._article = lru_cache(maxsize=4096)(self._load_article)
        self._headings = lru_cache(maxsize=64)(self._load_headings)
        self._articles = lru_cache(maxsize=16)(self._load_articles)
        self._editions = lru_cache(maxsize=8)(self._load_editions)

    def law_names(self, text: str) -> tuple[str, ...]:
        squeezed = name_key(text)
        starts = {squeezed[n : n + _PREFIX] for n in range(len(squeezed))} | {""}
        likely = (key for start in starts & self._names_by_start.keys() for key in self._names_by_start[start])
        return tuple(sorted({self._named(key)[1] for key in likely if key in squeezed}))

    def all_names(self) -> tuple[str, ...]:
        return tuple(name for (name,) in self.rows("SELECT name FROM names WHERE rank = 0 ORDER BY key"))

    def law(self, name: str) -> Law | None:
        return self.law_by_key(key) if (key := self.key_of(name)) else None

    def article(self, law: str, number: str) -> Article | None:
        return self._article(key, number) if (key := self.key_of(law)) else None

    def headings(self, law: str, on: date) -> tuple[Heading, ...]:
        return self._headings(self.key_of(law), on)

    def neighbours(self, law: str, number: str, on: date) -> tuple[Heading, ...]:
        return neighbours_among(self.headings(law, on), number)

    def articles(self, law: str, on: date) -> tuple[ArticleOnDate, ...]:
        return self._articles(self.key_of(law), on)

    def terms(self, law: str | None) -> tuple[str, ...]:
        if law is None:
            rows = self.rows("SELECT key, terms FROM names JOIN laws USING (key) WHERE rank = 0")
        else:
            rows = self.rows("SELECT key, terms FROM laws WHERE key = ?", self.key_of(law))
        return tuple(sorted({term for key, terms in rows for term in json.loads(self.unsealed(terms, "terms", key))}))

    def copies(self, law: str, number: str, on: date) -> tuple[str, ...]:
        row = self.timeline(key).on(number, on) if (key := self.key_of(law)) else None
        return self.timeline(key).copies(row) if row else ()

    def delegated(self, law: str, number: str, on: date) -> tuple[ArticleRef, ...]:
        if not (key := self.key_of(law)):
            return ()
        act, label = key.removesuffix("시행령"), article_label(number)
        query = "SELECT key FROM laws WHERE key > ?1 AND key < ?2 || char(1114111) ORDER BY key"
        below = [other for (other,) in self.rows(query, key, act) if other[len(act) :].startswith(("시행", "제"))]
        # A decree calls its Act 법, and a rule calls the decree 영.
        role = "법" if act == key else "영"
        return tuple(
            ArticleRef(law=self.law_by_key(other).name, number=article.number)
            for other in below
            for article in self._articles(other, on)
            if label in (text := article.body.full_text)
            and ((role, label) in _BY_ROLE.findall(text) or (key, label) in _BY_NAME.findall(name_key(text)))
        )

    def annexes(self, law: str, on: date | None) -> tuple[Annex, ...]:
        return tuple(annex.model_copy(update={"text": ""}) for annex in self._annexes(self.key_of(law), on))

    def annex(self, law: str, kind: str, number: str, on: date) -> Annex | None:
        return next((a for a in self._annexes(self.key_of(law), on) if (a.kind, a.number) == (kind, number)), None)

    def addendum(self, law: str, act: str) -> Addendum | None:
        found = self.law(law)
        amendment = found and found.amendment(act)
        if not (found and amendment):
            return None
        printed = (
            e.addenda.get((amendment.promulgated, int(amendment.number))) for e in self._editions(self.key_of(law))
        )
        texts = list(filter(None, printed))
        return Addendum(law=found.name, act=amendment, text=texts[-1]) if texts else None

    def repeals(self, name: str) -> tuple[Addendum, ...]:
        query = "SELECT law_key, content FROM repeals WHERE instr(words, ?) ORDER BY law_key, rowid"
        rows = self.rows(query, name_key(name)) if name.strip() else []
        return tuple(Addendum.model_validate_json(self.unsealed(content, "repeals", key)) for key, content in rows)

    def keys_of(self, name: str) -> list[str]:
        """Every spelling by which a court may have cited this law."""
        law = self.law(name)
        keys = {name_key(each) for each in (name, *((law.name, *law.former_names) if law else ()))}
        return sorted(keys | ({"헌법"} if _CONSTITUTION in keys else set()))

    def in_force(self, key: str, number: str, on: date) -> DatedText | None:
        row = self.timeline(key).on(number, on)
        return row if row and not row.deleted and not self.law_by_key(key).repealed_on(on) else None

    def printings(self, key: str, number: str, rows: list[DatedText]) -> list[ArticleText]:
        """The text of each of these rows."""
        known: dict[str, str] = {}
        for law_id in self.timeline(key).law_ids:
            if sealed := self.value("SELECT content FROM texts WHERE law_id = ? AND number = ?", law_id, number):
                with self.reading():
                    known |= unseal_texts(law_id, number, sealed)
        if any(row.digest not in known for row in rows):
            raise InputError("LIBRARY_DAMAGED", _CHANGED.format(path=self.path))
        return [ArticleText.model_validate_json(known[row.digest]) for row in rows]

    @cached_property
    def _names_by_start(self) -> dict[str, list[str]]:
        keys = (self.value("SELECT group_concat(key, ' ') FROM names") or "").split()
        by_start = defaultdict(list)
        for key in (*keys, *(["헌법"] if _CONSTITUTION in keys else [])):
            by_start[key[:_PREFIX] if len(key) >= _PREFIX else ""].append(key)
        return by_start

    def _named(self, key: str) -> tuple[str, str]:
        """A name's law and spelling. A name that one law has left and another has taken means the latter."""
        query = "SELECT law_key, name FROM names WHERE key = ? ORDER BY rank, law_key DESC LIMIT 1"
        # Nobody cites the Constitution by its title.
        rows = self.rows(query, _CONSTITUTION if key == "헌법" else key)
        return tuple(rows[0]) if rows else ("", "")

    def _load_key(self, name: str) -> str:
        asked = name_key(name)
        if key := self._named(asked)[0]:
            law = self.law_by_key(key)
            if asked not in ("헌법", key, *map(name_key, (*law.former_names, *law.short_names))):
                raise damaged(self.path, BrokenSealError(f"altered: names {asked}"))
        return key

    def _load_law(self, key: str) -> Law:
        law = Law.model_validate_json(self.unsealed(self.value("SELECT law FROM laws WHERE key = ?", key), "laws", key))
        current_to = self.value("SELECT max(current_to) FROM lineages WHERE law_key = ?", key)
        with self.reading():
            return law.model_copy(update={"current_to": date.fromisoformat(current_to) if current_to else None})

    def _load_timeline(self, key: str) -> LawTimeline:
        return LawTimeline(
            self.unsealed(self.value("SELECT content FROM timelines WHERE key = ?", key), "timelines", key)
        )

    def _load_article(self, key: str, number: str) -> Article | None:
        timeline = self.timeline(key)
        if not (rows := timeline.rows(number)):
            return None
        wordings = tuple(map(timeline.wording, rows, self.printings(key, number, rows)))
        return Article(law=self.law_by_key(key).name, number=number, wordings=wordings)

    def _rows_on(self, key: str, on: date) -> dict[str, DatedText]:
        numbers = self.timeline(key).numbers if key else []
        return {number: row for number in numbers if (row := self.timeline(key).on(number, on)) and not row.deleted}

    def _load_headings(self, key: str, on: date) -> tuple[Heading, ...]:
        return tuple(Heading(number=number, title=row.title) for number, row in self._rows_on(key, on).items())

    def _load_articles(self, key: str, on: date) -> tuple[ArticleOnDate, ...]:
        return tuple(
            ArticleOnDate(number=number, title=text.title, body=text.body)
            for number, row in self._rows_on(key, on).items()
            for text in self.printings(key, number, [row])
        )

    def _load_editions(self, key: str) -> list[Edition]:
        """In order of acts, with digests in place of the articles."""
        query = "SELECT content FROM editions WHERE law_id = ?"
        stored = (self.unsealed(self.value(query, each), "editions", each) for each in self.timeline(key).law_ids)
        return sorted((edition for text in stored for edition in load_editions(text)), key=lambda e: e.version.act)

    def _annexes(self, key: str, on: date | None) -> list[Annex]:
        if not key:
            return []
        if self.law_by_key(key).administrative:
            rows = self.rows("SELECT label, content FROM annex_texts WHERE law_key = ? ORDER BY label", key)
            return [Annex.model_validate_json(self.unsealed(text, "annex_texts", key, label)) for label, text in rows]
        editions = [edition for edition in self._editions(key) if on is None or edition.version.effective <= on]
        if on and editions:
            editions = [edition for edition in editions if edition.version.act == editions[-1].version.act]
        # Of one act's copies, law.go.kr's has the text.
        editions.sort(key=lambda edition: (edition.version.act, edition.version.origin == "law.go.kr"))
        return list({(annex.kind, annex.number): annex for edition in editions for annex in edition.annexes}.values())
