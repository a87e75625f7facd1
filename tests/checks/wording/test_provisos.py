import pytest

from evaluator.checks.wording.analysis import AnalysedText, OpinionWords
from evaluator.checks.wording.provisos import find_provisos, unmentioned_provisos
from tests.support.clauses import CIVIL_390, LEASE, LEASE_RULE, PROVISO_390, RULE_390


def provisos(text):
    return [proviso.text for proviso in find_provisos(AnalysedText(text))]


@pytest.mark.parametrize(
    ("before", "proviso", "after"),
    [
        (f"{RULE_390} ", PROVISO_390, ""),
        ("신고한다. ", "다만, 휴일에는 다음 날 신고한다.", " 이 경우 사유를 적는다."),
        ("신고한다. ", "단, 법인은 예외로 한다.", ""),
        ("신고한다. ", "단 법인은 공고한다.", ""),
        ("신고한다. ", "법인의 경우는 제외한다.", ""),
        ("신고한다. ", "다만, 다음 각 호의 경우에는 그러하지 아니하다.\n1. 사망\n2. 파산", "\n② 공고한다."),
        ("신고하되, ", "다만 법인은 공고한다.", ""),
        ("① 제635조(", "제1호는 제외한다", ") 또는 제636조에 따른다."),
        ("근로자(", "일용근로자는 제외한다", ". 이하 같다)는 신고한다."),
        ("결의는 ", "정관에 다른 정함이 있는 경우를 제외하고는", " 과반수로 한다."),
        ("① 신고한다.\n② ", "제1항에도 불구하고 법인은 공고한다.", ""),
        ("상장회사는 ", "제340조의2제3항에도 불구하고", " 부여할 수 있다."),
        (f"{LEASE_RULE}, ", "unless the tenant has abandoned the premises.", ""),
        ("A party may terminate, ", "provided that it gives notice.", ""),
        ("A party may terminate; ", "provided, however, that fees stay due.", ""),
        ("", "Except as the court orders", ", costs follow the event."),
        ("A director, ", "except an alternate", ", shall vote."),
        ("A party may terminate. ", "Provided that it gives notice.", ""),
        ("A trustee shall account. ", "This section does not apply to a bare trustee.", ""),
        ("① 신고한다.\n② ", "제1항은 법인에는 적용하지 아니한다.", ""),
        ("", "Notwithstanding section 3", ", rent is due."),
    ],
)
def test_finds_each_kind_of_proviso(before, proviso, after):
    assert provisos(before + proviso + after) == [proviso]


@pytest.mark.parametrize(
    "text",
    [
        "공단, 재단, 그 밖의 단체는 수단, 방법을 판단한다.",
        "단체협약은 서면으로 한다. 단기 계약도 같다.",
        "최고를 하였음에도 불구하고 이행하지 아니하면 해제한다.",
        "청구원인의 여하에 불구하고 소멸한다.",
        "신고하지 아니하면 청산에서 제외될 뜻을 공고한다.",
        "The services provided that day are exceptional.",
        "The contract provided that rent was due as provided in the schedule.",
    ],
)
def test_false_friends_are_no_provisos(text):
    assert provisos(text) == []


@pytest.mark.parametrize(
    ("answer", "carried"),
    [
        (PROVISO_390, True),
        ("다만 채무자의 고의나 과실 없이 이행할 수 없게 된 때에는 그렇지 않습니다.", True),
        ('"채무자의 고의나 과실없이 이행할 수 없게 된 때에는 그러하지 아니하다"고 한다.', True),
        ("다만, 예외가 있습니다.", False),
        ("그러나 채무자의 고의나 과실없이 이행할 수 없게 된 때에도 같다.", False),
        ("그러나 채무자의 고의없이 이행할 수 없게 된 때에는 그러하지 아니하다.", False),
    ],
)
def test_only_the_sources_words_carry_a_proviso(answer, carried):
    assert find_provisos(AnalysedText(CIVIL_390))[0].stands_in(AnalysedText(answer).folded) is carried


@pytest.mark.parametrize(("ending", "carried"), [("합니다", True), ("하며", True), ("하지 않는다", False)])
def test_a_provisos_last_verb_may_be_conjugated_but_not_denied(ending, carried):
    [proviso] = find_provisos(AnalysedText("신고한다. 단, 법인은 예외로 한다."))
    assert proviso.stands_in(AnalysedText(f"법인은 예외로 {ending}").folded) is carried


@pytest.mark.parametrize(
    ("statement", "elsewhere", "dropped"),
    [
        (f'민법 제390조는 "{RULE_390}"고 규정한다.', "매도인은 배상하여야 한다.", True),
        (
            "민법 제390조에 따라 채무자가 채무를 이행하지 않으면 채권자는 손해배상을 청구할 수 있다.",
            "다만 늦었다.",
            True,
        ),
        (RULE_390, "매도인에게 귀책사유가 없다면 책임을 면한다.", False),
        (RULE_390, "매도인의 과실이 문제된다.", False),
        (f"특별한 사정이 없는 한 {RULE_390}", "", False),
        ("매도인은 민법 제390조의 책임을 진다.", "", False),
    ],
)
def test_check_accuses_only_where_the_rule_is_stated_and_the_exception_is_nowhere(statement, elsewhere, dropped):
    found = unmentioned_provisos(CIVIL_390, statement, OpinionWords(f"{statement}\n{elsewhere}"))
    assert [proviso.text for proviso in found] == [PROVISO_390] * dropped


def test_check_holds_a_statement_only_to_the_paragraph_that_it_states():
    source = f"① 임대인은 임차인에게 목적물을 인도하여야 한다.\n② {CIVIL_390}"
    statement = "임대인은 임차인에게 목적물을 인도하여야 한다."
    assert unmentioned_provisos(source, statement, OpinionWords(statement)) == []


def test_check_finds_a_dropped_english_exception():
    assert len(unmentioned_provisos(LEASE, LEASE_RULE, OpinionWords(LEASE_RULE))) == 1
    assert (
        unmentioned_provisos(LEASE, LEASE_RULE, OpinionWords(f"{LEASE_RULE}. The tenant did not abandon the flat."))
        == []
    )
