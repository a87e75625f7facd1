"""Whether an authority is plainly about something else than the claim that cites it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from evaluator.checks.claims.authority_text import AuthorityText
from evaluator.checks.claims.clauses import clause_spans
from evaluator.checks.claims.model import AuthorityPassage
from evaluator.checks.claims.overlap import ClaimTerms, best_passages
from evaluator.checks.mentions.model import OF_THE_CASE


class TopicLimits(NamedTuple):
    """Shares of a claim's terms, as `ClaimTerms.share` gives them."""

    unrelated: float
    """Below this the authority is on another point, though no better one is known."""
    doubtful: float
    """Below this it is, if another authority has more of the claim by `margin`."""
    margin: float


PROVISION = TopicLimits(unrelated=0.07, doubtful=0.56, margin=0.2)
DECISION = TopicLimits(unrelated=0.42, doubtful=0.42, margin=0.4)
SHARED = TopicLimits(unrelated=0.0, doubtful=0.15, margin=0.45)
"""For one of several authorities that carry a claim together."""
SHARED_DECISION = TopicLimits(unrelated=0.25, doubtful=0.25, margin=0.4)

_LEAST_WEIGHT = 12
"""Of a claim that can be told from another at all: about three legal words."""
_FULL_WEIGHT = 24
_GOOD_FIT = 0.55
_WORTH_A_SEARCH = 0.32
_WORTH_NAMING = 0.12
_ORDINARY_LENGTH = 200


class BetterFit(NamedTuple):
    name: str
    passage: AuthorityPassage
    fit: float


class TopicVerdict(NamedTuple):
    off_the_point: bool = False
    better: BetterFit | None = None


def judge_topic(
    terms: ClaimTerms,
    cited: AuthorityText,
    limits: TopicLimits,
    near: Iterable[AuthorityText],
    searched: Iterable[AuthorityText],
) -> TopicVerdict:
    """`near` and `searched` are the authorities that may have been meant. Each is read only if it is needed."""
    claim = terms.text
    passages = [*cited.passages, *cited.deferred]
    own = best_passages(terms, passages, cited.title)
    fit = max(own.best, own.together - 0.15)
    # A few words can fit another article by chance, and a rule applied to the facts has many words of its own.
    applied = OF_THE_CASE.search(claim) is not None
    caution = max(0, _FULL_WEIGHT - terms.weight) / 100 + 0.1 * applied
    if terms.weight < (_FULL_WEIGHT if applied else _LEAST_WEIGHT) or fit >= limits.doubtful:
        return TopicVerdict()
    unrelated = terms.weight >= _FULL_WEIGHT and fit < limits.unrelated - caution
    enough = max(_GOOD_FIT, fit + limits.margin + caution)
    fits = list(_fits(terms, near))
    if (unrelated or fit < min(_WORTH_A_SEARCH, limits.doubtful)) and all(each.fit < enough for each in fits):
        fits += _fits(terms, searched)
    good = (each for each in fits if each.fit >= max(_GOOD_FIT, fit + _WORTH_NAMING))
    better = max(good, key=lambda each: each.fit, default=None)
    if _carries_a_clause(claim, passages, cited.title, better):
        return TopicVerdict()
    return TopicVerdict(unrelated or (better is not None and better.fit >= enough), better)


def _fits(terms: ClaimTerms, rivals: Iterable[AuthorityText]) -> Iterable[BetterFit]:
    """A long passage has many words by chance, and the likelier slips come first, so both count for a little."""
    for order, rival in enumerate(rivals):
        titled = terms.found(rival.title)
        for passage in rival.passages:
            excess = max(0, len(passage.whole) - _ORDINARY_LENGTH) / 2500
            yield BetterFit(
                rival.name, passage, terms.share(terms.found(passage.whole) | titled) - excess - order / 1000
            )


def _carries_a_clause(claim: str, passages: Sequence[AuthorityPassage], title: str, better: BetterFit | None) -> bool:
    """An authority may be cited for one clause of a long sentence."""
    spans = clause_spans(claim)
    for terms in (ClaimTerms(claim[start:end]) for start, end in spans if len(spans) > 1):
        if terms.weight >= _FULL_WEIGHT:
            fit = best_passages(terms, passages, title).best
            if fit >= _GOOD_FIT + 0.15 and (better is None or terms.fit(better.passage.whole) - fit < _WORTH_NAMING):
                return True
    return False
