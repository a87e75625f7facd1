"""The Starlette application: its routes, its assets and its refusals."""

from functools import cache
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from evaluator.core.files import MEGABYTE
from evaluator.core.types import Text
from evaluator.reports.html.environment import environment_for
from evaluator.web.address import Address
from evaluator.web.forms import MAX_REQUEST_BYTES, MOST_FILES
from evaluator.web.guard import RequestGuard
from evaluator.web.routes import case, drafts, library, login, matters, review, uploads
from evaluator.web.service import ReviewService
from evaluator.web.visit import Visit, redirect

ROUTES = [
    each
    for module in (login, uploads, matters, review, drafts, case, library)
    for each in vars(module).values()
    if isinstance(each, Route)
]

_TOO_MUCH = Text(
    ko="보낸 내용을 받을 수 없습니다. 한 번에 파일 {files}개, 합계 {size} MB까지 올릴 수 있습니다.",
    en="What was sent cannot be taken. The limit is {files} files at once, and {size} MB together.",
).format(files=MOST_FILES, size=MAX_REQUEST_BYTES // MEGABYTE)
_NO_PAGE = Text(
    ko="없는 페이지이거나, 볼 권한이 없는 사건입니다.", en="There is no such page, or it is not shared with you."
)
_REFUSALS = {
    400: _TOO_MUCH,
    413: _TOO_MUCH,
    403: Text(
        ko="이 요청은 허용되지 않습니다. 오래 열어 둔 화면이라면 새로 고친 뒤 다시 시도하십시오.",
        en="This is not allowed. If the page has been open for long, reload it and try again.",
    ),
}


def create_app(service: ReviewService, address: Address, secret: str | None) -> ASGIApp:
    """`secret` logs in as the machine's own user. There is none where other machines can reach the app."""
    assets = [
        Route("/style.css", _stylesheet),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    app = Starlette(
        routes=[*ROUTES, *assets],
        exception_handlers={HTTPException: _refuse, ClientDisconnect: lambda *_: Response(status_code=400)},
        max_body_size=MAX_REQUEST_BYTES,
    )
    app.state.service, app.state.secret = service, secret
    return RequestGuard(app, address.allowed_hosts())


def _refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if error.status_code == 401 and request.method == "GET":
        return redirect("/login")
    visit = getattr(request.state, "visit", None) or Visit(request)
    if error.status_code == 401:
        return login.login_form(visit, 401, login.EXPIRED)
    return visit.page("error.html", error.status_code, wording=_REFUSALS.get(error.status_code, _NO_PAGE))


async def _stylesheet(request: Request) -> Response:
    return Response(_styles(), media_type="text/css", headers={"Cache-Control": "max-age=600"})


@cache
def _styles() -> str:
    """The report's own, then the app's."""
    sheets = ("base.css", "report/report.css", "report/opinion.css", "app.css")
    return "\n".join(environment_for("ko", __package__).get_template(each).render() for each in sheets)
