"""`library search`: the articles and decisions that a question or a sentence is about."""

import math
from collections import Counter
from collections.abc import Mapping
from datetime import date

from evaluator.law.library.case_reader import CaseReader
from evaluator.law.library.case_rows import searched_text
from evaluator.law.library.tokens import tokens
from evaluator.law.model import SearchHit, article_label
from evaluator.law.vocabulary import legal_terms


def search(
    library: CaseReader, text: str, on: date, *, kind: str | None, law: str | None, top: int
) -> tuple[SearchHit, ...]:
    words = Counter(tokens(" ".join((text, *legal_terms(text)))))
    query = " OR ".join(f'"{word}"' for word in words)
    hits: list[SearchHit] = []
    if query and kind != "case":
        found = library.rows(
            """SELECT law_key, number, -bm25(article_words, 0.5, 3, 1) AS score FROM article_words
               JOIN entries ON id = article_words.rowid WHERE article_words MATCH ?1 AND (?2 IS NULL OR law_key = ?2)
               ORDER BY score DESC LIMIT ?3""",
            *(query, law and library.key_of(law), 10 * top),
        )
        for key, number, score in found:
            if row := library.in_force(key, number, on):
                name, (article,) = library.law_by_key(key).name, library.printings(key, number, [row])
                citation, passage = f"{name} {article_label(number)}", _passage(article.body.full_text, words)
                hits.append(
                    SearchHit(
                        citation=citation,
                        kind="statute",
                        law=name,
                        article=number,
                        title=row.title,
                        passage=passage,
                        score=score,
                    )
                )
    if query and kind != "statute" and law is None:
        best = "SELECT rowid, -rank FROM decision_words WHERE decision_words MATCH ? ORDER BY 2 DESC LIMIT ?"
        for row_id, score in library.rows(best, query, 3 * top):
            for _, listed in library.listed("FROM decisions WHERE id = ? AND decided <= ?", row_id, str(on)):
                case = library.case(row_id, listed)
                passage = _passage(searched_text({each.name: each.text for each in case.sections}), words)
                hits.append(
                    SearchHit(
                        citation=f"{case.court} {case.numbers[0]}",
                        kind="case",
                        court=case.court,
                        number=case.numbers[0],
                        decided=case.decided,
                        title=case.name,
                        passage=passage,
                        score=score,
                    )
                )
    return tuple(sorted(hits, key=lambda hit: -hit.score)[:top])


def _passage(text: str, words: Mapping[str, int]) -> str:
    return max(text.split("\n"), key=lambda line: len(words.keys() & tokens(line)) / math.log(len(line) + 20))
