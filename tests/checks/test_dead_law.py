"""Struck provisions, ended laws, quashed decisions and annexes, on the real sources and on made-up ones."""

from datetime import date

import pytest

from evaluator.law.receipts import receipts_for
from evaluator.law.source import open_library
from tests.support.checking import checked
from tests.support.library import library_of, small_sources, statute_files, whole_library

CODES = {"UNCONSTITUTIONAL", "NOT_IN_FORCE", "CASE_REVERSED", "CASE_MISDESCRIBED", "CASE_IMPOSSIBLE", "UNVERIFIED"}


@pytest.fixture(scope="module")
def real(shared):
    return open_library(whole_library(shared))


def verdicts(text, as_of, source):
    findings = checked(text, as_of, source=source).findings
    return [f"{each.severity} {each.code}" for each in findings if each.code in CODES or each.severity == "error"]


@pytest.mark.parametrize(
    ("text", "as_of", "expected"),
    [
        ("형법 제269조 제1항에 따른다.", "2026-02-20", ["error UNCONSTITUTIONAL"]),
        ("형법 제269조 제1항에 따른다.", "2020-12-31", ["warning UNCONSTITUTIONAL"]),
        ("형법 제269조 제1항에 따른다.", "2019-04-10", ["note UNCONSTITUTIONAL"]),
        ("형법 제269조에 따른다.", "2026-02-20", ["warning UNCONSTITUTIONAL"]),
        ("형법 제269조 제2항에 따른다.", "2026-02-20", []),
        ("형법 제270조 제1항에 따른다.", "2026-02-20", ["warning UNCONSTITUTIONAL"]),
        ("형법 제269조 제1항은 헌법불합치 결정을 받았다.", "2026-02-20", []),
        ("형법 제269조 제1항은 2021. 1. 1.부터 효력을 잃었다.", "2026-02-20", []),
        ("이미 효력을 상실한 형법 제269조 제1항으로는 벌할 수 없다.", "2026-02-20", []),
        ("민법 제651조 제1항에 따라 20년을 넘는 약정은 효력을 잃는다.", "2015-03-02", ["error UNCONSTITUTIONAL"]),
        ("민법 제651조 제1항은 강행규정이므로 특약은 효력을 잃었다.", "2015-03-02", ["error UNCONSTITUTIONAL"]),
        ("형법 제269조 제1항은 위헌 소지가 있다.", "2026-02-20", ["error UNCONSTITUTIONAL"]),
        ("형법 제328조 제1항에 따른다.", "2025-01-02", ["warning UNCONSTITUTIONAL"]),
        ("형법 제328조 제1항에 따른다.", "2026-05-01", []),
        ("민법 제651조 제1항에 따른다.", "2015-03-02", ["error UNCONSTITUTIONAL"]),
        ("검찰청법 제4조에 따른다.", "2026-10-01", []),
        ("검찰청법 제4조에 따른다.", "2026-10-02", ["error NOT_IN_FORCE"]),
        ("구 검찰청법 제4조에 따른다.", "2026-10-02", []),
        ("검사의 직무는 검찰청법이 정한다.", "2026-10-02", ["warning NOT_IN_FORCE"]),
        ("교통ㆍ에너지ㆍ환경세법 제2조에 따른다.", "2026-05-01", []),
        ("외국환거래규정 제7-999조에 따른다.", "2026-04-15", ["error ARTICLE_NOT_FOUND"]),
        ("외국환거래규정 별표 1과 근로기준법 시행령 별표 7을 본다.", "2026-04-15", []),
        ("근로기준법 시행령 별표 3(과태료의 부과기준)을 본다.", "2026-04-15", ["error TITLE_MISMATCH"]),
        ("대법원 2010. 4. 22. 선고 2008다38288 전원합의체 판결 참조.", "2026-02-20", []),
        ("대법원 2009. 7. 9. 선고 2009다24842 결정 참조.", "2026-02-20", ["warning CASE_MISDESCRIBED"]),
        ("헌법재판소 2019. 4. 11. 선고 2017헌바127 판결 참조.", "2026-02-20", ["warning CASE_MISDESCRIBED"]),
        ("서울고등법원 2009. 7. 9. 선고 2009다24842 판결 참조.", "2026-02-20", ["error CASE_IMPOSSIBLE"]),
        ("대법원 2009. 7. 9. 선고 2009다24842, 2009다99999 판결 참조.", "2026-02-20", ["warning UNVERIFIED"]),
        ("대법원 2009. 7. 9. 선고 2009다24842, 97다26210 판결 참조.", "2026-02-20", ["error CASE_DATE_MISMATCH"]),
        ("형법 제307조(모욕죄)에 해당한다.", "2026-02-20", ["error TITLE_MISMATCH"]),
        ("형법 제355조 제1항(사기죄)에 해당한다.", "2026-02-20", ["error TITLE_MISMATCH"]),
        ("민법 제750조(채무불이행)에 따른다.", "2026-02-20", ["error TITLE_MISMATCH"]),
        ("민법 제750조(손해배상)와 제544조(채무불이행 해제)에 따른다.", "2026-02-20", []),
        ("형법 제356조(업무상배임죄)와 제268조(업무상과실치사죄)에 해당한다.", "2026-02-20", []),
    ],
)
def test_an_authority_is_held_to_what_became_of_it(real, text, as_of, expected):
    assert verdicts(text, as_of, real) == expected


