import asyncio
import json
import random
from datetime import date
from itertools import groupby
from pathlib import Path

import pytest

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import shipped
from evaluator.engines.pool import scripted_pool
from evaluator.engines.protocol import Role
from evaluator.irac.fixtures import planted_pairs
from evaluator.panel.framing import Options
from evaluator.panel.rubric import DEFAULT_RUBRIC
from evaluator.quality.qualification import examination
from evaluator.quality.qualification import qualify as entry
from evaluator.quality.qualification.qualify import qualify_on
from evaluator.quality.qualification.screen import show_qualification
from evaluator.quality.qualification.suite import specimens
from evaluator.runs import judge_status
from evaluator.runs.evaluate import evaluate_async
from evaluator.runs.method import load_method, parse_method
from tests.support.examinees import approves, erring, kind_of, on_opinions, right, says, specimen_of, wrong

FEW = ("company-removed-director", *(f"company-removed-director/{name}" for name in ("overconfident", "reordered")))


@pytest.fixture
def few(monkeypatch):
    """A hearing takes over a hundred requests, so most tests sit a short paper: three opinions and one IRAC pair."""
    monkeypatch.setattr(examination, "specimens", lambda: [each for each in specimens() if each.id in FEW])
    monkeypatch.setattr(examination, "planted_pairs", lambda: planted_pairs()[:1])


def sit(script, **options):
    return asyncio.run(qualify_on(scripted_pool(script), **options))


def standing_of(pool=None, method=None):
    provenance = asyncio.run((pool or scripted_pool(right)).provenance())
    return judge_status.judge_status(provenance, method or load_method())


def rubric_with(tmp_path, *renamed):
    text = DEFAULT_RUBRIC.read_text(encoding="utf-8")
    for check in renamed:
        text = text.replace(f"id: {check}\n", f"id: our_{check}\n")
    (path := tmp_path / "firm.yaml").write_text(text, encoding="utf-8")
    return path


def test_a_judge_that_is_right_95_times_in_100_passes_and_then_reaches_gold(tmp_path):
    def evaluate(name, seed=0):
        case, pool = shipped("fixtures") / "late-delivery", scripted_pool(erring(0.05, seed))
        return asyncio.run(evaluate_async(pool, case, Options(mode="ensemble"), tmp_path / name))

    assert "JUDGE_NOT_QUALIFIED" in evaluate("before").finalization.blocked_gold_reasons
    result = sit(erring(0.05))
    assert result.qualified and not result.stopped_early
    for seat in ("A", "B", "C", "vote", "panel"):
        assert result.opinions[seat].detection.n == 72
    alone, panel = result.opinions["A"], result.opinions["panel"]
    assert 0 < panel.false_alarms.hits < alone.false_alarms.hits
    # One wrong answer of the moderator's withholds Gold, so such a judge does not reach it every time.
    runs = [evaluate(f"after-{seed}", seed) for seed in range(10)]
    assert sum(run.finalization.gold_eligible for run in runs) >= 5
    assert {run.judge.qualified_on for run in runs} == {date.today()}


def coin(request):
    return says(request, random.Random(request.prompt).random() < 0.5)


def rewards_length(request):
    text = specimen_of(request).text if request.role is not Role.IRAC else request.prefix
    return approves(request, len(text) > 1_140)


USELESS = {
    "always 1": lambda request: says(request, True),
    "always 0": lambda request: says(request, False),
    "coin": coin,
    "length": rewards_length,
}


@pytest.mark.parametrize("name", USELESS)
def test_a_useless_judge_fails_after_few_requests(name):
    result = sit(USELESS[name])
    assert not result.qualified and result.stopped_early
    assert sum(each.requests for each in result.cost.values()) < 200
    assert not standing_of().qualified


@pytest.mark.parametrize("name", USELESS)
def test_a_judge_that_is_useless_only_on_opinions_fails_before_the_panel_sits(name, monkeypatch):
    monkeypatch.setattr(examination, "planted_pairs", lambda: planted_pairs()[:1])
    result = sit(on_opinions(USELESS[name]))
    assert {each.seat for each in result.criteria if each.status == "missed"} == {"A"}
    assert set(result.cost) == {Role.IRAC, Role.GRADER_A}
    assert result.cost[Role.GRADER_A].requests < 200


def test_what_code_catches_is_no_credit_to_the_model():
    result = sit(lambda request: approves(request, True))
    assert result.irac["code"].faults["arithmetic_error"].detection.value == 1
    assert result.irac["irac"].detection.hits == 0


def test_each_seat_is_measured_apart_and_the_moderator_can_beat_the_vote(few):
    def script(request):
        blind = request.role in (Role.GRADER_B, Role.GRADER_C) and request.key == "calibrated"
        if request.key == "UNSUPPORTED_MARK" or (blind and specimen_of(request).fault):
            return wrong(request)
        return right(request)

    result = sit(script)
    detected = {seat: each.detection.hits for seat, each in result.opinions.items()}
    assert detected == {"A": 1, "B": 0, "C": 0, "vote": 0, "panel": 1, "code": 0}
    assert result.qualified


def test_a_good_grader_a_does_not_excuse_a_bad_panel(few):
    result = sit(lambda r: wrong(r) if kind_of(r) and r.role not in (Role.GRADER_A, Role.IRAC) else right(r))
    assert {each.seat for each in result.criteria if each.status == "missed"} == {"panel"}


