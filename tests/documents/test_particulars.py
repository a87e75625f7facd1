from datetime import date

import pytest

from evaluator.documents.particulars import particulars
from evaluator.documents.reader import document_from_text, read_document

DAY = date(2026, 2, 20)
BODY = "## 1. 질의\n\n배상을 받을 수 있는가?\n\n## 2. 검토\n\n민법 제390조에 따라 받을 수 있다."


def said(text, name="opinion.md"):
    return particulars(document_from_text(text, name))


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
    assert said(f"{line}\n\n{BODY}").reference_date == DAY


@pytest.mark.parametrize(
    "line",
    ["배당 기준일은 2025. 12. 31.이다.", "배당기준일: 2025. 12. 31.", "평가 기준일: 2025-12-31", "기준일: 2026-02-30"],
)
def test_another_kind_of_record_date_is_no_reference_date(line):
    assert said(f"{BODY}\n\n{line}").reference_date is None


@pytest.mark.parametrize(
    "text",
    [
        f"작성일: 2026. 2. 20.\n\n{BODY}",
        f"2026년 2월 20일\n\n{BODY}",
        f"Date: Feb. 20, 2026\n\n{BODY}",
        f"| 일 자 | 2026. 2. 20. |\n|-|-|\n| 수 신 | 갑 |\n\n{BODY}",
        f"{BODY}\n\n2026. 2. 20.\n\n법무법인 가나\n\n변호사 갑",
        f"{BODY}\n\n2026. 2. 20.\n법무법인 가나",
        f"{BODY}\n(근로기준정책과-1141, 2026.2.20.)",
        f"{BODY}\n\n2026. 2. 20.\n\n법무법인 가나\n\n" + "첨부 자료이다.\n\n" * 12,
    ],
)
def test_the_signing_date_is_in_the_letterhead_or_at_the_foot(text):
    assert said(text).signed_on == DAY


@pytest.mark.parametrize(
    "text",
    [
        f"{BODY}\n\n대법원 2009. 7. 9. 선고 2009다24842 판결",
        f"{BODY}\n\n그렇게 봄(근로기준정책과-3590, 2020.9.4.).",
        f"계약일: 2026. 1. 10.\n\n{BODY}",
        f"{BODY}\n\n2026. 1. 10. 계약을 체결하였다.",
        f"{BODY}\n\n| 일자 | 내용 |\n|-|-|\n| 2026. 1. 10. | 계약 |",
        "| 일자 | 내용 |\n|-|-|\n| 2026. 1. 10. | 계약 |\n\n책임이 있다.",
        f"{BODY}\n\n사고는 다음과 같다.\n\n일시: 2026. 1. 10.",
    ],
)
def test_the_date_of_a_decision_or_an_event_is_no_signing_date(text):
    assert said(text).signed_on is None


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (BODY, "배상을 받을 수 있는가?"),
        ("I. 질의의 요지\n\n되는지\n\nII. 검토\n\n된다.", "되는지"),
        ("## 1. 질의와 범위\n\n되는지\n\n## 2. 질의에 대한 검토\n\n된다.", "되는지"),
        ("## 1. 개요\n\n### 가. 질의 사항\n\n되는지\n\n### 나. 일정\n\n급하다.\n\n## 2. 검토\n\n된다.", "되는지"),
        ("질의 : 사정이 있음.\n되는지\n\n회시 : 됨.", "사정이 있음. 되는지"),
        ("질의: 되는지\n\n민법 제390조에 따라 된다.", "되는지"),
        ("질의: 되는지\n기준일: 2026-02-20\n\n## 1. 법리\n\n된다.\n\n## 2. 적용\n\n된다.", "되는지"),
        ("| 질의 | 되는지 |\n|-|-|\n| 회신 | 된다. |", "되는지"),
        ("귀사는 해고가 되는지 문의하셨습니다. 답은 이렇습니다.", "귀사는 해고가 되는지 문의하셨습니다."),
        ("제목: 해고의 효력\n\n무효입니다.", "해고의 효력"),
        ("## Question Presented\n\nIs it due?\n\n## Short Answer\n\nYes it is.", "Is it due?"),
        ("민법 제390조에 따른다.", None),
    ],
)
def test_the_question_is_found_and_holds_none_of_the_answer(text, question):
    assert said(text).question == question


@pytest.mark.parametrize("title", ["사실관계", "2. 전제 사실", "II. 검토의 전제", "사안의 개요", "Background Facts"])
def test_facts_are_the_sentences_and_rows_of_the_facts_section(title):
    facts = "- 계약하였다. 늦었다.\n\n| 인도일 | 2026-02-20 |\n|-|-|"
    text = f"## 질의\n\n되는지\n\n## {title}\n\n{facts}\n\n## 사실관계의 법적 평가\n\n지체이다."
    assert said(text).facts == ("계약하였다.", "늦었다.", "인도일: 2026-02-20")


@pytest.mark.parametrize(
    ("text", "jurisdiction"),
    [
        (BODY, "KR"),
        ("준거법: 대한민국 법", "KR"),
        ("Under Korean law the claim lies.", "KR"),
        ("Governing law: New York\n\nThe claim lies.", "New York"),
        (f"관할: 서울\n\n{BODY}", "KR"),
        ("The claim lies.", None),
    ],
)
def test_an_opinion_that_cites_korean_law_is_korean(text, jurisdiction):
    assert said(text).jurisdiction == jurisdiction


def test_every_real_reply_gives_its_question_and_the_date_in_its_name(shared):
    for path in (shared / "data" / "opinions").iterdir():
        document = read_document(path)
        own = particulars(document)
        answer = next(each for each in document.paragraphs if each.section == 2 and each.kind == "body")
        assert own.question and answer.text not in own.question, path.name
        assert own.named_on == date.fromisoformat(path.stem.split("@")[1])
        assert own.signed_on == (own.named_on if path.suffix == ".txt" else None), path.name
        assert (own.jurisdiction, own.facts, own.reference_date) == ("KR", (), None), path.name
