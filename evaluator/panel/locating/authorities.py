"""Searches for what an opinion says of its authorities."""

import re
from collections.abc import Iterator
from dataclasses import replace

from evaluator.checks.result import CheckedCitation, CheckedStatute, Support
from evaluator.checks.wording.analysis import AnalysedText
from evaluator.checks.wording.provisos import find_provisos
from evaluator.panel.locating import cues
from evaluator.panel.locating.excerpt import Excerpt
from evaluator.panel.locating.opinion import LONGEST_PASSAGE, GradedSentence, IndexedOpinion, pieces
from evaluator.panel.locating.stems import StemIndex, share, stems

_LIMITS_ITSELF = re.compile(r"본문|단서|예외|원칙|특별한\s?사정|exception|proviso|unless", re.IGNORECASE)
_LEAST_OWN_WORDS = 3


def claims(opinion: IndexedOpinion, authority: str | None) -> Iterator[Excerpt]:
    """Each statement that rests on the authority, with the passage of it that is nearest. The least alike is first."""
    for citation in opinion.citations:
        sentence = opinion.numbered(opinion.sentence_of(citation)) if authority in (None, citation.authority) else None
        claim = _claim(citation)
        if sentence and sentence.section != "question" and claim and (passage := _passage(opinion, citation, claim)):
            support, rank = citation.support or Support(), -share(stems(claim), stems(passage))
            supported, unsure = support.status == "supported", support.reason == "unsure"
            yield Excerpt(sentence, rank, ("authority", passage), claim, supported, unsure)
            yield from _continuation(opinion, citation, sentence)


def uses(opinion: IndexedOpinion, authority: str | None) -> Iterator[Excerpt]:
    """The same statements, the most alike first."""
    return (replace(each, rank=-each.rank) for each in claims(opinion, authority))


def rules(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """The statements that say something of what their authority says."""
    texts = {receipt.citation: stems(receipt.text) for receipt in opinion.dossier.receipts}
    for citation in opinion.citations:
        sentence = opinion.numbered(opinion.sentence_of(citation))
        if sentence and not sentence.evasive:
            own = stems(_claim(citation) or sentence.text.replace(citation.text, " "))
            if citation.quotation or len(own & texts.get(citation.authority, frozenset())) >= _LEAST_OWN_WORDS:
                yield Excerpt(sentence, 0)


def _exceptions_to(opinion: IndexedOpinion, authority: str) -> list[str]:
    """The exceptions in the parts of a provision that the opinion relies on."""
    text = _text_of(opinion, authority)
    cited = [each for each in opinion.citations if each.authority == authority]
    parts = {_cited_part(text, each) for each in cited}
    found = (proviso for part in sorted(parts) for proviso in find_provisos(AnalysedText(part)))
    return list(dict.fromkeys(proviso.text for proviso in found if not proviso.narrow))


def exceptions(opinion: IndexedOpinion, authority: str | None) -> Iterator[Excerpt]:
    """Sentences in the words of a provision's exception, or that cite it and say that there is one."""
    citing = {opinion.sentence_of(each) for each in opinion.citations if each.authority == authority}
    near = {number + step for number in citing for step in (0, 1, 2)}
    for exception in _exceptions_to(opinion, authority or ""):
        words = stems(exception)
        for sentence in opinion.analysis:
            marked = sentence.number in near and bool(_LIMITS_ITSELF.search(sentence.text))
            if marked or len(words & sentence.stems) >= min(_LEAST_OWN_WORDS, max(len(words), 1)):
                yield Excerpt(sentence, marked + share(words, sentence.stems), ("exception", pieces(exception)[0]))


def unverified_precedents(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """Sentences that rest on a decision which is not verified, or on case law that nothing near them names."""
    decisions = [each for each in opinion.citations if each.kind == "case"]
    unverified = {opinion.sentence_of(each) for each in decisions if each.status != "verified"}
    verified = {opinion.sentence_of(each) for each in decisions if each.status == "verified"}
    named = {sentence.headings for number in verified if (sentence := opinion.numbered(number))}
    for sentence in opinion.analysis:
        text = sentence.text
        unnamed = sentence.headings not in named and cues.PRECEDENT.search(text) and not cues.RESERVES.search(text)
        in_a_note = opinion.document.paragraphs[sentence.paragraph].called_at is not None
        if sentence.number in unverified or (unnamed and not in_a_note):
            yield Excerpt(sentence, (sentence.number in unverified) + bool(cues.SETTLED.search(text)))


def _continuation(opinion: IndexedOpinion, citation: CheckedCitation, sentence: GradedSentence) -> Iterator[Excerpt]:
    """The next sentence, where it goes on in the authority's words and is no part of the claim."""
    following, source = opinion.neighbour(sentence, 1), _cited_part(_text_of(opinion, citation.authority), citation)
    if not following or following.number in opinion.citing or following.text in (_claim(citation) or ""):
        return
    if following.paragraph == sentence.paragraph and (like := share(following.stems, stems(source))) >= 0.6:
        yield Excerpt(following, -like, ("authority", _nearest_passage(source, following.text)))


def _claim(citation: CheckedCitation) -> str | None:
    """`None` for a bare mention."""
    parts = pieces((citation.support and citation.support.claim) or "")
    return max(parts, key=len, default=None)


def _passage(opinion: IndexedOpinion, citation: CheckedCitation, claim: str) -> str:
    located = citation.support and citation.support.passage
    return _nearest_passage(located or _cited_part(_text_of(opinion, citation.authority), citation), claim)


def _nearest_passage(source: str, claim: str) -> str:
    if len(source) <= LONGEST_PASSAGE:
        return " ".join(source.split())
    parts = [piece for line in source.splitlines() for piece in pieces(line)]
    return parts[StemIndex(parts).nearest(stems(claim)) or 0]


def _text_of(opinion: IndexedOpinion, authority: str) -> str:
    return next((receipt.text for receipt in opinion.dossier.receipts if receipt.citation == authority), "")


def _cited_part(text: str, citation: CheckedCitation) -> str:
    """The paragraph (항) that is cited, or else the whole text."""
    if not (isinstance(citation, CheckedStatute) and citation.paragraph and citation.paragraph.isdecimal()):
        return text
    mark = chr(ord("①") + min(int(citation.paragraph), 20) - 1)
    found = re.search(rf"^\s*{mark}.*?(?=^\s*[①-⑳]|\Z)", text, re.MULTILINE | re.DOTALL)
    return found[0] if found else text
