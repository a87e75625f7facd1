"""When the facts of a matter arose, by the opinion's own account and the case's."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

from evaluator.checks.findings import Span
from evaluator.checks.rules.status import DatedFact
from evaluator.documents.fact_dates import FactDate, fact_dates
from evaluator.documents.model import Document
from evaluator.documents.reader import document_from_text

_LONGEST_TOLD = 200
_ROW = 4
_MOST_FACTS = 300


def dated_facts(document: Document, facts: Sequence[str], as_of: date) -> tuple[DatedFact, ...]:
    """The latest 300 before the reference date. A month counts as its first day."""
    stated = "\n\n".join(fact for fact in facts if fact.strip())
    found = [*_told(document, placed=True), *(_told(document_from_text(stated), placed=False) if stated else ())]
    return tuple(sorted((fact for fact in found if fact.day < as_of), key=lambda fact: fact.day)[-_MOST_FACTS:])


def _told(document: Document, *, placed: bool) -> Iterator[DatedFact]:
    """In Korean the event follows its date, so a date's words run up to the next date of the sentence."""
    for _, group in groupby(fact_dates(document), key=lambda each: each.sentence.number):
        dates = list(group)
        for each, following in zip(dates, [*dates[1:], None], strict=False):
            index = each.sentence.paragraph
            end = min(following.start if following else each.sentence.end, each.end + _LONGEST_TOLD)
            start = max(each.sentence.start, each.start - _LONGEST_TOLD) if len(dates) == 1 else each.start
            words = document.paragraphs[index].text[start:end] + _rest_of_row(document, each)
            yield DatedFact(each.first, words, Span(index, each.start, each.end) if placed else None)


def _rest_of_row(document: Document, dated: FactDate) -> str:
    index = dated.sentence.paragraph
    cell = document.paragraphs[index].cell
    near = document.paragraphs[max(0, index - _ROW) : index + _ROW] if cell else ()
    return "".join(f" {each.text[:_LONGEST_TOLD]}" for each in near if cell and each.cell and each.cell[:2] == cell[:2])
