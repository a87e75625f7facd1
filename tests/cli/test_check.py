import json
import os
from datetime import date

import docx
import pytest

from evaluator.runs.check import check
from tests.support.checking import MISQUOTED_551
from tests.support.library import small_library

FAULTY = (
    f"기준일: 2026-02-20\n\n민법 제551조는 “{MISQUOTED_551}”고 규정한다(대법원 2008. 12. 24. 선고 2006다25745 판결)."
)


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv("EVALUATOR_LIBRARY", str(small_library()))

    def write(text, name="opinion.md", encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return write


def test_json_has_the_promised_fields_and_an_error_gives_status_1(run, write):
    done = run("check", write(FAULTY), "--json")
    result = json.loads(done.stdout)
    statute, case = result["citations"]
    assert (done.exit_code, result["as_of"], result["as_of_source"]) == (1, "2026-02-20", "stated")
    assert statute.items() >= {"kind": "statute", "law": "민법", "article": "551", "paragraph": None}.items()
    assert case.items() >= {"court": "대법원", "number": "2006다25745", "decided": "2008-12-24"}.items()
    assert (statute["status"], case["status"]) == ("wrong", "verified")
    assert result["findings"][0].keys() >= {"code", "severity", "locator", "text", "message", "source_text"}


def test_warnings_alone_give_status_0_and_the_date_falls_back_to_today(run, write):
    done = run("check", write("난민법 제5조를 본다."), "--json")
    result = json.loads(done.stdout)
    assert (done.exit_code, result["as_of"], result["as_of_source"]) == (0, str(date.today()), "today")


def test_the_screen_shows_the_difference_then_the_authorities_then_the_limits(run, write):
    screen = run("check", write(FAULTY), "--lang", "en").stdout
    parts = ["QUOTE_MISMATCH", "[해지 또는]", "exists only", "Errors 1,", "unconstitutionality"]
    assert sorted(parts, key=screen.index) == parts


def test_an_opinion_cannot_style_the_screen(run, write):
    screen = run("check", write("[bold red]민법 제1500조[/] :smile: 에 따른다.", "a.txt")).stdout
    assert "[bold red]" in screen
    assert ":smile:" in screen


def test_an_unreadable_file_is_named_and_the_others_still_run(run, write, tmp_path):
    done = run("check", tmp_path / "absent.md", write(FAULTY, encoding="cp949"), "--json")
    absent, faulty = map(json.loads, done.stdout.splitlines())
    assert (done.exit_code, absent["error"]["code"]) == (2, "FILE_NOT_FOUND")
    assert faulty["findings"][0]["code"] == "QUOTE_MISMATCH"


def test_event_dates_reach_the_check(run, write):
    done = run("check", write("민법 제651조에 따른다."), "--as-of", "2026-02-20", "--event-date", "2010. 5. 1.")
    assert done.exit_code == 0
    assert "LAW_CHANGED" in done.stdout


def test_with_no_library_it_says_how_to_get_one(run, write, monkeypatch):
    path = write(FAULTY)
    monkeypatch.delenv("EVALUATOR_LIBRARY")
    done = run("check", path, "--json")
    assert done.exit_code == 0
    assert "library import" in json.loads(done.stdout)["notices"][0]["en"]


def test_a_library_that_is_named_must_exist(run, write, tmp_path):
    done = run("check", write(FAULTY), "--library", tmp_path / "absent.sqlite")
    assert done.exit_code == 2
    assert "absent.sqlite" in done.stderr


def test_files_of_one_name_get_a_private_folder_each(run, write, tmp_path):
    run("check", write(FAULTY), write("검토한다.", "other/opinion.md"), "--out", tmp_path / "out")
    pages = sorted((tmp_path / "out").glob("*/report.html"))
    assert [page.parent.name for page in pages] == ["opinion.md", "opinion.md (2)"]
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for page in pages for path in (page, *page.parents[:2])} == {0}


def test_a_word_file_gets_a_commented_copy_and_is_itself_left_alone(tmp_path):
    document, path = docx.Document(), tmp_path / "의견서.docx"
    document.add_paragraph("민법 제1500조에 따른다.")
    document.save(path)
    before = path.read_bytes()
    page, copy = check(str(path), library=small_library(), out=tmp_path).written
    assert "제1500조" in (tmp_path / page).read_text(encoding="utf-8")
    assert ["제1500조" in comment.text for comment in docx.Document(copy).comments] == [True]
    assert path.read_bytes() == before
