import pytest

from evaluator.law.decision_facts import read_facts

BELOW = "【원심판결】 서울고법 2011. 7. 15. 선고 2011나14857, 14864 판결\n"
FIRST = "【제1심판결】 대구지방법원 2010. 10. 13. 선고 2009구합3257 판결\n"


@pytest.mark.parametrize(
    ("court", "text", "expected"),
    [
        ("대법원", BELOW + "【주    문】 원심판결을 파기한다.", [("2011나14857", False), ("2011나14864", False)]),
        (
            "대법원",
            BELOW + "【주문】 원심판결 중 패소 부분을 파기하고, 환송한다.",
            [("2011나14857", True), ("2011나14864", True)],
        ),
        ("대법원", BELOW + "【주문】 상고를 기각한다.【이유】 원심판결을 파기한다는 주장", []),
        ("대구고등법원", FIRST + "【주 문】 1. 제1심 판결을 취소한다.", [("2009구합3257", False)]),
        ("대구고등법원", FIRST + "【주 문】 1. 제1심판결을 다음과 같이 변경한다.", [("2009구합3257", True)]),
        ("대구고등법원", FIRST + "【주 문】 항소를 기각한다. 【항소취지】 제1심판결을 취소한다.", []),
        (
            "서울고등법원",
            "【연관판결】서울행정법원,2007구합7857,1심-대법원,2008두2,3심 【주문】제1심 판결을 취소한다.",
            [("2007구합7857", False)],
        ),
    ],
)
def test_only_the_order_quashes(court, text, expected):
    assert [(each.lower_number, each.partial) for each in read_facts(court, "1", None, text).quashings] == expected


@pytest.mark.parametrize(("others", "en_banc"), [(3, False), (12, True), (5, None)])
def test_the_signatures_tell_the_bench(others, en_banc):
    facts = read_facts("대법원", "1", None, "주문과 같이 결정한다.\n\n대법관 김하나(재판장)" + " 이두리" * others)
    assert (facts.en_banc, facts.form) == (en_banc, "결정")


def test_a_decision_says_which_others_sat_en_banc():
    text = "대법원 2010. 4. 22. 선고 2008다38288 전원합의체 판결, 2009다24842 판결 참조"
    assert read_facts("대법원", "1", None, text).en_banc_cited == ("2008다38288",)
