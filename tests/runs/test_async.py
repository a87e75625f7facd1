"""The async entries, on models that the caller holds."""

import asyncio

import pytest

import evaluator
from evaluator.core.errors import EngineError, InputError
from evaluator.core.types import Text
from evaluator.engines.pool import scripted_pool
from evaluator.engines.protocol import Role
from evaluator.runs.mock_judge import mock_reply
from tests.support.library import small_library
from tests.support.panel import FIXTURE, OPINION, case_folder, run_into

QUICK = evaluator.Options(mode="quick")


def test_a_cancelled_evaluation_resumes_on_the_same_models_and_asks_nothing_twice(tmp_path):
    answered, events = [], []

    async def scenario():
        enough = asyncio.Event()

        async def script(request):
            if len(answered) == 10 and not enough.is_set():
                enough.set()
                await asyncio.Event().wait()
            answered.append(request)
            return mock_reply(request)

        async with scripted_pool(script, concurrency=1) as pool:
            task = asyncio.create_task(evaluator.evaluate_async(pool, FIXTURE, QUICK, tmp_path))
            task.add_done_callback(lambda _: enough.set())
            await enough.wait()
            task.cancel()
            with pytest.raises(asyncio.CancelledError):
                await task
            assert not (tmp_path / "result.json").exists()
            return await evaluator.evaluate_async(pool, FIXTURE, QUICK, tmp_path, progress=events.append)

    assert asyncio.run(scenario()).finalization.pilot_status == "FINALIZED"
    assert len(answered) == len(set(answered))
    assert any(event.finished for event in events)
    assert evaluator.replay(tmp_path).agrees


def test_an_earlier_runs_answers_are_reused_and_the_new_folder_stands_alone(tmp_path):
    first, _ = run_into(tmp_path / "first")
    pool = scripted_pool(mock_reply, qualified=True, record=True)
    case = case_folder(tmp_path / "case", opinion=f"{OPINION}\n\n")
    second = asyncio.run(evaluator.evaluate_async(pool, case, QUICK, tmp_path / "second", reuse=tmp_path / "first"))
    (tmp_path / "first" / "journal.jsonl").write_text("")

    assert (second.score, pool.requests) == (first.score, [])
    assert evaluator.replay(tmp_path / "second").agrees
    with pytest.raises(InputError, match=r"journal\.jsonl was changed"):
        asyncio.run(evaluator.evaluate_async(pool, case, QUICK, tmp_path / "third", reuse=[tmp_path / "first"]))


def test_a_check_with_no_model_is_awaited_too(tmp_path):
    result = asyncio.run(evaluator.check_async(None, FIXTURE / "opinion.md", out=tmp_path))

    assert result.findings == evaluator.check(FIXTURE / "opinion.md").findings


def contradicting(request):
    return 5.0 if request.role is Role.SUPPORT else mock_reply(request)


def test_a_models_reading_of_the_claims_is_stored_replayed_and_reused(tmp_path):
    def checked(out, **given):
        pool = scripted_pool(contradicting, record=True)
        work = evaluator.check_async(pool, FIXTURE / "opinion.md", out=tmp_path / out, library=small_library(), **given)
        return asyncio.run(work), pool.requests

    first, asked = checked("first")
    assert asked
    assert "CONTRADICTED" in [each.code for each in first.findings]
    assert evaluator.replay(tmp_path / "first").agrees

    for again, requests in (checked("first"), checked("second", reuse=tmp_path / "first")):
        assert (again.findings, requests) == (first.findings, [])


def test_a_contradicted_claim_blocks_gold(tmp_path):
    result, _ = run_into(tmp_path, script=contradicting)

    assert "BLOCKING_FINDING" in result.finalization.blocked_gold_reasons
    assert result.telemetry.stages["support"].calls
    assert evaluator.replay(tmp_path).agrees


def test_an_outage_while_the_claims_are_read_leaves_a_run_that_resumes(tmp_path):
    def lost(request):
        raise EngineError("SERVER_LOST", Text(ko="서버가 응답하지 않습니다.", en="Gone."))

    failed, _ = run_into(tmp_path, script=lost)

    assert (failed.finalization.pilot_status, failed.failure.role) == ("INCOMPLETE", "support")
    assert evaluator.replay(tmp_path).agrees
    assert run_into(tmp_path)[0].finalization.pilot_status == "FINALIZED"
