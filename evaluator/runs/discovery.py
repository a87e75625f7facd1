"""The case folders and bare opinions in a batch's folder, and the run folder that each gets."""

from collections.abc import Iterator
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.files import sha256
from evaluator.documents.reader import SUFFIXES
from evaluator.runs.folder import MANIFEST
from evaluator.runs.submission import case_file_of

BATCH_MARKER = "batch.json"

# These are taken too, so that the summary says why they cannot be read and none is passed over in silence.
_REFUSED = (".doc", ".rtf", ".odt", ".pages", ".hwt")
_MAX_DEPTH = 8
_LONGEST_NAME = 120
"""In bytes."""


def find_inputs(folder: Path, out: Path) -> list[Path]:
    if not folder.is_dir():
        raise InputError("FILE_NOT_FOUND", f"{folder}: no such folder. For one opinion, use 'evaluate'.")
    if case_file_of(folder):
        raise InputError("BAD_OPTION", f"{folder}: is one case. Use 'evaluate', or name the folder that holds it.")
    found = list(_walk(folder, out.resolve(), _MAX_DEPTH))
    if not found:
        raise InputError("NO_OPINIONS", f"{folder}: holds no case folder, and no {', '.join(SUFFIXES)} file.")
    return found


def _walk(folder: Path, out: Path, depth: int) -> Iterator[Path]:
    if depth == 0:
        raise InputError("TOO_DEEP", f"{folder}: folders are nested more than {_MAX_DEPTH} deep, or link in a circle.")
    try:
        # Word leaves ~$ files beside open documents, and macOS a __MACOSX folder in zips.
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$", "__MACOSX")))
        folders = {path for path in paths if path.is_dir()}
    except OSError:
        yield folder
        return
    for path in paths:
        if path not in folders:
            yield from [path] if path.suffix.lower() in (*SUFFIXES, *_REFUSED) else []
        elif case_file_of(path):
            yield path
        elif path.resolve() != out and not any((path / marker).is_file() for marker in (MANIFEST, BATCH_MARKER)):
            yield from _walk(path, out, depth - 1)


def run_name(relative: Path) -> str:
    """It depends on this input's path alone, so that adding another input moves no run."""
    name = "--".join(relative.parts)
    plain = name.encode(errors="replace")[:_LONGEST_NAME].decode(errors="ignore")
    distinct = plain == name and not any("--" in part for part in relative.parts)
    return name if distinct else f"{plain}-{sha256(bytes(relative))[:8]}"
