"""`--server`, on a stand-in that has each fault that others met."""

import asyncio
import json
import math
import socket
import threading
import time
from datetime import UTC, datetime

import pytest

from evaluator.core.errors import EngineError, InputError
from evaluator.engines.answers import YesNo
from evaluator.engines.journal import Journal
from evaluator.engines.pool import open_models
from evaluator.engines.protocol import Role
from evaluator.engines.vllm import client, connection
from evaluator.engines.vllm.address import permitted_address
from tests.support.judging import ask, ask_all, provenance_of, question, use
from tests.support.stand_in import HANG_UP, NO, PROBE, completion, stand_in


@pytest.fixture(autouse=True)
def _no_waiting_and_no_key(monkeypatch):
    monkeypatch.setattr(connection, "SECONDS_TO_BACK_OFF", 0)
    monkeypatch.delenv("VLLM_API_KEY", raising=False)


def on(server, profile="tiny", **options):
    return open_models(profile, server=server.url, **options)


def error_of(server):
    with pytest.raises(EngineError) as error:
        ask(on(server))
    assert "\n" not in error.value.message
    return error.value.code


def test_a_request_is_one_user_turn_under_a_regex_with_nothing_cut():
    digit = {"token": "0", "logprob": 0, "top_logprobs": [{"token": d, "logprob": math.log(0.5)} for d in "01"]}
    tokens = [{"token": '{"evidence":[1],"flag":', "logprob": 0}, digit, {"token": "}", "logprob": 0}]
    with stand_in(lambda body: completion('{"evidence":[1],"flag":0}', logprobs=tokens)) as server:
        answer = ask(on(server))
    (body,) = server.questions
    assert [message["role"] for message in body["messages"]] == ["user"]
    assert list(body["structured_outputs"]) == ["regex"]
    assert (body["model"], body["temperature"], "truncate_prompt_tokens" in body) == ("any", 0, False)
    assert (answer.probability, answer.calls[0].model, answer.calls[0].cached_tokens) == (0.5, "any", 64)


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        ("Hello! How can I help?", "CONSTRAINT_IGNORED"),
        ('{ "probe": 7391' + " " * 50, "CONSTRAINT_IGNORED"),
        (completion(None), "REASONING_PARSER"),
        ("{" + PROBE, "REASONING_PARSER"),
        (500, "SERVER_FAILED"),
        (404, "SERVER_FAILED"),
        ({"hello": "world"}, "SERVER_FAILED"),
    ],
)
def test_the_probe_stops_a_faulty_server_before_any_client_text(reply, code):
    with stand_in(probe=lambda body: reply) as server:
        assert error_of(server) == code
    assert server.questions == []


def test_null_content_in_the_middle_of_a_run_is_named():
    with stand_in(lambda body: completion(None)) as server:
        assert error_of(server) == "REASONING_PARSER"


def test_finish_reason_is_read_and_a_cut_reply_gets_more_room():
    with stand_in(lambda body: NO if body["max_completion_tokens"] > 128 else completion('{"evid', "length")) as server:
        answer = ask(on(server))
    assert (answer.value.flag, answer.calls[0].retries, answer.calls[0].prompt_tokens) == (0, 1, 200)


@pytest.mark.parametrize("fault", [500, 408, HANG_UP, {"choices": []}, completion(NO, "abort"), NO + "\n\n\n"])
def test_a_passing_fault_is_retried_and_a_lasting_one_is_unscored(fault):
    replies = iter([fault, NO, fault, fault, fault])
    with stand_in(lambda body: next(replies)) as server:
        assert ask(on(server)).value.flag == 0
        assert ask(on(server)).value is None


@pytest.mark.parametrize("status", [400, 413, 422, 501])
def test_what_cannot_succeed_is_not_retried(status):
    with stand_in(lambda body: status) as server:
        assert ask(on(server)).calls[0].status == "refused"
    assert len(server.questions) == 1


def test_a_busy_server_is_waited_for_longer_each_time_and_as_long_as_it_asks(monkeypatch):
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(connection, "SECONDS_TO_BACK_OFF", 0.5)
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: (seconds and pauses.append(seconds)) or sleep(0))
    replies = iter([503, 503, 429, 502, (503, {}, ("Retry-After", "40")), NO])
    with stand_in(lambda body: next(replies)) as server:
        answer = ask(on(server))
    assert (answer.value.flag, answer.calls[0].retries) == (0, 0)
    assert pauses == [pytest.approx(least + 0.25, abs=0.25) for least in (0.5, 1, 2, 4, 40)]


@pytest.mark.parametrize(
    ("header", "seconds"), [("7", 7), ("Fri, 20 Feb 2026 00:00:30 GMT", 30), ("soon", 0), ("-1", 0), ("", 0)]
)
def test_retry_after_is_seconds_or_a_date(header, seconds):
    assert connection.retry_after(header, datetime(2026, 2, 20, tzinfo=UTC)) == seconds


