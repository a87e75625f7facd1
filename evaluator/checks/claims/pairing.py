"""Puts each citation's claim beside its passage, and gives the verdicts that need no model."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from evaluator.checks.claims.authority_text import AuthorityText, AuthorityTexts
from evaluator.checks.claims.clauses import assertion_spans
from evaluator.checks.claims.locate import ClaimFinder
from evaluator.checks.claims.model import AuthorityPassage, CitedClaim, Reliance, Voice
from evaluator.checks.claims.overlap import ClaimTerms, best_passages
from evaluator.checks.claims.sameness import in_its_own_words
from evaluator.checks.claims.topic import (
    DECISION,
    PROVISION,
    SHARED,
    SHARED_DECISION,
    BetterFit,
    Rivals,
    TopicLimits,
    TopicVerdict,
    judge_topic,
)
from evaluator.checks.figures.reading import read_quantities
from evaluator.checks.findings import Code, Fault, LabelledText, RelatedPlace
from evaluator.checks.mentions.model import OF_THE_CASE, Cited, Mention, Stance
from evaluator.checks.result import Support
from evaluator.checks.rules.status import AuthorityStatus
from evaluator.checks.scan import DocumentScan
from evaluator.core.types import Text
from evaluator.law.citations.types import CaseCitation, StatuteCitation
from evaluator.law.source import LawSource

_OFF_THE_POINT = Text(
    ko="{name}: 이 서술과 다른 논점을 다루는 것으로 보입니다.{better}",
    en="{name} seems to be about something else than this claim.{better}",
)
_FITS_BETTER = Text(ko=" 훨씬 가까운 근거: {name}", en=" {name} fits it far better.")
_NOT_THE_HOLDING = Text(
    ko="{name}: 이 서술은 법원의 판단이 아니라 {voice}에 나오는 내용입니다.",
    en="{name}: these words are {voice}, not the court's holding.",
)
_VOICES = {
    Voice.SEPARATE_OPINION: Text(ko="반대·별개·보충의견", en="a separate opinion"),
    Voice.LOWER_COURT: Text(ko="파기된 원심의 판단", en="the view of the court that it reversed"),
    Voice.PARTY: Text(ko="당사자의 주장", en="a party's argument"),
}
_NAMES_A_VOICE = ("의견", "원심", "주장", "제1심", "하급심")
_HANGUL = re.compile("[가-힣]")
_MOST_SHARING = 8
_MOST_SHOWN = 3
_CLOSE_FIT = 0.55
_ADDS_TO_A_CLAUSE = 0.15
_VERBATIM_FIT = 0.8
_REPORTED_FIT, _REPORTED_MARGIN = 0.85, 0.3


class Pairing(NamedTuple):
    support: Support
    claim: CitedClaim | None = None
    text: AuthorityText | None = None
    fault: Fault | None = None


class ClaimPairer:
    def __init__(self, scan: DocumentScan, mentions: Sequence[Mention], source: LawSource, as_of: date) -> None:
        laws = (each.law for mention in mentions for each in mention.citations if isinstance(each, StatuteCitation))
        self._scan, self._finder = scan, ClaimFinder(scan, mentions)
        self._texts = AuthorityTexts(source, as_of, list(dict.fromkeys(laws)))

    def pair(self, mention: Mention, statuses: Sequence[AuthorityStatus]) -> list[Pairing]:
        """One pairing for each of the mention's citations, whose `statuses` these are."""
        if mention.stance in (Stance.OTHER_SIDE, Stance.DISOWNS):
            return [Pairing(Support(reason="not_relied_on"))] * len(statuses)
        claim = self._finder.claim(mention)
        if claim is None or len(statuses) > _MOST_SHARING:
            return [Pairing(Support(reason="no_claim" if each.passages else "no_text")) for each in statuses]
        texts = [
            self._texts.cited(citation, status) if status.passages else None
            for citation, status in zip(mention.citations, statuses, strict=True)
        ]
        if mention.stance is not Stance.RELIES:
            claim = replace(claim, reliance=Reliance.NAMES)
        claim = self._with_earlier_sentences(claim, [each for each in texts if each])
        return [
            self._pair(claim, citation, status, text, statuses)
            for citation, status, text in zip(mention.citations, statuses, texts, strict=True)
        ]

    def _with_earlier_sentences(self, claim: CitedClaim, texts: Sequence[AuthorityText]) -> CitedClaim:
        """A citation at the end of a paragraph may carry the sentences before its own, if it is plainly on them."""
        for _ in range(2):
            earlier = self._finder.earlier(claim)
            terms = ClaimTerms(earlier.text if earlier else "")
            fits = (best_passages(terms, each.passages, each.title).best for each in texts)
            if earlier is None or terms.weight < 24 or max(fits, default=0) < 0.7:
                break
            claim = self._finder.joined(earlier, claim)
        return claim

    def _pair(
        self,
        claim: CitedClaim,
        citation: Cited,
        status: AuthorityStatus,
        text: AuthorityText | None,
        listed: Sequence[AuthorityStatus],
    ) -> Pairing:
        words = self._scan.words(claim.span)
        locator = self._scan[claim.span.paragraph].paragraph.locator
        support = Support(claim=words, place=RelatedPlace(locator=locator, text=words, **claim.span._asdict()))
        if text is None or not text.passages:
            return Pairing(support.model_copy(update={"reason": "no_text"}), claim)
        terms = ClaimTerms(claim.text)
        shown = _shown(terms, text)
        support = support.model_copy(update={"passage": _joined(shown), "source": _labels(shown, citation)})
        if status.sure and terms.fit(support.passage or "") >= _VERBATIM_FIT and in_its_own_words(claim.text, shown):
            return Pairing(support.model_copy(update={"status": "supported"}), claim, text)
        if claim.reliance is Reliance.NAMES:
            return Pairing(support.model_copy(update={"reason": "no_claim"}), claim, text)

        one_language = bool(_HANGUL.search(claim.text)) == bool(_HANGUL.search(shown[0].whole))
        verdict = (
            self._topic(claim, terms, citation, status, text, listed)
            if status.sure and one_language
            else TopicVerdict()
        )
        fault = _reported_view(claim, terms, text) or (_off_the_point(text, verdict) if verdict.off_the_point else None)
        better = verdict.better and _name(verdict.better)
        if fault is None:
            return Pairing(support.model_copy(update={"reason": "not_read", "better_fit": better}), claim, text)
        fault = replace(fault, claim=words, source_text=support.passage, source_label=passage_label(text.name, support))
        return Pairing(support.model_copy(update={"status": "unsupported", "better_fit": better}), claim, text, fault)

    def _topic(
        self,
        claim: CitedClaim,
        terms: ClaimTerms,
        citation: Cited,
        status: AuthorityStatus,
        text: AuthorityText,
        listed: Sequence[AuthorityStatus],
    ) -> TopicVerdict:
        """An authority that the sentence cites as well is not offered in this one's place."""
        beside = {each.authority for each in listed} | {each.authority for each in self._finder.cited_beside(claim)}
        alone = not isinstance(citation, CaseCitation) and len(listed) == 1
        rivals = Rivals(
            near=(each for each in self._texts.near(citation, status) if each.name not in beside),
            rest=[AuthorityText(status.authority, text.title, text.others)] * alone,
            titled=(each for each in self._texts.titled(citation, status, terms) if each.name not in beside),
            searched=(each for each in self._texts.searched(citation, status, claim.text) if each.name not in beside),
        )
        return judge_topic(terms, text, _limits(claim, citation, listed), rivals)


