from datetime import date

import pytest

from evaluator.documents.reader import read_document
from evaluator.law.source import open_library
from evaluator.panel.case import Case
from evaluator.panel.framing import Options
from evaluator.panel.preparation import prepare_case
from tests.support.library import real_library, small_library
from tests.support.panel import CASE, DRAFT, OPINION, case_with, heard, prepare_fixture

PLAIN = "The seller was late, and is liable."


@pytest.mark.parametrize(
    ("change", "opinion", "gate", "lack"),
    [
        ({"question": None}, PLAIN, "DEFERRED", "NO_QUESTION"),
        ({"reference_date": None}, PLAIN, "DEFERRED", "NO_REFERENCE_DATE"),
        ({"jurisdiction": None}, PLAIN, "DEFERRED", "NO_JURISDICTION"),
        ({"facts": None, "evidence": None}, OPINION, "LIMITED", "NO_FACTS"),
        ({"authorities__0__source": None}, OPINION, "LIMITED", "REQUIRED_UNVERIFIED"),
        ({"authorities__0__in_force_from": "2026-02-21"}, OPINION, "LIMITED", "REQUIRED_UNVERIFIED"),
        ({"authorities": None, "gold": None}, OPINION, "LIMITED", "NO_VERIFIED_AUTHORITY"),
    ],
)
def test_a_gate_holds_the_case_asks_no_model_and_says_what_to_supply(change, opinion, gate, lack):
    result, requests = heard(case=case_with(**change), opinion=opinion)

    assert (result.input_gate, [each.code for each in result.to_supply]) == (gate, [lack])
    assert (result.finalization.pilot_status, result.score, requests) == ("HELD", None, [])


@pytest.mark.parametrize("scenario", ["synthetic", "real"])
def test_having_no_outcome_does_not_limit_a_case(scenario):
    result, _ = heard(case=case_with(scenario=scenario), mode="quick")

    assert (result.input_gate, result.scenario, result.score) == ("EVALUABLE", scenario, 100)


def test_a_question_of_law_needs_no_facts_and_its_checks_on_facts_leave_their_points_to_the_other_axes():
    result, _ = heard(case=case_with(facts=None, evidence=None, question_of_law=True), mode="quick")

    assert {m.id: round(m.points, 1) for m in result.checks if m.axis == "application"} == {"figures_agree": 3.8}
    assert result.score == 100


def test_the_date_comes_from_the_flag_then_the_case_then_the_opinion():
    def chosen(**given):
        framing = prepare_fixture(**given).framing
        return str(framing.reference_date), framing.date_source

    assert chosen(as_of=date(2026, 1, 1)) == ("2026-01-01", "flag")
    assert chosen(case=case_with(reference_date="2026. 2. 19.")) == ("2026-02-19", "case")
    assert chosen(case=case_with(reference_date=None)) == ("2026-02-20", "stated")


@pytest.mark.parametrize("library", [False, True])
def test_the_final_draft_has_no_finding_above_a_note_and_the_earlier_one_shifts_a_modal(library):
    law = open_library(small_library()) if library else None
    final, earlier = prepare_fixture(law=law), prepare_fixture(opinion=DRAFT, law=law)

    assert final.inspection_gate == "PASS"
    assert not any(recheck.marker for recheck in final.rechecks)
    assert [(f.code, f.locator) for f in earlier.findings if f.severity != "note"] == [("MODAL_SHIFT", "제4절 제3문단")]
    assert {receipt.origin for receipt in final.receipts} == {"library" if library else "supplied"}


def test_a_bare_opinion_needs_no_case_and_its_facts_count_as_assumed():
    bare = prepare_fixture(case={}, law=open_library(small_library()))

    assert (bare.input_gate, bare.framing.jurisdiction) == ("EVALUABLE", "KR")
    assert {fact.status for fact in bare.framing.facts} == {"assumed"}
    assert "민법 제387조" in [each.name for each in bare.dossier.candidates if not each.cited]


def test_an_english_opinion_rests_on_the_clauses_that_its_case_supplies():
    clause = {
        "citation": "Clause 7",
        "text": "The seller shall pay.",
        "source": "contract",
        "in_force_from": "2026-01-10",
    }
    case = {key: CASE[key] for key in ("question", "reference_date", "facts")} | {"jurisdiction": "England"}
    result, requests = heard(
        case=case | {"authorities": [clause]}, opinion="Under Clause 7 the seller shall pay.", mode="quick"
    )

    assert (result.language, result.input_gate, result.citation_map.passed) == ("en", "EVALUABLE", True)
    assert requests[0].prompt.startswith("You are reviewing")


def test_each_real_reply_that_cites_an_article_in_the_library_passes_from_the_file_alone(shared):
    law, held, passed = open_library(real_library(shared)), {}, 0
    for path in sorted((shared / "data" / "opinions").iterdir()):
        bare = prepare_case(read_document(path), Case(), Options(mode="quick"), law, date(2026, 12, 1))
        if any(each.kind == "statute" and law.article(each.law, each.article) for each in bare.citations):
            passed += bare.input_gate == "EVALUABLE"
            held |= {path.name: list(bare.lacks)} if bare.lacks else {}

    assert held == {}
    assert passed >= 30
