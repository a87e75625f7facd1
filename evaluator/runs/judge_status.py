"""Whether a judge has proved itself: the record that `qualify` leaves, and that every run looks up."""

import json
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import ConfigDict

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, data_folder, read_bytes, sha256
from evaluator.core.types import Frozen
from evaluator.engines.provenance import Provenance
from evaluator.irac.judge import prompts_digest
from evaluator.panel.result import JudgeStatus
from evaluator.runs.folder import load_stored
from evaluator.runs.method import Method

RECORD_VERSION = 1
EDITION = "1"
"""Of the planted faults and the thresholds. Raising it voids every pass of an earlier test."""


class QualificationRecord(Frozen):
    """The head of a stored qualification. The measurements that follow it are no concern of a run."""

    model_config = ConfigDict(extra="ignore")

    qualified: bool
    schema_version: Literal[1] = 1
    examined_on: date
    tied_to: dict[str, str]


def ties_of(provenance: Provenance, method: Method) -> dict[str, str]:
    """All that could change an answer. A record holds for exactly these."""
    return {"judge": provenance.digest, **method.hashes, "irac_prompts": prompts_digest(), "edition": EDITION}


def record_path(ties: Mapping[str, str]) -> Path:
    return data_folder() / "qualifications" / sha256(json.dumps(ties, sort_keys=True))[:16] / "qualification.json"


def judge_status(provenance: Provenance, method: Method) -> JudgeStatus:
    passed_on = _passed_on(ties_of(provenance, method))
    return JudgeStatus(
        profile=provenance.profile,
        live=provenance.live,
        qualified=provenance.declared_qualified or passed_on is not None,
        weights_verified=provenance.weights_verified,
        qualified_on=passed_on,
    )


def _passed_on(ties: Mapping[str, str]) -> date | None:
    path = record_path(ties)
    try:
        record = load_stored(read_bytes(path, MEGABYTE), QualificationRecord, RECORD_VERSION, path)
    except InputError as error:
        if error.code == "FILE_NOT_FOUND":
            return None
        if error.code == "RUN_DAMAGED":
            raise InputError(
                "RECORD_DAMAGED", f"{path}: damaged. Delete it, or run 'evaluator qualify' again."
            ) from None
        raise
    return record.examined_on if record.qualified and record.tied_to == ties else None
