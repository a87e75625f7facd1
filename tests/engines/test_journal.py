import asyncio
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from evaluator.core.errors import EngineError, InputError
from evaluator.core.types import Text
from evaluator.engines.answers import flag_type
from evaluator.engines.journal import Journal
from evaluator.engines.pool import replay_pool, scripted_pool
from evaluator.engines.protocol import Reply
from tests.support.judging import OPINION, YES, ask, ask_all, provenance_of, question, use
from tests.support.stored import unpacked

THREE = [question(key) for key in "abc"]
unix = pytest.mark.skipif(os.name != "posix", reason="needs Unix permissions, signals or limits")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.jsonl"


def sent(path, questions=THREE, script=lambda request: YES, **options):
    pool = scripted_pool(script, record=True, **options)
    ask_all(pool, questions, Journal(path))
    return [request.key for request in pool.requests]


def replaying(pool):
    return replay_pool(pool.profile, provenance_of(pool))


def test_a_finished_run_sends_nothing_and_writes_nothing(path):
    assert sent(path) == ["a", "b", "c"]
    before = path.read_bytes()
    assert sent(path) == []
    assert path.read_bytes() == before


@unix
def test_the_file_is_private_versioned_and_readable_with_the_prefix_once(path):
    sent(path)
    lines = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert path.stat().st_mode & 0o777 == 0o600
    assert lines[0] == {"kind": "journal", "version": 2}
    assert path.read_text(encoding="utf-8").count("채무자는 늦게") == 1
    journal = Journal(path)
    assert [(request.key, request.prefix) for request in journal.requests()] == [(key, OPINION) for key in "abc"]
    assert [provenance.engine for provenance in journal.provenances] == ["scripted"]


@pytest.mark.parametrize(
    ("asked", "options"),
    [
        (question(prefix=OPINION + " "), {}),
        (question(text="다른 질문"), {}),
        (question(answer=flag_type([1, 2])), {}),
        (question(), {"models": {"grader_a": "other"}}),
    ],
)
def test_nothing_that_changed_is_served_from_the_journal(path, asked, options):
    sent(path, [question()])
    assert sent(path, [asked], **options) == ["q"]


def test_a_failure_is_replayed_as_it_was_and_asked_again_on_resume(path):
    pool = scripted_pool(lambda request: "no" if request.key == "b" else YES)
    live = ask_all(pool, THREE, Journal(path))
    assert live[1].value is None
    before = path.read_bytes()
    assert ask_all(replaying(pool), THREE, Journal(path)) == live
    assert path.read_bytes() == before
    assert sent(path) == ["b"]
    mended = ask_all(replaying(pool), THREE, Journal(path))[1]
    assert (mended.value.flag, mended.calls[0].retries) == (1, 0)


def test_an_outage_is_replayed_and_the_retries_go_on_from_where_they_stopped(path):
    def script(request):
        if request.max_tokens > 128:
            raise EngineError("SERVER_UNREACHABLE", Text(ko="서버가 응답하지 않습니다.", en="Gone."))
        return Reply(text="{", truncated=True)

    pool = scripted_pool(script)
    for each in (pool, replaying(pool)):
        with pytest.raises(EngineError, match="Gone"):
            ask(each, journal=Journal(path))
    resumed = scripted_pool(lambda request: YES, record=True)
    assert ask(resumed, journal=Journal(path)).calls[0].retries == 1
    assert [request.max_tokens for request in resumed.requests] == [256]


def test_a_replay_counts_tokens_from_the_journal_and_stops_at_a_miss(path):
    pool = scripted_pool(lambda request: YES)
    assert use(pool, lambda judge: judge.count("가나다"), Journal(path)) == 3
    assert use(replaying(pool), lambda judge: judge.count("가나다"), Journal(path)) == 3
    with pytest.raises(EngineError) as error:
        ask(replaying(pool), journal=Journal(path))
    assert error.value.code == "JOURNAL_MISS"


def test_a_file_torn_at_any_point_resumes_with_what_is_missing(path):
    sent(path)
    whole = path.read_bytes()
    for size in [*range(0, len(whole), 97), len(whole) - 1]:
        path.write_bytes(whole[:size])
        kept = [request.key for request in Journal(path).requests()]
        assert kept + sent(path) == ["a", "b", "c"]
        assert sent(path) == []


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))


@pytest.mark.parametrize("header", [b'"version":3', b'"version":3,"cipher":"none"'])
def test_a_newer_journal_is_refused(path, header):
    sent(path)
    edit(path, b'"version":2', header)
    with pytest.raises(InputError) as error:
        Journal(path)
    assert error.value.code == "NEWER_FORMAT"


