"""A model's reading of each claim, on the scripted engine."""

import pytest

from evaluator.core.errors import EngineError
from evaluator.engines.journal import Journal
from evaluator.engines.pool import replay_pool, scripted_pool
from evaluator.support.qualification import labelled_claims, qualify_support
from evaluator.support.reading import read_claims
from tests.support.checking import RULE_551, checked

SOUND = "계약을 해제하더라도 손해배상의 청구에는 지장이 생기지 않습니다(민법 제551조)."
REVERSED = "계약을 해제하고 나면 손해배상은 더 받을 수 없습니다(민법 제551조)."
ENTAILED, NEUTRAL, CONTRADICTED = (0.998, 0.001, 0.001), (0.001, 0.998, 0.001), (0.0001, 0.0001, 0.9998)


def read(text, pool, journal=None, **options):
    return pool.run(read_claims(checked(text), pool, journal or Journal(), language="en", **options))


def classifying(answer, chat=lambda request: 0.0):
    return scripted_pool(chat, classifier=lambda premise, clause: answer, record=True)


def test_a_contradicted_claim_is_shown_beside_its_passage_with_who_read_it():
    result = read(REVERSED, classifying(CONTRADICTED)).inspection
    (finding,), support = result.findings, result.citations[0].support
    assert (finding.code, finding.claim, finding.source_text) == ("CONTRADICTED", support.claim, f"{RULE_551}.")
    assert (support.status, support.by, support.proven) == ("contradicted", "scripted", False)
    assert support.probability > 0.8
    assert "unproven" in finding.message


def test_a_claim_is_green_only_where_the_reader_is_sure():
    sure, unsure = (read(SOUND, classifying(each)).inspection for each in (ENTAILED, NEUTRAL))
    assert (sure.citations[0].support.status, sure.findings) == ("supported", ())
    assert (unsure.citations[0].support.status, unsure.citations[0].support.reason) == ("unchecked", "unsure")


def test_fitted_thresholds_decide():
    result = read(REVERSED, classifying(CONTRADICTED), thresholds={"contradicted": 50}, proven=True).inspection
    assert (result.citations[0].support.status, result.citations[0].support.proven) == ("unchecked", True)


def test_the_chat_model_reads_only_a_doubtful_claim():
    asked = []
    for contradiction in (1e-6, *(n / 10 for n in range(1, 10)), 1 - 1e-6):
        pool = classifying(((1 - contradiction) / 2, (1 - contradiction) / 2, contradiction))
        read(SOUND, pool)
        asked.append(len(pool.requests))
    assert asked[0] == asked[-1] == 0
    assert max(asked) == 1


@pytest.mark.parametrize(
    ("bears", "against", "status"),
    [(5, -5, "supported"), (5, 5, "contradicted"), (-5, 5, "unsupported"), (0.2, 0.2, "unchecked")],
)
def test_with_no_classifier_the_chat_model_answers_two_flags(bears, against, status):
    pool = scripted_pool(lambda request: float(bears if "bears" in request.key else against))
    reading = read(SOUND, pool)
    assert reading.inspection.citations[0].support.status == status
    assert len(reading.calls) == 2


def test_what_code_has_settled_or_nobody_claims_is_not_asked():
    text = f"민법 제551조는 “{RULE_551}”고 규정한다.\n\n관련 법령: 민법 제390조\n\n상대방은 {REVERSED[:-1]}고 주장한다."
    assert read(text, classifying(CONTRADICTED)).calls == ()


def test_the_answers_replay_from_the_journal(tmp_path):
    pool, path = classifying(CONTRADICTED), tmp_path / "journal.jsonl"
    first = read(REVERSED, pool, Journal(path))
    replaying = replay_pool(pool.profile, Journal(path).provenances[0])
    assert read(REVERSED, replaying, Journal(path)).inspection == first.inspection
    with pytest.raises(EngineError):
        read(SOUND, replaying, Journal(path))


@pytest.mark.parametrize(("knows", "proven"), [(True, True), (False, False)])
def test_a_reader_is_proven_only_on_claims_that_its_thresholds_were_not_fitted_on(knows, proven):
    claims = [each for each in labelled_claims() if each.label != "unsupported"][::3]
    faulty = {
        " ".join(each.claim.split())
        for each in claims
        if each.label == "contradicted" and (knows or each.part == "fit")
    }

    def chat(request):
        return 5.0 if "bears" in request.key or request.suffix.split("Claim: ")[1].split("\n")[0] in faulty else -5.0

    pool = scripted_pool(chat)
    result = pool.run(qualify_support(pool, Journal(), claims=claims))
    assert (result.proven, result.found.value, result.false_alarms.value) == (proven, float(knows), 0)
