"""Every model-free finding in an opinion."""

from collections.abc import Iterator, Sequence
from datetime import date

from evaluator.checks.collector import FindingCollector
from evaluator.checks.figures.arithmetic import arithmetic_faults
from evaluator.checks.figures.facts import FactFigures
from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.mentions.clauses import find_clauses
from evaluator.checks.mentions.gather import gather_mentions
from evaluator.checks.mentions.model import Cited
from evaluator.checks.notices import law_current_to, notices
from evaluator.checks.result import Inspection
from evaluator.checks.review import Reviewer
from evaluator.checks.rules.status import Dates
from evaluator.core.types import Language
from evaluator.documents.model import Document
from evaluator.law.authority import SuppliedAuthority
from evaluator.law.citations.parser import find_citations
from evaluator.law.names import typed_citation
from evaluator.law.source import LawSource
from evaluator.law.supplied import with_supplied


def inspect(
    document: Document,
    *,
    as_of: date,
    source: LawSource,
    today: date,
    language: Language,
    event_dates: Sequence[date] = (),
    supplied: Sequence[SuppliedAuthority] = (),
    facts: Sequence[str] = (),
) -> Inspection:
    """Pure: the same arguments give the same result, and the law is touched only through `source`."""
    law = with_supplied(source, supplied)
    paragraphs = [paragraph.text for paragraph in document.paragraphs]
    opinion = "\n".join(paragraphs)
    citations = _citations(
        paragraphs, law.law_names(opinion), [each for each in supplied if not typed_citation(each.citation, source)]
    )
    mentions = gather_mentions(document, citations)
    reviewer = Reviewer(law, Dates(as_of, tuple(dict.fromkeys(event_dates)), today), opinion, mentions)
    collector = FindingCollector(document, language)
    for review in reviewer.reviews():
        collector.enter(review)
    for fault in _wrong_figures(paragraphs, facts):
        collector.find(fault)
    return Inspection(
        citations=tuple(collector.citations),
        findings=collector.findings(),
        law_current_to=law_current_to(source, collector.citations),
        notices=tuple(notices(source, collector.citations, as_of)),
    )


def _citations(paragraphs: Sequence[str], laws: Sequence[str], others: Sequence[SuppliedAuthority]) -> list[Cited]:
    parsed = find_citations(paragraphs, laws)
    clauses = list(find_clauses(paragraphs, others))
    taken = {(clause.block, position) for clause in clauses for position in range(clause.start, clause.end)}
    cited: list[Cited] = [each for each in parsed if (each.block, each.start) not in taken]
    return sorted([*cited, *clauses], key=lambda citation: (citation.block, citation.start)) if clauses else cited


def _wrong_figures(paragraphs: Sequence[str], facts: Sequence[str]) -> Iterator[Fault]:
    known = FactFigures(facts)
    for index, text in enumerate(paragraphs):
        for wrong in (*arithmetic_faults(text), *known.contradictions(text)):
            yield Fault(Code.FIGURE_MISMATCH, wrong.message, Span(index, wrong.start, wrong.end), wrong.source)
