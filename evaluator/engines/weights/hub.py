"""The Hugging Face hub, the one host that the product contacts by itself. It is sent only the names of models."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import tenacity
from filelock import FileLock

from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress, ProgressEvent, ProgressUnit
from evaluator.core.types import Text
from evaluator.engines.profile import Model

# The library reads these when it is first imported, which is why every import of it below is late.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_VERBOSITY", "error")

_PARTIAL_CONTENT = 206
_FETCHING = Text(ko="{model} 내려받는 중", en="Fetching {model}")
_FAILED = Text(ko="{repo} 모델을 내려받지 못했습니다: {cause}", en="Could not fetch {repo}: {cause}")
_GATED = Text(
    ko="배포자가 접근을 제한한 모델입니다. 허브에서 약관에 동의한 뒤 `hf auth login`을 실행하십시오.",
    en="its publisher gates it. Accept its terms on the hub, then run `hf auth login`.",
)
_NO_SUCH_MODEL = Text(
    ko="허브에 그런 모델이나 리비전이 없습니다. 프로필의 'repo'와 'revision'을 확인하십시오.",
    en="the hub has no such model or revision. Check the profile's 'repo' and 'revision'.",
)
_INTERRUPTED = Text(
    ko="{detail}. 네트워크 연결과 디스크 여유 공간을 확인하십시오. 다시 실행하면 멈춘 곳부터 이어 받습니다.",
    en="{detail}. Check the connection and the free disk space; a new try goes on from where this stopped.",
)


class Published(NamedTuple):
    size: int
    sha256: str | None
    """The hub gives it for large files only."""


def cache_folder() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE).expanduser().absolute()


def snapshot_folder(repo: str, revision: str) -> Path:
    return cache_folder() / f"models--{repo.replace('/', '--')}" / "snapshots" / revision


def newest_revision(model: Model) -> str:
    from huggingface_hub import HfApi

    with _explained(model):
        return str(HfApi().model_info(model.repo).sha)


def listing(model: Model, revision: str) -> dict[str, Published]:
    """The files at the top of the model's repository."""
    from huggingface_hub import HfApi, RepoFile

    with _explained(model):
        files = [
            entry for entry in HfApi().list_repo_tree(model.repo, revision=revision) if isinstance(entry, RepoFile)
        ]
    return {file.path: Published(file.size, file.lfs.sha256 if file.lfs else None) for file in files}


def download(model: Model, revision: str, names: Collection[str], folder: Path, progress: Progress) -> None:
    """Fetch `names` into `folder`. huggingface_hub's own download drops a partial file, and this goes on with it."""
    from huggingface_hub import hf_hub_url

    sizes = {name: file.size for name, file in listing(model, revision).items() if name in names}
    label, finished, total = _FETCHING.format(model=model.short_name), 0, sum(sizes.values())

    def received(count: int) -> None:
        progress(ProgressEvent("fetch", label, finished + count, total, ProgressUnit.BYTES))

    with _explained(model):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".download.lock"):
            for name, size in sizes.items():
                part = folder / f".{name}.{revision[:12]}.part"
                _complete(part, hf_hub_url(model.repo, name, revision=revision), size, received)
                part.replace(folder / name)
                finished += size


def _complete(part: Path, url: str, size: int, received: Callable[[int], None]) -> None:
    """A broken connection is tried again for as long as each try brings more of the file."""
    if part.exists() and part.stat().st_size > size:
        part.unlink()
    part.touch()
    lengths = [part.stat().st_size]

    def has_grown(error: BaseException) -> bool:
        lengths.append(part.stat().st_size)
        return isinstance(error, Exception) and lengths[-1] > max(lengths[:-1])

    tenacity.Retrying(retry=tenacity.retry_if_exception(has_grown), reraise=True)(
        _append_rest, part, url, size, received
    )
    received(size)


def _append_rest(part: Path, url: str, size: int, received: Callable[[int], None]) -> None:
    from huggingface_hub import constants, get_session
    from huggingface_hub.utils import build_hf_headers, hf_raise_for_status  # type: ignore[attr-defined]

    if (held := part.stat().st_size) == size:
        return
    headers = build_hf_headers() | {"Accept-Encoding": "identity"} | ({"Range": f"bytes={held}-"} if held else {})
    timeout = constants.HF_HUB_DOWNLOAD_TIMEOUT
    with get_session().stream("GET", url, headers=headers, timeout=timeout, follow_redirects=True) as response:
        hf_raise_for_status(response)
        # A mirror may ignore the range, and send the whole file.
        with part.open("ab" if response.status_code == _PARTIAL_CONTENT else "wb") as file:
            for block in response.iter_bytes():
                file.write(block)
                received(max(file.tell(), held))
    if (length := part.stat().st_size) != size:
        raise OSError(f"{length:,} of {size:,} bytes came")


@contextmanager
def _explained(model: Model) -> Iterator[None]:
    from huggingface_hub import errors

    try:
        yield
    except errors.GatedRepoError:
        cause = _GATED
    except (errors.RepositoryNotFoundError, errors.RevisionNotFoundError):
        cause = _NO_SUCH_MODEL
    except Exception as error:  # Its HTTP client's errors have no base class that it exports.
        cause = _INTERRUPTED.format(detail=(str(error).strip().splitlines() or [type(error).__name__])[0].rstrip("."))
    else:
        return
    raise EngineError("DOWNLOAD_FAILED", _FAILED.format(repo=model.repo, cause=cause))
