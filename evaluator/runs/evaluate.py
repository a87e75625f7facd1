"""The main job: one opinion, evaluated into a run folder."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

from pydantic import ValidationError

from evaluator.core.errors import InputError
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Language
from evaluator.engines.pool import ModelPool, open_pool
from evaluator.law.source import open_library
from evaluator.panel.framing import Options
from evaluator.panel.records import ModeratorKind
from evaluator.panel.result import Mode, Result
from evaluator.runs.folder import RunFolder
from evaluator.runs.job import Job, RunContext, day_of
from evaluator.runs.method import load_method
from evaluator.runs.submission import read_submission, require_present


def evaluate(
    case: str | Path,
    *,
    mode: Mode,
    out: str | Path,
    opinion: str | Path | None = None,
    profile: str | Path | None = None,
    as_of: date | None = None,
    event_dates: Sequence[date] = (),
    question: str | None = None,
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
) -> Result:
    """Evaluate a case folder, a `case.yaml` or a bare opinion into the folder `out`.

    `opinion` is another draft to evaluate under the case.
    The same call again resumes that folder, or returns its result. A role that fails gives an `INCOMPLETE` result;
    a model that cannot be reached at all raises `EngineError`, and bad input `InputError`.
    """
    options = choose(locals())
    pool = open_pool(
        profile, server=server, allow_hosts=allow_hosts, offline=offline, concurrency=concurrency, progress=progress
    )
    work = evaluate_on(
        pool,
        Path(case),
        options,
        Path(out),
        opinion=opinion,
        library=library,
        rubric=rubric,
        progress=progress or silent,
    )
    return asyncio.run(work)


async def evaluate_on(
    pool: ModelPool,
    case: Path,
    options: Options,
    out: Path,
    *,
    opinion: str | Path | None = None,
    library: str | Path | None = None,
    rubric: str | Path | None = None,
    progress: Progress = silent,
) -> Result:
    require_present(case)
    method, law, folder = load_method(rubric), open_library(library), RunFolder(out)
    async with pool:
        context = await RunContext.open(pool, method, law)
        submission = read_submission(case, Path(opinion) if opinion else None)
        result = await Job.prepare(context, submission, options, day_of(folder)).run(folder, progress)
    assert result is not None
    return result


def choose(arguments: Mapping[str, object]) -> Options:
    """The options among a function's arguments."""
    try:
        options = Options.model_validate({name: arguments[name] for name in Options.model_fields if name in arguments})
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError("BAD_OPTION", f"{fault['loc'][0]}: {fault['msg']}.") from None
    if options.force_moderator and options.mode != "ensemble":
        raise InputError("BAD_OPTION", "There is no moderator in quick mode. Use --mode ensemble to force one.")
    return options
