"""The table of matters, and one matter's title, sharing and deletion."""

from collections.abc import Iterable, Iterator
from itertools import islice

from starlette.exceptions import HTTPException
from starlette.responses import Response

from evaluator.core.errors import InputError
from evaluator.core.text import squeeze
from evaluator.core.types import Text
from evaluator.reports.tables import csv_bytes
from evaluator.web.matters import SORT_COLUMNS, Matter
from evaluator.web.routes.uploads import LONGEST_TITLE
from evaluator.web.visit import Visit, download, redirect, route

PAGE_ROWS = 50
COLUMNS = {
    "title": Text(ko="사건", en="Matter"),
    "as_of": Text(ko="기준일", en="Reference date"),
    "errors": Text(ko="오류", en="Errors"),
    "warnings": Text(ko="주의", en="Warnings"),
    "unchecked": Text(ko="내용 미대조", en="Support unchecked"),
    "score": Text(ko="점수", en="Score"),
    "updated": Text(ko="올린 때", en="Sent"),
}
STATES = {
    "working": Text(ko="진행 중", en="In progress"),
    "failed": Text(ko="실패", en="Failed"),
    "cancelled": Text(ko="중단됨", en="Stopped"),
    "done": Text(ko="완료", en="Done"),
}
_MORE_COLUMNS = (
    Text(ko="점수 검증", en="Score proven"),
    Text(ko="상태", en="State"),
    Text(ko="초안 수", en="Drafts"),
    Text(ko="담당", en="Owner"),
)
_PROVEN = {True: Text(ko="검증됨", en="proven"), False: Text(ko="검증되지 않음", en="unproven")}
_NOT_CONFIRMED = Text(ko="삭제하려면 확인란에 표시하십시오.", en="Tick the box to confirm the deletion.")


def _table(visit: Visit) -> Response:
    """A search is posted, since a title may name a client and must stay out of the address."""
    typed, words = visit.request.query_params.get("page", ""), visit.form.text("words")
    page = max(1, int(typed)) if typed.isdecimal() and len(typed) < 7 else 1
    size = 4 * PAGE_ROWS if words else PAGE_ROWS
    sort, descending = _order(visit)
    rows = list(_rows(visit, words, (page - 1) * size, size + 1))
    return visit.page(
        "matters.html",
        rows=rows[:size],
        more=len(rows) > size,
        page=page,
        sort=sort,
        descending=descending,
        words=words,
        upload=visit.request.path_params.get("upload"),
        COLUMNS=COLUMNS,
        STATES=STATES,
    )


def _export(visit: Visit) -> Response:
    language = visit.language
    header = [each[language] for each in (*COLUMNS.values(), *_MORE_COLUMNS)]
    rows = (
        (
            *(title, *each.figures[:5], f"{each.updated:%Y-%m-%d %H:%M}"),
            None if each.figures.score is None else _PROVEN[bool(each.figures.proven)][language],
            *(STATES[each.state][language], each.drafts, each.owner_name),
        )
        for each, title in _rows(visit)
    )
    return download("matters.csv", csv_bytes(header, rows))


list_matters = route("GET", "/matters")(_table)
find_matters = route("POST", "/matters/find")(_table)
export_matters = route("GET", "/matters/export")(_export)
list_upload = route("GET", "/uploads/{upload}")(_table)
export_upload = route("GET", "/uploads/{upload}/export")(_export)


@route("GET", "/matters/{matter}")
def open_matter(visit: Visit) -> Response:
    return redirect(visit.draft_url)


@route("GET", "/matters/{matter}/settings")
def show_settings(visit: Visit) -> Response:
    others = [each for each in visit.service.accounts.users() if each.id != visit.matter.owner]
    return visit.page("settings.html", others=others, shared=visit.service.matters.shared_with(visit.matter.id))


@route("POST", "/matters/{matter}/settings")
def save_settings(visit: Visit) -> Response:
    _require_owner(visit)
    chosen = [each.id for each in visit.service.accounts.users() if str(each.id) in visit.form.fields["shared"]]
    with visit.service.changing(visit.user, visit.matter.id) as folder:
        if title := visit.form.text("title"):
            folder.save_title(" ".join(title.split())[:LONGEST_TITLE])
        visit.service.matters.share(visit.matter.id, chosen)
    return redirect(f"/matters/{visit.matter.id}/settings?saved")


@route("POST", "/matters/{matter}/delete")
def delete_matter(visit: Visit) -> Response:
    _require_owner(visit)
    if not visit.form.text("confirmed"):
        raise InputError("BAD_OPTION", _NOT_CONFIRMED)
    visit.service.delete(visit.matter.id)
    return redirect("/matters?deleted")


def _require_owner(visit: Visit) -> None:
    if visit.matter.owner != visit.user.id:
        raise HTTPException(403)


def _order(visit: Visit) -> tuple[str, bool]:
    query = visit.request.query_params
    return query["sort"] if query.get("sort") in COLUMNS else "updated", query.get("order") != "up"


def _rows(visit: Visit, words: str = "", offset: int = 0, limit: int = -1) -> Iterable[tuple[Matter, str]]:
    """A title is in its matter's folder, so only a search or a sort by title reads them all."""
    (sort, descending), upload = _order(visit), visit.request.path_params.get("upload")
    if sort in SORT_COLUMNS and not words:
        return _titled(visit, visit.service.matters.listed(visit.user, upload, sort, descending, limit, offset))
    sought = squeeze(words).casefold()
    everything = _titled(visit, visit.service.matters.listed(visit.user, upload))
    rows: Iterable[tuple[Matter, str]] = (row for row in everything if sought in squeeze(row[1]).casefold())
    if sort == "title":
        rows = sorted(rows, key=lambda row: row[1].casefold(), reverse=descending)
    return islice(rows, offset, offset + limit if limit > 0 else None)


def _titled(visit: Visit, matters: Iterable[Matter]) -> Iterator[tuple[Matter, str]]:
    for matter in matters:
        yield matter, visit.service.folder(matter.id).title()
