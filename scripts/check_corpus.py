"""The real texts on which `check` is measured, and the library that it is measured with."""

import argparse
import re
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

from evaluator.law.library.importer import import_library


class Sample(NamedTuple):
    name: str
    text: str
    day: date


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"), help="default: %(default)s")
    parser.add_argument("--library", type=Path, help="a library of DATA/law, to save importing it")
    return parser


@contextmanager
def library_file(data: Path, given: Path | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = given or Path(folder) / "library.sqlite"
        if given is None:
            import_library(data / "law", library=path)
        yield path


def decisions(data: Path) -> Iterator[Sample]:
    with tarfile.open(data / "law" / "decisions.tar.xz") as archive:
        for member in archive:
            if member.name.endswith(".md") and (file := archive.extractfile(member)):
                text = file.read().decode()
                if decided := re.search(r"선고일자: '?(\d{4}-\d\d-\d\d)", text):
                    yield Sample(Path(member.name).name, text, date.fromisoformat(decided[1]))


def replies(data: Path) -> Iterator[Sample]:
    for path in sorted((data / "opinions").iterdir()):
        yield Sample(path.name, path.read_text(encoding="utf-8"), date.fromisoformat(path.stem.rpartition("@")[2]))
