import asyncio
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from evaluator.core.errors import EngineError, InputError
from evaluator.engines.answers import flag_type
from evaluator.engines.journal import Journal
from evaluator.engines.pool import replay_pool, scripted_pool
from evaluator.engines.protocol import Reply
from tests.support.judging import OPINION, YES, ask, ask_all, provenance_of, question, use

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
    assert lines[0] == {"kind": "journal", "version": 1}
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
        (question(), {"context_window": 4096}),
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
            raise EngineError("SERVER_UNREACHABLE", "Gone.")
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


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (b'"version":1', b'"version":2', "NEWER_FORMAT"),
        (b'"version":1', b'"version":2,"cipher":"none"', "NEWER_FORMAT"),
        (b'"kind":"judge"', b'"kind":"jud', "JOURNAL_DAMAGED"),
        (b'"kind":"text","sha256":"', b'"kind":"text","sha256":"0', "JOURNAL_DAMAGED"),
        ("늦게".encode(), "일찍".encode(), "JOURNAL_DAMAGED"),
    ],
)
def test_a_newer_or_damaged_journal_is_refused(path, old, new, code):
    sent(path)
    path.write_bytes(path.read_bytes().replace(old, new, 1))
    with pytest.raises(InputError) as error:
        Journal(path)
    assert error.value.code == code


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
