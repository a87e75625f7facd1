"""Reading users' files, and writing files that only their owner can read."""

import hashlib
import os
import tempfile
from pathlib import Path

import charset_normalizer
import platformdirs

from evaluator.core.errors import InputError

MEGABYTE = 1024 * 1024


def sha256(data: bytes | str) -> str:
    return hashlib.sha256(data.encode() if isinstance(data, str) else data).hexdigest()


def read_bytes(path: Path, limit: int) -> bytes:
    """The whole file, unless it holds more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError("FILE_NOT_FOUND", f"{path}: no such file.") from None
    except OSError as error:
        raise InputError("FILE_UNREADABLE", f"{path}: cannot be read ({error.strerror}).") from None
    if len(data) > limit:
        raise InputError("FILE_TOO_LARGE", f"{path}: larger than the limit of {limit / MEGABYTE:g} MB.")
    return data


def decode(data: bytes, name: str | Path) -> str:
    """Text from UTF-8, UTF-16 or CP949 bytes, with no byte order mark."""
    matches = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp949"], threshold=1.0)
    # English with a few accents scores better as CP949, yet nothing else is valid UTF-8 by chance.
    match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
    if match is None:
        raise InputError("NOT_TEXT", f"{name}: not UTF-8, UTF-16 or CP949 text. Save it as UTF-8.")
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
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data.encode() if isinstance(data, str) else data)
    except OSError as error:
        if isinstance(error, FileExistsError) and path.parent.is_dir():
            raise InputError("FILE_EXISTS", f"{path}: already exists, and is kept. Name another file.") from None
        raise cannot_write(path, error) from None


def make_private_folder(path: Path) -> None:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.chmod(0o700)
    except OSError as error:
        raise cannot_write(path, error) from None


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError("CANNOT_WRITE", f"{path}: cannot be written ({error.strerror}).")


def shipped(folder: str) -> Path:
    """`models`, `grammars` or `fixtures`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    packed = package / "_shipped" / folder
    return packed if packed.is_dir() else package.parent / folder


def data_folder() -> Path:
    """Where the library, weight locks and qualifications live. It never holds client text."""
    return Path(os.environ.get("EVALUATOR_HOME") or platformdirs.user_data_dir("evaluator", appauthor=False))
