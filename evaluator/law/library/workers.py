"""Running jobs on every core, with their results in order and few of them in memory."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# One process writes all results, and cannot keep up with more.
_MOST_WORKERS = 12
# So that no worker outlives an import that is killed.
_IDLE_SECONDS = 60


class Workers:
    """Starting a process takes longer than a small import does, so that runs in this one."""

    def __init__(self, *, parallel: bool) -> None:
        self._pool: Any = None
        self._ahead = 0
        if parallel:
            # Unlike multiprocessing's, its workers do not import the caller's script again.
            import loky

            if (count := min(loky.cpu_count(), _MOST_WORKERS)) > 1:
                ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
                self._pool = loky.ProcessPoolExecutor(
                    count, timeout=_IDLE_SECONDS, initializer=signal.signal, initargs=ignore_ctrl_c
                )
                self._ahead = 3 * count

    def map(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        if self._pool is None:
            yield from map(work, jobs)
            return
        running: deque[Future[Result]] = deque()
        for job in jobs:
            running.append(self._pool.submit(work, job))
            if len(running) > self._ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
