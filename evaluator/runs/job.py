"""One opinion's way into its run folder: new, resumed, already finished, or refused as another's."""

from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from typing import Self

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import sha256
from evaluator.core.progress import Progress, silent
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool
from evaluator.engines.provenance import Provenance
from evaluator.law.recording import Recording
from evaluator.law.source import LawSource
from evaluator.panel.conclusion import conclude
from evaluator.panel.framing import Options
from evaluator.panel.pipeline import Panel, PanelAnswers, run_panel
from evaluator.panel.preparation import Preparation, prepare_case
from evaluator.panel.result import JudgeStatus, Result
from evaluator.runs.folder import MANIFEST, Manifest, RunFolder, claim
from evaluator.runs.judge_status import judge_status
from evaluator.runs.method import PROMPTS, RUBRIC, Method
from evaluator.runs.report import write_reports
from evaluator.runs.submission import Submission

LAW = "law.json"
RELEASE = version("legal-opinion-evaluator")


@dataclass(frozen=True)
class RunContext:
    """The judge, the method and the law, which serve any number of opinions."""

    pool: ModelPool
    method: Method
    law: LawSource
    provenance: Provenance | None
    standing: JudgeStatus
    outage: EngineError | None
    """Why no model can be asked. It stops only a case that needs one."""

    @classmethod
    async def open(cls, pool: ModelPool, method: Method, law: LawSource) -> Self:
        """Fetch and verify the weights, or greet the server. This comes before any opinion is opened."""
        try:
            await pool.prepare()
            provenance = await pool.provenance()
        except EngineError as error:
            unknown = JudgeStatus(profile=pool.profile.name, live=True, qualified=False, weights_verified=False)
            return cls(pool, method, law, None, unknown, error)
        return cls(pool, method, law, provenance, judge_status(provenance, method), None)


@dataclass(frozen=True)
class Job:
    context: RunContext
    submission: Submission
    prepared: Preparation
    inputs: dict[str, bytes]
    manifest: Manifest

    @classmethod
    def prepare(cls, context: RunContext, submission: Submission, options: Options, today: date) -> Self:
        recording = Recording(context.law)
        prepared = prepare_case(submission.document, submission.case, options, recording.source, today)
        inputs = {**submission.files, **context.method.files, LAW: recording.dump().encode()}
        manifest = Manifest(
            release=RELEASE,
            today=today,
            opinion=submission.document.file,
            options=options,
            profile=context.pool.profile,
            provenance=context.provenance if prepared.dossier else None,
            standing=context.standing,
            hashes=context.method.hashes,
            inputs={name: sha256(data) for name, data in inputs.items()},
        )
        return cls(context, submission, prepared, inputs, manifest)

    def differences(self, earlier: Manifest) -> list[str]:
        """In what an earlier run's inputs differ from these."""
        now = self.manifest
        files = {name for name in now.inputs | earlier.inputs if now.inputs.get(name) != earlier.inputs.get(name)}
        named = [name.split("/")[0].split(".")[0] for name in sorted(files - {RUBRIC, PROMPTS})]
        same_judge = (
            now.provenance.digest == earlier.provenance.digest
            if now.provenance and earlier.provenance
            else now.profile.name == earlier.profile.name
        )
        found = [
            *named,
            *(["file name"] if now.opinion != earlier.opinion else []),
            *(name.replace("_", " ") for name, value in now.options if value != getattr(earlier.options, name)),
            *(name for name, digest in now.hashes.items() if digest != earlier.hashes.get(name)),
            *([] if same_judge else ["model"]),
        ]
        return list(dict.fromkeys(found))

    async def run(self, folder: RunFolder, progress: Progress = silent, until: int | None = None) -> Result | None:
        """The result. With `until`, only that many role groups are held, and only a failure gives a result."""
        if self.context.outage and self.prepared.dossier and not folder.exists:
            raise self.context.outage
        with claim(folder.path, MANIFEST):
            if finished := self._finished(folder):
                return finished
            if self.context.outage and self.prepared.dossier:
                raise self.context.outage
            folder.begin(self.manifest, self.inputs, self.submission.document)
            context, journal = self.context, folder.journal()
            result = await derive(
                self.prepared, self.submission, context.method, self.manifest, context.pool, journal, progress, until
            )
            if until is not None and not result.failure:
                return None
            folder.save_result(result)
            write_reports(folder.path, result, self.submission.document, self.submission.opinion, result.language)
            folder.seal(self.manifest)
            return result

    def _finished(self, folder: RunFolder) -> Result | None:
        """The stored result, if this very run has one that is whole."""
        if not folder.exists:
            return None
        earlier = folder.manifest()
        if differences := self.differences(earlier):
            raise InputError(
                "OTHER_RUN",
                f"{folder.path}: holds a run of other inputs ({', '.join(differences)}). Give --out a new folder.",
            )
        if earlier.outputs is None:
            return None
        if edited := folder.edited(earlier):
            raise InputError(
                "RUN_EDITED", f"{folder.path}: {edited[0]} was changed after the run. Give --out a new folder."
            )
        stored = folder.result()
        return None if stored.failure else stored


async def derive(
    prepared: Preparation,
    submission: Submission,
    method: Method,
    manifest: Manifest,
    pool: ModelPool | None,
    journal: Journal,
    progress: Progress = silent,
    until: int | None = None,
) -> Result:
    """Hear the panel and conclude. A run and its replay both come this way; one that a gate held needs no pool."""
    said = PanelAnswers()
    if pool is not None:
        said = await run_panel(
            prepared, Panel(pool, journal, manifest.standing, method.rubric, method.prompts, progress), until
        )
    return conclude(
        prepared,
        said,
        rubric=method.rubric,
        standing=manifest.standing,
        provenance=manifest.provenance,
        hashes=manifest.hashes,
        evidence_hashes=submission.evidence_hashes,
    )


def day_of(folder: RunFolder) -> date:
    """A resumed run keeps the day on which it began."""
    return folder.manifest().today if folder.exists else date.today()
