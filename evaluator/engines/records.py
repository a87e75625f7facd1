"""The small, versioned JSON records that the engines keep in the data folder."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, make_private_folder, read_text, write_private

Record = TypeVar("Record", bound=BaseModel)


def read_record(path: Path, kind: type[Record], version: int) -> Record | None:
    if not path.exists():
        return None
    try:
        data = json.loads(read_text(path, MEGABYTE))
        if data["version"] > version:
            raise InputError("NEWER_FORMAT", f"{path}: written by a newer release of the evaluator. Upgrade it.")
        return kind.model_validate(data)
    except (ValueError, KeyError, TypeError):
        raise InputError("RECORD_DAMAGED", f"{path}: damaged. Restore it or delete it.") from None


def write_record(path: Path, record: BaseModel) -> None:
    make_private_folder(path.parent)
    write_private(path, record.model_dump_json(indent=2) + "\n")
