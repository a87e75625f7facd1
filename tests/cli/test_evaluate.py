import json
import socket
import subprocess
import sys
import time

import pytest

from evaluator.cli import COMMANDS
from tests.support.panel import FIXTURE, case_folder, case_with, saying_no
from tests.support.stand_in import stand_in


@pytest.fixture
def url():
    with stand_in(saying_no) as server:
        yield server.url


@pytest.fixture
def dead():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def evaluate(run, tmp_path):
    return lambda case, server, *more: run(
        "evaluate", case, "--mode", "quick", "--profile", "tiny", "--server", server, "--out", tmp_path / "run", *more
    )


def test_a_live_run_says_that_its_score_is_unproven_and_a_low_score_is_status_0(evaluate, url):
    outcome = evaluate(FIXTURE, url, "--lang", "en")

    assert outcome.exit_code == 0
    assert all(words in outcome.stdout for words in ("unproven", "Withheld", "JUDGE_NOT_QUALIFIED", "report.html"))


def test_json_is_one_line_and_the_same_as_the_stored_result(evaluate, url, tmp_path):
    [line] = evaluate(FIXTURE, f"{url}/v1", "--json").stdout.splitlines()
    result = json.loads(line)

    assert result == json.loads((tmp_path / "run" / "result.json").read_bytes())
    assert [result["judge"][key] for key in ("live", "qualified", "weights_verified")] == [True, False, False]
    assert set(result["hashes"]) == {"rubric", "prompts", "grammars"}


def test_a_finished_run_is_printed_again_after_its_server_has_gone(evaluate, dead):
    with stand_in(saying_no) as server:
        first = evaluate(FIXTURE, server.url, "--json")

    assert evaluate(FIXTURE, dead, "--json").stdout == first.stdout


def test_a_held_case_needs_no_server(evaluate, dead):
    outcome = evaluate(FIXTURE / "opinion.md", dead, "--lang", "en")

    assert outcome.exit_code == 0
    assert all(words in outcome.stdout for words in ("LIMITED", "library import"))


@pytest.mark.parametrize(
    ("prepare", "status", "code"),
    [
        (lambda folder: folder / "absent.md", 2, "FILE_NOT_FOUND"),
        (lambda folder: case_folder(folder, case_with(opinion="absent.md")), 2, "FILE_NOT_FOUND"),
        (lambda folder: case_folder(folder, opinion=" \n"), 2, "EMPTY_DOCUMENT"),
        (lambda folder: case_folder(folder, case_with(jurisdicton="KR")), 2, "CASE_INVALID"),
        (lambda folder: case_folder(folder, case_with(reference_date="2026-13-01")), 2, "CASE_INVALID"),
        (lambda folder: FIXTURE, 3, "SERVER_UNREACHABLE"),
    ],
)
def test_a_fault_gives_one_line_and_its_status_and_leaves_no_folder(evaluate, dead, tmp_path, prepare, status, code):
    case = prepare(tmp_path / "case")
    plain, as_json = evaluate(case, dead), evaluate(case, dead, "--json")

    assert (plain.exit_code, plain.stdout, len(plain.stderr.splitlines())) == (status, "", 1)
    line = json.loads(as_json.stdout)
    assert (as_json.exit_code, line["file"], line["error"]["code"]) == (status, str(case), code)
    assert not (tmp_path / "run").exists()


def test_an_unusable_reply_is_status_3_and_no_score(evaluate):
    with stand_in(lambda body: "Yes.") as server:
        outcome = evaluate(FIXTURE, server.url, "--json")

    assert (outcome.exit_code, json.loads(outcome.stdout)["score"]) == (3, None)
    assert "no usable answer" in outcome.stderr


def test_off_a_terminal_the_mode_must_be_given(run):
    outcome = run("evaluate", FIXTURE)

    assert outcome.exit_code == 2
    assert "--mode quick" in outcome.stderr and "--mode ensemble" in outcome.stderr


def test_on_a_terminal_the_mode_is_asked(run, dead, tmp_path, monkeypatch):
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True, raising=False)
    outcome = run("evaluate", FIXTURE / "opinion.md", "--server", dead, "--out", tmp_path, "--json", input="2\n")

    assert json.loads((tmp_path / "result.json").read_bytes())["mode"] == "ensemble"
    assert "quick" in outcome.stderr


def test_help_imports_no_model_library():
    code = (
        "import sys; from evaluator.cli import cli; cli(['--help'], standalone_mode=False);"
        "print({'torch', 'transformers', 'vllm', 'outlines', 'outlines_core', 'httpx'} & set(sys.modules))"
    )
    shown = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout

    assert shown.endswith("set()\n")
    assert all(f"\n  {command} " in shown for command in COMMANDS)


def test_a_batch_that_was_killed_resumes_and_sends_no_answered_request_again(run, tmp_path):
    for name in ("one", "two"):
        case_folder(tmp_path / "in" / name, case_with(question=name))

    def until_the_fortieth(body):
        while len(server.questions) == 40 and process.poll() is None:
            process.kill()
            time.sleep(0.01)
        return saying_no(body)

    with stand_in(until_the_fortieth) as server:
        command = ["batch", tmp_path / "in", "--out", tmp_path / "out", "--mode", "quick", "--profile", "tiny"]
        command += ["--server", server.url, "--grader-concurrency", "1", "--json"]
        process = subprocess.Popen([sys.executable, "-m", "evaluator", *command])
        assert process.wait() != 0
        outcome = run(*command)
        asked = [json.dumps(body["messages"]) for body in server.questions]

    assert [json.loads(line)["finalization"]["pilot_status"] for line in outcome.stdout.splitlines()] == [
        "FINALIZED"
    ] * 2
    calls = sum(len(json.loads(line)["telemetry"]["calls"]) for line in outcome.stdout.splitlines())
    assert len(asked) - calls == 1, "only the request that was in flight is sent twice"
