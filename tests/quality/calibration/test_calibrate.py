import csv
import io
import json
import shutil

import openpyxl
import pytest

import evaluator
from evaluator.runs.mock_judge import mock_reply
from tests.support.panel import (
    MODERATOR,
    NO,
    OPINION,
    WHOLE,
    YES,
    A,
    B,
    agreeing,
    answering,
    case_folder,
    case_with,
    run_into,
)

# Each name's score in quick mode, then in an ensemble.
SCRIPTS = {
    "sound": ({}, {}),  # 100, 100
    "evidence": ({"names_evidence": YES}, {"names_evidence": YES}),  # 96, 96
    "hasty": ({"calibrated": YES, "finds_issues": YES}, {"calibrated": YES}),  # 90, 96
    # A and B take 7 points off, and the moderator gives them back: 93, then 93 and 100.
    "mended": (
        {"ties_elements": YES},
        {(A, "ties_elements"): YES, (B, "ties_elements"): YES, (MODERATOR, "ties_elements"): NO},
    ),
}
LABELS = """\
opinion,grader,score,advice,input_gate,omitted,wrong_element
sound,갑,98,20,EVALUABLE,none,no
sound,을,94,20,EVALUABLE,,no
evidence,갑,80,15,EVALUABLE,민법 제387조,yes
evidence,을,84,17,EVALUABLE,,yes
hasty,갑,70,20,EVALUABLE,손익상계,yes
hasty,을,70,20,EVALUABLE,,yes
mended,갑,100,20,EVALUABLE,,no
mended,을,96,20,EVALUABLE,,yes
held,갑,,,EVALUABLE,,
"""


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    root = tmp_path_factory.mktemp("calibration")
    for number, (name, scripts) in enumerate(SCRIPTS.items(), 1):
        case = case_folder(root / "cases" / name, opinion=OPINION + "\n덧붙이는 말이다." * number)
        for mode, answers in zip(("quick", "ensemble"), scripts, strict=True):
            run_into(root / "runs" / mode / name, case, answering(answers), mode=mode, profile=WHOLE)
    run_into(root / "runs" / "held", case_folder(root / "cases" / "held", case_with(facts=None, evidence=None)))
    return root / "runs"


