"""The first page, where opinions are handed in, and a matter's next draft."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import get_args

from starlette.responses import Response

from evaluator.core.errors import InputError
from evaluator.core.types import Text
from evaluator.documents.reader import SUFFIXES
from evaluator.law.library.format import library_path
from evaluator.panel.result import Mode
from evaluator.web.forms import MAX_REQUEST_BYTES, MOST_FILES, UploadedFile
from evaluator.web.matter_folder import ReviewRequest, safe_name
from evaluator.web.matters import new_id
from evaluator.web.visit import Visit, redirect, route

LONGEST_TITLE = 200
_RECENT = 5
_PASTED = Text(ko="붙여 넣은 글", en="Pasted text")
_NOTHING = Text(ko="파일을 고르거나 글을 붙여 넣으십시오.", en="Choose a file, or paste the text.")
_BOTH = Text(
    ko="파일과 붙여 넣은 글이 모두 있습니다. 어느 쪽을 검토할지 하나만 남기십시오.",
    en="There is both a file and pasted text. Leave the one that you want reviewed.",
)
_ONE_DRAFT = Text(ko="새 초안은 한 번에 하나만 올릴 수 있습니다.", en="Send one new draft at a time.")
UPLOAD_LIMITS = {"suffixes": SUFFIXES, "files": MOST_FILES, "bytes": MAX_REQUEST_BYTES}


@route("GET", "/")
def new_review(visit: Visit) -> Response:
    return _first_page(visit)


@route("POST", "/matters")
def add_matters(visit: Visit) -> Response:
    """Each file becomes a matter of its own, so one that cannot be read fails alone."""
    try:
        files, request, upload = _opinions(visit), review_request(visit), new_id()
    except InputError as error:
        return _first_page(visit, 400, error.wording)
    for file in files:
        title = _title(visit.form.text("title"), file, files)
        matter = visit.service.add_matter(visit.user, upload, title, *file, request)
    return redirect(f"/matters/{matter}/drafts/1" if len(files) == 1 else f"/uploads/{upload}")


@route("POST", "/matters/{matter}/drafts")
def add_draft(visit: Visit) -> Response:
    files, request, service = _opinions(visit), review_request(visit), visit.service
    if len(files) > 1:
        raise InputError("BAD_OPTION", _ONE_DRAFT)
    with service.changing(visit.user, visit.matter.id):
        draft = (service.matters.find(visit.user, visit.matter.id) or visit.matter).drafts + 1
        service.add_draft(visit.matter.id, draft, *files[0], request)
    return redirect(f"/matters/{visit.matter.id}/drafts/{draft}")


def review_request(visit: Visit) -> ReviewRequest:
    mode: Mode | None = next((each for each in get_args(Mode) if each == visit.form.text("mode")), None)
    now = datetime.now().astimezone()
    return ReviewRequest(as_of=visit.form.day("as_of"), mode=mode, language=visit.language, by=visit.user.name, at=now)


def _first_page(visit: Visit, status: int = 200, problem: Text | None = None) -> Response:
    service = visit.service
    recent = service.matters.listed(visit.user, limit=_RECENT)
    return visit.page(
        "new.html",
        status,
        problem=problem,
        limits=UPLOAD_LIMITS,
        has_library=library_path(service.settings.library).is_file(),
        rows=[(matter, service.folder(matter.id).title()) for matter in recent],
    )


def _opinions(visit: Visit) -> list[UploadedFile]:
    files, text = visit.form.chosen("files"), visit.form.text("text")
    if bool(files) == bool(text):
        raise InputError("BAD_OPTION", _BOTH if files else _NOTHING)
    return files or [UploadedFile(f"{_PASTED[visit.language]}.md", text.encode(errors="replace"))]


def _title(typed: str, file: UploadedFile, files: Sequence[UploadedFile]) -> str:
    stem = Path(safe_name(file.name)).stem
    title = f"{typed} · {stem}" if typed and len(files) > 1 else typed or stem
    return " ".join(title.split())[:LONGEST_TITLE]