@pytest.mark.parametrize(("fault", "most"), [(503, 3), ((503, {}, ("Retry-After", "86400")), 1), (500, 12), (400, 12)])
def test_a_server_that_keeps_failing_is_an_outage_that_stops_every_request(monkeypatch, fault, most):
    monkeypatch.setattr(connection, "SECONDS_BUSY", 0)
    with stand_in(lambda body: fault) as server:
        pool, many = on(server, concurrency=1), [question(str(n)) for n in range(40)]
        answers = use(pool, lambda judge: asyncio.gather(*map(judge.ask, many), return_exceptions=True))
    assert (pool.outage.code, answers[-1].code, len(server.questions)) == ("SERVER_FAILED", "SERVER_FAILED", most)


def test_counting_tokens_is_retried_like_the_rest():
    with stand_in() as server:
        server.tokenize_faults = [503, 500, HANG_UP]
        assert use(on(server), lambda judge: judge.count("가나다")) == 3


def test_a_yes_or_no_is_one_token_and_tokens_of_one_text_are_summed():
    options = [{"token": token, "logprob": math.log(p)} for token, p in [("Y", 0.4), ("No", 0.25), ("Y", 0.35)]]
    first = {"token": "Y", "logprob": 0, "top_logprobs": [*options, {"token": "N", "logprob": -9999}]}
    with stand_in(lambda body: completion("Y", "length", [first])) as server:
        answer = ask(on(server), question(answer=YesNo))
    assert (answer.value.flag, answer.probability) == (1, pytest.approx(0.75))
    assert (server.questions[0]["max_completion_tokens"], "max_tokens" in server.questions[0]) == (1, False)


def test_a_held_pool_salts_each_run_and_finds_the_server_again_after_an_outage():
    async def run(pool):
        async with pool:
            judge = pool.judge(Role.GRADER_A, Journal())
            return [(await judge.ask(question(key))).calls[0].model for key in "ab"]

    with stand_in(models=["before"]) as server, on(server) as pool:
        assert pool.run(run(pool)) == pool.run(run(pool)) == ["before"] * 2
        salts = [body["cache_salt"] for body in server.questions]
        assert salts[0] == salts[1] != salts[2] == salts[3]
        assert server.routes.count("/v1/chat/completions") == len(salts) + 1, "one probe"
        server.die()
        with pytest.raises(EngineError, match="Cannot reach"):
            pool.run(run(pool))
        with stand_in(models=["after"], port=server.server_port):
            assert pool.run(run(pool)) == ["after"] * 2


def test_a_prompt_that_the_server_finds_too_long_is_unscored_and_not_sent_again():
    refusal = (400, {"error": {"message": "This model's maximum context length is 8192 tokens."}})
    with stand_in(lambda body: refusal) as server:
        assert ask(on(server)).calls[0].status == "too_long"
    assert len(server.questions) == 1


def test_the_servers_own_window_counts_and_a_shared_prefix_is_counted_once():
    with stand_in(window=2048) as server:
        fitting = [question(str(n), prefix="가" * 1500, text=f"질문 {n}") for n in range(10)]
        assert all(answer.value for answer in ask_all(on(server), fitting))
        assert server.routes.count("/tokenize") == 1
        assert ask(on(server), question(prefix="가" * 1900)).calls[0].status == "too_long"
    assert len(server.questions) == 10


def test_requests_run_together_up_to_the_limit():
    barrier, guard, in_flight, seen = threading.Barrier(3), threading.Lock(), set(), []

    def answer(body):
        with guard:
            in_flight.add(id(body))
            seen.append(len(in_flight))
        if len(seen) > 1:
            barrier.wait(10)
        in_flight.remove(id(body))
        return NO

    with stand_in(answer) as server:
        answers = ask_all(on(server, concurrency=3), [question(str(n)) for n in range(7)])
    assert all(answer.value for answer in answers)
    assert (seen[:2], max(seen)) == ([1, 1], 3)


def test_a_server_that_dies_is_an_error_and_the_run_resumes(tmp_path):
    questions, path = [question(key, text=key) for key in "abc"], tmp_path / "journal.jsonl"

    def answer(body):
        if len(server.questions) < 2:
            return NO
        server.die()
        return HANG_UP

    with stand_in(answer) as server, pytest.raises(EngineError, match=r"Cannot reach http://127\.0\.0\.1"):
        ask_all(on(server, concurrency=1), questions, Journal(path))
    with stand_in() as again:
        ask_all(on(again), questions, Journal(path))
        assert sorted(body["messages"][0]["content"][-1] for body in again.questions) == ["b", "c"]
        again.routes.clear()
        ask_all(on(again), questions, Journal(path))
        assert "/v1/chat/completions" not in again.routes


def test_a_server_that_hangs_is_given_up(monkeypatch):
    monkeypatch.setattr(client, "SECONDS_TO_REPLY", 0.5)
    with stand_in(lambda body: time.sleep(1) or HANG_UP) as server:
        assert error_of(server) == "SERVER_UNREACHABLE"