def _limits(claim: CitedClaim, citation: Cited, listed: Sequence[AuthorityStatus]) -> TopicLimits:
    """The one decision in a list of provisions is expected to carry the claim by itself."""
    if claim.reliance is Reliance.SHARES:
        return SHARED
    if isinstance(citation, CaseCitation):
        return DECISION if sum(not each.law for each in listed) == 1 else SHARED_DECISION
    if len(listed) > 1:
        return SHARED
    return PROVISION if claim.reliance is Reliance.RESTATES else PROVISION._replace(unrelated=0.0)


def passage_label(authority: str, support: Support) -> Text:
    label = support.source if support.source and support.source not in authority else ""
    return Text(ko="원문 {label}", en="Source {label}").format(label=label) if label else Text(ko="원문", en="Source")


def _shown(terms: ClaimTerms, text: AuthorityText) -> list[AuthorityPassage]:
    """The cited words come first. What they defer to follows, where it bears on the claim."""
    own = _for_each_clause(terms, text)
    deferred = best_passages(terms, text.deferred)
    known = terms.found(" ".join(each.whole for each in own))
    adds = [each for each in deferred.passages if terms.found(each.whole) - known or deferred.best >= _CLOSE_FIT]
    if any(term.is_a_figure for term in terms.terms):
        figured = [each for each in text.deferred if each.delegated and read_quantities(each.text)]
        adds = list(best_passages(terms, figured).passages) or adds
    return [*own, *adds[:1]]


