"""A paraphrase that turns a rule into its opposite. Its converse (없으면 … 할 수 없다) is no such thing."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from evaluator.checks.mentions.model import Frame, Statement
from evaluator.checks.quotation import comparable_letters
from evaluator.checks.wording.analysis import Phrase
from evaluator.checks.wording.morphology import WordKind, analyse, open_syllable

_AUXILIARY = r"(?:수[는도가]?|것[이은]?|안|(?:[있없않못]|아[니닌닙]|생[기긴깁])\w*|[하한할합해되된될됩]\w{0,3})"
# A word, then the auxiliaries that affirm or deny it, up to an ending that asserts: 청구할 수 없다고.
_PREDICATE = re.compile(
    rf"""\b(?!{_AUXILIARY}\b)(?P<head>\w{{1,20}})(?P<tail>(?:\ {_AUXILIARY}){{0,5}})
    (?:(?<=다)|(?<=[다라하있없않]고)|(?<=[하으]며)|(?<=므로)|(?<=[함음됨]))\b(?!\ {_AUXILIARY}\b)""",
    re.VERBOSE,
)
_DENIAL = re.compile(r"없|않|못|아[니닌닙]|\b안\b|무효")
_NEGATED_CONDITION = re.compile(
    r"아니|아닌|않|못[하한할]|없|[지넘]나|넘[으은기긴]|초과|[경도]과|외[의에]|제외|\b(?:이?후|뒤)|악의"
)
_NEW_CLAUSE = re.compile(r"(?:지만|으나|므로|는데|는바|반면)[, ]|살피건대|따라서|[.\n]\s|\n")
_SAYS_SO = re.compile(r"반대\ ?해석|예외|단서|다만|특약|약정이|뿐|만으로|자체로")
_LONGEST_LEAD = 400


class Reversal(NamedTuple):
    start: int
    end: int
    stated: str
    source: str


class _Predicate(NamedTuple):
    verb: str
    denied: bool
    lead: str
    """Its subject and conditions."""
    match: re.Match[str]


def reversals(source: str, statement: Statement) -> Iterator[Reversal]:
    """Each verb that the statement denies and the source affirms, or the reverse, in the very same case."""
    theirs = _source_predicates(source) if statement.frame is not Frame.NAMED else []
    for stated in _predicates(statement.text) if theirs else ():
        rivals = [each for each in theirs if each.verb == stated.verb]
        if all(each.denied == stated.denied for each in rivals):
            continue
        closest = max(rivals, key=lambda each: (_shared(each, stated), each.denied == stated.denied))
        if closest.denied != stated.denied and _same_case(closest, stated, statement):
            yield Reversal(*stated.match.span(), stated.match[0], closest.match[0])


@lru_cache(maxsize=512)
def _source_predicates(source: str) -> list[_Predicate]:
    return list(_predicates(source))


def _predicates(text: str) -> Iterator[_Predicate]:
    for match in _PREDICATE.finditer(text):
        lead = _NEW_CLAUSE.split(text[max(0, match.start() - _LONGEST_LEAD) : match.start()])[-1]
        denials = len(_DENIAL.findall(match["tail"])) + match["head"].startswith("무효")
        yield _Predicate(_verb(match["head"]), denials % 2 == 1, lead, match)


def _verb(head: str) -> str:
    """The same in every conjugation: 청구 for 청구할 and 청구하지, and 미 for 미친다 and 미치지."""
    if head.startswith(("무효", "유효")):
        return "유효"
    word = analyse(head)
    return word.stem[-2:] if word.stem != head and len(word.stem) > 1 else open_syllable(head[0])


def _shared(one: _Predicate, other: _Predicate) -> float:
    return LCSseq.normalized_similarity(comparable_letters(one.lead), comparable_letters(other.lead))


def _same_case(rule: _Predicate, stated: _Predicate, statement: Statement) -> bool:
    """Whether the statement keeps the rule's subject and conditions, adding few and negating none."""
    if len(_NEGATED_CONDITION.findall(rule.lead)) != len(_NEGATED_CONDITION.findall(stated.lead)):
        return False
    if any(word not in rule.lead for word in _SAYS_SO.findall(stated.lead)):
        return False
    theirs, ours = _terms(rule.lead), _terms(stated.lead)
    added = sum(term not in comparable_letters(rule.lead) for term in ours)
    kept = sum(term in comparable_letters(stated.lead) for term in theirs) / max(2, len(theirs))
    if statement.frame is Frame.REPORTED:
        return added <= len(ours) // 3 and max(kept, _shared(rule, stated)) >= 0.3
    return added <= len(ours) // 5 and max(kept, _shared(rule, stated)) >= (0.75 if statement.of_the_case else 0.45)


def _terms(text: str) -> set[str]:
    return {comparable_letters(word.stem) for word in Phrase(text).words if word.kind is not WordKind.OTHER}
