"""The IRAC judge over a dataset: several items at once, results in the file's order, and a folder to resume from."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Literal

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, make_private_folder, read_bytes, sha256, write_private
from evaluator.core.progress import Progress
from evaluator.core.records import BadLine, InputRecord, read_records
from evaluator.core.types import Frozen, Language
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool, open_pool
from evaluator.engines.protocol import Role
from evaluator.engines.provenance import Provenance
from evaluator.irac.judge import judge_item
from evaluator.irac.model import IracItem, IracSummary, IracVerdict, JudgeNote
from evaluator.irac.tally import Tally
from evaluator.runs.folder import claim, load_stored
from evaluator.runs.judge_status import judge_status
from evaluator.runs.method import load_method

MARKER, JOURNALS = "irac.json", "journal"

Outcome = IracVerdict | BadLine


class _Marker(Frozen):
    schema_version: Literal[1] = 1
    judge: Provenance


def judge_reasoning(
    path: str | Path,
    *,
    out: str | Path | None = None,
    language: Language | None = None,
    profile: str | Path | None = None,
    server: str | None = None,
    allow_hosts: Sequence[str] = (),
    offline: bool = False,
    concurrency: int | None = None,
    progress: Progress | None = None,
    on_start: Callable[[int], None] | None = None,
    on_result: Callable[[Outcome], None] | None = None,
) -> IracSummary:
    """Judge each item of a JSONL or CSV file. Results are not kept: `on_result` gets each, in the file's order.

    `on_start` gets the number of results to come. `progress` follows the fetching of weights. Without `out`, nothing is
    written to disk.
    """
    pool = open_pool(
        profile, server=server, allow_hosts=allow_hosts, offline=offline, concurrency=concurrency, progress=progress
    )
    folder = None if out is None else Path(out)
    return asyncio.run(judge_on(pool, Path(path), folder, language, on_start=on_start, on_result=on_result))


async def judge_on(
    pool: ModelPool,
    path: Path,
    out: Path | None = None,
    language: Language | None = None,
    *,
    on_start: Callable[[int], None] | None = None,
    on_result: Callable[[Outcome], None] | None = None,
) -> IracSummary:
    tally, note = Tally(), None

    def report(outcome: Outcome) -> None:
        if isinstance(outcome, BadLine):
            tally.bad_lines += 1
        else:
            tally.add(outcome)
        if on_result:
            on_result(outcome)

    with ExitStack() as stack:
        lines, total, good = _survey(path)
        if out:
            stack.enter_context(claim(out, MARKER))
            _refuse_other_items(out, lines())
        async with pool:
            if good:
                await pool.prepare()
                provenance = await pool.provenance()
                note = _note(provenance)
                if out:
                    _begin(out, provenance)
            if on_start:
                on_start(total)
            await _in_order(lines(), pool, out, language, report)
    return tally.summary(note)


def _survey(path: Path) -> tuple[Callable[[], Iterable[InputRecord[IracItem] | BadLine]], int, int]:
    """A way to read the file again, and its counts of records and of items. A bad file fails before any model."""
    piped = None if path.is_file() else list(read_records(path, IracItem))  # A pipe can be read only once.

    def lines() -> Iterable[InputRecord[IracItem] | BadLine]:
        return piped or read_records(path, IracItem)

    total = good = 0
    for line in lines():
        total, good = total + 1, good + isinstance(line, InputRecord)
    return lines, total, good


async def _in_order(
    lines: Iterable[InputRecord[IracItem] | BadLine],
    pool: ModelPool,
    out: Path | None,
    language: Language | None,
    report: Callable[[Outcome], None],
) -> None:
    """A window slides over the file. Each item has a journal of its own, so memory does not grow with the file."""
    window: deque[tuple[str, asyncio.Task[Outcome]]] = deque()

    async def one(line: InputRecord[IracItem] | BadLine, name: str) -> Outcome:
        if isinstance(line, BadLine):
            return line
        journal = Journal(out / JOURNALS / name if out else None)
        return await judge_item(line.value, pool.judge(Role.IRAC, journal), language=language)

    try:
        for line in lines:
            name = _journal_name(line.value) if isinstance(line, InputRecord) else ""
            # Two equal lines must not write one journal at once.
            equal = next((task for other, task in window if name and other == name), None)
            window.append((name, equal or asyncio.create_task(one(line, name))))
            if len(window) > pool.concurrency:
                report(await window.popleft()[1])
        while window:
            report(await window.popleft()[1])
    finally:
        for _, task in window:
            task.cancel()
        await asyncio.gather(*(task for _, task in window), return_exceptions=True)


def _journal_name(item: IracItem) -> str:
    return f"{sha256(item.model_dump_json())[:32]}.jsonl"


def _refuse_other_items(out: Path, lines: Iterable[InputRecord[IracItem] | BadLine]) -> None:
    """Lines may be added and bad ones mended between runs, but what was judged must still be there."""
    strays = {path.name for path in _journals(out)}
    for line in lines if strays else ():
        if isinstance(line, InputRecord):
            strays.discard(_journal_name(line.value))
    if strays:
        raise InputError("OTHER_INPUTS", f"{out}: holds items that this file lacks or has changed. Give a new --out.")


def _journals(out: Path) -> Iterator[Path]:
    return (out / JOURNALS).glob("*.jsonl")


def _begin(out: Path, judge: Provenance) -> None:
    marker = out / MARKER
    if marker.is_file():
        earlier = load_stored(read_bytes(marker, MEGABYTE), _Marker, 1, marker).judge
        if earlier.digest != judge.digest and any(_journals(out)):
            raise InputError("OTHER_INPUTS", f"{out}: was judged by another model or profile. Give a new --out.")
    write_private(marker, _Marker(judge=judge).model_dump_json(indent=2) + "\n")
    make_private_folder(out / JOURNALS)


def _note(judge: Provenance) -> JudgeNote:
    return JudgeNote(
        profile=judge.profile,
        model=judge.models[Role.IRAC].repo,
        live=judge.live,
        weights_verified=judge.weights_verified,
        qualified=judge_status(judge, load_method()).qualified,
    )
