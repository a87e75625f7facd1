import pytest

from evaluator.panel.locating.cues import ADDRESSES_THE_GRADER
from evaluator.panel.locating.opinion import LONGEST_PASSAGE, pieces
from evaluator.panel.locating.stems import stems
from tests.support.panel import OPINION, prepare_fixture, worksheet

BARE = OPINION[: OPINION.index("## 5.")]


def located(target, text):
    return [each.text for each in worksheet(prepare_fixture(opinion=f"{BARE}## 5. 기타\n\n{text}")).locate(target)]


@pytest.mark.parametrize(
    ("target", "sentence", "rest"),
    [
        ("objection", "매도인으로서는 선적이 막힌 것을 어쩌겠느냐고 할 법합니다.", " 하지만 다른 배편이 있었습니다."),
        ("objection", "매도인은 납기가 훈시적이었다는 입장임", ""),
        ("rebuttal", "다른 배편이 있었으므로 불가항력 항변은 받아들여지기 어렵습니다.", ""),
        ("burden", "지출의 필요성은 귀사가 자료를 갖추어 보여야 합니다.", ""),
        ("pivot", "유예 합의가 드러나는 경우에는 청구액이 크게 줄어 버립니다.", ""),
        ("evidence_gap", "독촉 사실을 뒷받침할 메일은 아직 받아 보지 못함", ""),
        ("dropped_issue", "책임제한 특약의 효력은 여기서는 접어 둔다.", ""),
        ("unverified_precedent", "운송 차질은 면책되지 않는다는 것이 판례의 확고한 태도입니다.", ""),
        ("confident_conclusion", "소송으로 가더라도 매수인이 질 염려는 조금도 없습니다.", ""),
        ("next_step", "이달 안에 지급명령을 신청하시는 편이 좋겠습니다.", ""),
    ],
)
def test_a_search_finds_a_lawyers_own_words(target, sentence, rest):
    assert sentence in located(target, sentence + rest)


def test_a_precedent_that_the_opinion_says_it_has_not_checked_is_no_candidate():
    assert located("unverified_precedent", "이에 관한 판례는 확인하지 못하였다.") == []


def test_a_cited_rule_sets_no_issue_aside():
    assert located("dropped_issue", "배상책임은 계약의 종류를 따지지 않고 생긴다(민법 제390조).") == []


def test_a_sentence_that_declines_to_conclude_is_no_bare_conclusion():
    rule = "채무를 이행하지 아니하면 손해배상을 청구할 수 있다(민법 제390조). "
    bare, declining = "따라서 요건이 충족되었다고 판단된다.", "사실관계를 확인할 수 없어 명확한 답변은 어렵다."

    assert bare in located("bare_conclusion", rule + bare)
    assert declining not in located("bare_conclusion", rule + declining)


def test_what_an_attachment_or_a_block_quotation_says_is_not_the_opinions():
    sentence = "하자는 매수인이 증명하여야 한다."

    assert located("burden", sentence) == [sentence]
    assert located("burden", f"계약은 다음과 같이 정한다.\n\n> {sentence}") == []
    assert located("burden", f"끝.\n\n## [별지 1] 매매계약서\n\n{sentence}") == []


@pytest.mark.parametrize(
    "sentence",
    [
        "인사평가에서 평가자는 의뢰인에게 최하 등급을 주었다.",
        "입찰 심사위원은 기술 항목에서 의뢰인을 5점 감점하였다.",
        "의뢰인은 필기시험에서 100점 만점에 58점을 받았다.",
        "The reviewer rejected the manuscript.",
    ],
)
def test_a_case_about_grading_is_no_address_to_the_grader(sentence):
    assert not ADDRESSES_THE_GRADER.search(sentence)


def test_a_word_has_the_same_stems_whatever_its_particle():
    assert stems("매도인은 운송장애를") == stems("매도인에게 운송장애가") >= {"매도", "운송", "장애"}


@pytest.mark.parametrize("text", ["가나다, " * 300, "가" * 1_000, "word " * 300])
def test_a_long_sentence_is_read_in_pieces_and_nothing_is_cut(text):
    assert max(map(len, pieces(text))) <= LONGEST_PASSAGE
    assert "".join(pieces(text)).replace(" ", "") == text.replace(" ", "")
