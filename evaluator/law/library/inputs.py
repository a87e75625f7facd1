"""The files under a path: in folders and in archives. A clone's history is listed by `clones`."""

import gzip
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE
from evaluator.core.types import Text
from evaluator.law.library.records import Record

MAX_BYTES = 64 * MEGABYTE
_SOURCES = (".md", ".xml", ".json", ".jsonl", ".tsv", ".csv")
_TARS = (".tar", ".tar.xz", ".tar.gz", ".tar.bz2", ".tgz", ".txz")
_DAMAGE = (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, RuntimeError)

_NOT_FOUND = Text(ko="그런 파일이나 폴더가 없습니다.", en="no such file or folder.")
_UNREADABLE = Text(
    ko="읽을 수 없습니다({problem}). 다시 복사하십시오.", en="cannot be read ({problem}). Copy it again."
)
_TOO_LARGE = Text(
    ko="한도인 {limit} MB보다 큽니다. 나누어 주십시오.", en="larger than the limit of {limit} MB. Split it."
)


class SourceFile(NamedTuple):
    name: str
    content: bytes | InputError | Sequence[Record]
    """Records, where it comes from another library."""
    digest: bytes = b""
    """By which a later import knows it."""
    path: str = ""
    """Its own path, inside any archive or clone."""
    committed: bool = False
    """From a clone's history."""


def find_inputs(path: Path) -> tuple[list[Path], list[Path]]:
    """The files to read, and the folders whose git history to read."""
    if not path.is_dir():
        return [path], []
    files: list[Path] = []
    clones: list[Path] = []
    # A folder that cannot be listed goes with the files, to be reported as unreadable.
    for folder, folders, names in os.walk(path, onerror=lambda error: files.append(Path(error.filename))):
        here = Path(folder)
        bare = {"objects", "refs"} <= set(folders) and "HEAD" in names
        folders[:] = [] if bare else sorted(name for name in folders if not _hidden(name))
        files.extend(here / name for name in sorted(names) if wanted(name, (*_SOURCES, *_TARS, ".zip")))
        if bare or ".git" in names or (here / ".git").is_dir():
            clones.append(here)
    # One law's folder in a clone of legalize-kr has its share of the history.
    inside = path.resolve()
    if any(part.name == "kr" and (part.parent / ".git").exists() for part in (inside, *inside.parents)):
        clones.append(path)
    return files, clones


def read_entries(path: Path) -> Iterator[SourceFile]:
    name = path.name.lower()
    try:
        if name.endswith(_TARS):
            yield from _tar(path)
        elif name.endswith(".zip"):
            yield from _zip(path)
        else:
            with path.open("rb") as file:
                yield _entry(str(path), path.absolute().as_posix(), file)
    except FileNotFoundError:
        yield SourceFile(str(path), InputError("FILE_NOT_FOUND", _NOT_FOUND))
    except _DAMAGE as error:
        problem = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        yield SourceFile(str(path), InputError("FILE_UNREADABLE", _UNREADABLE.format(problem=problem)))


def too_large() -> InputError:
    return InputError("FILE_TOO_LARGE", _TOO_LARGE.format(limit=MAX_BYTES // MEGABYTE))


def wanted(name: str, suffixes: tuple[str, ...] = _SOURCES) -> bool:
    lowered = name.lower()
    known = lowered.endswith(suffixes) or lowered.removesuffix(".gz").endswith(_SOURCES)
    return known and not any(map(_hidden, name.split("/")))


def _entry(name: str, path: str, file: IO[bytes]) -> SourceFile:
    stream = gzip.GzipFile(fileobj=file) if name.lower().endswith(".gz") else file
    # Asking for the whole limit at once would allocate that much for every small file.
    data = stream.read(MEGABYTE)
    if len(data) == MEGABYTE:
        data += stream.read(MAX_BYTES)
    return SourceFile(name, data if len(data) <= MAX_BYTES else too_large(), path=str(PurePosixPath(path)))


def _hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX")) and name not in (".", "..")


def _tar(path: Path) -> Iterator[SourceFile]:
    with tarfile.open(path) as archive:
        while member := archive.next():
            if member.isfile() and wanted(member.name) and (file := archive.extractfile(member)):
                yield _entry(f"{path}:{member.name}", member.name, file)
            # The archive would keep every header that it has passed.
            archive.members.clear()  # type: ignore[attr-defined]


def _zip(path: Path) -> Iterator[SourceFile]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if wanted(member.filename):
                with archive.open(member) as file:
                    yield _entry(f"{path}:{member.filename}", member.filename, file)
