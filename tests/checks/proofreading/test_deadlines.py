from datetime import date, timedelta

import holidays
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluator.checks.figures.periods import Length, end_of, last_day_before, rolled
from tests.support.proofreading import assert_only_the_wrong_twin_is_accused, proofreading, slips, table

SERVED = "귀사는 2026. 1. 13. 판결정본을 송달받았습니다."
FACTS = f"## 1. 사실관계\n\n소장은 2025. 3. 4. 접수되었고 판결은 2026. 1. 8. 선고되었습니다. {SERVED}\n\n## 2. 검토\n\n"
DAY = timedelta(days=1)


@pytest.mark.parametrize(
    ("frame", "right", "wrong"),
    [
        ("2026. 3. 9.부터 3개월이 되는 {}까지 신청하여야 한다.", "2026. 6. 9.", "2026. 6. 10."),
        ("2026. 3. 9.(월)로부터 3개월 이내인 {}까지 신청할 수 있다.", "2026. 6. 9.", "2026. 7. 9."),
        ("2026년 3월 9일부터 기산하여 90일째 되는 날은 {}이다.", "2026년 6월 8일", "2026년 6월 18일"),
        ("2026. 1. 30.부터 1개월이 되는 날은 {}이다.", "2026. 3. 3.", "2026. 3. 4."),
        ("2023. 8. 31.부터 10년이 지난 {} 시효가 완성된다.", "2033. 8. 31.", "2032. 8. 31."),
        ("2023. 4. 5.부터 3년의 소멸시효기간이 경과하는 {}에 소멸한다.", "2026. 4. 6.", "2026. 5. 6."),
        ("통지일(2026. 3. 9.)로부터 30일 이내({}까지) 이의하여야 한다.", "2026. 4. 8.", "2026. 4. 9."),
        ("2026. 3. 9.의 다음 날부터 2주, 즉 {}까지이다.", "2026. 3. 23.", "2026. 3. 25."),
        ("송달 다음 날인 2026. 3. 10.부터 2주가 되는 {}이 말일이다.", "2026. 3. 23.", "2026. 3. 26."),
        ("2026. 2. 13.부터 5영업일이 되는 {}까지 신고한다.", "2026. 2. 25.", "2026. 2. 26."),
        ("2026. 3. 9. 도달하였으므로 그로부터 14일 뒤인 {}까지 답하여야 한다.", "2026. 3. 23.", "2026. 3. 24."),
        (SERVED + " 항소기간은 송달일부터 2주이므로 {}까지 항소장을 내면 된다.", "2026. 1. 27.", "2026. 1. 29."),
        (SERVED + " 항소기간은 2주이므로 그 말일은 {}입니다.", "2026. 1. 27.", "2026. 1. 28."),
        (SERVED + " 2주의 항소기간은 {} 만료됩니다.", "2026. 1. 27.", "2026. 1. 30."),
        (SERVED + " 항소는 2주 안에 하여야 하므로 {}까지 제기하셔야 합니다.", "1월 27일", "1월 29일"),
        (
            FACTS + "항소는 판결서를 받은 날부터 2주 안에 하여야 합니다. 기한은 {}입니다.",
            "2026. 1. 27.",
            "2026. 1. 22.",
        ),
        (FACTS + "항소기한은 {}(송달일부터 2주)입니다.", "2026. 1. 27.", "2026. 2. 3."),
        (FACTS + "송달 후 14일 이내에 항소하여야 함\n\n- 항소 기한: {}", "2026. 1. 27.", "2026. 1. 28."),
        (
            FACTS + "송달일부터 2주 이내에 항소하여야 합니다. 따라서 {}이 마지막 날입니다.",
            "2026. 1. 27.",
            "2026. 1. 28.",
        ),
        (FACTS + "항소기간은 송달일부터 2주입니다. {}을 넘기면 판결이 확정됩니다.", "2026. 1. 27.", "2026. 1. 29."),
        (FACTS + "항소기간은 송달일부터 2주이므로 {} 안에 항소장을 내야 합니다.", "2026. 1. 27.", "2026. 1. 29."),
        (
            "갑은 2026. 3. 9. 해고되었다.\n\n구제신청은 부당해고가 있었던 날부터 3개월 이내에 하여야 하므로 {}까지 "
            "가능하다.",
            "2026. 6. 9.",
            "2026. 6. 19.",
        ),
        (
            "망인은 2026. 3. 24. 사망하였다.\n\n상속포기는 상속개시를 안 날부터 석 달 안인 {}까지 하여야 한다.",
            "2026. 6. 24.",
            "2026. 7. 24.",
        ),
        (
            "물품은 2026. 3. 11. 출고되었고 계약은 2026. 3. 31. 해지되었다.\n\n시효는 출고일부터 1년이므로 {}까지 "
            "소를 내야 한다.",
            "2027. 3. 11.",
            "2027. 3. 31.",
        ),
        (
            "해지통지는 2026. 3. 16. 도달하였다. 통지를 받은 날부터 3개월이 지나면 해지되므로 {} 효력이 생긴다.",
            "2026. 6. 17.",
            "2026. 6. 20.",
        ),
        ("변제기는 2021. 6. 30.이다. 상사채권의 시효는 5년이므로 {} 시효가 완성된다.", "2026. 6. 30.", "2027. 6. 30."),
        (
            "주주총회일은 2026. 3. 26.이고 소집통지는 그 2주 전에 발송하여야 하므로, 늦어도 {}까지 발송하면 된다.",
            "2026. 3. 11.",
            "2026. 3. 17.",
        ),
        (
            "계약은 2026. 9. 30. 만료된다. 갱신거절은 만료 2개월 전까지 하여야 하므로 {}까지 통지하여야 한다.",
            "2026. 7. 29.",
            "2026. 8. 30.",
        ),
        ("2026. 5. 29.의 30일 전인 {}까지 예고하여야 한다.", "2026. 4. 28.", "2026. 5. 4."),
        (
            table("절차|기산일|기간|만료일", "이의신청|2026. 3. 9.|30일|{}", "행정심판|2026. 3. 9.|90일|2026. 6. 8."),
            "2026. 4. 8.",
            "2026. 4. 10.",
        ),
        (table("항목|내용", "송달일|2026. 1. 13.", "항소기간|2주", "항소기한|{}"), "2026. 1. 27.", "2026. 1. 29."),
    ],
)
def test_a_last_day_is_held_to_its_start_and_period(frame, right, wrong):
    assert_only_the_wrong_twin_is_accused(frame, right, wrong, "DEADLINE_MISMATCH")


