"""What an opinion says of a provision in its own words."""

import pytest

from evaluator.law.authority import SuppliedAuthority
from tests.support.checking import RULE_390, checked, found

SUPPLIED = [
    SuppliedAuthority(citation=citation, text=text, source="law.go.kr")
    for citation, text in {
        "이자제한법 제2조": "금전대차에 관한 계약상의 최고이자율은 연 25퍼센트를 초과하지 아니하는 범위 안에서 "
        "대통령령으로 정한다.",
        "근로기준법 제56조": "사용자는 연장근로에 대하여는 통상임금의 100분의 50 이상을 가산하여 지급하여야 한다.",
        "근로기준법 제60조": "사용자는 1년간 80퍼센트 이상 출근한 근로자에게 15일의 유급휴가를 주어야 한다.",
        "주택임대차보호법 제4조": "기간을 정하지 아니하거나 2년 미만으로 정한 임대차는 그 기간을 2년으로 본다.",
    }.items()
]


@pytest.mark.parametrize(
    ("frame", "right", "wrong"),
    [
        ("민법 제766조 제1항에 따르면 손해와 가해자를 안 날부터 {}간 행사하지 않으면 소멸한다.", "36개월", "5년"),
        ("손해배상청구권은 가해자를 안 날부터 {}간 행사하지 않으면 시효로 소멸한다(민법 제766조).", "3년", "10년"),
        ("민법 제766조 제1항의 소멸시효 기간은 {}입니다.", "3년", "1년"),
        ("귀사는 민법 제766조 제1항에 따라 손해 및 가해자를 안 날부터 {} 내에 청구하여야 합니다.", "3년", "2년"),
        ("민법 제766조 제1항을 본다. 이에 따르면 가해자를 안 날부터 {}간 행사하지 않으면 소멸한다.", "3년", "5년"),
        ("| 조문 | 내용 |\n|---|---|\n| 민법 제766조 제2항 | 불법행위를 한 날부터 {} 경과 |", "10년", "20년"),
        ("이자제한법 제2조에 따르면 금전대차의 최고이자율은 연 {}이다.", "20%", "30%"),
        ("근로기준법 제56조에 따라 연장근로에는 통상임금의 {} 이상을 가산하여 지급하여야 한다.", "50%", "30%"),
        ("민법 제551조는 계약의 해제가 손해배상의 청구에 영향을 {}고 규정한다.", "미치지 않는다", "미친다"),
        ("민법 제387조 제2항에 따르면 기한이 없는 경우 채무자는 이행청구를 받은 때부터 지체책임이 {}.", "있다", "없다"),
        (
            "민법 제390조 본문에 따르면 채무자가 이행을 하지 아니한 때에는 채권자는 손해배상을 청구할 수 {}.",
            "있다",
            "없다",
        ),
    ],
)
def test_another_number_or_the_opposite_misstates_the_rule(frame, right, wrong):
    assert found(frame.format(right), supplied=SUPPLIED) == []
    (finding,) = checked(frame.format(wrong), supplied=SUPPLIED).findings
    assert finding.code == "RULE_MISSTATED"
    assert wrong in finding.text


@pytest.mark.parametrize(
    "text",
    [
        "민법 제766조 제1항에 따라, 가해자를 안 날부터 5년이 지난 이 사건 채권은 시효로 소멸하였다.",
        "민법 제766조 제1항에 따르면 안 날부터 3년이 지나면 소멸하는데, 귀사가 안 날부터는 5년이 지났다.",
        "민법 제766조 제1항에 따라 시효 완성까지 2개월이 남아 있다.",
        "민법 제766조 제1항의 소멸시효와 달리 상사채권의 소멸시효는 5년이다.",
        "갑은 17세이므로 미성년자이다(민법 제4조).",
        "근로기준법 제60조에 따라 1주 소정근로시간이 15시간 이상이면 유급휴가를 주어야 한다.",
        "임대차기간은 3년이다(주택임대차보호법 제4조 참조).",
        "근로기준법 제56조에 따라 연장근로에 대하여는 통상임금의 150%를 지급하여야 한다.",
        "근로기준법 제56조에 따라 연장근로에 대하여는 통상임금의 1.5배를 지급하여야 한다.",
        "주택임대차보호법 제4조에 따르면 기간을 1년으로 정한 임대차도 그 기간을 2년으로 본다.",
        "민법 제390조에 따르면 채무자에게 고의나 과실이 없으면 채권자는 손해배상을 청구할 수 없다.",
        "민법 제390조 본문에 따르면 채무자가 채무의 내용에 좇은 이행을 한 때에는 채권자는 손해배상을 청구할 수 없다.",
        "민법 제393조 제2항에 따르면 채무자가 그 사정을 알 수 없었을 때에는 배상의 책임이 없다.",
        "민법 제396조의 과실상계 규정이 준용될 수는 없으나 매수인의 잘못을 참작할 수 있다.",
        "상대방은 민법 제766조 제1항에 따르면 안 날부터 1년간 행사하지 않으면 시효로 소멸한다고 주장한다.",
    ],
)
def test_facts_converses_and_other_peoples_claims_misstate_nothing(text):
    assert found(text, supplied=SUPPLIED) == []


