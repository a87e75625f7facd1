"""A model's weights on this machine, held against their lock."""

import os
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from pydantic import Field

from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Frozen, Text, joined
from evaluator.engines.profile import Model
from evaluator.engines.records import write_record
from evaluator.engines.weights import hub
from evaluator.engines.weights.lock import (
    INDEX,
    Lock,
    hash_folder,
    loaded_files,
    lock_path,
    read_lock,
    require_loadable,
)

_VERIFYING = Text(ko="{model} 검증 중", en="Verifying {model}")
_NOT_PULLED = Text(ko="{repo} 모델을 아직 내려받지 않았습니다.", en="{repo} has not been pulled.")
_NOT_HERE = Text(ko="{repo} 모델이 이 컴퓨터에 없습니다.", en="{repo} is not on this machine.")
_CHANGED = Text(
    ko="{repo} 모델의 다음 파일이 잠금 파일과 다릅니다: {files} ({folder}).",
    en="{repo} does not match its lock in {files} ({folder}).",
)
_LACKS = Text(ko="{repo} 모델에 다음 파일이 없습니다: {files} ({folder}).", en="{repo} lacks {files} ({folder}).")
_PULL = Text(
    ko="네트워크에 연결한 뒤 이 프로필로 `evaluator models pull`을 실행하십시오.",
    en="Run `evaluator models pull` for this profile, with a network.",
)
_RESTORE = Text(
    ko="폴더를 원래대로 되돌리거나, 지금 상태로 고정하려면 {lock} 파일을 지우십시오.",
    en="Restore the folder, or delete {lock} to pin it as it is now.",
)
_REMOVE = Text(
    ko="모델에 원래 없는 다음 파일을 지우십시오: {files}", en="Remove {files}, which the model does not come with."
)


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
    fault: Text | None = Field(default=None, exclude=True)
    """The problem and its remedy, in both languages."""


@dataclass(frozen=True)
class Verified:
    """Weights that matched their lock a moment ago."""

    folder: Path
    lock: Lock


def inspect(model: Model, progress: Progress = silent, *, full: bool = False) -> Weights:
    if (lock := read_lock(model)) is None:
        absent = Weights(repo=model.repo, state=State.ABSENT, folder=model.folder)
        return _faulty(absent, _NOT_PULLED.format(repo=model.repo), _PULL)
    folder = _folder(model, lock.revision)
    found = hash_folder(folder, _VERIFYING.format(model=model.short_name), progress, full=full)
    missing = tuple(name for name in lock.files if name not in found)
    changed = tuple(name for name, digest in found.items() if lock.files.get(name) != digest)
    state = State.CHANGED if changed else State.ABSENT if not found else State.INCOMPLETE if missing else State.VERIFIED
    weights = Weights(
        repo=model.repo,
        state=state,
        revision=lock.revision,
        lock_digest=lock.digest,
        folder=folder,
        missing=missing,
        changed=changed,
    )
    if state is State.VERIFIED:
        return weights
    problem = {State.CHANGED: _CHANGED, State.ABSENT: _NOT_HERE, State.INCOMPLETE: _LACKS}[state]
    files = ", ".join(changed or missing)
    return _faulty(weights, problem.format(repo=model.repo, files=files, folder=folder), _remedy(model, lock, changed))


def obtain(model: Model, progress: Progress = silent, *, offline: bool, mend: bool = False) -> Verified:
    """Verified weights, fetched first if they are missing. A changed file is fetched again only with `mend`."""
    offline = is_offline(offline)
    lock = read_lock(model) or _pin(model, progress, offline)
    weights, folder = inspect(model, progress), _folder(model, lock.revision)
    wanted = [name for name in (*weights.missing, *weights.changed) if name in lock.files]
    if wanted and lock.revision and not offline and (mend or not weights.changed):
        hub.download(model, lock.revision, wanted, folder, progress)
        weights = inspect(model, progress)
    if weights.fault:
        raise EngineError("WEIGHTS_CHANGED" if weights.changed else "WEIGHTS_MISSING", weights.fault)
    return Verified(folder, lock)


def is_offline(offline: bool) -> bool:
    return offline or os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE")


def needs_download(model: Model) -> bool:
    """Whether `obtain` would go to the hub. No file is read but the lock."""
    if (lock := read_lock(model)) is None:
        return not _has_own_weights(model)
    folder = _folder(model, lock.revision)
    return lock.revision is not None and not all((folder / name).is_file() for name in lock.files)


def bytes_on_disk(model: Model) -> int:
    """What the model's folder already holds, partial downloads included."""
    folder = _folder(model, lock.revision if (lock := read_lock(model)) else None)
    return sum(path.stat().st_size for path in folder.glob("*") if path.is_file())


def _faulty(weights: Weights, problem: Text, remedy: Text) -> Weights:
    fault = joined([problem, remedy], " ")
    return weights.model_copy(update={"problem": problem.en, "remedy": remedy.en, "fault": fault})


def _remedy(model: Model, lock: Lock, changed: tuple[str, ...]) -> Text:
    if lock.revision is None:
        return _RESTORE.format(lock=lock_path(model))
    strays = [name for name in changed if name not in lock.files]
    return _REMOVE.format(files=", ".join(strays)) if strays else _PULL


def _has_own_weights(model: Model) -> bool:
    return model.folder is not None and any(model.folder.glob("[!.]*"))


def _pin(model: Model, progress: Progress, offline: bool) -> Lock:
    """The first lock of a model: of what its folder holds, else of what the hub has now."""
    label = _VERIFYING.format(model=model.short_name)
    if model.folder and _has_own_weights(model):
        lock = Lock(repo=model.repo, revision=None, files=hash_folder(model.folder, label, progress))
        require_loadable(lock.files, model.folder, model.folder)
    elif offline:
        raise EngineError("WEIGHTS_MISSING", joined([_NOT_PULLED.format(repo=model.repo), _PULL], " "))
    else:
        # The hub gives the hashes of large files. The small ones are fetched aside, and the lock is written before
        # anything reaches the model's folder, so that a download that is cut short is known to be incomplete.
        revision = model.revision or hub.newest_revision(model)
        published, aside = hub.listing(model, revision), hub.snapshot_folder(model.repo, revision)
        if INDEX in published:
            hub.download(model, revision, [INDEX], aside, silent)
        names = loaded_files(published, aside)
        require_loadable(names, aside, model.repo)
        hub.download(model, revision, [name for name in names if published[name].sha256 is None], aside, silent)
        found = hash_folder(aside, label, silent)
        lock = Lock(
            repo=model.repo, revision=revision, files={name: published[name].sha256 or found[name] for name in names}
        )
    write_record(lock_path(model), lock)
    return lock


def _folder(model: Model, revision: str | None) -> Path:
    return model.folder or hub.snapshot_folder(model.repo, revision or "unknown")
