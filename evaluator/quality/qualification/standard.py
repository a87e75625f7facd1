"""What a judge must do to qualify. Each threshold is a budget of errors, so one that is overspent stays missed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from evaluator.core.stats import rate
from evaluator.quality.qualification.fitting import RoleFit
from evaluator.quality.qualification.probes import Probe, ProbeSet, RaterMarks
from evaluator.reports.qualification.result import Accuracy, Criterion, Measure, Rater

HELD: tuple[Rater, ...] = ("A", "panel")
"""Whose word becomes a score: grader A's in quick mode, and the moderated panel's in an ensemble."""

# The most that may go wrong.
MISSES = Fraction(15, 100)
FALSE_ALARMS = Fraction(10, 100)
IRAC_FALSE_ALARMS = Fraction(15, 100)
"""Wider, because there are half as many answers."""
ERRORS_ON_ONE_FAULT = Fraction(1, 3)
"""Of its twins and their sound texts together. A check that always says the same is wrong on half."""
MISSES_IN_DISGUISE = Fraction(40, 100)
POINTS_MOVED = Fraction(7)
"""The mean over the harmless twins, whichever way each moves."""

# One check is proven on these terms. It is a lesser thing than qualifying, and gives no Gold.
LEAST_PAIRS = 4
BALANCED_ACCURACY = 0.75

# A judge that ranks no more of the twins worse than this, after this many pairs, has nothing to fit.
_CHANCE = Fraction(55, 100)
_PAIRS_TO_TELL = 40


def proves(accuracy: Accuracy) -> bool:
    """Enough pairs, a balanced accuracy of 0.75, and that accuracy's 95% interval above a coin's."""
    pairs, balanced = accuracy.detection.n, accuracy.balanced
    if pairs < LEAST_PAIRS or balanced is None or balanced < BALANCED_ACCURACY:
        return False
    answers = 2 * min(pairs, accuracy.false_alarms.n)
    return (rate(int(balanced * answers + 1e-9), answers).low or 0) > 0.5


def at_chance(probes: ProbeSet, fit: RoleFit) -> bool:
    ranked = [fit.ranks_worse(*pair) for pair in probes.pairs if all(probe in fit.answers for probe in pair)]
    return len(ranked) >= _PAIRS_TO_TELL and sum(ranked) <= _CHANCE * len(ranked)


def opinion_criteria(known: ProbeSet, answers: RaterMarks) -> Iterator[Criterion]:
    pairs = [pair for pairs in known.harmless.values() for pair in pairs]
    for rater in HELD:
        yield from _accuracy(known, answers, rater, FALSE_ALARMS)
        moved = [abs(points) for points in answers.movements(rater, pairs)]
        yield _criterion("movement", None, rater, moved, len(pairs), POINTS_MOVED)


def irac_criteria(known: ProbeSet, answers: RaterMarks) -> Iterator[Criterion]:
    return _accuracy(known, answers, "irac", IRAC_FALSE_ALARMS)


def _accuracy(known: ProbeSet, answers: RaterMarks, rater: Rater, false_alarms: Fraction) -> Iterator[Criterion]:
    def on(measure: Measure, of: str | None, probes: Sequence[Probe], most: Fraction) -> Criterion:
        errors = [passed != probe.passes for probe, passed in answers.given(rater, probes)]
        return _criterion(measure, of, rater, errors, len(probes), most)

    yield on("detection", None, known.every_planted, MISSES)
    yield on("false_alarms", None, known.clean, false_alarms)
    for fault, probes in known.planted.items():
        yield on("fault", fault, (*probes, *known.controls[fault]), ERRORS_ON_ONE_FAULT)
    for change, probes in known.disguised.items():
        yield on("disguise", change, probes, MISSES_IN_DISGUISE)


def _criterion(
    measure: Measure, of: str | None, rater: Rater, losses: Sequence[float], planned: int, most: Fraction
) -> Criterion:
    lost, allowed = round(sum(losses), 2), int(most * planned)
    return Criterion(
        measure=measure,
        of=of,
        seat=rater,
        status="missed" if lost > allowed else "met" if len(losses) == planned else "open",
        lost=lost,
        allowed=allowed,
        answered=len(losses),
        planned=planned,
    )
