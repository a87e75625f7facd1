"""A folder audited from its stored data and, where its method is the present one, derived again from it."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from evaluator.checks.result import CheckResult
from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import decode
from evaluator.core.method import METHOD
from evaluator.core.types import Frozen
from evaluator.engines.pool import replay_pool
from evaluator.law.recording import replayed
from evaluator.panel.preparation import prepare_case
from evaluator.panel.result import Result
from evaluator.runs import errors
from evaluator.runs.audit import AuditFault, audit_replies, audit_result
from evaluator.runs.check_job import CheckJob
from evaluator.runs.claims import read_claims_as
from evaluator.runs.folder import AnyManifest, RunFolder
from evaluator.runs.job import derive
from evaluator.runs.layout import DOCUMENT, INPUTS, JOURNAL, LAW, RESULT, opinion_place
from evaluator.runs.manifest import RELEASE, CheckManifest, Manifest
from evaluator.runs.method import PROMPTS, RUBRIC, parse_method
from evaluator.runs.submission import restore_submission


class Replay(Frozen):
    result: Result | CheckResult | None
    """As derived again or, for another method's run, as stored. `None` where edited files leave neither."""
    method: int
    derived: bool
    """Whether the result was derived again. Every folder is audited."""
    edited: tuple[str, ...]
    """Files that are gone, or differ from the hash that the run recorded."""
    faults: tuple[AuditFault, ...]
    """Where the stored data contradict each other."""
    differences: tuple[str, ...]
    """Where the stored result differs from the derived one, such as `graders[1].score`."""
    other_release: str | None
    """The release that made the run, if it was not this one."""

    @property
    def agrees(self) -> bool:
        return not (self.edited or self.faults or self.differences)


def replay(run: str | Path) -> Replay:
    """Audit a run or check folder, and derive its result again if the present method made it. Nothing is written."""
    folder = RunFolder(run)
    manifest = folder.manifest()
    if manifest.outputs is None:
        raise InputError("RUN_UNFINISHED", errors.UNFINISHED.format(path=run))
    edited, (stored, faults), derived = folder.edited(manifest), _audit(folder, manifest), None
    if manifest.method == METHOD:
        try:
            derived = asyncio.run(_derive(folder, manifest))
        except (InputError, EngineError):
            if not (edited or faults):
                raise
    both = [each.model_dump(mode="json") for each in (stored, derived) if each]
    return Replay(
        result=derived if manifest.method == METHOD else stored,
        method=manifest.method,
        derived=derived is not None,
        edited=tuple(edited),
        faults=tuple(faults),
        differences=tuple(_differing(both[0], both[1], "")) if stored and derived else (),
        other_release=None if manifest.release == RELEASE else manifest.release,
    )


def _audit(folder: RunFolder, manifest: AnyManifest) -> tuple[Result | CheckResult | None, list[AuditFault]]:
    """The stored result, if it can be read, and the faults. The prompts and the look-ups are never parsed."""
    result, faults = None, list[AuditFault]()
    try:
        journal = folder.journal()
        faults += [AuditFault(code="FILE_DAMAGED", place=f"{JOURNAL}:{line}") for line in journal.damaged]
        faults += audit_replies(journal)
    except InputError as error:
        faults.append(_damaged(JOURNAL, error))
    try:
        result = folder.any_result()
        faults += audit_result(result, folder.document(), manifest.inputs.get(opinion_place(manifest.opinion)))
    except InputError as error:
        faults.append(_damaged(DOCUMENT if result else RESULT, error))
    return result, faults


def _damaged(name: str, error: InputError) -> AuditFault:
    if error.code == "NEWER_FORMAT":
        raise error
    return AuditFault(code="FILE_DAMAGED", place=name)


async def _derive(folder: RunFolder, manifest: AnyManifest) -> Result | CheckResult:
    return await (_evaluate(folder, manifest) if isinstance(manifest, Manifest) else _check(folder, manifest))


async def _evaluate(folder: RunFolder, manifest: Manifest) -> Result:
    rubric, prompts, law = (decode(folder.read(f"{INPUTS}/{name}"), name) for name in (RUBRIC, PROMPTS, LAW))
    given, method = restore_submission(folder.inputs(), manifest.opinion), parse_method(rubric, prompts)
    source = replayed(law)
    prepared = prepare_case(given.document, given.case, manifest.options, source, manifest.today, given.case_files)
    if manifest.provenance is None and prepared.dossier:
        raise InputError("RUN_DAMAGED", errors.NO_LONGER_HELD.format(path=folder.path))
    pool = replay_pool(manifest.profile, manifest.provenance) if manifest.provenance else None
    return await derive(prepared, given, method, manifest, pool, folder.journal())


async def _check(folder: RunFolder, manifest: CheckManifest) -> CheckResult:
    job = CheckJob.restore(folder.inputs(), manifest.opinion, manifest.options, manifest.today)
    result = job.inspect(replayed(decode(folder.read(f"{INPUTS}/{LAW}"), LAW)))
    if manifest.profile and manifest.provenance and manifest.judge:
        pool = replay_pool(manifest.profile, manifest.provenance)
        result = (await read_claims_as(manifest.judge, result, pool, folder.journal(), result.language)).inspection
    return job.waived(result)


def _differing(stored: object, derived: object, place: str) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(derived, dict):
        for key in stored | derived:
            yield from _differing(stored.get(key), derived.get(key), f"{place}.{key}".lstrip("."))
    elif isinstance(stored, list) and isinstance(derived, list) and len(stored) == len(derived):
        for index, pair in enumerate(zip(stored, derived, strict=True)):
            yield from _differing(*pair, f"{place}[{index}]")
    elif stored != derived:
        yield place