def _for_each_clause(terms: ClaimTerms, text: AuthorityText) -> list[AuthorityPassage]:
    """The passages that fit the whole claim best, and one for each clause that those leave out."""
    chosen = list(best_passages(terms, text.passages, text.title).passages)
    spans = assertion_spans(terms.text) if len(text.passages) > len(chosen) else []
    for start, end in spans[:_MOST_SHOWN] if len(spans) > 1 else ():
        clause = ClaimTerms(terms.text[start:end])
        best = max(text.passages, key=lambda each: clause.fit(each.whole) * each.preference)
        enough = max(_CLOSE_FIT, *(clause.fit(each.whole) + _ADDS_TO_A_CLAUSE for each in chosen))
        if len(chosen) < _MOST_SHOWN and clause.fit(best.whole) >= enough and not OF_THE_CASE.search(clause.text):
            chosen.append(best)
    return sorted(chosen, key=text.passages.index)


def _joined(passages: Sequence[AuthorityPassage]) -> str:
    return "\n".join(dict.fromkeys(line for each in passages for line in (each.lead, each.text) if line))


def _labels(passages: Sequence[AuthorityPassage], citation: Cited) -> str | None:
    labels = [each.label for each in passages]
    if isinstance(citation, StatuteCitation) and citation.part:
        labels[0] = f"{labels[0]} {citation.part}".strip()
    return ", ".join(dict.fromkeys(filter(None, labels))) or None


def _name(better: BetterFit) -> str:
    return f"{better.name} {better.passage.label}".strip()


def _off_the_point(text: AuthorityText, verdict: TopicVerdict) -> Fault:
    if verdict.better is None:
        return Fault(Code.NOT_SUPPORTED, _OFF_THE_POINT.format(name=text.name, better=""))
    name = _name(verdict.better)
    other = LabelledText(label=Text(ko=name, en=name), text=verdict.better.passage.whole)
    wording = _OFF_THE_POINT.format(name=text.name, better=_FITS_BETTER.format(name=name))
    return Fault(Code.NOT_SUPPORTED, wording, other_sources=(other,))


def _reported_view(claim: CitedClaim, terms: ClaimTerms, text: AuthorityText) -> Fault | None:
    """The claim follows a dissent, the reversed court or a party closely, and the holding only from afar."""
    reported = [each for each in text.others if each.voice is not Voice.AUTHORITY]
    if not reported or terms.weight < 24 or any(word in claim.text for word in _NAMES_A_VOICE):
        return None
    theirs = best_passages(terms, reported)
    held = best_passages(terms, text.passages).together
    if theirs.best < _REPORTED_FIT or (
        theirs.best - held < _REPORTED_MARGIN and not in_its_own_words(claim.text, theirs.passages)
    ):
        return None
    passage = max(theirs.passages, key=lambda each: terms.fit(each.text))
    voice = _VOICES[passage.voice]
    other = LabelledText(label=voice, text=passage.text)
    return Fault(Code.NOT_SUPPORTED, _NOT_THE_HOLDING.format(name=text.name, voice=voice), other_sources=(other,))
