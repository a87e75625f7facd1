"""Weighs the classifier's answer, code's signals and the chat model's second look into one score.

The weights are a logistic regression on the tuning drafts' claims and their reversed twins: `scripts/fit_support.py`.
"""

from evaluator.engines.classifier import Entailment
from evaluator.support.signals import ClauseSignals

WEIGHTS = {
    "contradiction": 0.35,
    "entailment": -0.22,
    "verb": 0.42,
    "inner": 0.47,
    "must": 2.51,
    "absolute": 0.77,
    "only": 1.55,
    "regardless": 0.27,
    "figure": 1.57,
    "contrast": 0.28,
    "opposite": 2.88,
    "party": 2.13,
    "fit": 0.23,
    "constant": 0.09,
}
DOUBTFUL = (0.0, 1.0)
"""The scores between which the chat model is asked."""

_SECOND_LOOK_WEIGHT = 0.1
_MOST_MOVED = 1.0


def clause_features(relation: Entailment, signals: ClauseSignals, fit: float) -> dict[str, float]:
    odds = {"contradiction": relation.log_odds("contradiction"), "entailment": relation.log_odds("entailment")}
    return odds | signals._asdict() | {"fit": fit, "constant": 1.0}


def clause_score(relation: Entailment, signals: ClauseSignals, fit: float) -> float:
    """The log-odds that a clause goes against its premise."""
    return sum(WEIGHTS[name] * value for name, value in clause_features(relation, signals, fit).items())


def with_second_look(score: float, against: float | None) -> float:
    """`against` is the chat model's log-odds that the clause contradicts its premise. It counts only if it is sure."""
    return score if against is None else score + max(-_MOST_MOVED, min(_MOST_MOVED, _SECOND_LOOK_WEIGHT * against))
