"""Logging in and out, and the choice of language."""

from starlette.responses import Response

from evaluator.core.errors import InputError
from evaluator.core.types import Text
from evaluator.web.accounts import LOGIN_SECONDS
from evaluator.web.database import LOCAL_USER
from evaluator.web.visit import LANGUAGE_COOKIE, Visit, redirect, route, same

EXPIRED = Text(
    ko="로그인이 만료되어 보낸 내용을 처리하지 않았습니다. 새 탭에서 로그인한 뒤, 이 탭에서 뒤로 돌아가 다시 "
    "보내십시오.",
    en="Your login has expired, so nothing was done. Log in from a new tab, then go back in this one and send it "
    "again.",
)
_OLD_SECRET = Text(
    ko="이 주소는 더 이상 유효하지 않습니다. 프로그램을 시작할 때마다 새 주소가 표시됩니다.",
    en="This address is no longer valid. The app prints a new one at each start.",
)
_YEAR = 365 * 24 * 3600


def login_form(visit: Visit, status: int = 200, problem: Text | None = None) -> Response:
    accounts, secret = visit.service.accounts.users(), visit.request.app.state.secret
    return visit.page("login.html", status, problem=problem, has_accounts=bool(accounts), has_secret=bool(secret))


@route("GET", "/login", public=True)
def show_login(visit: Visit) -> Response:
    key, secret = visit.request.query_params.get("key"), visit.request.app.state.secret
    if key is None:
        return login_form(visit)
    if not (secret and same(key, secret)):
        return login_form(visit, 403, _OLD_SECRET)
    # A redirect would still count as coming from wherever the link stood, and a strict cookie would be held back.
    return _logged_in(visit, visit.service.accounts.start_login(LOCAL_USER), visit.page("entering.html"))


@route("POST", "/login", public=True)
def log_in(visit: Visit) -> Response:
    client, password = visit.request.client, next(iter(visit.form.fields["password"]), "")
    try:
        token = visit.service.accounts.log_in(visit.form.text("login"), password, client.host if client else "")
    except InputError as error:
        return login_form(visit, 429 if error.code == "TOO_MANY_ATTEMPTS" else 401, error.wording)
    return _logged_in(visit, token, redirect("/"))


@route("POST", "/logout")
def log_out(visit: Visit) -> Response:
    visit.service.accounts.end_login(visit.request.cookies[visit.cookie_name])
    response = redirect("/login")
    response.delete_cookie(visit.cookie_name)
    return response


@route("POST", "/language", public=True)
def choose_language(visit: Visit) -> Response:
    back = visit.form.text("back")
    on_this_site = back.startswith("/") and "//" not in back and back.replace("/", "").isalnum()
    response = redirect(back if on_this_site else "/")
    language = "en" if visit.form.text("language") == "en" else "ko"
    response.set_cookie(LANGUAGE_COOKIE, language, max_age=_YEAR, httponly=True, samesite="strict")
    return response


def _logged_in(visit: Visit, token: str, response: Response) -> Response:
    secure = visit.request.url.scheme == "https"
    response.set_cookie(visit.cookie_name, token, LOGIN_SECONDS, secure=secure, httponly=True, samesite="strict")
    return response