def calibrated(runs, tmp_path, content=LABELS, name="labels.csv"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return evaluator.calibrate(runs, labels=tmp_path / name)


def counted(figure):
    return figure.hits, figure.n


def workbook(rows, *, above=()):
    book = openpyxl.Workbook()
    book.active.append(["메모만 있는 시트"])
    sheet = book.create_sheet("채점")
    for row in (*above, *rows):
        sheet.append([float(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_scores_beside_people_and_baselines(runs, tmp_path):
    result = calibrated(runs, tmp_path)
    quick, ensemble = result.quick, result.ensemble

    # People's means are 96, 82, 70 and 98.
    assert (quick.mae.value, quick.mae.n, quick.bias.value) == ((4 + 14 + 20 + 5) / 4, 4, (4 + 14 + 20 - 5) / 4)
    assert ensemble.mae.value == (4 + 14 + 26 + 2) / 4
    assert result.ensemble_gain.value == quick.mae.value - ensemble.mae.value
    assert result.people.mae.value == quick.people_mae.value == (4 + 4 + 0 + 4) / 4
    assert quick.baselines.constant_mae.value == (7 + 7 + 19 + 9) / 4
    assert quick.axes["advice"].mae.value == (0 + 4 + 4 + 0) / 4
    assert quick.axes["advice"].variance_across_opinions.value == 4
    assert ensemble.axes["application"].variance_between_graders.value == pytest.approx(49 / 3 / 4, abs=1e-4)
    assert (quick.axes["issues"].mae.missing, quick.axes["issues"].variance_between_graders.missing) == (
        "no labels",
        "one grader",
    )


def test_the_moderator_is_credited_with_the_error_that_it_removed(runs, tmp_path):
    moderator = calibrated(runs, tmp_path).ensemble.moderator

    assert (counted(moderator.stepped_in), counted(moderator.changed_score)) == ((4, 4), (1, 4))
    assert moderator.error_removed.value == (5 - 2) / 4


def test_rates_of_faults_omissions_and_gates(runs, tmp_path):
    quick = calibrated(runs, tmp_path).quick
    fault = quick.faults["wrong_element"]

    assert [counted(each) for each in (fault.by_machine, fault.by_people, fault.found, fault.false_alarms)] == [
        (1, 4),
        (2, 3),  # The graders of one opinion are split.
        (1, 2),
        (0, 1),
    ]
    assert (counted(quick.omitted_authorities_found), counted(quick.omitted_doctrine_found)) == ((0, 1), (1, 1))
    assert counted(quick.unsupported_deductions) == (1, 2)
    assert (counted(quick.gate_agreement), counted(quick.citation_map_complete)) == ((4, 5), (4, 4))
    assert (counted(quick.limited_without_outcome), quick.limited_for) == ((1, 5), {"NO_FACTS": 1})
    assert counted(quick.faults["mixed_dates"].by_machine) == (0, 5)
    assert quick.faults["mixed_dates"].found.missing == "no labels"


def test_an_omission_that_the_moderator_calls_optional_is_not_found(tmp_path):
    for mode in ("quick", "ensemble"):
        run_into(tmp_path / "runs" / mode, script=mock_reply, mode=mode)
    result = calibrated(tmp_path / "runs", tmp_path, "의견서,누락\nopinion.md,민법 387; 민법 제750조\n")

    assert [counted(each.omitted_authorities_found) for each in (result.quick, result.ensemble)] == [(1, 2), (0, 2)]


def test_a_reopen_condition_after_gold_is_counted(runs, tmp_path):
    copied = shutil.copytree(runs, tmp_path / "runs")
    evaluator.outcome(copied / "ensemble" / "sound", reopen=["면책 조항이 발견되었다"])

    assert counted(evaluator.calibrate(copied).ensemble.reopened_after_gold) == (1, 4)


def test_with_no_labels_it_says_so_and_still_gives_the_machines_own_figures(runs, tmp_path, run):
    done = run("calibrate", runs / "quick", "--out", tmp_path, "--json", "--lang", "en")
    result = json.loads(done.stdout)

    assert (result["quick"]["mae"]["missing"], result["ensemble"]["mae"]["missing"]) == ("no labels", "no runs")
    assert result["quick"]["cost"]["calls"]["value"] > 0
    assert result == json.loads((tmp_path / "calibration.json").read_text("utf-8"))
    assert "no labels" in (tmp_path / "calibration.html").read_text("utf-8")
    assert "mock" in result["notices"][0]["en"]


ROWS = list(csv.reader(LABELS.splitlines()))
KOREAN = LABELS.replace(
    LABELS.split("\n")[0], "의견서,채점자,총점 (0–100),결론·권고,입력 판정,누락,증거와 요건의 잘못된 연결"
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("labels.csv", KOREAN.replace("–", "-").replace(",yes", ",○").replace(",no\n", ",X\n").encode("cp949")),
        ("labels.csv", "채점표\n\n" + LABELS.replace(",", ";").replace(";98;", ";98,0점;").replace(";;", ";-;")),
        ("labels.txt", LABELS.replace(",", "\t").replace("EVALUABLE", "평가 가능").encode("utf-16")),
        ("labels.xlsx", workbook(ROWS, above=[["채점표"], []])),
        ("labels.xlsx", workbook([ROWS[0], *ROWS[:0:-1], *ROWS])),
    ],
    ids=["korean-cp949", "semicolons", "tabs", "xlsx", "reversed-and-repeated"],
)
def test_a_sheet_reads_the_same_however_it_was_saved(runs, tmp_path, name, content):
    assert calibrated(runs, tmp_path, content, name) == calibrated(runs, tmp_path)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("sound,병,120,,,,", "'120' is not a number from 0 to 100"),
        ("sound,병,8/10,,,,", "'8/10' is not a number"),
        ("sound,병,-5,,,,", "'-5' is not a number"),
        ("sound,병,,,,,△", "'△' is not yes or no"),
        ("sound,갑,50,,,,", "another grade from the same grader"),
        ("opinion.md,병,50,,,,", "5 opinions are called 'opinion.md'"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_count(runs, tmp_path, run, row, cause):
    (tmp_path / "labels.csv").write_text(f"{LABELS}{row}\n", "utf-8")
    done = run("calibrate", runs, "--labels", tmp_path / "labels.csv", "--out", tmp_path, "--json")

    assert (done.exit_code, json.loads(done.stdout)["quick"]["mae"]["value"]) == (2, 10.75)
    assert "line 11" in done.stderr
    assert cause in done.stderr


def test_a_formula_with_no_value_is_no_empty_cell(runs, tmp_path):
    with pytest.raises(evaluator.InputError, match="B2: a formula with no value"):
        calibrated(runs, tmp_path, workbook([["opinion", "score"], ["sound", "=40+50"]]), "labels.xlsx")


def test_each_graders_own_template_comes_back_filled_in(runs, tmp_path, run):
    sheets = [tmp_path / "first.xlsx", tmp_path / "second.xlsx"]
    for points, sheet in enumerate(sheets, 10):
        run("calibrate", runs, "--template", "--labels", sheet)
        book = openpyxl.load_workbook(sheet)
        rows = list(book.active.iter_rows(min_row=2))
        assert [cell.value for row in rows for cell in row[2:] if cell.value is not None] == []
        for cell in (cell for row in rows for cell in row[3:8]):
            cell.value = points
        book.save(sheet)
    result = evaluator.calibrate(runs, labels=sheets)

    assert [(each.graders, each.people) for each in result.opinions] == [(2, 52.5)] * 5
    assert "already exists" in run("calibrate", runs, "--template", "--labels", sheets[0]).stderr


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_files_name_stays_text(tmp_path, suffix):
    opinion = tmp_path / "=1+<b>.md"
    opinion.write_text(OPINION, "utf-8")
    run_into(tmp_path / "run", opinion, agreeing)
    sheet = evaluator.calibration_template(tmp_path / "run", tmp_path / f"labels{suffix}")
    evaluator.calibrate(tmp_path / "run", labels=sheet, out=tmp_path)

    assert "=1+&lt;b&gt;.md" in (tmp_path / "calibration.html").read_text("utf-8")
    if suffix == ".csv":
        assert sheet.read_text("utf-8-sig").splitlines()[1].startswith("\"'=1+")
    else:
        assert openpyxl.load_workbook(sheet).active["A2"].data_type == "s"


def test_an_opinion_that_was_run_twice_counts_once_by_its_later_run(tmp_path):
    run_into(tmp_path / "runs" / "z-earlier", script=answering({"calibrated": YES}))
    run_into(tmp_path / "runs" / "a-later", script=agreeing)
    result = evaluator.calibrate(tmp_path / "runs")

    assert [each.quick for each in result.opinions] == [100]
    assert "z-earlier" in result.notices[-1].en


def test_benger_gives_its_published_agreement(shared, tmp_path, run):
    """The grades are those of BenGER's blind graders (Nagl and others, CC BY 4.0)."""
    lines = (shared / "data" / "graded" / "graded_answers.jsonl").read_text("utf-8").splitlines()
    rows = ["opinion,grader,score"]
    for answer in map(json.loads, lines):
        (file := tmp_path / f"{answer['id']}.txt").write_text(answer["answer"], "utf-8")
        run_into(tmp_path / "runs" / answer["id"], file)
        blind = (grade for grade in answer["human_grades"] if grade["role"] == "blind")
        rows += [f"{answer['id']},{grade['grader']},{grade['raw_score']}" for grade in blind]
    people = calibrated(tmp_path / "runs", tmp_path, "\n".join(rows)).people

    assert (round(people.icc.value, 3), people.icc.n) == (0.633, 45)
    assert round(people.baselines.length_correlation.value, 3) == 0.563
