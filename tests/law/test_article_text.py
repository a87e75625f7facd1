import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.law.article_text import SUBITEM_LETTERS, parse_article, split_heading


def parse(text, title=None):
    return parse_article("1", title, text.split("\n"))


def test_markers_make_a_tree():
    body = parse("① 첫째\n1. 하나\n가. 가목\n1) 세목\n나. 나목\n1의2. 가지\n② 둘째").body
    assert body.find("1", "1", "가").text == "가목\n1) 세목"
    assert body.find("1", "1의2").text == "가지"
    assert body.find("2").full_text == "둘째"
    assert body.find("2", "1") is None


def test_an_undivided_article_answers_to_a_first_paragraph_only():
    body = parse("본문\n1. 하나").body
    assert body.find("1", "1").text == "하나"
    assert body.find("2") is None


def test_subitems_go_on_past_the_fourteenth():
    lines = "\n".join(f"{letter}. 목{n}" for n, letter in enumerate(SUBITEM_LETTERS[:44], start=1))
    body = parse(f"본문\n1. 호\n{lines}").body
    assert [body.find(item="1", subitem=letter).text for letter in "하거구누"] == ["목14", "목15", "목43", "목44"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("① 본문 <개정 2012.2.1, 2020.5.26>", "① 본문"),
        ("① 본문<신설 1997ㆍ12ㆍ24>\n[전문개정 1987ㆍ11ㆍ28]", "① 본문"),
        ("① 본문\n1. 호\n[시행일] 다음 각 호의 날\n1. 큰 사업장\n2. 작은 사업장\n② 둘째", "① 본문\n1. 호\n② 둘째"),
        ("본문\n[95헌가14,96헌가7 1997.3.27\n헌법에 합치되지 아니한다.]", "본문"),
        ('자[이하 "가맹업자"라 한다]로부터', '자[이하 "가맹업자"라 한다]로부터'),
        ("1. 지급하여야 한\n다. 다만", "1. 지급하여야 한\n다. 다만"),
        ("⑮ 열다섯\n<16> 열여섯", "⑮ 열다섯\n⑯ 열여섯"),
    ],
)
def test_editors_notes_go_and_the_laws_words_stay(lines, expected):
    assert parse(lines).body.full_text == expected


@pytest.mark.parametrize("lines", ["삭제 <2019.1.15>", "삭제<1990ㆍ1ㆍ13>", ""])
def test_a_deleted_or_moved_article_is_deleted(lines):
    assert parse(lines).body.deleted


@pytest.mark.parametrize(
    ("printed", "title"),
    [("(목적)", "목적"), ("상속의 순위<개정 1990.1.13>", "상속의 순위"), ("야업(夜業) 및 휴일", "야업(夜業) 및 휴일")],
)
def test_titles_lose_notes_and_doubled_brackets(printed, title):
    assert parse("본문", printed).title == title


def test_a_heading_is_split_off_and_a_cross_reference_is_not():
    assert split_heading("50", "제50조(분사무소(分事務所) 설치) 법인이") == ("분사무소(分事務所) 설치", " 법인이")
    assert split_heading("32", "제32조의 규정은") == (None, "제32조의 규정은")
    assert split_heading("33", "제32조 및 제33조는 준용한다.") == (None, "제32조 및 제33조는 준용한다.")


@given(st.lists(st.sampled_from(["① 항", "② 항", "1. 호", "2. 호", "1의2. 호", "가. 목", "나. 목", "글"]), min_size=1))
def test_the_full_text_keeps_every_line(lines):
    assert parse("\n".join(lines)).body.full_text.split("\n") == lines
