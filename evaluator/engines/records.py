"""The small, versioned JSON records that the engines keep in the data folder."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, make_private_folder, read_text, write_private
from evaluator.core.types import Text

Record = TypeVar("Record", bound=BaseModel)

_NEWER = Text(
    ko="{path}: 더 새로운 버전의 프로그램이 만든 파일입니다. 프로그램을 업그레이드하십시오.",
    en="{path}: written by a newer release of the evaluator. Upgrade it.",
)
_DAMAGED = Text(ko="{path}: 손상되었습니다. 복원하거나 삭제하십시오.", en="{path}: damaged. Restore it or delete it.")


def newer_format(path: Path) -> InputError:
    return InputError("NEWER_FORMAT", _NEWER.format(path=path))


def read_record(path: Path, kind: type[Record], version: int) -> Record | None:
    if not path.exists():
        return None
    try:
        data = json.loads(read_text(path, MEGABYTE))
        if data["version"] > version:
            raise newer_format(path)
        return kind.model_validate(data)
    except (ValueError, KeyError, TypeError):
        raise InputError("RECORD_DAMAGED", _DAMAGED.format(path=path)) from None


def write_record(path: Path, record: BaseModel) -> None:
    make_private_folder(path.parent)
    write_private(path, record.model_dump_json(indent=2) + "\n")
