"""The main job on a real model. SmolLM2 cannot judge, so these hold the plumbing and never a score."""

import json

import pytest

import evaluator
from evaluator.panel.telemetry import total
from tests.support.library import real_library
from tests.support.panel import FIXTURE


@pytest.mark.vllm
def test_an_ensemble_on_vllm_gets_log_odds_for_every_question(server, tmp_path):
    result = evaluator.evaluate(
        FIXTURE, mode="ensemble", profile="tiny", server=server, out=tmp_path, force_moderator=True
    )
    cost = total(result.telemetry.calls)

    assert (result.finalization.pilot_status, result.moderator.kind) == ("FINALIZED", "full")
    assert cost.prompt_tokens / cost.calls < 600, "no request holds the whole opinion"
    assert {mark.log_odds is not None for mark in result.checks if mark.by == "model"} == {True}
    assert "JUDGE_NOT_QUALIFIED" in result.finalization.blocked_gold_reasons
    assert evaluator.replay(tmp_path).agrees


@pytest.mark.vllm
def test_a_bare_ministry_reply_is_scored_on_vllm(server, shared, tmp_path):
    reply = shared / "data" / "opinions" / "moel-C06_S04_02@2022-02-21.txt"
    result = evaluator.evaluate(
        reply, mode="quick", profile="tiny", server=server, library=real_library(shared), out=tmp_path
    )

    assert (result.finalization.pilot_status, str(result.reference_date)) == ("FINALIZED", "2022-02-21")
    assert any(each.verified and each.citation.startswith("근로기준법 제116조") for each in result.receipts)


@pytest.mark.vllm
def test_two_live_canaries_agree_exactly(server, run):
    first, second = (
        json.loads(run("canary", "--profile", "tiny", "--server", server, "--mode", "quick", "--json").stdout)
        for _ in range(2)
    )

    assert (first["canary"]["recorded"], second["canary"]["recorded"], second["canary"]["flipped"]) == (True, False, [])
    assert first["checks"] == second["checks"]
