"""Each mention put through the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Literal

from evaluator.checks.claims.pairing import ClaimPairer, Pairing
from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.mentions.marks import blanked
from evaluator.checks.mentions.model import Cited, Frame, Mention, Stance, Statement
from evaluator.checks.mentions.stance import says_overruled
from evaluator.checks.result import Support
from evaluator.checks.rules.authorities import AuthorityChecker
from evaluator.checks.rules.exceptions import proviso_fault
from evaluator.checks.rules.paraphrase import StatementContext, paraphrase_faults
from evaluator.checks.rules.quoted import is_exact, quote_fault
from evaluator.checks.rules.status import AuthorityStatus, Dates
from evaluator.checks.scan import DocumentScan
from evaluator.checks.wording.analysis import OpinionWords
from evaluator.law.citations.types import CaseCitation, StatuteCitation
from evaluator.law.source import LawSource

# A statement under a longer list of provisions restates none of them.
_MOST_RESTATED = 4
_EXCEPTIONS = ("단서", "후단", "후문")
_CONTRADICTIONS = {Code.RULE_MISSTATED, Code.MODAL_SHIFT}
_OTHER_WORDING = {Code.PROVISO_DROPPED, Code.QUOTE_MISMATCH, Code.WRONG_VERSION}


@dataclass(slots=True)
class Review:
    """One citation, with all that was found against it."""

    citation: Cited
    mention: Mention
    authority: AuthorityStatus
    faults: list[Fault] = field(default_factory=list)
    quotation: Literal["exact", "differs", "unchecked"] | None = None
    support: Support = field(default_factory=Support)


class Reviewer:
    def __init__(self, source: LawSource, dates: Dates, scan: DocumentScan, mentions: Sequence[Mention]) -> None:
        self._opinion, self._mentions = OpinionWords(scan.text), mentions
        self._scan = scan
        self._pairer = ClaimPairer(scan, mentions, source, dates.as_of)
        cited = [each for mention in mentions for each in mention.citations]
        self._authorities = AuthorityChecker(source, dates, [paragraph.text for paragraph in scan], cited)
        statutes = (each for mention in mentions for each in mention.citations if isinstance(each, StatuteCitation))
        self._provisos_cited = {each.authority for each in statutes if each.part in _EXCEPTIONS}
        self._provisos_reported: set[str] = set()

    def reviews(self) -> Iterator[Review]:
        for _, group in groupby(self._mentions, key=lambda mention: mention.sentence.number):
            lists = [[self._review(citation, mention) for citation in mention.citations] for mention in group]
            _confirm_guesses([review for reviews in lists for review in reviews])
            self._excuse_known_overrulings([review for reviews in lists for review in reviews])
            beside = [review for reviews in lists for review in reviews if _is_a_rule(review)][: 2 * _MOST_RESTATED]
            for reviews in lists:
                self._check_quotes(reviews)
                pairings = self._pairer.pair(reviews[0].mention, [review.authority for review in reviews])
                restated = sum(map(_is_a_rule, reviews)) <= _MOST_RESTATED
                for review, pairing in zip(reviews, pairings, strict=True):
                    if pairing.fault:
                        review.faults.append(pairing.fault)
                    elif restated and _is_a_rule(review):
                        self._check_statements(review, beside, pairing)
                    review.support = _settled(pairing.support, review.faults)
                yield from reviews

    def _review(self, citation: Cited, mention: Mention) -> Review:
        status = self._authorities.status(citation)
        return Review(citation, mention, status, list(status.faults))

    def _excuse_known_overrulings(self, reviews: Sequence[Review]) -> None:
        """A sentence that says so, or names the later decision, needs no warning that one was overruled."""
        sentence, sentences = reviews[0].mention.sentence, self._scan.document.sentences
        following = sentences[sentence.number].text if sentence.number < len(sentences) else ""
        numbers = {each.citation.number for each in reviews if isinstance(each.citation, CaseCitation)}
        for review in reviews:
            for index, fault in enumerate(review.faults):
                if fault.code is Code.CASE_OVERRULED:
                    later = (each for each in numbers if each not in review.authority.name)
                    named = any(
                        each in fault.wording.en for each in later if len(review.mention.citations) < len(numbers)
                    )
                    if named or says_overruled(sentence.text, following):
                        review.faults[index] = replace(fault, minor=True)
                        if len(review.mention.citations) == 1:
                            review.mention.stance = Stance.DISOWNS

    @cached_property
    def _exact_quotes(self) -> set[Span]:
        """Words that one authority has are no misquotation of another that they resemble."""
        return {
            quote.span
            for mention in self._mentions
            for quote in (*mention.quotes, *mention.nearby_quotes)
            if any(is_exact(quote, self._authorities.status(each)) for each in mention.citations)
        }

    def _check_quotes(self, reviews: Sequence[Review]) -> None:
        mention = reviews[0].mention
        for quote in (*mention.quotes, *mention.nearby_quotes):
            anothers = not quote.firm and quote.span in self._exact_quotes
            if not anothers and (found := quote_fault(quote, [review.authority for review in reviews])):
                blamed = next(review for review in reviews if review.authority is found[1])
                blamed.faults.append(found[0])
                blamed.quotation = "unchecked" if found[0].code is Code.UNVERIFIED else "differs"
            for review in reviews:
                if review.quotation is None and is_exact(quote, review.authority):
                    review.quotation = "exact"

    def _check_statements(self, review: Review, beside: Sequence[Review], pairing: Pairing) -> None:
        mention, cited = review.mention, review.authority
        if mention.stance in (Stance.OTHER_SIDE, Stance.DISOWNS):
            return
        others = [each.authority.passages[0].cited for each in beside if each.authority.name != cited.name]
        # Quoted words have been compared already, and more strictly.
        settled = [mention.span, *(quote.span for quote in mention.quotes if quote.firm)]
        part = review.citation.part if isinstance(review.citation, StatuteCitation) else None
        deferred = pairing.text.deferred if pairing.text else ()
        decree = [(each.label, each.whole) for each in deferred if each.delegated]
        context = StatementContext(
            [*others, *(each.whole for each in deferred)], decree, self._opinion, part in _EXCEPTIONS
        )
        for statement in mention.statements:
            review.faults += paraphrase_faults(_without(statement, settled), cited, context)
        if not part:
            self._check_provisos(review)

    def _check_provisos(self, review: Review) -> None:
        mention, cited = review.mention, review.authority
        if cited.authority in self._provisos_cited or cited.name in self._provisos_reported:
            return
        quoted = (Statement(each.span, each.text, Frame.REPORTED) for each in mention.quotes)
        own = (_without(each, [mention.span]) for each in mention.statements)
        for statement in (*own, *(each for each in quoted if not _within(each.span, mention))):
            if fault := proviso_fault(statement, cited, self._opinion):
                review.faults.append(fault)
                self._provisos_reported.add(cited.name)
                return


def _settled(support: Support, faults: Sequence[Fault]) -> Support:
    """A misstated rule contradicts its authority, and no claim is supported while its wording is in question."""
    codes = {fault.code for fault in faults if not fault.minor}
    if codes & _CONTRADICTIONS and support.claim:
        return support.model_copy(update={"status": "contradicted", "reason": None, "better_fit": None})
    if codes & _OTHER_WORDING and support.status == "supported":
        return support.model_copy(update={"status": "unchecked", "reason": "not_read"})
    return support


def _confirm_guesses(reviews: Sequence[Review]) -> None:
    """In `민법 제393조 제1항은 …, 제2항은 …` there is no doubt which article the second is of."""
    named = {review.authority.authority for review in reviews if review.authority.sure}
    for review in reviews:
        citation, cited = review.citation, review.authority
        guessed = isinstance(citation, StatuteCitation) and citation.naming == "guessed"
        if guessed and cited.passages and cited.authority in named:
            review.authority = replace(cited, sure=True, remark=None)


def _within(span: Span, mention: Mention) -> bool:
    """Whether a statement holds these words already, with what the author says around them."""
    spans = (statement.span for statement in mention.statements)
    return any(each.paragraph == span.paragraph and each.start <= span.start < each.end for each in spans)


def _is_a_rule(review: Review) -> bool:
    return bool(review.authority.passages) and not isinstance(review.citation, CaseCitation)


def _without(statement: Statement, spans: Sequence[Span]) -> Statement:
    paragraph, origin, _ = statement.span
    stretches = [(span.start - origin, span.end - origin) for span in spans if span.paragraph == paragraph]
    return replace(statement, text=blanked(statement.text, stretches))
