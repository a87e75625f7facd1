import asyncio
import json
import os
import shutil
import stat
import sys
from pathlib import Path

import docx
import pytest

from evaluator.core.errors import InputError
from evaluator.documents.reader import read_document
from evaluator.engines.pool import scripted_pool
from evaluator.panel.framing import Options
from evaluator.runs.check import check
from evaluator.runs.evaluate import evaluate_async
from evaluator.runs.mock_judge import mock_reply
from evaluator.runs.report import report, write_reports
from tests.support.library import small_library
from tests.support.reports import scene


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(scene("faults").path, tmp_path / "moved")


def word_file(path):
    opinion = docx.Document()
    opinion.add_paragraph("기준일: 2026-02-20")
    opinion.add_paragraph("민법 제9999조에 따라 배상을 청구할 수 있다.")
    opinion.save(path)
    return path


def reported(path, folder):
    return write_reports(folder, check(path, library=small_library()), read_document(path), path.read_bytes(), "ko")


def test_a_moved_run_folder_gives_the_same_report_again(run, folder):
    first = (folder / "report.html").read_bytes()
    (folder / "report.html").unlink()
    done = run("report", folder, "--json")
    assert done.exit_code == 0
    assert json.loads(done.stdout) == {"run": str(folder), "language": "ko", "written": [str(folder / "report.html")]}
    assert (folder / "report.html").read_bytes() == first


def test_another_language_changes_the_report_and_leaves_the_run_replayable(run, folder):
    assert run("report", folder, "--lang", "en").stdout.strip() == str(folder / "report.html")
    assert "The quotation differs" in (folder / "report.html").read_text(encoding="utf-8")
    assert run("replay", folder).exit_code == 0


@pytest.mark.parametrize(
    ("name", "old", "new", "code"),
    [
        ("result.json", '"inspection_gate": "FAIL"', '"inspection_gate": "PASS"', "RUN_EDITED"),
        ("document.json", "참작될 수 있다", "참작하여야 한다", "RUN_EDITED"),
        ("result.json", '"schema_version": 1', '"schema_version": 2', "NEWER_FORMAT"),
        ("result.json", "{", "", "RUN_DAMAGED"),
    ],
)
def test_no_report_is_made_from_an_edited_run(folder, name, old, new, code):
    path = folder / name
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(InputError) as refusal:
        report(folder)
    assert refusal.value.code == code


def test_a_missing_folder_is_refused_and_not_made(run, tmp_path):
    done = run("report", tmp_path / "absent", "--json")
    assert (done.exit_code, json.loads(done.stdout)["error"]["code"]) == (2, "NOT_A_RUN")
    assert not (tmp_path / "absent").exists()


@pytest.mark.parametrize("name", ["의견서.docx", "misnamed.hwp", "가" * 82 + ".docx"])
def test_a_word_opinion_gets_a_commented_copy_beside_the_untouched_original(tmp_path, name):
    path = word_file(tmp_path / name)
    original = path.read_bytes()
    page, copy = reported(path, tmp_path)
    assert path.read_bytes() == original
    assert copy.name == f"{path.stem[:66]}.commented.docx"
    assert ["없는 조문" in comment.text for comment in docx.Document(copy).comments] == [True]
    if os.name == "posix":
        assert {stat.S_IMODE(each.stat().st_mode) for each in (page, copy)} == {0o600}


def test_a_run_of_a_word_opinion_gets_its_copy_again_without_the_original(tmp_path):
    path = word_file(tmp_path / "의견서.docx")
    asyncio.run(evaluate_async(scripted_pool(mock_reply), path, Options(mode="quick"), tmp_path / "run"))
    for each in (path, tmp_path / "run" / "의견서.commented.docx"):
        each.unlink()
    assert [Path(each).name for each in report(tmp_path / "run").written] == ["report.html", "의견서.commented.docx"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always valid text")
def test_a_file_name_in_cp949_still_gets_its_reports(tmp_path):
    path = word_file(tmp_path / "a.docx").rename(tmp_path / os.fsdecode("의견.docx".encode("cp949")))
    page, copy = reported(path, tmp_path)
    assert "없는 조문" in page.read_text(encoding="utf-8")
    assert copy.name.endswith(".commented.docx") and not copy.name.startswith(".")


@pytest.mark.parametrize("kind", ["hwp", "hwpx"])
def test_a_hangul_opinion_gets_a_copy_with_memos(shared, tmp_path, kind):
    written = reported(shared / f"data/documents/{kind}/footnote01.{kind}", tmp_path)
    assert written == (tmp_path / "report.html", tmp_path / "footnote01.commented.hwpx")


def test_the_opinion_is_never_written_over(tmp_path):
    path = tmp_path / "report.html"
    path.write_text("민법 제390조에 따른다.", encoding="utf-8")
    assert reported(path, tmp_path) == (tmp_path / "report (2).html",)
    assert path.read_text(encoding="utf-8") == "민법 제390조에 따른다."


def test_a_copy_that_is_open_in_word_is_kept_and_the_message_says_to_close_it(tmp_path, monkeypatch):
    path = word_file(tmp_path / "의견서.docx")
    _, copy = reported(path, tmp_path)
    before, replace = copy.read_bytes(), Path.replace

    def as_on_windows(draft, target):
        if target == copy:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(InputError, match="open in Word, close it"):
        write_reports(tmp_path, check(path), read_document(path), path.read_bytes(), "en")
    assert copy.read_bytes() == before
    assert not list(tmp_path.glob("*.part"))
