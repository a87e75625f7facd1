import json
import os
import stat

import pytest

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import sha256
from evaluator.core.types import Text
from evaluator.engines.protocol import Role
from evaluator.panel.rubric import DEFAULT_RUBRIC
from evaluator.runs.folder import RunFolder, claim
from evaluator.runs.layout import MANIFEST
from evaluator.runs.mock_judge import mock_reply
from evaluator.runs.replay import replay
from tests.support.library import library_of, small_library, small_sources
from tests.support.panel import DRAFT, FIXTURE, OPINION, VERIFIER, answering, case_folder, case_with, run_into


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def lost(request):
    raise EngineError("SERVER_LOST", Text(ko="서버가 응답하지 않습니다.", en="The server stopped answering."))


def test_the_folder_holds_the_result_the_report_every_input_and_the_journal(tmp_path):
    result, requests = run_into(tmp_path / "run")
    folder = RunFolder(tmp_path / "run")
    kept = contents(folder.path / "inputs").values()

    assert folder.result() == result
    assert (folder.path / "report.html").is_file()
    assert all(data in kept for data in contents(FIXTURE / "evidence").values())
    assert folder.opinion() == OPINION.encode()
    assert result.evidence[0].sha256 == sha256((FIXTURE / "evidence" / "contract.md").read_bytes())
    assert sorted(map(repr, folder.journal().requests())) == sorted(map(repr, requests))
    assert len(result.telemetry.calls) == len(requests)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no permission bits")
def test_a_run_folder_is_its_owners_alone(tmp_path):
    (out := tmp_path / "run").mkdir(mode=0o777)
    run_into(out)

    assert {stat.S_IMODE(path.stat().st_mode) for path in (out, *out.rglob("*"))} == {0o700, 0o600}


def test_client_text_is_kept_nowhere_but_the_run_folder(tmp_path, home):
    run_into(tmp_path / "run")

    assert contents(home) == {}


def test_a_finished_run_is_returned_again_with_no_request_and_no_write(tmp_path):
    first, _ = run_into(tmp_path)
    before = contents(tmp_path)

    assert run_into(tmp_path) == (first, [])
    assert contents(tmp_path) == before


def test_an_incomplete_run_resumes_with_only_what_it_lacks(tmp_path):
    failed, sent = run_into(tmp_path, script=answering({(VERIFIER, "MISREADING[names_evidence]"): lost}, mock_reply))
    assert failed.finalization.pilot_status == "INCOMPLETE"
    assert replay(tmp_path).agrees

    resumed, again = run_into(tmp_path)
    assert (resumed.score, [request.key for request in again]) == (96, ["MISREADING[names_evidence]"])
    assert len(resumed.telemetry.calls) == len(sent)
    assert replay(tmp_path).agrees


def test_an_edited_journal_of_an_interrupted_run_changes_no_score(tmp_path):
    class Interrupt(BaseException):
        pass

    def interrupted(request):
        if request.role is VERIFIER:
            raise Interrupt
        return mock_reply(request)

    with pytest.raises(Interrupt):
        run_into(tmp_path / "run", script=interrupted)
    journal = tmp_path / "run" / "journal.jsonl"
    lines = journal.read_text("utf-8")
    journal.write_text(edited := lines.replace('\\"flag\\":1', '\\"flag\\":0').replace('"Yes"', '"No"'), "utf-8")

    assert edited != lines
    assert run_into(tmp_path / "run")[0].score == run_into(tmp_path / "clean")[0].score
    assert replay(tmp_path / "run").agrees


def other_library(folder):
    changed = {name: text.replace("통상의 손해", "보통의 손해") for name, text in small_sources().items()}
    return {"library": library_of(folder / "law", changed)}


def other_rubric(folder):
    (folder / "own.yaml").write_text(DEFAULT_RUBRIC.read_text("utf-8").replace("Minor", "Small"), "utf-8")
    return {"rubric": folder / "own.yaml"}


