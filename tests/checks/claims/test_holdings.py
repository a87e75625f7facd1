"""A decision's holding, apart from the views that it only reports. The decision here is made up."""

import pytest

from evaluator.checks.claims.holdings import decision_passages
from evaluator.law.authority import SuppliedAuthority
from tests.support.checking import checked

HELD = "임차인이 주택의 점유를 상실하면 그 때에 대항력도 소멸하고 임차권등기로 소급하여 회복되지 아니한다."
DISSENT = "보증보험회사가 구상금채권을 양수한 경우에는 경매절차에서 배당요구 없이도 우선변제를 받는다."
BELOW = "원심은 전입신고가 수리된 이상 세대원의 전출과 무관하게 확정일자의 순위가 유지된다고 판단하였다."
ARGUED = "상고이유의 요지는 중개인의 설명의무 위반으로 착오에 빠져 계약을 체결하였다는 것이다."
DECISION = f"""【판결요지】
[1] [다수의견] {HELD}
[대법관 갑의 반대의견] {DISSENT}
[2] 임대차가 종료한 뒤에도 보증금을 반환받을 때까지는 임대차관계가 존속한다.

【판례내용】
【주 문】 원심판결을 파기한다.
【이 유】 상고이유를 판단한다.
1. {ARGUED}
2. {BELOW}
3. 그러나 {HELD[:-1]}(대법원 1998. 1. 23. 선고 97다43468 판결 참조).
4. 대법관 갑의 반대의견은 다음과 같다.
{DISSENT}"""


def test_each_passage_has_its_place_and_its_speaker():
    found = [(each.label, each.voice.name, each.text) for each in decision_passages(DECISION)]
    assert [(label, text) for label, voice, text in found if voice == "AUTHORITY"] == [
        ("판결요지 [1]", HELD),
        ("판결요지 [2]", "임대차가 종료한 뒤에도 보증금을 반환받을 때까지는 임대차관계가 존속한다."),
        ("이유", f"그러나 {HELD}"),
    ]
    others = {(voice, text) for _, voice, text in found if voice != "AUTHORITY"}
    assert others >= {("SEPARATE_OPINION", DISSENT), ("LOWER_COURT", BELOW), ("PARTY", ARGUED)}


def test_a_lower_court_that_is_affirmed_speaks_for_the_court():
    affirmed = decision_passages(DECISION.replace("원심판결을 파기한다", "상고를 기각한다"))
    assert next(each.voice.name for each in affirmed if each.text == BELOW) == "AUTHORITY"


@pytest.mark.parametrize(
    ("claim", "status", "message"),
    [
        ("임차인이 집의 점유를 잃으면 대항력은 사라지고 임차권등기를 해도 되살아나지 않는다", "unchecked", None),
        (DISSENT[:-1], "unsupported", "a separate opinion"),
        ("전입신고가 수리된 이상 세대원의 전출과 무관하게 확정일자의 순위가 유지된다", "unsupported", "it reversed"),
        ("이사가 법령을 위반한 행위에는 경영판단의 원칙이 적용되지 않는다", "unsupported", "something else"),
    ],
)
def test_only_the_holding_supports_a_claim(claim, status, message):
    supplied = [SuppliedAuthority(citation="대법원 2020다1234", text=DECISION, source="law.go.kr")]
    result = checked(f"{claim}(대법원 2020다1234 판결).", supplied=supplied)
    assert result.citations[0].support.status == status
    assert [message in each.message for each in result.findings] == [True] * bool(message)
