"""What an opinion cites, with each law under the name that the library knows it by."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from evaluator.checks.mentions.clauses import find_clauses
from evaluator.checks.mentions.model import Cited
from evaluator.law.authority import SuppliedAuthority
from evaluator.law.citations.parser import find_references
from evaluator.law.citations.types import (
    AnnexCitation,
    LawReference,
    OtherCitation,
    Reference,
    StatuteCitation,
)
from evaluator.law.endings import ending_of
from evaluator.law.model import UNNUMBERED
from evaluator.law.names import expanded_name
from evaluator.law.source import LawSource, has_no_articles

# These are cited whole, as an Act never is. A company has its 규정 and 지침 too, but no 고시.
_CITED_WHOLE = re.compile(r"(?:고시|훈령|예규|감독규정|에 ?관한 ?규정)$")
_NUMBERED = re.compile(r"(?:고시|훈령|예규) ?제? ?\d")
_PARALLEL_WITHIN = 30


def citations_in(
    paragraphs: Sequence[str], source: LawSource, as_of: date, clauses: Sequence[SuppliedAuthority]
) -> list[Cited]:
    """In reading order. `clauses` are the supplied authorities that are no Korean statute or decision."""
    supplied = list(find_clauses(paragraphs, clauses))
    taken = {(clause.block, position) for clause in supplied for position in range(clause.start, clause.end)}
    # A supplied decision's name is followed by its place in the reports.
    beside = {(clause.block, clause.end + offset) for clause in supplied for offset in range(_PARALLEL_WITHIN)}
    references = [
        each
        for each in find_references(paragraphs, source.law_names("\n".join(paragraphs)))
        if (each.block, each.start) not in taken
        and not (isinstance(each, OtherCitation) and {(each.block, each.start), (each.block, each.end - 1)} & beside)
    ]
    cited: list[Cited] = [*_authorities(list(_with_full_names(references, source)), source, as_of), *supplied]
    return sorted(cited, key=lambda citation: (citation.block, citation.start))


def _with_full_names(references: Sequence[Reference], source: LawSource) -> Iterator[Reference]:
    cited = (each.law for each in references if isinstance(each, StatuteCitation | AnnexCitation))
    full = {name: expanded_name(name, source) for name in dict.fromkeys(cited)}
    for each in references:
        if isinstance(each, StatuteCitation) and (name := full[each.law]):
            yield replace(each, law=name, short_name=each.law)
        elif isinstance(each, AnnexCitation) and (name := full[each.law]):
            yield replace(each, law=name)
        else:
            yield each


def _authorities(references: Sequence[Reference], source: LawSource, as_of: date) -> Iterator[Reference]:
    """A law's bare name is no citation, unless the law has no articles, is an agency's rule, or has ended."""
    by_article = {each.law for each in references if isinstance(each, StatuteCitation | AnnexCitation)}
    for each in references:
        if not isinstance(each, LawReference):
            yield each
        elif each.naming not in ("named", "defined"):
            continue
        elif (law := source.law(each.law)) and has_no_articles(law, source):
            yield each.as_article(UNNUMBERED)
        elif each.law not in by_article and (
            (law.administrative if law else _CITED_WHOLE.search(each.law) or _NUMBERED.search(each.text))
            or (not each.old and ending_of(each.law, as_of, source))
        ):
            yield each
