from dataclasses import replace

import pytest

from evaluator.panel.gold import CONDITIONS, GoldInputs, blocked_reasons
from evaluator.runs.mock_judge import mock_reply
from tests.support.panel import (
    CASE,
    DRAFT,
    NO,
    OPINION,
    QUALIFIED,
    UNPROVEN,
    YES,
    answering,
    case_with,
    prepare_fixture,
    result_of,
)

WRONG_SUM = OPINION + "\n손해는 구매비 100만 원 + 운송비 35만 원 = 145만 원이다.\n"
WAIVER = {
    "code": "FIGURE_MISMATCH",
    "text": "145만 원",
    "by": "담당 변호사",
    "date": "2026-02-20",
    "reason": "부가세 포함",
}
BAD_MAP = [each.model_dump() | {"locator": "제1절 제1문단"} for each in prepare_fixture().citation_map.entries]

# How a whole evaluation comes to miss one condition. The moderator is forced, since no other miss would call it.
MISSES = {
    "NO_CONTRACT": {"case": case_with(gold=None, uncertainties=None)},
    "INSPECTION_FAILED": {"opinion": WRONG_SUM},
    "BLOCKING_FINDING": {"opinion": DRAFT, "case": case_with(gold__blocking_findings=["MODAL_SHIFT"])},
    "CITATION_MAP_FAILED": {"case": case_with(citation_map=BAD_MAP)},
    "NO_EVIDENCE_PACK": {"case": case_with(evidence=None)},
    "RECHECK_MISSING": {"case": case_with(rechecks=CASE["rechecks"][1:])},
    "NO_PREMISES": {"case": case_with(prediction__premises=None)},
    "NO_PIVOTS": {"case": case_with(prediction__pivots=None)},
    "NO_RISK_CONTROLS": {"case": case_with(prediction__risk_controls=None)},
    "UNCERTAINTY_UNBOUNDED": {"case": case_with(uncertainties__0__settled_by=None)},
    "UNCERTAINTY_NOT_ALLOWED": {"case": case_with(gold__allow_bounded_uncertainties=False)},
    "NO_FULL_MODERATOR": {"moderator": "lite"},
    "BLOCKING_MARKER": {"script": answering({"source_recheck[민법 제396조]": YES})},
    "VERIFICATION_NOT_PASSED": {"script": answering({"uses_authority[민법 제390조]": NO})},
    "JUDGE_NOT_QUALIFIED": {"standing": UNPROVEN},
}
# These stop the panel short, so that others follow from them. They are changed on a finished record.
CHANGES = {
    "NOT_ENSEMBLE": lambda g: replace(g, options=g.options.model_copy(update={"mode": "quick"})),
    "NOT_EVALUABLE": lambda g: replace(g, input_gate="LIMITED"),
    "ANOTHER_MATTER": lambda g: replace(g, another_matter=True),
    "EVIDENCE_EMPTY": lambda g: replace(g, empty_evidence=("E3",)),
    "RECEIPT_UNVERIFIED": lambda g: replace(g, receipts=g.receipts[1:]),
}


@pytest.mark.parametrize("code", CONDITIONS)
def test_each_condition_alone_withholds_gold_and_says_what_would_reopen_it(code):
    if code in CHANGES:
        gold = result_of(mock_reply)
        record = GoldInputs(
            CHANGES[code](prepare_fixture()), gold.uncertainties, gold.verifier, gold.moderator, QUALIFIED
        )
        assert list(blocked_reasons(record)) == [code]
        return
    finalization = result_of(**MISSES[code], force_moderator=True).finalization

    assert finalization.blocked_gold_reasons == (code,)
    assert (finalization.gold_eligible, finalization.gold_scope) == (False, None)
    assert [(each.code, bool(each.message)) for each in finalization.reopen_conditions] == [(code, True)]


def test_a_perfect_score_does_not_buy_gold_and_a_low_one_does_not_bar_it():
    perfect = result_of(standing=UNPROVEN)
    low = result_of(answering({"answers_question": NO, "states_opposing_case": NO, "ties_elements": YES}))

    assert (perfect.score, perfect.finalization.gold_eligible) == (100, False)
    assert (low.score, low.finalization.gold_eligible) == (82, True)


def test_a_live_judge_needs_verified_weights_as_well_as_a_qualification():
    qualified = UNPROVEN.model_copy(update={"qualified": True})

    assert result_of(standing=qualified).finalization.gold_eligible
    assert not result_of(standing=qualified.model_copy(update={"weights_verified": False})).finalization.gold_eligible


def test_an_error_fails_the_gate_and_its_starred_check_for_every_grader_and_grading_goes_on():
    result = result_of(opinion=WRONG_SUM)

    assert (result.inspection_gate, result.exit_status) == ("FAIL", 1)
    assert [sheet.score for sheet in result.graders] == [97, 97, 97]
    assert [(each.check, each.locator) for each in result.deductions] == [("figures_agree", "제7절 제2문단")]


def test_a_waived_finding_stays_in_the_report_and_blocks_nothing():
    result = result_of(opinion=WRONG_SUM, case=case_with(waivers=[WAIVER]))

    assert [finding.waived for finding in result.findings] == ["담당 변호사, 2026-02-20: 부가세 포함"]
    assert (result.inspection_gate, result.score, result.exit_status) == ("PASS", 100, 0)
    assert result.finalization.gold_eligible


def test_a_waiver_of_other_words_waives_nothing_and_says_so():
    result = result_of(opinion=WRONG_SUM, case=case_with(waivers=[WAIVER | {"text": "200만 원"}]))

    assert result.inspection_gate == "FAIL"
    assert any("matches no finding" in notice.en for notice in result.notices)


def test_an_unverified_precedent_blocks_gold_unless_the_contract_allows_it():
    opinion = OPINION + "\n대법원 2009. 7. 9. 선고 2009다24842 판결은 원문을 확인하지 못하였다.\n"
    lenient = case_with(gold__blocking_findings=["CASE_OVERRULED"])

    assert result_of(opinion=opinion, case=lenient).finalization.gold_eligible
    assert "BLOCKING_FINDING" in result_of(opinion=opinion).finalization.blocked_gold_reasons


def test_an_uncertainty_in_other_words_is_disclosed_only_if_the_sheet_says_so():
    case = case_with(uncertainties__1__text="배가 늦은 까닭")
    opinion = OPINION.replace("운송장애의 원인, ", "").replace("## 7.", "배송이 지체된 이유도 미확인이다.\n\n## 7.")
    told = result_of(case=case, opinion=opinion)
    hidden = result_of(answering({"discloses_unknowns[U2]": NO}), case=case, opinion=opinion)

    assert {each.status for each in told.uncertainties} == {"allowed"}
    assert [each.id for each in hidden.uncertainties if each.status == "blocking"] == ["U2"]


@pytest.mark.parametrize(
    "change",
    [
        {"rechecks__0__sha256": "0" * 64},
        {"rechecks__0__checked_by": None},
        {"rechecks__0__marker": "BLOCKED"},
        {"scenario": "real"},
        {"rechecks__0__kind": "copy", "gold__recheck": "person"},
    ],
)
def test_a_recheck_that_vouches_for_nothing_does_not_count(change):
    assert "RECHECK_MISSING" in result_of(case=case_with(**change)).finalization.blocked_gold_reasons
