"""Case folders as people's systems leave them."""

import os
import sys
import unicodedata

import pytest

import evaluator
from evaluator.core.errors import InputError
from evaluator.runs.submission import read_submission
from tests.support.office import docx, word_paragraph
from tests.support.panel import OPINION, case_folder, case_with, run_into

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems normalise or refuse such names")


@pytest.mark.parametrize(
    "name",
    ["~$opinion.docx", "._opinion.md", "opinion.commented.docx", "a.commented (2).hwpx", "a.commented - 복사본.docx"],
)
def test_a_leftover_beside_the_opinion_is_not_taken_for_it(tmp_path, name):
    (case_folder(tmp_path, case_with(opinion=None)) / name).write_text("left over")

    assert read_submission(tmp_path).document.file == "opinion.md"


@pytest.mark.parametrize("name", ["Case.yaml", "CASE.YML", "case.yaml.txt"])
def test_a_case_file_is_found_however_its_name_was_saved(tmp_path, name):
    (case_folder(tmp_path, case_with(opinion=None)) / "case.yaml").rename(tmp_path / name)

    assert read_submission(tmp_path).case == read_submission(tmp_path / name).case
    assert read_submission(tmp_path).case.gold


def test_two_case_files_are_not_chosen_between(tmp_path):
    (case_folder(tmp_path) / "case.yaml.txt").write_text("question: another")

    with pytest.raises(InputError, match="more than one case file"):
        read_submission(tmp_path)


@on_linux
@pytest.mark.parametrize(
    "saved", [unicodedata.normalize("NFD", "의견서.md"), os.fsdecode("의견서.md".encode("cp949"))], ids=["nfd", "cp949"]
)
def test_an_opinion_is_found_and_evaluated_whatever_the_bytes_of_its_name(tmp_path, saved):
    case = case_folder(tmp_path / "case", case_with(opinion="의견서.md"))
    (case / "opinion.md").rename(case / saved)
    result, _ = run_into(tmp_path / "run", case)

    assert unicodedata.normalize("NFC", result.file) == "의견서.md"
    assert evaluator.replay(tmp_path / "run").agrees


@pytest.mark.skipif(os.name == "nt", reason="the path is this system's own")
def test_a_path_on_another_machine_is_named_as_such(tmp_path):
    case_folder(tmp_path, case_with(opinion="C:\\Users\\kim\\opinion.md"))

    with pytest.raises(InputError, match="a path on another machine"):
        read_submission(tmp_path)


def test_a_systems_own_files_do_not_make_an_out_folder_taken(tmp_path):
    for name in (".DS_Store", "Thumbs.db", "desktop.ini"):
        (tmp_path / name).touch()

    assert run_into(tmp_path)[0].score


def blockers(folder, opinion=OPINION, **changes):
    return {each.code: each for each in evaluator.gold_blockers(case_folder(folder, case_with(**changes), opinion))}


def test_what_blocks_gold_is_told_with_no_model(tmp_path):
    assert blockers(tmp_path) == {}
    assert set(blockers(tmp_path, facts=None, evidence=None, prediction__pivots=[])) == {
        "NO_FACTS",
        "NO_EVIDENCE_PACK",
        "NO_PIVOTS",
    }


def test_an_unverified_decision_blocks_gold_until_it_is_waived(tmp_path):
    opinion = f"{OPINION}\n대법원 2015. 3. 12. 선고 2014다99999 판결도 같은 취지이다.\n"
    waiver = {"code": "UNVERIFIED", "text": "2014다99999", "by": "변호사", "date": "2026-02-20", "reason": "원문 확인"}

    assert "미확인" in blockers(tmp_path, opinion)["BLOCKING_FINDING"].message
    assert blockers(tmp_path, opinion, waivers=[waiver]) == {}


@pytest.mark.parametrize("day", ["2099-01-01", "1959-12-31"])
def test_a_recheck_after_today_or_before_the_text_is_none(tmp_path, day):
    assert "민법 제390조" in blockers(tmp_path, rechecks__0__checked_on=day)["RECHECK_MISSING"].message


def test_a_case_cannot_call_an_unsigned_recheck_a_copy(tmp_path):
    assert "RECHECK_MISSING" in blockers(tmp_path, rechecks__0__kind="copy", rechecks__0__checked_by=None)


@pytest.mark.parametrize(
    "content",
    [b"", b"\xef\xbb\xbf\r\n", OPINION.encode(), docx(word_paragraph(" "))],
    ids=["nothing", "blank", "opinion", "blank page"],
)
def test_an_empty_file_is_no_evidence_pack(tmp_path, content):
    (tmp_path / "empty.pdf").write_bytes(content)

    assert "NO_EVIDENCE_PACK" in blockers(tmp_path, evidence=[{"id": "E1", "title": "계약서", "file": "empty.pdf"}])


@on_linux
@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_name_in_cp949_is_printed_as_its_korean(run, tmp_path, flags):
    (path := tmp_path / os.fsdecode("의견서.md".encode("cp949"))).write_text(OPINION, "utf-8")

    assert "의견서.md" in run("read", path, *flags, env={"COLUMNS": "300"}).stdout
