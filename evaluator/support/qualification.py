"""Fits the support check's thresholds on some claims, and reports on others that they were not fitted on."""

import math
from collections.abc import Sequence
from typing import Literal

from evaluator.checks.result import SupportStatus
from evaluator.core.files import sha256, shipped
from evaluator.core.progress import Progress, silent
from evaluator.core.stats import Rate, rate
from evaluator.core.types import Frozen
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool
from evaluator.support.head import WEIGHTS
from evaluator.support.readers import ClaimReader, ClaimToRead, support_prompts
from evaluator.support.reading import read_all
from evaluator.support.verdicts import DEFAULT_THRESHOLDS, ClaimScores, status_of

SUITE = "support-claims.jsonl"

ALLOWED_MISTAKES: dict[SupportStatus, float] = {"contradicted": 0.05, "unsupported": 0.01, "supported": 0.04}
"""A threshold lets this share of the claims that it should stop get past it."""
LEAST_FOUND, MOST_FALSE_ALARMS, MOST_WRONGLY_CONFIRMED = 0.6, 0.1, 0.1
"""The standard, on the claims that nothing was fitted on."""


class LabelledClaim(ClaimToRead):
    id: str
    part: Literal["fit", "report"]
    label: Literal["supported", "contradicted", "unsupported"]


class SupportQualification(Frozen):
    digest: str
    """Of the prompts and weights that turn the models' answers into scores."""
    thresholds: dict[str, float]
    found: Rate
    """Faulty claims that got a warning."""
    false_alarms: Rate
    """Sound claims that got one."""
    confirmed: Rate
    """Sound claims that were called supported."""
    wrongly_confirmed: Rate
    """Faulty claims that were."""
    proven: bool


def support_digest() -> str:
    """Thresholds that were fitted under another digest no longer hold."""
    return sha256(f"{support_prompts().model_dump_json()}{sorted(WEIGHTS.items())}")


def labelled_claims() -> list[LabelledClaim]:
    return list(map(LabelledClaim.model_validate_json, (shipped("fixtures") / SUITE).read_bytes().splitlines()))


async def qualify_support(
    pool: ModelPool, journal: Journal, progress: Progress = silent, claims: Sequence[LabelledClaim] | None = None
) -> SupportQualification:
    """On the shipped claims, unless others are given."""
    claims = labelled_claims() if claims is None else claims
    scored = list(zip(claims, await read_all(ClaimReader(pool, journal, "ko"), claims, progress), strict=True))
    fitted = [(claim.label, scores) for claim, scores in scored if claim.part == "fit"]
    thresholds = {str(status): _threshold(status, fitted) for status in ALLOWED_MISTAKES}
    sound: list[set[SupportStatus]] = []
    faulty: list[set[SupportStatus]] = []
    for claim, scores in scored:
        if claim.part == "report":
            (sound if claim.label == "supported" else faulty).append({status_of(each, thresholds) for each in scores})
    found, false_alarms = (_share(each, {"contradicted", "unsupported"}) for each in (faulty, sound))
    confirmed, wrongly_confirmed = (_share(each, {"supported"}) for each in (sound, faulty))
    return SupportQualification(
        digest=support_digest(),
        thresholds=thresholds,
        found=found,
        false_alarms=false_alarms,
        confirmed=confirmed,
        wrongly_confirmed=wrongly_confirmed,
        proven=bool(sound)
        and (found.value or 0) >= LEAST_FOUND
        and (false_alarms.value or 0) <= MOST_FALSE_ALARMS
        and (wrongly_confirmed.value or 0) <= MOST_WRONGLY_CONFIRMED,
    )


def _threshold(status: SupportStatus, fitted: Sequence[tuple[str, Sequence[ClaimScores]]]) -> float:
    """A warning is fitted on the sound claims, and a confirmation on the faulty ones. Neither is under even odds."""
    stopped = [scores for label, scores in fitted if (label == "supported") != (status == "supported")]
    highest = [
        max((score for each in scores if (score := each.of(status)) is not None), default=-math.inf)
        for scores in stopped
    ]
    if not highest:
        return DEFAULT_THRESHOLDS[status]
    bound = sorted(highest, reverse=True)[int(ALLOWED_MISTAKES[status] * len(highest))]
    return round(min(max(bound + 0.001, 0.0), 100.0), 3)


def _share(statuses: Sequence[set[SupportStatus]], wanted: set[SupportStatus]) -> Rate:
    return rate(sum(bool(each & wanted) for each in statuses), len(statuses))
