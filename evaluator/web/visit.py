"""One request as a page sees it. Every route is made here, so none can leave out the login or the matter's owner."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from evaluator.core.errors import EvaluatorError
from evaluator.core.types import Language
from evaluator.reports.html.environment import environment_for
from evaluator.web.accounts import Login, User
from evaluator.web.forms import PostedForm, read_form
from evaluator.web.matter_folder import MatterFolder
from evaluator.web.matters import Matter
from evaluator.web.processes import reportable
from evaluator.web.service import ReviewService

LANGUAGE_COOKIE = "evaluator-language"
_MAX_LOGIN_BYTES = 8192


@dataclass
class Visit:
    request: Request
    login: Login | None = None
    form: PostedForm = field(default_factory=PostedForm)

    @property
    def service(self) -> ReviewService:
        service: ReviewService = self.request.app.state.service
        return service

    @property
    def cookie_name(self) -> str:
        """A browser keeps one set of cookies for all of a host's ports."""
        return f"evaluator-{self.request.url.port or 0}"

    @property
    def language(self) -> Language:
        return "en" if self.request.cookies.get(LANGUAGE_COOKIE) == "en" else "ko"

    @property
    def user(self) -> User:
        assert self.login
        return self.login.user

    @cached_property
    def matter(self) -> Matter:
        """Another's matter is answered like one that does not exist."""
        if (matter := self.service.matters.find(self.user, self.request.path_params["matter"])) is None:
            raise HTTPException(404)
        return matter

    @property
    def folder(self) -> MatterFolder:
        return self.service.folder(self.matter.id)

    @property
    def draft(self) -> int:
        """The one in the address, else the latest."""
        draft: int = self.request.path_params.get("draft", self.matter.drafts)
        if not 1 <= draft <= self.matter.drafts:
            raise HTTPException(404)
        return draft

    @property
    def draft_url(self) -> str:
        return f"/matters/{self.matter.id}/drafts/{self.draft}"

    def page(self, template: str, status: int = 200, /, **context: object) -> HTMLResponse:
        page = environment_for(self.language, __package__).get_template(template).render(visit=self, **context)
        return HTMLResponse(page.encode(errors="replace"), status)


Handler = Callable[[Visit], Response]


def route(method: str, path: str, *, public: bool = False) -> Callable[[Handler], Route]:
    """The handler runs in a thread, once the user is known and may see the matter. No body is read before that."""

    def decorate(handler: Handler) -> Route:
        def admit(visit: Visit) -> None:
            visit.login = visit.service.accounts.find_login(visit.request.cookies.get(visit.cookie_name, ""))
            if not (visit.login or public):
                raise HTTPException(401)
            if "matter" in visit.request.path_params:
                _ = visit.draft

        async def endpoint(request: Request) -> Response:
            visit = request.state.visit = Visit(request)
            await run_in_threadpool(admit, visit)
            if method == "POST":
                visit.form = await read_form(request)
                if not public and not (visit.login and same(visit.form.text("token"), visit.login.form_token)):
                    raise HTTPException(403)
            return await run_in_threadpool(_respond, handler, visit)

        limit = _MAX_LOGIN_BYTES if public else None
        return Route(path, endpoint, methods=[method], name=handler.__name__, max_body_size=limit)

    return decorate


def same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def redirect(url: str) -> Response:
    return RedirectResponse(url, 303)


def download(name: str, data: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(data, headers=headers, media_type="application/octet-stream")


def _respond(handler: Handler, visit: Visit) -> Response:
    try:
        return handler(visit)
    except HTTPException:
        raise
    except Exception as error:
        wording = reportable(error).wording
        if "matter" in visit.request.path_params:
            wording = visit.folder.without_paths(wording)
        return visit.page("error.html", 400 if isinstance(error, EvaluatorError) else 500, wording=wording)
