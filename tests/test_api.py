import ast
import inspect
from pathlib import Path

import pytest

import evaluator
from tests.support.panel import FIXTURE


def test_a_type_checker_sees_the_same_names_as_a_program():
    tree = ast.parse(Path(evaluator.__file__).read_text("utf-8"))
    typed = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname}

    assert typed == set(evaluator.__all__)


@pytest.mark.parametrize("name", evaluator.__all__)
def test_each_public_name_is_a_class_or_a_function(name):
    value = getattr(evaluator, name)

    assert inspect.isclass(value) or inspect.isfunction(value)


def test_a_bad_argument_is_an_input_error(tmp_path):
    with pytest.raises(evaluator.InputError, match="mode"):
        evaluator.evaluate(FIXTURE, mode="thorough", out=tmp_path)
