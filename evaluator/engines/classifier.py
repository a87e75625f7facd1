"""A profile's entailment classifier: does a premise entail a hypothesis, contradict it, or neither?"""

from collections.abc import Callable
from typing import Literal, Protocol, get_args

from evaluator.core.types import Frozen
from evaluator.engines.calls import Answer, Caller, PoolState
from evaluator.engines.controls import defuse
from evaluator.engines.journal import Journal
from evaluator.engines.probability import log_sum
from evaluator.engines.protocol import Reply, Request, Role
from evaluator.engines.provenance import ModelRecord, Provenance

Relation = Literal["entailment", "neutral", "contradiction"]
RELATIONS: tuple[Relation, ...] = get_args(Relation)


class Entailment(Frozen):
    """The log-probability of each relation. As JSON, it is the text of a classifier's reply."""

    entailment: float
    neutral: float
    contradiction: float

    def log_odds(self, relation: Relation) -> float:
        """Of `relation` against the other two."""
        logs: dict[str, float] = dict(self)
        return logs.pop(relation) - log_sum(list(logs.values()))


class ClassifierModel(PoolState, Protocol):
    """What a classifier needs of its pool."""

    async def classify(self, request: Request, sending: Callable[[], None]) -> Reply: ...


class Classifier:
    """Pairs that are awaited together are read in batches. In the journal a premise is a request's prefix."""

    def __init__(self, role: Role, pool: ClassifierModel, journal: Journal) -> None:
        self.role = role
        self._caller = Caller(role, pool, journal, _record, pool.classify)

    async def classify(self, key: str, premise: str, hypothesis: str) -> Answer[Entailment]:
        """A pair that the model's window cannot hold is never cut: its answer has no value."""
        request = Request(self.role, key, defuse(premise), defuse(hypothesis), None, 0)
        return await self._caller.call(request, lambda reply: Entailment.model_validate_json(reply.text))


def _record(provenance: Provenance) -> ModelRecord:
    assert provenance.classifier, "A pool gives a classifier only where its profile names one."
    return provenance.classifier
