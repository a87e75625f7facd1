"""What holds across the whole source: both languages for every text, and one meaning for every class name."""

import ast
import re
from collections import Counter
from pathlib import Path

import jinja2
import pytest

import evaluator

ROOT = Path(evaluator.__file__).parent
HANGUL = re.compile("[가-힣]")


@pytest.fixture(scope="module")
def nodes():
    trees = {path.relative_to(ROOT): ast.parse(path.read_text("utf-8")) for path in ROOT.rglob("*.py")}
    return [(path, node) for path, tree in trees.items() for node in ast.walk(tree)]


def is_translated(ko, en):
    """Korean may be the same as the English only where that is a name or a pattern, with no sentence in it."""
    return bool(ko.strip()) == bool(en.strip()) and (HANGUL.search(ko) or not re.search(r"[a-z]+ [a-z]+ [a-z]+", ko))


def test_every_text_is_in_both_languages(nodes):
    calls = [(path, node) for path, node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "Text"]
    pairs = [
        (path, {each.arg: each.value.value for each in call.keywords})
        for path, call in calls
        if call.keywords and all(isinstance(each.value, ast.Constant) for each in call.keywords)
    ]
    assert len(pairs) > 500
    assert [(path, text) for path, text in pairs if not is_translated(**text)] == []


def test_every_template_says_each_thing_in_both_languages():
    said = [
        (path.name, *(argument.value for argument in call.args))
        for path in (*ROOT.rglob("*.html"), *ROOT.rglob("*.jinja"))
        for call in jinja2.Environment().parse(path.read_text("utf-8")).find_all(jinja2.nodes.Call)
        if getattr(call.node, "name", "") == "say" and all(isinstance(each, jinja2.nodes.Const) for each in call.args)
    ]
    assert len(said) > 300
    assert [each for each in said if len(each) != 3 or not is_translated(*each[1:])] == []
    assert [each for each in said if len(re.findall("%[ds]", each[1])) != len(re.findall("%[ds]", each[2]))] == []


def test_a_validator_of_a_users_file_says_why_in_both_languages(nodes):
    validators = [
        (path, node)
        for path, node in nodes
        if isinstance(node, ast.FunctionDef) and any("_validator" in ast.unparse(each) for each in node.decorator_list)
    ]
    english_only = {path.as_posix() for path, node in validators if "raise ValueError" in ast.unparse(node)}
    assert len(validators) > 10
    assert english_only <= {"engines/answers.py", "runs/manifest.py"}  # A model's reply, and a file of our own.


def test_no_two_classes_share_a_name(nodes):
    names = Counter(node.name for _, node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
