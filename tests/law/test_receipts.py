from datetime import date

import pytest

from evaluator.core.files import sha256
from evaluator.law import notes
from evaluator.law.authority import SuppliedAuthority
from evaluator.law.receipts import authority_name, receipts_for, rechecks_for
from evaluator.law.source import NoLibrary, open_library
from tests.support.library import library_of, real_library, small_library, statute_files

DAY = date(2026, 2, 20)
SOURCED = {"source": "관보", "in_force_from": "2000-01-01"}


@pytest.fixture
def library():
    return open_library(small_library())


def receipt(name, source, *supplied, on=DAY):
    (only,) = receipts_for([name], on, source, [SuppliedAuthority(**fields) for fields in supplied])
    assert (only.marker is None) == only.verified
    return only


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("민법 390조", "민법 제390조"),
        ("민법390조2항", "민법 제390조"),
        ("「민법」 제390조 제1항", "민법 제390조"),
        ("민법 제390조(채무불이행과 손해배상)", "민법 제390조"),
        ("주임법 3조의2", "주택임대차보호법 제3조의2"),
        ("대법원 2009. 7. 9. 선고 2009다24842 판결", "대법원 2009다24842"),
        ("2012구단21928", "서울행정법원 2012구단21928"),
        (" UCC  § 2-712", "UCC § 2-712"),
        ("계약서\u00a0제5조", "계약서 제5조"),
    ],
)
def test_an_authority_has_one_name(library, typed, name):
    assert authority_name(typed, library) == name
    assert authority_name(name, library) == name


def test_a_library_receipt_holds_the_text_of_its_day(library):
    found = receipt("민법 제4조", library, on=date(2012, 6, 1))
    assert (found.id, found.title, found.text) == ("AUTH-4-HIST-20120601", "성년기", "만20세로 성년이 된다.")
    assert (found.verified, found.origin, found.sha256) == (True, "library", sha256(found.text))
    assert (found.in_force_from, found.in_force_until) == (date(1960, 1, 1), date(2013, 6, 30))


def test_ids_are_unique_and_one_authority_has_one(library):
    names = ["민법 제390조", "상법 제390조", "민법 390조", "민법 제3조의2", "계약서 제390조", "Hadley v. Baxendale"]
    ids = [found.id.removesuffix("-HIST-20260220") for found in receipts_for(names, DAY, library, [])]
    assert ids == ["AUTH-390", "AUTH-390.2", "AUTH-390", "AUTH-3-2", "AUTH-390.3", "AUTH-CLAUSE"]


@pytest.mark.parametrize(
    ("name", "on", "words"),
    [
        ("민법 제651조", DAY, "Deleted with effect from 2016-01-06"),
        ("민법 제1500조", DAY, "No version"),
        ("민법 제390조", date(1959, 1, 1), "only from 1960-01-01"),
        ("상법 제54조", DAY, "Not in the library"),
        ("민법 부칙 제4조", DAY, "its own 부칙"),
        ("대법원 2006다25745", DAY, "Exists, content unchecked"),
        ("대법원 2009다24842", date(2009, 7, 8), "after the reference date"),
        ("서울고등법원 2012구단21928", DAY, "Not in the library"),
        ("계약서 제5조", DAY, "no text"),
    ],
)
def test_an_unverified_receipt_says_why(library, name, on, words):
    found = receipt(name, library, on=on)
    assert not found.verified
    assert words in found.notes[0].en


def test_old_data_and_an_overruling_are_noted(library):
    assert "ends on 2026-03-17" in receipt("민법 제390조", library, on=date(2027, 1, 1)).notes[0].en
    found = receipt("대법원 84도748", library, {"citation": "84도748", "text": "판시", "source": "공보"})
    assert (found.verified, found.origin) == (True, "supplied")
    assert "2002도537" in found.notes[0].en


