"""The screens of `models` and `doctor`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.progress import BarColumn, DownloadColumn, TaskID, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bars
from rich.table import Column, Table
from rich.text import Text

from evaluator.engines.protocol import Progress
from evaluator.reports.console import console, printable

if TYPE_CHECKING:
    from evaluator.engines.doctor import Diagnosis
    from evaluator.engines.manage import ProfileStatus

_COLOURS = {"ok": "green", "verified": "green", "warning": "yellow", "absent": "yellow"}


def show_profiles(statuses: "Sequence[ProfileStatus]") -> None:
    screen = console()
    for status in statuses:
        screen.print(Text.assemble((status.profile, "bold"), f" ({status.engine}): {status.description}"))
        for model in status.models:
            needs = f"{model.memory_gb:g} GB memory, {model.disk_gb:g} GB disk"
            screen.print(
                Text.assemble("  ", _state(model.weights.state, 11), f"{model.weights.repo}  ", (needs, "dim"))
            )
    screen.print("\nFetch a profile with `evaluator models pull PROFILE`.")


def show_weights(status: "ProfileStatus") -> None:
    table = _table(1)
    for weights in (model.weights for model in status.models):
        pinned = f"{weights.repo} at revision {weights.revision[:12]}" if weights.revision else weights.repo
        line = f"{weights.problem} {weights.remedy}" if weights.problem else pinned
        table.add_row(_state(weights.state), Text(printable(line)))
    console().print(table)


def show_diagnosis(diagnosis: "Diagnosis") -> None:
    table = _table(2)
    for check in diagnosis.checks:
        table.add_row(_state(check.status), check.name, Text(printable(check.message)))
    screen = console()
    screen.print(table)
    screen.print(
        f"\n{'Ready' if diagnosis.ready else 'Not ready'} for the profile {printable(diagnosis.profile)}.", style="bold"
    )


@contextmanager
def weights_progress() -> Iterator[Progress]:
    """A bar on stderr for each download or hashing. It is drawn only while there is one, so others may follow it."""
    columns = (TextColumn("{task.description}", markup=False), BarColumn(20), DownloadColumn(), TimeRemainingColumn())
    running: dict[str, tuple[Bars, TaskID]] = {}

    def show(task: str, done: int, total: int) -> None:
        if not total:
            print(printable(task), file=sys.stderr)
        if task not in running:
            if done >= total:
                return
            bars = Bars(*columns, console=console(stderr=True), redirect_stdout=False)
            running[task] = bars, bars.add_task(printable(task))
            bars.start()
        bars, bar = running[task]
        bars.update(bar, completed=done, total=total)
        if done >= total:
            running.pop(task)[0].stop()

    try:
        yield show
    finally:
        for bars, _ in running.values():
            bars.stop()


def _table(labels: int) -> Table:
    return Table.grid(*(Column(no_wrap=True) for _ in range(labels)), Column(overflow="fold"), padding=(0, 2))


def _state(word: str, width: int = 0) -> Text:
    return Text(word.ljust(width), _COLOURS.get(word, "red"))
