"""What holds for every request and response, whatever its route: the Host, the Origin and the browser's policies."""

from collections.abc import Set

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from evaluator.core.types import Text

POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer a browser would send its own forms with `Origin: null`.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_OTHER_HOST = Text(
    ko="이 이름으로는 접속할 수 없습니다. 관리자가 --name으로 허용할 수 있습니다.",
    en="The app does not answer to this name. Whoever starts it can add one with --name.",
)
_OTHER_SITE = Text(ko="다른 사이트에서 보낸 요청은 받지 않습니다.", en="A request from another site is refused.")


class RequestGuard:
    def __init__(self, app: ASGIApp, hosts: Set[str]) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> PlainTextResponse | None:
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdecimal() else host).strip("[]") not in self._hosts:
            return _refused(_OTHER_HOST, 400)
        if request.method in ("GET", "HEAD"):
            return None
        own = f"{request.scope['scheme']}://{host}"
        same_origin = request.headers.get("origin", own).lower() == own
        if not same_origin or request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
            return _refused(_OTHER_SITE, 403)
        return None


def _refused(wording: Text, status: int) -> PlainTextResponse:
    return PlainTextResponse(f"{wording.ko}\n{wording.en}\n", status)
