import pickle
from datetime import date

import pytest

from evaluator.checks.reference_date import AmbiguousDate, choose_reference_date
from evaluator.documents.dating import own_dates
from evaluator.documents.fact_dates import fact_dates
from evaluator.documents.reader import document_from_text, parse_document
from tests.support.office import docx, word_margin, word_paragraph

DAY = date(2026, 2, 20)
BODY = "## 1. 질의\n\n배상을 받을 수 있는가?\n\n## 2. 검토\n\n민법 제390조에 따라 배상을 받을 수 있다고 판단된다."
SIGNED = "2026. 2. 20.\n\n법무법인 가나\n\n담당변호사 김가람"
LEASE = "제1조 보증금은 1억 원으로 한다.\n\n2016. 3. 1.\n\n임대인 박도윤 (인)\n\n임차인 이서준 (인)"


def dates(text, name="opinion.md"):
    return [(each.day, each.source) for each in own_dates(document_from_text(text, name))]


def with_facts(facts):
    return f"## 1. 사실관계\n\n{facts}\n\n## 2. 검토\n\n민법 제390조에 따라 배상을 받을 수 있다고 판단된다."


@pytest.mark.parametrize(
    "line",
    [
        "기준일: 2026-02-20",
        "기준일: 2026-02-20, 대한민국 법",
        "- **기준일** : 2026. 2. 20.",
        "기 준 일 2026.02.20",
        "검토 기준일: 2026년 2월 20일",
        "작성자: 법무팀 기준일: 2026/2/20",
        "(기준일: 2026. 2. 20.)",
        "기준일은 2026. 2. 20.입니다.",
        "본 의견서의 기준일은 2026. 2. 20.입니다.",
        "본 의견서는 2026. 2. 20. 현재 시행 중인 법령에 따른 것입니다.",
        "| 수신 | 갑 |\n|---|---|\n| 기준일 | 2026. 2. 20. |",
        "Reference date: 20 February 2026",
        "This opinion states the law as of February 20, 2026.",
    ],
)
def test_the_reference_date_is_read_in_its_usual_forms(line):
    assert dates(f"{line}\n\n{BODY}") == [(DAY, "stated")]


@pytest.mark.parametrize(
    "line",
    ["배당 기준일은 2025. 12. 31.이다.", "배당기준일: 2025. 12. 31.", "평가 기준일: 2025-12-31", "기준일: 2026-02-30"],
)
def test_another_kind_of_record_date_is_no_reference_date(line):
    assert dates(f"{BODY}\n\n{line}") == []


@pytest.mark.parametrize(
    "text",
    [
        f"작성일: 2026. 2. 20.\n\n{BODY}",
        f"2026년 2월 20일\n\n{BODY}",
        f"Date: Feb. 20, 2026\n\n{BODY}",
        f"| 일 자 | 2026. 2. 20. |\n|-|-|\n| 수 신 | 갑 |\n\n{BODY}",
        f"{BODY}\n\n2026. 2. 20.\n\n법무법인 가나\n\n변호사 갑",
        f"{BODY}\n\n2026. 2. 20.\n법무법인 가나",
        *(f"{label}: 2026. 2. 20.\n\n{BODY}" for label in ("보고일", "작성", "작성일시", "최종 수정일", "의견일자")),
        *(f"{line}\n\n{BODY}" for line in ("문서번호 가나-15 (2026. 2. 20.)", "법무팀 / 2026. 2. 20.")),
        *(
            f"{BODY}\n\n{line}\n\n법무법인 가나"
            for line in ("서기 2026년 2월 20일", "2026年 2月 20日", "26. 2. 20.", "서울, 2026 . 2 . 20 .")
        ),
        f"{BODY}\n\n위와 같이 회신합니다. 2026. 2. 20.\n\n법무법인 가나",
        f"{BODY}\n(근로기준정책과-1141, 2026.2.20.)",
        f"{BODY}\n\n2026. 2. 20.\n\n법무법인 가나\n\n" + "첨부 자료이다.\n\n" * 12,
    ],
)
def test_the_signing_date_is_in_the_letterhead_or_at_the_foot(text):
    assert dates(text) == [(DAY, "signed")]


