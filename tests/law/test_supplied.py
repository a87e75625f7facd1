from datetime import date

import pytest

from evaluator.law.authority import SuppliedAuthority
from evaluator.law.source import NoLibrary, open_library
from evaluator.law.supplied import with_supplied
from tests.support.library import small_library

DAY = date(2026, 2, 20)


def overlay(*authorities, library=None):
    supplied = [SuppliedAuthority(citation=citation, text=text, **dict(*more)) for citation, text, *more in authorities]
    return with_supplied(library or NoLibrary(), supplied)


@pytest.mark.parametrize(
    "text",
    [
        "제5조(신고) ① 다음을 신고한다.\n  1. 성명\n  2. 2020. 1. 1. 이후의 주소\n② 서면으로 한다. <개정 2020. 1. 1.>",
        "제5조(신고) ①다음을 신고한다. 1. 성명 2. 2020. 1. 1. 이후의 주소 ②서면으로 한다.",
    ],
)
def test_plain_text_becomes_a_tree(text):
    wording = overlay(("시험법 제5조", text)).article("시험법", "5").on(DAY)
    assert wording.title == "신고"
    assert wording.body.full_text == "① 다음을 신고한다.\n1. 성명\n2. 2020. 1. 1. 이후의 주소\n② 서면으로 한다."


def test_a_law_known_only_from_the_case_is_partial():
    source = overlay(("시험법 제5조", "본문", {"title": "신고"}), ("시험법 제7조", "본문"), ("계약서 제1조", "본문"))
    assert source.law("시험 법").partial
    assert source.article("시험법", "6") is None
    assert source.law_names("시험법 제6조와 계약서") == ("시험법",)
    assert [heading.number for heading in source.neighbours("시험법", "5", DAY)] == ["7"]
    assert source.terms(None) == ("신고",)


def test_provisions_supplied_one_by_one_take_their_places():
    source = overlay(
        ("시험법 제5조 제2항", "둘째"), ("시험법 제5조 제3항 제2호", "호"), ("시험법 제6조 제1호 다목", "목")
    )
    wording = source.article("시험법", "5").on(DAY)
    assert wording.excerpt
    assert (wording.body.find("2").text, wording.body.find("3", "2").text) == ("둘째", "호")
    assert source.article("시험법", "6").provision_on(DAY, None, "1", "다").text == "목"


def test_a_version_ends_when_the_next_begins():
    versions = [
        ("시험법 제5조", text, {"in_force_from": f"{year}-01-01"}) for text, year in (("새", 2020), ("옛", 2000))
    ]
    article = overlay(*versions).article("시험법", "5")
    assert [article.provision_on(date(year, 1, 1)).text for year in (2019, 2020)] == ["옛", "새"]


def test_the_library_keeps_its_own_text_and_gains_a_decisions():
    library = open_library(small_library())
    source = overlay(
        ("민법 제390조", "다른 글"), ("2009다24842", "다른 글"), ("대법원 84도748", "판시"), library=library
    )
    assert not source.law("민법").partial
    assert source.article("민법", "390") == library.article("민법", "390")
    assert source.decisions("2009다24842") == library.decisions("2009다24842")
    (decision,) = source.decisions("84도748")
    assert "판시" in decision.text
    assert decision.overruled


@pytest.mark.parametrize(("since", "known"), [("2000-01-01", False), ("2026-12-01", True)])
def test_a_case_adds_an_article_to_a_library_law_only_past_the_data(since, known):
    source = overlay(("민법 제1500조", "본문", {"in_force_from": since}), library=open_library(small_library()))
    assert (source.article("민법", "1500") is not None) == known
