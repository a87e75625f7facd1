"""`check`: every finding in one opinion that code can make and, with a profile, a model's reading of each claim."""

from collections.abc import Iterable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from evaluator.checks.result import CheckResult
from evaluator.core.options import CheckOptions, as_bad_option
from evaluator.core.paths import readable
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Language
from evaluator.documents.model import Document
from evaluator.law.recording import Recording
from evaluator.law.source import LawSource, open_library
from evaluator.runs.check_job import CheckAttachments, CheckJob
from evaluator.runs.inputs import GivenWaivers, read_opinion

if TYPE_CHECKING:
    from evaluator.engines.journal import Journal
    from evaluator.engines.pool import ModelPool

Paths = str | Path | Iterable[str | Path]
"""One path, or several."""


def check(
    file: str | Path,
    *,
    as_of: date | None = None,
    event_dates: Sequence[date] = (),
    library: str | Path | None = None,
    language: Language | None = None,
    out: str | Path | None = None,
    evidence: Paths = (),
    waivers: GivenWaivers = (),
    profile: str | Path | None = None,
    reuse: Paths = (),
    server: str | None = None,
    allow_hosts: Sequence[str] = (),
    offline: bool = False,
    concurrency: int | None = None,
    progress: Progress | None = None,
) -> CheckResult:
    """Hold an opinion's citations, quotations and figures against the law as it stood on its reference date.

    `out` is a check folder, with `report.html` and a commented copy. `evidence` is contracts and the like to compare
    the opinion with. Only a `profile` or a `server` brings in a model, and `reuse` names earlier folders whose answers
    it need not give again.
    """
    with as_bad_option():
        options = CheckOptions(as_of=as_of, event_dates=tuple(event_dates), language=language)
    checker = Checker(open_library(library), options, CheckAttachments.read(evidence, waivers))
    folder = Path(out) if out else None
    if not (profile or server):
        return checker.by_code(Path(file), folder)[0]
    from evaluator.engines.pool import open_models
    from evaluator.runs.folder import reusable_journals

    earlier = reusable_journals(reuse)
    pool = open_models(
        profile, server=server, allow_hosts=allow_hosts, offline=offline, concurrency=concurrency, progress=progress
    )
    return pool.run(checker.with_model(pool, Path(file), folder, earlier, progress or silent))[0]


async def check_async(
    pool: "ModelPool | None",
    file: str | Path,
    options: CheckOptions | None = None,
    out: str | Path | None = None,
    *,
    library: str | Path | None = None,
    evidence: Paths = (),
    waivers: GivenWaivers = (),
    reuse: Paths = (),
    progress: Progress = silent,
) -> CheckResult:
    """`check` on models that the caller holds, or on none. Cancel the task to stop it; the same call then resumes."""
    from evaluator.runs.folder import reusable_journals

    checker = Checker(open_library(library), options or CheckOptions(), CheckAttachments.read(evidence, waivers))
    folder = Path(out) if out else None
    if pool is None:
        return checker.by_code(Path(file), folder)[0]
    return (await checker.with_model(pool, Path(file), folder, reusable_journals(reuse), progress))[0]


@dataclass(frozen=True)
class Checker:
    """What many files share: the open library, the options, the evidence and the waivers."""

    source: LawSource
    options: CheckOptions
    attachments: CheckAttachments

    def by_code(self, file: Path, out: Path | None) -> tuple[CheckResult, Document]:
        job, recording = self._job(file), Recording(self.source)
        found = job.inspect(recording.source if out else self.source)
        if out:
            from evaluator.runs.check_folder import earlier_waivers, open_check_folder

            job = job.after(earlier_waivers(out), found)
            with open_check_folder(out, job, recording.dump()) as folder:
                result = folder.finish(job.waived(found))
        else:
            result = job.waived(found)
        return result.model_copy(update={"file": readable(file)}), job.document

    async def with_model(
        self, pool: "ModelPool", file: Path, out: Path | None, reuse: Sequence["Journal"], progress: Progress
    ) -> tuple[CheckResult, Document]:
        from evaluator.engines.journal import Journal
        from evaluator.runs.check_folder import earlier_waivers, open_check_folder
        from evaluator.runs.claims import read_claims_as
        from evaluator.runs.judge_status import judge_status
        from evaluator.runs.method import load_method

        async with pool, AsyncExitStack() as stack:
            pool.begin_run(progress)
            provenance = await pool.provenance()  # Weights are fetched before any opinion is opened.
            judge = judge_status(provenance, pool.profile, load_method())
            job, recording = self._job(file), Recording(self.source)
            found, folder, journal = job.inspect(recording.source), None, Journal(reuse=reuse)
            if out:
                job = job.after(earlier_waivers(out), found)
                opening = open_check_folder(out, job, recording.dump(), pool.profile, provenance, judge)
                folder = stack.enter_context(opening)
                journal = folder.folder.journal([*reuse, *folder.earlier_journals()])
            reading = await read_claims_as(judge, found, pool, journal, found.language, progress)
            result = job.waived(reading.inspection)
            result = folder.finish(result) if folder else result
        return result.model_copy(update={"file": readable(file)}), job.document

    def _job(self, file: Path) -> CheckJob:
        return CheckJob(*read_opinion(file), self.attachments, self.options, date.today())
