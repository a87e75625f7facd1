from datetime import date

import pytest

from evaluator.law.library.commencement import DOUBT, applications, read_schedule
from evaluator.law.library.ranges import address_of

PROMULGATED = date(2020, 1, 15)
MAIN = "제1조(시행일) 이 법은 2021년 1월 1일부터 시행한다. 다만, "
EARLY, LATE, DOUBTFUL = ("2020-01-15",) * 2, ("2021-01-01",) * 2, ("2020-01-15", "2021-01-01")


def window(clause, address="1", effective=date(2021, 1, 1), heading="부칙", **more):
    schedule = read_schedule(f"{heading} <제1호,2020.1.15>\n{clause}", more.pop("on", PROMULGATED), effective, **more)
    return tuple(map(str, schedule.window(address_of(*address.split()))))


@pytest.mark.parametrize(
    ("promulgated", "words", "expected"),
    [
        ("2019-01-15", "공포 후 6개월이 경과한 날", "2019-07-16"),
        ("2011-03-29", "공포 후 3개월이 경과한 날", "2011-06-30"),
        ("2020-08-30", "공포 후 6개월이 경과한 날", "2021-03-01"),
        ("2020-07-31", "공포 후 3개월이 경과한 날", "2020-11-01"),
        ("1999-02-05", "공포후 1년6월이 경과한 날", "2000-08-06"),
        ("1953-05-10", "공포일로부터 90일이 경과한 날", "1953-08-09"),
        ("2018-06-29", "공포 한 날", "2018-06-29"),
        ("1958-02-22", "단기 4293년 1월 1일", "1960-01-01"),
    ],
)
def test_periods_run_from_the_day_after_promulgation(promulgated, words, expected):
    found = window(f"이 법은 {words}부터 시행한다.", effective=None, on=date.fromisoformat(promulgated))
    assert found == (expected, expected)


@pytest.mark.parametrize(
    ("subject", "address", "expected"),
    [
        ("제26조 및 제35조의 개정규정", "35 2", EARLY),
        ("제26조 및 제35조의 개정규정", "35의2 1", LATE),
        ("제27조부터 제33조까지의 개정규정", "30의2 1", EARLY),
        ("제778조 내지 제789조의 개정규정", "790 1", LATE),
        ("제3조의2제4항, 제6항부터 제9항까지의 개정규정", "3의2 7 1", EARLY),
        ("제3조의2제4항, 제6항부터 제9항까지의 개정규정", "3의2 5", LATE),
        ("제93조제8호 및 제9호의2의 개정규정", "93 1 9의2", EARLY),
        ("제93조제8호 및 제9호의2의 개정규정", "93 1", LATE),
        ("제33조제2항제11호, 같은 조 제4항의 개정규정", "33 4", EARLY),
        ("제5조의 개정규정 및 부칙 제4조", "4 1", LATE),
        ("별표 2의 개정규정", "2 1", LATE),
        ('제110조의 개정규정 중 "제53조제7항"에 관한 부분', "53 7", LATE),
        ('제110조의 개정규정 중 "제53조제7항"에 관한 부분', "110 1", DOUBTFUL),
        ("제14조 및 제31조(위원회에 관한 부분만 해당한다)의 개정규정", "14 1", EARLY),
        ("제14조 및 제31조(위원회에 관한 부분만 해당한다)의 개정규정", "31 1", DOUBTFUL),
        ("제28조제1항 단서의 개정규정", "28 1", DOUBTFUL),
        ("제3장의 개정규정", "7 1", DOUBTFUL),
        ("보호관찰에 관한 사항", "7 1", DOUBTFUL),
    ],
)
def test_an_exception_reaches_just_the_provisions_that_it_names(subject, address, expected):
    assert window(f"{MAIN}{subject}은 공포한 날부터 시행한다.", address) == expected


def test_listed_exceptions_each_have_their_date():
    clause = f"{MAIN}다음 각 호의 사항은 그 구분에 따른 날부터 시행한다.\n1. 제60조제6항의 개정규정: 공포한 날\n"
    clause += "2. 제74조의 개정규정: 공포 후 4개월이 경과한 날"
    assert [window(clause, address) for address in ("60 6", "74 1", "60 1")] == [EARLY, ("2020-05-16",) * 2, LATE]


def test_a_date_that_depends_on_the_employers_size_is_a_window():
    clause = f"{MAIN}제55조의 개정규정은 다음 각 호의 구분에 따른 날부터 시행한다.\n"
    clause += "1. 「지방공기업법」 제49조에 따른 지방공사: 2022년 1월 1일\n2. 상시 5명 이상: 2023년 1월 1일"
    assert window(clause, "55 2") == ("2022-01-01", "2023-01-01")
    assert window(clause, "49 1") == LATE


def test_a_date_left_to_a_decree_is_in_doubt():
    clause = f"{MAIN}제5조의 개정규정은 {{}}대통령령으로 정하는 날부터 시행한다."
    assert window(clause.format("공포 후 2년을 넘지 아니하는 범위에서 "), "5 1") == ("2020-01-15", "2022-01-16")
    assert window(clause.format(""), "5 1") == ("2020-01-15", str(PROMULGATED + DOUBT))


def test_the_files_date_settles_a_main_date_that_a_decree_set():
    assert window("이 법은 공포 후 4년을 넘지 아니하는 범위에서 대통령령으로 정하는 날부터 시행한다.") == LATE


def test_a_file_dated_by_an_exception_does_not_postpone_the_rest():
    clause = "이 법은 공포한 날부터 시행한다. 다만, 제28조의 개정규정은 2021년 1월 1일부터 시행한다."
    assert (window(clause, "27 1"), window(clause, "28 1")) == (EARLY, LATE)


def test_another_laws_addendum_names_that_laws_articles():
    assert window(f"{MAIN}제5조는 공포한 날부터 시행한다.", "5 1", heading="부칙(정부조직법)") == LATE


def test_the_apis_dates_per_provision_count():
    assert window("", "74 7", staggered="20200115:제60조제6항20200601:제74조제1항,제74조제7항") == ("2020-06-01",) * 2


def test_only_clauses_on_application_are_kept():
    addendum = (
        f"부칙 <제1호,2020.1.15>\n{MAIN}\n제2조(적용례) 제6조제1항은 갱신된 것부터\n제3조(적용을 위한 준비행위) 준비"
    )
    ((clause, ranges),) = applications(addendum)
    assert clause == "제2조(적용례) 제6조제1항은 갱신된 것부터"
    assert [part.holds(address_of(number)) for number in ("2", "6") for part in ranges] == [False, True]
