"""A run derived again from its folder alone, with no model and no library."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.files import decode
from evaluator.core.types import Frozen
from evaluator.engines.pool import replay_pool
from evaluator.law.recording import replayed
from evaluator.panel.preparation import prepare_case
from evaluator.panel.result import Result
from evaluator.runs.folder import INPUTS, RESULT, Manifest, RunFolder
from evaluator.runs.job import LAW, RELEASE, derive
from evaluator.runs.method import PROMPTS, RUBRIC, parse_method
from evaluator.runs.submission import restore_submission


class Replay(Frozen):
    result: Result | None
    """As derived again; `None` where edited files leave nothing to derive it from."""
    edited: tuple[str, ...]
    """Files that are gone, or differ from the hash that the run recorded."""
    differences: tuple[str, ...]
    """Where the stored result differs, such as `graders[1].score`."""
    other_release: str | None
    """The release that made the run, if it was not this one."""

    @property
    def agrees(self) -> bool:
        return not self.edited and not self.differences


def replay(run: str | Path) -> Replay:
    """Derive the result again, and compare. Nothing is written."""
    folder = RunFolder(run)
    manifest = folder.manifest()
    if manifest.outputs is None:
        raise InputError("RUN_UNFINISHED", f"{run}: was cut short. Run its command again to finish it.")
    edited, result, differences = folder.edited(manifest), None, list[str]()
    try:
        result = asyncio.run(_derive(folder, manifest))
        differences = list(_differing(folder.result().model_dump(mode="json"), result.model_dump(mode="json"), ""))
    except InputError:
        if not edited:
            raise
        differences = [RESULT] * (result is not None)
    other_release = None if manifest.release == RELEASE else manifest.release
    return Replay(result=result, edited=tuple(edited), differences=tuple(differences), other_release=other_release)


async def _derive(folder: RunFolder, manifest: Manifest) -> Result:
    files = {name: folder.read(f"{INPUTS}/{name}") for name in manifest.inputs}
    rubric, prompts, law = (decode(folder.read(f"{INPUTS}/{name}"), name) for name in (RUBRIC, PROMPTS, LAW))
    submission, method = restore_submission(files, manifest.opinion), parse_method(rubric, prompts)
    prepared = prepare_case(submission.document, submission.case, manifest.options, replayed(law), manifest.today)
    if manifest.provenance is None and prepared.dossier:
        raise InputError("RUN_DAMAGED", f"{folder.path}: a gate held this run, and no longer would. Evaluate again.")
    pool = replay_pool(manifest.profile, manifest.provenance) if manifest.provenance else None
    return await derive(prepared, submission, method, manifest, pool, folder.journal())


def _differing(stored: object, derived: object, place: str) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(derived, dict):
        for key in stored | derived:
            yield from _differing(stored.get(key), derived.get(key), f"{place}.{key}".lstrip("."))
    elif isinstance(stored, list) and isinstance(derived, list) and len(stored) == len(derived):
        for index, pair in enumerate(zip(stored, derived, strict=True)):
            yield from _differing(*pair, f"{place}[{index}]")
    elif stored != derived:
        yield place
