"""Canaries: the fixtures, one request at a time, against what the same judge said before."""

import asyncio
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import MEGABYTE, data_folder, make_private_folder, read_bytes, shipped, write_private
from evaluator.core.method import FIRST_METHOD, METHOD
from evaluator.core.options import as_bad_option
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Frozen
from evaluator.engines.journal import Journal, Status
from evaluator.engines.pool import ModelPool, open_models, scripted_pool
from evaluator.law.source import NoLibrary
from evaluator.panel.framing import Options
from evaluator.panel.result import Mode, Result
from evaluator.runs import errors
from evaluator.runs.folder import RunFolder, load_stored
from evaluator.runs.job import Job, RunContext, day_of
from evaluator.runs.method import load_method
from evaluator.runs.mock_judge import mock_reply
from evaluator.runs.submission import read_submission

_CASE = "late-delivery"
_OPINION, _EARLIER_DRAFT = "opinion.md", "earlier-draft.md"
_MOCK_BASELINE = "mock-baseline.json"


class Baseline(Frozen):
    schema_version: Literal[1] = 1
    method: int = FIRST_METHOD
    setup: dict[str, str]
    """The judge, the engine's version, the rubric, the prompts and the grammars that gave the answers."""
    answers: dict[str, str]
    """By `opinion.md grader_a states_question`, and the outcomes that code derives from them."""


class Flip(Frozen):
    question: str
    before: str | None
    now: str | None


class Canary(Frozen):
    passed: bool
    baseline: str
    recorded: bool
    """This run became the baseline, so nothing was compared."""
    answers: int
    flipped: tuple[Flip, ...]
    changed: tuple[str, ...]
    """What differs from the baseline's set-up, and may explain a flip."""
    result: Result
    """Of the late-delivery fixture."""


def canary(
    *,
    mock: bool = False,
    mode: Mode = "ensemble",
    profile: str | Path | None = None,
    baseline: str | Path | None = None,
    record: bool = False,
    out: str | Path | None = None,
    server: str | None = None,
    allow_hosts: Sequence[str] = (),
    offline: bool = False,
    progress: Progress | None = None,
) -> Canary:
    """Compare with the baseline. The first run of a profile records one, and `record` replaces it."""
    if mock and (profile or server or (not baseline and (record or mode != "ensemble"))):
        raise InputError("BAD_OPTION", errors.MOCK_OPTIONS)
    if mock:
        pool = scripted_pool(mock_reply, qualified=True, concurrency=1)
        usual = shipped("fixtures") / _CASE / _MOCK_BASELINE
    else:
        pool = open_models(
            profile, server=server, allow_hosts=allow_hosts, offline=offline, concurrency=1, progress=progress
        )
        usual = data_folder() / "canaries" / f"{Path(pool.profile.name).name}-{'server-' * bool(server)}{mode}.json"
    path = Path(baseline or usual)
    before = None if record or not (path.exists() or baseline or mock) else _load(path)
    if record and path.exists():
        _require_a_baseline(path)
    if out is not None and RunFolder(out).exists and not mock:
        raise InputError("FOLDER_IN_USE", errors.CANARY_IN_A_RUN.format(path=out))
    with tempfile.TemporaryDirectory() as scratch:
        now, result = asyncio.run(
            _answer(pool, mode, Path(out or Path(scratch, "final")), Path(scratch), progress or silent)
        )
    if before is None:
        if not path.parent.is_dir():
            make_private_folder(path.parent)
        write_private(path, now.model_dump_json(indent=1) + "\n")
    flipped = _flips((before or now).answers, now.answers)
    return Canary(
        passed=not flipped,
        baseline=str(path),
        recorded=before is None,
        answers=len(now.answers),
        flipped=flipped,
        changed=tuple(flip.question for flip in _flips((before or now).setup, now.setup)),
        result=result,
    )


async def _answer(pool: ModelPool, mode: Mode, out: Path, scratch: Path, progress: Progress) -> tuple[Baseline, Result]:
    """The fixture with every role, then its earlier draft with one grader. No library is read: it may change."""
    case, results = shipped("fixtures") / _CASE, []
    answers: dict[str, str] = {}
    forced = mode == "ensemble" and pool.live
    with as_bad_option():
        runs = (
            (_OPINION, Options(mode=mode, force_moderator=forced), RunFolder(out)),
            (_EARLIER_DRAFT, Options(mode="quick"), RunFolder(scratch / "draft")),
        )
    async with pool:
        context = await RunContext.open(pool, load_method(), NoLibrary())
        for name, options, folder in runs[: 2 if mode == "ensemble" else 1]:
            job = Job.prepare(context, read_submission(case, case / name), options, day_of(folder))
            result = await job.run(folder, progress)
            assert result is not None
            if result.failure:
                raise EngineError(result.failure.code, result.failure.cause)
            answers |= {
                f"{name} {key}": value for key, value in (_replies(folder.journal()) | _outcomes(result)).items()
            }
            results.append(result)
    assert context.provenance is not None
    setup = {
        "judge": context.provenance.digest,
        "engine_version": context.provenance.engine_version,
        **context.method.hashes,
    }
    return Baseline(method=METHOD, setup=setup, answers=answers), results[0]


def _replies(journal: Journal) -> dict[str, str]:
    """Every constrained reply. A question that was put in several parts is numbered."""
    replies, seen = {}, Counter[str]()
    for request, attempt in journal.exchanges():
        if request.regex and attempt.status is Status.OK:
            question = f"{request.role} {request.key}"
            seen[question] += 1
            replies[question + (f" #{seen[question]}" if seen[question] > 1 else "")] = attempt.reply.text
    return replies


def _outcomes(result: Result) -> dict[str, str]:
    return {
        "findings": " ".join(finding.code for finding in result.findings),
        "score": str(result.score),
        "gold": result.finalization.gold_scope or "",
    }


def _flips(before: Mapping[str, str], now: Mapping[str, str]) -> tuple[Flip, ...]:
    keys = (key for key in {**before, **now} if before.get(key) != now.get(key))
    return tuple(Flip(question=key, before=before.get(key), now=now.get(key)) for key in keys)


def _load(path: Path) -> Baseline:
    if not path.exists():
        raise InputError("FILE_NOT_FOUND", errors.NO_BASELINE.format(path=path))
    baseline = _read(path)
    if baseline.method != METHOD:
        raise InputError("OTHER_METHOD", errors.OLD_BASELINE.format(path=path, then=baseline.method, now=METHOD))
    return baseline


def _require_a_baseline(path: Path) -> None:
    """`--record` replaces a baseline, and no other file."""
    try:
        _read(path)
    except InputError:
        raise InputError("FILE_EXISTS", errors.NOT_A_BASELINE.format(path=path)) from None


def _read(path: Path) -> Baseline:
    return load_stored(read_bytes(path, 10 * MEGABYTE), Baseline, 1, path)
