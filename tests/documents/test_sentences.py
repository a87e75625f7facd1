import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.documents.blocks import one_line
from evaluator.documents.sentences import sentence_spans


@pytest.mark.parametrize(
    "marked",
    [
        "책임이 있다.| 다만 예외가 있다.",
        "책임이 있다.|다만 예외가 있다.",
        "청구할 수 있는가?| 그렇다.",
        "기준일은 2026. 2. 20. 현재이다.| 변동은 없다.",
        "매도인은 2026. 2. 20. A회사에 인도하였다.",
        "대법원 2009. 7. 9. 선고 2009다24842 판결 참조.| 따라서 기각된다.",
        "1. 질의의 요지는 이렇다.| 가. 첫째 쟁점이다.",
        "다. 셋째 항목이다.",
        "IV. 법적 검토",
        "“해고하지 못한다. 다만, 예외로 한다.”라고 규정한다.| 그렇다.",
        '"해고하지 못한다. 다만 예외로 한다"고 한다.',
        "연장근로(연장된 근로를 말함. 이하 같음)를 하였다.| 끝이다.",
        "참작하여야 한다. (민법 제396조)| 그러므로 감액된다.",
        "참작하여야 한다(민법 제396조).| 그러므로 감액된다.",
        "요건은 둘이다.| (1) 고의가 있다.",
        "닫지 않은 (괄호가 있다.| 다음 문장이다.",
        "이율은 연 5.5%이다.| 끝이다.",
        "가능함(’95.2.10.).| 불가함(‘00.6.23.).| 끝.",
        "See Palmer v. Hoffman, 318 U.S. 109 (1943).| It is settled.",
        "Act No. 471, Art. 390 applies, e.g. to Acme Co. Ltd. here.| Mr. Kim agrees.",
        "It was signed in 2026.| The goods came late.",
        "It is due under Article 390.| The seller is liable.",
        "It is due under Article 39.| The seller is liable.",
        "It is due under section 12.3.| The seller is liable.",
        "It was due on Feb. 1.| See Art. 39.| The seller was late.",
        "It says “without delay.”| The seller was late.",
        "1. The seller was late.| 2. The buyer covered.",
    ],
)
def test_sentences_end_only_where_marked(marked):
    text = marked.replace("|", "")
    assert [text[start:end] for start, end in sentence_spans(text)] == [part.strip() for part in marked.split("|")]


@given(st.text('다가 .?()“”"A1v', min_size=1).map(one_line).filter(bool))
def test_sentences_cover_all_but_the_spaces_between_them(text):
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join(sentences).replace(" ", "") == text.replace(" ", "")
