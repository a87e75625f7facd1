from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.checks.figures.model import WrittenDate
from evaluator.checks.figures.reading import read_figures, read_quantities


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("100만 원을", "KRW", 1_000_000),
        ("1억 5,000만 원", "KRW", 150_000_000),
        ("1억5천만원", "KRW", 150_000_000),
        ("26억 7천만 원", "KRW", 2_670_000_000),
        ("3만 5000원", "KRW", 35_000),
        ("1.5억 원", "KRW", 150_000_000),
        ("1조 6,425억 원", "KRW", 1_642_500_000_000),
        ("금 일억오천만원정", "KRW", 150_000_000),
        ("금 1,500,000원", "KRW", 1_500_000),
        ("1,500,000 원", "KRW", 1_500_000),
        ("민법 390조 100만 원", "KRW", 1_000_000),
        ("100만 원인 경우", "KRW", 1_000_000),
        ("$75,000.", "USD", 75_000),
        ("USD 1.2 Million", "USD", 1_200_000),
        ("1.400,50 EUR", "EUR", Fraction(2801, 2)),
        ("$75k", "USD", 75_000),
        ("$1.2 million", "USD", 1_200_000),
        ("seventy-five thousand dollars", "USD", 75_000),
        ("€1,400", "EUR", 1400),
        ("€1.400", "EUR", 1400),
        ("1,400유로의", "EUR", 1400),
        ("3년간", "year", 3),
        ("6개월", "month", 6),
        ("6월내에", "month", 6),
        ("1년 6개월", "month", 18),
        ("thirty (30) days", "day", 30),
        ("만 19세", "", 19),
        ("연 20%", "", Fraction(1, 5)),
        ("100분의 50", "", Fraction(1, 2)),
        ("1천분의 1", "", Fraction(1, 1000)),
        ("연 5푼", "", Fraction(1, 20)),
        ("연 5분으로 한다", "", Fraction(1, 20)),
        ("2할 5푼", "", Fraction(1, 4)),
        ("3분의 1", "", Fraction(1, 3)),
    ],
)
def test_a_quantity_is_read_with_its_unit(text, unit, value):
    assert [(each.unit, each.value) for each in read_quantities(text)] == [(unit, value)]


@pytest.mark.parametrize(
    "text",
    [
        "민법 제390조 제1항 제2호",
        "제3조의2 일부",
        "2009다24842 원심판결",
        "소외 1 원고는",
        "[1] 원심은",
        "사원 일원 구원 공원 조원",
        "수천만 원",
        "2026년 2월 20일 오전 8시 30분",
        "2026년에 매월 25일",
        "28 U.S.C. § 1332",
        "2,000세대",
        "one third party",
    ],
)
def test_other_numbers_are_no_quantities(text):
    assert read_quantities(text) == []


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        *((form, [(2026, 2, 20)]) for form in ("2026. 2. 20.", "2026.2.20", "2026년 2월 20일", "2026-02-20")),
        *((form, [(2026, 2, 20)]) for form in ("February 20, 2026", "20th of Feb. 2026", "’26.2.20.")),
        ("2025. 12. 1., 같은 달 5일, 다음 해 1. 3.", [(2025, 12, 1), (2025, 12, 5), (2026, 1, 3)]),
        ("3월 14일", [(None, 3, 14)]),
        ("2026. 2. 100만 원", [(2026, 2, None)]),
        ("2026. 2. 30.", []),
    ],
)
def test_dates_are_read_in_every_form(text, dates):
    assert [(each.year, each.month, each.day) for each in read_figures(text) if isinstance(each, WrittenDate)] == dates


@pytest.mark.parametrize("text", ["1년 또는 12개월", "2주 또는 14일", "5할 또는 100분의 50 또는 50%"])
def test_one_quantity_has_one_key(text):
    assert len({each.key for each in read_quantities(text)}) == 1


@given(st.integers(1, 10**12 - 1))
def test_any_amount_in_korean_units_is_read_back(n):
    groups = ((n // 10**8, "억"), (n // 10**4 % 10**4, "만"), (n % 10**4, ""))
    text = " ".join(f"{value:,}{unit}" for value, unit in groups if value) + "원"
    assert [each.value for each in read_quantities(text)] == [n]