@pytest.mark.parametrize(
    ("header", "day", "expected"),
    [
        ("선고일", "2009. 7. 9.", []),
        ("선고일", "2009. 7. 19.", ["error CASE_DATE_MISMATCH"]),
        ("선고일자", "2008-02-20", ["error CASE_IMPOSSIBLE"]),
        ("검색일", "2026. 1. 5.", []),
    ],
)
def test_a_decision_in_a_table_has_the_date_of_its_row(real, header, day, expected):
    table = f"| 법원 | {header} | 사건번호 |\n|---|---|---|\n| 대법원 | {day} | 2009다24842 |"
    assert verdicts(table, "2026-02-20", real) == expected


def test_the_order_and_the_successor_are_shown(real):
    struck, repealed = checked("형법 제269조 제1항과 검찰청법 제4조에 따른다.", "2026-11-02", source=real).findings
    assert "2020. 12. 31.을 시한으로" in struck.source_text
    assert "2017헌바127" in struck.source_label.ko
    assert "공소청법" in repealed.message


def test_a_struck_provision_is_not_in_force_even_where_the_opinion_says_so(real):
    (citation,) = checked("형법 제269조 제1항은 헌법불합치 결정을 받았다.", source=real).citations
    assert citation.in_force is False


def test_a_ruling_is_quoted_like_a_decision(real):
    text = (
        "헌법재판소 2019. 4. 11. 2017헌바127 결정은 “임신한 여성의 자기결정권을 전혀 제한하지 아니한다”고 판시하였다."
    )
    assert verdicts(text, "2026-02-20", real) == ["error QUOTE_MISMATCH"]


def test_no_receipt_vouches_for_dead_law(real):
    (void,) = receipts_for(["형법 제241조"], date(2015, 6, 1), real)
    in_part, repealed = receipts_for(["형법 제269조", "검찰청법 제4조"], date(2026, 11, 2), real)
    assert (void.verified, in_part.verified, repealed.verified) == (False, True, False)
    assert "2009헌바17" in void.notes[0].en
    assert "2017헌바127" in in_part.notes[0].en
    assert "공소청법" in repealed.notes[0].en


def test_notices_say_how_far_decisions_and_rulings_are_covered(real):
    *_, decisions, rulings = checked("민법 제390조에 따른다.", source=real).notices
    assert "decisions run to 20" in decisions.en
    assert "only 6 rulings" in rulings.en


def decision(court, number, decided, text):
    return {
        f"{number}.md": f"---\n사건번호: {number}\n법원명: {court}\n선고일자: {decided}\n---\n\n## 판례내용\n\n{text}\n"
    }


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    repeal = "제1조(시행일) 이 법은 2009년 2월 4일부터 시행한다.\n"
    repeal += "제2조(폐지법률) 다음 각 호의 법률은 각각 폐지한다.\n1. 「증권거래법」"
    first = "【제1심판결】 서울중앙지방법원 2015. 1. 8. 선고 2014가합1 판결\n【주 문】 제1심판결을 취소한다.\n【이 유】"
    second = "【원심판결】 서울고법 2016. 2. 4. 선고 2015나2 판결\n【주 문】 원심판결을 파기한다.\n【이 유】"
    files = (
        small_sources()
        | statute_files(
            "자본시장법", [(8635, "2007-08-03", "2009-02-04", {"제1조 (목적)": "목적으로 한다."}, repeal)], "000002"
        )
        | statute_files(
            "임대주택법", [(5, "2008-03-21", "2008-06-22", {"제21조 (분양전환)": "분양전환한다."}, "")], "000003"
        )
        | statute_files("민간임대법", [(9, "2015-08-28", "2015-12-29", {"제21조 (특례)": "완화한다."}, "")], "000003")
        | decision("서울고등법원", "2015나2", "2016-02-04", first)
        | decision("대법원", "2016다3", "2017-03-09", second)
    )
    return open_library(library_of(tmp_path_factory.mktemp("law"), files))


@pytest.mark.parametrize(
    ("text", "as_of", "expected"),
    [
        ("서울고법 2016. 2. 4. 선고 2015나2 판결 참조.", "2026-02-20", ["warning CASE_REVERSED"]),
        ("서울고법 2016. 2. 4. 선고 2015나2 판결 참조.", "2016-06-01", ["note CASE_REVERSED"]),
        ("부산고법 2016. 5. 4. 선고 2015나2 판결 참조.", "2026-02-20", ["warning UNVERIFIED"]),
        ("서울중앙지방법원 2015. 1. 8. 선고 2014가합1 판결 참조.", "2026-02-20", ["warning UNVERIFIED"]),
        ("증권거래법 제188조에 따른다.", "2026-02-20", ["error NOT_IN_FORCE"]),
        ("증권거래법 제188조에 따른다.", "2009-02-03", ["warning UNVERIFIED"]),
        ("임대주택법 제21조에 따른다.", "2026-02-20", ["error NOT_IN_FORCE"]),
        ("임대주택법 제21조에 따른다.", "2015-12-28", []),
        ("구 임대주택법 제21조에 따른다.", "2026-02-20", []),
        ("거래법 제188조에 따른다.", "2026-02-20", ["warning UNVERIFIED"]),
    ],
)
def test_what_the_library_lacks_may_still_be_known_to_be_dead(made_up, text, as_of, expected):
    assert verdicts(text, as_of, made_up) == expected
