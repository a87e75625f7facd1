import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.checks.findings import Code
from evaluator.documents.reader import document_from_text
from evaluator.reports.matching import match_findings
from tests.support.reports import finding

QUOTE = (Code.QUOTE_MISMATCH, "민법 제393조")
ABSENT = (Code.ARTICLE_NOT_FOUND, "민법 제9999조")
FIGURE = (Code.FIGURE_MISMATCH, None)


def matches(before, after):
    """A draft is a list of (paragraph, the words found at fault, (code, authority))."""
    sides = []
    for draft in (before, after):
        document = document_from_text("\n\n".join(text for text, _, _ in draft))
        findings = []
        for index, (_, words, fault) in enumerate(draft):
            earlier = sum(words in text for text, _, _ in draft[:index])
            findings.append(finding(document, words, *fault, occurrence=earlier))
        sides += [findings, document]
    return match_findings(*sides)


@pytest.mark.parametrize(
    ("before", "after", "remains"),
    [
        pytest.param(
            ("그러므로 민법 제9999조가 적용된다.", "민법 제9999조", ABSENT),
            ("결국 이 사안은 민법 제9999조에 따라 풀어야 할 문제라고 본다.", "민법 제9999조", ABSENT),
            True,
            id="the sentence written anew",
        ),
        pytest.param(
            ("그러므로 민법 제9999조가 적용된다.", "민법 제9999조", ABSENT),
            ("결국 이 사안은 같은 법 제9999조에 따라 풀어야 할 문제라고 본다.", "같은 법 제9999조", ABSENT),
            True,
            id="the citation written another way",
        ),
        pytest.param(
            ("인도는 약정일보다 21일 늦었다.", "21일", FIGURE),
            ("인도는 약정일보다 20일 늦었다.", "20일", FIGURE),
            True,
            id="one wrong figure for another",
        ),
        pytest.param(
            ("인도는 약정일보다 21일 늦었다.", "21일", FIGURE),
            ("최고 기간은 모두 합하여 20일이 된다.", "20일", FIGURE),
            False,
            id="a like figure in another sentence",
        ),
        pytest.param(
            ("제1항은 실제의 모든 손해를 한도로 한다.", "실제의 모든 손해를 한도로", QUOTE),
            ("특별손해는 채권자가 예견한 경우에만 배상한다.", "채권자가 예견한 경우에만", QUOTE),
            False,
            id="another misquotation of the same article",
        ),
        pytest.param(
            ("그러므로 민법 제9999조가 적용된다.", "민법 제9999조", ABSENT),
            ("그러므로 민법 제9998조가 적용된다.", "민법 제9998조", (Code.ARTICLE_NOT_FOUND, "민법 제9998조")),
            False,
            id="another authority",
        ),
    ],
)
def test_a_finding_remains_only_if_it_is_the_same_fault(before, after, remains):
    assert matches([before], [after]) == ({0: 0} if remains else {})


def test_of_two_equal_faults_the_one_whose_sentence_survives_remains():
    first = ("손해배상은 민법 제9999조에 따른다.", "민법 제9999조", ABSENT)
    second = ("해제권의 행사 기간도 민법 제9999조가 정한 바와 같다.", "민법 제9999조", ABSENT)
    reworded = ("해제권의 행사 기간 또한 민법 제9999조가 정한 바와 같다.", "민법 제9999조", ABSENT)
    assert matches([first, second], [reworded]) == {0: 1}


@given(st.permutations(range(6)))
def test_moving_paragraphs_fixes_nothing(order):
    draft = [(f"쟁점 {name}에는 민법 제9999조가 적용된다.", "민법 제9999조", ABSENT) for name in "ABCDEF"]
    assert matches(draft, [draft[index] for index in order]) == dict(enumerate(order))
