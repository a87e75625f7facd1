"""The screens of `models` and `doctor`."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, DownloadColumn, TaskID, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bars

from evaluator.engines.protocol import Progress
from evaluator.reports.console import console, printable


@contextmanager
def weights_progress() -> Iterator[Progress]:
    """A bar on stderr for each download or hashing. It is drawn only while there is one, so others may follow it."""
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn(), TimeRemainingColumn())
    running: dict[str, tuple[Bars, TaskID]] = {}

    def show(task: str, done: int, total: int) -> None:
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
