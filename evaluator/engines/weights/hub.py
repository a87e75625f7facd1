"""The Hugging Face hub, the one host that the product contacts by itself. It is sent only the names of models."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress, ProgressEvent, ProgressUnit
from evaluator.core.types import Text
from evaluator.engines.profile import Model
from evaluator.engines.weights.lock import is_loaded

# The library reads these when it is first imported, which is why every import of it below is late.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_VERBOSITY", "error")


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
    """The files that a loader reads."""
    from huggingface_hub import HfApi, RepoFile

    with _explained(model):
        entries = list(HfApi().list_repo_tree(model.repo, revision=revision))
    files = [entry for entry in entries if isinstance(entry, RepoFile) and is_loaded(entry.path)]
    return {file.path: Published(file.size, file.lfs.sha256 if file.lfs else None) for file in files}


def download(
    model: Model, revision: str, names: Collection[str], progress: Progress, again: Collection[str] = ()
) -> None:
    """Fetch `names`; those in `again` even if they are here already."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    sizes = {name: file.size for name, file in listing(model, revision).items() if name in names}
    label, finished, total = (
        Text(ko="{model} 내려받는 중", en="Fetching {model}").format(model=model.short_name),
        0,
        sum(sizes.values()),
    )

    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **{**options, "disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(ProgressEvent("fetch", label, finished + int(self.n), total, ProgressUnit.BYTES))

    with _explained(model):
        for name, size in sizes.items():
            hf_hub_download(
                model.repo,
                name,
                revision=revision,
                local_dir=model.folder,
                force_download=name in again,
                tqdm_class=Bar,
            )
            finished += size
            progress(ProgressEvent("fetch", label, finished, total, ProgressUnit.BYTES))


@contextmanager
def _explained(model: Model) -> Iterator[None]:
    from huggingface_hub import errors

    try:
        yield
    except errors.GatedRepoError:
        cause = "its publisher gates it. Accept its terms on the hub, then run `hf auth login`."
    except (errors.RepositoryNotFoundError, errors.RevisionNotFoundError):
        cause = "the hub has no such model or revision. Check the profile's 'repo' and 'revision'."
    except Exception as error:  # Its HTTP client and its storage client share no base class.
        detail = (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
        cause = f"{detail}. Check the connection and the free disk space; a new try goes on from where this stopped."
    else:
        return
    raise EngineError("DOWNLOAD_FAILED", f"Could not fetch {model.repo}: {cause}")
