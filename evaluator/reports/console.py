"""The terminal. Results go to stdout and progress to stderr, and users' text stays text on both."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from evaluator.core.paths import readable

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup in the strings it is given."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def printable(text: str) -> str:
    """`text` without the control characters that could drive a terminal, and with file names decoded."""
    return _CONTROLS.sub("\ufffd", readable(text))


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Bars with the time left, on stderr. Off a terminal each is printed once, at the end."""
    screen = console(stderr=True)
    description = TextColumn("{task.description}", markup=False)
    columns = (description, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(elapsed_when_finished=True))
    with Progress(*columns, console=screen, transient=screen.is_terminal, redirect_stdout=False) as bars:
        yield bars
