"""`qualify`: test a judge, fit its thresholds, and record the verdict where every later run looks it up."""

import asyncio
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import cannot_write, write_private
from evaluator.core.method import METHOD
from evaluator.core.progress import Progress, silent
from evaluator.core.stats import rate
from evaluator.core.types import Text
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool, open_models
from evaluator.irac.fixtures import planted_pairs
from evaluator.quality.qualification.measures import by_check, cost, fitted_thresholds, performance, splits
from evaluator.quality.qualification.runner import QualificationRunner
from evaluator.quality.qualification.suite import suite_texts
from evaluator.reports.qualification.result import Qualification
from evaluator.runs.folder import claim
from evaluator.runs.judge_status import record_path, ties_of
from evaluator.runs.layout import JOURNAL
from evaluator.runs.method import load_method

UNFINISHED = "unfinished"

_CANNOT_RESUME = Text(
    ko="{path}: 이어서 할 수 없습니다. 이 파일을 지우면 처음부터 다시 시험합니다.",
    en="{path}: cannot be resumed. Delete it to qualify from the start.",
)
_RESUMES = Text(
    ko="{cause} 판정은 기록하지 않았습니다. 같은 명령을 다시 실행하면 이어서 시험합니다.",
    en="{cause} No verdict was recorded; the same command resumes the qualification.",
)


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

    Unless it is `exhaustive`, it skips what cannot change the verdict or the thresholds.
    A model that fails to answer raises `EngineError`
    and nothing is recorded; the same call then resumes.
    """
    pool = open_models(
        profile, server=server, allow_hosts=allow_hosts, offline=offline, concurrency=concurrency, progress=progress
    )
    return asyncio.run(qualify_on(pool, rubric=rubric, exhaustive=exhaustive, progress=progress or silent))


async def qualify_on(
    pool: ModelPool, *, rubric: str | Path | None = None, exhaustive: bool = False, progress: Progress = silent
) -> Qualification:
    method = load_method(rubric)
    runner = QualificationRunner(pool, method, suite_texts(), planted_pairs(), progress)
    async with pool:
        await pool.prepare()
        provenance = await pool.provenance()
        ties = ties_of(provenance, pool.profile, method)
        path = record_path(ties)
        with claim(path.parent / UNFINISHED, JOURNAL):
            journal = await _run(runner, path.parent / UNFINISHED / JOURNAL, exhaustive)
            criteria = runner.criteria()
            result = Qualification(
                qualified=all(each.status == "met" for each in criteria),
                examined_on=date.today(),
                method=METHOD,
                tied_to=ties,
                fitted=None if runner.at_chance else fitted_thresholds(runner, provenance, pool.profile, method),
                checks=by_check(runner),
                support=runner.support,
                splits=splits(runner),
                stopped_early=runner.stopped_early,
                criteria=tuple(criteria),
                opinions={
                    rater: performance(runner.opinions, runner.on_opinions, rater)
                    for rater in ("A", "B", "C", "vote", "panel", "code")
                },
                irac={rater: performance(runner.irac, runner.on_irac, rater) for rater in ("irac", "code")},
                moderated=rate(sum(runner.moderated), len(runner.moderated)),
                cost=cost(journal),
                untested_faults=runner.opinions.untested,
                unlabelled_checks=tuple(sorted(runner.opinions.unlabelled)),
                provenance=provenance,
                record=str(path),
            )
            _file(result, path)
    return result


async def _run(runner: QualificationRunner, path: Path, exhaustive: bool) -> Journal:
    try:
        journal = Journal(path)
    except InputError as error:
        raise InputError(error.code, _CANNOT_RESUME.format(path=path)) from None
    try:
        await runner.run(journal, exhaustive=exhaustive)
    except EngineError as error:
        raise EngineError(error.code, _RESUMES.format(cause=error.wording)) from None
    return journal


def _file(result: Qualification, path: Path) -> None:
    """The journal is put away with its verdict, so that the next qualification asks the models afresh."""
    write_private(path, result.model_dump_json(indent=2) + "\n")
    try:
        (path.parent / UNFINISHED / JOURNAL).replace(path.parent / JOURNAL)
    except OSError as error:
        raise cannot_write(path.parent / JOURNAL, error) from None