def test_exhaustive_measures_everything_of_a_judge_that_has_failed(few):
    result = sit(USELESS["always 1"], exhaustive=True)
    assert not result.qualified and not result.stopped_early
    assert all(each.answered == each.planned for each in result.criteria)


def test_a_model_is_loaded_once_a_stage_and_no_question_is_asked_twice(few):
    models = {Role.GRADER_B: "second", Role.GRADER_C: "third", Role.VERIFIER: "second"}
    pool = scripted_pool(erring(0.05), models=models, record=True)
    asyncio.run(qualify_on(pool, exhaustive=True))
    loads = [model for model, _ in groupby(pool.model_of(request.role) for request in pool.requests)]
    assert loads == ["script", "second", "third", "second", "script"]
    assert len(set(pool.requests)) == len(pool.requests)


@pytest.mark.parametrize("role", [Role.IRAC, Role.GRADER_A, Role.VERIFIER])
def test_an_unscored_answer_gives_no_verdict_and_the_same_call_resumes(few, role):
    first = scripted_pool(lambda request: "no idea" if request.role is role else right(request), record=True)
    with pytest.raises(EngineError, match="resumes") as raised:
        asyncio.run(qualify_on(first))
    assert raised.value.code == "ROLE_FAILED"
    assert not standing_of().qualified

    second = scripted_pool(right, record=True)
    assert asyncio.run(qualify_on(second)).qualified
    assert {request.role for request in set(first.requests) & set(second.requests)} == {role}


def test_a_later_failure_replaces_a_pass(few):
    assert sit(right).qualified and standing_of().qualified
    assert not sit(wrong).qualified
    assert not standing_of().qualified and standing_of().qualified_on is None


def test_a_change_to_the_weights_settings_rubric_or_prompts_voids_the_record(few, monkeypatch):
    sit(right)
    rubric, prompts = load_method().rubric_text, load_method().prompts_text
    assert standing_of(scripted_pool(right, concurrency=1), parse_method(f"# A comment\n{rubric}", prompts)).qualified
    changed = {
        "weights": standing_of(scripted_pool(right, models={Role.MODERATOR: "other"})),
        "sampling": standing_of(scripted_pool(right, analysis_tokens=8)),
        "window": standing_of(scripted_pool(right, context_window=9_000)),
        "rubric": standing_of(method=parse_method(rubric.replace("Minor points", "Small points"), prompts)),
        "prompts": standing_of(method=parse_method(rubric, prompts.replace("You are reviewing", "You grade"))),
    }
    monkeypatch.setattr(judge_status, "prompts_digest", lambda: "edited")
    changed["IRAC prompts"] = standing_of()
    assert [name for name, each in changed.items() if each.qualified] == []


def test_a_record_that_is_another_judges_damaged_or_newer_confers_nothing(few):
    path = Path(sit(right).record)
    record = json.loads(path.read_text(encoding="utf-8"))
    path.write_text(json.dumps(record | {"tied_to": record["tied_to"] | {"judge": "another"}}), encoding="utf-8")
    assert not standing_of().qualified
    for text, code in (("{", "RECORD_DAMAGED"), (json.dumps(record | {"schema_version": 2}), "NEWER_FORMAT")):
        path.write_text(text, encoding="utf-8")
        with pytest.raises(InputError) as raised:
            standing_of()
        assert raised.value.code == code


def test_a_rubric_that_lacks_a_check_is_told_which_fault_went_untested(tmp_path, capsys):
    result = sit(wrong, rubric=rubric_with(tmp_path, "calibrated"))
    assert result.untested_faults == {"overconfident": "calibrated"}
    assert result.unlabelled_checks == ("our_calibrated",)
    assert "overconfident" not in result.opinions["A"].faults
    show_qualification(result, "en")
    assert "Not tested: Overconfident." in capsys.readouterr().out


def test_a_rubric_that_lacks_most_checks_is_refused_before_any_request(tmp_path):
    pool = scripted_pool(right, record=True)
    rubric = rubric_with(tmp_path, "uses_authority", "states_rules", "names_evidence", "calibrated")
    with pytest.raises(InputError, match="lacks uses_authority, states_rules, names_evidence, calibrated"):
        asyncio.run(qualify_on(pool, rubric=rubric))
    assert pool.requests == []


@pytest.mark.parametrize(("script", "status", "verdict"), [(right, 0, "적격: "), (wrong, 1, "부적격: ")])
def test_the_command_prints_the_verdict_and_exits_by_it(few, run, monkeypatch, script, status, verdict):
    monkeypatch.setattr(entry, "open_pool", lambda *_, **__: scripted_pool(script))
    printed = run("qualify", "--json")
    assert printed.exit_code == status
    assert printed.stdout.startswith(f'{{"qualified": {json.dumps(not status)}')
    assert json.loads(printed.stdout)["labels"] == "model-labelled"
    assert f"\n{verdict}scripted" in run("qualify", "--lang", "ko").stdout


@pytest.mark.vllm
def test_tiny_fails_on_real_vllm(run, server):
    printed = run("qualify", "--profile", "tiny", "--server", server, "--json")
    result = json.loads(printed.stdout)
    assert printed.exit_code == 1
    assert (result["qualified"], result["stopped_early"], result["provenance"]["live"]) == (False, True, True)
    assert sum(each["requests"] for each in result["cost"].values()) < 300
