"""What a qualification found. Every figure is of the answers that were given, with its n."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from evaluator.core.stats import Rate, rate
from evaluator.core.types import Frozen
from evaluator.engines.journal import Journal
from evaluator.engines.protocol import Role
from evaluator.engines.provenance import Provenance
from evaluator.quality.qualification.battery import Answers, Battery, Probe, Rater
from evaluator.quality.qualification.standard import Criterion
from evaluator.runs.judge_status import QualificationRecord


class Accuracy(Frozen):
    detection: Rate
    """Twins that failed the check which their fault should fail."""
    false_alarms: Rate
    """For one fault, sound texts that failed its check. Overall, failures among all the checks on sound texts."""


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
    opinions: dict[Rater, Performance]
    irac: dict[Rater, Performance]
    moderated: Rate
    """The opinions on which the moderator was called."""
    cost: dict[Role, Cost]
    untested_faults: dict[str, str]
    """The faults that the rubric cannot catch, each with the check that it lacks."""
    unlabelled_checks: tuple[str, ...]
    """The rubric's checks whose right answers are not known. They count only towards the movement of the score."""
    provenance: Provenance
    record: str
    """Where this is stored, beside the journal of every request and reply."""


def performance(battery: Battery, answers: Answers, seat: Rater) -> Performance:
    def failed(probes: Sequence[Probe]) -> Rate:
        given = answers.given(seat, probes)
        return rate(sum(not passed for _, passed in given), len(given))

    def movement(change: str) -> Movement:
        points = answers.movements(seat, battery.harmless[change])
        return Movement(
            moved=rate(sum(map(bool, points)), len(points)),
            mean=round(fmean(points), 2) if points else None,
            mean_absolute=round(fmean(map(abs, points)), 2) if points else None,
            largest=max(points, key=abs, default=None),
            still_detected=failed(battery.disguised.get(change, ())),
        )

    return Performance(
        detection=failed(battery.every_planted),
        false_alarms=failed(battery.clean),
        faults={
            fault: Accuracy(detection=failed(probes), false_alarms=failed(battery.controls[fault]))
            for fault, probes in battery.planted.items()
        },
        harmless={change: movement(change) for change in battery.harmless},
    )


def cost(journal: Journal) -> dict[Role, Cost]:
    replies = [(request.role, attempt.reply) for request, attempt in journal.exchanges()]
    return {
        role: Cost(
            requests=len(own),
            prompt_tokens=sum(reply.prompt_tokens for reply in own),
            cached_tokens=sum(reply.cached_tokens for reply in own),
            output_tokens=sum(reply.output_tokens for reply in own),
        )
        for role in Role
        if (own := [reply for asked, reply in replies if asked is role])
    }
