"""Reports and tables, which a person may edit. One is replaced only while it is as the product wrote it."""

import re
from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path

from pydantic import ValidationError

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, cannot_write, file_sha256, read_bytes, sha256, write_private
from evaluator.core.types import Frozen, Text

WRITTEN = ".written.json"
PAGE_SIGNATURE = b"""<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-"""

_KEPT = Text(
    ko="{kept}은(는) 수정되었거나 이 프로그램이 쓴 파일이 아니어서 그대로 두고, {written}에 새로 썼습니다.",
    en="{kept} was edited, or not written by this command, and is kept. The new one is {written}.",
)
_MAY_BE_OPEN = Text(
    ko="{error} Word나 한글, Excel에서 열려 있다면 닫고 다시 실행하십시오.",
    en="{error} If it is open in Word, close it and run the command again; likewise in Hangul or Excel.",
)


class _WrittenFiles(Frozen):
    schema_version: int = 1
    files: dict[str, tuple[str, ...]]
    """By name, the SHA-256 of what was last written, and of what it replaced in case a crash came in between."""


def output_path(path: Path, digest: str | None = None) -> Path:
    """`path`, or else `NAME (2).EXT` beside it where it holds a person's work. `digest` is of what will be written."""
    known = _written(path.parent)

    def is_free(target: Path) -> bool:
        own = {digest, *known.get(target.name, ())} - {None}
        return not target.is_symlink() and (file_sha256(target) in own or not target.exists())

    return next(filter(is_free, chain([path], (path.with_stem(f"{path.stem} ({number})") for number in count(2)))))


def write_output(path: Path, data: bytes | str) -> Path:
    """Write to `output_path`, and return it."""
    digest, known = sha256(data), _written(path.parent)
    present = file_sha256(target := output_path(path, digest))
    files = known | {target.name: tuple(dict.fromkeys(filter(None, (digest, present))))}
    if digest not in known.get(target.name, ()):
        write_private(path.parent / WRITTEN, _WrittenFiles(files=files).model_dump_json())
    if present != digest:
        try:
            write_private(target, data)
        except InputError as error:
            # Windows lets nothing replace a file that is open, and says only that access is denied.
            raise InputError(error.code, _MAY_BE_OPEN.format(error=error.wording)) if present else error from None
    return target


def kept_notices(written: Iterable[str | Path]) -> list[Text]:
    """For each file that `write_output` had to put beside a person's, a sentence that says so."""
    stems = ((path, re.sub(r" \(\d+\)$", "", path.stem)) for path in map(Path, written))
    return [_KEPT.format(kept=path.with_stem(stem), written=path.name) for path, stem in stems if stem != path.stem]


def set_aside_unrecorded(path: Path, signature: bytes) -> None:
    """The first release kept no record of its outputs. One is renamed, so that none is lost and none left stale.

    It is known by `signature` near its start.
    """
    aside = path.with_stem(f"{path.stem}.earlier")
    if not path.is_file() or path.name in _written(path.parent) or aside.exists():
        return
    try:
        with path.open("rb") as file:
            head = file.read(1024)
        if signature in head:
            path.rename(aside)
    except OSError as error:
        raise cannot_write(aside, error) from None


def _written(folder: Path) -> dict[str, tuple[str, ...]]:
    """A record that is gone or damaged vouches for nothing."""
    try:
        return _WrittenFiles.model_validate_json(read_bytes(folder / WRITTEN, MEGABYTE)).files
    except (InputError, ValidationError):
        return {}
