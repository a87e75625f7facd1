import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluator.checks.figures.arithmetic import arithmetic_faults
from evaluator.checks.figures.facts import FactFigures

# A sentence, its right result, a wrong one, and what the message gives as right.
CALCULATIONS = [
    ("손해는 대체 구매비 100만 원 + 운송비 35만 원 = {}이다.", "135만 원", "145만 원", "1,350,000원"),
    ("{}(= 100만 원 + 35만 원)을 구한다.", "135만 원", "145만 원", "1,350,000원"),
    ("합계 {}(1,000,000원 + 350,000원)이고", "1,350,000원", "1,450,000원", "1,350,000원"),
    ("손해액 = 100만 원(대금) + 35만 원(운송비) = {}", "135만 원", "145만 원", "1,350,000원"),
    ("(100만 원 + 20만 원) × 70% = {}", "84만 원", "94만 원", "840,000원"),
    ("{}[= (100만 원 - 20만 원) ÷ 2]", "40만 원", "50만 원", "400,000원"),
    ("{}(= 1,000,000원 × 연 5% × 30일/365일, 원 미만 버림)", "4,109원", "4,209원", "4,109원"),
    ("1,000,000원 × 5% × 30/365 = {}", "4,110원", "5,000원", "4,109원"),
    ("원고 1의 위자료 100만 원 + 원고 2의 위자료 50만 원 = {}", "150만 원", "160만 원", "1,500,000원"),
    ("- 100만 원 + 35만 원 = {}", "135만 원", "145만 원", "1,350,000원"),
    ("구매비 100만 원과 운송비 35만 원을 합한 {}을 배상한다.", "135만 원", "145만 원", "1,350,000원"),
    ("치료비 100만 원, 위자료 30만 원, 교통비 5만 원 합계 {}", "135만 원", "145만 원", "1,350,000원"),
    ("손해는 대금 100만 원과 운송비 35만 원을 더하면 총 {}이다.", "135만 원", "145만 원", "1,350,000원"),
    ("합계 {}(대금 100만 원, 운송비 35만 원)", "135만 원", "145만 원", "1,350,000원"),
    ("보증금 500만 원에서 연체 차임 120만 원을 공제한 나머지 {}", "380만 원", "390만 원", "3,800,000원"),
    ("손해 1,000만 원의 70%인 {}", "700만 원", "750만 원", "7,000,000원"),
    ("금 일억오천만원({})", "150,000,000원", "15,000,000원", "150,000,000원"),
    ("Claims are for $73,000 and $22,000. $73,000 + $22,000 = {}.", "$95,000", "$96,000", "$95,000"),
    ("$73,000 plus $22,000 is {}.", "$95,000", "$96,000", "$95,000"),
    ("She claims $700 for rent and $250 for repairs, for a total of {}.", "$950", "$850", "$950"),
    ("The sum of $700 and $250 is {}.", "$950", "$850", "$950"),
    ("2026. 2. 1.부터 2026. 2. 20.까지 {}간 지체하였다.", "19일", "25일", "19"),
    ("2026. 2. 1.부터 같은 달 20.까지의 지체일수는 {}이다.", "20일", "18일", "19"),
    ("{}(2026. 2. 1. ~ 2026. 2. 20.)", "20일", "22일", "19"),
    ("2026. 2. 1.보다 {} 늦은 2026. 2. 20.에 인도하였다.", "19일", "9일", "19"),
    ("From March 3, 2025 to March 12, 2025 is {}.", "9 days", "6 days", "9"),
]


@pytest.mark.parametrize(("sentence", "right", "wrong", "expected"), CALCULATIONS)
def test_a_wrong_result_is_found_and_its_right_twin_is_not(sentence, right, wrong, expected):
    assert arithmetic_faults(sentence.format(right)) == []
    [fault] = arithmetic_faults(sentence.format(wrong))
    assert (fault.stated.text, fault.expected) == (wrong, expected)
    assert expected in fault.message.ko


@pytest.mark.parametrize(
    "text",
    [
        "원금 + 100만 원 + 35만 원 = 500만 원",
        "100만 원의 10% + 35만 원 = 45만 원",
        "1,000만 원 × 연 6% × 6개월 = 30만 원",
        "월 100만 원 × 2년 = 2,400만 원",
        "100 + 35 = 135만 원",
        "30 ÷ 120 × 100 = 25%",
        "100만 원 ÷ 3 = 약 33만 원",
        "2,000,000원 ÷ 209시간 × 8시간 × 30일 = 2,296,560원",
        "100만 원 × 1.05^2 = 1,102,500원",
        "100만 원 + 20만 원 = 120만 원 × 2 = 240만 원",
        "15만 원(10만 원 - 20만 원)",
        "월 100만 원(100만 원 × 12개월)",
        "100만 원 ÷ 0 = 5원",
        "원금과 이자 20만 원, 비용 10만 원을 합한 130만 원",
        "2017. 9. 27. 500만 원, 2017. 10. 6. 200만 원 등 합계 2,100만 원",
        "원고들에게 각 100만 원과 30만 원을 합한 260만 원",
        "2026. 2. 1.부터 2026. 2. 20.까지 1일 0.1%의 비율",
        "2026. 2. 1.부터 2026. 2. 20.까지 12일간 근무하였다.",
        "2026. 2. 1.부터 2026. 2. 20.까지 사이에 3일간 입원하였다.",
        "2026. 2. 1.부터 14일이 지난 2026. 5. 1.에",
    ],
)
def test_what_may_be_right_is_not_accused(text):
    assert arithmetic_faults(text) == []


PIECES = [
    *"0123456789+-×÷=()[],. /%$원만억일",
    "2026. 2. 1.",
    "부터 ",
    "까지 ",
    "합계 ",
    "100만 원",
    "같은 달 ",
    "분의 ",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_spans_inside_it(text):
    assert all(0 <= fault.start < fault.end <= len(text) for fault in arithmetic_faults(text))


@pytest.mark.parametrize("piece", ["(", "1원 + ", "(1원 + ", "9", "1만 ", "1,"])
def test_a_long_run_of_one_piece_is_no_formula(piece):
    assert arithmetic_faults(f"1원 + {piece * 3000} = 2원") == []


FACTS = FactFigures(["약정 인도일은 2026-02-01이다.", "대체 구매비용은 100만 원이다.", "The purchase price is $5,000."])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("약정 인도일인 2026. 2. 3.을 넘겼다.", ["2026-02-01"]),
        ("갑은 대체 구매비용 120만 원을 지출하였다.", ["100만 원"]),
        ("The purchase price was $6,000.", ["$5,000"]),
        ("약정 인도일은 2026년 2월 1일이고, 대체구매비용은 1,000,000원이다.", []),
        ("실제 인도일은 2026. 2. 20.이다.", []),
        ("만약 대체 구매비용이 120만 원이라면 달라진다.", []),
        ("대체 구매비용 중 50만 원을 받았다.", []),
    ],
)
def test_only_the_same_thing_with_another_value_contradicts_the_facts(text, expected):
    assert [fault.expected for fault in FACTS.contradictions(text)] == expected