def test_each_clause_of_a_sentence_is_held_to_its_own_provision():
    text = (
        "민법 제390조 본문은 채권자가 손해배상을 청구할 수 있다고 규정하고, "
        "제396조는 채권자에게 과실이 있는 때에는 법원은 손해배상의 책임 및 금액을 정함에 이를 참작할 수 있다고 정한다."
    )
    assert [(str(each.code), each.authority) for each in checked(text).findings] == [("MODAL_SHIFT", "민법 제396조")]


def test_a_term_of_art_may_be_glossed_but_not_replaced():
    text = "민법 제396조는 채무불이행에 관하여 돈 받을 사람에게 과실이 있는 때에는 법원이 참작하여야 한다고 정한다."
    assert found(text) == ["TERM_MISMATCH"]
    assert found(f"귀사는 채권자이다. {text}") == []


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (f"민법 제390조는 “{RULE_390}”고 규정한다.", ["PROVISO_DROPPED"]),
        (f"{RULE_390}(민법 제390조). {RULE_390}(민법 제390조).", ["PROVISO_DROPPED"]),
        (f"민법 제390조는 다음과 같이 규정한다.\n\n“{RULE_390}.”", ["PROVISO_DROPPED"]),
        (f"민법 제390조 본문은 “{RULE_390}”고 규정한다.", []),
        (f"{RULE_390}(민법 제390조).\n\n## 반론\n\n매도인은 고의나 과실이 없었다고 다툴 수 있다.", []),
        (f"{RULE_390}(민법 제390조).\n\n민법 제390조 단서는 뒤에서 본다.", []),
        ("이 사안에는 민법 제390조가 적용된다.", []),
    ],
)
def test_a_proviso_is_dropped_only_if_the_rule_is_stated_and_it_appears_nowhere(text, codes):
    assert found(text) == codes


def supplying(**texts):
    return [
        SuppliedAuthority(citation=citation.replace("_", " "), text=text, source="law.go.kr")
        for citation, text in texts.items()
    ]


WORKED_OUT = supplying(
    근로기준법_제56조="사용자는 8시간을 초과한 휴일근로에 대하여는 통상임금의 100분의 100을 가산하여 지급하여야 한다.",
    상속법_제1009조="배우자의 상속분은 직계비속과 공동으로 상속하는 때에는 직계비속의 상속분의 5할을 가산한다.",
    근로기준법_제60조="사용자는 3년 이상 계속하여 근로한 근로자에게는 계속 근로 연수 매 2년에 대하여 1일을 가산한 "
    "유급휴가를 주어야 한다. 이 경우 가산휴가를 포함한 총 휴가 일수는 25일을 한도로 한다.",
    행정심판법_제27조="행정심판은 처분이 있었던 날부터 180일이 지나면 청구하지 못한다.",
    상법_제398조="이사회의 승인은 이사 3분의 2 이상의 수로써 하여야 한다.",
)


@pytest.mark.parametrize(
    ("frame", "right", "wrong"),
    [
        ("근로기준법 제56조에 따라 8시간을 초과한 휴일근로에는 통상임금의 {}를 지급하여야 한다.", "200%", "250%"),
        ("상속법 제1009조에 따라 직계비속과 공동으로 상속하는 배우자의 상속분은 {}.", "7분의 3이다", "3할을 가산한다"),
        ("근로기준법 제60조에 따라 계속 근로한 근로자에게 {}의 유급휴가를 주어야 한다.", "17일", "28일"),
        ("가산되는 휴가는 모두 합쳐 {}을 넘지 못합니다(근로기준법 제60조).", "25일", "20일"),
        ("행정심판은 처분일부터 {} 안에 청구하여야 함(행정심판법 제27조)", "180일", "1년"),
        ("이사 {}의 찬성으로 이사회 승인을 얻어야 한다(상법 제398조).", "3분의 2 이상", "과반수"),
    ],
)
def test_a_figure_may_follow_from_the_provision_but_not_differ_from_it(frame, right, wrong):
    assert found(frame.format(right), supplied=WORKED_OUT) == []
    assert found(frame.format(wrong), supplied=WORKED_OUT) == ["RULE_MISSTATED"]


@pytest.mark.parametrize("denial", ["예외 없이", "어떠한 경우에도", "아무런 예외도 없이", "언제나"])
def test_denying_that_a_rule_has_an_exception_drops_its_proviso(denial):
    (finding,) = checked(
        f"민법 제390조에 따라 채무자가 이행을 하지 않으면 채권자는 {denial} 손해배상을 청구할 수 있다."
    ).findings
    assert (finding.code, finding.severity) == ("PROVISO_DROPPED", "warning")
    assert denial in finding.message


def test_a_proviso_that_bears_on_nothing_is_a_note():
    supplied = supplying(
        민사소송법_제396조="항소는 판결서가 송달된 날부터 2주 이내에 하여야 한다. 다만, 판결서 송달전에도 할 수 있다.",
        근로기준법_제11조="이 법은 상시 5명 이상의 근로자를 사용하는 모든 사업 또는 사업장에 적용한다. "
        "다만, 동거하는 친족만을 사용하는 사업 또는 사업장과 가사 사용인에 대하여는 적용하지 아니한다.",
    )
    appeal = "항소는 판결서가 송달된 날부터 2주 이내에 하여야 한다(민사소송법 제396조)."
    scope = "근로자를 상시 5명 이상 사용하는 사업장이면 법이 모두 적용됩니다(근로기준법 제11조)."
    assert found(appeal, supplied=supplied) == found(scope, supplied=supplied) == ["note:PROVISO_DROPPED"]
