"""An engine that answers from a script, for tests and mock canaries. It is never a fallback."""

import inspect
import json
import math
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from pydantic import BaseModel

from evaluator.engines.protocol import Reply, Request

ScriptedReply = str | Mapping[str, Any] | BaseModel
Script = Callable[[Request], ScriptedReply | Awaitable[ScriptedReply]]
"""Gives the reply's text, its JSON as a mapping or a model, or a whole `Reply`."""

_BYTES_PER_TOKEN = 3


class ScriptedEngine:
    def __init__(self, script: Script) -> None:
        self._script = script

    async def count_tokens(self, text: str) -> int:
        return math.ceil(len(text.encode()) / _BYTES_PER_TOKEN)

    async def start(self) -> None:
        pass

    async def complete(self, request: Request) -> Reply:
        line = self._script(request)
        if inspect.isawaitable(line):
            line = await line
        if isinstance(line, Reply):
            return line
        if isinstance(line, BaseModel):
            line = line.model_dump(mode="json")
        text = line if isinstance(line, str) else json.dumps(line, separators=(",", ":"))
        prompt_tokens = await self.count_tokens(request.prompt)
        return Reply(text=text, prompt_tokens=prompt_tokens, output_tokens=await self.count_tokens(text))

    async def stop(self) -> None:
        pass
