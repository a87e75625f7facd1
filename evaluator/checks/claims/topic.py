"""Whether an authority is plainly about something else than the claim that cites it."""

from collections.abc import Iterable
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
    """Below this it is, if another authority has a good part of the claim, and more of it by `margin`."""
    margin: float
    slip: float | None = None
    """The smaller margin for a neighbour. Among thousands of articles one fits by chance, but among six hardly any."""


PROVISION = TopicLimits(unrelated=0.07, doubtful=0.42, margin=0.27, slip=0.18)
DECISION = TopicLimits(unrelated=0.39, doubtful=0.42, margin=0.4)
SHARED = TopicLimits(unrelated=0.0, doubtful=0.15, margin=0.45)
"""For one of several authorities that carry a claim together."""
SHARED_DECISION = TopicLimits(unrelated=0.25, doubtful=0.25, margin=0.4)

_LEAST_WEIGHT = 11
"""Of a claim that can be told from another at all: about three legal words."""
_FULL_WEIGHT = 21
_ON_THE_POINT = 0.72
_GOOD_FIT = 0.55
_GOOD_FOR_A_NEIGHBOUR = 0.4
_WORTH_A_SEARCH = 0.32
_WORTH_NAMING = 0.12
_ORDINARY_LENGTH = 200


class BetterFit(NamedTuple):
    name: str
    passage: AuthorityPassage
    fit: float


class Rivals(NamedTuple):
    """The authorities that may have been meant, cheapest first. Each is read only if it is needed."""

    near: Iterable[AuthorityText]
    rest: Iterable[AuthorityText]
    """The other paragraphs of the cited article."""
    titled: Iterable[AuthorityText]
    searched: Iterable[AuthorityText]


class TopicVerdict(NamedTuple):
    off_the_point: bool = False
    better: BetterFit | None = None


def judge_topic(terms: ClaimTerms, cited: AuthorityText, limits: TopicLimits, rivals: Rivals) -> TopicVerdict:
    """A better authority may be named though the cited one is not plainly off the point."""
    fit = _own_fit(terms, cited)
    # A few words can fit another article by chance, and a rule applied to the facts has many words of its own.
    applied = OF_THE_CASE.search(terms.text) is not None
    caution = max(0, _FULL_WEIGHT - terms.weight) / 150 + 0.1 * applied
    beyond_doubt = _ON_THE_POINT if limits.slip else limits.doubtful
    if terms.weight < (_FULL_WEIGHT if applied else _LEAST_WEIGHT) or fit >= beyond_doubt:
        return TopicVerdict()
    unrelated = terms.weight >= _FULL_WEIGHT and fit < limits.unrelated - caution
    enough = max(_GOOD_FIT, fit + limits.margin + caution)
    fits = list(_fits(terms, rivals.near))
    better = _best(fits, _GOOD_FOR_A_NEIGHBOUR + caution)
    plain = bool(better and limits.slip and better.fit >= fit + limits.slip + caution)
    if not plain:
        fits += _fits(terms, rivals.rest)
        if fit < _GOOD_FIT:
            fits += _fits(terms, rivals.titled)
        if (unrelated or fit < min(_WORTH_A_SEARCH, limits.doubtful)) and all(each.fit < enough for each in fits):
            fits += _fits(terms, rivals.searched)
        better = _best(fits, max(_GOOD_FIT, fit + _WORTH_NAMING))
        plain = unrelated or bool(better and fit < limits.doubtful and better.fit >= enough)
    return TopicVerdict() if _carries_a_clause(terms.text, cited, better) else TopicVerdict(plain, better)


def _own_fit(terms: ClaimTerms, cited: AuthorityText) -> float:
    """A claim may draw on two passages, or sum up a whole headnote, but so much text has some words by chance."""
    own = best_passages(terms, [*cited.passages, *cited.deferred], f"{cited.title} {cited.referred}")
    headnote = terms.fit(" ".join(each.text for each in cited.passages if "요지" in each.label))
    return max(own.best, own.together - 0.15, headnote - 0.1)


def _best(fits: Iterable[BetterFit], least: float) -> BetterFit | None:
    return max((each for each in fits if each.fit >= least), key=lambda each: each.fit, default=None)


def _fits(terms: ClaimTerms, rivals: Iterable[AuthorityText]) -> Iterable[BetterFit]:
    """A long passage has many words by chance, and the likelier slips come first, so both count for a little."""
    for order, rival in enumerate(rivals):
        titled = terms.found(rival.title)
        for passage in rival.passages:
            excess = max(0, len(passage.whole) - _ORDINARY_LENGTH) / 2500
            yield BetterFit(
                rival.name, passage, terms.share(terms.found(passage.whole) | titled) - excess - order / 1000
            )


def _carries_a_clause(claim: str, cited: AuthorityText, better: BetterFit | None) -> bool:
    """An authority may be cited for one clause of a long sentence."""
    spans = clause_spans(claim)
    for terms in (ClaimTerms(claim[start:end]) for start, end in spans if len(spans) > 1):
        if terms.weight >= _FULL_WEIGHT:
            fit = best_passages(terms, [*cited.passages, *cited.deferred], cited.title).best
            if fit >= _GOOD_FIT + 0.15 and (better is None or terms.fit(better.passage.whole) - fit < _WORTH_NAMING):
                return True
    return False
