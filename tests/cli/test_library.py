import json
import shutil

import pytest

from tests.support.library import small_library, small_sources, write_files


@pytest.fixture
def library(run, home):
    """Runs `evaluator library …` on a copy of the small library, in the default place."""
    shutil.copy(small_library(), home / "library.sqlite")
    return lambda *arguments: run("library", *arguments)


def test_import_fills_the_default_library_and_then_has_nothing_new(run, tmp_path, home):
    sources = write_files(tmp_path, small_sources())
    first = run("library", "import", sources)
    assert first.exit_code == 0
    assert "5 versions of statutes" in first.stdout
    assert "Looking for what is new" in first.stderr
    assert (home / "library.sqlite").is_file()
    assert "Nothing new" in run("library", "import", sources).stdout


def test_a_bad_file_gets_its_json_line_and_status_2(run, tmp_path):
    sources = write_files(tmp_path, small_sources() | {"bad.json": "{"})
    result = run("library", "import", sources, "--json")
    problem, summary = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 2
    assert (problem["file"], problem["error"]["code"]) == (str(sources / "bad.json"), "BAD_SOURCE")
    assert summary["versions"] == 5


def test_show_prints_the_days_text_and_the_history(library):
    screen = library("show", "민법", "4조", "--as-of", "2012. 6. 1.").stdout
    assert screen.index("만20세로 성년이 된다.") < screen.index("연혁") < screen.index("19세로")
    assert "1960-01-01 ~ 2013-06-30  제471호" in screen


@pytest.mark.parametrize(
    ("citation", "as_of", "status", "exit_code", "words"),
    [
        ("민법 제393조 제2항", "2026-02-20", "verified", 0, "특별한 사정으로"),
        ("구 민법(2011. 3. 7. 법률 제10429호로 개정되기 전의 것) 제4조", "2026-02-20", "verified", 0, "만20세"),
        ("2009다24842", "2026-02-20", "verified", 0, "【판결요지】"),
        ("민법 제651조 제2항", "2026-02-20", "not_in_force", 1, "삭제"),
        ("민법 제766조 제3항", "2020-10-19", "not_in_force", 1, ""),
        ("민법 제393조 제3항", "2026-02-20", "not_found", 1, ""),
        ("민법 제651조 제3항", "2026-02-20", "not_found", 1, ""),
        ("민법 제1500조", "2026-12-01", "not_found", 1, ""),
        ("민법 제390조", "1950-01-01", "unverified", 0, ""),
        ("상법 제54조", "2026-02-20", "unverified", 0, ""),
    ],
)
def test_show_says_how_a_citation_stands(library, citation, as_of, status, exit_code, words):
    result = library("show", citation, "--as-of", as_of, "--json")
    shown = json.loads(result.stdout)
    assert (shown["status"], result.exit_code) == (status, exit_code)
    assert shown["text"].startswith(words) and bool(shown["text"]) == bool(words)
    assert shown["citation"] in library("show", citation, "--as-of", as_of, "--lang", "en").stdout


def test_a_paragraphs_history_leaves_out_changes_to_its_neighbours(library):
    assert len(json.loads(library("show", "민법 제766조 제1항", "--json").stdout)["history"]) == 1


def test_show_points_out_a_wrong_date_or_number(library):
    assert "2009-07-09입니다" in library("show", "대법원 2009. 8. 9. 선고 2009다24842 판결").stdout
    assert "비슷한 사건: 대법원 2009-07-09 2009다24842" in library("show", "2009다24843").stdout


def test_status_says_what_is_covered_and_up_to_when(library):
    status = json.loads(library("status", "--json").stdout)
    (law,) = status["laws"]
    assert (law["name"], law["versions"], law["covered_from"], law["current_to"]) == (
        "민법",
        5,
        "1960-01-01",
        "2026-03-17",
    )
    assert (status["case_numbers"], status["decisions_with_text"], status["overruled"]) == (7, 1, 1)
    assert "2026-03-17" in library("status").stdout


def test_a_recheck_holds_for_the_text_that_was_checked_and_survives_an_import(library, tmp_path):
    def rechecks(as_of):
        return json.loads(library("show", "민법 제4조", "--as-of", as_of, "--json").stdout)["rechecks"]

    assert library("recheck", "민법 4조", "--source", "관보", "--by", "담당자", "--on", "2026-02-20").exit_code == 0
    library("import", write_files(tmp_path, {"i.tsv": "법원명\t사건번호\n대법원\t97다26210"}))
    assert [(each["kind"], each["checked_by"], each["checked_on"]) for each in rechecks("2014-01-01")] == [
        ("person", "담당자", "2026-02-20")
    ]
    assert rechecks("2012-01-01") == []


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (("show", "민법"), "NOT_A_CITATION"),
        (("status", "--library", "absent.sqlite"), "LIBRARY_NOT_FOUND"),
        (("recheck", "민법 제651조", "--source", "관보", "--by", "담당자"), "NO_TEXT"),
        (("recheck", "민법 제4조", "--source", "관보", "--by", " "), "BAD_RECHECK"),
        (("recheck", "민법 제4조", "--source", "관보", "--by", "담당자", "--on", "2999-01-01"), "BAD_RECHECK"),
        (("recheck", "민법 제4조", "--source", "관보", "--by", "담당자", "--sha256", "00"), "BAD_RECHECK"),
    ],
)
def test_what_cannot_be_done_is_refused(library, arguments, code):
    result = library(*arguments, "--json")
    assert (result.exit_code, json.loads(result.stdout)["error"]["code"]) == (2, code)
