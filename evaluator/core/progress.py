"""What long work tells its caller while it runs: one typed event at each step."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from evaluator.core.types import Text


class ProgressUnit(StrEnum):
    ITEMS = "items"
    BYTES = "bytes"


@dataclass(frozen=True)
class ProgressEvent:
    stage: str
    """A stable name, such as `fetch`, `load` or `grader_a`. Later events of a stage replace the earlier ones."""
    label: Text
    """What is being done, for people."""
    done: int = 0
    total: int = 0
    """0 for work that has no measure. It may grow while the stage runs."""
    unit: ProgressUnit = ProgressUnit.ITEMS

    @property
    def finished(self) -> bool:
        return 0 < self.total <= self.done


Progress = Callable[[ProgressEvent], None]
"""Called at each step, sometimes from a worker thread."""


def silent(event: ProgressEvent) -> None:
    """The `Progress` that shows nothing."""


class TimeLeft:
    """Estimates the seconds that one stage still needs, from its pace so far.

    The pace is taken from the first finished step on, since that step also waits for a model to load.
    """

    def __init__(self) -> None:
        self._first: tuple[float, int] | None = None

    def estimate(self, event: ProgressEvent, now: float) -> float | None:
        """`now` is in seconds on any steady clock. `None` until a pace is known."""
        if self._first is None or event.done < self._first[1]:
            self._first = (now, event.done) if event.done else None
            return None
        since, done_then = self._first
        if event.done == done_then or now - since < 1:
            return None
        return max(event.total - event.done, 0) * (now - since) / (event.done - done_then)
