import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.checks.quotation import compare, quotes

SOURCE = (
    '① 소정(所定)근로시간(이하 "근로시간"이라 한다)은 1주 간에 15시간을 넘지 못하고, 가산율은 1.5퍼센트로 한다.\n'
    "② 사용자(파견사업주는 제외한다)는 제삼자에게 비용ㆍ이자를 청구할 수 있다."
)
WORDS = st.lists(st.sampled_from(["채무자는", "손해를", "배상하여야", "한다", "3년간", "이를", "법원은"]), min_size=1)


@pytest.mark.parametrize(
    "quotation",
    [
        "1주간에 15 시간을 넘지 못하고 가산율은 1.5%로 한다",
        "소정근로시간은 1주 간에 15시간을",
        "소정근로시간은 … 넘지 못하고",
        "소정근로시간은 (중략) 넘지 못하고",
        "소정근로시간은 [...] 넘지 못하고(밑줄은 필자)",
        "제3자에게 비용·이자를 청구할 수 있다.",
        "제삼자(매수인)에게 비용",
        "로 한다. 사용자(파견사업주는 제외한다)는",
    ],
)
def test_spacing_spelling_and_marked_changes_make_no_difference(quotation):
    assert quotes(quotation, SOURCE)


@pytest.mark.parametrize(
    "quotation",
    [
        "5시간을 넘지 못하고",
        "가산율은 15퍼센트로 한다",
        "1주 간에 넘지 못하고",
        "넘지 못하고 … 소정근로시간은",
        "사용자는 제삼자에게",
        "사용자(파견사업주는 포함한다)는",
    ],
)
def test_a_changed_word_number_order_or_bracket_does(quotation):
    assert not quotes(quotation, SOURCE)


def test_the_difference_pairs_the_words_and_leaves_out_the_rest_of_the_source():
    comparison = compare("1주 간에 20시간을 넘지 못하고", SOURCE)
    assert [(run.quoted, run.source) for run in comparison.difference] == [
        ("1주 간에", "1주 간에"),
        ("20시간을", "15시간을"),
        ("넘지 못하고", "넘지 못하고"),
    ]
    assert comparison.passage == "1주 간에 15시간을 넘지 못하고,"


def test_the_passage_is_found_deep_in_a_long_source():
    source = "원심은 그 판시와 같이 판단하였다. " * 900 + SOURCE + " 상고를 기각한다." * 900
    differing = [run for run in compare("비용ㆍ이자를 면제할 수 있다", source).difference if run.quoted != run.source]
    assert [(run.quoted, run.source) for run in differing] == [("면제할", "청구할")]


@given(WORDS, WORDS)
def test_the_difference_holds_every_word_of_the_quotation(ours, theirs):
    comparison = compare(" ".join(ours), " ".join(theirs))
    assert " ".join(run.quoted for run in comparison.difference).split() == ours
    assert 0 <= comparison.likeness <= 1


@given(WORDS, st.data())
def test_any_run_of_the_sources_words_is_a_quotation(words, data):
    start = data.draw(st.integers(0, len(words) - 1))
    assert quotes("".join(words[start:]), " ".join(words))
