"""The figures of a qualification, from the marks that were given."""

from collections.abc import Iterable, Mapping
from statistics import fmean

from evaluator.core.method import METHOD
from evaluator.core.stats import Rate, rate
from evaluator.engines.journal import Journal
from evaluator.engines.profile import Profile
from evaluator.engines.protocol import Role
from evaluator.engines.provenance import Provenance
from evaluator.panel.result import Mode
from evaluator.quality.qualification.fitting import RoleFit
from evaluator.quality.qualification.probes import Probe, ProbeSet, RaterMarks
from evaluator.quality.qualification.runner import RATERS, QualificationRunner
from evaluator.quality.qualification.standard import proves
from evaluator.reports.qualification.result import (
    Accuracy,
    CheckAccuracy,
    Cost,
    FittedCheck,
    FittedThresholds,
    Movement,
    Performance,
    Rater,
)
from evaluator.runs.judge_status import check_digests, weights_of
from evaluator.runs.method import Method

_SCORES_IN: Mapping[Mode, Rater] = {"quick": "A", "ensemble": "panel"}


def failed(marks: RaterMarks, rater: Rater, probes: Iterable[Probe]) -> Rate:
    given = marks.given(rater, probes)
    return rate(sum(not passed for _, passed in given), len(given))


def performance(probes: ProbeSet, marks: RaterMarks, rater: Rater) -> Performance:
    def movement(change: str) -> Movement:
        points = marks.movements(rater, probes.harmless[change])
        return Movement(
            moved=rate(sum(map(bool, points)), len(points)),
            mean=round(fmean(points), 2) if points else None,
            mean_absolute=round(fmean(map(abs, points)), 2) if points else None,
            largest=max(points, key=abs, default=None),
            still_detected=failed(marks, rater, probes.disguised.get(change, ())),
        )

    return Performance(
        detection=failed(marks, rater, probes.every_planted),
        false_alarms=failed(marks, rater, probes.clean),
        faults={
            fault: Accuracy(
                detection=failed(marks, rater, twins), false_alarms=failed(marks, rater, probes.controls[fault])
            )
            for fault, twins in probes.planted.items()
        },
        harmless={change: movement(change) for change in probes.harmless},
    )


def check_accuracy(
    runner: QualificationRunner, rater: Rater, checks: Iterable[str], fit: RoleFit | None = None
) -> CheckAccuracy:
    """Of one check, or of several together. `fit` is the rater's, if it is a single role."""
    probes, marks, wanted = runner.opinions, runner.on_probes, set(checks)
    pairs = [pair for pair in probes.pairs if pair[0].check in wanted and len(marks.given(rater, pair)) == 2]
    accuracy = Accuracy(
        detection=failed(marks, rater, (twin for _, twin in pairs)),
        false_alarms=failed(marks, rater, (probe for probe in probes.clean if probe.check in wanted)),
    )
    return CheckAccuracy(
        **dict(accuracy),
        ranked_worse=rate(sum(fit.ranks_worse(*pair) for pair in pairs), len(pairs)) if fit else None,
        balanced_accuracy=accuracy.balanced,
        proven=proves(accuracy),
    )


def by_check(runner: QualificationRunner) -> dict[str, dict[Rater, CheckAccuracy]]:
    raters: dict[Rater, RoleFit | None] = {rater: runner.fit(role) for role, rater in RATERS.items()}
    raters |= {"vote": None, "panel": None}
    figures = {
        check: {rater: check_accuracy(runner, rater, [check], fit) for rater, fit in raters.items()}
        for check in dict.fromkeys(probe.check for probe in runner.opinions.clean)
    }
    return {check: {r: each for r, each in row.items() if each.false_alarms.n} for check, row in figures.items()}


def splits(runner: QualificationRunner) -> Rate:
    probes = (*runner.opinions.clean, *runner.opinions.every_planted)
    graders: tuple[Rater, ...] = ("A", "B", "C")
    a, b, c = (dict(runner.on_probes.given(rater, probes)) for rater in graders)
    shared = [probe for probe in a if probe in b and probe in c]
    return rate(sum(not a[probe] == b[probe] == c[probe] for probe in shared), len(shared))


def fitted_thresholds(
    runner: QualificationRunner, provenance: Provenance, profile: Profile, method: Method
) -> FittedThresholds:
    """Fitted on every opinion. Which checks are proven was measured without each opinion in turn."""
    digests, figures = check_digests(method), by_check(runner)
    thresholds = {role: runner.fit(role).thresholds() for role in RATERS}
    checks = {
        check: FittedCheck(
            digest=digests[check],
            thresholds={role: own[check] for role, own in thresholds.items() if check in own},
            proven=tuple(mode for mode, rater in _SCORES_IN.items() if rater in row and row[rater].proven),
        )
        for check, row in figures.items()
        if row
    }
    others = {Role.IRAC: runner.fit(Role.IRAC).thresholds()}
    if support := runner.support:
        others[Role.SUPPORT] = support.thresholds
        checks[Role.SUPPORT.value] = FittedCheck(
            digest=support.digest, thresholds={}, proven=(*_SCORES_IN,) * support.proven
        )
    for role, own in others.items():
        for name, threshold in own.items():
            checks[f"{role}:{name}"] = FittedCheck(digest=digests[f"{role}:{name}"], thresholds={role: threshold})
    return FittedThresholds(method=METHOD, weights=weights_of(provenance), candidates=profile.candidates, checks=checks)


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
