"""The main job: one opinion, evaluated into a run folder."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from evaluator.core.options import as_bad_option
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Language
from evaluator.engines.pool import ModelPool, open_models
from evaluator.law.source import open_library
from evaluator.panel.framing import Options
from evaluator.panel.gold import case_blockers
from evaluator.panel.preparation import prepare_case
from evaluator.panel.records import ModeratorKind, Remark
from evaluator.panel.result import Mode, Result
from evaluator.runs.check import Paths
from evaluator.runs.folder import RunFolder, reusable_journals
from evaluator.runs.inputs import GivenWaivers
from evaluator.runs.job import Job, RunContext, day_of
from evaluator.runs.method import load_method
from evaluator.runs.submission import case_file_of, read_submission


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
    waivers: GivenWaivers = (),
    reuse: Paths = (),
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

    `opinion` is another draft to evaluate under the case, and `waivers` are added to the case's. `reuse` names
    earlier run or check folders, whose answers to the very same questions are not asked for again.

    The same call again resumes that folder, or returns its result. A role that fails gives an `INCOMPLETE` result;
    a model that cannot be reached at all raises `EngineError`, and bad input `InputError`.
    """
    with as_bad_option():
        options = Options(
            mode=mode,
            as_of=as_of,
            event_dates=tuple(event_dates),
            question=question,
            jurisdiction=jurisdiction,
            force_moderator=force_moderator,
            moderator=moderator,
            language=language,
        )
    pool = open_models(
        profile, server=server, allow_hosts=allow_hosts, offline=offline, concurrency=concurrency, progress=progress
    )
    work = evaluate_async(
        pool,
        case,
        options,
        out,
        opinion=opinion,
        library=library,
        rubric=rubric,
        waivers=waivers,
        reuse=reuse,
        progress=progress or silent,
    )
    return pool.run(work)


async def evaluate_async(
    pool: ModelPool,
    case: str | Path,
    options: Options,
    out: str | Path,
    *,
    opinion: str | Path | None = None,
    library: str | Path | None = None,
    rubric: str | Path | None = None,
    waivers: GivenWaivers = (),
    reuse: Paths = (),
    progress: Progress = silent,
) -> Result:
    """`evaluate` on models that the caller holds. Cancel the task to stop it; the same call then resumes the folder."""
    case_file_of(Path(case))  # A missing input is reported before any weights are fetched.
    method, law, folder, earlier = load_method(rubric), open_library(library), RunFolder(out), reusable_journals(reuse)
    async with pool:
        pool.begin_run(progress)
        context = await RunContext.open(pool, method, law)
        submission = read_submission(Path(case), Path(opinion) if opinion else None, waivers)
        result = await Job.prepare(context, submission, options, day_of(folder)).run(folder, progress, reuse=earlier)
    assert result is not None
    return result


def gold_blockers(
    case: str | Path,
    options: Options | None = None,
    *,
    opinion: str | Path | None = None,
    library: str | Path | None = None,
    waivers: GivenWaivers = (),
) -> tuple[Remark, ...]:
    """What in a case and its opinion still blocks Gold, each with what to do. No model is asked.

    With none left, Gold still needs an ensemble run on a qualified judge, in which the verifier passes.
    """
    given = read_submission(Path(case), Path(opinion) if opinion else None, waivers)
    chosen, source = options or Options(mode="ensemble"), open_library(library)
    prepared = prepare_case(given.document, given.case, chosen, source, date.today(), given.case_files)
    return tuple(Remark.of(code, wording, prepared.language) for code, wording in case_blockers(prepared).items())
