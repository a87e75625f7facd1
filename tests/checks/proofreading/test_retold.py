"""What an opinion tells in one place, and uses or lists in another."""

import pytest

from tests.checks.proofreading.test_consistency import opinion
from tests.support.proofreading import assert_only_the_wrong_twin_is_accused, slips, table

PAYMENTS = table(
    "구분|지급일|금액",
    "계약금|2025. 3. 4.|12,000,000원",
    "중도금|2025. 5. 16.|47,000,000원",
    "잔금|2025. 8. 29.|96,000,000원",
    "합계||155,000,000원",
)
LIMITATION = "청구권은 3년 동안 행사하지 않으면 소멸한다."


@pytest.mark.parametrize("label", ["중도금", "중개보수", "내장 공사비", "이중 창호"])
def test_a_row_is_summed_whatever_syllable_its_name_starts_with(label):
    assert slips(PAYMENTS.replace("중도금", label)) == []


def test_a_row_that_is_part_of_the_one_above_is_not_summed():
    assert (
        slips(table("항목|금액", "치료비|4,200,000", "그중 약제비|350,000", "개호비|800,000", "합계|5,000,000")) == []
    )


@pytest.mark.parametrize(
    ("frame", "right", "wrong"),
    [
        (opinion("매수인은 {}에 걸쳐 총 155,000,000원을 냈다.", PAYMENTS), "세 차례", "네 차례"),
        (
            opinion("매수인은 2025. 5. 16. 중도금을 냈다.", PAYMENTS.replace("2025. 5. 16.", "{}")),
            "2025. 5. 16.",
            "2025. 5. 26.",
        ),
        (opinion("갑이 샀다.", PAYMENTS, "돌려받을 돈은 모두 {}이다."), "1억 5,500만 원", "1억 5,600만 원"),
        (
            opinion("갑은 2026. 4. 7. 감정서를 읽었다.", "{}부터 2개월이 권리행사기간이다."),
            "2026. 4. 7.",
            "2026. 4. 17.",
        ),
        (opinion("매도인 노승찬으로부터 샀다.", conclusion="{}에게 반환을 청구할 수 있다."), "노승찬", "노승천"),
        (opinion("하청 업체 다온누리설비가 고쳤다.", "{}의 책임은 가볍다."), "다온누리설비", "다온마루설비"),
        ("등기사항증명서, 매매계약서, 이체 내역 {}를 보내 주십시오.", "세 가지", "네 가지"),
    ],
)
def test_two_tellings_that_differ(frame, right, wrong):
    assert_only_the_wrong_twin_is_accused(frame, right, wrong, "INCONSISTENT")


def test_a_step_of_a_calculation_is_no_slip_of_the_total():
    review = "일실수입은 135,000,000원이다. 치료비 20,000,000원을 더하면 155,000,000원이 된다."
    assert slips(opinion("갑이 다쳤다.", review, "155,000,000원을 청구한다.")) == []


@pytest.mark.parametrize(
    "frame",
    [
        f"{LIMITATION} 사고일인 2025. 6. 12.부터 계산하면 {{}}이 마지막 날이다.",
        opinion("갑은 2025. 6. 12. 사망하였다.", f"{LIMITATION} 사망일부터 계산하여 {{}}까지 소를 제기하여야 한다."),
    ],
)
def test_a_deadline_is_held_to_the_start_that_its_own_sentence_names(frame):
    assert_only_the_wrong_twin_is_accused(frame, "2028. 6. 12.", "2028. 7. 12.", "DEADLINE_MISMATCH")


@pytest.mark.parametrize(
    ("frame", "right", "wrong"),
    [
        ("지분은 {}(9,600주 ÷ 40,000주)이다.", "24%", "26%"),
        ("원금은 64,000,000원이다. 연 6%가 적용되고, 이는 1년에 {}이다.", "3,840,000원", "3,200,000원"),
    ],
)
def test_a_share_and_a_year_of_interest(frame, right, wrong):
    assert_only_the_wrong_twin_is_accused(frame, right, wrong, "FIGURE_MISMATCH")


