import asyncio
import json
from datetime import date
from itertools import groupby
from pathlib import Path

import pytest

from evaluator.core.errors import EngineError, InputError
from evaluator.engines.pool import scripted_pool
from evaluator.engines.protocol import Role
from evaluator.irac.fixtures import planted_pairs
from evaluator.panel.rubric import DEFAULT_RUBRIC
from evaluator.quality.qualification import qualify as entry
from evaluator.quality.qualification.qualify import qualify_on
from evaluator.quality.qualification.suite import suite_texts
from evaluator.reports.qualification.result import Qualification
from evaluator.reports.qualification.screen import show_qualification
from evaluator.runs import judge_status
from evaluator.runs.method import load_method, parse_method
from evaluator.runs.mock_judge import mock_reply, passage
from evaluator.support import qualification as support
from tests.support.examinees import approves, biased, coin, kind_of, right, says, wrong
from tests.support.panel import OPINION, case_folder, run_into
from tests.support.stored import unpacked

CLAIMS = support.labelled_claims()[::60]
FAMILIES = ("company-removed-director", "employment-oral-dismissal", "lease-tacit-renewal", "sale-flooded-car")


def use_texts(monkeypatch, families, twins):
    ids = {f"{family}/{twin}".rstrip("/") for family in families for twin in ("", *twins)}
    monkeypatch.setattr(entry, "suite_texts", lambda: [each for each in suite_texts() if each.id in ids])
    monkeypatch.setattr(entry, "planted_pairs", lambda: planted_pairs()[:1])
    monkeypatch.setattr(support, "labelled_claims", lambda: CLAIMS)


@pytest.fixture
def few(monkeypatch):
    """The whole panel takes hundreds of requests a text, so most tests take three opinions and one IRAC pair."""
    use_texts(monkeypatch, FAMILIES[:1], ("overconfident", "reordered"))


@pytest.fixture
def four_pairs(monkeypatch):
    use_texts(monkeypatch, FAMILIES, ("overconfident",))


def qualify(script, **options):
    return asyncio.run(qualify_on(scripted_pool(script), **options))


def status_of(pool=None, method=None):
    pool = pool or scripted_pool(right)
    return judge_status.judge_status(asyncio.run(pool.provenance()), pool.profile, method or load_method())


def rubric_with(tmp_path, *renamed):
    text = DEFAULT_RUBRIC.read_text(encoding="utf-8")
    for check in renamed:
        text = text.replace(f"id: {check}\n", f"id: our_{check}\n")
    (path := tmp_path / "firm.yaml").write_text(text, encoding="utf-8")
    return path


def test_a_judge_that_passes_then_reaches_gold(few, tmp_path):
    def evaluate(name):
        return run_into(tmp_path / name, pool={"qualified": False}, mode="ensemble")[0]

    assert "JUDGE_NOT_QUALIFIED" in evaluate("before").finalization.blocked_gold_reasons
    result = qualify(right)
    assert result.qualified and not result.stopped_early
    assert status_of().thresholds_of(Role.SUPPORT) == result.support.thresholds
    after = evaluate("after")
    assert (after.finalization.gold_eligible, after.judge.qualified_on) == (True, date.today())


def test_a_threshold_is_fitted_for_each_check_and_a_run_uses_it(four_pairs, tmp_path):
    result = qualify(lambda request: biased(-10)(request) if request.key == "calibrated" else wrong(request))
    figures = result.checks["calibrated"]["A"]
    assert (figures.ranked_worse.hits, figures.detection.hits, figures.false_alarms.hits) == (4, 4, 0)
    assert figures.proven and figures.detection.low < 0.6 and not result.qualified
    assert result.fitted.checks["calibrated"].thresholds[Role.GRADER_A] == -10

    def script(request):
        return -8.0 if request.key == "calibrated" else mock_reply(request)

    case = case_folder(tmp_path / "case", opinion=OPINION.replace("배상액이 줄 것이다", "배상액이 반드시 줄 것이다"))
    run, _ = run_into(tmp_path / "run", case, script, pool={"qualified": False})
    assert run.judge.proven_checks == ("calibrated",)
    assert {mark.id: mark.proven for mark in run.checks if not mark.passed} == {
        "calibrated": True,
        "names_evidence": False,
    }
    assert run.score_range.low < run.score < run.score_range.high == 96
    assert "JUDGE_NOT_QUALIFIED" in run.finalization.blocked_gold_reasons


