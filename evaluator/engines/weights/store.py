"""A model's weights on this machine, held against their lock."""

import os
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from evaluator.core.errors import EngineError
from evaluator.core.types import Frozen
from evaluator.engines.profile import Model
from evaluator.engines.protocol import Progress, silent
from evaluator.engines.records import write_record
from evaluator.engines.weights import hub
from evaluator.engines.weights.lock import Lock, hash_folder, lock_path, read_lock, require_loadable


class State(StrEnum):
    VERIFIED = "verified"
    ABSENT = "absent"
    INCOMPLETE = "incomplete"
    CHANGED = "changed"


class Weights(Frozen):
    repo: str
    state: State
    revision: str | None = None
    lock_digest: str | None = None
    folder: Path | None = None
    missing: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    """Files that differ from the lock, or that a loader would read and the lock does not list."""

    @property
    def problem(self) -> str | None:
        if self.changed:
            return f"{self.repo}: {', '.join(self.changed)} in {self.folder} does not match the lock."
        if self.state == State.INCOMPLETE:
            return f"{self.repo}: {self.folder} lacks {', '.join(self.missing)}."
        return f"{self.repo} is not on this machine." if self.state == State.ABSENT else None


@dataclass(frozen=True)
class Verified:
    """Weights that matched their lock a moment ago."""

    folder: Path
    lock: Lock


def inspect(model: Model, progress: Progress = silent, *, full: bool = False) -> Weights:
    if (lock := read_lock(model)) is None:
        return Weights(repo=model.repo, state=State.ABSENT, folder=model.folder)
    folder = _folder(model, lock.revision)
    found = hash_folder(folder, f"Verifying {model.repo}", progress, full=full)
    missing = tuple(name for name in lock.files if name not in found)
    changed = tuple(name for name, digest in found.items() if lock.files.get(name) != digest)
    state = State.CHANGED if changed else State.VERIFIED if not missing else State.INCOMPLETE if found else State.ABSENT
    return Weights(
        repo=model.repo,
        state=state,
        revision=lock.revision,
        lock_digest=lock.digest,
        folder=folder,
        missing=missing,
        changed=changed,
    )


def obtain(model: Model, progress: Progress = silent, *, offline: bool, mend: bool = False) -> Verified:
    """Verified weights, fetched first if they are missing. A changed file is fetched again only with `mend`."""
    offline = offline or os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE")
    lock = read_lock(model) or _pin(model, progress, offline)
    weights = inspect(model, progress)
    if weights.problem and lock.revision and not offline and (mend or not weights.changed):
        wanted = [name for name in (*weights.missing, *weights.changed) if name in lock.files]
        hub.download(model, lock.revision, wanted, progress, again=weights.changed)
        weights = inspect(model, progress)
    if weights.problem:
        code = "WEIGHTS_CHANGED" if weights.changed else "WEIGHTS_MISSING"
        raise EngineError(code, f"{weights.problem} {way_out(model, weights)}")
    return Verified(_folder(model, lock.revision), lock)


def way_out(model: Model, weights: Weights) -> str:
    lock = read_lock(model)
    if lock and lock.revision is None:
        return f"Restore the folder, or delete {lock_path(model)} to pin it as it is now."
    if lock and (strays := [name for name in weights.changed if name not in lock.files]):
        return f"Remove {', '.join(strays)}, which the model does not come with."
    return "Run `evaluator models pull` with this profile, on a connected machine."


def _pin(model: Model, progress: Progress, offline: bool) -> Lock:
    """The first lock of a model: of what its folder holds, else of what the hub has now."""
    task = f"Verifying {model.repo}"
    if model.folder and any(model.folder.glob("*")):
        lock = Lock(repo=model.repo, revision=None, files=hash_folder(model.folder, task, progress))
        require_loadable(lock.files, model.folder)
    elif offline:
        absent = inspect(model)
        raise EngineError("WEIGHTS_MISSING", f"{absent.problem} {way_out(model, absent)}")
    else:
        revision, published = hub.listing(model, model.revision)
        require_loadable(published, model.repo)
        # The hub gives the hashes of large files. The small ones are fetched aside, and the lock is written before
        # anything reaches the model's folder, so that a download that is cut short is known to be incomplete.
        small = [name for name, (_, digest) in published.items() if digest is None]
        hub.download(model.model_copy(update={"folder": None}), revision, small, progress)
        found = hash_folder(hub.snapshot_folder(model.repo, revision), task, silent)
        files = {name: digest or found[name] for name, (_, digest) in sorted(published.items())}
        lock = Lock(repo=model.repo, revision=revision, files=files)
    write_record(lock_path(model), lock)
    return lock


def _folder(model: Model, revision: str | None) -> Path:
    return model.folder or hub.snapshot_folder(model.repo, revision or "unknown")
