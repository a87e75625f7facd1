"""The engine of a GPU profile: a vLLM server that lives as long as its model is needed."""

from contextlib import AsyncExitStack, aclosing
from pathlib import Path

from evaluator.core.progress import Progress
from evaluator.engines.profile import Model, Sampling
from evaluator.engines.protocol import Reply, Request
from evaluator.engines.tokenizer import LocalTokenizer
from evaluator.engines.vllm.process import running
from evaluator.engines.weights.store import obtain


class OwnServer:
    def __init__(self, model: Model, folder: Path, sampling: Sampling, progress: Progress) -> None:
        self._model = model
        self._sampling = sampling
        self._progress = progress
        self._tokenizer = LocalTokenizer(folder)
        self._stack = AsyncExitStack()

    async def count_tokens(self, text: str) -> int:
        return self._tokenizer.count(text)

    async def start(self) -> None:
        # In a batch this can be hours after the weights were first verified.
        folder = obtain(self._model, offline=True).folder
        endpoint = (await self._stack.enter_async_context(running(self._model, folder, self._progress))).endpoint
        self._client = await self._stack.enter_async_context(aclosing(endpoint.client()))
        self._name = endpoint.name
        await self._client.probe(self._name, self._sampling)

    async def complete(self, request: Request) -> Reply:
        return await self._client.complete(self._name, self._tokenizer.defused(request), self._sampling)

    async def stop(self) -> None:
        await self._stack.aclose()
