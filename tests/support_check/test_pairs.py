"""What the classifier is given: one plain clause beside one short premise."""

import pytest

from evaluator.support.pairs import CitedPassage, pair_clauses
from evaluator.support.sentences import cleaned, plain_sentence
from evaluator.support.signals import clause_signals

RESCISSION = (
    "도급인이 완성된 목적물의 하자로 인하여 계약의 목적을 달성할 수 없는 때에는 계약을 해제할 수 있다. "
    "그러나 건물 기타 토지의 공작물에 대하여는 그러하지 아니하다."
)


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("따라서 해지를 통지할 수 있습니다.", "해지를 통지할 수 있다"),
        ("시효로 사라집니다", "시효로 사라진다"),
        ("대법원은 면책되지 않는다고 보았습니다", "면책되지 않는다"),
        ("○ 청구하여야 함", "청구하여야 한다"),
        ("순위의 상속인은 나누어 상속하고,", "순위의 상속인은 나누어 상속한다"),
        ("법정이율(法定利率)은 연 6분으로 한다", "법정이율은 연 6%으로 한다"),
        ("증명하지 아니하면 책임을 면하지 못한다.", "증명하지 않으면 책임을 진다"),
    ],
)
def test_a_clause_becomes_a_plain_sentence(written, plain):
    assert plain_sentence(cleaned(written)) == plain


def test_a_cited_proviso_is_the_premise_with_its_verb_spelt_out():
    (pair,), whole = pair_clauses("건물이면 계약을 해제하지 못합니다", [CitedPassage(RESCISSION, "단서")])
    assert (pair.premise, whole) == ("건물 기타 토지의 공작물에 대하여는 계약을 해제할 수 없다", True)


def test_a_clause_on_the_facts_is_left_out_and_the_claim_is_then_not_whole():
    claim = "귀사의 창고는 정상 운영되고 있으나, 하자로 목적을 이룰 수 없으면 도급인은 계약을 해제할 수 있습니다"
    (pair,), whole = pair_clauses(claim, [CitedPassage(RESCISSION)])
    assert (pair.clause, whole) == ("하자로 목적을 이룰 수 없으면 도급인은 계약을 해제할 수 있다", False)


@pytest.mark.parametrize(
    ("signal", "clause"),
    [
        ("verb", "임차인은 임대인에게 3개월 안에 비용을 청구할 수 없다"),
        ("only", "임차인은 허가를 받은 때에만 비용을 청구할 수 있다"),
        ("regardless", "임차인은 기간과 관계없이 비용을 청구할 수 있다"),
        ("absolute", "임차인은 언제나 비용을 청구할 수 있다"),
        ("must", "임차인은 비용을 청구하여야 한다"),
        ("figure", "임차인은 1년 안에 비용을 청구할 수 있다"),
        ("party", "임대인은 임차인에게 비용을 청구할 수 있다"),
        ("contrast", "임차인은 비용이 아니라 위자료를 청구할 수 있다"),
    ],
)
def test_code_sees_what_a_small_classifier_misses(signal, clause):
    premise = "임차인은 임대인에게 3개월 안에 비용을 청구할 수 있다"
    assert getattr(clause_signals(clause, premise, premise), signal) > 0
    assert max(clause_signals(premise, premise, premise)) <= 0


def test_an_opposed_legal_term_rules_out_a_confirmation():
    premise = "악의의 수익자는 받은 이익에 이자를 붙여 반환하여야 한다"
    wrong, right = (
        clause_signals(f"{who}의 수익자는 이자까지 붙여야 한다", premise, premise) for who in ("선의", "악의")
    )
    assert (wrong.opposite, wrong.rule_out_support, right.rule_out_support) == (1, True, False)
