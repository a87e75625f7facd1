"""`qualify`: examine a judge, and record the verdict where every later run looks it up."""

import asyncio
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import cannot_write, write_private
from evaluator.core.progress import Progress, silent
from evaluator.core.stats import rate
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool, open_pool
from evaluator.quality.qualification.examination import Examination
from evaluator.quality.qualification.result import Qualification, cost, performance
from evaluator.runs.folder import claim
from evaluator.runs.judge_status import record_path, ties_of
from evaluator.runs.layout import JOURNAL
from evaluator.runs.method import load_method

UNFINISHED = "unfinished"


def qualify(
    *,
    profile: str | Path | None = None,
    rubric: str | Path | None = None,
    exhaustive: bool = False,
    server: str | None = None,
    allow_hosts: Sequence[str] = (),
    offline: bool = False,
    concurrency: int | None = None,
    progress: Progress | None = None,
) -> Qualification:
    """Measure a profile's judge on the shipped twins. Its verdict replaces any earlier one on the same judge.

    It stops once passing is out of reach, unless it is `exhaustive`. A model that fails to answer raises `EngineError`
    and nothing is recorded; the same call then resumes.
    """
    pool = open_pool(
        profile, server=server, allow_hosts=allow_hosts, offline=offline, concurrency=concurrency, progress=progress
    )
    return asyncio.run(qualify_on(pool, rubric=rubric, exhaustive=exhaustive, progress=progress or silent))


async def qualify_on(
    pool: ModelPool, *, rubric: str | Path | None = None, exhaustive: bool = False, progress: Progress = silent
) -> Qualification:
    method = load_method(rubric)
    exam = Examination(pool, method, progress, exhaustive=exhaustive)
    async with pool:
        await pool.prepare()
        provenance = await pool.provenance()
        ties = ties_of(provenance, method)
        path = record_path(ties)
        with claim(path.parent / UNFINISHED, JOURNAL):
            journal = await _sit(exam, path.parent / UNFINISHED / JOURNAL)
            criteria = exam.criteria()
            result = Qualification(
                qualified=all(each.status == "met" for each in criteria),
                examined_on=date.today(),
                tied_to=ties,
                stopped_early=exam.stopped_early,
                criteria=tuple(criteria),
                opinions={
                    seat: performance(exam.opinions, exam.on_opinions, seat)
                    for seat in ("A", "B", "C", "vote", "panel", "code")
                },
                irac={seat: performance(exam.irac, exam.on_irac, seat) for seat in ("irac", "code")},
                moderated=rate(sum(exam.moderated), len(exam.moderated)),
                cost=cost(journal),
                untested_faults=exam.opinions.untested,
                unlabelled_checks=tuple(sorted(exam.opinions.unlabelled)),
                provenance=provenance,
                record=str(path),
            )
            _file(result, path)
    return result


async def _sit(exam: Examination, path: Path) -> Journal:
    try:
        journal = Journal(path)
    except InputError as error:
        raise InputError(error.code, f"{path}: cannot be resumed. Delete it to qualify from the start.") from None
    try:
        await exam.sit(journal)
    except EngineError as error:
        advice = "No verdict was recorded; the same command resumes the qualification."
        raise EngineError(error.code, f"{error.message} {advice}") from None
    return journal


def _file(result: Qualification, path: Path) -> None:
    """The journal is put away with its verdict, so that the next qualification asks the models afresh."""
    write_private(path, result.model_dump_json(indent=2) + "\n")
    try:
        (path.parent / UNFINISHED / JOURNAL).replace(path.parent / JOURNAL)
    except OSError as error:
        raise cannot_write(path.parent / JOURNAL, error) from None
