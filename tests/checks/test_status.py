"""Whether cited provisions and decisions exist, and were law on the date."""

import pytest

from evaluator.law.source import NoLibrary, open_library
from tests.support.checking import checked, found
from tests.support.library import library_of, small_sources, statute_files


@pytest.mark.parametrize(
    ("text", "as_of", "status", "codes"),
    [
        ("민법 제393조 제2항에 따른다.", "2026-02-20", "verified", []),
        ("민법 제1500조에 따른다.", "2026-02-20", "wrong", ["ARTICLE_NOT_FOUND"]),
        ("민법 제393조 제3항에 따른다.", "2026-02-20", "wrong", ["ARTICLE_NOT_FOUND"]),
        ("민법 제393조 제1항 제2호에 따른다.", "2026-02-20", "wrong", ["ARTICLE_NOT_FOUND"]),
        ("민법 제651조 제1항에 따른다.", "2016-01-06", "wrong", ["NOT_IN_FORCE"]),
        ("민법 제651조 제1항에 따른다.", "2016-01-05", "verified", ["note:AMENDED_SINCE"]),
        ("민법 제766조 제3항에 따른다.", "2020-10-19", "wrong", ["NOT_IN_FORCE"]),
        ("민법 제766조 제1항에 따른다.", "2020-10-19", "verified", []),
        ("민법 제1500조에 따른다.", "1950-01-01", "unverified", ["VERSION_UNCERTAIN"]),
        ("난민법 제5조에 따른다.", "2026-02-20", "unverified", ["UNVERIFIED"]),
        ("민법 부칙 제99조에 따른다.", "2026-02-20", "unverified", ["UNVERIFIED"]),
        ("구 민법 제651조에 따른다.", "2026-02-20", "verified", []),
        ("구 민법 제1500조에 따른다.", "2026-02-20", "unverified", ["UNVERIFIED"]),
        ("구 민법(2016. 1. 6. 법률 제13710호로 개정되기 전의 것) 제651조를 본다.", "2026-02-20", "verified", []),
        ("민법 제390조(과실상계)를 본다.", "2026-02-20", "wrong", ["TITLE_MISMATCH"]),
        ("민법 제390조(손해배상의 범위)를 본다.", "2026-02-20", "wrong", ["TITLE_MISMATCH"]),
        ("민법 제390조(채무불이행 책임)를 본다.", "2026-02-20", "verified", []),
        ("민법 제4조(성년기)를 본다.", "2026-02-20", "verified", []),
        ("민법 제390조(명예훼손)를 본다.", "2026-02-20", "verified", ["note:TITLE_MISMATCH"]),
        ("대법원 2009. 7. 9. 선고 2009다24842 판결", "2026-02-20", "verified", []),
        ("대법원 2009다24842 판결", "2009-07-08", "verified", ["AFTER_REFERENCE_DATE"]),
        ("대법원 2009. 8. 9. 선고 2009다24842 판결", "2026-02-20", "wrong", ["CASE_DATE_MISMATCH"]),
        ("대법원 2009. 2. 30. 선고 2009다24842 판결", "2026-02-20", "wrong", ["CASE_IMPOSSIBLE"]),
        ("대법원 2015. 3. 12. 선고 2021다12345 판결", "2026-02-20", "wrong", ["CASE_IMPOSSIBLE"]),
        ("대법원 2026. 7. 2. 선고 2025다12345 판결", "2026-02-20", "wrong", ["CASE_IMPOSSIBLE"]),
        ("대법원 2027다12345 판결", "2026-02-20", "wrong", ["CASE_IMPOSSIBLE"]),
        ("대법원 2018. 3. 15. 선고 2017다98765 판결", "2026-02-20", "unverified", ["UNVERIFIED"]),
        ("서울행정법원 2013. 5. 2. 선고 2012구단21928 판결", "2026-02-20", "verified", []),
        ("부산지방법원 2013. 5. 2. 선고 2012구단21928 판결", "2026-02-20", "unverified", ["UNVERIFIED"]),
        ("대법원 1984. 6. 26. 선고 84도748 판결", "2026-02-20", "verified", ["CASE_OVERRULED"]),
        ("대법원 1984. 6. 26. 선고 84도748 판결", "2000-01-01", "verified", ["note:CASE_OVERRULED"]),
    ],
)
def test_a_citation_is_judged_on_the_reference_date(text, as_of, status, codes):
    assert [citation.status for citation in checked(text, as_of).citations] == [status]
    assert found(text, as_of) == codes


