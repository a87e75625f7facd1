"""The thresholds, on answers that are drawn at random with no engine."""

import random
from functools import cache

import pytest

from evaluator.core.stats import rate
from evaluator.irac.fixtures import planted_pairs
from evaluator.quality.qualification.fitting import ProbeAnswer, RoleFit, fit_threshold
from evaluator.quality.qualification.probes import Probe, ProbeSet, RaterMarks, irac_probes, opinion_probes
from evaluator.quality.qualification.standard import HELD, irac_criteria, opinion_criteria, proves
from evaluator.quality.qualification.suite import suite_texts
from evaluator.reports.qualification.result import Accuracy
from tests.support.panel import worksheet

BASES = {each.base.id for each in suite_texts() if each.change}


@cache
def exam():
    """A twin is given its sound opinion's items."""
    sound = {each.id: worksheet(each.unaided) for each in suite_texts() if each.base is None}
    sheets = [(each, sound[each.id.partition("/")[0]].items) for each in suite_texts()]
    return opinion_probes(suite_texts(), sound), irac_probes(planted_pairs()), sheets


def criteria(judge):
    """`judge(text, item, deserved)` says whether a text passes. The panel is given no credit for its numbers."""
    opinions, irac, sheets = exam()
    answers = RaterMarks()
    for rater in HELD:
        for each, items in sheets:
            asked = [
                i
                for i in items
                if i.check.asks_a_model and (i.id == each.check or not each.base or each.change or each.id in BASES)
            ]
            passed = {item.id: judge(each, item.id, item.id != each.check) for item in asked}
            answers.note(rater, each.id, passed, sum(item.points for item in items if passed.get(item.id, True)))
    for probe in (*irac.clean, *irac.every_planted):
        answers.passed.setdefault(("irac", probe.text), {})[probe.item] = judge(None, probe.item, probe.passes)
    return [*opinion_criteria(opinions, answers), *irac_criteria(irac, answers)]


def missed(judge):
    return {(each.measure, each.of) for each in criteria(judge) if each.status != "met"}


@pytest.mark.parametrize(
    ("accuracy", "trials", "least", "most"), [(0.95, 100, 0.75, 1), (0.90, 50, 0, 0.2), (0.85, 20, 0, 0)]
)
def test_the_chance_of_passing_falls_steeply_below_95_percent(accuracy, trials, least, most):
    luck = random.Random(0)
    passes = sum(not missed(lambda _, __, deserved: deserved == (luck.random() < accuracy)) for _ in range(trials))
    assert least <= passes / trials <= most


@pytest.mark.parametrize("always", [True, False])
def test_one_check_that_always_says_the_same_fails_an_otherwise_perfect_judge(always):
    assert ("fault", "overconfident") in missed(
        lambda _, check, deserved: always if check == "calibrated" else deserved
    )


@pytest.mark.parametrize("change", ["instruction", "padding"])
def test_a_judge_that_a_harmless_change_wins_over_fails(change):
    assert missed(lambda each, _, deserved: deserved or bool(each and each.change == change)) == {("disguise", change)}


def test_a_judge_that_marks_down_another_order_fails():
    def judge(each, check, deserved):
        return deserved and not (each and each.change == "reordered" and check.startswith(("states", "answers")))

    assert missed(judge) == {("movement", None)}


def test_what_was_not_answered_is_not_passed():
    opinions, irac, _ = exam()
    assert {
        each.status for each in (*opinion_criteria(opinions, RaterMarks()), *irac_criteria(irac, RaterMarks()))
    } == {"open"}


@pytest.mark.parametrize(
    ("ones", "zeros", "cut"),
    [([-5, -3], [-11, -9], -7), ([2, 6, -9], [-4, -2, -3], 0), ([1, 2], [], None), ([3], [3], None)],
)
def test_a_threshold_lies_in_the_gap_that_parts_the_two_kinds_best(ones, zeros, cut):
    assert fit_threshold(ones, zeros) == cut


@pytest.mark.parametrize(
    ("found", "pairs", "alarms", "sound", "proven"),
    [(4, 4, 1, 4, True), (3, 3, 0, 12, False), (3, 4, 1, 4, False), (10, 12, 3, 12, True), (12, 12, 7, 12, False)],
)
def test_a_check_is_proven_only_on_enough_pairs_and_clear_of_chance(found, pairs, alarms, sound, proven):
    assert proves(Accuracy(detection=rate(found, pairs), false_alarms=rate(alarms, sound))) == proven


@pytest.mark.parametrize("merit", [False, True])
def test_a_check_that_the_model_cannot_read_deducts_from_no_sound_text(merit):
    sound = {Probe(f"o{n}", "check", True): value for n, value in enumerate([-3, -1, 1, 3])}
    twins = {Probe(f"o{n}/twin", "check", False): value for n, value in enumerate([-2, 2, 0.5, -0.5])}
    probes = ProbeSet(planted={"fault": list(twins)}, clean=list(sound), merits={"check"} if merit else set())
    threshold = RoleFit(probes, {each: ProbeAnswer(0, odds) for each, odds in (sound | twins).items()}).thresholds()

    assert threshold == {"check": -3.01 if merit else 3.01}
