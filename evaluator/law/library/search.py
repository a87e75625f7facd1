"""Finding the articles and decisions that a question or a sentence is about.

The full-text index gives candidates. Articles are then ranked by their text in force on the day, by how much the courts
cite them, and by the 참조조문 of the decisions that match the same words.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from evaluator.law.citations.courts import CONSTITUTIONAL_COURT, SUPREME_COURT
from evaluator.law.citations.parser import find_citations
from evaluator.law.citations.types import StatuteCitation
from evaluator.law.library.case_reader import CaseReader, Listed
from evaluator.law.library.case_rows import searched_text
from evaluator.law.library.query import bm25, matched, query_tokens
from evaluator.law.library.seals import to_json
from evaluator.law.model import Provision, SearchHit, article_label

POSTINGS = 90_000
"""The index is asked for the most telling tokens, until they occur in this many entries together."""
COMMON = 40_000
"""The entries that hold a token are counted no further."""
MATCHES = 2500
ARTICLES_READ = 60
DECISIONS_READ = 40
LONGEST_PASSAGE = 400
_SENTENCE_END = re.compile(r"(?<=다\.)\s+|\n+|\s*/\s*(?=\[\d)")
# The bounds let the index skip most other laws. The plus keeps SQLite from searching once for each article.
_OF_ONE_LAW = """
    AND rowid >= (SELECT ifnull(min(id), 0) FROM entries WHERE law_key = ?3)
    AND rowid <= (SELECT ifnull(max(id), 0) FROM entries WHERE law_key = ?3)
    AND +rowid IN (SELECT id FROM entries WHERE law_key = ?3)
"""

ArticleKey = tuple[str, str]
"""A law's key and an article's number."""


class ArticleSignals(NamedTuple):
    """What is known of one candidate. `RANKING` gives each its weight."""

    text: float
    """BM25 of its title and text, as a share of the best candidate's."""
    passage: float
    """The same for its best paragraph or item."""
    title: float
    """The share of its title that the query has."""
    law_name: float
    """The share of the query that its law's name has."""
    votes: float
    """How much the best matching decisions cite it, from 0 to 1."""
    cited: float
    """The logarithm of the number of decisions that cite it."""
    law_cited: float
    subordinate: float
    """1 for a decree, and more for a ministry's or an administrative rule."""


RANKING = ArticleSignals(
    text=1.0, passage=0.5, title=0.2, law_name=0.2, votes=0.3, cited=0.03, law_cited=0.03, subordinate=-0.1
)


def search(
    library: CaseReader, text: str, on: date, *, kind: str | None, law: str | None, top: int
) -> tuple[SearchHit, ...]:
    query = Search(library, text, on)
    decisions = [] if law else query.decisions(max(top, DECISIONS_READ))
    hits = [] if kind == "case" else query.article_hits(decisions, law, top)
    if kind != "statute":
        hits += query.decision_hits(decisions, top, beside=max((hit.score for hit in hits), default=None))
    return tuple(sorted(hits, key=lambda hit: -hit.score)[:top])