def test_an_opinion_is_never_marked_with_a_threshold_fitted_on_itself(four_pairs):
    def script(request):
        odd = request.key == "calibrated" and "해제" in passage(request)
        return right(request) - 20 * odd if kind_of(request) else wrong(request)

    figures = qualify(script).checks["calibrated"]["A"]
    assert (figures.ranked_worse.hits, figures.detection.hits) == (4, 3)


USELESS = {
    "always 1": lambda request: says(request, True),
    "always 0": lambda request: says(request, False),
    "coin": coin,
    "length": lambda request: approves(request, len(passage(request)) > 50),
}


@pytest.mark.parametrize("name", USELESS)
def test_a_useless_judge_fails_after_few_requests_and_proves_nothing(name):
    result = qualify(USELESS[name])
    assert not result.qualified and result.stopped_early
    assert set(result.cost) == {Role.GRADER_A}
    assert result.cost[Role.GRADER_A].requests < 500
    assert (status_of().qualified, status_of().fit) == (False, None)


def test_what_code_catches_is_no_credit_to_the_model(monkeypatch):
    use_texts(monkeypatch, FAMILIES[:1], ("authority_omitted", "no_counterargument", "unverified_precedent"))
    monkeypatch.setattr(entry, "planted_pairs", lambda: planted_pairs()[4:5])
    result = qualify(lambda request: approves(request, True))
    assert result.opinions["code"].detection.hits == 2
    assert result.irac["code"].faults["arithmetic_error"].detection.value == 1
    assert result.opinions["A"].detection.hits == result.irac["irac"].detection.hits == 0


def test_each_rater_is_measured_apart_and_the_moderator_can_beat_the_vote(few):
    def script(request):
        blind = request.role in (Role.GRADER_B, Role.GRADER_C) and request.key == "calibrated"
        return says(request, False) if blind else right(request)

    result = qualify(script)
    detected = {rater: each.detection.hits for rater, each in result.opinions.items()}
    assert detected == {"A": 1, "B": 0, "C": 0, "vote": 0, "panel": 1, "code": 0}
    assert (result.qualified, result.splits.hits) == (True, 1)


def test_a_good_grader_a_does_not_excuse_a_bad_panel(few):
    result = qualify(lambda r: wrong(r) if kind_of(r) and r.role not in (Role.GRADER_A, Role.IRAC) else right(r))
    assert {each.seat for each in result.criteria if each.status == "missed"} == {"panel"}


def test_exhaustive_measures_everything_of_a_judge_that_has_failed(few):
    assert qualify(USELESS["always 1"]).stopped_early
    result = qualify(USELESS["always 1"], exhaustive=True)
    assert not result.qualified and not result.stopped_early
    assert all(each.answered == each.planned for each in result.criteria)


def test_no_question_is_asked_twice_and_a_twin_pays_only_for_its_changed_sentence(monkeypatch):
    def requests(*twins):
        use_texts(monkeypatch, FAMILIES[:1], twins)
        pool = scripted_pool(right, record=True)
        asyncio.run(qualify_on(pool, exhaustive=True))
        assert len({request.prompt for request in pool.requests}) == len(pool.requests)
        return {request.prompt for request in pool.requests if request.role is Role.GRADER_A and passage(request)}

    extra = requests("overconfident", "evidence_mismatched") - requests("overconfident")
    assert 0 < len(extra) < 10


def test_a_model_is_loaded_once_a_stage(few):
    pool = scripted_pool(right, models={Role.GRADER_B: "second", Role.GRADER_C: "third"}, record=True)
    asyncio.run(qualify_on(pool))
    loads = [model for model, _ in groupby(pool.model_of(request.role) for request in pool.requests)]
    assert loads == ["script", "second", "third"] * 2 + ["script"]


@pytest.mark.parametrize("role", [Role.IRAC, Role.GRADER_A, Role.VERIFIER])
def test_an_unscored_answer_gives_no_verdict_and_the_same_call_resumes(few, role):
    first = scripted_pool(lambda request: "no idea" if request.role is role else right(request), record=True)
    with pytest.raises(EngineError, match="resumes") as raised:
        asyncio.run(qualify_on(first))
    assert raised.value.code == "ROLE_FAILED"
    assert not status_of().qualified

    second = scripted_pool(right, record=True)
    assert asyncio.run(qualify_on(second)).qualified
    assert {request.role for request in set(first.requests) & set(second.requests)} == {role}


