import pytest

from evaluator.panel.triggers import TRIGGERS
from evaluator.runs.mock_judge import entries, flag
from tests.support.panel import MODERATOR, NO, QUALIFIED, UNPROVEN, WHOLE, YES, A, B, C, answering, heard, result_of


def by_c(*keys):
    return {(C, key): NO for key in keys}


ALONE = {
    # 4 of 15 points.
    "AXIS_SPREAD": (by_c("states_question"), {}),
    # 12 points, and no more than a quarter of any axis.
    "TOTAL_RANGE": (by_c("names_gaps", "places_burden", "next_steps") | {(C, "stays_on_question"): YES}, {}),
    "EVALUABILITY_CONFLICT": (by_c("evaluable"), {}),
    "AUTHORITY_CONFLICT": ({(C, "central_authorities"): {"numbers": [1]}}, {}),
    "CRITICAL_ISSUE_CONFLICT": (
        {"next_steps": NO, (C, "critical_issues"): lambda request: {"numbers": entries(request, "다음 조치")}},
        {},
    ),
    # A has 96, B has 100 and C has 94.
    "MEDIAN_ALONE": ({(A, "calibrated"): YES} | by_c("next_steps", "names_gaps"), {}),
    "VERIFIER_SIGNAL": ({"MODERATOR_NEEDED": flag([1])}, {}),
    "GOLD_CANDIDATE": ({}, {"standing": QUALIFIED}),
    "FORCED": ({}, {"force_moderator": True}),
}


@pytest.mark.parametrize("trigger", TRIGGERS)
def test_each_trigger_alone_calls_the_moderator(trigger):
    answers, options = ALONE[trigger]

    assert result_of(answering(answers), **{"standing": UNPROVEN, "profile": WHOLE} | options).moderator.triggers == (
        trigger,
    )


@pytest.mark.parametrize(
    "answers",
    [
        pytest.param({}, id="agreement"),
        pytest.param(by_c("next_steps", "names_gaps", "places_burden"), id="9 points"),
        pytest.param({(B, "calibrated"): YES}, id="another grader is alone"),
        pytest.param({"UNTRACEABLE_CITATION": YES}, id="the map answers this flag"),
    ],
)
def test_there_is_no_moderator_without_a_trigger(answers):
    result, requests = heard(answering(answers), standing=UNPROVEN, profile=WHOLE)

    assert result.moderator is None
    assert MODERATOR not in {request.role for request in requests}
