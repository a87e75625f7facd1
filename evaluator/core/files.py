"""Reading users' files, and writing files that only their owner can read."""

import errno
import hashlib
import math
import os
import tempfile
from pathlib import Path

import charset_normalizer
import platformdirs

from evaluator.core.errors import InputError
from evaluator.core.types import Text

MEGABYTE = 1024 * 1024

_NOT_FOUND = Text(ko="{path}: 파일이 없습니다.", en="{path}: no such file.")
_UNREADABLE = Text(ko="{path}: 읽을 수 없습니다({cause}).", en="{path}: cannot be read ({cause}).")
_UNWRITABLE = Text(ko="{path}: 저장할 수 없습니다({cause}).", en="{path}: cannot be written ({cause}).")
_TOO_LARGE = Text(ko="{path}: 크기 한도({limit:g} MB)를 넘습니다.", en="{path}: larger than the limit of {limit:g} MB.")
_NOT_TEXT = Text(
    ko="{path}: UTF-8, UTF-16, CP949 텍스트가 아닙니다. UTF-8로 저장하십시오.",
    en="{path}: not UTF-8, UTF-16 or CP949 text. Save it as UTF-8.",
)
_EXISTS = Text(
    ko="{path}: 이미 있는 파일이어서 그대로 두었습니다. 다른 이름을 지정하십시오.",
    en="{path}: already exists, and is kept. Name another file.",
)
_CAUSES = {
    errno.EACCES: Text(ko="권한 없음", en="Permission denied"),
    errno.EDQUOT: Text(ko="디스크 할당량을 넘음", en="Disk quota exceeded"),
    errno.EFBIG: Text(ko="파일이 너무 큼", en="File too large"),
    errno.EISDIR: Text(ko="파일이 아니라 폴더임", en="Is a directory"),
    errno.ENAMETOOLONG: Text(ko="이름이 너무 긺", en="File name too long"),
    errno.ENOENT: Text(ko="폴더가 없음", en="No such file or directory"),
    errno.ENOSPC: Text(ko="디스크에 남은 공간이 없음", en="No space left on device"),
    errno.ENOTDIR: Text(ko="폴더가 아님", en="Not a directory"),
    errno.EROFS: Text(ko="읽기 전용 디스크", en="Read-only file system"),
}


def sha256(data: bytes | str) -> str:
    return hashlib.sha256(data.encode() if isinstance(data, str) else data).hexdigest()


def file_sha256(path: Path) -> str | None:
    """`None` where `path` is no file."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise cannot_read(path, error) from None


def read_bytes(path: Path, limit: int) -> bytes:
    """The whole file, unless it holds more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise cannot_read(path, error) from None
    if len(data) > limit:
        raise InputError("FILE_TOO_LARGE", _TOO_LARGE.format(path=path, limit=limit / MEGABYTE))
    return data


def decode(data: bytes, name: str | Path) -> str:
    """Text from UTF-8, UTF-16 or CP949 bytes, with no byte order mark."""
    # With no sample to weigh, the first encoding that fits every byte is taken, and UTF-8 is tried first.
    match = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp949"], steps=1, chunk_size=1, threshold=math.inf
    ).best()
    if match is None:
        raise InputError("NOT_TEXT", _NOT_TEXT.format(path=name))
    return str(match)


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), path)


def write_private(path: Path, data: bytes | str) -> None:
    """Write a file that only its owner can read. It appears whole or not at all."""
    try:
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(data.encode() if isinstance(data, str) else data)
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None


def create_private(path: Path, data: bytes | str) -> None:
    """Write a file for a person to fill in. One that is there may hold their work, and is never replaced."""
    created = False
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            created = True
            file.write(data.encode() if isinstance(data, str) else data)
    except OSError as error:
        if isinstance(error, FileExistsError) and path.parent.is_dir():
            raise InputError("FILE_EXISTS", _EXISTS.format(path=path)) from None
        if created:  # Half a form would stand in the way of the next attempt.
            path.unlink()
        raise cannot_write(path, error) from None


def make_private_folder(path: Path) -> None:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.chmod(0o700)
    except OSError as error:
        raise cannot_write(path, error) from None


def make_private_folders(path: Path) -> None:
    """Make `path` and the folders above it. One that is already there keeps its own permissions."""
    for folder in (*reversed(path.parents), path):
        if not os.path.isdir(folder):  # noqa: PTH112  # Unlike Path.is_dir, it never raises.
            make_private_folder(folder)


def cannot_read(path: Path, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError("FILE_NOT_FOUND", _NOT_FOUND.format(path=path))
    return InputError("FILE_UNREADABLE", _UNREADABLE.format(path=path, cause=_cause(error)))


def cannot_write(path: str | Path, error: OSError) -> InputError:
    return InputError("CANNOT_WRITE", _UNWRITABLE.format(path=path, cause=_cause(error)))


def _cause(error: OSError) -> Text | str | None:
    return _CAUSES.get(error.errno or 0, error.strerror)


def shipped(folder: str) -> Path:
    """`models`, `grammars` or `fixtures`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    packed = package / "_shipped" / folder
    return packed if packed.is_dir() else package.parent / folder


def data_folder() -> Path:
    """Where the library, weight locks and qualifications live. It never holds client text."""
    return Path(os.environ.get("EVALUATOR_HOME") or platformdirs.user_data_dir("evaluator", appauthor=False))
