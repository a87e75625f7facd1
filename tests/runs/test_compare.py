import json
from datetime import date

import pytest

from evaluator.reports.comparison import ComparedDraft, compare_drafts
from evaluator.runs.compare import compare
from tests.support.reports import SCENES, evaluated, scene, with_faults


@pytest.fixture(scope="module")
def revised(tmp_path_factory):
    """The faulty draft with a section put in front, its modal and its sum mended, and one new fault."""

    def revise(opinion):
        text = with_faults(opinion).replace("참작될 수 있다", "참작하여야 한다").replace("= 60만 원", "= 50만 원")
        text = text.replace("## 4. 법적 검토", "## 4. 개요\n\n민법 제9999조도 살핀다.\n\n## 5. 법적 검토")
        return text.replace("## 7.", "## 8.").replace("## 6.", "## 7.").replace("## 5. 반론", "## 6. 반론")

    return evaluated(tmp_path_factory.mktemp("revised"), **{**SCENES["faults"], "edit": revise}).path


def test_findings_are_followed_to_their_new_places(revised):
    comparison = compare(scene("faults").path, revised)
    assert {each.code for each in comparison.fixed} == {"MODAL_SHIFT", "FIGURE_MISMATCH"}
    assert [(each.code, each.authority) for each in comparison.new] == [("ARTICLE_NOT_FOUND", "민법 제9999조")]
    places = {each.code: (each.earlier_locator, each.locator) for each in comparison.remaining}
    assert places["QUOTE_MISMATCH"] == ("제4절 제4문단", "제5절 제4문단")
    assert len(comparison.remaining) == len(scene("faults").result().findings) - 2
    assert comparison.warnings == ()


def test_the_checks_that_moved_account_for_the_change_of_score(revised):
    comparison = compare(scene("faults").path, revised)
    assert [(each.check, each.before, each.after, each.points) for each in comparison.moved_checks] == [
        ("states_rules[민법 제396조]", False, True, 1.25),
        ("figures_agree", False, True, 3),
    ]
    assert comparison.after.score - comparison.before.score == pytest.approx(4.25)
    assert [each.points for each in compare(revised, scene("faults").path).moved_checks] == [-1.25, -3]


def test_a_lost_check_that_only_one_draft_was_asked_has_moved():
    run = scene("gold")
    result = run.result()
    without = result.model_copy(update={"checks": tuple(mark for mark in result.checks if mark.passed)[1:]})
    drafts = (ComparedDraft("a", without, run.document(), 2), ComparedDraft("b", result, run.document(), 2))
    [moved] = compare_drafts(*drafts, "en").moved_checks
    assert (moved.check, moved.before, moved.after, moved.points) == ("names_evidence", None, False, -4)


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        (lambda r: {"opinion_sha256": r.opinion_sha256}, "SAME_OPINION"),
        (lambda r: {"question": "다른 질의"}, "QUESTIONS_DIFFER"),
        (lambda r: {"reference_date": date(2020, 1, 1)}, "DATES_DIFFER"),
        (lambda r: {"event_dates": (date(2020, 1, 1),)}, "DATES_DIFFER"),
        (lambda r: {"receipts": (r.receipts[0].model_copy(update={"sha256": "0"}),)}, "LAW_DIFFERS"),
        (lambda r: {"score": None, "checks": (), "provenance": None}, "NOT_SCORED"),
        (lambda r: {"provenance": r.provenance.model_copy(update={"digest": "0"})}, "JUDGES_DIFFER"),
        (lambda r: {"hashes": r.hashes | {"prompts": "0"}}, "JUDGES_DIFFER"),
        (lambda r: {"hashes": r.hashes | {"rubric": "0"}}, "RUBRICS_DIFFER"),
        (lambda r: {"mode": "quick"}, "MODES_DIFFER"),
    ],
)
def test_it_warns_of_whatever_else_differs(change, warning):
    result, document = scene("gold").result(), scene("gold").document()
    other = result.model_copy(update={"opinion_sha256": "0", **change(result)})
    comparison = compare_drafts(ComparedDraft("a", result, document, 2), ComparedDraft("b", other, document, 2), "en")
    assert [each.code for each in comparison.warnings] == [warning]
    assert comparison.moved_checks == ()


def test_the_command_prints_one_json_line_in_the_language_asked_for(run, revised):
    done = run("compare", scene("faults").path, revised, "--json", "--lang", "en")
    data = json.loads(done.stdout)
    assert done.exit_code == 0
    assert data["new"][0]["message"] == data["new"][0]["wording"]["en"]
    assert (data["before"]["inspection_gate"], data["after"]["finalization"]["gold_eligible"]) == ("FAIL", False)


def test_the_screen_shows_what_changed_and_calls_a_mock_a_mock(run, revised):
    screen = " ".join(run("compare", scene("faults").path, revised, "--lang", "en").stdout.split())
    for words in ("Findings fixed: 2", "New findings: 1", "+3 Dates and sums agree lost → met", "This is a mock run"):
        assert words in screen


def test_a_run_without_a_score_is_compared_by_its_findings_alone(run):
    screen = " ".join(run("compare", scene("held").path, scene("gold").path, "--lang", "en").stdout.split())
    assert "Score HELD 96" in screen
    assert "the checks are not compared" in screen and "Checks that moved" not in screen


def test_a_folder_that_is_no_run_is_named(run, tmp_path):
    done = run("compare", scene("gold").path, tmp_path, "--json")
    error = json.loads(done.stdout)["error"]
    assert (done.exit_code, error["code"]) == (2, "NOT_A_RUN")
    assert str(tmp_path) in error["message"]
