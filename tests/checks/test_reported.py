"""Inputs that were once got wrong, with their right answers. ../shared/README.md describes the fields."""

import json
from functools import cache

import pytest

from evaluator.core.text import squeeze
from evaluator.documents.reader import document_from_text, read_document
from evaluator.law.source import open_library
from tests.conftest import SHARED
from tests.support.checking import checked
from tests.support.library import whole_library

FILE = SHARED / "cases" / "reported.jsonl"
CASES = [json.loads(line) for line in FILE.read_text(encoding="utf-8").splitlines()] if FILE.exists() else []


@cache
def source(shared):
    return open_library(whole_library(shared))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
@pytest.mark.parametrize("name", ["opinion.md", "opinion.txt"])
def test_a_reported_input_gets_its_right_answer(shared, case, name):
    opinion = read_document(FILE.parent / case["file"]) if "file" in case else document_from_text(case["text"], name)
    result = checked(opinion, case["as_of"], filter(None, [case.get("event_date")]), source(shared))
    said = [finding.message for finding in result.findings]

    def codes(*severities):
        return {str(finding.code) for finding in result.findings if finding.severity in severities}

    assert codes("error") <= set(case["findings"]) <= codes("error", "warning"), said
    assert not codes("error", "warning", "note") & set(case.get("never", ())), said
    assert not codes("error", "warning") & set(case.get("quiet", ())), said
    if "citations" in case:
        cited = {each.number if each.kind == "case" else f"{each.law} {each.article}" for each in result.citations}
        assert cited == set(case["citations"])
    for text in case.get("listed", ()):
        assert any(text in each.text for each in result.citations)
    for text in case.get("reads", ()):
        assert squeeze(text) in squeeze("".join(paragraph.text for paragraph in opinion.paragraphs))
