"""A law's dated wordings as they are stored: one small table for the whole law, which names each text by its digest."""

import json
from datetime import date
from typing import Any, NamedTuple

from evaluator.law.article_text import ArticleText
from evaluator.law.library.seals import to_json
from evaluator.law.model import Amendment, Wording, article_order


class DatedText(NamedTuple):
    """A `Wording` with ISO dates, and with positions in the law's lists in place of its acts and longer strings."""

    since: str
    until: str | None
    title: str | None
    deleted: bool
    digest: str
    sure: bool
    reprint: bool
    acts: list[int]
    application: list[int]
    source: int
    copies: list[int]


class TimelineWriter:
    def __init__(self, law_ids: list[str]) -> None:
        self._law_ids = law_ids
        self._acts: dict[Amendment, int] = {}
        self._strings: dict[str, int] = {}
        self._articles: dict[str, list[DatedText]] = {}

    def add(self, number: str, wording: Wording, digest: str, copies: list[str]) -> None:
        row = DatedText(
            str(wording.since),
            str(wording.until) if wording.until else None,
            wording.title,
            wording.deleted,
            digest,
            wording.sure,
            wording.reprint,
            [self._acts.setdefault(act, len(self._acts)) for act in wording.amendments],
            list(map(self._string, wording.application)),
            self._string(wording.source),
            list(map(self._string, copies)),
        )
        self._articles.setdefault(number, []).append(row)

    def dump(self) -> str:
        """One line for the lists, and one for each article, so that a reader parses only those that it needs."""
        acts = [act.model_dump(mode="json", exclude_defaults=True) for act in self._acts]
        lines = (f"{number} {to_json(self._articles[number])}" for number in sorted(self._articles, key=article_order))
        return "\n".join((to_json([self._law_ids, acts, list(self._strings)]), *lines))

    def _string(self, text: str) -> int:
        return self._strings.setdefault(text, len(self._strings))


class LawTimeline:
    def __init__(self, text: str) -> None:
        lists, *lines = text.split("\n")
        self.law_ids: list[str]
        self._acts: list[dict[str, Any]]
        self._strings: list[str]
        self.law_ids, self._acts, self._strings = json.loads(lists)
        self._lines = dict(line.split(" ", 1) for line in lines)
        self._parsed: dict[str, list[DatedText]] = {}

    @property
    def numbers(self) -> list[str]:
        """Of every article that the law ever had, in order."""
        return list(self._lines)

    def rows(self, number: str) -> list[DatedText]:
        if number not in self._parsed:
            self._parsed[number] = list(map(DatedText._make, json.loads(self._lines.get(number, "[]"))))
        return self._parsed[number]

    def on(self, number: str, day: date) -> DatedText | None:
        iso = day.isoformat()
        return next((row for row in reversed(self.rows(number)) if row.since <= iso <= (row.until or iso)), None)

    def copies(self, row: DatedText) -> tuple[str, ...]:
        return tuple(self._strings[n] for n in row.copies)

    def wording(self, row: DatedText, text: ArticleText) -> Wording:
        return Wording(
            title=text.title,
            body=text.body,
            since=row.since,
            until=row.until,
            sure=row.sure,
            amendments=tuple(Amendment.model_validate(self._acts[n]) for n in row.acts),
            application=tuple(self._strings[n] for n in row.application),
            source=self._strings[row.source],
            reprint=row.reprint,
            noted=text.noted,
        )
