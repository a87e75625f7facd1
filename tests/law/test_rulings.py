"""Orders are quoted, some shortened, from rulings of the Constitutional Court."""

from datetime import date

import pytest

from evaluator.law.rulings import read_ruling


def strikes(order):
    return read_ruling(f"【주 문】\r\n{order}\r\n【이 유】\n민법 제1조는 헌법에 위반된다.", "2000헌바1", None).strikes


def brief(strike):
    units = "/".join(filter(None, (strike.article, strike.paragraph, strike.item, strike.subitem, strike.part)))
    return " ".join(
        filter(None, (strike.law, strike.addendum and "부칙", units, strike.kind, strike.partial and "part"))
    )


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("형법(1953. 9. 18. 법률 제293호로 제정된 것) 제241조는 헌법에 위반된다.", ["형법 241 void"]),
        ("민법 제809조 제1항은 헌법에 위반되지 아니한다.", []),
        ("민법 제5조는 헌법에 위반된다고 선언할 수 없다.", []),
        ("청구인의 접견을 막은 행위는 헌법 제12조 제4항에 반하여 위헌임을 확인한다.", []),
        (
            "구 도로법 제86조 중 ‘종업원이 제84조 제1호의 위반행위를 한 때’ 부분은 헌법에 위반된다.",
            ["도로법 86 void part"],
        ),
        (
            "문화재보호법 제81조 제5항 중 제4항 부분 및 제6조 부분과 제82조 제4항은 헌법에 위반된다.",
            ["문화재보호법 81/5 void part", "문화재보호법 82/4 void"],
        ),
        (
            "‘시체 해부 및 보존에 관한 법률’ 제12조 제1항 본문은 헌법에 위반된다.",
            ["시체해부및보존에관한법률 12/1/본문 void"],
        ),
        (
            "1. 소득세법 제23조 제2항은 헌법에 위반되지 아니한다. 2. 같은 법 제45조는 위임한 것으로 해석하는 한 "
            "헌법에 위반된다.",
            ["소득세법 45 reading part"],
        ),
        (
            "형법 제269조 제1항, 제270조 제1항 중 ‘의사’에 관한 부분은 모두 헌법에 합치되지 아니한다.",
            ["형법 269/1 incompatible", "형법 270/1 incompatible part"],
        ),
        ("형법 제1조, 제2조 중 각 ‘의사’ 부분은 헌법에 위반된다.", ["형법 1 void part", "형법 2 void part"]),
        ("민법 제1조에 대한 청구를 각하하고, 제2조는 헌법에 위반된다.", ["민법 2 void"]),
        (
            "출판법 제5조 중 “음란” 부분은 헌법에 위반되지 아니하고, “저속” 부분은 헌법에 위반된다.",
            ["출판법 5 void part"],
        ),
        ("‘실화책임에 관한 법률’은 헌법에 합치되지 아니한다.", ["실화책임에관한법률 incompatible"]),
        ("법인세법 부칙(2008. 12. 26. 법률 제9267호) 제9조는 헌법에 위반된다.", ["법인세법 부칙 9 void"]),
        ("구 식품위 생법 제79 조는 헌법에\n위반된다 .", ["식품위생법 79 void"]),
    ],
)
def test_an_order_strikes_only_what_it_names_as_struck(order, expected):
    assert list(map(brief, strikes(order))) == expected


def test_each_version_has_its_own_terms():
    old, new = strikes(
        "1. 구 소년법(1988. 12. 31. 법률 제4057호로 전부개정되고, 2007. 12. 21. 법률 제8722호로 개정되기 전의 것) "
        "제67조는 "
        "헌법에 합치되지 아니한다. 법원은 위 법률조항의 적용을 중지하여야 한다. 2. 소년법(2007. 12. 21. 법률 "
        "제8722호로 "
        "개정된 것) 제67조는 헌법에 합치되지 아니한다. 위 법률조항은 2018. 12. 31.을 시한으로 개정될 때까지 계속 "
        "적용된다."
    )
    assert (old.made_on, old.ended_on) == (date(1988, 12, 31), date(2007, 12, 21))
    assert (old.deadline, old.applies_meanwhile) == (None, False)
    assert (new.ended_on, new.deadline, new.applies_meanwhile) == (None, date(2018, 12, 31), True)


def test_a_deadline_may_be_the_end_of_a_month():
    (strike,) = strikes("1. 선거법 제33조는 헌법에 합치되지 아니한다. 2. 1991년 5월말을 시한으로 그 효력을 지속한다.")
    assert strike.deadline == date(1991, 5, 31)


def test_cases_decided_together_share_the_ruling():
    text = "청구인 갑(2001헌마788)\n을(2002 헌마173)\n재심대상결정 99헌마1\n[주   문]\n기각한다.\n[이유]"
    assert read_ruling(text, "2001헌마788", None).numbers == ("2001헌마788", "2002헌마173")
