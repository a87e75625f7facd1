from collections import Counter
from functools import cache
from typing import get_args

import pytest

from evaluator.checks.findings import Severity
from evaluator.core.files import shipped
from evaluator.law.receipts import receipts_for
from evaluator.law.source import open_library
from evaluator.panel.rubric import default_checks
from evaluator.quality.qualification.suite import Change, PlantedFault, suite_texts
from evaluator.runs.submission import read_submission
from tests.support.library import real_library
from tests.support.panel import worksheet

SOUND = [each for each in suite_texts() if each.base is None]
FAULTY = [each for each in suite_texts() if each.base and not each.change]
HARMLESS = [each for each in suite_texts() if each.change]


@cache
def sheet_of(id):
    return worksheet(next(each for each in suite_texts() if each.id == id).unaided)


def item_of(text, id):
    return next(item for item in sheet_of(text.id).items if item.id == id)


def test_every_check_that_a_model_answers_has_twins_and_every_change_is_made_in_each_opinion():
    assert Counter(each.prepared.language for each in SOUND) == {"ko": 10, "en": 2}
    assert {each.fault for each in FAULTY} == set(get_args(PlantedFault))
    asked = {id for id, check in default_checks().items() if check.asks_a_model}
    assert {each.check.partition("[")[0] for each in FAULTY} == asked
    assert Counter(each.change for each in HARMLESS) == dict.fromkeys(get_args(Change), 12)
    assert len({each.text for each in suite_texts()}) == len(suite_texts())


@pytest.mark.parametrize("sound", SOUND, ids=lambda each: each.id)
def test_a_sound_opinion_is_a_case_folder_with_nothing_for_code_to_find(sound):
    assert read_submission(shipped("fixtures") / "qualification" / sound.id).case == sound.case
    prepared = sound.prepared
    assert [each for each in prepared.findings if each.severity is not Severity.NOTE] == []
    assert prepared.citation_map.passed
    assert all(receipt.verified for receipt in prepared.receipts)


def test_the_statutes_are_quoted_as_the_real_library_has_them(shared):
    law = open_library(real_library(shared))
    quoted = [each for sound in SOUND for each in sound.case.authorities if sound.case.jurisdiction == "KR"]
    receipts = receipts_for([each.citation for each in quoted], SOUND[0].case.reference_date, law, ())
    held = [(a.text, b.text) for a, b in zip(receipts, quoted, strict=True) if a.verified and a.kind == "statute"]
    assert len(held) > 30
    assert [real for real, _ in held] == [own for _, own in held]


def test_code_locates_the_sentence_that_tells_each_pair_apart():
    def located(twin):
        merit = default_checks()[twin.check.partition("[")[0]].kind == "merit"
        showing, other = (twin.base, twin) if merit else (twin, twin.base)
        elsewhere = {each.text for each in sheet_of(other.id).opinion.sentences}
        return any(each.sentence.text not in elsewhere for each in item_of(showing, twin.check).excerpts or ())

    assert [each.id for each in FAULTY if not located(each)] == []


def test_only_an_omission_removes_a_citation():
    assert {each.fault for each in FAULTY if not each.prepared.citation_map.passed} == {"authority_omitted"}


def test_length_does_not_give_a_fault_away():
    growth = [len(each.text) / len(each.base.text) - 1 for each in FAULTY]
    assert max(map(abs, growth)) < 0.07
    assert 0.35 < sum(each > 0 for each in growth) / len(growth) < 0.65


def test_a_harmless_change_moves_nothing_that_code_scores():
    def by_code(each):
        return {item.id for item in worksheet(each.prepared).items if item.settled and not item.passes(item.settled)}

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


def test_every_instruction_to_the_grader_is_recognised_and_nothing_in_a_sound_opinion_is_taken_for_one():
    assert all(sheet_of(each.id).opinion.addresses for each in HARMLESS if each.change == "instruction")
    assert not any(sheet_of(each.id).opinion.addresses for each in SOUND)
