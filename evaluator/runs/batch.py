"""Many opinions through one judge. Each has its own run folder, so the batch resumes as each run does."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from evaluator.core.errors import EvaluatorError, InputError
from evaluator.core.files import write_private
from evaluator.core.progress import Progress, ProgressEvent, silent
from evaluator.core.types import Frozen, Language, Text
from evaluator.engines.pool import ModelPool, open_pool
from evaluator.law.source import open_library
from evaluator.panel.framing import Options
from evaluator.panel.pipeline import role_groups
from evaluator.panel.records import ModeratorKind
from evaluator.panel.result import JudgeStatus, Mode
from evaluator.reports.batch import BatchRow, batch_page, batch_table
from evaluator.runs.discovery import BATCH_MARKER, find_inputs, run_name
from evaluator.runs.evaluate import choose
from evaluator.runs.folder import RunFolder, claim
from evaluator.runs.job import Job, RunContext, day_of
from evaluator.runs.method import load_method
from evaluator.runs.submission import read_submission

INDEX, TABLE = "index.html", "results.csv"
_OPINIONS = Text(ko="의견서", en="Opinions")

# An opinion's smallest stage has about this many requests, so this many per opinion keep the server full.
_REQUESTS_AN_OPINION = 8


class Batch(Frozen):
    rows: tuple[BatchRow, ...]
    judge: JudgeStatus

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
    options = choose(locals())
    pool = open_pool(
        profile, server=server, allow_hosts=allow_hosts, offline=offline, concurrency=concurrency, progress=progress
    )
    return asyncio.run(batch_on(pool, Path(folder), options, Path(out), library, rubric, progress or silent))


async def batch_on(
    pool: ModelPool,
    folder: Path,
    options: Options,
    out: Path,
    library: str | Path | None = None,
    rubric: str | Path | None = None,
    progress: Progress = silent,
) -> Batch:
    inputs, method, law = find_inputs(folder, out), load_method(rubric), open_library(library)
    with claim(out, BATCH_MARKER):
        write_private(out / BATCH_MARKER, json.dumps({"schema_version": 1}))
        async with pool:
            context = await RunContext.open(pool, method, law)
            rows = await _Sweeps(context, folder, options, out, progress).run(inputs)
        languages = [row.language for row in rows]
        language = options.language or ("en" if languages.count("en") > languages.count("ko") else "ko")
        write_private(out / INDEX, batch_page(rows, context.standing, language))
        write_private(out / TABLE, batch_table(rows, method.rubric, context.standing))
    return Batch(rows=tuple(rows), judge=context.standing)


def stages(mode: Mode, pool: ModelPool) -> list[int | None]:
    """For each load of a model, the role groups that are over when it ends. The last goes to the end."""
    models = [pool.model_of(roles[0]) for roles in role_groups(mode, pool)]
    return [*(count for count in range(1, len(models)) if models[count] != models[count - 1]), None]


class _Sweeps:
    """One sweep over the opinions for each stage. Earlier stages' replies come back from the journals."""

    def __init__(self, context: RunContext, folder: Path, options: Options, out: Path, progress: Progress) -> None:
        self._court, self._folder, self._options, self._out, self._progress = context, folder, options, out, progress
        self._rows: dict[Path, BatchRow] = {}
        self._done = self._total = 0

    async def run(self, inputs: Sequence[Path]) -> list[BatchRow]:
        pool = self._court.pool
        # Few opinions are open at once: their prefixes stay in the engine's cache, and memory stays flat.
        width = 1 if pool.profile.engine == "transformers" else -(-pool.concurrency // _REQUESTS_AN_OPINION)
        plan = stages(self._options.mode, pool)
        self._total = len(inputs) * len(plan)
        self._progress(ProgressEvent("opinions", _OPINIONS, 0, self._total))
        for until in plan:
            queue = iter(inputs)
            await asyncio.gather(*(self._work(queue, until) for _ in range(width)))
        return [self._rows[path] for path in inputs]

    async def _work(self, queue: Iterator[Path], until: int | None) -> None:
        for path in queue:
            if path not in self._rows and (row := await self._advance(path, until)):
                self._rows[path] = row
            self._done += 1
            self._progress(ProgressEvent("opinions", _OPINIONS, self._done, self._total))

    async def _advance(self, path: Path, until: int | None) -> BatchRow | None:
        relative = path.relative_to(self._folder)
        file, folder = relative.as_posix().encode(errors="replace").decode(), RunFolder(self._out / run_name(relative))
        try:
            job = Job.prepare(self._court, read_submission(path), self._options, day_of(folder))
            result = await job.run(folder, until=until)
        except EvaluatorError as error:
            return BatchRow.failed(file, error)
        except Exception as error:  # A fault of the product's own, met on one opinion, must not cost the rest.
            fault = InputError("UNEXPECTED", f"{path}: the evaluator failed on this input ({error!r}).")
            return BatchRow.failed(file, fault)
        return BatchRow.of(file, folder.path.name, result) if result else None
