"""A pack: a library and its SHA-256 in one Zstandard-compressed tar file, to carry across an air gap."""

import hashlib
import io
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import zstandard

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE
from evaluator.core.progress import Progress, ProgressEvent, ProgressUnit
from evaluator.core.types import Text
from evaluator.law.library.format import SQLITE_MAGIC

_ZSTANDARD_MAGIC = b"\x28\xb5\x2f\xfd"
_LIBRARY, _HASHES = "library.sqlite", "SHA256SUMS"
_LARGEST_LIBRARY = 32 * 1024 * MEGABYTE

_PACKING = Text(ko="압축하는 중", en="Packing")
_UNPACKING = Text(ko="압축 푸는 중", en="Unpacking")
_DAMAGED = Text(
    ko="{path}: 라이브러리 묶음이 아니거나 손상되었습니다({problem}). 다시 복사하십시오. 아무것도 바꾸지 않았습니다.",
    en="{path}: not a pack, or damaged ({problem}). Copy it again. Nothing was changed.",
)


def is_pack(path: Path) -> bool:
    return _starts_with(path, _ZSTANDARD_MAGIC)


def is_library(path: Path) -> bool:
    return _starts_with(path, SQLITE_MAGIC)


def write_pack(library: Path, out: IO[bytes], progress: Progress) -> str:
    """Returns the library's SHA-256. It is packed in the form that `sha256sum --check` reads."""
    compressor = zstandard.ZstdCompressor(write_checksum=True, threads=-1)
    with (
        library.open("rb") as file,
        compressor.stream_writer(out, closefd=False) as stream,
        tarfile.open(fileobj=stream, mode="w|", bufsize=MEGABYTE, copybufsize=MEGABYTE) as archive,  # type: ignore[call-overload]
    ):
        member = tarfile.TarInfo(_LIBRARY)
        member.size = library.stat().st_size
        hashed = _Hashed(
            file, lambda done: ProgressEvent("pack", _PACKING, done, member.size, ProgressUnit.BYTES), progress
        )
        archive.addfile(member, hashed)
        line = _hash_line(hashed)
        hashes = tarfile.TarInfo(_HASHES)
        hashes.size = len(line)
        archive.addfile(hashes, io.BytesIO(line))
    return hashed.sha256.hexdigest()


@contextmanager
def unpacked(pack: Path, scratch: Path, progress: Progress) -> Iterator[Path]:
    """The pack's library, at `scratch` for as long as this lasts."""
    try:
        try:
            _unpack(pack, scratch, progress)
        except (zstandard.ZstdError, tarfile.TarError, ValueError) as error:
            raise InputError("PACK_DAMAGED", _DAMAGED.format(path=pack, problem=error)) from None
        yield scratch
    finally:
        scratch.unlink(missing_ok=True)


def _unpack(pack: Path, scratch: Path, progress: Progress) -> None:
    with (
        pack.open("rb") as file,
        zstandard.ZstdDecompressor().stream_reader(file) as stream,
        tarfile.open(fileobj=stream, mode="r|", bufsize=MEGABYTE) as archive,
        scratch.open("wb") as out,
    ):
        content, size = _next_member(archive, _LIBRARY)
        hashed = _Hashed(
            content, lambda done: ProgressEvent("unpack", _UNPACKING, done, size, ProgressUnit.BYTES), progress
        )
        while chunk := hashed.read(MEGABYTE):
            out.write(chunk)
        if _next_member(archive, _HASHES)[0].read(1000) != _hash_line(hashed):
            raise ValueError("SHA-256")


def _next_member(archive: tarfile.TarFile, name: str) -> tuple[IO[bytes], int]:
    member = archive.next()
    content = member and member.name == name and member.size <= _LARGEST_LIBRARY and archive.extractfile(member)
    if not (member and content):
        raise ValueError(name)
    return content, member.size


class _Hashed:
    """A file that is hashed, and reported on, as it is read."""

    def __init__(self, file: IO[bytes], event: Callable[[int], ProgressEvent], progress: Progress) -> None:
        self.sha256 = hashlib.sha256()
        self._file, self._event, self._progress = file, event, progress
        self._done = 0

    def read(self, size: int) -> bytes:
        if chunk := self._file.read(size):
            self.sha256.update(chunk)
            self._done += len(chunk)
            self._progress(self._event(self._done))
        return chunk


def _hash_line(hashed: _Hashed) -> bytes:
    return f"{hashed.sha256.hexdigest()}  {_LIBRARY}\n".encode()


def _starts_with(path: Path, magic: bytes) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(magic)) == magic
    except OSError:
        return False
