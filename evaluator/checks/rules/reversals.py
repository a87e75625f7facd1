"""A rule that is repeated nearly word for word, but reversed. A reversal in other words is left to a model."""

from evaluator.checks.mentions.model import OF_THE_CASE
from evaluator.checks.wording.analysis import AnalysedText, read_provision
from evaluator.checks.wording.polarity import Reversal, SourceSentences

_LEAST_FOLLOWED = 0.7
_LEAST_KEPT = 0.45
_LEAST_KEPT_INSIDE = 0.8


def reversals(source: str, statement: str) -> list[Reversal]:
    """The statement must add few words of its own, which might be a condition that turns the rule rightly."""
    if OF_THE_CASE.search(statement) and not OF_THE_CASE.search(source):
        return []
    originals = SourceSentences(read_provision(source).sentences)
    found: list[Reversal] = []
    for sentence in AnalysedText(statement).sentences:
        near = originals.followed_by(sentence)
        if near and near.followed >= _LEAST_FOLLOWED and not near.is_a_converse:
            found += [near.last] if near.last and near.kept >= _LEAST_KEPT else []
            found += near.inner if near.kept >= _LEAST_KEPT_INSIDE else []
    return found
