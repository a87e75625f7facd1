"""A paraphrase that turns a rule into its opposite. Its converse (없으면 … 할 수 없다) is no such thing."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from evaluator.checks.mentions.model import Frame, Statement
from evaluator.checks.wording.morphology import Kind
from evaluator.checks.wording.passage import Passage, Phrase

# Opposites that are no verb with a modal. The key says what is affirmed or denied.
_PREDICATE = re.compile(
    r"""(?<![가-힣])(?:
          (?P<thing>[가-힣]{0,8}(?:효력|책임|권리|의무|권한))[이은는가]\ (?:(?P<has>있|생[긴깁기])|없)(?!는|으면|을|이)(?!지)
        | (?:무효|(?P<valid>유효))(?=로\ [한합하]|[이하]다|[입합]니다|라고|가\ 된|하다고)
    )[가-힣]*""",
    re.VERBOSE,
)
_NEGATION = re.compile(r"아니|아닌|않|못[하한할]|없|[지넘]나|넘[으은기긴]|초과|[경도]과|외[의에]|제외")
_TURN = re.compile(r"(?:지만|으나|므로|는데|는바|반면)[, ]")
_SAYS_SO = re.compile(r"반대\ ?해석|예외|단서|다만|특약|약정이|뿐|[만]으?로는|자체로")


class Reversal(NamedTuple):
    start: int
    end: int
    stated: str
    source: str


def reversals(source: str, statement: Statement, negated: Sequence[Reversal]) -> Iterator[Reversal]:
    """Those of the `negated` verbs, and of the other opposites, that stand under the provision's own conditions."""
    for reversal in (*negated, *_opposites(source, statement.text)):
        lead = _TURN.split(statement.text[: reversal.start])[-1]
        conditions = [rule[: rule.rfind(reversal.source)] for rule in _sentences(source) if reversal.source in rule]
        if statement.frame is not Frame.NAMED and any(_same_case(each, lead, statement.frame) for each in conditions):
            yield reversal


@lru_cache(maxsize=512)
def _sentences(source: str) -> list[str]:
    return [str(sentence) for sentence in Passage(source).sentences]


def _opposites(source: str, statement: str) -> Iterator[Reversal]:
    for stated in _PREDICATE.finditer(statement):
        theirs = [each for each in _PREDICATE.finditer(source) if _topic(each) == _topic(stated)]
        if theirs and all(_affirms(each) != _affirms(stated) for each in theirs):
            yield Reversal(*stated.span(), stated[0], theirs[0][0])


def _topic(predicate: re.Match[str]) -> str:
    return (predicate["thing"] or "")[-2:]


def _affirms(predicate: re.Match[str]) -> bool:
    return bool(predicate["has"] or predicate["valid"])


def _same_case(conditions: str, lead: str, frame: Frame) -> bool:
    """Whether the statement speaks of the rule's own case: in its terms, with none added and none negated."""
    if len(_NEGATION.findall(conditions)) != len(_NEGATION.findall(lead)):
        return False
    if any(word not in conditions for word in _SAYS_SO.findall(lead)):
        return False
    theirs, ours = _terms(conditions), _terms(lead)
    kept = sum(term in lead for term in theirs)
    added = sum(term not in conditions for term in ours)
    allowed = len(ours) // (3 if frame is Frame.REPORTED else 4)
    return added <= allowed and kept >= max(1, len(theirs) / (3 if frame is Frame.REPORTED else 2))


def _terms(text: str) -> set[str]:
    return {word.stem for word in Phrase(text).words if word.kind is Kind.TERM}
