"""The case folders and bare opinions in a batch's folder, and the run folder that each gets."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.files import cannot_read, sha256
from evaluator.core.paths import is_clutter, readable
from evaluator.documents.reader import SUFFIXES
from evaluator.runs import errors
from evaluator.runs.folder import command_of
from evaluator.runs.layout import BATCH_MARKER, EARLIER, INPUTS
from evaluator.runs.submission import case_files_in, may_be_opinion

# These are taken too, so that the summary says why they cannot be read and none is passed over in silence.
_REFUSED = (".doc", ".rtf", ".odt", ".pages", ".hwt")
_MAX_DEPTH = 8
_LONGEST_NAME = 120
"""In bytes."""


@dataclass(frozen=True)
class BatchInput:
    path: Path
    file: str
    """Its path inside the batch's folder, as text."""
    run: str
    """The name of its run folder."""
    problem: InputError | None = None
    """Why this folder could not be searched."""


def find_inputs(folder: Path, out: Path) -> list[BatchInput]:
    if not folder.is_dir():
        raise InputError("FILE_NOT_FOUND", errors.NO_FOLDER.format(path=folder))
    if case_files_in(folder):
        raise InputError("BAD_OPTION", errors.ONE_CASE.format(path=folder))
    found = [
        BatchInput(path, readable(path.relative_to(folder).as_posix()), run_name(path.relative_to(folder)), problem)
        for path, problem in _walk(folder, {out.resolve(), folder.resolve()}, _MAX_DEPTH)
    ]
    if not found:
        raise InputError("NO_OPINIONS", errors.NO_OPINIONS.format(path=folder, suffixes=", ".join(SUFFIXES)))
    return found


def _walk(folder: Path, seen: set[Path], depth: int) -> Iterator[tuple[Path, InputError | None]]:
    """`seen` holds the folders that are not entered again, so that a link in a circle ends."""
    # A check may have been written among the opinions.
    own = (INPUTS, EARLIER) if command_of(folder) == "check" else ()
    try:
        paths = sorted(each for each in folder.iterdir() if not is_clutter(each.name) and each.name not in own)
        folders = {path for path in paths if path.is_dir()}
    except OSError as error:
        yield folder, cannot_read(folder, error)
        return
    for path in paths:
        if path not in folders:
            yield from [(path, None)] if may_be_opinion(path.name, (*SUFFIXES, *_REFUSED)) else []
        elif path.resolve() not in seen:
            seen.add(path.resolve())
            yield from _enter(path, seen, depth - 1)


def _enter(folder: Path, seen: set[Path], depth: int) -> Iterator[tuple[Path, InputError | None]]:
    try:
        is_case = bool(case_files_in(folder))
    except InputError as error:
        yield folder, error
        return
    if is_case:
        yield folder, None
    elif command_of(folder) == "evaluate" or (folder / BATCH_MARKER).is_file():
        return
    elif depth == 0:
        yield folder, InputError("TOO_DEEP", errors.TOO_DEEP.format(path=folder, limit=_MAX_DEPTH))
    else:
        yield from _walk(folder, seen, depth)


def run_name(relative: Path) -> str:
    """It depends on this input's path alone, so that adding another input moves no run."""
    name = "--".join(relative.parts)
    plain = readable(name).encode()[:_LONGEST_NAME].decode(errors="ignore")
    distinct = plain == name and not any("--" in part for part in relative.parts)
    return name if distinct else f"{plain}-{sha256(bytes(relative))[:8]}"
