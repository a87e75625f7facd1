"""Every model-free finding in an opinion."""

from collections.abc import Sequence
from datetime import date

from evaluator.checks.collector import FindingCollector
from evaluator.checks.mentions.clauses import find_clauses
from evaluator.checks.mentions.gather import gather_mentions
from evaluator.checks.mentions.model import Cited
from evaluator.checks.notices import law_current_to, notices
from evaluator.checks.omissions import omission_faults
from evaluator.checks.proofreading.proofread import proofread
from evaluator.checks.result import Inspection
from evaluator.checks.review import Reviewer
from evaluator.checks.rules.status import Dates
from evaluator.checks.scan import DocumentScan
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
    evidence: Sequence[Document] = (),
) -> Inspection:
    """Pure: the same arguments give the same result, and the law is touched only through `source`."""
    law = with_supplied(source, supplied)
    paragraphs = [paragraph.text for paragraph in document.paragraphs]
    scan = DocumentScan(document)
    opinion = scan.text
    citations = _citations(
        paragraphs, law.law_names(opinion), [each for each in supplied if not typed_citation(each.citation, source)]
    )
    mentions = gather_mentions(scan, citations)
    reviewer = Reviewer(law, Dates(as_of, tuple(dict.fromkeys(event_dates)), today), scan, mentions)
    collector = FindingCollector(document, language)
    for review in reviewer.reviews():
        collector.enter(review)
    proofreading = proofread(scan, facts, evidence, mentions)
    for fault in (*proofreading.faults, *omission_faults(document)):
        collector.find(fault)
    return Inspection(
        citations=tuple(collector.citations),
        findings=collector.findings(),
        law_current_to=law_current_to(source, collector.citations),
        notices=tuple(notices(source, collector.citations, as_of)),
        tables=proofreading.tables,
    )


def _citations(paragraphs: Sequence[str], laws: Sequence[str], others: Sequence[SuppliedAuthority]) -> list[Cited]:
    parsed = find_citations(paragraphs, laws)
    clauses = list(find_clauses(paragraphs, others))
    taken = {(clause.block, position) for clause in clauses for position in range(clause.start, clause.end)}
    cited: list[Cited] = [each for each in parsed if (each.block, each.start) not in taken]
    return sorted([*cited, *clauses], key=lambda citation: (citation.block, citation.start)) if clauses else cited
