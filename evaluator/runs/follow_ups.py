"""The `later` folder of a run: one file for each record, which is only ever added to."""

from pathlib import Path

from pydantic import RootModel

from evaluator.core.files import MEGABYTE, make_private_folder, read_bytes, write_private
from evaluator.panel.follow_ups import FollowUp
from evaluator.runs.folder import RunFolder, load_stored
from evaluator.runs.layout import LATER

LATER_VERSION = 1
_MAX_BYTES = 16 * MEGABYTE


def follow_ups(folder: RunFolder) -> list[FollowUp]:
    """In the order in which they were made."""
    return list(_stored(folder).values())


def add_record(folder: RunFolder, record: FollowUp) -> None:
    """Store it, unless the same was stored before. The caller holds the folder."""
    stored = _stored(folder)
    if any(each == record.model_copy(update={"recorded_on": each.recorded_on}) for each in stored.values()):
        return
    path = folder.path / LATER / f"{max((int(each.stem) for each in stored), default=0) + 1:04}.json"
    make_private_folder(path.parent)
    write_private(path, record.model_dump_json(indent=2) + "\n")


def _stored(folder: RunFolder) -> dict[Path, FollowUp]:
    paths = [path for path in (folder.path / LATER).glob("*.json") if path.stem.isdecimal()]
    return {
        path: load_stored(read_bytes(path, _MAX_BYTES), RootModel[FollowUp], LATER_VERSION, path).root
        for path in sorted(paths, key=lambda path: int(path.stem))
    }
