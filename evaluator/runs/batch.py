"""Many opinions through one judge. Each has its own run folder, so the batch resumes as each run does."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from evaluator.core.errors import EngineError, EvaluatorError, InputError
from evaluator.core.files import write_private
from evaluator.core.options import as_bad_option
from evaluator.core.outputs import write_output
from evaluator.core.paths import readable
from evaluator.core.progress import Progress, ProgressEvent, silent
from evaluator.core.types import Frozen, Language, Text, joined
from evaluator.engines.pool import ModelPool, open_models
from evaluator.engines.protocol import Role
from evaluator.law.source import open_library
from evaluator.panel.framing import Options
from evaluator.panel.pipeline import role_groups
from evaluator.panel.records import ModeratorKind
from evaluator.panel.result import JudgeStatus, Mode
from evaluator.reports.batch import BatchRow, batch_page, batch_table
from evaluator.runs import errors
from evaluator.runs.discovery import BatchInput, find_inputs
from evaluator.runs.earlier_batch import EarlierBatch
from evaluator.runs.folder import RunFolder, claim
from evaluator.runs.job import Job, RunContext, day_of
from evaluator.runs.layout import BATCH_MARKER, INDEX, TABLE
from evaluator.runs.method import load_method
from evaluator.runs.submission import read_submission

_OPINIONS = Text(ko="의견서", en="Opinions")
_FAILURES_IN_A_ROW = 2
"""Opinions that meet a failing server or disk before the batch stops. One alone may be that opinion's own fault."""
_OWN_FAULTS = ("ROLE_FAILED", "CONTEXT_TOO_SMALL")
"""Failures that say nothing of the next opinion."""

# An opinion's smallest stage has about this many requests, so this many per opinion keep the server full.
_REQUESTS_AN_OPINION = 8


class Batch(Frozen):
    rows: tuple[BatchRow, ...]
    judge: JudgeStatus
    written: tuple[str, ...] = ()
    """The summary's files. There are none where an earlier summary was kept."""

    @property
    def exit_status(self) -> int:
        return max(row.exit_status for row in self.rows)


def batch(
    folder: str | Path,
    *,
    mode: Mode,
    out: str | Path,
    profile: str | Path | None = None,
    as_of: date | None = None,
    event_dates: Sequence[date] = (),
    jurisdiction: str | None = None,
    library: str | Path | None = None,
    rubric: str | Path | None = None,
    server: str | None = None,
    allow_hosts: Sequence[str] = (),
    offline: bool = False,
    concurrency: int | None = None,
    force_moderator: bool = False,
    moderator: ModeratorKind = "full",
    language: Language | None = None,
    progress: Progress | None = None,
) -> Batch:
    """Evaluate every case folder and opinion under `folder`. One that fails is a row, and the rest still run."""
    with as_bad_option():
        options = Options(
            mode=mode,
            as_of=as_of,
            event_dates=tuple(event_dates),
            jurisdiction=jurisdiction,
            force_moderator=force_moderator,
            moderator=moderator,
            language=language,
        )
    pool = open_models(
        profile, server=server, allow_hosts=allow_hosts, offline=offline, concurrency=concurrency, progress=progress
    )
    return pool.run(
        batch_async(pool, folder, options, out, library=library, rubric=rubric, progress=progress or silent)
    )


async def batch_async(
    pool: ModelPool,
    folder: str | Path,
    options: Options,
    out: str | Path,
    *,
    library: str | Path | None = None,
    rubric: str | Path | None = None,
    progress: Progress = silent,
) -> Batch:
    """`batch` on models that the caller holds. Cancel the task to stop it; the same call then resumes."""
    out = Path(out)
    inputs, method, law = find_inputs(Path(folder), out), load_method(rubric), open_library(library)
    with claim(out, BATCH_MARKER):
        if not (out / BATCH_MARKER).is_file():
            write_private(out / BATCH_MARKER, json.dumps({"schema_version": 1}))
        async with pool:
            pool.begin_run(progress)
            context, earlier = await RunContext.open(pool, method, law), EarlierBatch(out)
            earlier.require_same(context.manifest(options, date.today()), inputs)
            rows = await _Sweeps(context, options, earlier, progress).run(inputs) + earlier.rows_without_input(inputs)
        if earlier.summary_stands(rows):
            return Batch(rows=tuple(rows), judge=context.judge)
        languages = [row.language for row in rows]
        language = options.language or ("en" if languages.count("en") > languages.count("ko") else "ko")
        page = write_output(out / INDEX, batch_page(rows, context.judge, language))
        table = write_output(out / TABLE, batch_table(rows, method.rubric, context.judge))
    return Batch(rows=tuple(rows), judge=context.judge, written=(readable(page), readable(table)))


