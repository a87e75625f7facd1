"""The requests that are sent to vLLM, and the replies that its responses become."""

import re
from dataclasses import replace
from typing import Any, Literal

import httpx
import tenacity
from pydantic import BaseModel

from evaluator.core.errors import EngineError
from evaluator.core.types import Text
from evaluator.engines.answers import YES_NO, regex_of, yes_or_no
from evaluator.engines.probability import OPTIONS_PER_TOKEN, DecodedToken, flag_log_odds
from evaluator.engines.profile import Sampling
from evaluator.engines.protocol import Reply, Request, RequestFailed, RequestRefused, Role
from evaluator.engines.vllm.connection import SECONDS_TO_LIST, Body, Connection
from evaluator.engines.vllm.hybrid import SentPrefixes
from evaluator.engines.vllm.responses import (
    CompletionResponse,
    ModelsResponse,
    ServedModel,
    TokenizeResponse,
    VersionResponse,
)

SECONDS_TO_REPLY = 1800

_CANNOT_ANSWER = Text(
    ko="{server} 서버가 답하지 못합니다({cause}) 서버의 로그를 확인하십시오.",
    en="{server} cannot answer. {cause} See its log.",
)
_NOT_VLLM = Text(
    ko="{server}/{route}: {cause} 정상 동작하는 vLLM 서버인지 확인하십시오.",
    en="{server}/{route}: {cause} Is it a working vLLM server?",
)
_IGNORES_GRAMMARS = Text(
    ko="{server} 서버가 structured_outputs를 무시하고 자유 형식으로 답합니다. 게이트웨이 없이 vLLM 0.32를 쓰십시오.",
    en="{server} ignores structured_outputs and answers in free text. Use vLLM 0.32, with no gateway.",
)
_NO_CONTENT = Text(
    ko="{server} 서버의 응답에 content가 비어 있습니다. --reasoning-parser 없이 vLLM을 시작하십시오.",
    en="{server} replied with an empty content field. Start vLLM without --reasoning-parser.",
)
_STRAY_TEXT = Text(
    ko="{server} 서버가 JSON 앞뒤에 다른 글자를 붙여 답합니다. --reasoning-parser 없이 vLLM을 시작하십시오.",
    en="{server} replied with stray text around its JSON. Start vLLM without --reasoning-parser.",
)


class _Probe(BaseModel):
    """An answer that no model would give unless a grammar made it."""

    probe: Literal[7391]


