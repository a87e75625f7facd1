"""Cuts a claim into clauses, and puts each beside the short stretch of a passage that bears on it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from evaluator.checks.claims.clauses import assertion_spans, windows
from evaluator.checks.claims.overlap import ClaimTerms
from evaluator.checks.mentions.model import OF_THE_CASE
from evaluator.support.sentences import cleaned, negated, plain_sentence, without_asides

_SENTENCE_END = re.compile(r"(?<=[다음함됨a-z]\.)\s+")
_ITEM = re.compile(r"(?:\d+(?:의\d+)?|[가-하])\. ")
_LISTS_ITEMS = re.compile(
    r"다음 ?각 ?[호목](?:의 어느 하나|의 1|중 어느 하나)?(?:에 해당하는|의)?"
    r"(?: (?:경우|때|자|사유|행위|채권|사항|서류|방법))?"
)
_OPENS_A_PROVISO = re.compile(r"다만|그러나|단,")
# A 판시사항 asks a question, and answers it in brackets.
_ISSUE = re.compile(r"(?<=[는한인은])지(?:의)? 여부 ?\((적극|소극)\)(?: 및| /|,)?")
_ANSWERS = {"적극": " 것이다. ", "소극": " 것은 아니다. "}
# An Act's ceiling on a decree's figure is not the figure that applies.
_RANGE_OF_A_DECREE = re.compile(r"(?:연 )?(?:\d+분의 )?\S+ (?:이내의|초과하지 아니하는) 범위[^.]{0,70}?(?=대통령령)")
_A_CASE_SUMMARY = re.compile(r"(?<=다)고 (?:한|본|판단한) 사례$")
_OTHERWISE = "그러하지 않다"
_CONDITION = re.compile(r".*(?:때에는|경우에는|[하으]면|,) ")
_CITED_AS_GROUND = r"(?:의 규정)?(?:에 (?:따라서?|의하여|의해|따르면|의하면)|[은는]|상)?,?"
_LONGEST_PREMISE = 180
_SHORTEST_PREMISE = 30
_MOST_CLAUSES = 4
_LEAST_FIT = 0.3
_LEAST_WEIGHT = 5


class CitedPassage(NamedTuple):
    text: str
    source: str = ""
    """As in `Support.source`. One that names the 단서 or the 본문 keeps to that part."""


class ClausePair(NamedTuple):
    clause: str
    premise: str
    passage: int
    """The index of the passage that the premise is from."""
    fit: float
    """The share of the clause's terms that the premise has."""


class ClaimPairs(NamedTuple):
    pairs: tuple[ClausePair, ...]
    whole: bool
    """No clause was left out, so reading the pairs is reading the claim."""


def pair_clauses(claim: str, passages: Sequence[CitedPassage], citations: Sequence[str] = ()) -> ClaimPairs:
    """The clauses that the passages are about. The others apply the rule, or rest on something else.

    `citations` are the texts of those that stand inside the claim.
    """
    for citation in citations:
        claim = re.sub(re.escape(citation) + _CITED_AS_GROUND, "", claim)
    premises = [(index, *each) for index, passage in enumerate(passages) for each in dict(_premises(passage)).items()]
    pairs = []
    for clause in _clauses(claim) if premises else ():
        terms = ClaimTerms(clause)
        if terms.weight >= _LEAST_WEIGHT:
            ending = ClaimTerms(_conclusion(clause, 4))
            index, premise, _ = max(premises, key=lambda each: _suitability(terms, ending, each[1]) - each[2])
            pairs.append(ClausePair(clause, premise, index, terms.fit(premise)))
    on_the_point = [each for each in pairs if each.fit >= _LEAST_FIT + 0.3 * bool(OF_THE_CASE.search(each.clause))]
    best = sorted(on_the_point or pairs, key=lambda each: -each.fit)[: _MOST_CLAUSES if on_the_point else 1]
    return ClaimPairs(tuple(each for each in pairs if each in best), whole=len(best) == len(pairs))


def _suitability(terms: ClaimTerms, ending: ClaimTerms, premise: str) -> float:
    """Many stretches share a clause's subject. The one that is meant also ends on the same matter, and has a verb."""
    concludes_alike = ending.fit(_conclusion(premise, 7))
    return terms.fit(premise) + 0.25 * concludes_alike - len(premise) / 1500 - 0.15 * (not premise.endswith("다"))


def _conclusion(sentence: str, words: int) -> str:
    return " ".join(sentence.split()[-words:])


def _clauses(claim: str) -> Iterator[str]:
    for sentence in map(cleaned, _SENTENCE_END.split(without_asides(claim))):
        for start, end in assertion_spans(sentence):
            yield plain_sentence(cleaned(sentence[start:end]))


def _premises(passage: CitedPassage) -> Iterator[tuple[str, float]]:
    """Each short stretch, with how much less likely it is to be meant: a proviso is, unless it is cited."""
    only_the_proviso, only_the_rule = "단서" in passage.source, "본문" in passage.source
    for sentence, is_proviso in _sentences(passage.text):
        penalty = float(is_proviso != only_the_proviso) if only_the_proviso or only_the_rule else 0.12 * is_proviso
        penalty += 0.3 * sentence.endswith("여부")
        sentence = _A_CASE_SUMMARY.sub("", sentence)
        clauses = [(start, end) for start, end in assertion_spans(sentence) if end - start >= _SHORTEST_PREMISE]
        for start, end in (*windows(sentence, _LONGEST_PREMISE), *clauses):
            if end - start <= _LONGEST_PREMISE:
                yield plain_sentence(cleaned(sentence[start:end])), penalty


def _sentences(passage: str) -> Iterator[tuple[str, bool]]:
    """An item is put inside the words that lead into it, and a proviso's 그러하지 아니하다 is spelt out."""
    lines = _RANGE_OF_A_DECREE.sub("", _ISSUE.sub(lambda issue: _ANSWERS[issue[1]], passage)).splitlines()
    lines, lead = list(map(without_asides, lines)), ""
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if _ITEM.match(line) and lead and not line.endswith("다."):
            parts = _LISTS_ITEMS.split(lead, maxsplit=1)
            yield cleaned(line).join(parts) if len(parts) > 1 else f"{cleaned(line)}: {lead}", False
            continue
        written = [each for each in _SENTENCE_END.split(line) if cleaned(each)]
        sentences = list(map(cleaned, written))
        if _ITEM.match(following) and sentences:
            lead = next((each for each in sentences if _LISTS_ITEMS.search(each)), sentences[-1])
        for before, sentence, original in zip(["", *sentences], sentences, written, strict=False):
            if sentence.endswith(_OTHERWISE) and (opposite := negated(_CONDITION.sub("", before))):
                yield sentence.removesuffix(_OTHERWISE) + opposite, True
            elif sentence != lead:
                yield sentence, bool(before and _OPENS_A_PROVISO.match(original))
