"""The library's search and its authorities, and the status page. Queries are posted, since they may quote a client."""

from datetime import date
from functools import partial
from typing import Literal

from starlette.responses import Response

from evaluator.core.errors import EvaluatorError
from evaluator.law.library.commands import library_status, show_authority
from evaluator.law.library.format import library_path
from evaluator.web import lookups
from evaluator.web.processes import isolated
from evaluator.web.visit import Visit, route

_LONGEST_QUERY = 2000
_KINDS: dict[str, Literal["statute", "case"]] = {"statute": "statute", "case": "case"}


@route("GET", "/library")
def show_search(visit: Visit) -> Response:
    return visit.page("search.html", found=None, day=date.today(), has_library=_has_library(visit))


@route("POST", "/library")
def search(visit: Visit) -> Response:
    form, day = visit.form, visit.form.day("as_of") or date.today()
    query, library = form.text("query")[:_LONGEST_QUERY], visit.service.settings.library
    found = isolated(partial(lookups.search, query, day, _KINDS.get(form.text("kind")), library))
    return visit.page("search.html", found=found, day=day, has_library=True)


@route("POST", "/library/authority")
def open_authority(visit: Visit) -> Response:
    citation, library = visit.form.text("citation")[:_LONGEST_QUERY], visit.service.settings.library
    shown = isolated(partial(show_authority, citation, as_of=visit.form.day("as_of"), library=library))
    return visit.page("authority.html", shown=shown)


@route("GET", "/status")
def show_status(visit: Visit) -> Response:
    service, library, problem = visit.service, None, None
    try:
        library = isolated(partial(library_status, library=service.settings.library)) if _has_library(visit) else None
    except EvaluatorError as error:
        problem = error.wording
    return visit.page(
        "status.html",
        library=library,
        problem=problem,
        judge=service.model and service.model.judge,
        checks=service.queue.waiting(checks=True),
        readings=service.queue.waiting(checks=False),
    )


def _has_library(visit: Visit) -> bool:
    return library_path(visit.service.settings.library).is_file()
