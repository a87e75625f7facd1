"""A source that also knows the statutes and decisions that only a case supplies."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise

from evaluator.law.article_text import ArticleText, parse_article, split_heading
from evaluator.law.authority import Recheck, SuppliedAuthority
from evaluator.law.citations.types import CaseCitation, StatuteCitation
from evaluator.law.model import (
    CIRCLED,
    Addendum,
    Annex,
    Article,
    ArticleOnDate,
    ArticleRef,
    CitedTogether,
    Decision,
    Heading,
    Law,
    LibraryCoverage,
    Period,
    Provision,
    SearchHit,
    Section,
    Wording,
    article_order,
    name_key,
    neighbours_among,
)
from evaluator.law.names import typed_citation
from evaluator.law.source import LawSource

# Pasted text often runs on in one line. A number that follows a number is part of a date.
_RUN_ON = re.compile(
    rf"""(?=[{CIRCLED}]) | (?<=\D[^\d\s]\s) (?=\d\d?(?:의\d)?\.(?!\d)) | (?<=\s) (?=[가나다라마바]\.\s)""", re.VERBOSE
)


def with_supplied(source: LawSource, supplied: Sequence[SuppliedAuthority]) -> LawSource:
    """The library keeps the last word on all that it covers."""
    return _Overlay(source, supplied) if supplied else source


def is_beyond_library(citation: StatuteCitation, authority: SuppliedAuthority, source: LawSource) -> bool:
    """Whether the library lacks this law, or this article because its data ends before the article starts."""
    law = source.law(citation.law)
    if law is None:
        return True
    newer = (authority.in_force_from or date.min) > (law.current_to or date.max)
    return newer and source.article(law.name, citation.article) is None


def supplied_article(citation: StatuteCitation, authority: SuppliedAuthority) -> ArticleText:
    """Plain text as a tree. One paragraph or item, supplied without its marker, takes the place that is cited."""
    title, text = split_heading(citation.article, unicodedata.normalize("NFC", authority.text).strip())
    text = text.strip()
    if citation.item and not text.startswith((f"{citation.item}.", *CIRCLED)):
        text = f"{citation.item}. {text}"
    if citation.paragraph and 0 < int(citation.paragraph) <= len(CIRCLED) and text[:1] not in CIRCLED:
        text = f"{CIRCLED[int(citation.paragraph) - 1]}\n{text}"
    article = parse_article(citation.article, authority.title or title, _RUN_ON.sub("\n", text).split("\n"))
    if citation.subitem is None or article.body.find(citation.paragraph, citation.item, citation.subitem):
        return article
    return article.model_copy(update={"body": _as_subitem(article.body, citation.subitem)})


def _as_subitem(provision: Provision, letter: str) -> Provision:
    """`provision`, with the words of its last item moved into a subitem."""
    if provision.children:
        *others, last = provision.children
        return provision.model_copy(update={"children": (*others, _as_subitem(last, letter))})
    subitem = Provision(level="subitem", number=letter, text=provision.text.removeprefix(f"{letter}.").strip())
    return provision.model_copy(update={"text": "", "children": (subitem,)})


class _Overlay:
    def __init__(self, source: LawSource, supplied: Sequence[SuppliedAuthority]) -> None:
        self._source = source
        self._names: dict[str, str] = {}
        self._wordings: dict[str, dict[str, list[Wording]]] = {}
        self._decisions: list[Decision] = []
        for authority in supplied:
            citation = typed_citation(authority.citation, source)
            if isinstance(citation, CaseCitation):
                self._decisions += _decisions(citation, authority)
            elif citation and not citation.addendum and is_beyond_library(citation, authority, source):
                self._names.setdefault(name_key(citation.law), citation.law)
                articles = self._wordings.setdefault(name_key(citation.law), {})
                _add(articles.setdefault(citation.article, []), _wording(citation, authority))

    def is_empty(self) -> bool:
        return self._source.is_empty()

    def law_names(self, text: str) -> tuple[str, ...]:
        squeezed = name_key(text)
        return tuple(sorted({*self._source.law_names(text), *(n for key, n in self._names.items() if key in squeezed)}))

    def law(self, name: str) -> Law | None:
        known = self._source.law(name)
        if known or name_key(name) not in self._names:
            return known
        since = min(wording.since for wordings in self._articles(name).values() for wording in wordings)
        return Law(name=self._names[name_key(name)], periods=(Period(since=since),), complete=False, partial=True)

    def article(self, law: str, number: str) -> Article | None:
        if own := self._articles(law).get(number):
            return Article(law=self._names[self._key(law)], number=number, wordings=tuple(own))
        return self._source.article(law, number)

    def headings(self, law: str, on: date) -> tuple[Heading, ...]:
        own = {n: w.title for n, wordings in self._articles(law).items() for w in wordings if w.covers(on)}
        titles = own | {heading.number: heading.title for heading in self._source.headings(law, on)}
        return tuple(Heading(number=number, title=titles[number]) for number in sorted(titles, key=article_order))

    def neighbours(self, law: str, number: str, on: date) -> tuple[Heading, ...]:
        if self._source.law(law):
            return self._source.neighbours(law, number, on)
        return neighbours_among(self.headings(law, on), number)

    def terms(self, law: str | None) -> tuple[str, ...]:
        laws = self._wordings.values() if law is None else [self._articles(law)]
        titles = (wording.title for articles in laws for wordings in articles.values() for wording in wordings)
        return tuple(sorted({*self._source.terms(law), *filter(None, titles)}))

    def decisions(self, number: str) -> tuple[Decision, ...]:
        found = list(self._source.decisions(number))
        for own in (decision for decision in self._decisions if decision.number == number):
            index = next((n for n, known in enumerate(found) if own.court in (known.court, "")), None)
            if index is None:
                found.append(own)
            elif not found[index].sections:
                found[index] = found[index].model_copy(update={"sections": own.sections, "source": own.source})
        return tuple(found)

    def similar_decisions(self, number: str, decided: date | None) -> tuple[Decision, ...]:
        return self._source.similar_decisions(number, decided)

    def rechecks(self, authority: str) -> tuple[Recheck, ...]:
        return self._source.rechecks(authority)

    def copies(self, law: str, number: str, on: date) -> tuple[str, ...]:
        return self._source.copies(law, number, on)

    def all_names(self) -> tuple[str, ...]:
        return self._source.all_names()

    def articles(self, law: str, on: date) -> tuple[ArticleOnDate, ...]:
        return self._source.articles(law, on)

    def delegated(self, law: str, number: str, on: date) -> tuple[ArticleRef, ...]:
        return self._source.delegated(law, number, on)

    def annexes(self, law: str, on: date | None) -> tuple[Annex, ...]:
        return self._source.annexes(law, on)

    def annex(self, law: str, kind: str, number: str, on: date) -> Annex | None:
        return self._source.annex(law, kind, number, on)

    def addendum(self, law: str, act: str) -> Addendum | None:
        return self._source.addendum(law, act)

    def repeals(self, name: str) -> tuple[Addendum, ...]:
        return self._source.repeals(name)

    def rulings_on(self, law: str) -> tuple[Decision, ...]:
        return self._source.rulings_on(law)

    def appeals(self, number: str) -> tuple[Decision, ...]:
        return self._source.appeals(number)

    def cited_by(self, number: str) -> tuple[Decision, ...]:
        return self._source.cited_by(number)

    def decisions_citing(self, law: str, number: str, on: date) -> tuple[Decision, ...]:
        return self._source.decisions_citing(law, number, on)

    def cited_with(self, law: str, number: str, on: date) -> tuple[CitedTogether, ...]:
        return self._source.cited_with(law, number, on)

    def search(self, text: str, on: date, kind: str | None, law: str | None) -> tuple[SearchHit, ...]:
        return self._source.search(text, on, kind, law)

    def coverage(self) -> LibraryCoverage:
        return self._source.coverage()

    def _key(self, name: str) -> str:
        known = self._source.law(name)
        return name_key(known.name if known else name)

    def _articles(self, law: str) -> dict[str, list[Wording]]:
        return self._wordings.get(self._key(law), {})


def _wording(citation: StatuteCitation, authority: SuppliedAuthority) -> Wording:
    text = supplied_article(citation, authority)
    return Wording(
        title=text.title,
        body=text.body,
        since=authority.in_force_from or date.min,
        until=authority.in_force_until,
        source=authority.source or "",
        excerpt=bool(citation.paragraph or citation.item),
    )


def _add(wordings: list[Wording], new: Wording) -> None:
    """Paragraphs of one article that are supplied one by one make one wording."""
    for index, old in enumerate(wordings):
        if old.excerpt and new.excerpt and (old.since, old.until) == (new.since, new.until):
            body = old.body.model_copy(update={"children": (*old.body.children, *new.body.children)})
            wordings[index] = old.model_copy(update={"body": body})
            return
    wordings.append(new)
    # A version with no end ends when the next begins.
    wordings.sort(key=lambda wording: wording.since)
    for index, (old, later) in enumerate(pairwise(wordings)):
        if old.until is None and old.since < later.since and not later.excerpt:
            wordings[index] = old.model_copy(update={"until": later.since - timedelta(days=1)})


def _decisions(citation: CaseCitation, authority: SuppliedAuthority) -> list[Decision]:
    sections = (Section(name="판례내용", text=unicodedata.normalize("NFC", authority.text).strip()),)
    return [
        Decision(
            court=citation.court or "",
            number=number,
            decided=citation.decided,
            name=authority.title,
            sections=sections,
            source=authority.source or "",
        )
        for number in (citation.number, *citation.merged)
    ]
