"""Work on a client's text runs in a process that ends with it: no cache outlives it, and a crash harms no other."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

import psutil

from evaluator.core.errors import EvaluatorError, InputError
from evaluator.core.types import Text

Value = TypeVar("Value")

LONGEST_SECONDS = 600
CRASHED = Text(
    ko="처리하던 중에 프로그램 오류로 멈추었습니다. 다른 사건에는 영향이 없습니다. 오류가 난 곳은 서버의 로그에 "
    "있습니다.",
    en="A fault in the program stopped this. No other matter is affected, and the server's log says where it happened.",
)
_TOO_SLOW = Text(
    ko="{minutes}분 안에 끝나지 않아 중단하였습니다. 파일을 나누어 올리십시오.",
    en="This was stopped after {minutes} minutes. Split the file, and send it again.",
)

if sys.platform == "win32":
    CONTEXT = multiprocessing.get_context("spawn")
else:
    # Each process is a fork of one that has loaded the code and seen no client's text, so it starts in milliseconds.
    CONTEXT = multiprocessing.get_context("forkserver")
    CONTEXT.set_forkserver_preload(["evaluator.web.preload"])


class ProcessCall(Generic[Value]):
    """`function`, running in a process of its own."""

    def __init__(self, function: Callable[[], Value]) -> None:
        self._connection, theirs = CONTEXT.Pipe(duplex=False)
        self._process = CONTEXT.Process(target=_answer, args=(function, theirs), daemon=True)
        self._process.start()
        theirs.close()

    def result(self) -> Value:
        """Waits until the process is gone. Raises what the function raised, if that was one of the product's errors."""
        try:
            if not self._connection.poll(LONGEST_SECONDS):
                raise InputError("TOO_SLOW", _TOO_SLOW.format(minutes=LONGEST_SECONDS // 60))
            answer: Value | EvaluatorError = self._connection.recv()
        except (EOFError, OSError):
            raise EvaluatorError("CRASHED", CRASHED) from None
        finally:
            self.cancel()
            self._process.join()
            self._connection.close()
        if isinstance(answer, EvaluatorError):
            raise answer
        return answer

    def cancel(self) -> None:
        self._process.kill()


_at_once = threading.Semaphore(2 * (os.cpu_count() or 1))


def isolated(function: Callable[[], Value]) -> Value:
    """For what a page needs now: a download, a comparison or a search."""
    with _at_once:
        return ProcessCall(function).result()


def become_worker(niceness: int) -> None:
    """Leave Ctrl-C to the server, and let its pages go first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        with suppress(psutil.Error):
            psutil.Process().nice(psutil.Process().nice() + niceness)


def reportable(error: BaseException) -> EvaluatorError:
    """An error that a user may see. Any other is logged without its message, which may quote a client."""
    if isinstance(error, EvaluatorError):
        return error
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__package__).error("%s at\n%s", type(error).__name__, frames)
    return EvaluatorError("CRASHED", CRASHED)


def _answer(function: Callable[[], object], connection: Connection) -> None:
    become_worker(niceness=3)
    threading.Thread(target=_end_with_server, daemon=True).start()
    try:
        connection.send(function())
    except Exception as error:
        connection.send(reportable(error))


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