@pytest.mark.parametrize(
    "text",
    [
        "과세표준 120,000,000원에 세율 35%를 적용하면 산출세액은 26,560,000원이다.",
        "매각대금 10억 원 중 약 80%인 797,000,000원을 송금하였다.",
        "최종 상실률(L3 = L2 - L1)을 구한다.",
        "1968. 3. 1.부터 1970. 5. 31.까지, 1980. 3. 1.부터 1981. 2. 28.까지 총 3년 3개월간 일하였다.",
        "대금 2,200,000원에서 부가가치세 10%를 제외하면 2,000,000원이다.",
        "어머니에게 알렸고 어머니가 답하였다. 어머님의 뜻은 달랐다.",
        "원고 2는 4-5일 뒤에 알았다.",
        "처분일인 2020. 6. 1.부터 1년이 지난 2022. 3. 16. 제기되어 기간을 도과하였다.",
        "심판청구는 90일 안에 하여야 한다. 2025. 11. 7.부터의 원금과 2026. 1. 30.까지의 이자를 갚아야 한다.",
        "갑은 차용증(이하 ‘증서’)을 썼고 차용증을 건넸다. 차용금은 아직 남았다.",
    ],
)
def test_sound_sentences_that_look_like_slips(text):
    assert slips(text) == []


@pytest.mark.parametrize(
    ("frame", "right", "wrong", "code"),
    [
        (
            "원금은 82,000,000원이다.\n\n## 이자\n\n이자는 4,300,000원이다.\n\n## 비용\n\n감정비는 650,000원이다."
            "\n\n## 청구\n\n원금과 이자에 감정비를 더한 청구액은 {}이다.",
            *("86,950,000원", "87,950,000원", "FIGURE_MISMATCH"),
        ),
        (
            "- 1일분: 73,000,000원 × 5% ÷ 365일 = 10,000원\n- 어제까지 240일분: {}",
            "2,400,000원",
            "2,800,000원",
            "FIGURE_MISMATCH",
        ),
        (
            opinion("갑은 지게차 2대를 샀다.", conclusion="대금을 치르고 지게차 {}대를 받으면 된다."),
            "2",
            "3",
            "INCONSISTENT",
        ),
        (
            opinion("2026. 5. 6.부터 20일 안에 답하라는 공문이 왔다.", conclusion="회신기한인 {}까지 자료를 보낸다."),
            *("2026. 5. 26.", "2026. 5. 27.", "DEADLINE_MISMATCH"),
        ),
    ],
)
def test_a_figure_is_held_to_terms_that_stand_far_from_it(frame, right, wrong, code):
    assert_only_the_wrong_twin_is_accused(frame, right, wrong, code)


CLAIM = table("항목|금액", "원금|54,750,000원", "수리비|4,600,000원", "본인 위자료|2,000,000원", "합계|61,350,000원")


@pytest.mark.parametrize(
    ("frame", "right", "wrong", "code"),
    [
        (f"이율은 연 6%이다.\n{CLAIM}\n\n지연손해금은 하루 {{}}씩 붙는다.", "9,000원", "10,500원", "FIGURE_MISMATCH"),
        (
            f"{CLAIM}\n\n먼저 받은 3,000,000원을 빼면 잔액은 {{}}이다.",
            "58,350,000원",
            "58,850,000원",
            "FIGURE_MISMATCH",
        ),
        (opinion("그중 수리비 {}을 냈다.", CLAIM), "4,600,000원", "6,400,000원", "INCONSISTENT"),
        ("2021. 1. 1.부터 2023. 12. 31.까지 {}, 연 10%", "1,095일", "1,059일", "FIGURE_MISMATCH"),
    ],
)
def test_the_text_is_held_to_the_table_that_it_draws_on(frame, right, wrong, code):
    assert_only_the_wrong_twin_is_accused(frame, right, wrong, code)


def test_another_persons_item_is_not_the_tables_row():
    assert slips(opinion("모친의 위자료 3,000,000원도 요구한다.", CLAIM)) == []
