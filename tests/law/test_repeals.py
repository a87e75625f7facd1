from datetime import date

import pytest

from evaluator.law.repeals import expiry, is_put_off, is_repeal, successor

ENACTED, EFFECTIVE = date(2023, 6, 1), date(2023, 7, 1)


def test_a_repeal_is_told_from_a_decree_of_one_sentence():
    assert is_repeal("\n검찰청법은 폐지한다.\n")
    assert not is_repeal("대한민국의 공용 연호는 서력기원으로 한다.")


def test_the_heading_names_a_successor_unless_its_act_only_repeals():
    assert successor("부칙(공소청법) <제21490호,2026.3.24>\n제1조") == "공소청법"
    assert successor("부칙(무선국의운용등에관한규칙 등 폐지령) <제159호,2010.9.8>") is None
    assert successor("부칙 <제2325호,1971.12.28>") is None


def test_a_repeal_whose_day_is_moved_is_put_off():
    moved = '폐지법률 일부를 개정한다.\n부칙 제1조 중 "2010년 1월 1일"을 "2013년 1월 1일"로 한다.'
    assert is_put_off(moved)
    assert not is_put_off("제2조(다른 법률의 폐지) 검찰청법은 폐지한다.")


@pytest.mark.parametrize(
    ("clause", "last"),
    [
        ("이 법은 2027년 12월 31일까지 그 효력을 가진다.", date(2027, 12, 31)),
        ("이 규칙은 공포한 날부터 3년간 효력을 가진다.", date(2026, 5, 31)),
        ("① 이 법은 이 법 시행일부터 3년이 되는 날까지 효력을 가진다.", date(2026, 6, 30)),
        ("제5조의 개정규정은 2027년 12월 31일까지 효력을 가진다.", None),
        ("이 법은 특별검사가 퇴직하는 날까지 그 효력을 가진다.", None),
    ],
)
def test_only_a_dated_end_of_the_whole_law_is_an_expiry(clause, last):
    assert expiry({ENACTED: f"제2조(유효기간) {clause}"}, EFFECTIVE) == last


def test_a_law_amended_after_its_last_day_lives_on():
    addenda = {ENACTED: "제3조(유효기간) 이 영은 2024년 6월 30일까지 효력을 가진다.", date(2025, 1, 1): "시행한다."}
    assert expiry(addenda, EFFECTIVE) is None
