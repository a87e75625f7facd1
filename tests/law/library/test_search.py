import json
from datetime import date

import pytest

from evaluator.law.library.commands import search_library
from evaluator.law.vocabulary import legal_terms
from tests.support.library import library_of, small_library, small_sources


def hits(query, library=None, **options):
    return search_library(query, library=library or small_library(), **options).hits


@pytest.mark.parametrize(
    ("query", "article"),
    [
        ("채권자에게도 부주의가 있으면 참작하나요", "396"),
        ("특별한 사정으로 생긴 손해는 채무자가 알았을 때에만 배상합니다", "393"),
        ("과실 상계", "396"),
        ("민법 제551조", "551"),
    ],
)
def test_words_or_a_sentence_find_their_article(query, article):
    assert hits(query, kind="statute")[0].article == article


def test_the_passage_is_the_matching_paragraph():
    assert hits("미성년자 성폭력 소멸시효")[0].passage.startswith("③ 미성년자가")


@pytest.mark.parametrize(("day", "words"), [(date(2012, 1, 1), "만20세"), (date(2014, 1, 1), "19세")])
def test_an_article_comes_once_in_its_text_of_the_day(day, words):
    assert [words in hit.passage for hit in hits("성년이 되는 나이", as_of=day) if hit.article == "4"] == [True]


def test_what_was_deleted_or_not_yet_decided_is_not_found():
    assert hits("임대차 존속기간", as_of=date(2015, 1, 1))[0].article == "651"
    assert not hits("임대차 존속기간", as_of=date(2017, 1, 1))
    assert hits("통상손해", kind="case")[0].number == "2009다24842"
    assert not hits("통상손해", kind="case", as_of=date(2009, 1, 1))


def test_a_decision_leads_to_the_article_that_it_cites(tmp_path):
    head = "---\n사건번호: 2010다1\n법원명: 대법원\n선고일자: 2010-01-05\n---\n"
    decision = f"{head}## 판시사항\n안전배려\n## 참조조문\n민법 제390조"
    path = library_of(tmp_path, small_sources() | {"a.md": decision})
    assert [hit.article for hit in hits("안전배려", path, kind="statute")] == ["390"]


@pytest.mark.parametrize(
    "query", ['"과실상계', "과실상계 AND NOT (", "title:과실상계*", "과실상계'; DROP TABLE laws --", "과실상계\0"]
)
def test_a_query_is_text_and_never_syntax(query):
    assert hits(query)[0].article == "396"


def test_each_query_gets_its_line(run):
    result = run("library", "search", "과실상계", "?!", " ", "--top", "1", "--json", "--library", small_library())
    found, nothing, refused = map(json.loads, result.stdout.splitlines())
    assert [(hit["citation"], hit["title"]) for hit in found["hits"]] == [("민법 제396조", "과실상계")]
    assert (nothing["hits"], refused["error"]["code"], result.exit_code) == ([], "BAD_QUERY", 2)


def test_everyday_words_give_legal_terms():
    assert {"임대인", "차임"} <= set(legal_terms("집주인이 월세를 올린대요"))
