import pytest

from evaluator.documents.reader import document_from_text


def sections(*lines, name="opinion.txt"):
    """The first paragraph of each section."""
    first = {}
    for paragraph in document_from_text("\n\n".join(lines), name).paragraphs:
        first.setdefault(paragraph.section, paragraph.text)
    return [text for section, text in first.items() if section]


def test_a_lone_title_is_no_section_and_only_body_paragraphs_are_counted():
    text = "# 법률의견서\n\n기준일: 2026-02-20\n\n## 1. 질의\n\n묻는다.\n\n## 2. 검토\n\n### 가. 책임\n\n있다.\n\n크다."
    assert [each.locator for each in document_from_text(text).paragraphs] == [
        *("머리 제목", "머리 제1문단", "제1절 제목", "제1절 제1문단"),
        *("제2절 제목", "제2절 소제목 1", "제2절 제1문단", "제2절 제2문단"),
    ]


def test_an_english_opinion_gets_english_locators():
    document = document_from_text("# Opinion\n\n## Question\n\nIs it due?\n\n## Analysis\n\nIt is due under 민법.")
    assert (document.language, document.paragraphs[-1].locator) == ("en", "§2 ¶1")


@pytest.mark.parametrize(
    "titles",
    [
        ("I. 질의", "II. 검토"),
        ("Ⅰ. 질의", "Ⅱ. 검토"),
        ("1. 첫 주제", "2. 둘째 주제"),
        ("1.첫 주제", "2.둘째 주제"),
        ("제1장 총칙", "제2장 각칙"),
        ("질의의 요지", "검토 의견"),
        ("[질 의]", "[회 시]"),
        ("1. 배상을 청구할 수 있는가?", "2. 배상을 청구할 수 있다"),
    ],
)
def test_typed_titles_open_sections(titles):
    body = ("가. 소제목", "본문이다.", "나. 소제목", "본문이다.")
    assert sections("법률의견서", titles[0], *body, titles[1], *body) == list(titles)


def test_a_title_of_the_same_style_as_the_sections_is_no_section():
    assert sections("# 법률의견서", "# 1. 질의", "묻는다.", "# 2. 검토", "답한다.") == ["1. 질의", "2. 검토"]


def test_lists_and_dates_inside_a_section_open_none():
    lines = ["1. 질의", "자료는 다음과 같다.", "1. 계약서", "2. 영수증", "3. 인수증", "2. 사실관계"]
    lines += ["2026. 2. 1. 계약", "3. 2. 인도", "1. 첫째 사실", "2. 둘째 사실", "3. 검토", "본문이다."]
    assert sections(*lines) == ["1. 질의", "2. 사실관계", "3. 검토"]


def test_roman_numbers_stand_above_arabic_ones():
    assert sections("I. 질의", "1. 하나", "글이다.", "2. 둘", "글이다.", "II. 검토", "글이다.") == [
        "I. 질의",
        "II. 검토",
    ]


def test_a_table_of_contents_opens_no_section():
    lines = ["목차", "1. 질의 2", "2. 검토 ······ 3", "1. 질의", "묻는다.", "2. 검토", "답한다."]
    paragraphs = document_from_text("\n".join(lines), "opinion.txt").paragraphs
    assert [each.section for each in paragraphs] == [0, 0, 0, 1, 1, 2, 2]


def test_a_reply_has_its_question_and_answer_as_sections_whatever_is_numbered_inside():
    lines = ["질의 : 다음이 가능한지", "1. 해고 여부", "글이다.", "2. 감봉 여부", "글이다.", "회시 : 가능함."]
    assert sections(*lines) == ["질의 : 다음이 가능한지", "회시 : 가능함."]


def test_a_letter_of_numbered_paragraphs_keeps_them_as_body():
    document = document_from_text("1. 귀사의 발전을 기원합니다.\n\n2. 책임이 있습니다.")
    assert [(each.locator, each.label) for each in document.paragraphs] == [
        ("제1절 제1문단", "1."),
        ("제2절 제1문단", "2."),
    ]


def test_a_place_shows_the_label_the_page_and_the_opening_words():
    text = "## 1. 질의\n\n## 2. 법적 검토\n\n민법 제390조에 따라 채무자는 채권자에게 손해를 배상하여야 한다."
    paragraph = document_from_text(text).paragraphs[-1].model_copy(update={"page": 3})
    assert paragraph.place("ko") == "2. (법적 검토, 3쪽) “민법 제390조에 따라 채무자는 채권자에게…”"
