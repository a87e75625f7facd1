import pytest

from evaluator.checks.proofreading.proofread import proofread
from evaluator.checks.scan import DocumentScan
from evaluator.documents.model import Markup, Position
from evaluator.documents.reader import document_from_text
from tests.support.proofreading import assert_only_the_wrong_twin_is_accused, slips, table

OUTLINE = (
    "Ⅰ. 질의\n\n물으셨습니다.\n\nⅡ. 검토\n\n1. 해제\n\n가. 지체\n\n넘겼습니다.\n\n나. 최고\n\n하였습니다.\n\n2. "
    "손해\n\n① 치료비와 ② 위자료입니다.\n\nⅢ. 결론\n\n"
)
ANNEX = "내역은 {} 기재와 같으며 그 밖에 달리 볼 사정은 없습니다.\n\n[별지 1] 매각 내역\n\n설비를 팔았습니다."
REFERENCES = [
    (OUTLINE + "위 {}에서 계산한 대로입니다.", "2번", "7번"),
    ("## Q1. 되나요?\n\n됩니다.\n\n## Q2. 얼마인가요?\n\n철거비는 {}에서 보았습니다.", "Q1", "Q7"),
    (OUTLINE + "위 {}에서 본 대로입니다.", "1.의 나.항", "1.의 라.항"),
    (OUTLINE + "위 {}에서 본 대로입니다.", "Ⅱ. 1. 가.", "Ⅱ. 2. 가."),
    (OUTLINE + "위 {}의 손해를 청구합니다.", "II.2.", "II.3."),
    (OUTLINE + "{}에서 살펴본 바와 같습니다.", "Ⅱ.", "Ⅴ."),
    (OUTLINE + "해제할 수 있습니다(위 {} 참조).", "1항", "6항"),
    (OUTLINE + "앞의 {}에서 본 손해입니다.", "제2항", "제4항"),
    (OUTLINE + "위 {}까지에서 본 대로입니다.", "1.부터 2.", "1.부터 5."),
    ("1. 요지\n\n아래 {}에서 봅니다.\n\n2. 검토\n\n2.1 해제\n\n됩니다.\n\n2.2 손해\n\n있습니다.", "2.2항", "2.4항"),
    (ANNEX, "별지 1", "별지 2"),
    ("시효는 3년이다.[^1] 이는 {}에서 보았다.\n\n[^1]: 단기시효", "각주 1", "각주 5"),
    (table("가|나", "다|라", above="내역은 [{}]과 같다.\n\n[표 1] 내역"), "표 1", "표 3"),
    ("1. 질의\n\n묻는다.\n\n2. 검토\n\n본다.\n\n{} 결론\n\n맺는다.", "3.", "4."),
    ("가. 지체\n\n넘겼다.\n\n나. 최고\n\n하였다.\n\n{} 해제\n\n된다.\n\n라. 손해\n\n있다.", "다.", "나."),
    ("(1) 성립한다.\n\n{} 해제된다.\n\n(3) 손해가 있다.", "(2)", "(3)"),
    ("손해는 {}에서 본다.", "뒤", "오류! 참조 원본을 찾을 수 없습니다"),
]
DEFINED = '갑은 상가(이하 "이 사건 상가")를 샀고 계약(이하 "본건 계약")을 맺었다. '
TERMS = [
    ("온새미(이하 '채무회사')가 샀다. {}를 피고로 넣는다.", "채무회사", "소외회사"),
    ('물품공급계약(이하 "본건 계약")이 끝났다. 창고 임대차계약(이하 "{}")을 맺었다.', "본건 임대차", "본건 계약"),
    ("주식회사 가람(이하 '회사'라 한다)과 주식회사 누리(이하 '{}'라 한다)", "상대방", "회사"),
    (DEFINED + "{}를 팔았다.", "이 사건 상가", "이 사건 토지"),
    (DEFINED + "{}은 해지되었다.", "본건 계약", "본건 담보약정"),
    (DEFINED + "{}은 해지되었다.", "본건 계약", "제2계약"),
    ("갑은 {}의 주식을 샀다.", "그 회사", "대상회사"),
]
LEFTOVERS = [
    *(
        "[●]",
        "[확인 필요]",
        "[확인 필요: 원본 소지 여부]",
        "TBD",
        "20XX. X. X.",
        "2026. 5. __.",
        "2026. . .",
        "2026년 월 일",
    ),
    *(
        "2026. ○. ○.",
        "○○○원",
        "XX,XXX,XXX원",
        "[회사명]",
        "[담당자명 기재]",
        "{{의뢰인}}",
        "제○조",
        "2026가합XXXX",
        "__%",
    ),
    *(
        "(보존기간 확인 후 추후 보완)",
        "(파트너님 확인 후 삭제할 것)",
        "[판례 추가 예정]",
        "<여기에 결론 삽입>",
        "(금액 재확인)",
    ),
    *("【4:0†source】", "오류를 고쳐 다시 작성해 드릴까요?", "저는 AI 언어 모델로서", "[insert date]", "(증거명 기재)"),
]


