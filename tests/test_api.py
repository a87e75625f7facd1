import inspect

import pytest

import evaluator
from tests.support.panel import FIXTURE


@pytest.mark.parametrize("name", evaluator.__all__)
def test_each_public_name_is_a_class_or_a_function(name):
    value = getattr(evaluator, name)

    assert inspect.isclass(value) or inspect.isfunction(value)


def test_a_bad_argument_is_an_input_error(tmp_path):
    with pytest.raises(evaluator.InputError, match="mode"):
        evaluator.evaluate(FIXTURE, mode="thorough", out=tmp_path)
