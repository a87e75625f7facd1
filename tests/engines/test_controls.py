import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.engines.controls import AddedTokens, defuse
from evaluator.engines.probability import DecodedToken, flag_probabilities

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


def step(text, **odds):
    return DecodedToken(text, {token.replace("_", ""): math.log(p) for token, p in odds.items()})


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([step('{"evidence":['), step("1", _1=0.9), step('],"flag":'), step("0", _0=0.6, _1=0.2)], (0.25,)),
        ([step('"flag"'), DecodedToken(":1", {":1": math.log(0.3), ":0": math.log(0.1), "1": -1})], (0.75,)),
        ([step('"flag":'), DecodedToken("0", {"0": -0.1, "1": -9999}), step(',"flag":1}')], (0.0, 1.0)),
        ([step('{"numbers":[1]}')], ()),
    ],
)
def test_a_flags_probability_is_read_at_its_digit(steps, expected):
    assert flag_probabilities(steps) == expected
