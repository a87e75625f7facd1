"""The IRAC judge over a dataset: several items at once, results in the file's order, and a folder to resume from."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Literal

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, make_private_folder, read_bytes, sha256, write_private
from evaluator.core.method import FIRST_METHOD, METHOD
from evaluator.core.progress import Progress
from evaluator.core.records import BadLine, InputRecord, read_records
from evaluator.core.types import Frozen, Language, Text
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool, open_models
from evaluator.engines.protocol import Role
from evaluator.engines.provenance import Provenance
from evaluator.irac.judge import judge_item
from evaluator.irac.model import IracItem, IracSummary, IracVerdict, JudgeNote
from evaluator.irac.tally import Tally
from evaluator.panel.result import JudgeStatus
from evaluator.panel.role_requests import RoleRequests
from evaluator.runs.folder import claim, load_stored
from evaluator.runs.judge_status import judge_status
from evaluator.runs.method import load_method

MARKER, JOURNALS = "irac.json", "journal"

Outcome = IracVerdict | BadLine

_OTHER_ITEMS = Text(
    ko="{out}: 이 파일에 없거나 바뀐 문항의 결과가 들어 있습니다. --out에 새 폴더를 지정하십시오.",
    en="{out}: holds items that this file lacks or has changed. Give a new --out.",
)
_OTHER_JUDGE = Text(
    ko="{out}: 다른 모델이나 프로필로 판정한 폴더입니다. --out에 새 폴더를 지정하십시오.",
    en="{out}: was judged by another model or profile. Give a new --out.",
)
_OTHER_METHOD = Text(
    ko="{out}: 이전 평가 방법으로 판정한 폴더여서 질문이 다릅니다. 이 폴더는 그대로 두었으니 --out에 새 폴더를 "
    "지정하십시오.",
    en="{out}: was judged by an earlier method, which asked other questions. It is left as it is. Give a new --out.",
)


class _Marker(Frozen):
    schema_version: Literal[1] = 1
    method: int = FIRST_METHOD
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
    pool = open_models(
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
    tally, note, thresholds = Tally(), None, dict[str, float]()

    async def judge(item: IracItem) -> IracVerdict:
        requests = RoleRequests(Role.IRAC, pool, _journal(out / JOURNALS / _journal_name(item)) if out else Journal())
        return await judge_item(item, requests, pool.profile, thresholds, language=language)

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
            _refuse_other_method(out)
            _refuse_other_items(out, lines())
        async with pool:
            if good:
                await pool.prepare()
                provenance = await pool.provenance()
                status = judge_status(provenance, pool.profile, load_method())
                note, thresholds = _note(provenance, status), status.thresholds_of(Role.IRAC)
                if out:
                    _begin(out, provenance)
            if on_start:
                on_start(total)
            await _in_order(lines(), judge, pool.concurrency, report)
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
    judge: Callable[[IracItem], Awaitable[IracVerdict]],
    width: int,
    report: Callable[[Outcome], None],
) -> None:
    """A window slides over the file. Each item has a journal of its own, so memory does not grow with the file."""
    window: deque[tuple[str, asyncio.Task[Outcome]]] = deque()

    async def one(line: InputRecord[IracItem] | BadLine) -> Outcome:
        return line if isinstance(line, BadLine) else await judge(line.value)

    try:
        for line in lines:
            name = _journal_name(line.value) if isinstance(line, InputRecord) else ""
            # Two equal lines must not write one journal at once.
            equal = next((task for other, task in window if name and other == name), None)
            window.append((name, equal or asyncio.create_task(one(line))))
            if len(window) > width:
                report(await window.popleft()[1])
        while window:
            report(await window.popleft()[1])
    finally:
        for _, task in window:
            task.cancel()
        await asyncio.gather(*(task for _, task in window), return_exceptions=True)


def _journal(path: Path) -> Journal:
    """One item's. A damaged one holds nothing that the model cannot be asked again."""
    try:
        return Journal(path)
    except InputError as error:
        if error.code != "JOURNAL_DAMAGED":
            raise
        path.unlink()
        return Journal(path)


def _journal_name(item: IracItem) -> str:
    return f"{sha256(item.model_dump_json())[:32]}.jsonl"


def _refuse_other_items(out: Path, lines: Iterable[InputRecord[IracItem] | BadLine]) -> None:
    """Lines may be added and bad ones mended between runs, but what was judged must still be there."""
    strays = {path.name for path in _journals(out)}
    for line in lines if strays else ():
        if isinstance(line, InputRecord):
            strays.discard(_journal_name(line.value))
    if strays:
        raise InputError("OTHER_INPUTS", _OTHER_ITEMS.format(out=out))


def _journals(out: Path) -> Iterator[Path]:
    return (out / JOURNALS).glob("*.jsonl")


def _marker(out: Path) -> _Marker | None:
    """Of a folder that holds answers."""
    path = out / MARKER
    return load_stored(read_bytes(path, MEGABYTE), _Marker, 1, path) if path.is_file() and any(_journals(out)) else None


def _refuse_other_method(out: Path) -> None:
    if (earlier := _marker(out)) and earlier.method != METHOD:
        raise InputError("OTHER_INPUTS", _OTHER_METHOD.format(out=out))


def _begin(out: Path, judge: Provenance) -> None:
    if (earlier := _marker(out)) and earlier.judge.digest != judge.digest:
        raise InputError("OTHER_INPUTS", _OTHER_JUDGE.format(out=out))
    write_private(out / MARKER, _Marker(method=METHOD, judge=judge).model_dump_json(indent=2) + "\n")
    make_private_folder(out / JOURNALS)


def _note(judge: Provenance, status: JudgeStatus) -> JudgeNote:
    return JudgeNote(
        profile=judge.profile,
        model=judge.models[Role.IRAC].repo,
        live=judge.live,
        weights_verified=judge.weights_verified,
        qualified=status.qualified,
    )