@pytest.mark.parametrize(
    "text",
    [
        f"{BODY}\n\n대법원 2009. 7. 9. 선고 2009다24842 판결",
        f"{BODY}\n\n그렇게 봄(근로기준정책과-3590, 2020.9.4.).",
        f"계약일: 2026. 1. 10.\n\n{BODY}",
        f"{BODY}\n\n2026. 1. 10. 계약을 체결하였다.",
        f"{BODY}\n\n| 일자 | 내용 |\n|-|-|\n| 2026. 1. 10. | 계약 |",
        "| 일자 | 내용 |\n|-|-|\n| 2026. 1. 10. | 계약 |\n\n책임이 있다.",
        f"{BODY}\n\n제1조(목적) 물품을 공급한다.\n\n2016. 3. 1.\n\n가나 대표이사 박도윤\n\n다라 대표이사 이서준",
        f"{BODY}\n\n사고는 다음과 같다.\n\n일시: 2026. 1. 10.",
    ],
)
def test_the_date_of_a_decision_or_an_event_is_no_signing_date(text):
    assert dates(text) == []


@pytest.mark.parametrize(
    "text",
    [
        f"{BODY}\n\n{SIGNED}\n\n[별첨 1] 임대차계약서\n\n{LEASE}",
        f"{BODY}\n\n{SIGNED}\n\n상가 임대차 계약서\n\n작성일: 2016. 3. 1.\n\n{LEASE}",
        f"{BODY}\n\n{SIGNED}\n\n{LEASE}",
        f"{BODY}\n\n첨부 1. 임대차계약서\n\n{SIGNED}\n\n별지\n\n기준일: 2016. 3. 1.\n\n{LEASE}",
        f"{BODY}\n\n## 별지 1 계약서\n\n{LEASE}\n\n{SIGNED}",
        f"작성일: 2026. 2. 20.\n\n{BODY}\n\n붙임 내용증명\n\n계약을 해지합니다.\n\n2016. 3. 1.\n\n법무법인 다라",
        f"작성일: 2026. 2. 20.\n\n{BODY}\n\n{LEASE}",
        f"{BODY}\n\n2026. 2. 20.\n\n준법지원인 김가람\n\n임대차계약서\n\n보증금은 1억 원이다.\n\n2016. 3. 1.",
        f"{BODY}\n\n2026. 2. 20. 김가람 변호사",
        f"제목: 임대차계약서(작성일: 2016. 3. 1.) 검토\n\n{BODY}\n\n{SIGNED}",
        f"임대차 검토 의견서 (2026. 2. 20.)\n\n{BODY}",
        f"| 수신 | 작성일 |\n|-|-|\n| 갑 | 2026. 2. 20. |\n\n{BODY}",
        f"| 항목 | 내용 |\n|-|-|\n| 기준일(감정) | 2016. 3. 1. |\n\n{BODY}\n\n{SIGNED}",
        f"{BODY} 2016. 3. 1. 현재 시행 중이던 법령도 같다.\n\n{SIGNED}",
        f"{BODY} 이 검토는 2016. 3. 1. 기준 재무상태를 전제로 한다.\n\n{SIGNED}",
        f"2026. 2.\n\n{BODY}\n\n{SIGNED}",
        f"{BODY}\n\n법무법인 가나\n\n2026년 2월 20일",
        with_facts("| 항목 | 내용 |\n|-|-|\n| 감정 기준일 | 2016. 3. 1. |") + f"\n\n{SIGNED}",
        with_facts("| 항목 | 내용 |\n|-|-|\n| 기준일 | 2016. 3. 1. |") + f"\n\n{SIGNED}",
        f"{BODY}\n\n(단위: 원, 기준일: 2016. 3. 1.)\n\n원금은 1억 원이다.\n\n{SIGNED}",
        f"{BODY}\n\n{SIGNED}\n\n채권 계산 내역\n\n기준일: 2016. 3. 1.\n\n원금은 1억 원이다.",
        f"{BODY} 손해액(기준일: 2016. 3. 1.)은 1억 원이다.\n\n{SIGNED}",
        with_facts("- 재무제표 작성 기준일: 2016. 3. 1.") + f"\n\n{SIGNED}",
        with_facts("회사는 배당을 결의하였다. 기준일은 2016. 3. 1.이다.") + f"\n\n{SIGNED}",
    ],
)
def test_the_date_of_an_attachment_or_a_fact_is_never_the_opinions(text):
    assert dates(text, "2016-03-01 계약 검토.md") == [(DAY, "signed")]


