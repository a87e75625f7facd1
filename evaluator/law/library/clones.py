"""A git clone's history, which holds every version that its files have had."""

import hashlib
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import IO, NamedTuple

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE
from evaluator.core.types import Text
from evaluator.law.library import inputs
from evaluator.law.library.inputs import SourceFile
from evaluator.law.library.seals import digest

# A clone that lacks some blobs would otherwise fetch them.
_GIT = ("git", "-c", "protocol.allow=never", "-c", "core.fsmonitor=false")
_LOG = ("log", "--root", "--diff-filter=AM", "--no-renames", "--no-show-signature", "--format=", "--raw", "--no-abbrev")
# Some copies of the sources come with the programs that made them, whose tests hold cut-down laws.
_NOT_SOURCES = {"tests", "fixtures", "node_modules"}

_NO_GIT = Text(ko="git이 설치되어 있지 않습니다", en="git is not installed")
_NO_HISTORY = Text(
    ko="git 이력을 읽을 수 없어 최신 파일만 가져왔습니다({complaint}).",
    en="its history cannot be read, so only the newest versions went in ({complaint}).",
)
_NO_BLOB = Text(
    ko="클론에 이 버전이 없습니다. --filter 없이 다시 클론하십시오.",
    en="the clone lacks this version. Clone it again, with no --filter.",
)


class Change(NamedTuple):
    """One commit's version of one Markdown file."""

    path: str
    blob: str
    digest: bytes


class Clone:
    """A work tree, a folder in one, or a bare repository. Raises `HISTORY_UNREADABLE` where git cannot read it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.head, day = self._git("log", "-1", "--no-show-signature", "--format=%H %cs").split()
        self.committed = date.fromisoformat(day)
        bare, shallow, self.prefix = self._git(
            "rev-parse", "--is-bare-repository", "--is-shallow-repository", "--show-prefix"
        ).split("\n")[:3]
        self.bare = bare == "true" or (folder / "objects").is_dir()
        self.shallow = shallow == "true"

    def descends_from(self, commit: str) -> bool:
        try:
            self._git("merge-base", "--is-ancestor", commit, self.head)
        except InputError:
            return False
        return True

    def changes(self, since: Iterable[str]) -> list[list[Change]]:
        """The versions of each file that came after these commits, oldest first. The file changed last comes last."""
        within = ("--full-history", "--", ".") if self.prefix else ()
        fields = self._git(*_LOG, "-z", self.head, *(f"^{commit}" for commit in since), *within).split("\0")
        files: dict[str, list[Change]] = {}
        for change, path in zip(fields[::2], fields[1::2], strict=False):
            if inputs.wanted(path, (".md",)) and path.endswith(".md") and _NOT_SOURCES.isdisjoint(path.split("/")):
                # With the blob before it, so that a commit which restores an earlier text counts as new.
                before, blob = change.split()[2:4]
                files.setdefault(path, []).append(Change(path, blob, digest(path, before, blob)))
        return [versions[::-1] for versions in reversed(files.values())]

    def committed_files(self) -> set[Path]:
        """The Markdown files in the work tree that are as the newest commit has them."""
        if self.bare:
            return set()
        touched = set(self._git("diff-index", "--name-only", "--relative", "-z", self.head).split("\0"))
        entries = (entry.partition("\t") for entry in self._git("ls-tree", "-r", "-z", self.head).split("\0"))
        return {
            self.folder / path
            for facts, _, path in entries
            if path.endswith(".md") and (path not in touched or _has_blob_id(self.folder / path, facts.split()[2]))
        }

    def _git(self, *arguments: str) -> str:
        try:
            done = subprocess.run([*_GIT, "-C", self.folder, *arguments], capture_output=True, check=False)
        except FileNotFoundError:
            raise InputError("HISTORY_UNREADABLE", _NO_HISTORY.format(complaint=_NO_GIT)) from None
        if done.returncode:
            complaint = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise InputError("HISTORY_UNREADABLE", _NO_HISTORY.format(complaint=complaint))
        return done.stdout.decode(errors="replace")


@dataclass(frozen=True)
class CloneBatch:
    """Versions for one worker to have git print."""

    folder: Path
    changes: Sequence[Change]

    def __len__(self) -> int:
        return len(self.changes)

    def __iter__(self) -> Iterator[SourceFile]:
        with tempfile.TemporaryFile() as wanted:
            wanted.write("".join(f"{change.blob}\n" for change in self.changes).encode())
            wanted.seek(0)
            command = [*_GIT, "-C", str(self.folder), "cat-file", "--batch", "--buffer"]
            with subprocess.Popen(command, stdin=wanted, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as git:
                assert git.stdout
                for path, blob, known_by in self.changes:
                    name = f"{self.folder}:{path} (git blob {blob[:10]})"
                    yield SourceFile(name, _next_blob(git.stdout), known_by, path, committed=True)


def _next_blob(stream: IO[bytes]) -> bytes | InputError:
    header = stream.readline().split()
    if len(header) < 3:
        return InputError("HISTORY_UNREADABLE", _NO_BLOB)
    size = int(header[2])
    if size > inputs.MAX_BYTES:
        for start in range(0, size + 1, MEGABYTE):
            stream.read(min(MEGABYTE, size + 1 - start))
        return inputs.too_large()
    content = stream.read(size)
    return content if stream.read(1) else InputError("HISTORY_UNREADABLE", _NO_BLOB)


def _has_blob_id(file: Path, blob: str) -> bool:
    """Git takes every file for touched once a clone has been copied, or checked out with other line endings."""
    try:
        data = file.read_bytes() if file.stat().st_size <= inputs.MAX_BYTES else b""
    except OSError:
        return False
    printings = (data, data.replace(b"\r\n", b"\n"))
    return any(hashlib.sha1(b"blob %d\0" % len(d) + d, usedforsecurity=False).hexdigest() == blob for d in printings)
