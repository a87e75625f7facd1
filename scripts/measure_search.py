"""How often `library search` has a right article among its first five, beside plain BM25 on Hangul bigrams.

    python scripts/measure_search.py --library full.sqlite [--held-out]

The sets are the questions and answers of search_queries.tsv, the claims of the practice drafts, and the questions
and answers of the ministry replies in ../shared. Citations are taken out of every query. The baseline indexes the title
and text of each article of a statute that is in force on the day, and keeps that index in --cache.
"""

import argparse
import json
import re
import sqlite3
import statistics
import time
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from evaluator.law.citations.parser import find_citations
from evaluator.law.citations.types import StatuteCitation
from evaluator.law.library.reader import Library
from evaluator.law.library.search import search
from evaluator.law.model import name_key

HERE = Path(__file__).resolve().parent
DAY = date(2026, 2, 20)
Query = tuple[str, set[tuple[str, str]]]


def bigrams(text: str) -> list[str]:
    return re.findall("(?=([가-힣]{2}))", text)


def without_citations(text: str) -> Query:
    cited = find_citations([text])
    for citation in reversed(cited):
        text = f"{text[: citation.start]} {text[citation.end :]}"
    named = (each for each in cited if isinstance(each, StatuteCitation) and not each.addendum)
    return text, {(name_key(each.law), each.article) for each in named}


def query_sets(*, held_out: bool) -> Iterator[tuple[str, list[Query]]]:
    lines = (HERE / "search_queries.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")][held_out::2]
    right = [
        {(name_key(each.rpartition(" ")[0]), each.rpartition(" ")[2]) for each in row[0].split(";")} for row in rows
    ]
    yield "everyday questions", [(row[1], answers) for row, answers in zip(rows, right, strict=True)]
    yield "lawyers' answers", [(row[2], answers) for row, answers in zip(rows, right, strict=True)]
    lines = (
        (HERE / "drafts" / ("held-out" if held_out else "tuning") / "passages.jsonl").read_text("utf-8").splitlines()
    )
    claims = (
        (without_citations(row["claim"])[0], without_citations(row["citation"])[1]) for row in map(json.loads, lines)
    )
    yield "drafts' claims", [claim for claim in claims if claim[1]]
    questions, replies = [], []
    for path in sorted((HERE.parents[1] / "shared" / "data" / "opinions").glob("moel-*"))[held_out::2]:
        question, _, reply = " ".join(path.read_text(encoding="utf-8").split()).partition("회시 :")
        if answers := without_citations(question + reply)[1]:
            questions.append((without_citations(question)[0], answers))
            replies.append((without_citations(reply)[0], answers))
    yield "ministry questions", questions
    yield "ministry replies", replies


def baseline_index(library: Library, path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path)
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'articles'").fetchone():
        database.execute("BEGIN")
        database.execute("CREATE VIRTUAL TABLE words USING fts5 (text, content = '', tokenize = ascii)")
        database.execute("CREATE TABLE articles (law, number)")
        database.execute("CREATE TABLE answers (query PRIMARY KEY, hits)")
        for name in library.all_names():
            for article in () if library.law(name).repealed_on(DAY) else library.articles(name, DAY):
                row = database.execute("INSERT INTO articles VALUES (?, ?)", (name_key(name), article.number)).lastrowid
                words = " ".join(bigrams(f"{article.title or ''} {article.body.full_text}"))
                database.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (row, words))
        database.commit()
    return database


def baseline(database: sqlite3.Connection, text: str) -> list[tuple[str, str]]:
    if not (row := database.execute("SELECT hits FROM answers WHERE query = ?", (text,)).fetchone()):
        best = """SELECT law, number FROM (SELECT rowid AS id FROM words WHERE words MATCH ? ORDER BY rank LIMIT 5)
                  JOIN articles ON articles.rowid = id"""
        query = " OR ".join(f'"{word}"' for word in dict.fromkeys(bigrams(text)))
        row = (json.dumps(database.execute(best, (query,)).fetchall() if query else []),)
        with database:
            database.execute("INSERT INTO answers VALUES (?, ?)", (text, *row))
    return [tuple(hit) for hit in json.loads(row[0])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--library", type=Path, required=True)
    parser.add_argument("--cache", type=Path, default=Path("baseline.sqlite"))
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--most", type=int, default=60, help="queries of each set")
    options = parser.parse_args()
    library = Library(options.library)
    index = baseline_index(library, options.cache)
    for name, queries in query_sets(held_out=options.held_out):
        known = [(text, right) for text, right in queries if any(library.article(*each) for each in right)]
        plain = ours = 0
        seconds = []
        for text, right in known[: options.most]:
            plain += not right.isdisjoint(baseline(index, text))
            started = time.process_time()
            hits = search(Library(options.library), text, DAY, kind="statute", law=None, top=5)
            seconds.append(time.process_time() - started)
            ours += not right.isdisjoint((name_key(hit.law or ""), hit.article) for hit in hits)
        if count := len(seconds):
            scores = f"baseline {plain / count:.0%}, search {ours / count:.0%}"
            print(
                f"{name} ({count}): {scores}; CPU median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
