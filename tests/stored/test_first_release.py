"""Whatever users stored with an earlier release opens whole."""

import html
import json

import docx
import pytest

import evaluator
from evaluator.engines.journal import Journal
from evaluator.runs.folder import RunFolder
from evaluator.runs.submission import read_submission
from tests.support.stored import unpacked

RUNS = ("gold", "word", "live", "batch/short", "batch/held.txt")


@pytest.fixture
def stored(tmp_path):
    return unpacked(tmp_path)


@pytest.fixture
def released(shared, tmp_path):
    return unpacked(tmp_path, shared / "released" / "7775517.tar.xz") / "7775517"


def holds(whole, part):
    """Every value of `part` is in `whole`, which may have more fields."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def opens_and_reports(path):
    folder = RunFolder(path)
    for name, value in (("run", folder.manifest()), ("result", folder.result()), ("document", folder.document())):
        assert holds(value.model_dump(mode="json"), json.loads((path / f"{name}.json").read_bytes())), name
    for language in ("ko", "en"):
        evaluator.report(path, language=language)
        page = (path / "report.html").read_text("utf-8")
        assert all(each.title[language] in html.unescape(page) for each in folder.result().deductions)


@pytest.mark.parametrize("name", RUNS)
def test_a_run_opens_whole_and_is_reported(stored, name):
    opens_and_reports(stored / name)


def test_a_run_of_a_word_opinion_gets_its_commented_copy_again(stored):
    (copy := stored / "word" / "의견서.commented.docx").unlink()
    evaluator.report(stored / "word")

    comments = [each.text for each in docx.Document(copy).comments]
    assert "[평가]" in comments[0] and sum("합의된 금액" in text for text in comments) == 1


def test_later_records_are_listed_and_reported(stored, run):
    records = json.loads(run("outcome", stored / "gold", "--json").stdout)["records"]
    evaluator.report(stored / "gold")
    page = (stored / "gold" / "report.html").read_text("utf-8")

    assert [each["kind"] for each in records] == ["OUTCOME_VALIDATION", "REOPEN_CONDITION"]
    assert all(words in page for words in ("가상지방법원 2026가단1 판결", "면책 조항이 발견되었다"))


def test_two_runs_are_compared(stored, run):
    assert [each.code for each in evaluator.compare(stored / "word", stored / "gold").fixed] == [
        "MODAL_SHIFT",
        "FIGURE_MISMATCH",
    ]
    assert run("compare", stored / "live", stored / "gold").exit_code == 0


def test_live_journals_open_with_every_reply(stored):
    for path in (stored / "live" / "journal.jsonl", *(stored / "irac" / "journal").iterdir()):
        assert len(list(Journal(path).exchanges())) == path.read_text("utf-8").count('{"kind":"request"') > 0


def test_a_calibration_is_made_again_with_the_same_figures(stored):
    before = json.loads((stored / "calibration" / "calibration.json").read_bytes())
    now = evaluator.calibrate([stored / "gold", stored / "word"], labels=stored / "labels.csv")

    assert all(holds(now.model_dump(mode="json")[part], before[part]) for part in ("quick", "ensemble", "people"))
    assert type(now).model_validate(before).quick == now.quick


@pytest.mark.parametrize("name", ["case", "word-case", "short", "drafted"])
def test_a_case_opens(stored, name):
    assert str(read_submission(stored / name).case.reference_date) == "2026-02-20"


def test_the_released_library_case_and_runs_open(released):
    for name in ("mock", "held"):
        opens_and_reports(released / name)
    checked = evaluator.check(released / "held.txt", library=released / "library.db")

    assert read_submission(released / "case").case.gold
    assert "ARTICLE_NOT_FOUND" in [each.code for each in checked.findings]


def test_a_calibration_into_its_old_folder_loses_no_file(stored):
    out, runs = stored / "calibration", [stored / "gold", stored / "word"]
    before = {path.read_bytes() for path in out.iterdir()}
    written = evaluator.calibrate(runs, labels=stored / "labels.csv", out=out).written
    (out / "calibration.html").write_text("with my notes")
    again = evaluator.calibrate(runs, labels=stored / "labels.csv", out=out).written

    assert written == (str(out / "calibration.html"), str(out / "calibration.json"))
    assert again == (str(out / "calibration (2).html"), written[1])
    assert {*before, b"with my notes"} < {path.read_bytes() for path in out.iterdir()}
