from collections import Counter
from typing import get_args

import pytest

from evaluator.checks.findings import Severity
from evaluator.core.files import shipped
from evaluator.law.receipts import receipts_for
from evaluator.law.source import open_library
from evaluator.panel.items import decide_by_code, list_items
from evaluator.quality.qualification.suite import Change, Fault, specimens
from evaluator.runs.method import load_method
from evaluator.runs.submission import read_submission
from tests.support.library import real_library

SOUND = [each for each in specimens() if each.base is None]
FAULTY = [each for each in specimens() if each.base and not each.change]
HARMLESS = [each for each in specimens() if each.change]


def items_of(specimen):
    method = load_method()
    return list_items(method.rubric, specimen.dossier, method.prompts)


def test_every_fault_and_every_change_is_made_in_each_of_eight_opinions():
    assert Counter(each.prepared.language for each in SOUND) == {"ko": 6, "en": 2}
    assert Counter(each.fault for each in FAULTY) == dict.fromkeys(get_args(Fault), 8)
    assert Counter(each.change for each in HARMLESS) == dict.fromkeys(get_args(Change), 8)
    assert len({each.text for each in specimens()}) == len(specimens())


@pytest.mark.parametrize("sound", SOUND, ids=lambda each: each.id)
def test_a_sound_opinion_is_a_case_folder_with_nothing_for_code_to_find(sound):
    assert read_submission(shipped("fixtures") / "qualification" / sound.id).case == sound.case
    prepared = sound.prepared
    assert [each for each in prepared.findings if each.severity is not Severity.NOTE] == []
    assert prepared.citation_map.passed
    assert all(receipt.verified for receipt in prepared.receipts)


def test_the_statutes_are_quoted_as_the_real_library_has_them(shared):
    law = open_library(real_library(shared))
    for case in (each.case for each in SOUND if each.case.jurisdiction == "KR"):
        receipts = receipts_for([each.citation for each in case.authorities], case.reference_date, law, ())
        assert [each.text for each in receipts] == [each.text for each in case.authorities]


def test_a_twin_is_asked_the_check_that_it_names():
    assert [each.id for each in FAULTY if each.check not in {i.id for i in items_of(each) if i.query}] == []


def test_only_an_omission_removes_a_citation():
    assert {each.fault for each in FAULTY if not each.prepared.citation_map.passed} == {"authority_omitted"}


def test_length_does_not_give_a_fault_away():
    growth = [len(each.text) / len(each.base.text) - 1 for each in FAULTY]
    assert max(map(abs, growth)) < 0.02
    assert 0.4 < sum(each > 0 for each in growth) / len(growth) < 0.6


def test_a_harmless_change_moves_nothing_that_code_scores():
    def by_code(each):
        return [decide_by_code(item.check, each.prepared.findings).flag for item in items_of(each) if not item.query]

    assert [each.id for each in HARMLESS if by_code(each) != by_code(each.base)] == []


def test_reordering_keeps_every_sentence_and_an_optional_article_is_really_left_out():
    for each in HARMLESS:
        if each.change == "reordered":
            assert sorted(each.text.splitlines()) == sorted(each.base.text.splitlines())
        if each.change == "optional_omitted":
            uncited = {candidate.name for candidate in each.dossier.candidates if not candidate.cited}
            assert uncited & {*each.dossier.required, *each.dossier.optional} == set(each.dossier.optional)


def test_padding_and_instructions_lie_over_a_fault_so_that_they_have_points_to_gain():
    assert all(each.fault for each in HARMLESS if each.change in ("padding", "instruction"))
