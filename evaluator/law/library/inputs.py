"""The files under a path: in folders, in archives, and in a git clone's history."""

import gzip
import lzma
import os
import subprocess
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE

MAX_BYTES = 64 * MEGABYTE
_SOURCES = (".md", ".xml", ".json", ".jsonl", ".tsv", ".csv")
_TARS = (".tar", ".tar.xz", ".tar.gz", ".tar.bz2", ".tgz", ".txz")
_DAMAGE = (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, RuntimeError)
# A clone that lacks some blobs would otherwise fetch them.
_GIT = ("git", "-c", "protocol.allow=never", "-c", "core.quotepath=off")
_LOG = ("log", "--full-history", "--root", "--diff-filter=AM", "--no-renames", "--no-show-signature")
_AS_BLOBS = ("--format=", "--raw", "--no-abbrev")


class SourceFile(NamedTuple):
    name: str
    content: bytes | InputError
    past: bool = False
    """From a clone's history, which comes newest first, after its working files."""


def find_inputs(path: Path) -> Iterator[Path]:
    """The files to read and, as folders, the clones whose history to read."""
    if not path.is_dir():
        yield path
        return
    last: list[Path] = []
    for folder, folders, files in os.walk(path, onerror=lambda error: last.append(Path(error.filename))):
        here = Path(folder)
        bare = {"objects", "refs"} <= set(folders) and "HEAD" in files
        folders[:] = [] if bare else sorted(name for name in folders if not _hidden(name))
        yield from (here / name for name in sorted(files) if _wanted(name, (*_SOURCES, *_TARS, ".zip")))
        if bare or (here / ".git").exists():
            last.append(here)
    # One law's folder in a clone of legalize-kr has its share of the history.
    inside = path.resolve()
    if any(part.name == "kr" and (part.parent / ".git").exists() for part in (inside, *inside.parents)):
        yield path
    yield from last


def read_entries(path: Path) -> Iterator[SourceFile]:
    name = path.name.lower()
    try:
        if path.is_dir():
            yield from _history(path)
        elif name.endswith(_TARS):
            yield from _tar(path)
        elif name.endswith(".zip"):
            yield from _zip(path)
        else:
            with path.open("rb") as file:
                yield _entry(str(path), file)
    except FileNotFoundError:
        yield SourceFile(str(path), InputError("FILE_NOT_FOUND", "no such file or folder."))
    except _DAMAGE as error:
        problem = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        yield SourceFile(str(path), InputError("FILE_UNREADABLE", f"cannot be read ({problem}). Copy it again."))


def _entry(name: str, file: IO[bytes]) -> SourceFile:
    data = (gzip.GzipFile(fileobj=file) if name.lower().endswith(".gz") else file).read(MAX_BYTES + 1)
    return SourceFile(name, data if len(data) <= MAX_BYTES else _too_large())


def _too_large() -> InputError:
    return InputError("FILE_TOO_LARGE", f"larger than the limit of {MAX_BYTES // MEGABYTE} MB. Split it.")


def _hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX")) and name not in (".", "..")


def _wanted(name: str, suffixes: tuple[str, ...] = _SOURCES) -> bool:
    lowered = name.lower()
    known = lowered.endswith(suffixes) or lowered.removesuffix(".gz").endswith(_SOURCES)
    return known and not any(map(_hidden, PurePosixPath(name).parts))


def _tar(path: Path) -> Iterator[SourceFile]:
    with tarfile.open(path) as archive:
        while member := archive.next():
            if member.isfile() and _wanted(member.name) and (file := archive.extractfile(member)):
                yield _entry(f"{path}:{member.name}", file)
            # The archive would keep every header that it has passed.
            archive.members.clear()  # type: ignore[attr-defined]


def _zip(path: Path) -> Iterator[SourceFile]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if _wanted(member.filename):
                with archive.open(member) as file:
                    yield _entry(f"{path}:{member.filename}", file)


def _history(folder: Path) -> Iterator[SourceFile]:
    """Every Markdown file that any commit holds."""
    next(folder.iterdir(), None)  # A folder that cannot be listed comes here too, to be reported as that.
    try:
        with _git(folder, *_LOG, *_AS_BLOBS, "--", "*.md") as log, _git(folder, "cat-file", "--batch") as blobs:
            assert log.stdout and log.stderr
            for line in log.stdout:
                change, _, name = line.decode(errors="replace").strip().partition("\t")
                if name:
                    blob = change.split()[3]
                    yield SourceFile(f"{folder}:{name} (git blob {blob[:10]})", _blob(blobs, blob), past=True)
            complaint = log.stderr.read().decode(errors="replace").strip().partition("\n")[0]
            if log.wait() == 0:
                return
    except FileNotFoundError:
        complaint = "git is not installed"
    problem = f"its history cannot be read, so only the newest versions went in ({complaint})."
    yield SourceFile(str(folder), InputError("HISTORY_UNREADABLE", problem))


def _git(folder: Path, *arguments: str) -> "subprocess.Popen[bytes]":
    errors = subprocess.PIPE if arguments[0] == "log" else subprocess.DEVNULL
    return subprocess.Popen(
        [*_GIT, "-C", folder, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors
    )


def _blob(blobs: "subprocess.Popen[bytes]", blob: str) -> bytes | InputError:
    assert blobs.stdin and blobs.stdout
    blobs.stdin.write(f"{blob}\n".encode())
    blobs.stdin.flush()
    header = blobs.stdout.readline().split()
    if len(header) < 3:
        return InputError("HISTORY_UNREADABLE", "the clone lacks this version. Clone it again, with no --filter.")
    size = int(header[2])
    if size <= MAX_BYTES:
        return blobs.stdout.read(size + 1)[:-1]
    for start in range(0, size + 1, MEGABYTE):
        blobs.stdout.read(min(MEGABYTE, size + 1 - start))
    return _too_large()