def other_evidence(folder):
    (case_folder(folder / "case") / "evidence" / "receipt.md").write_text("다른 영수증", "utf-8")
    return {"case": folder / "case"}


OTHER_INPUTS = {
    "opinion": lambda folder: {"case": case_folder(folder / "case", opinion=DRAFT)},
    "case": lambda folder: {"case": case_folder(folder / "case", case_with(question="다른 질의"))},
    "evidence": other_evidence,
    "law": other_library,
    "rubric": other_rubric,
    "mode": lambda _: {"mode": "ensemble"},
    "model": lambda _: {"pool": {"models": {Role.GRADER_A: "another"}}},
}


@pytest.mark.parametrize("changed", OTHER_INPUTS)
def test_a_run_of_other_inputs_is_never_overwritten_or_reused(tmp_path, changed):
    run_into(out := tmp_path / "run", library=small_library())
    before = contents(out)

    with pytest.raises(InputError, match=rf"other inputs \([^)]*{changed}"):
        run_into(out, **{"library": small_library()} | OTHER_INPUTS[changed](tmp_path))
    assert contents(out) == before


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")

    with pytest.raises(InputError, match="holds other files"):
        run_into(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_folder_that_another_process_holds_is_refused(tmp_path):
    with claim(tmp_path, MANIFEST), pytest.raises(InputError, match="another process"):
        run_into(tmp_path)


def test_replay_needs_neither_the_model_nor_the_library_nor_the_case(tmp_path):
    library = library_of(tmp_path / "law", small_sources())
    case = case_folder(tmp_path / "case", case_with(authorities=None), DRAFT)
    result, _ = run_into(tmp_path / "run", case, library=library, mode="ensemble", pool={"analysis_tokens": 0})
    for path in (library, *contents(case)):
        path.unlink()
    replayed = replay((tmp_path / "run").rename(tmp_path / "moved"))

    assert [finding.code for finding in result.findings] == ["MODAL_SHIFT"]
    assert (replayed.result, replayed.agrees) == (result, True)


def test_a_held_run_replays_too(tmp_path):
    result, _ = run_into(tmp_path, FIXTURE / "opinion.md")

    assert (result.input_gate, replay(tmp_path).result) == ("LIMITED", result)


@pytest.mark.parametrize(
    ("name", "old", "new", "differs"),
    [
        ("result.json", '\n  "score": 96.0', '\n  "score": 99.0', "score"),
        ("inputs/opinion.md", "보류한다", "실행한다", None),
        ("inputs/evidence/1.md", "2,000", "3,000", "evidence[0].sha256"),
        ("inputs/case.yaml", "opinion:", "opinon:", None),
    ],
)
def test_replay_names_an_edited_file_and_what_differs(tmp_path, run, name, old, new, differs):
    run_into(tmp_path)
    path = tmp_path / name
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    replayed = replay(tmp_path)

    assert replayed.edited == (name,)
    assert differs in replayed.differences if differs else replayed.result is None
    assert run("replay", tmp_path, "--json").exit_code == 1


def test_replay_names_the_line_of_a_journal_that_was_edited(tmp_path):
    run_into(tmp_path)
    lines = (tmp_path / "journal.jsonl").read_text("utf-8").split("\n")
    lines[-2] = lines[-2].replace('"status":"ok"', '"status":"failed"')
    (tmp_path / "journal.jsonl").write_text("\n".join(lines), "utf-8")
    replayed = replay(tmp_path)

    assert replayed.edited == ("journal.jsonl",)
    assert [(each.code, each.place) for each in replayed.faults] == [
        ("FILE_DAMAGED", f"journal.jsonl:{len(lines) - 1}")
    ]


def test_a_run_from_a_newer_release_is_refused_as_such(tmp_path):
    run_into(tmp_path)
    manifest = json.loads((tmp_path / MANIFEST).read_bytes())
    (tmp_path / MANIFEST).write_text(json.dumps(manifest | {"schema_version": 3}))

    with pytest.raises(InputError, match="newer release"):
        replay(tmp_path)
