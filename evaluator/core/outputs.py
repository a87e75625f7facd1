"""Reports and tables, which a person may edit. One is replaced only while it is as the product wrote it."""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from pydantic import ValidationError

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, file_sha256, read_bytes, sha256, write_private
from evaluator.core.types import Frozen, Text

WRITTEN = ".written.json"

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


def write_output(path: Path, data: bytes | str) -> Path:
    """Write `path`, or else `NAME (2).EXT` beside it where it holds a person's work. Returns the one written."""
    digest, known = sha256(data), _written(path.parent)
    for number in count(1):
        target = path if number == 1 else path.with_stem(f"{path.stem} ({number})")
        present = file_sha256(target)
        if not target.is_symlink() and (present in (digest, *known.get(target.name, ())) or not target.exists()):
            break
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


def was_written(path: Path) -> bool:
    """Whether `write_output` ever wrote it, though it may have been edited since."""
    return path.name in _written(path.parent)


def remove_outputs(folder: Path) -> None:
    """Delete what `write_output` wrote into `folder`, unless it was edited since."""
    for name, digests in _written(folder).items():
        if Path(name).name == name and file_sha256(folder / name) in digests:
            (folder / name).unlink()


def _written(folder: Path) -> dict[str, tuple[str, ...]]:
    """A record that is gone or damaged vouches for nothing."""
    try:
        return _WrittenFiles.model_validate_json(read_bytes(folder / WRITTEN, MEGABYTE)).files
    except (InputError, ValidationError):
        return {}
