"""HTTP to one vLLM server. It takes no proxy from the environment, follows no redirect, and waits while it is busy."""

import asyncio
import ssl
import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx
import tenacity
from pydantic import BaseModel, ValidationError

from evaluator.core.errors import EngineError
from evaluator.core.types import Text
from evaluator.engines.protocol import PromptTooLong, RequestFailed, RequestRefused
from evaluator.engines.vllm.responses import ModelsResponse

Body = TypeVar("Body", bound=BaseModel)

_SECONDS_TO_CONNECT = 10
SECONDS_TO_LIST = 30
# The server closes a connection after 5 idle seconds; one that is reused at that moment would fail.
_SECONDS_KEPT_ALIVE = 3
SECONDS_TO_BACK_OFF = 0.5
SECONDS_BUSY = 45
"""A server that is busy, and has answered nobody for so long, is given up."""
_LONGEST_WAIT = 900
_BUSY = (429, 502, 503, 504)

_BAD_KEY = Text(
    ko="VLLM_API_KEY에 키로 쓸 수 없는 문자가 있습니다. 다시 설정하십시오.",
    en="VLLM_API_KEY holds characters that a key cannot have. Set it again.",
)
_KEY_REFUSED = Text(
    ko="{server} 서버가 키를 거부했습니다. VLLM_API_KEY에 그 서버의 키를 설정하십시오.",
    en="{server} refused the key. Set VLLM_API_KEY to the server's key.",
)
_UNREACHABLE = Text(
    ko="{server} 서버에 연결할 수 없습니다({cause}). 서버를 시작한 뒤 다시 실행하십시오.",
    en="Cannot reach {server} ({cause}). Start the server and run again.",
)
_TIMED_OUT = Text(ko="제때 응답하지 않음", en="it did not reply in time")
_REDIRECTS = Text(
    ko="{server} 서버가 다른 주소로 넘기려 하는데, 이는 따르지 않습니다. 최종 주소를 지정하십시오.",
    en="{server} redirects, which is never followed. Give the final address.",
)
_NOT_FOUND = Text(
    ko="{url} 경로가 없습니다. vLLM 서버가 맞는지, 같은 모델을 계속 제공하고 있는지 확인하십시오.",
    en="{url} was not found. Is it a vLLM server, and still serving the same model?",
)
_STAYS_BUSY = Text(
    ko="{server} 서버가 계속 요청을 받지 못합니다(상태 코드 {status}). 잠시 뒤 같은 명령을 다시 실행하면 이어서 "
    "진행합니다.",
    en="{server} stays busy (status {status}). Run the same command again later, and it resumes.",
)


class Connection:
    def __init__(self, address: httpx.URL, key: str | None) -> None:
        self.name = str(address).rstrip("/")
        if key and not (key.isascii() and key.isprintable()):
            raise EngineError("SERVER_KEY", _BAD_KEY)
        self._last_answered = 0.0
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

    async def send(self, route: str, kind: type[Body], body: dict[str, Any] | None, seconds: float) -> Body:
        """Raises `RequestFailed` where only this request failed, and `EngineError` where the server is of no use."""
        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_result(lambda response: response.status_code in _BUSY),
            wait=_pause,
            stop=self._has_waited_enough,
            retry_error_callback=_last_response,
        )
        response: httpx.Response = await retrying(self._request, route, body, seconds)
        await self._check(response)
        if body:
            self._last_answered = time.monotonic()
        try:
            return kind.model_validate_json(response.content)
        except ValidationError:
            raise RequestFailed("The server's response is not vLLM's.") from None

    def _has_waited_enough(self, state: tenacity.RetryCallState) -> bool:
        silence = time.monotonic() - max(state.start_time, self._last_answered)
        waited = state.seconds_since_start or 0
        return (silence > SECONDS_BUSY and state.attempt_number > 2) or waited + state.upcoming_sleep > _LONGEST_WAIT

    async def _request(self, route: str, body: dict[str, Any] | None, seconds: float) -> httpx.Response:
        timeout = httpx.Timeout(seconds, connect=_SECONDS_TO_CONNECT)
        try:
            return await self._http.request("POST" if body else "GET", route, json=body, timeout=timeout)
        except httpx.HTTPError as error:
            if isinstance(error, httpx.ReadError | httpx.RemoteProtocolError) and route != "v1/models":
                # This raises if the server has died; else only the one request was dropped.
                await self.send("v1/models", ModelsResponse, None, SECONDS_TO_LIST)
                raise RequestFailed("The server dropped the connection.") from None
            cause = _TIMED_OUT if isinstance(error, httpx.TimeoutException) else str(error).rstrip(".") or "no reply"
            raise EngineError("SERVER_UNREACHABLE", _UNREACHABLE.format(server=self.name, cause=cause)) from None

    async def _check(self, response: httpx.Response) -> None:
        # The body of an error may quote the prompt, so it is kept out of messages.
        status = response.status_code
        if response.is_success:
            return
        if 300 <= status < 400:
            raise EngineError("SERVER_REDIRECTED", _REDIRECTS.format(server=self.name))
        if status in (401, 403):
            raise EngineError("SERVER_KEY", _KEY_REFUSED.format(server=self.name))
        if status == 404:
            raise EngineError("SERVER_FAILED", _NOT_FOUND.format(url=response.url))
        if status in _BUSY:
            raise EngineError("SERVER_FAILED", _STAYS_BUSY.format(server=self.name, status=status))
        if status == 400 and "maximum context length" in response.text:
            raise PromptTooLong
        if (response.is_client_error and status != 408) or status == 501:
            raise RequestRefused(f"The server answered with status {status}.")
        await asyncio.sleep(SECONDS_TO_BACK_OFF)
        raise RequestFailed(f"The server answered with status {status}.")


def retry_after(header: str, now: datetime) -> float:
    """The seconds that a `Retry-After` header asks for, as a number or as a date. 0 if it is neither."""
    if header.strip().isdecimal():
        return float(header)
    with suppress(ValueError, TypeError):
        return max((parsedate_to_datetime(header) - now).total_seconds(), 0)
    return 0


def _pause(state: tenacity.RetryCallState) -> float:
    backing_off = tenacity.wait_exponential(SECONDS_TO_BACK_OFF, max=10) + tenacity.wait_random(0, SECONDS_TO_BACK_OFF)
    asked = retry_after(_last_response(state).headers.get("Retry-After", ""), datetime.now(UTC))
    return max(backing_off(state), asked)


def _last_response(state: tenacity.RetryCallState) -> httpx.Response:
    assert state.outcome, "It is asked only after an attempt."
    response: httpx.Response = state.outcome.result()
    return response
