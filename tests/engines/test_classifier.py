import asyncio
import math

import pytest

from evaluator.engines.journal import Journal
from evaluator.engines.pool import replay_pool, scripted_pool
from tests.support.judging import provenance_of, use

RULE = "채권자는 손해배상을 청구할 수 있다."


def classify(pool, journal, *hypotheses):
    classifier = pool.classifier(journal)
    return use(pool, lambda _: asyncio.gather(*(classifier.classify(each, RULE, each) for each in hypotheses)))


def test_a_pair_is_read_once_journalled_and_never_cut(tmp_path):
    read, path = [], tmp_path / "journal.jsonl"
    pool = scripted_pool(pytest.fail, classifier=lambda *pair: read.append(pair) or (0.1, 0.1, 0.8))
    hypotheses = ("청구할 수 없다.", "청구할 수 없다.", "가" * 600)
    first, again, long = live = classify(pool, Journal(path), *hypotheses)
    assert read == [(RULE, "청구할 수 없다.")]
    assert first.value.log_odds("contradiction") == pytest.approx(math.log(4))
    assert (first.calls[0].model, again.calls[0].reused) == ("scripted/classifier", True)
    assert (long.value, long.calls[0].status) == (None, "too_long")
    assert classify(replay_pool(pool.profile, provenance_of(pool)), Journal(path), *hypotheses) == live


def test_a_classifier_is_part_of_the_judge_and_a_profile_may_have_none():
    plain, reading = scripted_pool(pytest.fail), scripted_pool(pytest.fail, classifier=pytest.fail)
    assert plain.classifier(Journal()) is None
    assert provenance_of(plain).digest != provenance_of(reading).digest
