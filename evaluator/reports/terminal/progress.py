"""Progress on stderr, with the time left: a bar for each stage on a terminal, and a line now and then elsewhere."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from rich.console import Console
from rich.filesize import decimal
from rich.progress import BarColumn, TaskID, TextColumn
from rich.progress import Progress as Bars

from evaluator.core.progress import Progress, ProgressEvent, ProgressUnit, TimeLeft
from evaluator.core.types import Language, Text
from evaluator.reports.console import console, printable

SECONDS_BETWEEN_LINES = 20
_MINUTES_LEFT = Text(ko="약 {count}분 남음", en="about {count} min left")
_SECONDS_LEFT = Text(ko="약 {count}초 남음", en="about {count} s left")


@contextmanager
def show_progress(
    language: Language | None = None, *, clock: Callable[[], float] = time.monotonic
) -> Iterator[Progress]:
    """The `Progress` of every command. With no `language` it speaks English."""
    screen, spoken = console(stderr=True), language or "en"
    estimates: defaultdict[str, TimeLeft] = defaultdict(TimeLeft)
    lock = threading.Lock()
    with closing(_StageBars(screen) if screen.is_terminal else _StageLines(screen, clock)) as view:

        def show(event: ProgressEvent) -> None:
            with lock:
                label = printable(event.label[spoken])
                if event.total:
                    view.show(event, label, _status(event, estimates[event.stage].estimate(event, clock()), spoken))
                else:
                    screen.print(label, soft_wrap=True)

        yield show


def _status(event: ProgressEvent, seconds: float | None, language: Language) -> str:
    amount = decimal if event.unit == ProgressUnit.BYTES else "{:,}".format
    count = f"{amount(event.done)}/{amount(event.total)}"
    if seconds is None or event.finished:
        return count
    left = (
        _MINUTES_LEFT.format(count=round(seconds / 60))
        if seconds > 90
        else _SECONDS_LEFT.format(count=int(seconds) + 1)
    )
    return f"{count}, {left[language]}"


class _StageBars:
    """The bars are drawn only while a stage is unfinished, so that a command's own output can follow them."""

    def __init__(self, screen: Console) -> None:
        columns = (TextColumn("{task.description}", markup=False), BarColumn(20), TextColumn("{task.fields[status]}"))
        self._bars = Bars(*columns, console=screen, transient=True, redirect_stdout=False)
        self._tasks: dict[str, TaskID] = {}

    def show(self, event: ProgressEvent, label: str, status: str) -> None:
        if event.stage not in self._tasks:
            self._tasks[event.stage] = self._bars.add_task(label, status=status)
        self._bars.update(
            self._tasks[event.stage], description=label, completed=event.done, total=event.total, status=status
        )
        if event.finished:
            self._bars.remove_task(self._tasks.pop(event.stage))
        (self._bars.start if self._tasks else self._bars.stop)()

    def close(self) -> None:
        self._bars.stop()


class _StageLines:
    """For a log or a pipe. A stage is told of once it has proved slow, and then again when it ends."""

    def __init__(self, screen: Console, clock: Callable[[], float]) -> None:
        self._screen, self._clock = screen, clock
        self._due: dict[str, float] = {}
        self._told: set[str] = set()

    def show(self, event: ProgressEvent, label: str, status: str) -> None:
        now = self._clock()
        due = self._due.setdefault(event.stage, now + SECONDS_BETWEEN_LINES / 4)
        if now >= due or (event.finished and event.stage in self._told):
            self._screen.print(f"{label}: {status}", soft_wrap=True)
            self._due[event.stage] = now + SECONDS_BETWEEN_LINES
            self._told.add(event.stage)
        if event.finished:
            del self._due[event.stage]
            self._told.discard(event.stage)

    def close(self) -> None:
        pass
