"""Reading a library of format 1. The file may be read-only, or shared with older installations, so it is left alone."""

import atexit
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from evaluator.core.files import data_folder, sha256
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Text

MIGRATED = Text(
    ko="형식 1에서 옮겨 온 라이브러리입니다. 별표·별지, 공식 약칭, 그림으로 들어 있던 한자, 폐지 법령, 조문 번호가 "
    "없는 법령, "
    "행정규칙, 헌법재판소 결정은 원자료를 다시 가져와야 추가됩니다.",
    en="Migrated from format 1. Only importing the sources again adds 별표 and 별지, official short names, Hanja that "
    "were held as pictures, repeals, laws with no numbered article, administrative rules and Constitutional Court "
    "rulings.",
)


def migrated_copy(path: Path, progress: Progress = silent) -> Path:
    """The library in the present format, in the data folder. It is made once for each state of the file."""
    facts = path.stat()
    copy = _folder() / f"{_prefix(path)}{facts.st_size}-{facts.st_mtime_ns}.sqlite"
    if not copy.exists():
        from evaluator.law.library.importer import import_library

        # Readers that start together each make one, and any will do.
        with tempfile.TemporaryDirectory(dir=copy.parent, prefix=".") as scratch:
            made = Path(scratch, "library.sqlite")
            import_library(path, library=made, progress=progress)
            made.replace(copy)
        forget_copies(path, but=copy)
    return copy


def forget_copies(path: Path, but: Path | None = None) -> None:
    for copy in (data_folder() / "migrated").glob(f"{_prefix(path)}*"):
        if copy != but:
            with suppress(OSError):
                copy.unlink()


def _prefix(path: Path) -> str:
    return f"{sha256(bytes(path.resolve()))[:16]}-"


def _folder() -> Path:
    folder = data_folder() / "migrated"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="evaluator-library-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
