"""One opinion's way into its run folder: new, resumed, already finished, or refused as another's."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

from evaluator.core.errors import EngineError, InputError
from evaluator.core.method import METHOD
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Text, joined
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool
from evaluator.engines.protocol import Role
from evaluator.engines.provenance import Provenance
from evaluator.law.recording import Recording
from evaluator.law.source import LawSource
from evaluator.panel.conclusion import conclude
from evaluator.panel.framing import Options
from evaluator.panel.pipeline import Panel, PanelAnswers, run_panel
from evaluator.panel.preparation import Preparation, prepare_case
from evaluator.panel.result import Failure, JudgeStatus, Result
from evaluator.runs import errors
from evaluator.runs.claims import read_claims_as
from evaluator.runs.folder import RunFolder, claim
from evaluator.runs.follow_ups import follow_ups
from evaluator.runs.judge_status import judge_status
from evaluator.runs.layout import LAW, MANIFEST, PAGE
from evaluator.runs.manifest import RELEASE, Manifest, hashed, input_differences, setting_differences
from evaluator.runs.method import Method
from evaluator.runs.report import write_reports
from evaluator.runs.submission import Submission


@dataclass(frozen=True)
class RunContext:
    """The judge, the method and the law, which serve any number of opinions."""

    pool: ModelPool
    method: Method
    law: LawSource
    provenance: Provenance | None
    judge: JudgeStatus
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
        return cls(pool, method, law, provenance, judge_status(provenance, pool.profile, method), None)

    def manifest(self, options: Options, today: date) -> Manifest:
        """All of a manifest that is the same for every opinion."""
        return Manifest(
            release=RELEASE,
            method=METHOD,
            today=today,
            opinion="",
            options=options,
            profile=self.pool.profile,
            provenance=self.provenance,
            standing=self.judge,
            hashes=self.method.hashes,
            inputs={},
        )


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
        prepared = prepare_case(
            submission.document, submission.case, options, recording.source, today, submission.case_files
        )
        inputs = {**submission.files, **context.method.files, LAW: recording.dump().encode()}
        manifest = context.manifest(options, today).model_copy(
            update={
                "opinion": submission.document.file,
                "provenance": context.provenance if prepared.dossier else None,
                "inputs": hashed(inputs),
            }
        )
        return cls(context, submission, prepared, inputs, manifest)

    def differences(self, earlier: Manifest) -> list[Text]:
        """In what an earlier run differs from this one."""
        files = input_differences(self.manifest, earlier) if earlier.method == METHOD else []
        return [*files, *setting_differences(self.manifest, earlier)]

    async def run(
        self, folder: RunFolder, progress: Progress = silent, until: int | None = None, reuse: Sequence[Journal] = ()
    ) -> Result | None:
        """The result. With `until`, only that many role groups are asked, and only a failure gives a result."""
        context, document = self.context, self.submission.document
        if context.outage and self.prepared.dossier and not folder.exists:
            raise context.outage
        with claim(folder.path, MANIFEST):
            if finished := self._finished(folder):
                if not (folder.path / PAGE).exists():
                    self._report(folder, finished)
                return finished
            if context.outage and self.prepared.dossier:
                raise context.outage
            journal = folder.journal(reuse)
            folder.begin(self.manifest, self.inputs, document)
            result = await derive(
                self.prepared, self.submission, context.method, self.manifest, context.pool, journal, progress, until
            )
            if until is not None and not result.failure:
                return None
            self._report(folder, result)
            folder.finish(self.manifest, result)
            return result

    def _report(self, folder: RunFolder, result: Result) -> None:
        given = self.submission
        write_reports(folder.path, result, given.document, given.opinion, result.language, follow_ups(folder))

    def _finished(self, folder: RunFolder) -> Result | None:
        """The stored result, if this very run has one that is whole."""
        if not folder.exists:
            return None
        earlier = folder.manifest()
        if not isinstance(earlier, Manifest):
            raise InputError("OTHER_RUN", errors.HOLDS_CHECK.format(path=folder.path))
        if differences := self.differences(earlier):
            raise InputError("OTHER_RUN", errors.OTHER_RUN.format(path=folder.path, what=joined(differences)))
        folder.require_unedited(earlier)
        stored = None if earlier.outputs is None else folder.result()
        return None if stored is None or stored.failure else stored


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
    """Have the claims read, ask the panel, and conclude. A run and its replay both come this way."""
    said = PanelAnswers()
    if pool is not None and prepared.dossier:
        judge = manifest.standing
        try:
            reading = await read_claims_as(judge, prepared.inspection, pool, journal, prepared.language, progress)
        except EngineError as error:
            said.failure = Failure(role=Role.SUPPORT, code=error.code, message=error.message, wording=error.wording)
        else:
            prepared = prepared.with_inspection(reading.inspection)
            said = await run_panel(
                prepared, Panel(pool, journal, judge, method.rubric, method.prompts, progress), until
            )
            said.calls = ({Role.SUPPORT.value: list(reading.calls)} if reading.calls else {}) | said.calls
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
