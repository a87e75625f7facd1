"""The engine of a GPU profile: a vLLM server that lives as long as its model is needed."""

import asyncio
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress
from evaluator.engines.profile import Model, Sampling
from evaluator.engines.protocol import Reply, Request
from evaluator.engines.tokenizer import LocalTokenizer
from evaluator.engines.vllm.client import Client
from evaluator.engines.vllm.hybrid import is_hybrid
from evaluator.engines.vllm.process import running
from evaluator.engines.weights.store import obtain


class OwnServer:
    def __init__(self, model: Model, folder: Path, sampling: Sampling, progress: Progress) -> None:
        self._model = model
        self._sampling = sampling
        self._progress = progress
        self._tokenizer = LocalTokenizer(folder)
        self._folder = folder
        self._stack = AsyncExitStack()
        self._client: Client | None = None
        self._starting = asyncio.Lock()

    async def count_tokens(self, text: str) -> int:
        return self._tokenizer.count(text)

    async def start(self) -> None:
        await self.stop()  # A start that was cancelled may have left a server.
        # In a batch this can be hours after the weights were first verified.
        folder = obtain(self._model, offline=True).folder
        self._server = await self._stack.enter_async_context(running(self._model, folder, self._progress))
        endpoint = self._server.endpoint
        client = await self._stack.enter_async_context(aclosing(endpoint.client(hybrid=is_hybrid(folder))))
        await client.probe(endpoint.name, self._sampling)
        self._client, self._name = client, endpoint.name

    async def complete(self, request: Request) -> Reply:
        async with self._starting:
            if self._client is None:
                await self.start()
        assert self._client
        defused = self._tokenizer.defused(request)
        try:
            return await self._client.complete(self._name, defused, self._sampling, self._model.system_prompt)
        except EngineError as error:
            if error.code == "SERVER_UNREACHABLE":
                raise self._server.death(error.code) from None
            raise

    async def forget(self) -> None:
        """vLLM clears its cache only in its development mode, so the server ends. The next request starts one."""
        self._tokenizer = LocalTokenizer(self._folder)
        await self.stop()

    async def stop(self) -> None:
        self._client = None
        await self._stack.aclose()
