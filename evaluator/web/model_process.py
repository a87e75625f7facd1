"""The one process that holds the model, and serves every user's support and grading jobs."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import NamedTuple

from evaluator.core.errors import EvaluatorError
from evaluator.core.progress import ProgressEvent, TimeLeft
from evaluator.engines.pool import ModelPool
from evaluator.web.jobs import QueuedJob
from evaluator.web.processes import CONTEXT, CRASHED, become_worker, reportable
from evaluator.web.settings import WebSettings
from evaluator.web.tasks import JudgeReport, describe_judge, run_with_model

_CANCEL_SECONDS = 5
_STOP_SECONDS = 20


class _JobEnded(NamedTuple):
    error: EvaluatorError | None


class StageProgress(NamedTuple):
    event: ProgressEvent
    seconds_left: float | None


@dataclass
class _Session:
    """One life of the process."""

    connection: Connection
    kill: Callable[[], None]
    gone: threading.Event = field(default_factory=threading.Event)
    matters: set[str] = field(default_factory=set)
    """Those whose text it has seen."""
    job: Future[None] | None = None
    sending: threading.Lock = field(default_factory=threading.Lock)

    def send(self, message: object) -> None:
        with self.sending, suppress(OSError):  # Its end is noticed by the thread that listens to it.
            self.connection.send(message)

    def result(self) -> None:
        assert self.job
        self.job.result()

    def cancel(self) -> None:
        """The model stays loaded, unless it does not give way in time."""
        assert self.job
        self.send("cancel")
        try:
            self.job.exception(_CANCEL_SECONDS)
        except TimeoutError:
            self.kill()


class ModelProcess:
    def __init__(self, settings: WebSettings) -> None:
        self.judge: JudgeReport | EvaluatorError | None = None
        """Which judge it holds, or why there is none. None while its weights are being fetched or verified."""
        self.stages: dict[str, StageProgress] = {}
        """Of the job that is running, the latest last."""
        self._settings = settings
        self._clocks: dict[str, TimeLeft] = {}
        self._session: _Session | None = None
        self._lock = threading.RLock()

    def open(self) -> _Session:
        with self._lock:
            if self._session is None or self._session.gone.is_set():
                ours, theirs = CONTEXT.Pipe()
                process = CONTEXT.Process(target=_hold_model, args=(self._settings, theirs))
                process.start()
                theirs.close()
                self._session = _Session(ours, process.kill)
                threading.Thread(target=self._listen, args=(self._session, process.join), daemon=True).start()
            return self._session

    def start(self, job: QueuedJob) -> _Session:
        with self._lock:
            session = self.open()
            self.stages, self._clocks = {}, {}
            session.matters.add(job.matter)
            session.job = Future()
            session.send(job)
            return session

    def has_seen(self, matter: str) -> bool:
        return self._session is not None and matter in self._session.matters

    def close(self) -> None:
        """End the process, and with it every cached prompt. The next job starts another."""
        with self._lock:
            if session := self._session:
                session.send("stop")
                if not session.gone.wait(_STOP_SECONDS):
                    session.kill()
                    session.gone.wait()
            self._session = None

    def _listen(self, session: _Session, join: Callable[[], None]) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._receive(session, session.connection.recv())
        join()
        session.gone.set()
        with self._lock:
            if session.job and not session.job.done():
                session.job.set_exception(EvaluatorError("CRASHED", CRASHED))

    def _receive(self, session: _Session, message: object) -> None:
        if isinstance(message, ProgressEvent):
            left = self._clocks.setdefault(message.stage, TimeLeft()).estimate(message, time.monotonic())
            others = {stage: each for stage, each in self.stages.items() if stage != message.stage}
            self.stages = others | {message.stage: StageProgress(message, left)}
        elif isinstance(message, _JobEnded) and session.job:
            session.job.set_exception(message.error) if message.error else session.job.set_result(None)
        elif isinstance(message, JudgeReport | EvaluatorError):
            self.judge = message


def _hold_model(settings: WebSettings, connection: Connection) -> None:
    become_worker(niceness=6)
    try:
        asyncio.run(_Worker(settings, connection).serve())
    except Exception as error:
        with suppress(OSError):
            connection.send(reportable(error))


class _Worker:
    """The process's side."""

    def __init__(self, settings: WebSettings, connection: Connection) -> None:
        self._settings, self._connection, self._sending = settings, connection, threading.Lock()

    async def serve(self) -> None:
        assert self._settings.open_models
        async with self._settings.open_models(progress=self._send) as pool:
            describing = task = asyncio.create_task(self._describe(pool))
            while (message := await asyncio.to_thread(self._next)) != "stop":
                if isinstance(message, QueuedJob):
                    task = asyncio.create_task(self._run(message, pool, describing))
                    task.add_done_callback(self._report)
                elif task is not describing:
                    task.cancel()
            for each in (describing, task):
                each.cancel()
            await asyncio.wait({describing, task})

    def _next(self) -> object:
        try:
            return self._connection.recv()
        except (EOFError, OSError):
            return "stop"

    def _send(self, message: object) -> None:
        with self._sending, suppress(OSError):
            self._connection.send(message)

    async def _describe(self, pool: ModelPool) -> None:
        try:
            self._send(await describe_judge(self._settings, pool))
        except Exception as error:
            self._send(reportable(error))

    async def _run(self, job: QueuedJob, pool: ModelPool, describing: asyncio.Task[None]) -> None:
        await asyncio.shield(describing)
        await run_with_model(self._settings, job, pool, self._send)
        await self._describe(pool)

    def _report(self, task: asyncio.Task[None]) -> None:
        error = EvaluatorError("CANCELLED", CRASHED) if task.cancelled() else task.exception()
        self._send(_JobEnded(reportable(error) if error else None))
