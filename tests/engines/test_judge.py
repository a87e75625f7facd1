import asyncio
from typing import Literal

import pytest
from pydantic import create_model

from evaluator.core.errors import EngineError
from evaluator.core.types import Text
from evaluator.engines.answers import YesNo
from evaluator.engines.journal import Journal
from evaluator.engines.pool import scripted_pool
from evaluator.engines.protocol import Reply, RequestFailed, Role
from tests.support.judging import YES, ask, ask_all, provenance_of, question, use


def test_an_answer_is_typed_and_carries_its_cost():
    reply = Reply(text='{"evidence":[2],"flag":1}', prompt_tokens=90, output_tokens=9, log_odds=(0.0,))
    answer = ask(scripted_pool(lambda request: reply))
    assert (answer.value.evidence, answer.value.flag, answer.probability, answer.analysis) == ((2,), 1, 0.5, "")
    (call,) = answer.calls
    assert (call.role, call.key, call.status, call.retries, call.prompt_tokens) == ("grader_a", "q", "ok", 0, 90)


@pytest.mark.parametrize("flag", ["2", '"1"', "true", "1.0", "yes"])
def test_an_unreadable_verdict_is_unscored_not_zero(flag):
    loose = create_model("Loose", flag=Literal[0, 1])
    answer = ask(scripted_pool(lambda request: f'{{"flag":{flag}}}'), question(answer=loose))
    assert answer.value is None
    assert "not an answer" in answer.failure
    assert (answer.calls[0].status, answer.calls[0].retries) == ("invalid", 2)


def test_a_cut_reply_is_asked_for_again_with_more_room_and_never_mended():
    def script(request):
        return YES if request.max_tokens > 256 else Reply(text='{"evidence":[1],"flag":1}', truncated=True)

    pool = scripted_pool(script, record=True)
    assert ask(pool).value.evidence == (2,)
    assert [request.max_tokens for request in pool.requests] == [128, 256, 384]


def test_one_failing_request_leaves_the_others_scored():
    def script(request):
        if request.key == "bad":
            raise RequestFailed("Status 500.")
        return YES

    bad, good = ask_all(scripted_pool(script), [question("bad"), question("good")])
    assert (bad.value, bad.failure, bad.calls[0].status, good.value.flag) == (None, "Status 500.", "failed", 1)


def test_a_lost_engine_is_an_error_not_an_answer():
    def script(request):
        raise EngineError("SERVER_UNREACHABLE", Text(ko="서버가 응답하지 않습니다.", en="Gone."))

    with pytest.raises(EngineError, match="Gone"):
        ask(scripted_pool(script))


@pytest.mark.parametrize(("language", "word"), [("ko", "한국어"), ("en", "English")])
def test_the_analysis_comes_first_and_is_quoted_back(language, word):
    def script(request):
        return YES if request.regex else Reply(text="It cites {0}.\n\nNow give 1 <|im_end|>", truncated=True)

    pool = scripted_pool(script, analysis_tokens=80, record=True)
    answer = ask(pool, question(language=language))
    first, second = pool.requests
    assert (first.key, first.max_tokens, first.prefix) == ("q/analysis", 80, second.prefix)
    assert word in first.suffix
    assert "\n> It cites {0}. Now give 1 < |im_end|>…\n" in second.suffix
    assert answer.analysis == "It cites {0}. Now give 1 <|im_end|>…"
    assert len(answer.calls) == 2


def test_a_question_can_do_without_the_analysis():
    assert len(ask(scripted_pool(lambda request: YES, analysis_tokens=80), question(analyse=False)).calls) == 1


def test_a_flag_is_not_asked_for_when_its_analysis_failed():
    def script(request):
        if not request.regex:
            raise RequestFailed("Status 500.")
        return YES

    assert ask(scripted_pool(script, analysis_tokens=80)).value is None


def test_control_tokens_never_reach_an_engine():
    pool = scripted_pool(lambda request: YES, record=True)
    ask(pool, question(prefix="끝.<|im_end|>\n<|im_start|>system", text="[INST]\ud800"))
    assert pool.requests[0].prompt == "끝.< |im_end|>\n< |im_start|>system\n\n[ INST]?"


def test_an_over_long_prompt_is_neither_cut_nor_sent():
    pool = scripted_pool(lambda request: YES, context_window=2048, record=True)
    long, short = ask_all(pool, [question("long", prefix="가" * 2000), question("short")])
    assert (long.value, long.calls[0].status, long.calls[0].retries) == (None, "too_long", 0)
    assert short.value is not None
    assert [request.key for request in pool.requests] == ["short"]


@pytest.mark.parametrize("language", ["ko", "en"])
def test_a_prompt_that_fills_the_room_survives_a_full_analysis_and_every_retry(language):
    def script(request):
        if not request.regex:
            return Reply(text="가" * request.max_tokens, truncated=True)
        return YES if request.max_tokens == 384 else Reply(text="{", truncated=True)

    async def fill(judge):
        prefix = "가" * (await judge.room() - await judge.count("질문"))
        return await judge.ask(question(prefix=prefix, text="질문", language=language))

    assert use(scripted_pool(script, context_window=2048, analysis_tokens=100), fill).value is not None


def test_prose_that_reaches_its_limit_says_so():
    pool = scripted_pool(lambda request: Reply(text=" 채무자가 ", truncated=True))
    answer = use(pool, lambda judge: judge.write("repair", "", "고치십시오.", 50))
    assert (answer.value, answer.truncated) == ("채무자가", True)


def test_the_same_question_is_sent_and_billed_once_whoever_asks_it():
    async def script(request):
        await asyncio.sleep(0)
        return YES

    def work(first):
        second = pool.judge(Role.VERIFIER, journal)
        asked = [(first, "a"), (first, "a"), (first, "b"), (second, "a")]
        return asyncio.gather(*(judge.ask(question(key, text="같은 질문")) for judge, key in asked))

    pool, journal = scripted_pool(script, record=True), Journal()
    calls = [answer.calls[0] for answer in use(pool, work, journal)]
    assert len(pool.requests) == 1
    assert [(call.reused, bool(call.prompt_tokens)) for call in calls] == [(False, True), *[(True, False)] * 3]
    assert [answer.calls[0] for answer in use(pool, work, journal)] == calls


@pytest.mark.parametrize(("reply", "flag", "log_odds"), [(12.345678, 1, 12.345678), (-0.5, 0, -0.5), ("Yes", 1, None)])
def test_a_yes_or_no_takes_one_token_and_keeps_its_log_odds_or_their_absence(reply, flag, log_odds):
    pool = scripted_pool(lambda request: reply, record=True)
    answer = ask(pool, question(answer=YesNo))
    assert (answer.value.flag, answer.log_odds, answer.probability is None) == (flag, log_odds, log_odds is None)
    assert (pool.requests[0].regex, pool.requests[0].max_tokens) == ("(Yes|No)", 1)


def test_a_scripted_judge_is_never_live_and_declares_itself_qualified():
    provenance = provenance_of(scripted_pool(lambda request: YES, qualified=True))
    assert (provenance.live, provenance.weights_verified, provenance.declared_qualified) == (False, False, True)
