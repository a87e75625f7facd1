"""`library update`: the one command of the library that uses the network."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.files import cannot_write, data_folder, sha256
from evaluator.core.progress import Progress, ProgressEvent, silent
from evaluator.core.types import Text
from evaluator.law.library.format import connect, library_path
from evaluator.law.library.importer import ImportProblem, ImportResult, import_library

PUBLIC_SOURCES = (
    "https://github.com/legalize-kr/legalize-kr",
    "https://github.com/wellsa-ai/regulate-kr",
    "https://github.com/wellsa-ai/constitution-kr",
    "https://github.com/legalize-kr/precedent-kr",
)
_PASSWORD = re.compile(r"(?<=://)[^/@\s]*@")

_FETCHING = Text(ko="받는 중: {source}", en="Fetching {source}")
_NO_GIT = Text(
    ko="git이 설치되어 있지 않습니다. 설치한 뒤 다시 실행하십시오.",
    en="git is not installed. Install it, and try again.",
)
_UNREACHABLE = Text(
    ko="{source}: 받지 못했습니다({complaint}). 인터넷에 연결된 컴퓨터에서 실행하십시오.",
    en="{source}: could not be fetched ({complaint}). Run this on a connected machine.",
)


def update_library(
    *,
    sources: Sequence[str] = PUBLIC_SOURCES,
    clones: str | Path | None = None,
    library: str | Path | None = None,
    progress: Progress = silent,
) -> ImportResult:
    """Clone or pull each git repository into the folder `clones`, and import what is new.

    One that cannot be reached is named among the problems, and the others go in.
    """
    if not shutil.which("git"):
        raise InputError("GIT_MISSING", _NO_GIT)
    if (path := library_path(library)).exists():
        connect(path).close()
    folder = Path(clones or data_folder() / "sources")
    fetched, problems = [], []
    for source in sources:
        shown = _PASSWORD.sub("", source)
        progress(ProgressEvent("fetch", _FETCHING.format(source=shown)))
        name = re.sub(r"[^\w-]", "", Path(shown).stem)
        clone = folder / f"{name}-{sha256(shown)[:8]}.git"
        if complaint := _fetch(source, clone):
            wording = _UNREACHABLE.format(source=shown, complaint=_PASSWORD.sub("", complaint))
            problems.append(ImportProblem(file=shown, code="SOURCE_UNREACHABLE", message=wording.en, wording=wording))
        if clone.exists():
            fetched.append(clone)
    result = import_library(*fetched, library=path, progress=progress)
    return result.model_copy(update={"problems": (*problems, *result.problems)})


def _fetch(source: str, clone: Path) -> str:
    """Git's complaint, if it has one. A clone has no work tree, and appears whole or not at all."""
    if clone.exists():
        return _git("-C", clone, "fetch", "--prune", "origin", "+refs/heads/*:refs/heads/*")
    draft = clone.with_name(f".{clone.name}.part")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        clone.parent.mkdir(parents=True, exist_ok=True)
        if not (complaint := _git("clone", "--bare", "--origin", "origin", "--", source, draft)):
            draft.replace(clone)
    except OSError as error:
        raise cannot_write(clone, error) from None
    return complaint


def _git(*arguments: str | Path) -> str:
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
    done = subprocess.run(["git", *arguments], capture_output=True, check=False, env=environment)
    lines = done.stderr.decode(errors="replace").splitlines()
    return next((line for line in lines if line.startswith("fatal")), "git failed") if done.returncode else ""
