import json

import pytest

import evaluator
from tests.support.panel import CASE, run_into

PREMISES, PIVOTS = CASE["prediction"]["premises"], CASE["prediction"]["pivots"]
JUDGMENT = f"""
source: 가상지방법원 2026가단1 판결
decided_on: 2026. 3. 20.
summary: 청구 기각 <b>
file: judgment.txt
predictions:
  - {{text: 손해배상을 청구할 수 있다, held: no, note: 귀책사유 부정}}
premises:
  - {{number: 1, held: 예}}
pivots:
  - text: "{PIVOTS[0]}"
    held: 일부 적중
"""


@pytest.fixture
def gold(tmp_path):
    run_into(tmp_path / "run", mode="ensemble")
    return tmp_path / "run"


def stated(tmp_path, text=JUDGMENT):
    (tmp_path / "judgment.txt").write_text("원고의 청구를 기각한다.", "utf-8")
    (tmp_path / "outcome.yaml").write_text(text, "utf-8")
    return tmp_path / "outcome.yaml"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_lost_case_changes_no_byte_of_the_run(gold, tmp_path, run):
    before = contents(gold)
    done = run("outcome", gold, stated(tmp_path), "--by", "기록자", "--json")
    [record] = json.loads(done.stdout)["records"]

    assert done.exit_code == 0
    assert contents(gold).items() >= before.items()
    assert evaluator.replay(gold).agrees
    assert (record["kind"], record["decided_on"], record["recorded_by"]) == (
        "OUTCOME_VALIDATION",
        "2026-03-20",
        "기록자",
    )
    assert record["ex_ante"]["gold_scope"] == "SCOPED_GOLD: ex-ante-prediction"
    assert [each["held"] for each in record["predictions"]] == ["no"]
    assert [(each["text"], each["held"]) for each in record["premises"]] == [
        (text, "untested" if place else "yes") for place, text in enumerate(PREMISES)
    ]
    assert record["pivots"][0]["held"] == "partly"
    assert (gold / "later" / record["file"]).read_text("utf-8") == "원고의 청구를 기각한다."


def test_an_appeal_is_a_second_record_and_a_repeat_is_none(gold, tmp_path):
    for text in (JUDGMENT, JUDGMENT, JUDGMENT.replace("2026가단1", "2026나2")):
        recorded = evaluator.outcome(gold, stated(tmp_path, text))

    assert [record.source for record in recorded.records] == [
        "가상지방법원 2026가단1 판결",
        "가상지방법원 2026나2 판결",
    ]
    assert evaluator.outcome(gold) == recorded


@pytest.mark.parametrize("language", ["ko", "en"])
def test_the_template_lists_the_runs_own_words_and_decides_nothing(gold, tmp_path, run, language):
    draft = tmp_path / "draft.yaml"
    run("outcome", gold, draft, "--template", "--lang", language)
    text = draft.read_text("utf-8")

    assert "'source' is missing" in run("outcome", gold, draft).stderr
    assert "already exists" in run("outcome", gold, draft, "--template").stderr
    filled = text.replace("source:", "source: 판결").replace("decided_on:", "decided_on: 2026-03-20")
    draft.write_text(filled.replace("    held:", "    held: yes"), "utf-8")
    [record] = evaluator.outcome(gold, draft).records
    assert [each.text for each in (*record.premises, *record.pivots)] == [*PREMISES, *PIVOTS]
    assert record.predictions


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2026. 3. 20.", "2026-01-05", "before the opinion's reference date"),
        ("2026. 3. 20.", "2999-01-05", "after today"),
        ("number: 1", "number: 99", "'99' is not among them"),
        ("number: 1", "text: 나중에 떠올린 전제", "is not among them as written"),
        ("{number: 1, held: 예}", "{number: 1, held: 예}\n  - {number: 1, held: no}", "given twice"),
        ("held: 예", "held: 아마도", "line 9"),
        ("judgment.txt", "gone.pdf", "no such file"),
        ("premises", "premisses", "Did you mean 'premises'"),
    ],
)
def test_a_bad_statement_is_named_and_nothing_is_recorded(gold, tmp_path, run, old, new, cause):
    done = run("outcome", gold, stated(tmp_path, JUDGMENT.replace(old, new)))

    assert (done.exit_code, cause in done.stderr, (gold / "later").exists()) == (2, True, False)


def test_a_reopen_condition_reaches_the_report_and_leaves_gold(gold, tmp_path, run):
    result = (gold / "result.json").read_bytes()
    shown = run("outcome", gold, stated(tmp_path), "--reopen", "면책 조항이 <발견>되었다").stdout
    run("report", gold)
    page = (gold / "report.html").read_text("utf-8")

    assert "REOPEN_CONDITION" in shown
    assert (gold / "result.json").read_bytes() == result
    assert "면책 조항이 &lt;발견&gt;되었다" in page
    assert "청구 기각 &lt;b&gt;" in page


def test_a_run_without_gold_has_none_to_reopen(tmp_path):
    run_into(tmp_path / "run")
    with pytest.raises(evaluator.InputError, match="no Gold to reopen"):
        evaluator.outcome(tmp_path / "run", stated(tmp_path), reopen=["다시 볼 것"])
    assert not (tmp_path / "run" / "later").exists()
