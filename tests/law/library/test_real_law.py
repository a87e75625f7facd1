"""The real statutes, on the days around their real changes."""

import tarfile
from datetime import date

import pytest

from evaluator.law.library.importer import import_library
from evaluator.law.source import open_library
from tests.support.library import real_library

day = date.fromisoformat


@pytest.fixture
def library(shared):
    return open_library(real_library(shared))


@pytest.mark.parametrize(
    ("law", "address", "on", "words"),
    [
        ("민법", "4", "2013-06-30", "만20세"),
        ("민법", "4", "2013-07-01", "19세"),
        ("민법", "390", "2026-02-20", "때에는 채권자는"),
        ("민법", "651", "2016-01-05", "20년"),
        ("민법", "651", "2016-01-06", "삭제"),
        ("민법", "766 3", "2020-10-19", None),
        ("민법", "766 3", "2020-10-20", "미성년자"),
        ("민법", "778", "2007-12-31", "호주"),
        ("민법", "778", "2008-01-01", "삭제"),
        ("민법", "1004의2", "2025-12-31", None),
        ("민법", "1004의2", "2026-01-01", "상속권 상실"),
        ("이자제한법", "2", "2000-01-01", None),
        ("이자제한법", "2 1", "2011-10-25", "40퍼센트"),
        ("이자제한법", "2 1", "2011-10-26", "30퍼센트"),
        ("이자제한법", "2 1", "2014-07-15", "25퍼센트"),
        ("주택임대차보호법", "6 1", "2020-08-15", "1개월 전까지"),
        ("주택임대차보호법", "6 1", "2020-12-10", "2개월 전까지"),
        ("주택임대차보호법", "6의3", "2020-08-15", "계약갱신"),
        ("근로기준법", "26 1 1", "2019-01-14", None),
        ("근로기준법", "26 1 1", "2019-01-15", "3개월 미만"),
        ("근로기준법", "76의2", "2019-07-15", None),
        ("근로기준법", "2 1 7", "2017-01-01", "소정"),
        ("근로기준법", "2 1 8", "2026-02-20", "소정"),
        ("근로기준법", "2 1 6", "2019-01-01", "평균임금"),
        ("민사소송법", "288", "2002-07-01", "자백"),
        ("행정기본법", "2 1 1 가", "2026-02-20", "법률 및 대통령령"),
        ("헌법", "1 1", "1988-02-25", "민주공화국"),
    ],
)
def test_a_provision_has_the_text_of_its_day(library, law, address, on, words):
    number, *inside = address.split()
    article = library.article(law, number)
    provision = article.provision_on(day(on), *inside)
    assert words in provision.full_text if words else provision is None
    assert article.sure_on(day(on), *inside)


def test_a_start_by_size_of_employer_is_in_doubt_and_says_why(library):
    article = library.article("근로기준법", "55")
    assert [article.sure_on(day(on), "2") for on in ("2019-12-31", "2020-06-01", "2022-01-01")] == [True, False, True]
    assert "상시 300명 이상" in article.on(day("2020-06-01")).application[0]


def test_a_change_carries_its_rule_of_application(library):
    (clause,) = library.article("주택임대차보호법", "6").on(day("2020-12-10")).application
    assert "최초로 체결되거나 갱신된 임대차부터" in clause


def test_total_rewrites_are_known(library):
    assert [act.number for act in library.law("민사소송법").amendments if act.rewrite] == ["6626"]


def test_the_markdown_and_json_importers_agree_on_every_article_of_the_civil_code(shared, tmp_path):
    law, on = shared / "data" / "law", day("2026-03-17")
    with tarfile.open(law / "statutes.tar.xz") as archive:
        (tmp_path / "법률.md").write_bytes(archive.extractfile(f"statutes/민법/법률@{on}.md").read())

    def articles(source):
        import_library(source, library=tmp_path / source.suffix)
        library = open_library(tmp_path / source.suffix)
        numbers = [number for (number,) in library.rows("SELECT number FROM texts")]
        return {n: library.article("민법", n).on(on).model_dump(include={"title", "body"}) for n in numbers}

    from_markdown = articles(tmp_path / "법률.md")
    assert len(from_markdown) == 1193
    assert from_markdown == articles(law / "api" / "law-MST284415-민법.json")


def test_the_json_copy_vouches_for_a_text_only_where_it_has_that_text(library):
    assert library.copies("민법", "4", day("2026-02-20")) == ("민법 (법률 제21454호, 2026-03-17 공포), law.go.kr",)
    assert library.copies("민법", "4", day("2010-01-01")) == ()
    assert library.copies("행정기본법", "2", day("2026-02-20")) == ()
