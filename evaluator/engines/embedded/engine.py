"""The embedded engine. Requests that arrive together are answered together, in batches."""

import asyncio
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol, TypeVar

from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress, ProgressEvent
from evaluator.core.types import Text
from evaluator.engines.profile import Model
from evaluator.engines.protocol import PromptTooLong, Reply, Request
from evaluator.engines.tokenizer import LocalTokenizer
from evaluator.engines.weights.store import obtain

Result = TypeVar("Result")
Finished = list[tuple[int, Reply | PromptTooLong]]
"""The requests that one forward pass finished, by their index in the batch."""
_Pending = list[tuple[Request, asyncio.Future[Reply]]]
LoadStep = Callable[[int, int], None]
"""Told how many of a model's layers are loaded, and of how many."""

_SECONDS_TO_GATHER = 0.02
_LOADING = Text(ko="{model} 불러오는 중", en="Loading {model}")
_CANNOT_RUN = Text(
    ko="{repo} 모델을 이 컴퓨터에서 실행할 수 없습니다: {cause}. `evaluator doctor`로 점검하십시오.",
    en="{repo} cannot run here: {cause}. See `evaluator doctor`.",
)
# One thread for every model: torch keeps a pool of its own for each thread that calls it, and each uses every core.
_THREAD = ThreadPoolExecutor(1)


class BatchModel(Protocol):
    def answer(self, requests: Sequence[Request]) -> Iterator[Finished]:
        """Yields after each forward pass."""

    def forget(self) -> None:
        """Drop whatever it keeps of earlier prompts."""


class EmbeddedEngine:
    def __init__(
        self, model: Model, folder: Path, load: Callable[[Path, LoadStep], BatchModel], progress: Progress
    ) -> None:
        self._model, self._folder, self._load, self._progress = model, folder, load, progress
        self._tokenizer = LocalTokenizer(folder)
        self._waiting: _Pending = []
        self._batch: _Pending = []
        self._loaded: BatchModel | None = None
        self._worker: asyncio.Task[None] | None = None

    async def count_tokens(self, text: str) -> int:
        return self._tokenizer.count(text)

    async def start(self) -> None:
        label, abandoned = _LOADING.format(model=self._model.short_name), threading.Event()

        def step(done: int, total: int) -> None:
            if abandoned.is_set():
                raise RuntimeError("abandoned")  # A thread cannot be cancelled from outside.
            self._progress(ProgressEvent("load", label, done, total))

        step(0, 0)
        try:
            self._loaded = await _in_thread(lambda: self._verify_and_load(step))
        finally:
            abandoned.set()

    async def complete(self, request: Request) -> Reply:
        assert self._loaded, "The pool starts an engine before it sends a request."
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting.append((self._tokenizer.defused(request), reply))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work(self._loaded))
        return await reply

    async def forget(self) -> None:
        self._tokenizer = LocalTokenizer(self._folder)  # It caches the words that it has seen.
        if self._loaded:
            await _in_thread(self._loaded.forget)

    async def stop(self) -> None:
        if self._worker:
            self._worker.cancel()
        self._fail([*self._batch, *self._waiting], RuntimeError("it was unloaded"))
        self._loaded, self._worker, self._batch, self._waiting = None, None, [], []

    def _verify_and_load(self, step: LoadStep) -> BatchModel:
        folder = obtain(self._model, offline=True).folder
        try:
            return self._load(folder, step)
        except Exception as error:  # Each library that reads a model has errors of its own.
            raise self._failure(error) from None

    async def _work(self, model: BatchModel) -> None:
        while self._waiting:
            await asyncio.sleep(_SECONDS_TO_GATHER)
            self._batch, self._waiting = [each for each in self._waiting if not each[1].done()], []
            try:
                await _answer(model, self._batch)
            except Exception as error:  # Whatever it was, nobody may be left waiting.
                self._fail(self._batch, error)
            self._batch = []

    def _fail(self, pending: _Pending, error: Exception) -> None:
        for _, reply in pending:
            if not reply.done():
                reply.set_exception(self._failure(error))

    def _failure(self, error: Exception) -> EngineError:
        cause = " ".join(str(error).split())[:300].rstrip(".") or type(error).__name__
        return EngineError("MODEL_FAILED", _CANNOT_RUN.format(repo=self._model.repo, cause=cause))


async def _answer(model: BatchModel, batch: _Pending) -> None:
    """One forward pass at a time, so that each reply is journalled when it ends and Ctrl-C is prompt."""
    passes = model.answer([request for request, _ in batch])
    while not all(reply.done() for _, reply in batch):
        for index, outcome in await _in_thread(passes.__next__):
            if not (reply := batch[index][1]).done():
                reply.set_result(outcome) if isinstance(outcome, Reply) else reply.set_exception(outcome)


async def _in_thread(work: Callable[[], Result]) -> Result:
    return await asyncio.wrap_future(_THREAD.submit(work))