class Client:
    def __init__(self, address: httpx.URL, key: str | None, *, hybrid: bool = False) -> None:
        self._prefixes = SentPrefixes() if hybrid else None
        self._connection = Connection(address, key)
        self.name = self._connection.name

    async def aclose(self) -> None:
        await self._connection.aclose()

    async def models(self) -> list[ServedModel]:
        return (await self._need("v1/models", ModelsResponse)).data

    async def version(self) -> str:
        """A gateway in front of vLLM may not pass this route on."""
        try:
            return (await self._need("version", VersionResponse)).version
        except EngineError:
            return "unknown"

    async def count_tokens(self, model: str, text: str, retries: int) -> int:
        body = {"model": model, "prompt": text, "add_special_tokens": False}
        return (await self._need("tokenize", TokenizeResponse, body, retries)).count

    async def complete(
        self, model: str, request: Request, sampling: Sampling, system_prompt: str | None = None
    ) -> Reply:
        sent_ahead = 0
        if self._prefixes and self._prefixes.is_new(request):
            sent_ahead = await self._send_prefix(model, request, sampling, system_prompt)
        body = request_body(model, request, sampling, system_prompt)
        completion = await self._connection.send("v1/chat/completions", CompletionResponse, body, SECONDS_TO_REPLY)
        choice, usage = completion.choices[0], completion.usage
        if choice.finish_reason not in ("stop", "length"):
            raise RequestFailed(f"The server gave the reply up ({choice.finish_reason}).")
        if choice.message.content is None and usage.completion_tokens > 1:
            raise EngineError("REASONING_PARSER", _NO_CONTENT.format(server=self.name))
        steps = [
            DecodedToken(each.token, [(other.token, other.logprob) for other in each.top_logprobs])
            for each in (choice.logprobs and choice.logprobs.content) or []
        ]
        reply = Reply(
            text=choice.message.content or "",
            truncated=choice.finish_reason == "length",
            prompt_tokens=usage.prompt_tokens,
            cached_tokens=max(usage.cached_tokens - sent_ahead, 0),
            output_tokens=usage.completion_tokens,
            log_odds=flag_log_odds(steps),
        )
        return yes_or_no(reply, steps) if request.regex == YES_NO else reply

    async def probe(self, model: str, sampling: Sampling) -> None:
        """Stop here, before any client text is sent, if the server does not hold replies to a grammar."""
        regex = regex_of(_Probe)
        request = Request(Role.VERIFIER, "probe", "", "Say hello.", regex, sampling.answer_tokens)
        try:
            reply: Reply = await _retrying(sampling.retries)(self.complete, model, request, sampling)
        except RequestFailed as error:
            raise EngineError("SERVER_FAILED", _CANNOT_ANSWER.format(server=self.name, cause=error)) from None
        if not re.fullmatch(regex, reply.text):
            if re.search(regex, reply.text):
                raise EngineError("REASONING_PARSER", _STRAY_TEXT.format(server=self.name))
            raise EngineError("CONSTRAINT_IGNORED", _IGNORES_GRAMMARS.format(server=self.name))

    async def _send_prefix(self, model: str, request: Request, sampling: Sampling, system_prompt: str | None) -> int:
        """The prefix alone, as a turn that is left open. Returns the tokens that this computed."""
        prefix = replace(request, prefix="", suffix=request.prefix, regex=None, max_tokens=1)
        left_open = {"add_generation_prompt": False, "continue_final_message": True}
        body = request_body(model, prefix, sampling, system_prompt) | left_open
        try:
            sent = await self._connection.send("v1/chat/completions", CompletionResponse, body, SECONDS_TO_REPLY)
        except RequestFailed:
            return 0  # It would only have saved time.
        return sent.usage.prompt_tokens - sent.usage.cached_tokens

    async def _need(self, route: str, kind: type[Body], body: dict[str, Any] | None = None, retries: int = 2) -> Body:
        """A request without which the run cannot go on."""
        try:
            response: Body = await _retrying(retries)(self._connection.send, route, kind, body, SECONDS_TO_LIST)
        except RequestFailed as error:
            raise EngineError("SERVER_FAILED", _NOT_VLLM.format(server=self.name, route=route, cause=error)) from None
        return response


def _retrying(retries: int) -> tenacity.AsyncRetrying:
    may_succeed = tenacity.retry_if_exception_type(RequestFailed) & tenacity.retry_if_not_exception_type(RequestRefused)
    return tenacity.AsyncRetrying(retry=may_succeed, stop=tenacity.stop_after_attempt(1 + retries), reraise=True)


def request_body(model: str, request: Request, sampling: Sampling, system_prompt: str | None = None) -> dict[str, Any]:
    body = {
        "model": model,
        "messages": request.messages(system_prompt),
        "chat_template_kwargs": {"enable_thinking": False},
        "max_completion_tokens": request.max_tokens,
        "temperature": sampling.temperature,
        "seed": sampling.seed,
        # A server would otherwise take these from the model's own generation_config.json.
        "top_p": 1,
        "top_k": 0,
        "min_p": 0,
        "repetition_penalty": 1,
    }
    if request.cache_salt:
        # A run then starts from a cold prefix cache: what others left there would change its arithmetic, and the
        # server's other clients cannot learn by timing what it has read.
        body["cache_salt"] = request.cache_salt
    if request.regex:
        body["structured_outputs"] = {"regex": request.regex}
        if request.regex == YES_NO or '"flag":' in request.regex:
            body |= {"logprobs": True, "top_logprobs": OPTIONS_PER_TOKEN}
    return body
