"""The audit, which needs none of the code that made a run."""

import json

import pytest

import evaluator
from evaluator.core.errors import InputError
from evaluator.core.files import file_sha256
from tests.support.panel import run_into
from tests.support.stored import unpacked


@pytest.fixture
def stored(tmp_path):
    return unpacked(tmp_path)


def forge(folder, name, old, new):
    """Edit a file, and its recorded hash with it."""
    path, manifest = folder / name, folder / "run.json"
    before, text = file_sha256(path), path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
    manifest.write_text(manifest.read_text("utf-8").replace(before, file_sha256(path)), "utf-8")


@pytest.mark.parametrize("name", ["gold", "word", "live", "batch/short", "batch/held.txt"])
def test_a_run_of_an_earlier_method_is_audited_and_not_derived_again(stored, run, name):
    done = run("replay", stored / name, "--json")

    assert done.exit_code == 0
    assert json.loads(done.stdout)["score"] == json.loads((stored / name / "result.json").read_bytes())["score"]
    assert "Not derived again: method 1" in done.stderr


def test_the_released_runs_pass_the_audit(shared, tmp_path):
    folder = unpacked(tmp_path, shared / "released" / "7775517.tar.xz") / "7775517"

    assert [evaluator.replay(folder / name).agrees for name in ("mock", "held")] == [True, True]


def test_an_earlier_methods_prompts_and_look_ups_are_never_parsed(stored):
    forge(stored / "gold", "inputs/law.json", "{", "no longer a format that is known")

    assert evaluator.replay(stored / "gold").agrees


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "place"),
    [
        ("result.json", '\n  "score": 96.0', '\n  "score": 99.0', "SCORE_ARITHMETIC", "score"),
        ("result.json", '"score": 96.0', '"score": 99.0', "SCORE_ARITHMETIC", "graders[0].score"),
        ("result.json", '"passed": false', '"passed": true', "SCORE_ARITHMETIC", "graders[0].axes"),
        ("document.json", "참작될 수 있다", "참작하여야 한다", "SPAN_MISMATCH", "findings[0]"),
        ("journal.jsonl", '\\"flag\\":1}"', '\\"flag\\":7}"', "REPLY_OFF_GRAMMAR", "grader_a"),
        ("document.json", "{", "", "FILE_DAMAGED", "document.json"),
    ],
)
def test_the_audit_finds_an_edit_whose_hash_was_mended(stored, run, name, old, new, code, place):
    forge(stored / "word", name, old, new)
    replayed = evaluator.replay(stored / "word")

    assert replayed.edited == ()
    assert any(each.code == code and each.place.startswith(place) for each in replayed.faults)
    assert run("replay", stored / "word").exit_code == 1


def test_a_run_of_this_method_is_derived_again(tmp_path, run):
    run_into(tmp_path)
    done = run("replay", tmp_path)

    assert (done.exit_code, "Derived the result again." in done.stdout) == (0, True)


def test_an_earlier_methods_folder_is_not_evaluated_into(stored):
    with pytest.raises(InputError, match="another release made it"):
        run_into(stored / "gold", stored / "case", mode="ensemble")


def test_an_earlier_methods_baseline_says_to_make_it_again(stored, run):
    flags = ("canary", "--mock", "--mode", "quick", "--baseline", stored / "canary.json")
    refused = run(*flags)

    assert (refused.exit_code, "must be made again" in refused.stderr) == (2, True)
    assert [run(*flags, "--record").exit_code, run(*flags).exit_code] == [0, 0]
