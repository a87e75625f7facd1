"""The jobs of a review, as calls of the public functions. Each runs in a worker process."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from evaluator.checks.findings import Severity
from evaluator.checks.result import CheckResult
from evaluator.checks.summary import Aspect, AspectState, summarise_check
from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import MEGABYTE, read_text
from evaluator.core.options import CheckOptions
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Text
from evaluator.documents.model import Document
from evaluator.engines.pool import ModelPool
from evaluator.engines.protocol import Role
from evaluator.law.source import NoLibrary
from evaluator.panel.case import CASE_FILE, parse_case
from evaluator.panel.framing import Options
from evaluator.panel.result import JudgeStatus, Result
from evaluator.runs.check import check_async
from evaluator.runs.evaluate import evaluate_async
from evaluator.runs.job import RunContext
from evaluator.runs.method import load_method
from evaluator.runs.report import read_run
from evaluator.web.database import Database
from evaluator.web.jobs import JobKind, QueuedJob
from evaluator.web.matter_folder import MatterFolder
from evaluator.web.matters import MatterFigures, Matters
from evaluator.web.settings import WebSettings

_SUPPORT = Text(ko="근거가 서술을 뒷받침하는지 대조", en="Reading each claim against its authority")
_UNFINISHED = Text(
    ko="모델이 답하지 못해 끝내지 못했습니다. 다시 시도하면 멈춘 곳에서 이어집니다. ({cause})",
    en="The model failed to answer. Trying again goes on from where it stopped. ({cause})",
)


class JudgeReport(NamedTuple):
    status: JudgeStatus
    models: tuple[str, ...]
    checks: dict[str, Text]
    """The titles of all that a model answers, by their ids: the reading of claims, and the rubric's checks."""


def run_check(settings: WebSettings, job: QueuedJob) -> None:
    asyncio.run(_check(settings, job, None, silent))
    record_figures(settings, job)


async def run_with_model(settings: WebSettings, job: QueuedJob, pool: ModelPool, progress: Progress) -> None:
    work: Callable[..., Awaitable[None]] = _grade if job.kind is JobKind.GRADE else _check
    try:
        await work(settings, job, pool, progress)
    except InputError as error:
        if error.code != "OTHER_RUN":
            raise
        # The library or the judge changed while the job waited. Its answers still serve, from beside it.
        out = MatterFolder(settings.data, job.matter).output(job)
        out.rename(next(path for number in count(1) if not (path := Path(f"{out}-{number}")).exists()))
        await work(settings, job, pool, progress)
    record_figures(settings, job)


async def describe_judge(settings: WebSettings, pool: ModelPool) -> JudgeReport:
    """Fetches and verifies the weights, or greets the server. No model is loaded."""
    method = load_method(settings.rubric)
    context = await RunContext.open(pool, method, NoLibrary())
    if context.outage or not context.provenance:
        raise context.outage or AssertionError
    records = (*context.provenance.models.values(), context.provenance.classifier)
    checks = {check.id: check.title for axis in method.rubric.axes for check in axis.checks if check.kind != "code"}
    models = tuple(dict.fromkeys(each.repo for each in records if each))
    return JudgeReport(context.judge, models, {Role.SUPPORT: _SUPPORT, **checks})


def as_decided(folder: MatterFolder, output: Path) -> tuple[Result | CheckResult, Document]:
    """A finished job's result, under the matter's dismissals as they now stand."""
    return read_run(output, waivers=folder.decisions().waivers)


def record_figures(settings: WebSettings, job: QueuedJob) -> None:
    """For the table of matters."""
    folder = MatterFolder(settings.data, job.matter)
    result, _ = as_decided(folder, folder.output(job))
    summary = summarise_check(result.citations, result.findings)
    counts = (
        summary.findings[Severity.ERROR],
        summary.findings[Severity.WARNING],
        summary.aspects[Aspect.SUPPORT][AspectState.UNCHECKED],
    )
    if isinstance(result, Result):
        figures = MatterFigures(result.reference_date, *counts, result.score, result.judge.live and result.judge.proven)
    else:
        figures = MatterFigures(result.as_of, *counts)
    Matters(Database(settings.data)).set_figures(job.matter, job.draft, figures)


async def _check(settings: WebSettings, job: QueuedJob, pool: ModelPool | None, progress: Progress) -> None:
    folder = MatterFolder(settings.data, job.matter)
    review, request = folder.review(job.draft, job.review), folder.request(job.draft, job.review)
    case = parse_case(read_text(review / CASE_FILE, 64 * MEGABYTE), CASE_FILE)
    await check_async(
        pool,
        folder.opinion(job.draft),
        CheckOptions(as_of=request.as_of, event_dates=case.event_dates, language=request.language),
        folder.output(job),
        library=settings.library,
        evidence=[review / each.file for each in case.evidence if each.file],
        waivers=case.waivers,
        reuse=folder.answered(job) if pool else (),
        progress=progress,
    )


async def _grade(settings: WebSettings, job: QueuedJob, pool: ModelPool, progress: Progress) -> None:
    folder = MatterFolder(settings.data, job.matter)
    request = folder.request(job.draft, job.review)
    assert request.mode
    result = await evaluate_async(
        pool,
        folder.review(job.draft, job.review) / CASE_FILE,
        Options(mode=request.mode, as_of=request.as_of, language=request.language),
        folder.output(job),
        library=settings.library,
        rubric=settings.rubric,
        reuse=folder.answered(job),
        progress=progress,
    )
    if result.failure:
        cause = pool.outage.wording if pool.outage else result.failure.cause
        raise EngineError(result.failure.code, _UNFINISHED.format(cause=cause))
