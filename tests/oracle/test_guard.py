import asyncio
import pickle

import pytest

from evaluator.core.errors import InputError
from evaluator.law.source import NoLibrary
from evaluator.oracle.guard import Oracle
from evaluator.oracle.model import MAX_CHARACTERS, AnswerRejected, ForcedAnswer, TermMismatchException
from evaluator.oracle.term_list import build_lexicon
from tests.support.clauses import CIVIL_390, CIVIL_398_4, LEASE, LEASE_RULE, PROVISO_390, RULE_390, forced, sources

SWAPPED = CIVIL_398_4.replace("손해배상액의 예정", "예상되는 페널티")
CLAUSE = "을은 경업금지 의무를 진다."


def test_a_swapped_term_raises_term_mismatch_exception():
    with pytest.raises(TermMismatchException, match="손해배상액의 예정") as raised:
        Oracle().enforce(sources(CIVIL_398_4), SWAPPED)
    assert pickle.loads(pickle.dumps(raised.value)).verdict == raised.value.verdict


def test_any_other_rejection_raises_the_base_class():
    assert Oracle().enforce(sources(CIVIL_390), CIVIL_390).passed
    with pytest.raises(AnswerRejected) as raised:
        Oracle().enforce(sources(CIVIL_390), RULE_390)
    assert (type(raised.value), raised.value.code) == (AnswerRejected, "PROVISO_DROPPED")


def test_messages_are_in_the_sources_language_unless_another_is_asked_for():
    assert "exception is missing" in Oracle().check(sources(LEASE), LEASE_RULE).feedback
    assert "단서가 빠졌습니다" in Oracle(language="ko").check(sources(LEASE), LEASE_RULE).feedback


@pytest.mark.parametrize(
    ("given", "answer", "problem"),
    [
        (sources(" "), "답", "sources.0.text"),
        (sources(CLAUSE) * 2, "답", "same id"),
        ([{"id": "s1", "text": CLAUSE, "sha265": "0"}], "답", "write 'sha256'"),
        (sources(CLAUSE), {"explanation": "답"}, "'answer.legal_clause_exact_quote' is missing"),
        (sources(CLAUSE), forced(CLAUSE) | {"advice": "unchecked"}, "answer.advice"),
        (sources(CLAUSE), '{"legal_clause_exact_quote": "을은', "not valid JSON"),
        (sources(CLAUSE), "가" * MAX_CHARACTERS, "limit of 200,000"),
    ],
    ids=range(7),
)
def test_unusable_input_is_refused_with_its_cause(given, answer, problem):
    with pytest.raises(InputError, match=problem):
        Oracle().check(given, answer)


def test_the_loop_feeds_back_the_sources_words_until_the_answer_passes():
    heard = []

    def generate(feedback):
        heard.append(feedback)
        return CIVIL_390 if PROVISO_390 in feedback else RULE_390

    result = Oracle().correct(iter(sources(CIVIL_390)), generate)
    assert (result.answer, result.verdict, len(result.rejected)) == (CIVIL_390, "PASS", 1)
    assert heard == ["", result.rejected[0].feedback]


def test_what_never_passes_is_never_returned():
    result = Oracle().correct(sources(CIVIL_390), lambda _: RULE_390, attempts=4)
    assert (result.answer, result.verdict, len(result.rejected)) == (None, "REJECT", 4)


def test_the_loop_takes_an_async_generator_and_asks_again_for_a_malformed_answer():
    drafts = iter([{"explanation": "답"}, None, forced(CIVIL_390)])

    async def generate(_):
        return next(drafts)

    result = asyncio.run(Oracle().correct_async(sources(CIVIL_390), generate))
    assert result.answer == ForcedAnswer(**forced(CIVIL_390))
    assert [each.violations[0].code for each in result.rejected] == ["MALFORMED_ANSWER"] * 2


def test_the_loop_does_not_ask_again_where_no_answer_could_pass():
    result = Oracle().correct([{"id": "s1", "text": CLAUSE, "sha256": "0" * 64}], lambda _: CLAUSE)
    assert (result.answer, len(result.rejected)) == (None, 1)


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("terms.txt", "# ours\r\n경업금지 의무 = 딴 일 안 하기, 한눈팔지 않기\r\n", "utf-8-sig"),
        ("terms.txt", "경업금지 의무\t딴 일 안 하기\n", "cp949"),
        ("terms.csv", 'Term;Paraphrases\n경업금지 의무;"한눈팔지 않기, 딴 일 안 하기"\n', "utf-16"),
    ],
)
def test_a_firms_list_adds_terms_and_paraphrases(tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(content.encode(encoding))
    answer = forced(CLAUSE, "딴 일 안 하기로 한 것입니다.")
    assert Oracle().check(sources(CLAUSE), answer).passed
    [violation] = Oracle(terms=tmp_path / name).check(sources(CLAUSE), answer).violations
    assert violation.expected == "경업금지 의무"


def test_a_listed_phrase_must_stand_whole():
    answer = "을은 경업금지에 관한 의무를 진다."
    assert Oracle().check(sources(CLAUSE), answer).passed
    assert not Oracle(terms=["경업금지 의무"]).check(sources(CLAUSE), answer).passed


def test_a_library_adds_its_titles_but_no_everyday_word():
    class Library(NoLibrary):
        def terms(self, law):
            return ("경업금지 의무", "방법")

    terms = build_lexicon(Library(), None).terms
    assert "경업금지의무" in terms
    assert "방법" not in terms
