"""Every figure of a calibration, from the runs and the grades."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from statistics import variance as variance_of
from typing import NamedTuple

from evaluator.panel.result import AxisWeight, Mode
from evaluator.panel.telemetry import Stage
from evaluator.quality.calibration import figures
from evaluator.quality.calibration.figures import correlation, mean, mean_error, share
from evaluator.quality.calibration.labels import Grades
from evaluator.quality.calibration.samples import Lost, Opinion, RunSample
from evaluator.reports.calibration.result import (
    FAULTS,
    AxisFigures,
    Baselines,
    FaultFigures,
    FaultKind,
    Figure,
    Measures,
    Missing,
    ModeratorFigures,
    People,
)


class Graded(NamedTuple):
    opinion: Opinion
    people: Grades


class _Pair(NamedTuple):
    run: RunSample
    people: Grades
    length: int


def measure_people(graded: Sequence[Graded], axes: Sequence[AxisWeight]) -> People:
    scored = [(each.opinion.length, score) for each in graded if (score := each.people.score) is not None]
    alone: Missing = "one grader" if scored else "no labels"
    return People(
        icc=figures.intraclass(_raters([each.people.scores for each in graded]), alone),
        mae=_disagreement([each.people for each in graded], alone),
        baselines=_baselines(scored, "no labels"),
        variance_between_graders={
            axis.id: _spread([each.people.axis(axis.id) for each in graded], "no labels") for axis in axes
        },
    )


def measure_mode(mode: Mode, graded: Sequence[Graded], axes: Sequence[AxisWeight]) -> Measures:
    pairs = [_Pair(run, each.people, each.opinion.length) for each in graded if (run := each.opinion.runs.get(mode))]
    scored = [pair for pair in pairs if pair.run.score is not None]
    runs = [pair.run for pair in scored]
    no_cases: Missing = "no cases" if runs else "no runs"
    unlabelled: Missing = "no labels" if runs else "no runs"
    compared = [
        (p, p.run.score, truth) for p in scored if p.run.score is not None if (truth := p.people.score) is not None
    ]
    guesses, truths = [guess for _, guess, _ in compared], [truth for _, _, truth in compared]
    gated = [pair for pair in pairs if pair.people.gate]
    evaluable = [pair.run for pair in gated if pair.people.gate == "EVALUABLE" and not pair.run.has_outcome]
    omissions = [(pair.run, *missed) for pair in scored if (missed := pair.people.omissions())]
    none_omitted: Missing = "no cases" if omissions else unlabelled
    return Measures(
        runs=len(pairs),
        scored=len(runs),
        judges=tuple(dict.fromkeys(run.judge for run in runs)),
        mae=mean_error(guesses, truths, unlabelled),
        bias=mean([guess - truth for _, guess, truth in compared], unlabelled),
        correlation=correlation(guesses, truths, unlabelled),
        people_mae=_disagreement([pair.people for pair in scored], "one grader" if compared else unlabelled),
        baselines=_baselines([(pair.length, truth) for pair, _, truth in compared], unlabelled),
        axes={axis.id: _axis(axis.id, scored, unlabelled) for axis in axes},
        omitted_authorities_found=share(
            (_names_it(run, name) for run, names, _ in omissions for name in names), none_omitted
        ),
        omitted_doctrine_found=share((run.omitted_doctrine for run, _, missed in omissions if missed), none_omitted),
        omissions_claimed_wrongly=share(
            (
                bool(run.omitted_authorities) or run.omitted_doctrine
                for run, names, doctrine in omissions
                if not names and not doctrine
            ),
            none_omitted,
        ),
        unsupported_deductions=share(_unsupported(scored, axes), unlabelled),
        deductions_doubted_by_verifier=share((lost.doubted for run in runs for lost in run.deductions), no_cases),
        citation_map_complete=share((run.map_passed for run in runs), "no runs"),
        gate_agreement=share((p.run.gate == p.people.gate for p in gated), "no labels" if pairs else "no runs"),
        moderator=_moderator(scored if mode == "ensemble" else (), no_cases),
        cost={name: mean([getattr(run.cost, name) for run in runs], "no runs") for name in Stage.model_fields},
        faults={fault: _fault(fault, pairs) for fault in FAULTS},
        limited_without_outcome=share(
            (run.gate == "LIMITED" for run in evaluable), "no cases" if gated else "no labels" if pairs else "no runs"
        ),
        limited_for=Counter(code for run in evaluable if run.gate == "LIMITED" for code in run.lacks),
        reopened_after_gold=share((run.reopened for run in runs if run.gold), no_cases),
    )


def ensemble_gain(graded: Sequence[Graded]) -> Figure:
    """The quick run's error less the ensemble's, on the opinions that both scored."""
    scores = [([run.score for run in each.opinion.runs.values()], each) for each in graded]
    both = [each for given, each in scores if len(given) == 2 and None not in given]
    gains = [
        abs((each.opinion.runs["quick"].score or 0) - truth) - abs((each.opinion.runs["ensemble"].score or 0) - truth)
        for each in both
        if (truth := each.people.score) is not None
    ]
    return mean(gains, "no labels" if both else "no runs")


def _raters(scores: Sequence[dict[str, float]]) -> list[list[float]]:
    """A full table: of the opinions with at least the usual number of graders, that many grades each.

    Where graders take turns, a column is a seat, filled in the order of their names.
    """
    sizes = Counter(sorted(len(each) for each in scores if len(each) > 1))
    seats = max(sizes, key=sizes.__getitem__, default=2)
    busiest = Counter(grader for each in scores for grader in each)
    chosen = ((each, sorted(each, key=lambda name: (-busiest[name], name))[:seats]) for each in scores)
    return [[each[name] for name in sorted(names)] for each, names in chosen if len(names) == seats]


def _disagreement(opinions: Sequence[Grades], otherwise: Missing) -> Figure:
    def against_the_others(scores: Sequence[float]) -> float:
        return fmean(abs(score - (sum(scores) - score) / (len(scores) - 1)) for score in scores)

    return _within([list(each.scores.values()) for each in opinions], against_the_others, otherwise)


def _spread(points: Sequence[Sequence[float]], otherwise: Missing) -> Figure:
    return _within(points, variance_of, "one grader" if any(points) else otherwise)


def _within(
    points: Sequence[Sequence[float]], measure: Callable[[Sequence[float]], float], otherwise: Missing
) -> Figure:
    """The mean, over the opinions with two or more graders, of how far those lie apart."""
    return mean([measure(each) for each in points if len(each) > 1], otherwise)


def _baselines(scored: Sequence[tuple[int, float]], otherwise: Missing) -> Baselines:
    lengths, truths = [length for length, _ in scored], [truth for _, truth in scored]
    return Baselines(
        constant_mae=figures.constant_error(truths, otherwise),
        length_mae=figures.line_error(lengths, truths, otherwise),
        length_correlation=correlation(lengths, truths, otherwise),
    )


def _axis(axis: str, scored: Sequence[_Pair], unlabelled: Missing) -> AxisFigures:
    given = [pair for pair in scored if axis in pair.run.axes]
    return AxisFigures(
        mae=mean([abs(p.run.axes[axis] - fmean(theirs)) for p in given if (theirs := p.people.axis(axis))], unlabelled),
        variance_across_opinions=figures.variance([pair.run.axes[axis] for pair in given], "no runs"),
        variance_between_graders=_spread([[sheet[axis] for sheet in pair.run.graders] for pair in given], "no runs"),
    )


def _names_it(run: RunSample, authority: str) -> bool:
    """People cite a decision by its number alone."""
    return any(name == authority or name.endswith(f" {authority}") for name in run.omitted_authorities)


def _unsupported(scored: Sequence[_Pair], axes: Sequence[AxisWeight]) -> Iterator[bool]:
    """For each deduction that people's grades bear on: they deny its fault, or all give its axis full marks."""
    full = {axis.id: axis.points for axis in axes}

    def denied(lost: Lost, people: Grades) -> bool | None:
        if lost.fault and (present := people.fault(lost.fault)) is not None:
            return not present
        return min(points) >= full[lost.axis] if (points := people.axis(lost.axis)) else None

    verdicts = (denied(lost, pair.people) for pair in scored for lost in pair.run.deductions)
    return (verdict for verdict in verdicts if verdict is not None)


