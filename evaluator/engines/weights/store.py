"""A model's weights on this machine, held against their lock."""

import os
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Frozen, Text
from evaluator.engines.profile import Model
from evaluator.engines.records import write_record
from evaluator.engines.weights import hub
from evaluator.engines.weights.lock import Lock, hash_folder, lock_path, read_lock, require_loadable

_VERIFYING = Text(ko="{model} 검증 중", en="Verifying {model}")
_PULL = "Run `evaluator models pull` for this profile, with a network."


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
    problem: str | None = None
    remedy: str | None = None


@dataclass(frozen=True)
class Verified:
    """Weights that matched their lock a moment ago."""

    folder: Path
    lock: Lock


def inspect(model: Model, progress: Progress = silent, *, full: bool = False) -> Weights:
    problem: str | None
    if (lock := read_lock(model)) is None:
        problem = f"{model.repo} has not been pulled."
        return Weights(repo=model.repo, state=State.ABSENT, folder=model.folder, problem=problem, remedy=_PULL)
    folder = _folder(model, lock.revision)
    found = hash_folder(folder, _VERIFYING.format(model=model.short_name), progress, full=full)
    missing = tuple(name for name in lock.files if name not in found)
    changed = tuple(name for name, digest in found.items() if lock.files.get(name) != digest)
    if changed:
        state, problem = State.CHANGED, f"{model.repo} does not match its lock in {', '.join(changed)} ({folder})."
    elif not found:
        state, problem = State.ABSENT, f"{model.repo} is not on this machine."
    elif missing:
        state, problem = State.INCOMPLETE, f"{model.repo} lacks {', '.join(missing)} ({folder})."
    else:
        state, problem = State.VERIFIED, None
    return Weights(
        repo=model.repo,
        state=state,
        revision=lock.revision,
        lock_digest=lock.digest,
        folder=folder,
        missing=missing,
        changed=changed,
        problem=problem,
        remedy=problem and _remedy(model, lock, changed),
    )


def obtain(model: Model, progress: Progress = silent, *, offline: bool, mend: bool = False) -> Verified:
    """Verified weights, fetched first if they are missing. A changed file is fetched again only with `mend`."""
    offline = offline or os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE")
    lock = read_lock(model) or _pin(model, progress, offline)
    weights = inspect(model, progress)
    wanted = [name for name in (*weights.missing, *weights.changed) if name in lock.files]
    if wanted and lock.revision and not offline and (mend or not weights.changed):
        hub.download(model, lock.revision, wanted, progress, again=weights.changed)
        weights = inspect(model, progress)
    if weights.problem:
        raise _refusal(weights)
    return Verified(_folder(model, lock.revision), lock)


def _remedy(model: Model, lock: Lock, changed: tuple[str, ...]) -> str:
    if lock.revision is None:
        return f"Restore the folder, or delete {lock_path(model)} to pin it as it is now."
    if strays := [name for name in changed if name not in lock.files]:
        return f"Remove {', '.join(strays)}, which the model does not come with."
    return _PULL


def _refusal(weights: Weights) -> EngineError:
    return EngineError(
        "WEIGHTS_CHANGED" if weights.changed else "WEIGHTS_MISSING", f"{weights.problem} {weights.remedy}"
    )


def _pin(model: Model, progress: Progress, offline: bool) -> Lock:
    """The first lock of a model: of what its folder holds, else of what the hub has now."""
    label = _VERIFYING.format(model=model.short_name)
    if model.folder and any(model.folder.glob("*")):
        lock = Lock(repo=model.repo, revision=None, files=hash_folder(model.folder, label, progress))
        require_loadable(lock.files, model.folder)
    elif offline:
        raise _refusal(inspect(model))
    else:
        revision = model.revision or hub.newest_revision(model)
        published = hub.listing(model, revision)
        require_loadable(published, model.repo)
        # The hub gives the hashes of large files. The small ones are fetched aside, and the lock is written before
        # anything reaches the model's folder, so that a download that is cut short is known to be incomplete.
        small = [name for name, file in published.items() if file.sha256 is None]
        hub.download(model.model_copy(update={"folder": None}), revision, small, silent)
        found = hash_folder(hub.snapshot_folder(model.repo, revision), label, silent)
        files = {name: file.sha256 or found[name] for name, file in sorted(published.items())}
        lock = Lock(repo=model.repo, revision=revision, files=files)
    write_record(lock_path(model), lock)
    return lock


def _folder(model: Model, revision: str | None) -> Path:
    return model.folder or hub.snapshot_folder(model.repo, revision or "unknown")
