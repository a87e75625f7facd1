import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluator.law.citations.names import common_laws
from evaluator.law.citations.parser import find_citations, parse_citation
from evaluator.law.citations.types import StatuteCitation

PIECES = """
    민법 약사법 법 법률 시행령 규칙 같은 동 구 현행 부칙 약관 관한 및 에 의 제 조 항 호 목 가 단서 내지 부터 까지
    이하 별표 0 1 2 30 2009 . , · ( ) [ ] 「 」 “ ” ' § ① 대법원 선고 판결 다 헌마 제3조 제2항 2009다1 Article
"""
soup = st.lists(st.sampled_from([*PIECES.split(), " ", " ", "\n"]), max_size=40).map("".join)
numbers = st.integers(1, 1200).map(str)
branched = numbers | st.tuples(numbers, st.integers(2, 30)).map(lambda pair: f"{pair[0]}의{pair[1]}")
laws = st.sampled_from([law.name for law in common_laws()[1:]] + ["약사법 시행령", "실화책임에 관한 법률"])
provisions = st.builds(
    StatuteCitation, law=laws, article=branched, paragraph=st.none() | numbers, item=st.none() | branched
)


def identity(citation):
    return citation.provision if isinstance(citation, StatuteCitation) else (citation.authority, citation.decided)


@settings(max_examples=200)
@given(st.lists(soup | st.text(), max_size=3))
def test_every_citation_lies_in_order_where_it_says(paragraphs):
    found = find_citations(paragraphs)
    assert all(each.text and paragraphs[each.block][each.start : each.end] == each.text for each in found)
    places = [(each.block, each.start) for each in found]
    assert places == sorted(places)


@given(provisions)
def test_a_provisions_own_name_reads_back_as_itself(citation):
    assert parse_citation(citation.provision).provision == citation.provision


@given(st.lists(provisions, min_size=1, max_size=5), st.sampled_from([", ", " 및 ", "에 따르고, 또한 ", "를 본다.\n"]))
def test_citations_in_a_sentence_do_not_disturb_each_other(citations, between):
    text = f"이 사건 청구는 {between.join(each.provision for each in citations)}에 근거한다."
    assert [each.provision for each in find_citations([text])] == [each.provision for each in citations]


@pytest.mark.parametrize("gap", ["\n", " ", "\r\n", "\u200b"])
@pytest.mark.parametrize(
    "text",
    [
        "「근로기준법 시행령」 제76조의2 제1항 단서 제12호 가목",
        "약관의 규제에 관한 법률 제18조, 같은 법 시행령 제3조부터 제4조까지",
        "국가배상법 제2조, 같은 조 제2항",
        "대법원 2009. 7. 19. 선고 2009다24842 전원합의체 판결",
    ],
)
def test_a_line_may_break_anywhere(text, gap):
    expected = [identity(each) for each in find_citations([text])]
    breaks = [f"{text[:at]}{gap}{text[at:]}" for at in range(len(text)) if not text[at - 1 : at + 1].isdigit()]
    assert [each for each in breaks if [identity(found) for found in find_citations([each])] != expected] == []


@pytest.mark.parametrize("start", ["", "민법 제1조", "대법원 2009다1"])
@pytest.mark.parametrize(
    "unit",
    [" ", "1", "제", "(", "「", "“", "법", ", 1", "1다", "제1조(", "(민법 제1조", "가 ", "법(", "Article 1, ", "부칙("],
)
def test_a_long_run_of_anything_is_read_to_its_end(start, unit):
    """A pattern that ran away would never get there."""
    assert find_citations([f"{start}{unit * 5000}. 상법 제54조"])[-1].text == "상법 제54조"
