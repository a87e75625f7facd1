import json
import re

import pytest

from evaluator.engines.answers import regex_of
from evaluator.engines.pool import scripted_pool
from evaluator.engines.protocol import Reply, RequestFailed
from evaluator.oracle.guard import Oracle
from evaluator.oracle.model import OracleItem
from evaluator.oracle.repair import pick_type, repair_on
from tests.support.clauses import CIVIL_390, CIVIL_551, LEASE, LEASE_RULE, PROVISO_390, RULE_390, forced

SOURCES = [{"id": "a", "text": CIVIL_551}, {"id": "b", "text": CIVIL_390, "citation": "민법 제390조"}]
SOUND = "채권자는 손해배상을 청구할 수 있습니다."
SHIFTED = "채권자는 손해배상을 청구하여야 합니다."


def repair(numbers, explanations, answer=RULE_390, sources=SOURCES):
    prose = iter(explanations)
    pool = scripted_pool(lambda request: {"numbers": numbers} if request.regex else next(prose), record=True)
    [result] = repair_on(pool, Oracle(), iter([OracleItem(id="q", sources=sources, answer=answer)]), attempts=2)
    return result, pool.requests


@pytest.mark.parametrize("numbers", [[2], [3], [3, 2, 1]])
def test_the_quotation_is_taken_from_the_source_with_its_rule_and_proviso(numbers):
    result, _ = repair(numbers, [SOUND])
    assert dict(result.answer) == forced(f"{CIVIL_390} (민법 제390조)", SOUND, "b")
    assert (result.id, result.verdict, len(result.rejected)) == ("q", "PASS", 1)


def test_each_try_is_told_what_was_wrong_with_the_last():
    result, requests = repair([2], [SHIFTED, SOUND])
    first, second = (request.suffix for request in requests if not request.regex)
    assert f"단서가 빠졌습니다: “{PROVISO_390}”" in first
    assert "청구하여야 합니다" in second
    assert result.answer.explanation == SOUND


def test_an_answer_that_never_passes_is_not_returned():
    result, _ = repair([2], [SHIFTED, SHIFTED])
    assert (result.answer, result.verdict, len(result.rejected), result.failure) == (None, "REJECT", 3, None)


def test_no_model_is_asked_about_an_answer_that_passes_or_a_source_that_was_altered():
    result, requests = repair([2], [], answer=CIVIL_390)
    assert (result.answer, requests) == (CIVIL_390, [])
    result, requests = repair([1], [], sources=[{"id": "b", "text": CIVIL_390, "sha256": "0" * 64}])
    assert (result.answer, requests) == (None, [])


def test_an_explanation_cut_at_its_limit_loses_its_unfinished_sentence():
    result, _ = repair([2], [Reply(text=f"{SOUND} 그리고 채무", truncated=True)])
    assert result.answer.explanation == SOUND


def test_a_failed_request_is_a_failure_and_no_answer():
    def down(_):
        raise RequestFailed("timed out")

    item = OracleItem(id="q", sources=SOURCES, answer=RULE_390)
    [result] = repair_on(scripted_pool(down), Oracle(), iter([item]), attempts=2)
    assert (result.answer, result.verdict, result.failure) == (None, "REJECT", "timed out")


@pytest.mark.parametrize(("numbers", "allowed"), [("1", True), ("3,1", True), ("", False), ("4", False), ("0", False)])
def test_the_grammar_admits_only_sentences_that_exist(numbers, allowed):
    assert bool(re.fullmatch(regex_of(pick_type(3)), f'{{"numbers":[{numbers}]}}')) is allowed


@pytest.mark.vllm
def test_a_real_model_cannot_misquote(server, run, tmp_path):
    item = {"id": "q", "sources": [{"id": "s", "text": LEASE}], "answer": LEASE_RULE}
    (tmp_path / "in.jsonl").write_text(json.dumps(item), encoding="utf-8")
    done = run("oracle", tmp_path / "in.jsonl", "--repair", "--profile", "tiny", "--server", server, "--json")
    result = json.loads(done.stdout)
    assert result["failure"] is None
    assert (result["answer"] is None) == (result["verdict"] == "REJECT") == (done.exit_code == 1)
    codes = {violation["code"] for tried in [*result["rejected"][1:], result] for violation in tried["violations"]}
    assert codes <= {"TERM_MISMATCH", "MODAL_SHIFT"}