@pytest.mark.parametrize(
    ("header", "days"),
    [
        ("법무법인 가나 | 2026.02.20 | 임대차계약 검토", [DAY]),
        ("2016. 3. 1.자 계약 검토", []),
        ("2016. 3. 1. 발생 화재", []),
        ("2016년 3월 임금 체불 건", []),
    ],
)
def test_a_header_dates_the_opinion_unless_it_names_an_event(header, days):
    data = docx(word_paragraph("책임이 있다."), word_margin("header"), header=word_paragraph(header))
    assert [each.day for each in own_dates(parse_document(data, "opinion.docx"))] == days


def test_a_date_in_the_files_name_counts_only_after_an_at_sign():
    assert dates(BODY, "2016-03-01 계약 검토.md") == []
    assert dates(BODY, "회시@2026-02-20.md") == [(DAY, "file_name")]


@pytest.mark.parametrize(
    "written",
    ["2026. 4.  .", "2026. 4.", "2026년 4월   일", "2026. 4. [●].", "2026. 4. 00.", "2026. 4. ○○.", "April __, 2026"],
)
def test_a_month_without_a_day_is_read_as_its_last_day(written):
    assert dates(f"{BODY}\n\n{written}\n\n법무법인 가나") == [(date(2026, 4, 30), "month")]


@pytest.mark.parametrize(
    "text",
    [
        f"작성일: 2025. 11. 3.\n\n{BODY}\n\n{SIGNED}",
        f"기준일: 2025. 11. 3.\n\n{BODY}\n\n본 의견서는 2026. 2. 20. 현재 시행 중인 법령에 따른다.",
        f"{BODY} 적용할 법령의 기준일은 2025. 11. 3.이다.\n\n{SIGNED}",
        f"{BODY}\n\n※ 기준일: 2025. 11. 3.\n\n원금은 1억 원이다.\n\n{SIGNED}",
        with_facts("기준일: 2025. 11. 3.") + f"\n\n{SIGNED}",
    ],
)
def test_two_dates_that_could_be_the_opinions_stop_the_check_and_are_both_named(text):
    document = document_from_text(text)
    with pytest.raises(AmbiguousDate, match=r"2025-11-03 .*2026-02-20 ") as stopped:
        choose_reference_date(document, flag=None)
    assert [each.day for each in pickle.loads(pickle.dumps(stopped.value)).candidates] == [date(2025, 11, 3), DAY]
    assert choose_reference_date(document, flag=DAY) == (DAY, "flag")


def test_the_dates_of_the_facts_leave_out_those_of_decisions_acts_and_births():
    facts = (
        "임차인(1970. 5. 2.생)은 2013. 8. 21. 계약하였고, 임대차는 2018년 8월 끝났다. "
        "법은 2018. 10. 16. 개정되었다(대법원 2020. 11. 5. 선고 2020다241017 판결)."
    )
    document = document_from_text(f"{with_facts(facts)} 2027. 1. 1.까지 청구한다.\n\n{SIGNED}")
    found = [(each.first, each.last) for each in fact_dates(document)]
    assert found == [(date(2013, 8, 21),) * 2, (date(2018, 8, 1), date(2018, 8, 31))]


def test_a_year_alone_counts_as_its_last_day():
    facts = "회사는 1998년에 설립되었고, 임대차는 2017년에 끝났다. 법은 2018년에 개정되었다. 2025년 차임은 없다."
    assert [each.first for each in fact_dates(document_from_text(with_facts(facts)))] == [date(2017, 12, 31)]


def test_an_opinion_without_a_part_for_its_facts_has_them_in_its_body():
    (found,) = fact_dates(document_from_text("기준일: 2026-02-20\n\n임대차는 2018. 8. 20. 끝났다."))
    assert (found.first, found.sentence.text) == (date(2018, 8, 20), "임대차는 2018. 8. 20. 끝났다.")
