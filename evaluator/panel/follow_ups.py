"""What people record once a run is over. Each record stands beside the result, and changes nothing in it."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from evaluator.core.types import Frozen, Language, Text

Held = Literal["yes", "no", "partly", "untested"]
Part = Literal["predictions", "premises", "pivots"]

HELD: Mapping[Held, Text] = {
    "yes": Text(ko="적중", en="held"),
    "no": Text(ko="빗나감", en="failed"),
    "partly": Text(ko="일부 적중", en="partly held"),
    "untested": Text(ko="판단되지 않음", en="untested"),
}
PARTS: Mapping[Part, Text] = {
    "predictions": Text(ko="예측", en="Predictions"),
    "premises": Text(ko="예측의 전제", en="Premises"),
    "pivots": Text(ko="결론이 바뀌는 조건", en="Pivots"),
}


class Tested(Frozen):
    """A prediction, premise or pivot, and how it fared. A pivot that never came about is `untested`."""

    text: str
    held: Held
    note: str | None = None


class ExAnte(Frozen):
    """The result that a record speaks of."""

    result_sha256: str
    score: float | None
    gold_scope: str | None


class _Record(Frozen):
    schema_version: Literal[1] = 1
    recorded_on: date
    recorded_by: str | None
    ex_ante: ExAnte


class OutcomeValidation(_Record):
    kind: Literal["OUTCOME_VALIDATION"] = "OUTCOME_VALIDATION"
    source: str
    """The judgment or disposition."""
    decided_on: date
    summary: str | None
    file: str | None
    """The name of its copy beside this record."""
    sha256: str | None
    predictions: tuple[Tested, ...]
    premises: tuple[Tested, ...]
    pivots: tuple[Tested, ...]


class Reopening(_Record):
    """A reason to look at a Gold run again."""

    kind: Literal["REOPEN_CONDITION"] = "REOPEN_CONDITION"
    condition: str


FollowUp = Annotated[OutcomeValidation | Reopening, Field(discriminator="kind")]


class FollowUps(Frozen):
    run: str
    language: Language
    ex_ante: ExAnte
    records: tuple[FollowUp, ...]
    """All that stand beside the run, the oldest first."""