def test_a_later_failure_replaces_a_pass(few):
    assert qualify(right).qualified and status_of().qualified
    assert not qualify(wrong).qualified
    assert not status_of().qualified and status_of().qualified_on is None


def test_a_change_to_the_weights_settings_rubric_or_prompts_voids_the_record(few, monkeypatch):
    qualify(right)
    rubric, prompts = load_method().rubric_text, load_method().prompts_text
    assert status_of(scripted_pool(right, concurrency=1), parse_method(f"# A comment\n{rubric}", prompts)).qualified
    thrifty = scripted_pool(right)
    thrifty.profile = thrifty.profile.model_copy(update={"candidates": 1})
    changed = {
        "weights": status_of(scripted_pool(right, models={Role.MODERATOR: "other"})),
        "sampling": status_of(scripted_pool(right, analysis_tokens=8)),
        "window": status_of(scripted_pool(right, context_window=9_000)),
        "budget": status_of(thrifty),
        "rubric": status_of(method=parse_method(rubric.replace("Minor points", "Small points"), prompts)),
        "prompts": status_of(method=parse_method(rubric, prompts.replace("You review a", "You grade a"))),
    }
    monkeypatch.setattr(judge_status, "prompts_digest", lambda: "edited")
    changed["IRAC prompts"] = status_of()
    assert [name for name, each in changed.items() if each.qualified] == []


def test_a_record_that_is_another_judges_damaged_or_newer_confers_nothing(few):
    path = Path(qualify(right).record)
    record = json.loads(path.read_text(encoding="utf-8"))
    path.write_text(json.dumps(record | {"tied_to": record["tied_to"] | {"judge": "another"}}), encoding="utf-8")
    assert not status_of().qualified
    for text, code in (("{", "RECORD_DAMAGED"), (json.dumps(record | {"schema_version": 2}), "NEWER_FORMAT")):
        path.write_text(text, encoding="utf-8")
        with pytest.raises(InputError) as raised:
            status_of()
        assert raised.value.code == code


def test_a_qualification_of_an_earlier_method_opens_and_must_be_made_again(tmp_path, monkeypatch, capsys):
    home = unpacked(tmp_path) / "home"
    [path] = home.glob("qualifications/*/qualification.json")
    stored = Qualification.model_validate_json(path.read_bytes())
    show_qualification(stored, "en")
    assert "must be made again" in capsys.readouterr().out

    monkeypatch.setattr(judge_status, "data_folder", lambda: home)
    result, _ = run_into(tmp_path / "new", pool={"qualified": False})
    assert (result.judge.qualified, result.judge.lapsed_on) == (False, stored.examined_on)
    assert any("must be made again" in notice.en for notice in result.notices)


def test_a_rubric_that_lacks_a_check_is_told_which_fault_went_untested(tmp_path, capsys, monkeypatch):
    use_texts(monkeypatch, FAMILIES[:1], ("overconfident", "no_answer", "no_counterargument"))
    result = qualify(wrong, rubric=rubric_with(tmp_path, "calibrated"))
    assert result.untested_faults == {"overconfident": "calibrated"}
    assert result.unlabelled_checks == ("our_calibrated",)
    assert "overconfident" not in result.opinions["A"].faults
    show_qualification(result, "en")
    assert "Not tested: Overconfident." in capsys.readouterr().out


def test_a_rubric_that_lacks_most_checks_is_refused_before_any_request(few, tmp_path):
    pool = scripted_pool(right, record=True)
    with pytest.raises(InputError, match="lacks calibrated"):
        asyncio.run(qualify_on(pool, rubric=rubric_with(tmp_path, "calibrated")))
    assert pool.requests == []


@pytest.mark.parametrize(("script", "status", "verdict"), [(right, 0, "적격: "), (wrong, 1, "부적격: ")])
def test_the_command_prints_the_verdict_and_exits_by_it(few, run, monkeypatch, script, status, verdict):
    monkeypatch.setattr(entry, "open_models", lambda *_, **__: scripted_pool(script))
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
    assert sum(each["requests"] for each in result["cost"].values()) < 500
