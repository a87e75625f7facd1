"""`--server`: a vLLM server that is already running. Its one model takes every role."""

import os
from collections.abc import Sequence
from contextlib import aclosing, suppress

from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress
from evaluator.core.types import Text
from evaluator.engines.local import open_classifier
from evaluator.engines.profile import Profile
from evaluator.engines.protocol import Reply, Request
from evaluator.engines.provenance import ModelRecord, describe, verified_record
from evaluator.engines.source import OpenModels
from evaluator.engines.tokenizer import LocalTokenizer
from evaluator.engines.vllm.address import is_loopback, permitted_address
from evaluator.engines.vllm.client import Client
from evaluator.engines.vllm.hybrid import is_hybrid
from evaluator.engines.vllm.process import served_dtype
from evaluator.engines.vllm.responses import ServedModel
from evaluator.engines.vllm.served import ServerRecord, read_server_record
from evaluator.engines.weights.store import obtain

UNVERIFIED = Text(
    ko="이 서버는 `evaluator models serve`로 띄운 것이 아니어서 가중치를 검증하지 못했습니다. "
    "모델 이름은 서버가 알려 준 것입니다.",
    en="This server was not started by `evaluator models serve`, so its weights could not be verified. "
    "The model's name is the server's own word.",
)
_PINNED_ANEW = Text(
    ko="이 서버가 {repo} 모델을 불러온 뒤에 가중치가 새로 고정되었습니다. 서버를 다시 시작하십시오.",
    en="{repo} was pinned anew after this server loaded it. Restart the server.",
)
_SEVERAL = Text(
    ko="서버에 모델이 여러 개 있습니다({names}). 그중 하나를 모델로 지정한 프로필을 쓰십시오.",
    en="The server has several models ({names}). Use a profile whose model has one of those names.",
)


class RunningServer:
    """Both the source of the pool's models and their one engine."""

    def __init__(self, profile: Profile, server: str, allow_hosts: Sequence[str], offline: bool) -> None:
        self._slot, self._model = next(iter(profile.models.items()))
        self.profile = profile.model_copy(update={"models": {self._slot: self._model}, "roles": {}})
        self._address = permitted_address(server, allow_hosts)
        self._client: Client | None = None
        self._tokenizer: LocalTokenizer | None = None
        self._offline = offline

    async def open(self, progress: Progress) -> OpenModels:
        self._key, self._tokenizer, self._hybrid = os.environ.get("VLLM_API_KEY", "").strip(), None, False
        ours = await self._started_by_us()
        async with aclosing(Client(self._address, self._key)) as client:
            served, version = self._choose(await client.models()), await client.version()
        self._name = served.id
        window = min(self._model.context_window, served.max_model_len or self._model.context_window)
        if ours:
            record = self._verified(ours).model_copy(update={"context_window": window})
        else:
            system_prompt = self._model.system_prompt if self._is_the_profiles(served) else None
            record = ModelRecord(repo=served.id, source=served.root, system_prompt=system_prompt, context_window=window)
        self._system_prompt = record.system_prompt
        pairs, classifier = await open_classifier(self.profile, progress, self._offline)
        provenance = describe(self.profile, "vllm", version, {self._slot: record}, pairs, None if ours else UNVERIFIED)
        return OpenModels(provenance, {self._slot: self}, classifier)

    async def count_tokens(self, text: str) -> int:
        if self._tokenizer:
            return self._tokenizer.count(text)
        return await self._connected().count_tokens(self._name, text, self.profile.sampling.retries)

    async def start(self) -> None:
        await self._connected().probe(self._name, self.profile.sampling)

    async def complete(self, request: Request) -> Reply:
        defused = self._tokenizer.defused(request) if self._tokenizer else request
        return await self._connected().complete(self._name, defused, self.profile.sampling, self._system_prompt)

    async def forget(self) -> None:
        """The cache is the server's. What a run left there cannot be reached without that run's salt, which is gone."""

    async def stop(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.aclose()

    def _connected(self) -> Client:
        self._client = self._client or Client(self._address, self._key, hybrid=self._hybrid)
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
            raise EngineError("WEIGHTS_CHANGED", _PINNED_ANEW.format(repo=record.model.repo))
        self._tokenizer, self._hybrid = LocalTokenizer(weights.folder), is_hybrid(weights.folder)
        return verified_record(record.model, weights.lock, served_dtype(record.model))

    def _is_the_profiles(self, served: ServedModel) -> bool:
        return served.id in (self._model.repo, self._slot, self.profile.name)

    def _choose(self, served: Sequence[ServedModel]) -> ServedModel:
        named = [model for model in served if self._is_the_profiles(model)]
        if named or len({model.root or model.id for model in served}) == 1:
            return (named or served)[0]
        names = ", ".join(model.id for model in served)
        raise EngineError("MODEL_NOT_SERVED", _SEVERAL.format(names=names))
