"""File names as other systems leave them: in CP949 bytes, in decomposed Hangul, or among a system's own files."""

import re
import unicodedata
from pathlib import Path, PureWindowsPath

_UNDECODED = re.compile("[\ud800-\udfff]")
_CLUTTER = re.compile(r"(?i)\..*|~\$.*|~.*\.tmp|__MACOSX|Thumbs\.db|desktop\.ini|Icon\r", re.DOTALL)


def readable(name: str | Path) -> str:
    """A path as valid text. A zip from Korean Windows, unpacked elsewhere, leaves names in CP949 bytes."""
    text = str(name)
    if not _UNDECODED.search(text):
        return text
    return "".join(_as_cp949(part) if _UNDECODED.search(part) else part for part in re.split(r"([/\\\s])", text))


def _as_cp949(part: str) -> str:
    try:
        return part.encode(errors="surrogateescape").decode("cp949", errors="replace")
    except UnicodeEncodeError:
        return _UNDECODED.sub("\ufffd", part)


def is_clutter(name: str) -> bool:
    """A hidden file, or one that Word, macOS or Windows leaves beside a person's own."""
    return bool(_CLUTTER.fullmatch(name))


def typed_path(name: str) -> Path:
    """A path that was typed on any system."""
    return Path(PureWindowsPath(name).as_posix())


def find_path(folder: Path, name: str) -> Path:
    """The file that a person means by `name`, from `folder`. Where none exists, the path as it was typed."""
    path = folder
    for part in typed_path(name).parts:
        try:
            alike = [] if (path / part).exists() else [e for e in path.iterdir() if _plain(e.name) == _plain(part)]
        except (OSError, ValueError):
            alike = []
        path = alike[0] if len(alike) == 1 else path / part
    return path


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", readable(name)).casefold()
