"""Weighs the classifier's answer, code's signals and the chat model's second look into one score.

The weights are a logistic regression on the tuning drafts' claims and their reversed twins: `scripts/fit_support.py`.
"""

from evaluator.engines.classifier import Entailment
from evaluator.support.pairs import ClausePair
from evaluator.support.signals import clause_signals

WEIGHTS = {
    "contradiction": 0.35,
    "entailment": -0.22,
    "verb": 0.4,
    "inner": 0.45,
    "must": 0.17,
    "absolute": 0.82,
    "only": 1.53,
    "regardless": 0.25,
    "figure": 1.58,
    "contrast": 0.28,
    "party": 2.11,
    "fit": 0.24,
    "constant": 0.11,
}
DOUBTFUL = (0.0, 1.0)
"""The scores between which the chat model is asked."""

_SECOND_LOOK_WEIGHT = 0.1
_MOST_MOVED = 1.0


def clause_features(relation: Entailment, pair: ClausePair, passage: str) -> dict[str, float]:
    """`passage` is the whole of which the pair's premise is a stretch."""
    odds = {"contradiction": relation.log_odds("contradiction"), "entailment": relation.log_odds("entailment")}
    return odds | clause_signals(pair.clause, pair.premise, passage)._asdict() | {"fit": pair.fit, "constant": 1.0}


def clause_score(relation: Entailment, pair: ClausePair, passage: str) -> float:
    """The log-odds that a clause goes against its premise."""
    return sum(WEIGHTS[name] * value for name, value in clause_features(relation, pair, passage).items())


def with_second_look(score: float, against: float | None) -> float:
    """`against` is the chat model's log-odds that the clause contradicts its premise. It counts only if it is sure."""
    return score if against is None else score + max(-_MOST_MOVED, min(_MOST_MOVED, _SECOND_LOOK_WEIGHT * against))
