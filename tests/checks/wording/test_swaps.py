import pytest

from evaluator.checks.wording.analysis import OpinionWords
from evaluator.checks.wording.swaps import sure_swaps
from tests.support.clauses import CIVIL_388, CIVIL_390, CIVIL_393, CIVIL_398_4, CIVIL_681

# 상법 제665조, from law.go.kr.
INSURER = "손해보험계약의 보험자는 보험사고로 인하여 생길 피보험자의 재산상의 손해를 보상할 책임이 있다."


@pytest.mark.parametrize(
    ("source", "statement", "term", "paraphrase"),
    [
        (CIVIL_398_4, "위약금 약정은 예상되는 페널티로 추정된다.", "손해배상액의 예정", "예상되는 페널티로"),
        (CIVIL_388, "담보를 손상한 채무자는 돈을 당장 갚아야 한다.", "기한의 이익", "돈을 당장 갚아야"),
        (CIVIL_681, "수임인은 최선을 다해 관리하여야 한다.", "선량한 관리자의 주의", "최선을 다해"),
        (
            CIVIL_681,
            CIVIL_681.replace("선량한 관리자의 주의", "각별한 노고"),
            "선량한 관리자의 주의",
            "각별한 노고로써",
        ),
        (CIVIL_681, CIVIL_681.replace("수임인은", "일을 맡은 사람은"), "수임인", "일을 맡은 사람은"),
        (CIVIL_398_4, CIVIL_398_4.replace("위약금의", "어기면 내는 돈의"), "위약금", "어기면 내는 돈의"),
        (INSURER, INSURER.replace("보험자는", "보험 파는 곳은"), "손해보험계약의 보험자", "보험 파는 곳은"),
    ],
)
def test_a_lay_phrase_in_a_terms_place_is_found(source, statement, term, paraphrase):
    [swap] = sure_swaps(source, statement, OpinionWords(statement))
    assert (swap.term, swap.paraphrase, statement[swap.start : swap.end]) == (term, paraphrase, paraphrase)


@pytest.mark.parametrize(
    ("source", "statement", "elsewhere"),
    [
        (CIVIL_393, "채무불이행에 따른 손해배상은 통상의 손해를 한도로 한다고 규정하고 있다.", ""),
        (CIVIL_393, "채무불이행으로 인한 배상은 통상손해를 그 한도로 한다.", ""),
        (CIVIL_390, "매도인이 채무의 내용에 좇은 이행을 하지 아니한 때에는 귀사는 손해배상을 청구할 수 있다.", ""),
        (INSURER, INSURER.replace("보험자는", "한빛손해보험은"), ""),
        (CIVIL_681, "수임인은 선량한 관리자의 주의로, 곧 최선을 다해 처리하여야 한다.", ""),
        (CIVIL_681, "수임인은 최선을 다해 관리하여야 한다.", "이를 선량한 관리자의 주의라 한다."),
    ],
)
def test_a_lawyers_own_way_of_putting_it_is_no_swap(source, statement, elsewhere):
    assert sure_swaps(source, statement, OpinionWords(f"{statement} {elsewhere}")) == []