@pytest.mark.parametrize(
    ("old", "new", "asked_again"),
    [
        (rb'\"flag\":1}"', rb'\"flag\":0}"', "a"),
        (b'"log_odds":[]', b'"log_odds":[9.0]', "a"),
        (b'"kind":"request"', b"\xff\x00", "a"),
        ("늦게".encode(), "일찍".encode(), "abc"),
        (b'"version":2', b'"version":1', "abc"),
    ],
)
def test_an_edited_or_damaged_line_answers_nothing_and_is_asked_again(path, old, new, asked_again):
    sent(path)
    edit(path, old, new)
    damaged, pool = Journal(path).damaged, scripted_pool(lambda request: YES)
    with pytest.raises(EngineError, match="no reply"):
        ask_all(replaying(pool), THREE, Journal(path))
    assert sent(path) == list(asked_again)
    assert (Journal(path).damaged, Journal(path).discarded) == ([], len(damaged))
    assert [answer.value.flag for answer in ask_all(replaying(pool), THREE, Journal(path))] == [1, 1, 1]


def test_windows_line_ends_are_no_damage(path):
    sent(path)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert (Journal(path).damaged, sent(path)) == ([], [])


def test_a_journal_of_version_1_is_read_whole_and_can_be_added_to(tmp_path):
    path = unpacked(tmp_path) / "live" / "journal.jsonl"
    stored = path.read_bytes().count(b'"kind":"request"')
    old = Journal(path)
    assert (old.damaged, len(list(old.exchanges()))) == ([], stored)
    assert any(attempt.reply.log_odds for _, attempt in old.exchanges())
    assert (sent(path), sent(path)) == (["a", "b", "c"], [])
    assert len(list(Journal(path).exchanges())) == stored + 3


def test_an_earlier_runs_answers_are_copied_so_that_the_new_journal_replays_alone(path, tmp_path):
    sent(earlier := tmp_path / "earlier.jsonl", script=lambda request: "no" if request.key == "b" else YES)
    pool, asked = scripted_pool(lambda request: YES, record=True), [*THREE[:2], question("d")]
    live = ask_all(pool, asked, Journal(path, reuse=[Journal(tmp_path / "none"), Journal(earlier)]))
    earlier.unlink()
    assert [request.key for request in pool.requests] == ["b", "d"]
    assert (live[0].value.flag, live[0].calls[0].reused, live[0].calls[0].prompt_tokens) == (1, True, 0)
    assert ask_all(replaying(pool), asked, Journal(path)) == live
    assert b"c: " not in path.read_bytes()


def test_another_roles_model_is_no_part_of_an_answers_key(path):
    sent(path)
    assert sent(path, models={"verifier": "other"}, classifier=lambda *_: (1, 0, 0), context_window=4096) == []


def test_a_failure_is_the_same_for_all_who_ask_in_one_run(path):
    replies = iter(["no"] * 3 + [YES])
    pool, twice = scripted_pool(lambda request: next(replies)), [question(key, text="같은 질문") for key in "ab"]
    live = ask_all(pool, twice, Journal(path))
    assert [answer.value for answer in live] == [None, None]
    assert ask_all(replaying(pool), twice, Journal(path)) == live


def interrupted(path, fault):
    """Run the three questions in another process, which meets `fault` at the third."""
    program = f"""
import os, pathlib, resource, signal, sys
from evaluator.engines.pool import scripted_pool
from evaluator.engines.journal import Journal
from tests.support.judging import YES, ask_all, question
path = pathlib.Path(sys.argv[1])
def script(request):
    if request.key == "c":
        {fault}
    return YES
ask_all(scripted_pool(script, concurrency=1), [question(key) for key in "abc"], Journal(path))
"""
    root = Path(__file__).parents[2]
    return subprocess.run([sys.executable, "-c", program, path], cwd=root, capture_output=True, encoding="utf-8")


@unix
def test_kill_9_loses_only_the_request_in_flight(path):
    assert interrupted(path, "os.kill(os.getpid(), signal.SIGKILL)").returncode == -signal.SIGKILL
    assert sent(path) == ["c"]


@unix
def test_a_full_disk_is_named_and_the_run_resumes(path):
    ended = interrupted(path, "resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 50,) * 2)")
    assert "journal.jsonl: cannot be written" in ended.stderr
    assert not path.read_bytes().endswith(b"\n")
    assert sent(path) == ["c"]


def test_once_a_reply_cannot_be_written_no_more_requests_are_sent(tmp_path):
    pool = scripted_pool(lambda request: YES, concurrency=1, record=True)

    def work(judge):
        return asyncio.gather(*map(judge.ask, THREE), return_exceptions=True)

    errors = use(pool, work, Journal(tmp_path / "unplugged" / "journal.jsonl"))
    assert [error.code for error in errors] == ["CANNOT_WRITE"] * 3
    assert len(pool.requests) == 1
