"""vLLM's HTTP interface. It takes no proxy from the environment and follows no redirect."""

import asyncio
import re
import secrets
import ssl
from typing import Any, Literal, TypeVar

import httpx
from pydantic import BaseModel, Field, ValidationError

from evaluator.core.errors import EngineError
from evaluator.engines.answers import regex_of
from evaluator.engines.probability import OPTIONS_PER_TOKEN, DecodedToken, flag_probabilities
from evaluator.engines.profile import Sampling
from evaluator.engines.protocol import PromptTooLong, Reply, Request, RequestFailed, Role

_SECONDS_TO_CONNECT = 10
_SECONDS_TO_LIST = 30
SECONDS_TO_REPLY = 1800
# The server closes a connection after 5 idle seconds; one that is reused at that moment would fail.
_SECONDS_KEPT_ALIVE = 3
SECONDS_TO_BACK_OFF = 0.5

Body = TypeVar("Body", bound=BaseModel)


class ServedModel(BaseModel):
    id: str
    root: str | None = None
    max_model_len: int | None = None


class _Models(BaseModel):
    data: list[ServedModel] = Field(min_length=1)


class _Version(BaseModel):
    version: str


class _TokenizeResponse(BaseModel):
    count: int


class _Token(BaseModel):
    token: str
    logprob: float
    top_logprobs: list["_Token"] = []


class _Logprobs(BaseModel):
    content: list[_Token] | None = None


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None


class _Details(BaseModel):
    cached_tokens: int | None = None


class _Usage(BaseModel):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    prompt_tokens_details: _Details | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage = _Usage()


class _Probe(BaseModel):
    """An answer that no model would give unless a grammar made it."""

    probe: Literal[7391]