def _moderator(scored: Sequence[_Pair], no_cases: Missing) -> ModeratorFigures:
    moved = [
        (run.unmoderated, run.score, people.score)
        for run, people, _ in scored
        if run.unmoderated is not None and run.score is not None
    ]
    errors = [(abs(before - truth), abs(after - truth)) for before, after, truth in moved if truth is not None]
    unlabelled: Missing = "no labels" if moved else no_cases
    return ModeratorFigures(
        stepped_in=share((pair.run.unmoderated is not None for pair in scored), no_cases),
        changed_score=share((before != after for before, after, _ in moved), no_cases),
        mae_before=mean([before for before, _ in errors], unlabelled),
        mae_after=mean([after for _, after in errors], unlabelled),
        error_removed=mean([before - after for before, after in errors], unlabelled),
    )


def _fault(fault: FaultKind, pairs: Sequence[_Pair]) -> FaultFigures:
    said = [(pair.run.faults.get(fault), pair.people.fault(fault)) for pair in pairs]
    labelled = [(machine, people) for machine, people in said if people is not None]
    both = [(machine, people) for machine, people in labelled if machine is not None]
    otherwise: Missing = "no cases" if labelled else "no labels" if pairs else "no runs"
    return FaultFigures(
        by_machine=share((machine for machine, _ in said if machine is not None), "no cases" if pairs else "no runs"),
        by_people=share((people for _, people in labelled), otherwise),
        found=share((machine for machine, people in both if people), otherwise),
        false_alarms=share((machine for machine, people in both if not people), otherwise),
    )
