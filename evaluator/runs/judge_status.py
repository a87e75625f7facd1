"""How far a judge has proved itself: by the record that `qualify` leaves, or by the thresholds that a profile ships."""

import json
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import get_args

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, data_folder, read_bytes, sha256, shipped
from evaluator.core.method import METHOD
from evaluator.core.types import Text
from evaluator.engines.profile import Profile
from evaluator.engines.protocol import Role
from evaluator.engines.provenance import Provenance
from evaluator.irac.model import CASE, FlagName
from evaluator.irac.prompts import prompts_digest
from evaluator.panel.result import JudgeFit, JudgeStatus, Mode
from evaluator.reports.qualification.result import FittedThresholds, QualificationRecord
from evaluator.runs.folder import load_stored
from evaluator.runs.method import Method
from evaluator.support.qualification import ALLOWED_MISTAKES, support_digest

RECORD_VERSION = 1
EDITION = "2"
"""Of the planted faults and the standard. Raising it voids every pass of an earlier test."""

_ASKED_BY = (Role.GRADER_A, Role.GRADER_B, Role.GRADER_C, Role.MODERATOR, Role.IRAC)
_SHAPES_A_REQUEST = {"kind", "question", "otherwise", "scope", "looks_at", "by", "wordings", "each"}
_DAMAGED = Text(
    ko="{path}: 손상되었습니다. 이 파일을 지우거나 'evaluator qualify'를 다시 실행하십시오.",
    en="{path}: damaged. Delete it, or run 'evaluator qualify' again.",
)


def ties_of(provenance: Provenance, profile: Profile, method: Method) -> dict[str, str]:
    """All that could change an answer. A record holds for exactly these."""
    return {
        "judge": provenance.digest,
        "reading": f"{profile.reading} {profile.candidates}",
        **method.hashes,
        "irac_prompts": prompts_digest(),
        "edition": EDITION,
        "method": str(METHOD),
    }


def weights_of(provenance: Provenance) -> dict[str, str | None]:
    locks = {role.value: provenance.models[role].lock_digest for role in _ASKED_BY}
    return locks | ({"classifier": provenance.classifier.lock_digest} if provenance.classifier else {})


def check_digests(method: Method) -> dict[str, str]:
    """For each check, all that shapes its requests. Its points and its title are no part of that.

    The thresholds of the IRAC judge and of support are listed with them, as `ROLE:NAME`.
    """
    shared = method.prompts.narrow.model_dump_json(exclude={"questions", "explain"})
    checks = method.rubric.model_checks
    return {
        **{id: sha256(shared + check.model_dump_json(include=_SHAPES_A_REQUEST)) for id, check in checks.items()},
        **{f"{Role.IRAC}:{flag}": prompts_digest() for flag in (*FlagName, CASE)},
        **dict.fromkeys(
            (Role.SUPPORT.value, *(f"{Role.SUPPORT}:{status}" for status in ALLOWED_MISTAKES)), support_digest()
        ),
    }


def record_path(ties: Mapping[str, str]) -> Path:
    return data_folder() / "qualifications" / sha256(json.dumps(ties, sort_keys=True))[:16] / "qualification.json"


def judge_status(provenance: Provenance, profile: Profile, method: Method) -> JudgeStatus:
    record = _record(ties_of(provenance, profile, method))
    passed_on = record.examined_on if record and record.qualified else None
    fitted = record.fitted if record else _shipped(provenance)
    return JudgeStatus(
        profile=provenance.profile,
        live=provenance.live,
        qualified=provenance.declared_qualified or passed_on is not None,
        weights_verified=provenance.weights_verified,
        qualified_on=passed_on,
        fit=fitted and _fit(fitted, profile, method, own=record is not None),
        lapsed_on=None if record else lapsed_qualification(provenance.profile),
    )


def lapsed_qualification(profile: str) -> date | None:
    """The day on which the profile last passed under an earlier method. Such a pass must be made again."""
    days = []
    for path in (data_folder() / "qualifications").glob("*/qualification.json"):
        try:
            record = load_stored(read_bytes(path, 4 * MEGABYTE), QualificationRecord, RECORD_VERSION, path)
        except InputError:
            continue  # It is another judge's, and is reported when that judge runs.
        if record.qualified and record.method < METHOD and record.provenance.profile == profile:
            days.append(record.examined_on)
    return max(days, default=None)


def _fit(fitted: FittedThresholds, profile: Profile, method: Method, *, own: bool) -> JudgeFit | None:
    """What still holds: a reworded check loses its thresholds, and another budget leaves them unproven."""
    if profile.reading == "whole" and not own:
        return None
    digests = check_digests(method)
    checks = {id: each for id, each in fitted.checks.items() if each.digest == digests.get(id)}
    as_measured = fitted.candidates == profile.candidates
    thresholds: dict[Role, dict[str, float]] = {}
    for id, each in checks.items():
        for role, threshold in each.thresholds.items():
            thresholds.setdefault(role, {})[id.removeprefix(f"{role}:")] = threshold
    proven = {
        mode: tuple(id for id, c in checks.items() if as_measured and mode in c.proven) for mode in get_args(Mode)
    }
    return JudgeFit(source="qualify" if own else "shipped", thresholds=thresholds, proven=proven)


def _shipped(provenance: Provenance) -> FittedThresholds | None:
    """The thresholds that were fitted on these very weights, whatever the profile is called."""
    for path in sorted((shipped("models") / "thresholds").glob("*.json")) if provenance.weights_verified else ():
        fitted = load_stored(read_bytes(path, MEGABYTE), FittedThresholds, 1, path)
        if fitted.method == METHOD and fitted.weights == weights_of(provenance):
            return fitted
    return None


def _record(ties: Mapping[str, str]) -> QualificationRecord | None:
    path = record_path(ties)
    try:
        record = load_stored(read_bytes(path, 4 * MEGABYTE), QualificationRecord, RECORD_VERSION, path)
    except InputError as error:
        if error.code == "FILE_NOT_FOUND":
            return None
        if error.code == "RUN_DAMAGED":
            raise InputError("RECORD_DAMAGED", _DAMAGED.format(path=path)) from None
        raise
    return record if record.tied_to == ties else None
