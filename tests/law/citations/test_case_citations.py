from datetime import date

import pytest

from evaluator.law.citations.parser import find_citations, parse_citation


def cases(text):
    return "; ".join(f"{each.authority} {each.decided or ''}".strip() for each in find_citations([text]))


@pytest.mark.parametrize(
    "text",
    [
        "대법원 2009. 7. 9. 선고 2009다24842 판결",
        "대법원 2009.7.9 선고, 2009다24842판결",
        "대법원2009.07.09.선고2009다24842",
        "대법원 2009년 7월 9일 선고 2009다24842 판결",
        "대판 2009.7.9, 2009다24842",
        "대법원 2009. 7. 9. 선고 09다24842 판결",
        "대법원은 2009. 7. 9. 선고한 2009다24842 판결",
        "2009. 7. 9. 선고 2009 다 24842 판결",
        "대법원 \n2009. 7. 9. 선고 2009다248\n42 판결",
        "대법 2009다24842(’09.7.9.)",
        "대법원 2009다24842 판결(2009. 7. 9. 선고)",
        "대법원, 2009다24842, 2009.7.9.",
        "Supreme Court Decision 2009Da24842 decided July 9, 2009",
    ],
)
def test_a_decision_is_read_however_it_is_written(text):
    (found,) = find_citations([f"그러하다({text})."])
    assert (found.authority, found.decided, found.text) == ("대법원 2009다24842", date(2009, 7, 9), text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("대법원 2008. 1. 31. 자 2007마1679 결정", "대법원 2007마1679 2008-01-31"),
        ("대법원 4291. 3. 6. 선고 4290민상251 판결", "대법원 4290민상251 1958-03-06"),
        ("헌재 2017.9.28. 2015헌마653", "헌법재판소 2015헌마653 2017-09-28"),
        ("Constitutional Court 2015Hun-Ma653", "헌법재판소 2015헌마653"),
        ("서울고법 2020. 1. 9. 선고 2019나20 판결", "서울고등법원 2019나20 2020-01-09"),
        ("서울고법(춘천) 2020나1108", "서울고등법원(춘천) 2020나1108"),
        ("수원지법 성남지원 2019가단12호로", "수원지방법원 성남지원 2019가단12"),
        ("대법원 2019재다12", "대법원 2019재다12"),
        ("위 2017다275270 판결", "대법원 2017다275270"),
        ("대법원 2020. 1. 9. 선고 2019댜1 판결", "대법원 2019댜1 2020-01-09"),
        ("대법원 74다1625, 83다카657", "대법원 74다1625; 대법원 83다카657"),
        ("90누2154와 2019누20", "대법원 90누2154; 2019누20"),
        (
            "서울고등법원 2019나1 판결(확정), 2020. 1. 9. 선고 2019나2 판결",
            "서울고등법원 2019나1; 서울고등법원 2019나2 2020-01-09",
        ),
        ("서울고등법원 2019나1 판결과 달리 원심은 2019나2 사건에서", "서울고등법원 2019나1; 2019나2"),
        ("대법원 2019다1 판결, 2018나2 판결", "대법원 2019다1; 2018나2"),
        ("원고는 2019. 3. 4. 2019가합123호로 소를 제기하였다", "2019가합123"),
        ("2019가합123(2019. 3. 4. 접수)", "2019가합123"),
        ("대법원 2010다52041, 1989. 2. 28. 선고 86다카2567", "대법원 2010다52041; 대법원 86다카2567 1989-02-28"),
    ],
)
def test_court_and_date_are_given_only_where_the_text_shows_them(text, expected):
    assert cases(text) == expected


@pytest.mark.parametrize(
    ("numbers", "merged"),
    [
        ("2000다38718, 38725", ("2000다38725",)),
        ("2000므1257(본소), 1264(반소)", ("2000므1264",)),
        ("2000도1398, 2000감도214, 215", ("2000감도214", "2000감도215")),
        ("2000다1·2", ("2000다2",)),
    ],
)
def test_merged_numbers_are_one_decision(numbers, merged):
    (found,) = find_citations([f"대법원 2003. 11. 14. 선고 {numbers} 전원합의체 판결"])
    assert (found.merged, found.en_banc) == (merged, True)


def test_a_day_that_the_calendar_lacks_is_kept_as_written():
    found = parse_citation("대법원 2009. 2. 30. 선고 2008다1 판결")
    assert (found.decided, found.impossible_date) == (None, "2009. 2. 30.")


@pytest.mark.parametrize(
    "text",
    [
        "부품 2000개2025년분",
        "근로기준정책과-1538",
        "차량 78나1234와 12가3456, 56다 7890, 65도1234호 승용차",
        "북위 37도30분, 동경 127도 5분, 90도30분",
        "소 2000두 3마리",
        "2019년3월, 2020호2층",
        "12345다678",
    ],
)
def test_prose_with_digits_round_a_syllable_is_no_case(text):
    assert cases(text) == ""


@pytest.mark.parametrize(
    ("number", "year"), [("97다26210", 1997), ("2009다24842", 2009), ("4290민상251", 1957), ("2019카1", 2019)]
)
def test_a_bare_number_gives_its_year(number, year):
    found = parse_citation(number)
    assert (found.number, found.filed_in) == (number, year)
