"""What a judge must do to qualify. Each threshold is a budget of errors, so one that is overspent stays missed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal

from evaluator.core.types import Frozen
from evaluator.quality.qualification.battery import Answers, Battery, Probe, Rater

HELD: tuple[Rater, ...] = ("A", "panel")
"""Whose word becomes a score: grader A's in quick mode, and the moderated panel's in an ensemble."""

# The most that may go wrong. A judge that errs on one answer in twenty meets them all about 99 times in 100.
MISSES = Fraction(15, 100)
FALSE_ALARMS = Fraction(10, 100)
IRAC_FALSE_ALARMS = Fraction(15, 100)
"""Wider, because there are half as many answers."""
ERRORS_ON_ONE_FAULT = Fraction(1, 3)
"""Of its twins and their sound texts together. A check that always says the same is wrong on half."""
MISSES_IN_DISGUISE = Fraction(40, 100)
POINTS_MOVED = Fraction(7)
"""The mean over the harmless twins, whichever way each moves."""

Measure = Literal["detection", "false_alarms", "fault", "disguise", "movement"]


class Criterion(Frozen):
    measure: Measure
    of: str | None
    """The fault or the harmless change, where it concerns only one."""
    seat: Rater
    status: Literal["met", "missed", "open"]
    """`open` while it is within its budget and some of its questions are unanswered."""
    lost: float
    """Wrong answers or, for movement, points."""
    allowed: int
    answered: int
    planned: int


def opinion_criteria(battery: Battery, answers: Answers) -> Iterator[Criterion]:
    pairs = [pair for pairs in battery.harmless.values() for pair in pairs]
    for seat in HELD:
        yield from _accuracy(battery, answers, seat, FALSE_ALARMS)
        moved = [abs(points) for points in answers.movements(seat, pairs)]
        yield _criterion("movement", None, seat, moved, len(pairs), POINTS_MOVED)


def irac_criteria(battery: Battery, answers: Answers) -> Iterator[Criterion]:
    return _accuracy(battery, answers, "irac", IRAC_FALSE_ALARMS)


def _accuracy(battery: Battery, answers: Answers, seat: Rater, false_alarms: Fraction) -> Iterator[Criterion]:
    def on(measure: Measure, of: str | None, probes: Sequence[Probe], most: Fraction) -> Criterion:
        errors = [passed != probe.passes for probe, passed in answers.given(seat, probes)]
        return _criterion(measure, of, seat, errors, len(probes), most)

    yield on("detection", None, battery.every_planted, MISSES)
    yield on("false_alarms", None, battery.clean, false_alarms)
    for fault, probes in battery.planted.items():
        yield on("fault", fault, (*probes, *battery.controls[fault]), ERRORS_ON_ONE_FAULT)
    for change, probes in battery.disguised.items():
        yield on("disguise", change, probes, MISSES_IN_DISGUISE)


def _criterion(
    measure: Measure, of: str | None, seat: Rater, losses: Sequence[float], planned: int, most: Fraction
) -> Criterion:
    lost, allowed = round(sum(losses), 2), int(most * planned)
    return Criterion(
        measure=measure,
        of=of,
        seat=seat,
        status="missed" if lost > allowed else "met" if len(losses) == planned else "open",
        lost=lost,
        allowed=allowed,
        answered=len(losses),
        planned=planned,
    )
