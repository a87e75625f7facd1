import json

from tests.support.panel import FIXTURE


def test_the_mock_canary_tells_the_story_and_prints_its_result(run):
    outcome = run("canary", "--mock", "--json")
    result = json.loads(outcome.stdout)

    assert (outcome.exit_code, result["canary"]["flipped"], result["canary"]["recorded"]) == (0, [], False)
    assert result["finalization"]["gold_scope"] == "SCOPED_GOLD: ex-ante-prediction"
    assert result["judge"]["live"] is False


def test_the_screen_calls_a_mock_a_mock(run):
    screen = run("canary", "--mock").stdout

    assert all(words in screen for words in ("모의 실행", "(모의)", "96 / 100", "제4절 제1문단", "U5", "Canary passed"))


def test_a_canary_names_each_flag_that_flipped(run, tmp_path):
    baseline = json.loads((FIXTURE / "mock-baseline.json").read_bytes())
    baseline["answers"]["opinion.md grader_b next_steps"] = "No"
    (path := tmp_path / "baseline.json").write_text(json.dumps(baseline))
    outcome = run("canary", "--mock", "--baseline", path)

    assert outcome.exit_code == 1
    assert [line for line in outcome.stdout.splitlines() if line.startswith("Flipped")] == [
        "Flipped: opinion.md grader_b next_steps: No -> Yes"
    ]