@pytest.mark.parametrize(
    "text",
    [
        SERVED + " 항소기간은 2주이나 여유를 두고 2026. 1. 23.까지 내는 것이 좋습니다.",
        "2026. 2. 1.부터 14일이 지난 2026. 5. 1.에 소를 제기하였다.",
        "2026. 2. 1.부터 14일 이내인 2026. 2. 9. 이의하였다.",
        "2026. 3. 16.부터 60일 안에 재결하되 30일을 늘릴 수 있으므로 늦어도 2026. 6. 15.까지 나와야 한다.",
        "망인은 2014. 12. 28. 사망하였다. 사망하기 8년 전인 2006. 7. 3. 진단을 받았다.",
        "임금채권의 시효는 3년이다. 귀사는 2025. 9. 30.까지 임금을 지급하여야 한다.",
        "2025. 8. 1. 계약하였다. 하자는 6개월 안에 알려야 한다. 잔금은 2025. 9. 30.까지 지급하여야 한다.",
    ],
)
def test_a_day_that_is_no_count_of_the_period_is_not_accused(text):
    assert slips(text) == []


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2026. 5. 11.부터 2주가 되는 {}까지 항소하여야 한다.", "2026. 5. 25."),
        ("2026. 3. 10.부터 2주가 되는 {}까지 항소하여야 한다.", "2026. 3. 23."),
        ("2026. 3. 26.의 2주 전인 {}까지 발송하여야 한다.", "2026. 3. 12."),
    ],
)
def test_a_day_that_is_right_under_another_usual_reading_is_a_note(text, day):
    assert slips(text.format(day)) == []
    assert slips(text.format(day), notes=True) == [("DEADLINE_MISMATCH", day)]


def test_the_working_shows_each_step_and_both_places():
    (fault,) = proofreading(
        "판결은 2026. 5. 11. 송달되었다. 송달일부터 2주인 항소기간의 말일은 2026. 5. 27.이다."
    ).faults
    start, end, roll = (step.ko for step in fault.working)
    assert ("2026. 5. 12.(화)" in start, "2026. 5. 25.(월)" in end) == (True, True)
    assert "대체 휴일" in roll
    assert "2026. 5. 26.(화)" in fault.wording.ko
    assert len(fault.related) == 2


DATES = st.dates(date(2009, 1, 1), date(2030, 12, 31))
HOLIDAYS = holidays.country_holidays("KR")


def walk(start, months, days):
    """Day by day: a month is up on the eve of the first day's number, or at the end of a month that lacks it."""
    day, first = start, start + DAY
    for _ in range(days):
        day += DAY
    passed = 0
    while passed < months:
        day += DAY
        month_ends = (day + DAY).day == 1
        passed += (day + DAY).day == first.day or (month_ends and day.day < first.day)
    return day


@settings(max_examples=300)
@given(DATES, st.integers(1, 61).map(Length) | st.integers(1, 400).map(lambda days: Length(days=days)))
def test_the_last_day_is_that_of_a_count_day_by_day(start, length):
    day = walk(start, length.months, length.days)
    assert end_of(start, length) == day
    while day.weekday() >= 5 or day in HOLIDAYS:
        day += DAY
    assert rolled(end_of(start, length)) == day


@given(DATES, st.integers(1, 120))
def test_counting_back_leaves_exactly_that_many_days_free(event, days):
    last = last_day_before(event, Length(days=days))
    assert sum(last < event - DAY * back < event for back in range(200)) == days


@given(DATES, st.integers(1, 24), st.integers(1, 20))
def test_a_written_deadline_is_accused_only_when_it_is_late(start, months, late):
    last = rolled(walk(start, months, 0))
    text = f"{start:%Y. %m. %d.}부터 {months}개월이 되는 {{:%Y. %m. %d.}}까지 신청하여야 한다."
    assert slips(text.format(last)) == []
    assert [code for code, _ in slips(text.format(rolled(last + DAY) + DAY * late))] == ["DEADLINE_MISMATCH"]