def stages(mode: Mode, pool: ModelPool) -> list[int | None]:
    """For each load of a model, the role groups that are over when it ends. The last goes to the end."""
    models = [pool.model_of(roles[0]) for roles in role_groups(mode, pool)]
    return [*(count for count in range(1, len(models)) if models[count] != models[count - 1]), None]


class _Sweeps:
    """One sweep over the opinions for each stage. Earlier stages' replies come back from the journals."""

    def __init__(self, context: RunContext, options: Options, earlier: EarlierBatch, progress: Progress) -> None:
        self._context, self._options, self._earlier, self._progress = context, options, earlier, progress
        self._rows: dict[Path, BatchRow] = {}
        self._done = self._total = self._failures = 0
        self._stop: EvaluatorError | None = None

    async def run(self, inputs: Sequence[BatchInput]) -> list[BatchRow]:
        pool = self._context.pool
        # Few opinions are open at once: their prefixes stay in the engine's cache, and memory stays flat.
        width, plan = pool.run_width(_REQUESTS_AN_OPINION), stages(self._options.mode, pool)
        if pool.model_of(Role.SUPPORT) != pool.model_of(Role.GRADER_A):
            plan.insert(0, 0)  # The claims are read before any role group.
        self._total = len(inputs) * len(plan)
        self._progress(ProgressEvent("opinions", _OPINIONS, 0, self._total))
        for until in plan:
            queue = iter(inputs)
            await asyncio.gather(*(self._work(queue, until) for _ in range(width)))
        return [self._rows[each.path] for each in inputs]

    async def _work(self, queue: Iterator[BatchInput], until: int | None) -> None:
        for given in queue:
            if given.path not in self._rows and (row := await self._advance(given, until)):
                self._rows[given.path] = row
            self._done += 1
            self._progress(ProgressEvent("opinions", _OPINIONS, self._done, self._total))

    async def _advance(self, given: BatchInput, until: int | None) -> BatchRow | None:
        if self._stop:
            return self._earlier.row(given.file, given.run) or BatchRow.failed(given.file, self._stop)
        try:
            return await self._evaluate(given, until)
        except EvaluatorError as error:
            problem = error
            self._count(error if error.code == "CANNOT_WRITE" else None)
        except Exception as error:  # A fault of the product's own, met on one opinion, must not cost the rest.
            problem = InputError("UNEXPECTED", errors.UNEXPECTED.format(path=given.path, error=repr(error)))
        kept = self._earlier.row(given.file, given.run)
        return kept.with_problem(problem) if kept else BatchRow.failed(given.file, problem)

    async def _evaluate(self, given: BatchInput, until: int | None) -> BatchRow | None:
        if given.problem:
            raise given.problem
        folder, stored = RunFolder(self._earlier.out / given.run), self._earlier.manifests.get(given.run)
        job = Job.prepare(self._context, read_submission(given.path), self._options, day_of(folder))
        if stored and (differences := job.differences(stored)):
            raise InputError("OTHER_RUN", errors.STALE_RUN.format(path=folder.path, what=joined(differences)))
        result = await job.run(folder, until=until)
        if failure := result and result.failure:
            lost = None if failure.code in _OWN_FAULTS else EngineError(failure.code, failure.cause)
            self._count(self._context.pool.outage or lost)
        elif job.prepared.dossier and not self._earlier.is_finished(given.run):
            self._failures = 0
        return BatchRow.of(given.file, given.run, result) if result else None

    def _count(self, failure: EvaluatorError | None) -> None:
        self._failures += failure is not None
        if failure and (self._context.pool.outage or self._failures >= _FAILURES_IN_A_ROW):
            self._stop = type(failure)("BATCH_STOPPED", errors.BATCH_STOPPED.format(cause=failure.wording))
