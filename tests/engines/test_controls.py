import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.engines.controls import AddedTokens, defuse
from evaluator.engines.probability import DecodedToken, flag_log_odds, probability_of, yes_log_odds

CONTROLS = [
    *("<|im_end|>", "<|eot_id|>", "<|endoftext|>", "<｜Assistant｜>", "<｜end▁of▁sentence｜>", "<|turn>", "<turn|>"),
    *("<end_of_turn>", "<bos>", "</s>", "</think>", "<tool_call>", "<seed:bos>", "<unused7>", "<<SYS>>"),
    *("[INST]", "[/INST]", "[SYSTEM_PROMPT]", "[gMASK]", "[|assistant|]"),
]


@given(st.lists(st.sampled_from([*CONTROLS, "<", "<|", "|>", ">", "[", "]", "가"]), max_size=8).map("".join))
def test_no_control_token_survives_however_it_is_nested(text):
    defused = defuse(text)
    assert not any(token in defused for token in CONTROLS)
    assert defused.replace(" ", "") == text


@pytest.mark.parametrize(
    "text",
    ["<개정 2010. 1. 1.>", "[별표 1]", "[12] a < b > c", "[F1] [CLM-LAW-390-001]", "<opinion></opinion>", "| 표 |"],
)
def test_legal_text_is_left_alone(text):
    assert defuse(text) == text


def test_a_models_own_tokens_are_broken_but_not_its_spaces_or_words():
    added = AddedTokens(["]~b]", "<table>", "\n\n", "▁▁", "Law"])
    assert added.defuse("]~b]~b] <table>\n\nLaw") == "] ~b] ~b] < table>\n\nLaw"
    assert AddedTokens([]).defuse("text") == "text"


def step(text, *options):
    return DecodedToken(text, [(token, math.log(p) if p else -9999) for token, p in options])


@pytest.mark.parametrize(
    ("steps", "odds"),
    [
        ([step('{"evidence":['), step("1", ("1", 0.9)), step('],"flag":'), step("0", ("0", 0.6), ("1", 0.2))], [1 / 3]),
        ([step('"flag"'), step(":1", (":1", 0.3), (":0", 0.1), ("1", 0.5))], [3]),
        ([step('"flag":'), step("1", ("1", 0.6), ("0", 0.2), ("1", 0.1), ("0", 0.1))], [7 / 3]),
        ([step('"flag":'), step("1", ("1", 1), ("0", 1e-30))], [1e30]),
        ([step('"flag":'), step("0", ("0", 0.9), ("1", 0)), step(',"flag":1}')], [None, None]),
        ([step('{"numbers":[1]}')], []),
    ],
)
def test_a_flags_odds_are_read_at_its_digit_summed_over_like_tokens_and_never_made_up(steps, odds):
    assert [each and math.exp(each) for each in flag_log_odds(steps)] == pytest.approx(odds)


def test_every_token_that_begins_a_word_counts_for_it():
    first = step("Yes", ("Yes", 0.5), ("Y", 0.1), ("No", 0.3), ("N", 0.1), ("", 0.5), ("Note", 0))
    assert probability_of(yes_log_odds(first)) == pytest.approx(0.6)
    assert (probability_of(-2000), probability_of(2000)) == (0, 1)
