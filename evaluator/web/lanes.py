"""The threads that take jobs from the queue, hand them to a process, and record how they ended."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from evaluator.core.errors import EvaluatorError
from evaluator.web.jobs import JobQueue, JobState, QueuedJob
from evaluator.web.matter_folder import MatterFolder
from evaluator.web.processes import reportable
from evaluator.web.settings import WebSettings

_RETRY_SECONDS = 5


class StartedJob(Protocol):
    def result(self) -> object:
        """Waits until the job has ended, and raises `EvaluatorError` unless it is done."""

    def cancel(self) -> None: ...


class Lane:
    """Runs one job at a time. `start` hands it to a process, and `ended` is called when its end is recorded."""

    def __init__(
        self,
        settings: WebSettings,
        queue: JobQueue,
        start: Callable[[QueuedJob], StartedJob],
        ended: Callable[[], None],
        *,
        checks: bool,
    ) -> None:
        self._settings, self._queue, self._start, self._ended, self._checks = settings, queue, start, ended, checks
        self._changed = threading.Condition()
        self._current: tuple[QueuedJob, StartedJob] | None = None
        self._cancelled = self._closed = False
        self._pauses = 0
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def open(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def interrupt(self, applies: Callable[[QueuedJob], bool]) -> None:
        """Stop the running job if it is one of these, and wait until it writes no more.

        It goes back into the queue, unless the caller has cancelled or removed it there.
        """
        with self._changed:
            if (current := self._current) and applies(current[0]):
                self._cancelled = True
                current[1].cancel()
                self._changed.wait_for(lambda: self._current is not current)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """No job runs meanwhile. One that was running goes on afterwards."""
        with self._changed:
            self._pauses += 1
        try:
            self.interrupt(lambda _: True)
            yield
        finally:
            with self._changed:
                self._pauses -= 1
                self._changed.notify_all()

    def close(self) -> None:
        self._closed = True
        self.interrupt(lambda _: True)
        self.wake()
        self._thread.join()

    def _serve(self) -> None:
        while not self._closed:
            try:
                self._run_next()
            except Exception as error:  # A full disk, most likely. The lane must outlive it.
                reportable(error)
                with self._changed:
                    self._changed.wait(_RETRY_SECONDS)

    def _run_next(self) -> None:
        with self._changed:
            if self._closed:
                return
            if self._pauses or (job := self._queue.take(checks=self._checks)) is None:
                self._changed.wait()
                return
            try:
                self._current, self._cancelled = (job, started := self._start(job)), False
            except Exception:
                self._queue.end(job, JobState.QUEUED)
                raise
        try:
            self._queue.end(job, self._outcome(job, started))
        finally:
            with self._changed:
                self._current = None
                self._changed.notify_all()
        self._ended()

    def _outcome(self, job: QueuedJob, started: StartedJob) -> JobState:
        try:
            started.result()
        except EvaluatorError as error:
            if self._cancelled:
                return JobState.QUEUED
            with suppress(EvaluatorError):
                MatterFolder(self._settings.data, job.matter).save_failure(job, error)
            return JobState.FAILED
        return JobState.DONE
