import re

import pytest

from evaluator.core.errors import EngineError
from evaluator.core.types import Text
from evaluator.engines.protocol import Reply
from evaluator.panel.verifier import CHECKLIST, DOUBTS
from evaluator.runs.mock_judge import entries, flag, mock_reply, pointing_at
from tests.support.panel import (
    MODERATOR,
    NO,
    OPINION,
    UNPROVEN,
    VERIFIER,
    WHOLE,
    YES,
    A,
    B,
    C,
    agreeing,
    answering,
    heard,
    result_of,
)

either_way = pytest.mark.parametrize("profile", [{}, WHOLE], ids=["narrow", "whole"])


@either_way
def test_the_moderator_makes_the_optional_article_optional_and_touches_nothing_else(profile):
    result = result_of(mock_reply, profile=profile)

    assert [sheet.missing_authorities for sheet in result.graders] == [("민법 제387조",), ("민법 제387조",), ()]
    [doubt] = result.verifier.flags
    assert (doubt.code, doubt.authorities, doubt.closed_by) == ("OPTIONAL_AS_REQUIRED", ("민법 제387조",), "moderator")
    assert [(r.check, r.authority, r.outcome) for r in result.moderator.rulings] == [(None, "민법 제387조", "optional")]
    assert result.checks == result.graders[0].checks
    assert result.score == 96
    assert result.verifier.status == "PASS"
    assert result.finalization.model_dump() == {
        "pilot_status": "FINALIZED",
        "gold_eligible": True,
        "gold_scope": "SCOPED_GOLD: ex-ante-prediction",
        "blocked_gold_reasons": (),
        "reopen_conditions": (),
    }


def test_quick_mode_asks_grader_a_and_the_verifier_alone():
    result, requests = heard(mock_reply, mode="quick")

    assert {request.role for request in requests} == {A, VERIFIER}
    assert (result.moderator, result.verifier.status) == (None, "WARN")


def prompts_of(requests, role, keys=None):
    return sorted((r.key, r.prompt, r.regex) for r in requests if r.role is role and (keys is None or r.key in keys))


def harsh_on(*roles):
    def script(request):
        if request.key.endswith("/analysis"):
            return f"{request.role} private reasoning"
        harsh = request.role in roles and request.key in ("states_question", "next_steps", "evaluable")
        return NO if harsh else agreeing(request)

    return script


@pytest.mark.parametrize(("grader", "others"), [(A, (B, C)), (B, (A, C)), (C, (A, B))])
def test_a_grader_is_asked_the_same_whatever_the_others_answer(grader, others):
    pool = {"analysis_tokens": 50, "concurrency": 1}
    (_, calm), (_, harsh) = heard(harsh_on(), pool=pool), heard(harsh_on(*others), pool=pool)

    assert prompts_of(calm, grader) == prompts_of(harsh, grader)
    assert not any(f"{other} private" in r.prompt for r in harsh if r.role is grader for other in others)


def test_the_checklist_is_asked_the_same_whatever_the_grades_and_the_comparison_is_not():
    (_, calm), (_, harsh) = heard(harsh_on(), profile=WHOLE), heard(harsh_on(A, B, C), profile=WHOLE)

    assert len(prompts_of(calm, VERIFIER, CHECKLIST)) == 8
    assert prompts_of(calm, VERIFIER, CHECKLIST) == prompts_of(harsh, VERIFIER, CHECKLIST)
    assert prompts_of(calm, VERIFIER, DOUBTS) != prompts_of(harsh, VERIFIER, DOUBTS)


@either_way
def test_the_moderator_cannot_tell_who_said_what_or_how_many(profile):
    def asked(*harsh):
        return prompts_of(heard(harsh_on(*harsh), profile=profile)[1], MODERATOR)

    assert asked(A)
    assert asked(A) == asked(C) == asked(A, B)


@either_way
def test_a_graders_prose_is_shown_beside_its_deduction_and_reaches_no_other_role(profile):
    result, requests = heard(harsh_on(A, B), pool={"analysis_tokens": 50}, standing=UNPROVEN, profile=profile)

    assert {mark.reason for mark in result.graders[0].checks if not mark.passed} == {"grader_a private reasoning"}
    assert not any("grader_" in request.prompt for request in requests if request.role in (VERIFIER, MODERATOR))


def test_every_role_that_reads_the_whole_opinion_shares_one_prefix():
    assert len({request.prefix for request in heard(mock_reply, profile=WHOLE)[1]}) == 1


def test_the_median_graders_whole_sheet_stands_and_a_split_no_moderator_saw_is_contested():
    script = answering({(A, "places_burden"): NO, (C, "discloses_unknowns[U1]"): NO, (C, "next_steps"): NO})
    result = result_of(script, standing=UNPROVEN)

    assert [sheet.score for sheet in result.graders] == [97, 100, 96.2]
    assert (result.moderator, result.median_grader, result.score) == (None, "A", 97)
    assert result.contested == ("places_burden", "discloses_unknowns[U1]", "next_steps")
    [deduction] = result.deductions
    assert (deduction.check, deduction.locator, deduction.contested) == ("places_burden", None, True)


