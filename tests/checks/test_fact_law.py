"""The law that governed the facts, on shortened articles of the real statutes."""

import pytest

from evaluator.law.source import open_library
from tests.support.checking import checked, found
from tests.support.library import library_of, small_sources, statute_files

RENEWAL = (
    "**①** 임대인은 임차인이 임대차기간이 만료되기 전에 계약갱신을 요구할 경우 거절하지 못한다.\n\n"
    "**②** 임차인의 계약갱신요구권은 최초의 임대차기간을 포함한 전체 임대차기간이 {}년을 초과하지 아니하는 범위에서만 "
    "행사할 수 있다."
)
LEASE_ACTS = [
    (12042, "2013-08-13", "2013-08-13", {"제10조 (계약갱신 요구 등)": RENEWAL.format(5)}, ""),
    (
        15791,
        "2018-10-16",
        "2018-10-16",
        {"제10조 (계약갱신 요구 등)": RENEWAL.format(10) + " <개정 2018.10.16>"},
        "제1조(시행일) 이 법은 공포한 날부터 시행한다.\n제2조(계약갱신요구 기간의 적용례) 제10조제2항의 개정규정은 "
        "이 법 시행 후 최초로 체결되거나 갱신되는 임대차부터 적용한다.",
    ),
]
NOTICE = "사용자는 근로자를 해고하려면 적어도 30일 전에 예고를 하여야 한다. 다만, {} 경우에는 그러하지 아니하다."
LABOUR_ACTS = [
    (8372, "2007-04-11", "2007-04-11", {"제26조 (해고의 예고)": NOTICE.format("천재ㆍ사변의")}, ""),
    (16270, "2019-01-15", "2019-01-15", {"제26조 (해고의 예고)": NOTICE.format("근로한 기간이 3개월 미만인")}, ""),
]
TEN_YEARS = "상가건물 임대차보호법 제10조 제2항에 따라 임차인은 전체 임대차기간 10년의 범위에서 갱신을 요구할 수 있다."
ENDED_2018 = "임대차는 2018. 8. 31. 기간 만료로 종료되었다."


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    leases = statute_files("상가건물 임대차보호법", LEASE_ACTS, "000002")
    files = small_sources() | leases | statute_files("근로기준법", LABOUR_ACTS, "000003")
    return open_library(library_of(tmp_path_factory.mktemp("law"), files))


def opinion(facts, analysis):
    return f"1. 사실관계\n\n{facts}\n\n2. 검토\n\n{analysis}"


def changes(source, facts, analysis, **options):
    codes = found(opinion(facts, analysis), source=source, **options)
    return [code for code in codes if "LAW_CHANGED" in code]


@pytest.mark.parametrize(
    ("facts", "analysis", "expected"),
    [
        (ENDED_2018, TEN_YEARS, ["LAW_CHANGED"]),
        ("임대차는 2018년 8월 끝났다.", TEN_YEARS, ["LAW_CHANGED"]),
        (f"{ENDED_2018} 임대인은 2026. 1. 5. 내용증명을 보냈다.", TEN_YEARS, ["LAW_CHANGED"]),
        (
            "| 일자 | 내용 |\n|---|---|\n| 2018. 8. 31. | 기간 만료 |\n| 2026. 1. 5. | 내용증명 |",
            TEN_YEARS,
            ["LAW_CHANGED"],
        ),
        ("임차인은 2016. 9. 1. 점포를 임차하였고, 2025. 9. 1. 계약이 갱신되었다.", TEN_YEARS, []),
        ("근로자는 2012. 3. 2. 입사하였고 2026. 1. 15. 해고되었다.", "근로기준법 제26조에 따라 예고하여야 한다.", []),
        (ENDED_2018, f"{TEN_YEARS} 다만 부칙에 따라 이 사건에는 적용되지 않는다.", ["note:LAW_CHANGED"]),
        (
            "2019. 1. 3. 사고가 났다.",
            "민법 제766조에 따라 안 날로부터 3년이 지나면 시효로 소멸한다.",
            ["note:LAW_CHANGED"],
        ),
        (
            "2019. 1. 3. 사고가 났다.",
            "민법 제766조에 따라 성폭력을 당한 미성년자는 성년이 될 때까지 보호된다.",
            ["LAW_CHANGED"],
        ),
        ("2019. 1. 3. 사고가 났다.", "민법 제766조 제3항이 적용된다.", ["LAW_CHANGED"]),
        ("2019. 1. 3. 사고가 났다.", "민법 제766조 제1항이 적용된다.", []),
    ],
)
def test_a_change_since_the_fact_that_a_provision_governs_is_raised(source, facts, analysis, expected):
    assert changes(source, facts, analysis) == expected


def test_both_texts_are_shown_with_their_days_the_transitional_rule_and_the_fact(source):
    result = checked(opinion(ENDED_2018, TEN_YEARS), source=source)
    (finding,) = (each for each in result.findings if each.code == "LAW_CHANGED")
    assert all(part in finding.source_text for part in ("[2018-08-31]", "5년", "[2026-02-20]", "10년", "[부칙]"))
    assert "2018-08-31" in finding.source_label.ko
    assert [place.text for place in finding.related] == ["2018. 8. 31."]


def test_the_facts_of_a_case_count_too(source):
    codes = found(TEN_YEARS, source=source, facts=[ENDED_2018])
    assert "LAW_CHANGED" in codes


def test_event_dates_that_a_person_gave_replace_those_in_the_text(source):
    assert changes(source, ENDED_2018, TEN_YEARS, events=["2025-01-01"]) == []


def test_a_provision_deleted_since_the_facts_is_no_error():
    assert found(opinion("2010. 5. 1. 토지를 임대하였다.", "민법 제651조에 따른다.")) == ["LAW_CHANGED"]


@pytest.mark.parametrize("words", ["계약 당시 시행되던", "당시 시행 중이던", "당시 적용된", "당시의", "그때 적용되던"])
def test_the_law_in_force_at_the_time_is_old_law(words):
    assert found(f"{words} 「민법」 제651조 제1항에 따른다.") == []


def test_an_article_said_to_be_new_is_unverified_only_past_the_last_day_of_the_data():
    new = "최근 신설된 민법 제390조의2에 따른다."
    assert found(new, "2026-06-01") == ["UNVERIFIED"]
    assert found(new, "2026-02-20") == ["ARTICLE_NOT_FOUND"]
    assert found("민법 제390조의2에 따른다.", "2026-06-01") == ["ARTICLE_NOT_FOUND"]


def test_words_said_to_be_amended_past_the_last_day_of_the_data_are_no_misquotation():
    quoted = "민법 제551조는 “계약의 해제는 손해배상의 청구에 영향을 미치지 아니한다”고 규정한다."
    assert found(f"2026. 5. 1. 개정된 {quoted}", "2026-06-01") == ["UNVERIFIED"]
    assert found(f"2020. 5. 1. 개정된 {quoted}", "2026-06-01") == ["QUOTE_MISMATCH"]


def test_an_article_of_an_addendum_is_read_where_its_act_is_named(source):
    named, bare = (
        checked(f"상가건물 임대차보호법 부칙{act} 제2조에 따른다.", source=source).citations[0]
        for act in ("(2018. 10. 16. 법률 제15791호)", "")
    )
    assert (named.status, named.title, bare.status) == ("verified", "계약갱신요구 기간의 적용례", "unverified")