@pytest.mark.parametrize(("frame", "right", "wrong"), REFERENCES)
def test_a_pointer_or_a_number_that_leads_nowhere_is_found(frame, right, wrong):
    assert_only_the_wrong_twin_is_accused(frame, right, wrong, "BROKEN_REFERENCE")


@pytest.mark.parametrize(("frame", "right", "wrong"), TERMS)
def test_a_short_name_is_defined_once(frame, right, wrong):
    assert_only_the_wrong_twin_is_accused(frame, right, wrong, "TERM_UNDEFINED")


@pytest.mark.parametrize("leftover", LEFTOVERS)
def test_what_a_draft_leaves_behind_is_found(leftover):
    assert [code for code, _ in slips(f"귀사는 대금 {leftover} 부분을 지급하였다.")] == ["PLACEHOLDER"]


@pytest.mark.parametrize(
    "text",
    [
        OUTLINE + "민법 제393조의 위 제5항은 적용되지 않습니다.",
        OUTLINE + "위 2025. 3. 4.자 계약과 계약서 7.의 라.항을 봅니다.",
        "시행규칙 [별표 23]과 계약서 별지 2, 별지 제3호 서식을 본다.",
        "정관은 다음과 같다.\n\n> 1. 제조\n>\n> 3. 판매",
        "1. 요지\n\n가. 첫째\n\n나. 둘째\n\n2. 검토\n\n가. 첫째\n\n나. 둘째",
        '주식회사 가람(이하 "회사")이다.\n\n청주의 주식회사 가람(이하 "회사"라 한다)이다.',
        DEFINED + "하자가 있다. 본건 하자는 가볍다. 이 사건 소는 적법하다.",
        "○○ 주식회사는 甲에게 ○○지방법원에서 △△은행의 돈을 주었다. 김○○과 A사도 같다.",
        "2011. 3. 일본에서 지진이 났다(자료는 추후 확인이 필요하다). 내역은 (별지 기재)와 같다.",
        "[작성일] 2026. 2. 20.\n\n필요하시면 언제든지 연락 주십시오.",
        "【주 문】\n\n별지 1 기재 건물을 인도하라.",
    ],
)
def test_what_belongs_to_another_text_or_is_masked_on_purpose_is_not_accused(text):
    assert slips(text) == []


def test_the_only_blank_name_among_real_ones_is_a_placeholder():
    named = "주식회사 가람은 배성우에게 물품대금을 청구할 수 있습니다. " * 14
    assert slips(f"{named}\n\n담당변호사 OOO") == [("PLACEHOLDER", "OOO")]


def test_tracked_changes_and_comments_are_found_but_not_our_own():
    at = Position(paragraph=0, offset=4)
    markup = (Markup(kind="deletion", at=at, text="2억", author="김"), Markup(kind="comment", at=at, ours=True))
    scan = DocumentScan(document_from_text("대금은 3억 원이다.").model_copy(update={"markup": markup}))
    (fault,) = proofread(scan).faults
    assert (fault.code, scan.words(fault.span), fault.source_text) == ("PLACEHOLDER", "3억", "2억")
