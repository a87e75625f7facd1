import json

import docx
import pytest

import evaluator
from evaluator.core.errors import InputError
from tests.support.library import small_library
from tests.support.panel import FIXTURE, run_into
from tests.support.stored import unpacked

SUM, ARTICLE = "수당은 20만 원 + 10만 원 = 40만 원이다.", "민법 제9999조에 따라 배상을 청구할 수 있다."
NEW = "이자는 5만 원 × 3 = 16만 원이다."
WAIVER = "- {code: FIGURE_MISMATCH, text: 수당은, by: 변호사, date: 2026-02-20, reason: 합의한 금액}\n"


def word_file(path, *sentences):
    opinion = docx.Document()
    for text in ("기준일: 2026-02-20", *sentences):
        opinion.add_paragraph(text)
    opinion.save(path)
    return path


def checked(path, out, **given):
    return evaluator.check(path, out=out, library=small_library(), **given)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def opinion(tmp_path):
    return word_file(tmp_path / "의견서.docx", SUM, ARTICLE)


def test_a_check_folder_is_reported_and_replayed_with_nothing_else(opinion, tmp_path):
    (waivers := tmp_path / "waivers.yaml").write_text(WAIVER, "utf-8")
    result = checked(opinion, out := tmp_path / "out", waivers=waivers, evidence=[FIXTURE / "evidence" / "contract.md"])
    for path in (opinion, waivers, out / "report.html"):
        path.unlink()
    replayed = evaluator.replay(out)

    assert (replayed.agrees, replayed.derived, replayed.result.findings) == (True, True, result.findings)
    assert evaluator.report(out).written == result.written
    assert "변호사, 2026-02-20: 합의한 금액" in (out / "report.html").read_text("utf-8")
    assert str(tmp_path) not in (out / "result.json").read_text("utf-8")


@pytest.mark.parametrize("text", [WAIVER, f"waivers:\n{WAIVER}"])
def test_a_waived_error_no_longer_fails_the_command(run, tmp_path, text):
    (waivers := tmp_path / "waivers.yaml").write_text(text, "utf-8")
    path = word_file(tmp_path / "a.docx", SUM)

    assert [run("check", path, *flags).exit_code for flags in ((), ("--waivers", waivers))] == [1, 0]


def test_a_waiver_passes_to_no_other_sum_in_the_later_drafts(opinion, tmp_path):
    (waivers := tmp_path / "waivers.yaml").write_text(WAIVER, "utf-8")
    out, waived = tmp_path / "out", []
    for total in ("40만", "50만", "60만", "40만"):
        result = checked(word_file(opinion, SUM.replace("40만", total)), out, waivers=waivers)
        waived += [bool(each.waived) for each in result.findings]
    compared = evaluator.compare(out / "earlier" / "1", out / "earlier" / "2", waivers=waivers)

    assert waived == [True, False, False, True]
    assert [each.waived for each in (*compared.remaining, *compared.new)] == [None]
    assert evaluator.replay(out / "earlier" / "2").agrees


def test_another_opinions_commented_copy_stays_in_the_folder(opinion, tmp_path):
    checked(opinion, out := tmp_path / "out")
    checked(word_file(tmp_path / "다른 의견서.docx", NEW), out)

    assert {each.name for each in out.glob("*.docx")} == {"의견서.commented.docx", "다른 의견서.commented.docx"}


def test_two_checks_are_compared(run, opinion, tmp_path):
    checked(opinion, tmp_path / "1")
    checked(word_file(tmp_path / "수정.docx", NEW, ARTICLE), tmp_path / "2")
    compared = json.loads(run("compare", tmp_path / "1", tmp_path / "2", "--json").stdout)
    texts = {part: [each["text"] for each in compared[part]] for part in ("fixed", "remaining", "new")}

    assert texts == {
        "fixed": ["20만 원 + 10만 원 = 40만 원"],
        "remaining": ["민법 제9999조"],
        "new": ["5만 원 × 3 = 16만 원"],
    }
    assert compared["warnings"] == []
    assert "새 지적 사항 1건" in run("compare", tmp_path / "1", tmp_path / "2").stdout


def test_later_dismissals_are_rendered_and_leave_the_folder_as_it_was(opinion, tmp_path):
    checked(opinion, out := tmp_path / "out")
    before, (result, document) = contents(out), evaluator.read_run(out)
    waiver = evaluator.Waiver.of(result.findings[0], result.findings, document, by="변호사", reason="합의한 금액")
    _, copy = evaluator.report(out, waivers=[waiver], out=tmp_path / "download").written

    assert ["합의한 금액" in each.text for each in docx.Document(copy).comments][:2] == [True, False]
    assert contents(out) == before


@pytest.mark.parametrize("command", ["check", "report"])
def test_a_lawyers_edits_in_the_commented_copy_are_kept(run, opinion, tmp_path, command):
    run("check", opinion, "--out", out := tmp_path / "out")
    edited = word_file(out / "의견서.commented.docx", "변호사가 고친 문장이다.").read_bytes()
    again = run("check", opinion, "--out", out) if command == "check" else run("report", out)

    assert (out / "의견서.commented.docx").read_bytes() == edited
    assert docx.Document(out / "의견서.commented (2).docx").comments
    assert "is kept" in again.stderr


def test_the_next_draft_may_use_the_same_folder_and_the_earlier_check_is_kept(opinion, tmp_path):
    checked(opinion, out := tmp_path / "out")
    checked(opinion, out, language="en")
    checked(word_file(opinion, ARTICLE), out)

    assert [each.name for each in (out / "earlier").iterdir()] == ["1"]
    assert evaluator.replay(out).agrees and evaluator.replay(out / "earlier" / "1").agrees
    assert [each.code for each in evaluator.compare(out / "earlier" / "1", out).fixed] == ["FIGURE_MISMATCH"]


def test_a_check_never_writes_into_an_evaluation_nor_the_reverse(opinion, tmp_path):
    run_into(tmp_path / "run")
    checked(opinion, tmp_path / "check")
    before = contents(tmp_path)

    with pytest.raises(InputError, match="holds an evaluation"):
        checked(opinion, tmp_path / "run")
    with pytest.raises(InputError, match="holds a check"):
        run_into(tmp_path / "check")
    assert contents(tmp_path) == before


def test_a_check_among_a_persons_files_replaces_none(opinion, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    (tmp_path / "result.json").write_text("mine")
    with pytest.raises(InputError, match=r"holds a result\.json"):
        checked(opinion, tmp_path)
    (tmp_path / "result.json").unlink()

    assert checked(opinion, tmp_path).written[0] == str(tmp_path / "report (2).html")
    assert (tmp_path / "report.html").read_text() == "mine"


def test_the_first_releases_output_is_kept_when_its_command_runs_again(tmp_path):
    out = unpacked(tmp_path) / "checked"
    before = contents(out).values()
    result = checked(tmp_path / "word-case" / "의견서.docx", out)

    assert result.written[0] == str(out / "report.html")
    assert set(before) < set(contents(out).values())
