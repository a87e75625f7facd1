"""The thresholds, on answers that are drawn at random with no engine."""

import random
from functools import cache

import pytest

from evaluator.irac.fixtures import planted_pairs
from evaluator.panel.items import list_items
from evaluator.quality.qualification.battery import Answers, irac_battery, opinion_battery
from evaluator.quality.qualification.standard import HELD, irac_criteria, opinion_criteria
from evaluator.quality.qualification.suite import specimens
from evaluator.runs.method import load_method


@cache
def exam():
    method = load_method()
    sheets = [(each, list_items(method.rubric, each.dossier, method.prompts)) for each in specimens()]
    return opinion_battery(specimens(), method), irac_battery(planted_pairs()), sheets


def criteria(judge):
    """`judge(specimen, check, deserved)` says whether a text passes. The panel is given no credit for its numbers."""
    opinions, irac, sheets = exam()
    answers = Answers()
    for seat in HELD:
        for each, items in sheets:
            passed = {item.id: not item.query or judge(each, item.id, item.id != each.check) for item in items}
            answers.note(seat, each.id, passed, sum(item.points for item in items if passed[item.id]))
    for probe in (*irac.clean, *irac.every_planted):
        answers.passed.setdefault(("irac", probe.text), {})[probe.check] = judge(None, probe.check, probe.passes)
    return [*opinion_criteria(opinions, answers), *irac_criteria(irac, answers)]


def missed(judge):
    return {(each.measure, each.of) for each in criteria(judge) if each.status != "met"}


@pytest.mark.parametrize(
    ("accuracy", "trials", "least", "most"), [(0.95, 500, 0.98, 1), (0.90, 100, 0.02, 0.2), (0.85, 100, 0, 0)]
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
    assert {each.status for each in (*opinion_criteria(opinions, Answers()), *irac_criteria(irac, Answers()))} == {
        "open"
    }
