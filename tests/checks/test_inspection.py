import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.checks.findings import KINDS, Code
from evaluator.checks.reference_date import choose_reference_date
from evaluator.core.files import shipped
from evaluator.documents.reader import document_from_text
from evaluator.law.recording import Recording, replayed
from evaluator.law.source import open_library
from tests.support.checking import MISQUOTED_551, RULE_390, checked, found
from tests.support.library import real_library, small_library

PIECES = [
    *("민법 제390조", "제551조", "같은 법 제766조 제1항", "구 민법 제4조", "대법원 2009. 7. 9. 선고 2009다24842 판결"),
    *("는 ", "에 따르면 ", "고 규정하고, ", "고 주장하나 ", "다음과 같다.", "5년", RULE_390, MISQUOTED_551),
    *("“", "”", '"', "'", "(", ")", "(과실상계)", "…", ". ", "\n\n", "\n\n> ", "① ", " "),
]


def test_every_code_has_a_severity_and_a_name():
    assert set(KINDS) == set(Code)


def test_the_known_cases(shared):
    source = open_library(real_library(shared))
    for line in (shared / "cases" / "citations.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        result = checked(case["text"], case["as_of"], filter(None, [case.get("event_date")]), source)
        cited = [each.number if each.kind == "case" else f"{each.law} {each.article}" for each in result.citations]
        codes = {str(finding.code) for finding in result.findings}
        errors = {str(finding.code) for finding in result.findings if finding.severity == "error"}
        assert cited == case["citations"], case["id"]
        assert errors <= set(case["findings"]) <= codes, case["id"]
        assert not codes & set(case.get("never", ())), case["id"]


def test_a_real_reply_is_right_on_its_own_date(shared):
    text = (shared / "data" / "opinions" / "moleg-16-0718@2017-01-26.md").read_text(encoding="utf-8")
    codes = found(text, "2017-01-26", source=open_library(real_library(shared)))
    assert {code for code in codes if not code.startswith("note:")} == {"UNVERIFIED"}


@pytest.mark.parametrize(("name", "codes"), [("opinion.md", []), ("earlier-draft.md", ["MODAL_SHIFT"])])
def test_the_fixture_and_its_earlier_draft(name, codes):
    assert found((shipped("fixtures") / "late-delivery" / name).read_text(encoding="utf-8")) == codes


def test_figures_are_held_to_their_sums_and_to_the_facts():
    text = "손해는 100만 원 + 35만 원 = 145만 원이다. 매매대금은 900만 원이다."
    wrong_sum, wrong_price = checked(text, facts=["매매대금은 1,000만 원이다."]).findings
    assert (wrong_sum.code, wrong_sum.sentence) == ("FIGURE_MISMATCH", 1)
    assert (wrong_price.text, wrong_price.source_text) == ("900만 원", "매매대금은 1,000만 원이다.")


def test_a_record_of_the_law_gives_the_same_result_with_no_library():
    text = f"민법 제390조(과실상계), 제1500조와 대법원 2006다25754 판결. 민법 제551조는 “{MISQUOTED_551}”고 규정한다."
    recording = Recording(open_library(small_library()))
    assert checked(text, source=recording.source) == checked(text, source=replayed(recording.dump()))


@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_every_finding_and_citation_points_at_its_own_words_in_document_order(pieces):
    text = "검토 " + "".join(pieces)
    document, result = document_from_text(text), checked(text)
    places = [(each.paragraph, each.start, each.end, each) for each in result.findings]
    cited = [(each.paragraph_index, each.start, each.end, each) for each in result.citations]
    for items in (places, cited):
        assert [item[:2] for item in items] == sorted(item[:2] for item in items)
        for index, start, end, each in items:
            assert document.paragraphs[index].text[start:end] == each.text != ""
            assert document.sentence(each.sentence).paragraph == index


STATED, SIGNED = "기준일: 2026-02-20\n\n", "검토한다.\n\n2026. 3. 2.\n\n법무법인 가나"


@pytest.mark.parametrize(
    ("text", "name", "given_dates", "chosen"),
    [
        (STATED, "a.md", {"flag": date(2020, 1, 1), "case": date(2021, 1, 1)}, (date(2020, 1, 1), "flag")),
        (STATED, "a.md", {"flag": None, "case": date(2021, 1, 1)}, (date(2021, 1, 1), "case")),
        (STATED + SIGNED, "a@2026-04-01.md", {"flag": None}, (date(2026, 2, 20), "stated")),
        (SIGNED, "a@2026-04-01.md", {"flag": None}, (date(2026, 3, 2), "signed")),
        ("검토한다.", "a@2026-04-01.md", {"flag": None}, (date(2026, 4, 1), "file_name")),
        ("검토한다.", "a.md", {"flag": None}, None),
    ],
)
def test_the_reference_date_is_the_first_that_there_is(text, name, given_dates, chosen):
    assert choose_reference_date(document_from_text(text, name), **given_dates) == chosen
