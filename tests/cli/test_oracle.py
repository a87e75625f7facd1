import json
import subprocess
import sys
from pathlib import Path

import pytest

from evaluator.engines.pool import scripted_pool
from evaluator.oracle import repair
from tests.support.clauses import CIVIL_390, RULE_390, sources

GOOD = {"id": "good", "sources": sources(CIVIL_390), "answer": CIVIL_390}
BAD = {"id": 7, "sources": sources(CIVIL_390), "answer": RULE_390}


@pytest.fixture
def answers(tmp_path):
    def write(*items):
        lines = (item if isinstance(item, str) else json.dumps(item, ensure_ascii=False) for item in items)
        (tmp_path / "answers.jsonl").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
        return tmp_path / "answers.jsonl"

    return write


def printed(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_pass_is_one_json_line_and_status_0(run, answers):
    done = run("oracle", answers(GOOD), "--json")
    assert printed(done) == [{"id": "good", "verdict": "PASS", "violations": [], "term_overlap": 1, "feedback": ""}]
    assert done.exit_code == 0


def test_a_rejection_is_status_1(run, answers):
    done = run("oracle", answers(BAD, GOOD), "--json")
    assert [(line["id"], line["verdict"]) for line in printed(done)] == [(7, "REJECT"), ("good", "PASS")]
    assert done.exit_code == 1


def test_a_bad_line_is_named_and_the_rest_run(run, answers):
    done = run("oracle", answers("", '{"id": "cut", "sour', {**BAD, "id": None}), "--json")
    error, verdict = printed(done)
    assert (error["id"], error["line"], error["error"]["code"]) == ("cut", 2, "BAD_LINE")
    assert (verdict["id"], done.exit_code) == ("line 3", 2)


def test_the_screen_shows_the_sources_words_and_the_totals_and_no_control_codes(run, answers):
    done = run("oracle", answers({**BAD, "id": "[red]\x1b[2J"}, GOOD))
    assert "REJECT   [red]\ufffd[2J" in done.stdout
    assert "PROVISO_DROPPED  원문의 단서가 빠졌습니다" in done.stdout
    assert "1 passed, 1 rejected." in done.stdout


def test_a_missing_file_or_library_is_an_error(run, answers, tmp_path):
    assert printed(run("oracle", tmp_path / "none", "--json"))[0]["error"]["code"] == "FILE_NOT_FOUND"
    assert run("oracle", answers(GOOD), "--library", tmp_path / "none").exit_code == 2


def test_a_models_options_need_repair(run, answers):
    done = run("oracle", answers(GOOD), "--profile", "tiny")
    assert done.exit_code == 2
    assert "add --repair" in done.stderr


@pytest.mark.parametrize(("explanation", "status", "shown"), [("적용됩니다.", 0, "REPAIRED"), ("", 3, "Not repaired")])
def test_repair_reports_what_came_of_each_answer(run, answers, monkeypatch, explanation, status, shown):
    pool = scripted_pool(lambda request: {"numbers": [1]} if request.regex else explanation)
    monkeypatch.setattr(repair, "open_models", lambda *_, **__: pool)
    done = run("oracle", answers(GOOD, BAD), "--repair")
    assert done.exit_code == status
    assert shown in done.stdout


def test_the_oracle_meets_its_aims_on_real_statutes(shared):
    script = Path(__file__).parents[2] / "scripts" / "measure_oracle.py"
    command = [sys.executable, "-X", "utf8", script, shared / "data", "--every", "60", "--only", "accuracy"]
    table = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    rows = [line.split("|") for line in table.splitlines() if line.endswith("% |")]
    assert len(rows) > 15
    for _, kind, code, _, _, share, _ in rows:
        assert float(share.strip(" %")) >= (95 if code.strip() == "TERM_MISMATCH" else 100), kind