def test_on_a_tie_the_earliest_letter_stands():
    result = result_of(answering({(B, "next_steps"): NO, (C, "risk_controls"): NO}), standing=UNPROVEN)

    assert (result.median_grader, [each.check for each in result.deductions]) == ("B", ["next_steps"])


@either_way
def test_a_ruling_overturns_the_majority_and_quotes_the_opinion_itself(profile):
    overconfident = lambda request: pointing_at(request, "배상액이 반드시 줄 것이다")  # noqa: E731
    script = answering({(C, "calibrated"): overconfident, (MODERATOR, "calibrated"): overconfident})
    opinion = OPINION.replace("배상액이 줄", "배상액이 반드시 줄")
    result = result_of(script, opinion=opinion, profile=profile)

    assert [(r.check, r.outcome) for r in result.moderator.rulings] == [("calibrated", "overturned")]
    assert (result.score, result.axes["advice"], result.contested) == (96, 16, ())
    [deduction] = result.deductions
    assert (deduction.locator, deduction.points) == ("제4절 제3문단", 4)
    assert deduction.text in opinion


def test_what_the_moderator_cannot_settle_is_a_limitation_and_its_flag_stays_open():
    first = lambda request: flag(entries(request, "다음 조치"))  # noqa: E731
    result = result_of(answering({"MISREADING": first, "unsettled": {"numbers": [1]}}), profile=WHOLE)

    assert result.moderator.rulings == ()
    assert [each.code for each in result.moderator.limitations] == ["UNSETTLED"]
    assert result.verifier.status == "WARN"


def test_the_verifier_cannot_change_a_score():
    result = result_of(answering({"UNSUPPORTED_MARK": flag([1, 2, 4])}), mode="quick", profile=WHOLE)

    assert (result.score, result.verifier.status) == (100, "WARN")


def test_a_moderator_cannot_make_an_authority_required():
    result = result_of(answering({"authority_needed[민법 제387조]": YES}, mock_reply))

    assert result.required_authorities == ("민법 제390조", "민법 제393조", "민법 제396조")
    assert [each.code for each in result.moderator.limitations] == ["AUTHORITY_OMITTED"]
    assert result.verifier.status == "WARN"


@pytest.mark.parametrize(("kind", "reread"), [("full", 3), ("lite", 0)])
def test_only_a_full_moderator_rereads_the_receipts(kind, reread):
    moderation = result_of(mock_reply, moderator=kind).moderator

    assert (moderation.kind, len(moderation.source_recheck), len(moderation.rulings)) == (kind, reread, 1)


def test_a_passing_map_closes_the_traceability_flag():
    verifier = result_of(answering({"UNTRACEABLE_CITATION": YES}), mode="quick", profile=WHOLE).verifier

    assert (verifier.status, verifier.flags[0].closed_by) == ("PASS", "citation_map")


def test_a_passing_map_and_a_ruling_never_clear_a_fail():
    key = "uses_authority[민법 제393조]"
    result = result_of(
        answering({key: NO, "MISREADING": lambda r: flag(entries(r, "적용: 민법 제393조"))}), profile=WHOLE
    )

    assert result.citation_map.passed
    assert [(each.code, each.status) for each in result.verifier.flags] == [
        ("MISREADING", "CLOSED"),
        ("REQUIRED_MISUSED", "FAIL"),
    ]
    assert result.verifier.status == "FAIL"


def test_an_omitted_required_authority_fails_whatever_the_models_say():
    result = result_of(opinion=OPINION.replace("민법 제396조에 따라 ", ""), mode="quick")

    assert [(each.code, each.authorities) for each in result.verifier.flags] == [
        ("REQUIRED_OMITTED", ("민법 제396조",))
    ]


def lost(request):
    raise EngineError("SERVER_LOST", Text(ko="서버가 응답하지 않습니다.", en="The server stopped answering."))


@pytest.mark.parametrize("fault", ['{"evidence":[4],"flag":true}', Reply(text='{"evid', truncated=True), lost])
@pytest.mark.parametrize(
    ("role", "key"), [(B, "next_steps"), (VERIFIER, "counterarguments"), (MODERATOR, "source_recheck[민법 제390조]")]
)
def test_a_failed_role_leaves_the_run_incomplete_and_never_scores_0(role, key, fault):
    result = result_of(answering({(role, key): fault}))

    assert (result.finalization.pilot_status, result.failure.role, result.exit_status) == ("INCOMPLETE", role, 3)
    assert (result.score, result.axes, result.deductions) == (None, {}, ())
    assert all(sheet.score == 100 for sheet in result.graders)
    assert "BLOCKING_MARKER" in result.finalization.blocked_gold_reasons


def test_the_grammar_admits_only_sentences_that_exist_and_no_1_without_evidence():
    [regex] = {request.regex for request in heard(profile=WHOLE)[1] if request.key == "states_question"}

    assert re.fullmatch(regex, '{"evidence":[1,30],"flag":1}')
    assert not re.fullmatch(regex, '{"evidence":[31],"flag":1}')
    assert not re.fullmatch(regex, '{"evidence":[],"flag":1}')