@pytest.mark.parametrize("with_decree", [True, False])
def test_a_decree_is_noted_only_when_not_at_hand(tmp_path, with_decree):
    acts = [(1, "2000-01-01", "2000-01-01", {"제1조 (이율)": "대통령령과 별표 1로 정한다."}, "")]
    files = statute_files("시험법", acts) | (statute_files("시험법 시행령", acts, "2") if with_decree else {})
    found = receipt("시험법 제1조", open_library(library_of(tmp_path, files)), on=date(2000, 1, 1))
    missing = ["별표 1"] if with_decree else ["대통령령", "별표 1"]
    assert found.notes == tuple(notes.DEFERS.format(what=what) for what in missing)


@pytest.mark.parametrize(
    ("fields", "doubts"),
    [
        (SOURCED, ()),
        (SOURCED | {"in_force_until": "2026-02-20"}, ()),
        (SOURCED | {"in_force_until": "2026-02-19"}, (notes.OTHER_DATES,)),
        (SOURCED | {"in_force_from": "2026-02-21"}, (notes.OTHER_DATES,)),
        (SOURCED | {"source": " "}, (notes.NO_SOURCE,)),
        ({}, (notes.NO_SOURCE, notes.NO_DATES)),
    ],
)
def test_a_supplied_text_needs_a_source_and_dates_that_cover_the_day(fields, doubts):
    found = receipt("UCC § 2-712", NoLibrary(), {"citation": "UCC  § 2-712", "text": "Cover.", **fields})
    assert (found.origin, found.text, found.notes, found.verified) == ("supplied", "Cover.", doubts, not doubts)


def test_supplied_versions_give_the_one_in_force_and_paragraphs_give_all():
    versions = [
        {"citation": "시험법 제1조", "text": str(y), **SOURCED, "in_force_from": f"{y}-01-01"}
        for y in (2020, 2000, 2030)
    ]
    assert receipt("시험법 제1조", NoLibrary(), *versions).text == "2020"
    paragraphs = [{"citation": f"시험법 제1조 제{n}항", "text": f"{n}항", **SOURCED} for n in (1, 2)]
    assert receipt("시험법 제1조", NoLibrary(), *paragraphs).text == "1항\n2항"


@pytest.mark.parametrize(
    ("text", "differs"),
    [
        ("제551조(해지, 해제와 손해배상) 계약의 해지 또는 해제는\n손해배상의 청구에", False),
        ("계약의 해제는 손해배상의", True),
    ],
)
def test_the_library_wins_over_a_supplied_text_and_says_so(library, text, differs):
    found = receipt("민법 제551조", library, {"citation": "민법 제551조", "text": text, **SOURCED})
    assert (found.origin, found.text) == ("library", receipt("민법 제551조", library).text)
    assert (notes.SUPPLIED_DIFFERS in found.notes) == differs


def test_a_case_cannot_revive_a_deleted_article_but_may_add_one_newer_than_the_data(library):
    assert not receipt("민법 제651조", library, {"citation": "민법 제651조", "text": "본문", **SOURCED}).verified
    added = {"citation": "민법 제1500조", "text": "본문", **SOURCED}
    assert not receipt("민법 제1500조", library, added, on=date(2027, 1, 1)).verified
    assert receipt("민법 제1500조", library, added | {"in_force_from": "2026-12-01"}, on=date(2027, 1, 1)).verified


def test_no_recheck_comes_from_the_receipts_own_source(library):
    assert rechecks_for(receipt("민법 제390조", library), library) == ()


def test_a_separate_copy_is_a_recheck_and_an_uncertain_text_is_not_verified(shared):
    library = open_library(real_library(shared))
    found = receipt("민법 제390조", library)
    (recheck,) = rechecks_for(found, library)
    assert (recheck.kind, recheck.sha256) == ("copy", found.sha256)
    assert "law.go.kr" in recheck.source and "legalize-kr" in found.source
    assert receipt("근로기준법 제55조", library, on=date(2020, 6, 1)).notes[0] == notes.UNCERTAIN
