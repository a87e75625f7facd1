"""Cuts a claim into clauses, and puts each beside the short stretches of its passage that bear on it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from evaluator.checks.claims.clauses import clause_spans, windows
from evaluator.checks.claims.overlap import ClaimTerms
from evaluator.checks.mentions.model import OF_THE_CASE
from evaluator.support.sentences import cleaned, negated, plain_sentence

_SENTENCE_END = re.compile(r"(?<=[다음함됨a-z]\.)\s+")
_ITEM = re.compile(r"(?:\d+(?:의\d+)?|[가-하])\. ")
_LISTS_ITEMS = re.compile(
    r"다음 ?각 ?[호목](?:의 어느 하나|의 1|중 어느 하나)?(?:에 해당하는|의)?(?: (?:경우|때|자|사유|행위))?"
)
_OTHERWISE = "그러하지 않다"
_CITED_AS_GROUND = r"(?:의 규정)?(?:에 (?:따라서?|의하여|의해|따르면|의하면)|[은는]|상)?,?"
_LONGEST_PREMISE = 200
_MOST_CLAUSES = 4
_LEAST_FIT = 0.3
_LEAST_WEIGHT = 5
_SECOND_PREMISE = 0.7


class ClausePair(NamedTuple):
    clause: str
    premises: tuple[str, ...]
    """The one or two stretches of the passage that fit the clause best, the better first."""
    fit: float
    """The share of the clause's terms that the first has."""


def clause_pairs(claim: str, passage: str, citations: Sequence[str] = ()) -> list[ClausePair]:
    """The clauses that the passage is about. The others apply the rule, or rest on another authority.

    `citations` are the texts of those that stand inside the claim.
    """
    for citation in citations:
        claim = re.sub(re.escape(citation) + _CITED_AS_GROUND, "", claim)
    premises = list(dict.fromkeys(_premises(passage)))
    pairs = []
    for clause in _clauses(claim):
        terms = ClaimTerms(clause)
        fits = {premise: terms.fit(premise) - len(premise) / 4000 for premise in premises}
        best = sorted(premises, key=fits.__getitem__, reverse=True)[:2]
        if best and terms.weight >= _LEAST_WEIGHT:
            close = tuple(each for each in best if each is best[0] or fits[each] >= _SECOND_PREMISE * fits[best[0]])
            pairs.append(ClausePair(clause, close, terms.fit(best[0])))
    on_the_point = [each for each in pairs if each.fit >= _LEAST_FIT + 0.3 * bool(OF_THE_CASE.search(each.clause))]
    return sorted(on_the_point or pairs, key=lambda each: -each.fit)[: _MOST_CLAUSES if on_the_point else 1]


def _clauses(claim: str) -> Iterator[str]:
    for sentence in map(cleaned, _SENTENCE_END.split(claim)):
        for start, end in clause_spans(sentence):
            yield plain_sentence(cleaned(sentence[start:end]))


def _premises(passage: str) -> Iterator[str]:
    """Each sentence alone: an item inside the words that lead into it, and a proviso with its verb spelt out."""
    lines = passage.splitlines()
    lead = ""
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        sentences = [each for each in map(cleaned, _SENTENCE_END.split(line)) if each]
        if _ITEM.match(line) and lead:
            item = cleaned(line)
            whole = item.join(_LISTS_ITEMS.split(lead, maxsplit=1)) if _LISTS_ITEMS.search(lead) else f"{item}: {lead}"
            sentences = [whole]
        elif _ITEM.match(following) and sentences:
            lead = next((each for each in sentences if _LISTS_ITEMS.search(each)), sentences[-1])
            sentences = [each for each in sentences if each != lead]
        for before, sentence in zip(["", *sentences], sentences, strict=False):
            opposite = negated(" ".join(before.split()[-4:])) if sentence.endswith(_OTHERWISE) else None
            spelt = sentence.removesuffix(_OTHERWISE) + opposite if opposite else sentence
            yield from (plain_sentence(cleaned(spelt[start:end])) for start, end in windows(spelt, _LONGEST_PREMISE))