class Client:
    def __init__(self, address: httpx.URL, key: str | None) -> None:
        self.name = str(address).rstrip("/")
        if key and not (key.isascii() and key.isprintable()):
            raise EngineError("SERVER_KEY", "VLLM_API_KEY holds characters that a key cannot have. Set it again.")
        # A run then starts from a cold prefix cache: what others left there would change its arithmetic, and the
        # server's other clients cannot learn by timing what it has read.
        self._cache_salt = secrets.token_urlsafe(32)
        self._http = httpx.AsyncClient(
            base_url=address,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            trust_env=False,
            follow_redirects=False,
            # Loading the system's certificates takes longer than a request does.
            verify=ssl.create_default_context()
            if address.scheme == "https"
            else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            limits=httpx.Limits(
                max_connections=None, max_keepalive_connections=None, keepalive_expiry=_SECONDS_KEPT_ALIVE
            ),
        )

    async def aclose(self) -> None:
        await self._http.aclose()

    async def models(self) -> list[ServedModel]:
        return (await self._need("v1/models", _Models)).data

    async def version(self) -> str:
        """A gateway in front of vLLM may not pass this route on."""
        try:
            return (await self._need("version", _Version)).version
        except EngineError:
            return "unknown"

    async def count_tokens(self, model: str, text: str) -> int:
        return (
            await self._need(
                "tokenize", _TokenizeResponse, {"model": model, "prompt": text, "add_special_tokens": False}
            )
        ).count

    async def complete(self, model: str, request: Request, sampling: Sampling) -> Reply:
        body = request_body(model, request, sampling) | {"cache_salt": self._cache_salt}
        completion = await self._send("v1/chat/completions", _Completion, body, SECONDS_TO_REPLY)
        choice, usage = completion.choices[0], completion.usage
        if choice.finish_reason not in ("stop", "length"):
            raise RequestFailed(f"The server gave the reply up ({choice.finish_reason}).")
        if choice.message.content is None and usage.completion_tokens > 1:
            raise self._reasoning_parser("an empty content field")
        tokens = (choice.logprobs and choice.logprobs.content) or []
        steps = [
            DecodedToken(each.token, {other.token: other.logprob for other in each.top_logprobs}) for each in tokens
        ]
        return Reply(
            text=choice.message.content or "",
            truncated=choice.finish_reason == "length",
            prompt_tokens=usage.prompt_tokens,
            cached_tokens=(usage.prompt_tokens_details and usage.prompt_tokens_details.cached_tokens) or 0,
            output_tokens=usage.completion_tokens,
            probabilities=flag_probabilities(steps),
        )

    async def probe(self, model: str, sampling: Sampling) -> None:
        """Stop here, before any client text is sent, if the server does not hold replies to a grammar."""
        regex = regex_of(_Probe)
        request = Request(Role.VERIFIER, "probe", "", "Say hello.", regex, sampling.answer_tokens)
        for retries_left in range(sampling.retries, -1, -1):
            try:
                text = (await self.complete(model, request, sampling)).text
                break
            except RequestFailed as error:
                if not retries_left:
                    raise EngineError("SERVER_FAILED", f"{self.name} cannot answer. {error} See its log.") from None
        if not re.fullmatch(regex, text):
            if re.search(regex, text):
                raise self._reasoning_parser("stray text around its JSON")
            raise EngineError(
                "CONSTRAINT_IGNORED",
                f"{self.name} ignores structured_outputs and answers in free text. Use vLLM 0.32, with no gateway.",
            )

    def _reasoning_parser(self, symptom: str) -> EngineError:
        return EngineError(
            "REASONING_PARSER", f"{self.name} replied with {symptom}. Start vLLM without --reasoning-parser."
        )

    async def _need(self, route: str, kind: type[Body], body: dict[str, Any] | None = None) -> Body:
        """A request without which the run cannot go on."""
        try:
            return await self._send(route, kind, body, _SECONDS_TO_LIST)
        except RequestFailed as error:
            raise EngineError("SERVER_FAILED", f"{self.name}/{route}: {error} Is it a working vLLM server?") from None

    async def _send(self, route: str, kind: type[Body], body: dict[str, Any] | None, seconds: float) -> Body:
        timeout = httpx.Timeout(seconds, connect=_SECONDS_TO_CONNECT)
        try:
            response = await self._http.request("POST" if body else "GET", route, json=body, timeout=timeout)
        except httpx.HTTPError as error:
            if isinstance(error, httpx.ReadError | httpx.RemoteProtocolError) and route != "v1/models":
                await self.models()  # Raises if the server has died; else only this request was dropped.
                raise RequestFailed("The server dropped the connection.") from None
            cause = (
                "it did not reply in time" if isinstance(error, httpx.TimeoutException) else str(error) or "no reply"
            )
            raise EngineError(
                "SERVER_UNREACHABLE", f"Cannot reach {self.name} ({cause.rstrip('.')}). Start the server and run again."
            ) from None
        await self._check(response)
        try:
            return kind.model_validate_json(response.content)
        except ValidationError:
            raise RequestFailed("The server's response is not vLLM's.") from None

    async def _check(self, response: httpx.Response) -> None:
        # The body of an error may quote the prompt, so it is kept out of messages.
        status = response.status_code
        if 300 <= status < 400:
            raise EngineError(
                "SERVER_REDIRECTED", f"{self.name} redirects, which is never followed. Give the final address."
            )
        if status in (401, 403):
            raise EngineError("SERVER_KEY", f"{self.name} refused the key. Set VLLM_API_KEY to the server's key.")
        if status == 404:
            raise EngineError(
                "SERVER_FAILED", f"{response.url} was not found. Is it a vLLM server, and still serving the same model?"
            )
        if status == 400 and "maximum context length" in response.text:
            raise PromptTooLong
        if not response.is_success:
            await asyncio.sleep(SECONDS_TO_BACK_OFF)
            raise RequestFailed(f"The server answered with status {status}.")


def request_body(model: str, request: Request, sampling: Sampling) -> dict[str, Any]:
    body = {
        "model": model,
        # One user turn, since some chat templates have no system role.
        "messages": [{"role": "user", "content": request.prompt}],
        "chat_template_kwargs": {"enable_thinking": False},
        "max_tokens": request.max_tokens,
        "temperature": sampling.temperature,
        "seed": sampling.seed,
        # A server would otherwise take these from the model's own generation_config.json.
        "top_p": 1,
        "top_k": 0,
        "min_p": 0,
        "repetition_penalty": 1,
    }
    if request.regex:
        body["structured_outputs"] = {"regex": request.regex}
        if '"flag":' in request.regex:
            body |= {"logprobs": True, "top_logprobs": OPTIONS_PER_TOKEN}
    return body
