"""Running jobs on every core, with their results in order and few of them in memory."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from typing import Any, TypeVar

from evaluator.core.errors import InputError
from evaluator.core.types import Text

Job = TypeVar("Job")
Result = TypeVar("Result")

# One process writes all results, and cannot keep up with more.
_MOST_WORKERS = 12
# So that no worker outlives an import that is killed.
_IDLE_SECONDS = 60
_STOPPED = Text(
    ko="작업 프로세스가 강제로 종료되었습니다. 메모리가 부족했을 수 있습니다. 같은 명령을 다시 실행하면 이어서 합니다.",
    en="A worker process was killed, perhaps for lack of memory. Run the same command again to resume.",
)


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
        try:
            for job in jobs:
                running.append(self._pool.submit(work, job))
                if len(running) > self._ahead:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenExecutor:
            raise InputError("IMPORT_STOPPED", _STOPPED) from None

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
