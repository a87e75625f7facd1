"""Weighs the classifier's answer, code's signals and the chat model's second look into one score.

The weights are a logistic regression on the tuning drafts' claims and their reversed twins: `scripts/fit_support.py`.
"""

from evaluator.engines.classifier import Entailment
from evaluator.support.signals import ClauseSignals

WEIGHTS = {
    "contradiction": 0.33,
    "entailment": -0.2,
    "verb": 0.4,
    "only": 1.72,
    "regardless": 0.78,
    "figure": 1.03,
    "contrast": 0.08,
    "party": 0.6,
    "fit": 0.25,
    "constant": -0.11,
}
DOUBTFUL = (-0.45, 0.95)
"""The scores between which the chat model is asked."""

_SECOND_LOOK_WEIGHT = 0.1
_MOST_MOVED = 1.0


def clause_features(relation: Entailment, signals: ClauseSignals, fit: float) -> dict[str, float]:
    odds = {"contradiction": relation.log_odds("contradiction"), "entailment": relation.log_odds("entailment")}
    return odds | signals._asdict() | {"fit": fit, "constant": 1.0}


def clause_score(relation: Entailment, signals: ClauseSignals, fit: float) -> float:
    """The log-odds that a clause goes against its premise."""
    return sum(WEIGHTS[name] * value for name, value in clause_features(relation, signals, fit).items())


def with_second_look(score: float, agrees: float | None) -> float:
    """`agrees` is the chat model's log-odds that the clause says the same as its premise."""
    return score if agrees is None else score - max(-_MOST_MOVED, min(_MOST_MOVED, _SECOND_LOOK_WEIGHT * agrees))
