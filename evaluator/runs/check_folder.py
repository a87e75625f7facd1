"""`check --out`: a folder in the run folder's format. It may stand among a person's own files, and be used again."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from evaluator.checks.result import CheckResult
from evaluator.core.errors import InputError
from evaluator.core.files import cannot_write, make_private_folders
from evaluator.core.method import METHOD
from evaluator.core.paths import readable
from evaluator.engines.journal import Journal
from evaluator.engines.profile import Profile
from evaluator.engines.provenance import Provenance
from evaluator.panel.result import JudgeStatus
from evaluator.panel.waivers import Waiver, pinned
from evaluator.runs import errors
from evaluator.runs.check_job import CheckJob
from evaluator.runs.folder import RunFolder, locked, reusable_journals
from evaluator.runs.inputs import stored_waivers
from evaluator.runs.layout import (
    BATCH_MARKER,
    DOCUMENT,
    EARLIER,
    INPUTS,
    JOURNAL,
    LAW,
    MANIFEST,
    RESULT,
    WAIVERS,
    opinion_place,
)
from evaluator.runs.manifest import RELEASE, CheckManifest, hashed
from evaluator.runs.report import read_run, write_reports

_STORED = (RESULT, DOCUMENT, JOURNAL, INPUTS)


@dataclass(frozen=True)
class OpenCheckFolder:
    folder: RunFolder
    job: CheckJob
    manifest: CheckManifest

    def earlier_journals(self) -> list[Journal]:
        """Those of the drafts that were checked into this folder before."""
        return reusable_journals(sorted(each.parent for each in (self.folder.path / EARLIER).glob(f"*/{MANIFEST}")))

    def finish(self, result: CheckResult) -> CheckResult:
        """Store the result and write its reports, which the one returned names."""
        self.folder.finish(self.manifest, result)
        written = write_reports(self.folder.path, result, self.job.document, self.job.original, result.language)
        return result.model_copy(update={"written": tuple(map(readable, written))})


@contextmanager
def open_check_folder(
    out: Path,
    job: CheckJob,
    law: str,
    profile: Profile | None = None,
    provenance: Provenance | None = None,
    judge: JudgeStatus | None = None,
) -> Iterator[OpenCheckFolder]:
    """Hold `out`, with the job's inputs stored in it. `law` is the record of its look-ups."""
    folder, files = RunFolder(out), job.files | {LAW: law.encode()}
    manifest = CheckManifest(
        command="check",
        release=RELEASE,
        method=METHOD,
        today=job.today,
        opinion=job.document.file,
        options=job.options,
        profile=profile,
        provenance=provenance,
        judge=judge,
        inputs=hashed(files),
    )
    make_private_folders(out)
    with locked(out):
        try:
            _make_room(folder, manifest)
        except OSError as error:
            raise cannot_write(out, error) from None
        folder.begin(manifest, files, job.document)
        yield OpenCheckFolder(folder, job, manifest)


def earlier_waivers(out: Path) -> tuple[Waiver, ...]:
    """Those of the check that `out` holds, each tied to the finding that it covered there."""
    folder = RunFolder(out)
    try:
        if WAIVERS not in folder.manifest().inputs:
            return ()
        result, document = read_run(out)
        return pinned(stored_waivers({WAIVERS: folder.read(f"{INPUTS}/{WAIVERS}")}), result.findings, document)
    except InputError:  # No finished check is there.
        return ()


def _make_room(folder: RunFolder, now: CheckManifest) -> None:
    """The check of another draft moves to `earlier`. That of the same one is made again, and keeps its journal."""
    path = folder.path
    if not folder.exists:
        for name in (*_STORED, MANIFEST, BATCH_MARKER):
            if (path / name).exists():
                raise InputError("FOLDER_IN_USE", errors.NAME_TAKEN.format(path=path, name=name))
        return
    earlier = folder.manifest()
    if not isinstance(earlier, CheckManifest):
        raise InputError("OTHER_RUN", errors.HOLDS_EVALUATION.format(path=path))
    folder.require_unedited(earlier)
    if earlier.model_copy(update={"outputs": None}) == now:
        return
    if earlier.method == now.method and _draft_of(earlier) == _draft_of(now):
        for name in (name for name, digest in earlier.inputs.items() if now.inputs.get(name) != digest):
            (path / INPUTS / name).unlink(missing_ok=True)
        return
    kept = next(each for number in count(1) if not (each := path / EARLIER / str(number)).exists())
    make_private_folders(kept)
    shutil.copy(path / MANIFEST, kept)
    for name in _STORED:
        if (path / name).exists():
            (path / name).rename(kept / name)


def _draft_of(manifest: CheckManifest) -> str | None:
    return manifest.inputs.get(opinion_place(manifest.opinion))
