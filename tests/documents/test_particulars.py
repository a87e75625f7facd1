from datetime import date

import pytest

from evaluator.checks.reference_date import choose_reference_date
from evaluator.documents.dating import own_dates
from evaluator.documents.particulars import particulars
from evaluator.documents.reader import document_from_text, read_document

BODY = "## 1. 질의\n\n배상을 받을 수 있는가?\n\n## 2. 검토\n\n민법 제390조에 따라 받을 수 있다."


def said(text, name="opinion.md"):
    return particulars(document_from_text(text, name))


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
        ("제목 해고의 효력\n\n무효입니다.", "해고의 효력"),
        ("| 사안 | 해고의 효력 |\n|-|-|\n\n무효입니다.", "해고의 효력"),
        ("## Q1. 되나요?\n\n됩니다.\n\n## Q2. 언제까지인가요\n\n내일입니다.", "되나요? 언제까지인가요"),
        ("## Question Presented\n\nIs it due?\n\n## Short Answer\n\nYes it is.", "Is it due?"),
        ("민법 제390조에 따른다.", None),
    ],
)
def test_the_question_is_found_and_holds_none_of_the_answer(text, question):
    assert said(text).question == question


@pytest.mark.parametrize(
    "title",
    [
        *("사실관계", "2. 전제 사실", "II. 검토의 전제", "사안의 개요", "Background Facts"),
        *("알려 주신 사실관계", "저희가 파악한 사정", "가. 소송의 경과", "자문의 배경"),
    ],
)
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
        (dated,) = own_dates(document)
        assert dated.day == date.fromisoformat(path.stem.split("@")[1])
        assert dated.source == ("signed" if path.suffix == ".txt" else "file_name"), path.name
        assert (own.jurisdiction, own.facts) == ("KR", ()), path.name


@pytest.mark.parametrize("mark", ["# ", ""])
def test_a_title_that_ends_on_a_parts_name_leaves_the_letterhead_its_date(mark):
    text = f"{mark}보험금 지급 거절에 관한 질의·회신\n\n작성: 담당 변호사 / 회신일: 2026-05-20\n\n{BODY}"
    assert choose_reference_date(document_from_text(text, "opinion.md"), flag=None)[0] == date(2026, 5, 20)