class Search:
    """One query on one day."""

    def __init__(self, library: CaseReader, text: str, on: date) -> None:
        self._library, self._on = library, on
        self._tokens = query_tokens(text)
        self._cited = find_citations([text], library.law_names(text)) if re.search(r"\d", text) else []
        self._weights: dict[str, dict[str, float]] = {}
        self._law_counts: dict[str, float] = {}

    def decisions(self, most: int) -> list[tuple[Listed, float]]:
        """Those made by the day, the best first, each with its score as a share of the best."""
        scores = dict(self._matches("decision_words", "1, 2, 1", 10 * most))
        query = "FROM decisions WHERE id IN (SELECT value FROM json_each(?)) AND decided <= ?"
        found = self._library.listed(query, to_json(list(scores)), str(self._on))
        found.sort(key=lambda listed: -scores[listed[0]])
        return [(listed, scores[listed[0]] / scores[found[0][0]]) for listed in found[:most]]

    def article_hits(self, decisions: list[tuple[Listed, float]], law: str | None, top: int) -> list[SearchHit]:
        named = {
            (self._library.key_of(each.law), each.article)
            for each in self._cited
            if isinstance(each, StatuteCitation) and not each.addendum and not law
        }
        hits = []
        for (key, number), title, passage, signals in self.articles(decisions, law, max(ARTICLES_READ, 2 * top), named):
            name = self._library.law_by_key(key).name
            score = sum(weight * signal for weight, signal in zip(RANKING, signals, strict=True))
            hit = SearchHit(
                citation=f"{name} {article_label(number)}",
                kind="statute",
                law=name,
                article=number,
                title=title,
                passage=passage,
                score=round(max(score, 0) + 3 * ((key, number) in named), 3),
            )
            hits.append(hit)
        return hits

    def articles(
        self, decisions: list[tuple[Listed, float]], law: str | None, most: int, named: Iterable[ArticleKey] = ()
    ) -> list[tuple[ArticleKey, str | None, str, ArticleSignals]]:
        """The candidates that are in force, each with its title, its best passage and its signals."""
        library, votes = self._library, self._votes(decisions)
        candidates = [*named, *(key for key, _ in votes.most_common(most // 4)), *self._likely_articles(law)]
        weights = self._weighted("article_words")
        found: list[tuple[ArticleKey, str | None, str, ArticleSignals]] = []
        for key, number in dict.fromkeys(candidates):
            if len(found) >= most:
                break
            if key and (row := library.in_force(key, number, self._on)):
                (article,) = library.printings(key, number, [row])
                title = article.title or ""
                passage = max(_passages(article.body), key=lambda words: bm25(words, weights, 120), default="")
                own = [title[n : n + 2] for n in range(len(title) - 1) if " " not in title[n : n + 2]]
                signals = ArticleSignals(
                    text=bm25(f"{title} {title} {article.body.full_text}", weights, 400),
                    passage=bm25(f"{title} {passage}", weights, 120),
                    title=sum(min(self._tokens.get(pair, 0), 1) for pair in own) / (len(own) + 1),
                    law_name=matched(key, weights) / (sum(weights.values()) or 1),
                    votes=votes[key, number],
                    cited=self._log_citations(f"{key}|{number}", f"{key}|{number} "),
                    law_cited=self._law_cited(key),
                    subordinate=self._subordination(key),
                )
                found.append(((key, number), article.title, _shortened(passage, weights), signals))
        text, passage_score = (max((each[3][n] for each in found), default=0) or 1 for n in (0, 1))
        return [
            (*each[:3], each[3]._replace(text=each[3].text / text, passage=each[3].passage / passage_score))
            for each in found
        ]

    def decision_hits(self, decisions: list[tuple[Listed, float]], top: int, beside: float | None) -> list[SearchHit]:
        """`beside` is the best article's score. A decision passes it only if one passage has most of the query."""
        library, weights = self._library, self._weighted("decision_words")
        query = "FROM numbers CROSS JOIN decisions ON id = decision WHERE number = ? AND depth = 2 AND decided <= ?"
        cases = (each for each in self._cited if not isinstance(each, StatuteCitation))
        named = [(listed, 5.0) for each in cases for listed in library.listed(query, each.number, str(self._on))]
        hits: dict[str, SearchHit] = {}
        for (row_id, row), score in (*named, *decisions):
            case = library.case(row_id, row)
            texts = {section.name: section.text for section in case.sections}
            sentences = _SENTENCE_END.split(f"{searched_text(texts)}\n{texts.get('판시사항', '')}")
            passage = max(sentences, key=lambda words: bm25(words, weights, 250)).strip()
            share = matched(passage, weights) / (sum(weights.values()) or 1)
            cited = library.value("SELECT count(*) FROM links WHERE kind = 'case' AND target = ?", case.numbers[0])
            standing = 0.1 * (case.court in (SUPREME_COURT, CONSTITUTIONAL_COURT)) + 0.04 * math.log1p(cited)
            hit = SearchHit(
                citation=f"{case.court} {case.numbers[0]}",
                kind="case",
                court=case.court,
                number=case.numbers[0],
                decided=case.decided,
                title=case.name or None,
                passage=_shortened(passage, weights),
                score=round(min(beside or 1, 2.5) * (0.4 * (score + standing) + 0.6 * share**3), 3),
            )
            hits.setdefault(hit.citation, hit)
        return sorted(hits.values(), key=lambda hit: -hit.score)[:top]

    def _likely_articles(self, law: str | None) -> list[ArticleKey]:
        scores = dict(self._matches("article_words", "0.3, 3, 1", MATCHES, law and self._library.key_of(law)))
        query = "SELECT id, law_key, number FROM entries WHERE id IN (SELECT value FROM json_each(?))"
        rows = self._library.rows(query, to_json(list(scores)))
        best = max(scores.values(), default=1)
        rows.sort(key=lambda row: -scores[row[0]] / best - 0.05 * self._law_cited(row[1]))
        return [(key, number) for _, key, number in rows]

    def _votes(self, decisions: list[tuple[Listed, float]]) -> Counter[ArticleKey]:
        """A decision's vote is shared among the articles that it cites, if their numbers still mean the same."""
        votes: dict[ArticleKey, float] = {}
        for (row_id, row), score in decisions:
            targets = row.articles.split()
            for target in targets:
                name, _, number = target.partition("|")
                if key := self._library.key_of(name):
                    query = "SELECT note FROM links WHERE kind = 'article' AND target = ? AND decision = ?"
                    since, until = self._library.renumbered(key, self._on)
                    if since <= (self._library.value(query, target, row_id) or "") < until:
                        votes[key, number] = votes.get((key, number), 0) + score**3 / math.sqrt(len(targets))
        return Counter({key: vote / (vote + 1.5) for key, vote in votes.items()})

    def _matches(self, table: str, columns: str, most: int, law_key: str | None = None) -> list[tuple[int, float]]:
        """Tokens are letters and digits only, and are quoted, so nothing in a query is syntax."""
        weights, postings = self._weighted(table), 0
        chosen: list[str] = []
        for token in sorted(weights, key=lambda token: -weights[token]):
            count = self._library.token_count(table, token, COMMON)
            if not chosen or (postings + count <= POSTINGS and self._tokens[token] > 0.5):
                chosen.append(f'"{token}"')
                postings += count
        query = f"""SELECT rowid, -bm25({table}, {columns}) AS score FROM {table}
                    WHERE {table} MATCH ?1 {"" if law_key is None else _OF_ONE_LAW} ORDER BY score DESC LIMIT ?2"""
        law = () if law_key is None else (law_key,)
        return self._library.rows(query, " OR ".join(chosen), most, *law) if chosen else []

    def _weighted(self, table: str) -> Mapping[str, float]:
        """Each token that the index has, with its weight in the query times its rarity."""
        if table not in self._weights:
            entries = self._library.indexed_count(table)
            counts = {token: self._library.token_count(table, token, COMMON) for token in self._tokens}
            self._weights[table] = {
                token: self._tokens[token] * math.log(1 + entries / (2 * count if count == COMMON else count))
                for token, count in counts.items()
                if count
            }
        return self._weights[table]

    def _law_cited(self, key: str) -> float:
        if key not in self._law_counts:
            self._law_counts[key] = self._log_citations(f"{key}|", f"{key}}}")
        return self._law_counts[key]

    def _log_citations(self, first: str, beyond: str) -> float:
        query = "SELECT count(*) FROM links WHERE kind = 'article' AND target >= ? AND target < ?"
        # Courts call the Constitution 헌법.
        return math.log1p(
            self._library.value(query, *(each.replace("대한민국헌법", "헌법") for each in (first, beyond)))
        )

    def _subordination(self, key: str) -> float:
        law = self._library.law_by_key(key)
        return 0 if law.kind in ("법률", "헌법") else 1 if law.kind == "대통령령" else 2 if law.administrative else 1.5


def _passages(provision: Provision, lead: str = "") -> Iterator[str]:
    """Each paragraph, and each item after the words that lead into it."""
    own = f"{provision.marker} {provision.text}".strip() if provision.text else ""
    if own:
        yield f"{lead}\n{own}".strip()
    for child in provision.children:
        yield from _passages(child, lead or own)


def _shortened(passage: str, weights: Mapping[str, float]) -> str:
    """The best stretch of a long passage, from word to word."""
    if len(passage) <= LONGEST_PASSAGE:
        return passage
    starts = [0, *(passage.find(" ", n) + 1 for n in range(100, len(passage) - LONGEST_PASSAGE + 100, 100))]
    start = max(starts, key=lambda n: matched(passage[n : n + LONGEST_PASSAGE], weights))
    words = passage[start : start + LONGEST_PASSAGE]
    return words.rsplit(" ", 1)[0] if start + LONGEST_PASSAGE < len(passage) else words
