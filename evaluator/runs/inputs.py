"""The files that a check and an evaluation both take: the opinion, its evidence and its waivers."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pydantic import RootModel, ValidationError

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, read_bytes
from evaluator.core.paths import readable
from evaluator.core.yaml import load_yaml
from evaluator.documents.model import Document
from evaluator.documents.reader import parse_document
from evaluator.documents.refusals import MAX_BYTES
from evaluator.panel.case import WaiverFile
from evaluator.panel.waivers import Waiver
from evaluator.runs import errors
from evaluator.runs.layout import WAIVERS

MAX_EVIDENCE_BYTES = 500 * MEGABYTE
"""For all of an opinion's evidence files together."""

GivenWaivers = str | Path | Sequence[Waiver]
"""The waivers themselves, or a YAML or JSON file of them."""


def read_opinion(path: Path) -> tuple[bytes, Document]:
    """The document is named after the file alone, since its path may name another client."""
    data = read_bytes(path, MAX_BYTES)
    return data, parse_document(data, readable(path)).model_copy(update={"file": readable(path.name)})


def read_evidence(paths: Iterable[tuple[str, Path]]) -> dict[str, bytes]:
    """Each file's bytes, by the place that it is given."""
    files, left = {}, MAX_EVIDENCE_BYTES
    for place, path in paths:
        files[place] = read_bytes(path, MAX_EVIDENCE_BYTES)
        if (left := left - len(files[place])) < 0:
            raise InputError("FILE_TOO_LARGE", errors.EVIDENCE_TOO_LARGE.format(limit=MAX_EVIDENCE_BYTES // MEGABYTE))
    return files


def read_waivers(given: GivenWaivers) -> tuple[Waiver, ...]:
    if isinstance(given, str | Path):
        return load_yaml(Path(given), WaiverFile, "WAIVERS_INVALID").waivers
    return tuple(given)


def waiver_files(given: GivenWaivers) -> dict[str, bytes]:
    """As a run folder's `inputs` keeps them."""
    waivers = read_waivers(given)
    return {WAIVERS: RootModel[tuple[Waiver, ...]](waivers).model_dump_json(indent=2).encode()} if waivers else {}


def stored_waivers(files: Mapping[str, bytes]) -> tuple[Waiver, ...]:
    try:
        return RootModel[tuple[Waiver, ...]].model_validate_json(files.get(WAIVERS, b"[]")).root
    except ValidationError:
        raise InputError("RUN_DAMAGED", errors.DAMAGED.format(path=WAIVERS)) from None
