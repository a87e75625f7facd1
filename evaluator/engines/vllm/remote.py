"""`--server`: a vLLM server that is already running. Its one model takes every role."""

import os
from collections.abc import Mapping, Sequence
from contextlib import aclosing, suppress

from evaluator.core.errors import EngineError
from evaluator.core.types import Text
from evaluator.engines.profile import Profile
from evaluator.engines.protocol import Engine, Reply, Request
from evaluator.engines.provenance import ModelRecord, Provenance, describe, verified_record
from evaluator.engines.tokenizer import LocalTokenizer
from evaluator.engines.vllm.address import is_loopback, permitted_address
from evaluator.engines.vllm.client import Client, ServedModel
from evaluator.engines.vllm.served import ServerRecord, read_server_record
from evaluator.engines.weights.store import obtain

UNVERIFIED = Text(
    ko="이 서버는 `evaluator models serve`로 띄운 것이 아니어서 가중치를 검증하지 못했습니다. "
    "모델 이름은 서버가 알려 준 것입니다.",
    en="This server was not started by `evaluator models serve`, so its weights could not be verified. "
    "The model's name is the server's own word.",
)


class RunningServer:
    """Both the source of the pool's models and their one engine."""

    def __init__(self, profile: Profile, server: str, allow_hosts: Sequence[str]) -> None:
        self._slot, self._model = next(iter(profile.models.items()))
        self.profile = profile.model_copy(update={"models": {self._slot: self._model}, "roles": {}})
        self._address = permitted_address(server, allow_hosts)
        self._client: Client | None = None
        self._tokenizer: LocalTokenizer | None = None
        self._key = os.environ.get("VLLM_API_KEY", "").strip()

    async def prepare(self) -> None:
        """The address was checked when it was given, and the weights are the server's."""

    async def open(self) -> tuple[Provenance, Mapping[str, Engine]]:
        ours = await self._started_by_us()
        async with aclosing(Client(self._address, self._key)) as client:
            served, version = self._choose(await client.models()), await client.version()
        self._name = served.id
        window = min(self._model.context_window, served.max_model_len or self._model.context_window)
        if ours:
            record = self._verified(ours).model_copy(update={"context_window": window})
        else:
            record = ModelRecord(repo=served.id, source=served.root, context_window=window)
        provenance = describe(self.profile, "vllm", version, {self._slot: record}, None if ours else UNVERIFIED)
        return provenance, {self._slot: self}

    async def count_tokens(self, text: str) -> int:
        if self._tokenizer:
            return self._tokenizer.count(text)
        return await self._connected().count_tokens(self._name, text)

    async def start(self) -> None:
        await self._connected().probe(self._name, self.profile.sampling)

    async def complete(self, request: Request) -> Reply:
        defused = self._tokenizer.defused(request) if self._tokenizer else request
        return await self._connected().complete(self._name, defused, self.profile.sampling)

    async def stop(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.aclose()

    def _connected(self) -> Client:
        self._client = self._client or Client(self._address, self._key)
        return self._client

    async def _started_by_us(self) -> ServerRecord | None:
        """The record that `models serve` left for this port, unless that server is gone and another has the port."""
        port = self._address.port
        if port and is_loopback(self._address.host) and (record := read_server_record(port)):
            async with aclosing(Client(self._address, record.key)) as client:
                with suppress(EngineError):
                    if [model.id for model in await client.models()] == [record.name]:
                        self._key = record.key
                        return record
        return None

    def _verified(self, record: ServerRecord) -> ModelRecord:
        weights = obtain(record.model, offline=True)
        if weights.lock.digest != record.lock_digest:
            raise EngineError(
                "WEIGHTS_CHANGED",
                f"{record.model.repo} was pinned anew after this server loaded it. Restart the server.",
            )
        self._tokenizer = LocalTokenizer(weights.folder)
        return verified_record(record.model, weights.lock, record.model.dtype)

    def _choose(self, served: Sequence[ServedModel]) -> ServedModel:
        named = [model for model in served if model.id in (self._model.repo, self._slot, self.profile.name)]
        if named or len({model.root or model.id for model in served}) == 1:
            return (named or served)[0]
        names = ", ".join(model.id for model in served)
        raise EngineError(
            "MODEL_NOT_SERVED",
            f"The server has several models ({names}). Use a profile whose model has one of those names.",
        )
