"""Every model-free finding in an opinion."""

from collections.abc import Sequence
from datetime import date

from evaluator.checks.citations import citations_in
from evaluator.checks.collector import FindingCollector
from evaluator.checks.dated_facts import dated_facts
from evaluator.checks.mentions.gather import gather_mentions
from evaluator.checks.notices import law_current_to, notices
from evaluator.checks.omissions import omission_faults
from evaluator.checks.proofreading.proofread import proofread
from evaluator.checks.result import Inspection
from evaluator.checks.review import Reviewer
from evaluator.checks.rules.status import Dates
from evaluator.checks.scan import DocumentScan
from evaluator.checks.tabled_cases import dated_by_their_rows
from evaluator.checks.uncited import uncited_authorities
from evaluator.core.types import Language
from evaluator.documents.model import Document
from evaluator.law.authority import SuppliedAuthority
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
    clauses = [each for each in supplied if not typed_citation(each.citation, source)]
    cited = citations_in(paragraphs, law, as_of, clauses)
    mentions = gather_mentions(scan, list(dated_by_their_rows(cited, document)))
    dates = Dates(as_of, tuple(dict.fromkeys(event_dates)), today, dated_facts(document, facts, as_of))
    reviewer = Reviewer(law, dates, scan, mentions)
    collector = FindingCollector(document, language)
    reviews = list(reviewer.reviews())
    for review in reviews:
        collector.enter(review)
    for _, beside, fault in uncited_authorities(reviews, scan.text, law, as_of):
        collector.find(fault, beside.mention.span, beside.authority.authority)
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
