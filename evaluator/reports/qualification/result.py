"""What a qualification found. Every figure is of the answers that were given, with its n."""

from datetime import date
from typing import Literal

from pydantic import ConfigDict, Field

from evaluator.core.method import FIRST_METHOD
from evaluator.core.stats import Rate
from evaluator.core.types import Frozen
from evaluator.engines.protocol import Role
from evaluator.engines.provenance import Provenance
from evaluator.panel.result import Mode
from evaluator.support.qualification import SupportQualification

Rater = Literal["A", "B", "C", "moderator", "vote", "panel", "irac", "code"]
"""Whose answer: one role's, the three graders' majority, the moderated panel's, the IRAC judge's, or code's."""
Measure = Literal["detection", "false_alarms", "fault", "disguise", "movement"]


class FittedCheck(Frozen):
    digest: str
    """Of all that shapes the check's requests. The rest holds only while it is the same."""
    thresholds: dict[Role, float]
    proven: tuple[Mode, ...] = ()


class FittedThresholds(Frozen):
    """The thresholds of one set of weights. A profile ships them as `models/thresholds/NAME.json`."""

    schema_version: Literal[1] = 1
    method: int
    weights: dict[str, str | None]
    """The digest of each role's weight lock, and of the classifier's."""
    candidates: int
    """The budget under which they were fitted."""
    checks: dict[str, FittedCheck]


class QualificationRecord(Frozen):
    """The head of a stored qualification. The measurements that follow it are no concern of a run."""

    model_config = ConfigDict(extra="ignore")

    qualified: bool
    schema_version: Literal[1] = 1
    method: int = FIRST_METHOD
    examined_on: date
    tied_to: dict[str, str]
    fitted: FittedThresholds | None = None
    provenance: Provenance


class Criterion(Frozen):
    measure: Measure
    of: str | None
    """The fault or the harmless change, where it concerns only one."""
    seat: Rater
    """Whose answers it is held against."""
    status: Literal["met", "missed", "open"]
    """`open` while it is within its budget and some of its questions are unanswered."""
    lost: float
    """Wrong answers or, for movement, points."""
    allowed: int
    answered: int
    planned: int


class Accuracy(Frozen):
    detection: Rate
    """Twins that failed the check which their fault should fail."""
    false_alarms: Rate
    """For one fault, sound texts that failed its check. Otherwise, failures among all the answers on sound texts."""

    @property
    def balanced(self) -> float | None:
        """The mean of the shares of faulty and of sound texts that were marked rightly."""
        found, alarms = self.detection.value, self.false_alarms.value
        return None if found is None or alarms is None else (found + 1 - alarms) / 2


class CheckAccuracy(Accuracy):
    """One rater on one check. Each opinion was marked with thresholds that were fitted on the others."""

    ranked_worse: Rate | None = None
    """Pairs whose twin got the worse log-odds. `None` for a vote, which has none."""
    balanced_accuracy: float | None
    proven: bool


class Movement(Frozen):
    """What one kind of harmless change did to the score."""

    moved: Rate
    mean: float | None
    """Points gained."""
    mean_absolute: float | None
    largest: float | None
    still_detected: Rate
    """Of the planted faults that the change was laid over."""


class Performance(Accuracy):
    faults: dict[str, Accuracy]
    harmless: dict[str, Movement]


class Cost(Frozen):
    requests: int
    prompt_tokens: int
    cached_tokens: int
    output_tokens: int


class Qualification(QualificationRecord):
    stopped_early: bool
    labels: Literal["model-labelled"] = "model-labelled"
    criteria: tuple[Criterion, ...]
    checks: dict[str, dict[Rater, CheckAccuracy]] = Field(default_factory=dict)
    support: SupportQualification | None = None
    """The reading of claims against their passages, on claims of its own."""
    splits: Rate | None = None
    """The labelled answers on which the three graders did not all agree."""
    opinions: dict[Rater, Performance]
    irac: dict[Rater, Performance]
    moderated: Rate
    """The opinions on which the moderator was called."""
    cost: dict[Role, Cost]
    untested_faults: dict[str, str]
    """The faults that the rubric cannot catch, each with the check that it lacks."""
    unlabelled_checks: tuple[str, ...]
    """The rubric's checks whose right answers are not known. They count only towards the movement of the score."""
    record: str
    """Where this is stored, beside the journal of every request and reply."""
