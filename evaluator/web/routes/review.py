"""One draft's review: its findings, its progress, the decisions on them, and its files."""

from functools import partial
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from evaluator.checks.result import CheckResult
from evaluator.core.errors import InputError
from evaluator.core.types import Text
from evaluator.documents.model import Document
from evaluator.panel.result import Result
from evaluator.panel.waivers import Waiver
from evaluator.reports.html.annotation import numbered
from evaluator.reports.html.page import report_context
from evaluator.runs.folder import RunFolder
from evaluator.runs.follow_ups import follow_ups
from evaluator.web import lookups, tasks
from evaluator.web.decisions import FindingDecision
from evaluator.web.draft_state import JOB_NAMES, DraftState
from evaluator.web.processes import isolated
from evaluator.web.routes.uploads import review_request
from evaluator.web.visit import Visit, download, redirect, route

DRAFT = "/matters/{matter}/drafts/{draft:int}"
_COMMENTED_SUFFIXES = (".docx", ".hwpx", ".hwp")
_LONGEST_REASON = 2000
_ACCEPTED = Text(ko="지적을 받아들임", en="The finding is right")
_NO_REASON = Text(ko="지적을 면제하는 이유를 적으십시오.", en="Give the reason for dismissing the finding.")
_NO_NAME = Text(ko="기록에 남길 이름을 적으십시오.", en="Give your name, for the record.")
_NO_COPY = Text(
    ko="메모를 단 사본은 Word와 한글 파일에만 만듭니다. 보고서를 내려받으십시오.",
    en="A commented copy is made of Word and Hangul files alone. Download the report instead.",
)


@route("GET", DRAFT)
def show_review(visit: Visit) -> Response:
    state = _state(visit)
    shown: dict[str, object] = {"state": state, "JOB_NAMES": JOB_NAMES, "result": None}
    if state.output:
        result, document = tasks.as_decided(visit.folder, state.output)
        shown |= report_context(result, document, follow_ups(RunFolder(state.output))) | {
            "decided": visit.folder.decisions().on(result.findings, document),
            "outdated": isinstance(result, Result) and _waived(RunFolder(state.output).result()) != _waived(result),
            "has_copy": Path(result.file).suffix.lower() in _COMMENTED_SUFFIXES,
        }
    return visit.page("review.html", **shown)


@route("GET", f"{DRAFT}/progress")
def show_progress(visit: Visit) -> Response:
    state, language = _state(visit), visit.language
    stage, detail, share = state.progress
    return JSONResponse(
        {"version": state.version, "stage": stage[language], "detail": detail[language], "share": share}
    )


@route("POST", f"{DRAFT}/again")
def review_again(visit: Visit) -> Response:
    """With the date and the grading that the form gives, and the case and the dismissals as they now stand."""
    with visit.service.changing(visit.user, visit.matter.id):
        visit.service.review(visit.matter.id, visit.draft, review_request(visit))
    return redirect(visit.draft_url)


@route("POST", f"{DRAFT}/cancel")
def cancel(visit: Visit) -> Response:
    with visit.service.changing(visit.user, visit.matter.id):
        visit.service.cancel(visit.matter.id, visit.draft)
    return redirect(visit.draft_url)


@route("POST", f"{DRAFT}/resume")
def resume(visit: Visit) -> Response:
    with visit.service.changing(visit.user, visit.matter.id):
        visit.service.resume(visit.matter.id, visit.draft)
    return redirect(visit.draft_url)


@route("POST", f"{DRAFT}/decide")
def decide(visit: Visit) -> Response:
    """The form names the folder that its page showed, since a newer one may number the findings otherwise."""
    form, state = visit.form, _state(visit)
    seen = visit.folder.review(visit.draft, form.number("review")) / (
        form.text("kind") if form.text("kind") in JOB_NAMES else ""
    )
    if not RunFolder(seen).exists:
        raise HTTPException(404)
    result, document = tasks.as_decided(visit.folder, seen)
    if not 0 <= (index := form.number("finding")) < len(result.findings):
        raise HTTPException(404)
    name = _signing_name(visit)
    with visit.service.changing(visit.user, visit.matter.id) as folder:
        log = folder.decisions()
        if earlier := log.on(result.findings, document).get(index):
            log = log.undoing(earlier, name)
        if form.text("action") != "undo":
            log = log.adding(_decision(visit, result, document, index, name))
        folder.save_decisions(log)
        if state.done:
            tasks.record_figures(visit.service.settings, state.done)
    link = next(note.link for note in numbered(result.findings, document) if note.position == index)
    return redirect(visit.draft_url + (link if seen == state.output else ""))


@route("GET", f"{DRAFT}/report")
def download_report(visit: Visit) -> Response:
    name, data = _files(visit)[0]
    return download(f"{visit.folder.opinion(visit.draft).stem}.{name}", data)


@route("GET", f"{DRAFT}/commented")
def download_commented(visit: Visit) -> Response:
    if not (copies := _files(visit)[1:]):
        raise InputError("NO_COMMENTED_COPY", _NO_COPY)
    return download(*copies[0])


def _state(visit: Visit) -> DraftState:
    return DraftState.of(visit.service, visit.matter.id, visit.draft)


def _waived(result: Result | CheckResult) -> list[bool]:
    return [bool(finding.waived) for finding in result.findings]


def _signing_name(visit: Visit) -> str:
    """An account has its name. The machine's own user is asked once."""
    if not (name := visit.user.name or visit.form.text("name")[:100]):
        raise InputError("BAD_OPTION", _NO_NAME)
    if not visit.user.name:
        visit.service.accounts.name_local_user(name)
    return name


def _decision(visit: Visit, result: Result | CheckResult, document: Document, index: int, name: str) -> FindingDecision:
    dismissed = visit.form.text("action") == "dismiss"
    if not (reason := visit.form.text("reason")[:_LONGEST_REASON] if dismissed else _ACCEPTED[visit.language]):
        raise InputError("BAD_OPTION", _NO_REASON)
    waiver = Waiver.of(result.findings[index], result.findings, document, by=name, reason=reason)
    return FindingDecision(action="dismiss" if dismissed else "accept", waiver=waiver)


def _files(visit: Visit) -> list[tuple[str, bytes]]:
    if (output := _state(visit).output) is None:
        raise HTTPException(404)
    return isolated(partial(lookups.report_files, visit.folder, output, visit.language))
