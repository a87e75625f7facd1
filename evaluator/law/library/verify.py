"""`library verify` and `library pack`."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.files import cannot_write
from evaluator.core.progress import Progress, ProgressEvent, silent
from evaluator.core.types import Frozen, Text
from evaluator.law.library.case_rows import COLUMNS, checked_row
from evaluator.law.library.format import COUNTED_TABLES, VERSION, busy, connect, format_of, library_path
from evaluator.law.library.migration import migrated_copy
from evaluator.law.library.packs import is_pack, write_pack
from evaluator.law.library.seals import BrokenSealError, check_seal
from evaluator.law.library.unsealed import unsealed_digest
from evaluator.law.library.writing import about, beside

MOST_LISTED = 100
# Each selects a sealed value, and then the place that it was sealed for.
_SEALED = (
    "SELECT recheck, 'rechecks', authority FROM rechecks",
    "SELECT laws, 'clones', head, folder FROM clones",
    "SELECT content, 'editions', law_id FROM editions",
    "SELECT content, 'texts', law_id, number FROM texts",
    "SELECT content, 'annex_texts', law_key, label FROM annex_texts",
    "SELECT law, 'laws', key FROM laws",
    "SELECT terms, 'terms', key FROM laws",
    "SELECT content, 'timelines', key FROM timelines",
    "SELECT content, 'repeals', law_key FROM repeals",
    """SELECT content, 'decision_texts', court, numbers, decided
       FROM decisions LEFT JOIN decision_texts ON decision = id WHERE depth > 0""",
)

_VERIFYING = Text(ko="라이브러리 검사 중", en="Verifying the library")
_NOT_PACKED = Text(
    ko="{path}: 손상되어 묶지 않았습니다({damage}). `evaluator library verify`로 확인하십시오.",
    en="{path}: is damaged, and was not packed ({damage}). See `evaluator library verify`.",
)
_EXISTS = Text(
    ko="{path}: 이미 있는 파일이고 라이브러리 묶음이 아니어서 그대로 둡니다. 다른 이름을 지정하십시오.",
    en="{path}: already exists and is no pack, so it is kept. Name another file.",
)


class LibraryVerification(Frozen):
    library: str
    ok: bool
    damage: tuple[str, ...]
    """The first hundred places that are damaged."""


class PackResult(Frozen):
    pack: str
    bytes: int
    sha256: str
    """Of the pack, to compare on the other side."""
    library_sha256: str
    """Of the library inside it. An import checks this itself."""


def verify_library(*, library: str | Path | None = None, progress: Progress = silent) -> LibraryVerification:
    """Check the file's structure, every stored text against its hash, and that no other row is lost or altered."""
    path = library_path(library)
    damage: list[str] = []
    try:
        with closing(connect(_in_present_format(path, progress))) as database:
            database.execute("BEGIN")
            for found in _damage(database, progress):
                damage.append(found)
                if len(damage) == MOST_LISTED:
                    break
    except InputError as error:
        if error.code != "LIBRARY_DAMAGED":
            raise
        damage.append(error.message)
    except (sqlite3.DatabaseError, ValueError, TypeError, AttributeError) as error:
        damage.append(str(error)[:200])
    return LibraryVerification(library=str(path), ok=not damage, damage=tuple(damage))


def pack_library(out: str | Path, *, library: str | Path | None = None, progress: Progress = silent) -> PackResult:
    """Verify the library, and write it as one compressed file with its hash, which `import_library` takes."""
    path, pack = library_path(library), Path(out)
    if pack.exists() and not is_pack(pack):
        raise InputError("FILE_EXISTS", _EXISTS.format(path=pack))
    connect(path).close()
    before = path.stat().st_mtime_ns
    if damage := verify_library(library=path, progress=progress).damage:
        raise InputError("LIBRARY_DAMAGED", _NOT_PACKED.format(path=path, damage=damage[0]))
    draft = beside(pack, "part")
    try:
        pack.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w+b") as file:
            inner = write_pack(_in_present_format(path, progress), file, progress)
            file.seek(0)
            outer = hashlib.file_digest(file, "sha256").hexdigest()
        if path.stat().st_mtime_ns != before:
            raise busy(path)
        draft.replace(pack)
    except OSError as error:
        raise cannot_write(pack, error) from None
    finally:
        if draft.exists():
            draft.unlink()
    return PackResult(pack=str(pack), bytes=pack.stat().st_size, sha256=outer, library_sha256=inner)


def _in_present_format(path: Path, progress: Progress) -> Path:
    with closing(connect(path)) as database:
        return path if format_of(database) == VERSION else migrated_copy(path, progress)


def _damage(database: sqlite3.Connection, progress: Progress) -> Iterator[str]:
    steps = len(_SEALED) + 3
    for done, query in enumerate(_SEALED):
        progress(ProgressEvent("verify", _VERIFYING, done, steps))
        for sealed, *place in database.execute(query):
            try:
                check_seal(sealed, *place)
            except BrokenSealError as error:
                yield str(error)
    for columns in database.execute(f"SELECT {COLUMNS} FROM decisions"):
        try:
            checked_row(columns)
        except BrokenSealError as error:
            yield str(error)
    progress(ProgressEvent("verify", _VERIFYING, steps - 2, steps))
    counts = json.loads(about(database, "rows"))
    for table in COUNTED_TABLES:
        if (found := database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]) != counts.get(table):
            yield f"{table}: {found} rows, not {counts.get(table)}"
    if unsealed_digest(database) != about(database, "unsealed"):
        yield "altered: names, dates, case numbers, links or the search index"
    progress(ProgressEvent("verify", _VERIFYING, steps - 1, steps))
    yield from (line for (line,) in database.execute("PRAGMA integrity_check") if line != "ok")
    progress(ProgressEvent("verify", _VERIFYING, steps, steps))
