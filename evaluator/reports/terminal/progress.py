"""Progress while a panel sits: bytes for the weights, then a bar for each role or batch."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rich.progress import Progress as Bars
from rich.progress import TaskID

from evaluator.engines.protocol import Progress, Role
from evaluator.reports.console import progress_bars
from evaluator.reports.terminal.models import weights_progress


@contextmanager
def panel_progress(*counted: str) -> Iterator[Progress]:
    """Roles, and tasks whose names begin with one of `counted`, count things. Any other task counts bytes."""
    with weights_progress() as weights, ExitStack() as stack:
        bars: list[Bars] = []
        tasks: dict[str, TaskID] = {}

        def show(task: str, done: int, total: int) -> None:
            if not task.startswith((*Role, *counted)):
                return weights(task, done, total)
            if not bars:
                bars.append(stack.enter_context(progress_bars()))
            if task not in tasks:
                tasks[task] = bars[0].add_task(task)
            bars[0].update(tasks[task], completed=done, total=total)
            return None

        yield show