def test_law_of_the_event_date_is_right_and_the_change_is_shown_with_its_transitional_rule():
    result = checked("민법 제766조에 따른다.", events=["2019-01-01"])
    (finding,) = result.findings
    assert finding.code == "LAW_CHANGED"
    assert "2020-10-20" in finding.message
    assert all(part in finding.source_text for part in ("[2019-01-01]", "[2026-02-20]", "적용례"))


def test_a_change_to_another_paragraph_is_no_change():
    assert found("민법 제766조 제1항에 따른다.", events=["2019-01-01"]) == []


def test_a_provision_deleted_since_the_event_is_held_to_that_day():
    result = checked("민법 제651조에 따른다.", events=["2010-05-01"])
    assert [str(finding.code) for finding in result.findings] == ["LAW_CHANGED"]
    assert str(result.citations[0].in_force_on) == "2010-05-01"


def test_the_same_act_is_tried_against_each_law_just_named(tmp_path):
    acts = [(1, "2000-01-01", "2000-01-01", {"제1조 (목적)": "이 법은 시험을 목적으로 한다."}, "")]
    source = open_library(library_of(tmp_path, small_sources() | statute_files("시험법", acts)))
    result = checked("민법 제390조와 시험법 제1조가 있고, 같은 법 제393조도 있다.", source=source)
    assert (result.citations[-1].authority, result.findings) == ("민법 제393조", ())
    assert found("민법 제390조와 시험법 제1조가 있고, 같은 법 제999조도 있다.", source=source) == ["ARTICLE_NOT_FOUND"]


def test_a_law_that_is_only_guessed_accuses_no_one():
    assert found("민법 제390조를 본다. 제1500조도 본다.") == ["UNVERIFIED"]


def test_the_table_of_authorities_gets_titles_remarks_and_suggestions():
    known, near, mistitled = checked(
        "대법원 2008. 12. 24. 선고 2006다25745 판결, 대법원 2008. 12. 24. 선고 2006다25754 판결. 민법 제390조(과실상계)"
    ).citations
    assert (known.title, known.remark.en) == ("손해배상(기)등", "exists, content unchecked")
    assert near.suggestion == "대법원 2008. 12. 24. 2006다25745"
    assert mistitled.suggestion == "민법 제396조"


def test_an_error_is_reported_at_each_place_and_a_gap_in_the_library_once():
    text = "민법 제1500조와 난민법 제5조를 본다.\n\n다시 난민법 제5조와 민법 제1500조를 본다."
    assert found(text) == ["ARTICLE_NOT_FOUND", "UNVERIFIED", "ARTICLE_NOT_FOUND"]


def test_with_no_library_citations_are_still_parsed_and_impossible_ones_still_caught():
    result = checked("민법 제1500조와 대법원 2015. 3. 12. 선고 2021다12345 판결", source=NoLibrary())
    assert [citation.status for citation in result.citations] == ["unverified", "wrong"]
    assert "library import" in result.notices[0].en


def test_notices_give_the_age_of_the_data_and_what_was_not_checked():
    stale, _, unchecked = checked("민법 제390조를 본다.", "2026-03-27").notices
    assert "2026-03-17, 10 days before" in stale.en
    assert "unconstitutionality" in unchecked.en


def test_a_misprint_in_an_earlier_file_is_no_amendment_and_hides_no_wrong_number(tmp_path):
    rule = "상행위로 인한 채권은 5{}간 행사하지 아니하면 소멸시효가 완성한다"
    acts = [
        (1, "1962-01-20", "1963-01-01", {"제64조 (상사시효)": rule.format("연") + "."}, ""),
        (2, "2001-07-24", "2001-07-24", {"제64조 (상사시효)": rule.format("년") + "."}, ""),
    ]
    source = open_library(library_of(tmp_path, statute_files("상법", acts)))
    assert found(f"상법 제64조는 “{rule.format('년')}”고 규정한다.", "1999-01-01", source=source) == []
    assert found("상법 제64조에 따르면 상사채권은 3년이 지나면 시효로 소멸한다.", source=source) == ["RULE_MISSTATED"]