def test_proxy_variables_are_ignored(monkeypatch):
    with stand_in() as proxy, stand_in() as server:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert ask(on(server)).value is not None
    assert proxy.routes == []


def test_a_redirect_is_never_followed():
    with stand_in() as elsewhere, stand_in(redirect=elsewhere.url) as server:
        assert error_of(server) == "SERVER_REDIRECTED"
    assert elsewhere.routes == []


def test_the_key_comes_from_the_environment(monkeypatch):
    with stand_in(key="secret") as server:
        assert error_of(server) == "SERVER_KEY"
        monkeypatch.setenv("VLLM_API_KEY", "비밀")
        assert error_of(server) == "SERVER_KEY"
        monkeypatch.setenv("VLLM_API_KEY", "secret\r\n")
        assert ask(on(server)).value is not None


def test_the_provenance_says_what_is_really_served_and_that_it_is_unverified():
    with stand_in(models=["house-model"]) as server, stand_in(models=["other"]) as other:
        pool = on(server, "panel")
        provenance = provenance_of(pool)
        assert provenance.digest != provenance_of(on(other, "panel")).digest
    assert {(model.repo, model.lock_digest) for model in provenance.models.values()} == {("house-model", None)}
    assert (provenance.live, provenance.weights_verified, provenance.engine_version) == (True, False, "0.32.0")
    assert "could not be verified" in provenance.note.en
    assert pool.model_of("grader_a") == pool.model_of("grader_b")
    assert "/v1/chat/completions" not in server.routes


def test_among_several_models_the_profiles_is_taken_and_none_is_guessed():
    with stand_in(models=["a", "tiny"]) as server:
        assert ask(on(server)).calls[0].model == "tiny"
    with stand_in(models=["a", "b"]) as server:
        assert error_of(server) == "MODEL_NOT_SERVED"


def test_doctor_probes_a_server(run):
    def checks(server):
        result = run("doctor", "--profile", "tiny", "--server", server.url, "--json")
        return result.exit_code, {check["name"]: check["status"] for check in json.loads(result.stdout)["checks"]}

    with stand_in() as server:
        assert checks(server) == (0, {"server": "ok", "weights": "warning", "library": "warning"})
    with stand_in(probe=lambda body: "Hello") as server:
        assert checks(server) == (1, {"server": "failed", "library": "warning"})


@pytest.fixture
def no_network(monkeypatch):
    """The addresses below are only ever parsed."""
    for name in ("getaddrinfo", "socket"):
        monkeypatch.setattr(socket, name, lambda *args, **options: pytest.fail("the network was touched"))


@pytest.mark.parametrize(
    ("given", "allowed", "base"),
    [
        ("http://127.0.0.1:8000", [], "http://127.0.0.1:8000/"),
        (" 127.0.0.1:8000/v1/ ", [], "http://127.0.0.1:8000/"),
        ("http://[::1]:8000/llm/v1", [], "http://[::1]:8000/llm/"),
        ("https://GPU.example:8443/v1", ["gpu.EXAMPLE"], "https://gpu.example:8443/"),
        ("gpu.example:8000", ["http://gpu.example:8000"], "http://gpu.example:8000/"),
        ("http://[2001:db8::1]:8000", ["2001:db8::1"], "http://[2001:db8::1]:8000/"),
    ],
)
def test_an_address_is_read_as_people_type_it(no_network, given, allowed, base):
    assert str(permitted_address(given, allowed)) == base


def test_localhost_is_loopback():
    with stand_in() as server:
        assert ask(open_models("tiny", server=f"localhost:{server.server_port}/v1")).value is not None


@pytest.mark.parametrize(
    ("given", "allowed", "code"),
    [
        ("http://192.0.2.1:8000", [], "HOST_NOT_ALLOWED"),
        ("http://gpu.example", ["other.example"], "HOST_NOT_ALLOWED"),
        ("http://gpu.example:8000", ["gpu.example:9000"], "HOST_NOT_ALLOWED"),
        ("http://127.0.0.1.example", [], "HOST_NOT_ALLOWED"),
        ("http://localhost.example", [], "HOST_NOT_ALLOWED"),
        ("http://0.0.0.0:8000", [], "HOST_NOT_ALLOWED"),
        ("http://127.0.0.1@gpu.example", [], "BAD_ADDRESS"),
        ("ftp://127.0.0.1", [], "BAD_ADDRESS"),
        ("http://127.0.0.1:port", [], "BAD_ADDRESS"),
        ("http://127.0.0.1:99999", [], "BAD_ADDRESS"),
        ("", [], "BAD_ADDRESS"),
    ],
)
def test_any_other_host_is_refused_before_a_look_up_or_a_connection(no_network, given, allowed, code):
    with pytest.raises(InputError) as error:
        open_models("tiny", server=given, allow_hosts=allowed)
    assert error.value.code == code
