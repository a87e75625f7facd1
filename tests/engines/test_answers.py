import json
import re
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError, create_model

from evaluator.engines.answers import choice_type, flag_type, regex_of


def validates(answer, text):
    try:
        answer.model_validate_json(text)
    except ValidationError:
        return False
    return True


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ('{"evidence":[12,13],"flag":1}', True),
        ('{"evidence":[1],"flag":0}', True),
        ('{"evidence":[],"flag":0}', True),
        ('{"evidence":[],"flag":1}', False),
        ('{"evidence":[2],"flag":1}', False),
        ('{"evidence":[1,12,13,40],"flag":1}', False),
        ('{"evidence":[1],"flag":2}', False),
        ('{"evidence":[1],"flag":"1"}', False),
        ('{"evidence":[1],"flag":true}', False),
        ('{"evidence":[1],"flag":1.0}', False),
        ('{"evidence":[true],"flag":1}', False),
        ('{"evidence":[1],"flag":1,"score":100}', False),
    ],
)
def test_the_type_and_its_regex_allow_the_same_flags(text, allowed):
    answer = flag_type([1, 12, 13, 40])
    assert validates(answer, text) == allowed
    assert bool(re.fullmatch(regex_of(answer), text)) == allowed


@given(
    st.data(), st.lists(st.integers(1, 500), max_size=12), st.integers(0, 4), st.sampled_from([flag_type, choice_type])
)
def test_whatever_the_regex_admits_is_valid_ascii_and_has_no_whitespace(data, numbers, limit, make):
    answer = make(numbers, limit)
    text = data.draw(st.from_regex(regex_of(answer), fullmatch=True))
    assert validates(answer, text)
    assert text == json.dumps(json.loads(text), separators=(",", ":"))


def test_with_no_numbers_there_is_one_answer():
    assert regex_of(flag_type([])) == re.escape('{"evidence":[],"flag":0}')
    assert regex_of(choice_type([], 3)) == re.escape('{"numbers":[]}')


def test_a_number_given_twice_counts_once():
    assert flag_type([1, 2, 3]).model_validate({"evidence": [2, 1, 2], "flag": 1}).evidence == (2, 1)


def test_flags_over_different_numbers_stay_apart_inside_one_type():
    regex = regex_of(create_model("Both", a=flag_type([1]), b=flag_type([2])))
    assert re.fullmatch(regex, '{"a":{"evidence":[1],"flag":1},"b":{"evidence":[2],"flag":1}}')
    assert not re.fullmatch(regex, '{"a":{"evidence":[1],"flag":1},"b":{"evidence":[1],"flag":1}}')


def test_a_korean_literal_is_refused():
    with pytest.raises(ValueError, match="ASCII"):
        regex_of(create_model("Korean", law=Literal["민법"]))
