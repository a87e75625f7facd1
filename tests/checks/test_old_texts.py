"""The oldest versions of a law are set out otherwise than today's, and must accuse no one for it."""

from datetime import date

import pytest

from evaluator.checks.inspection import inspect
from evaluator.documents.reader import document_from_text
from evaluator.law.source import open_library
from tests.support.library import library_of, statute_files

ARTICLES = {
    "제1조 (기간)": "신고는 3월 내에 한다.\n\n전항의 기간은 불변기간으로 한다.",
    "제2조 (면제)": "다음의 자는 면제한다.\n\n1. 다음에 게기하는 자 (가) 농민 (나) 어민",
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    files = statute_files(
        "시험신고법", [(1, "1948-05-02", "1948-05-02", {}, ""), (2, "1960-04-04", "1960-07-01", ARTICLES, "")]
    )
    first = next(iter(files))
    files[first] = files[first].replace("## 부칙", "본 영은 전시의 비상 조치를 폐지함을 목적으로 함.\n\n## 부칙")
    return open_library(library_of(tmp_path_factory.mktemp("old"), files))


@pytest.mark.parametrize(
    ("text", "year", "codes"),
    [
        ("이 사건에는 「시험신고법」이 적용된다.", 2026, []),
        ("시험신고법 제1조를 본다.", 1955, ["UNVERIFIED"]),
        ("시험신고법 제1조 제2항을 본다.", 2026, ["UNVERIFIED"]),
        ("시험신고법 제1조 제3항을 본다.", 2026, ["ARTICLE_NOT_FOUND"]),
        ("시험신고법 제2조 제1호 (나)목을 본다.", 2026, ["UNVERIFIED"]),
        ("시험신고법 제2조 제1호 (다)목을 본다.", 2026, ["ARTICLE_NOT_FOUND"]),
    ],
)
def test_what_the_source_does_not_number_is_never_called_wrong(library, text, year, codes):
    day = date(year, 3, 2)
    result = inspect(document_from_text(text), as_of=day, source=library, today=date(2026, 3, 2), language="en")
    assert [each.code for each in result.findings] == codes


@pytest.mark.parametrize(
    ("rule", "claim"),
    [
        ("구금일수의 1일은 징역의 기간의 1일로 계산한다.", "구금일수 105일을 징역의 기간에 산입한다"),
        ("취득세는 표준세율에 중과기준세율의 100분의 400을 합한 세율을 적용한다.", "취득세는 12%의 세율을 적용한다"),
    ],
)
def test_a_unit_of_account_or_a_multiplier_is_not_the_figure_that_applies(tmp_path, rule, claim):
    files = statute_files("시험신고법", [(1, "1960-04-04", "1960-07-01", {"제1조 (계산)": rule}, "")])
    source, day = open_library(library_of(tmp_path, files)), date(2026, 3, 2)
    document = document_from_text(f"시험신고법 제1조에 따르면 {claim}.")
    assert inspect(document, as_of=day, source=source, today=day, language="en").findings == ()
