import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.checks.wording.analysis import AnalysedText
from evaluator.checks.wording.lexicon import glossary
from evaluator.checks.wording.morphology import WordKind, analyse
from evaluator.checks.wording.terms import Terms
from tests.support.clauses import CIVIL_681


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("제4조(성년) 성년에 이른다. <개정 2011.3.7>", ["성년에 이른다."]),
        ("민법 제4조\n성년에 이른다. (민법 제4조)", ["성년에 이른다."]),
        ("제4조(성년)에 따라 정한다.", ["제4조(성년)에 따라 정한다."]),
        ("**①** 갑은 낸다.\n\n**②** 을은 받는다.", ["갑은 낸다.", "을은 받는다."]),
        ("①갑은 낸다. ②임차인은 받는다.", ["갑은 낸다.", "임차인은 받는다."]),
        ("다음과 같다.\n  1\\. 성명\n  2의2\\. 주소\n    가\\. 시", ["다음과 같다.", "성명", "주소", "시"]),
        ("다음과 같다. 1. 성명 2. 주소", ["다음과 같다.", "성명", "주소"]),
        (
            "사람(법인은 제외한다. 이하 같다)은\n신고한다. 끝이다.",
            ["사람(법인은 제외한다. 이하 같다)은\n신고한다.", "끝이다."],
        ),
        ("2020. 1. 1. 이후에 적용한다.", ["2020. 1. 1. 이후에 적용한다."]),
        ("(a) Acme Inc. shall pay.\n(b) Rent is due.", ["Acme Inc. shall pay.", "Rent is due."]),
    ],
)
def test_sentences_leave_out_headings_numbers_and_notes(text, sentences):
    assert [str(sentence) for sentence in AnalysedText(text).sentences] == sentences


@given(st.text(alphabet='가다만제1조①. ()<>[]\n\r\t"aA\ufeff', max_size=60))
def test_sentences_are_ordered_and_hold_no_outer_space(text):
    spans = [(sentence.start, sentence.end) for sentence in AnalysedText(text).sentences]
    assert all(text[start:end] == text[start:end].strip() != "" for start, end in spans)
    assert [edge for span in spans for edge in span] == sorted(edge for span in spans for edge in span)


@pytest.mark.parametrize(
    ("word", "stem"),
    [
        *(("채권자에게는", "채권자"), ("합의가", "합의"), ("고의나", "고의"), ("주의로써", "주의"), ("청구할", "청구")),
        *(("선임을", "선임"), ("손해배상책임을", "손해배상책임"), ("취하는", "취하"), ("연장근로", "연장근로")),
        *(
            ("소정(所定)근로시간을", "소정근로시간"),
            ("컴퓨터를", "컴퓨터"),
            ("임차인", "임차인"),
            ("감액합니다", "감액"),
        ),
    ],
)
def test_a_noun_is_a_term_without_its_ending(word, stem):
    assert (analyse(word).stem, analyse(word).kind) == (stem, WordKind.TERM)


@pytest.mark.parametrize(
    "word", ["좇은", "알았거나", "경우에는", "관하여", "대한", "정함에", "것을", "따른다", "within"]
)
def test_verbs_and_everyday_words_are_no_terms(word):
    assert analyse(word).kind is WordKind.OTHER


def test_terms_include_known_phrases_and_the_sources_own():
    found = {str(term) for term in Terms(AnalysedText(CIVIL_681).sentences, glossary())}
    assert {"수임인", "위임의 본지", "선량한 관리자의 주의", "위임사무"} <= found
