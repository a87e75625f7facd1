"""The case: its form, drafted from the opinion, and what still blocks Gold."""

from datetime import datetime
from functools import partial

from starlette.responses import Response

from evaluator.core.errors import InputError
from evaluator.core.files import decode
from evaluator.core.types import Text
from evaluator.core.yaml import MAX_BYTES
from evaluator.panel.case import Case, parse_case
from evaluator.web import lookups
from evaluator.web.case_form import ROWS, CaseValues, case_of, read_values, values_of
from evaluator.web.decisions import FindingDecision
from evaluator.web.draft_state import DraftState
from evaluator.web.matter_folder import MatterFolder, safe_name
from evaluator.web.processes import isolated
from evaluator.web.routes.uploads import UPLOAD_LIMITS
from evaluator.web.visit import Visit, redirect, route

_FORM = Text(ko="사건 정보", en="The case")
_ONE_CASE = Text(
    ko="사건 파일(.yaml)을 하나만 고르고, 거기에 적힌 증거 파일을 함께 고르십시오. 사건 파일은 {size} KB까지입니다.",
    en="Choose one case file (.yaml) of up to {size} KB, together with the evidence files that it names.",
).format(size=MAX_BYTES // 1024)


@route("GET", "/matters/{matter}/case")
def show_case(visit: Visit) -> Response:
    return _form(visit)


@route("POST", "/matters/{matter}/case")
def save_case(visit: Visit) -> Response:
    earlier = values_of(_overview(visit).case)
    with visit.service.changing(visit.user, visit.matter.id) as folder:
        sent = enumerate(visit.form.files["evidence.upload"])
        values = read_values(visit.form, earlier, {row: folder.add_evidence(*file) for row, file in sent if file.name})
        try:
            return _save(visit, folder, case_of(values, _FORM[visit.language], folder.evidence_files()))
        except InputError as error:
            problem = error.wording
    return _form(visit, values, problem)


@route("POST", "/matters/{matter}/case/import")
def import_case(visit: Visit) -> Response:
    """A `case.yaml` from the command line, with its evidence files. Its waivers become dismissals."""
    files = visit.form.chosen("files")
    cases = [each for each in files if each.name.lower().endswith((".yaml", ".yml"))]
    if len(cases) != 1 or len(cases[0].data) > MAX_BYTES:
        raise InputError("CASE_INVALID", _ONE_CASE)
    name = safe_name(cases[0].name)
    given = parse_case(decode(cases[0].data, name), name)
    with visit.service.changing(visit.user, visit.matter.id) as folder:
        stored = {safe_name(each.name): folder.add_evidence(*each) for each in files if each not in cases}
        evidence = [
            each.model_copy(update={"file": each.file and stored.get(safe_name(each.file), each.file)})
            for each in given.evidence
        ]
        case = case_of(values_of(given.model_copy(update={"evidence": tuple(evidence)})), name, folder.evidence_files())
        log = folder.decisions()
        new = (each for each in given.waivers if each not in log.waivers)
        folder.save_decisions(
            log.adding(*(FindingDecision(action="dismiss", waiver=each, imported_by=visit.user.name) for each in new))
        )
        return _save(visit, folder, case, as_of=given.reference_date)


def _save(visit: Visit, folder: MatterFolder, case: Case, **changes: object) -> Response:
    """The latest draft is reviewed again under the new case, by three graders where Gold is sought."""
    folder.save_case(case)
    request = DraftState.of(visit.service, visit.matter.id, visit.draft).request
    changes |= {"mode": case.gold and "ensemble", "by": visit.user.name, "at": datetime.now().astimezone()}
    given = {name: value for name, value in changes.items() if value}
    visit.service.review(visit.matter.id, visit.draft, request.model_copy(update=given))
    return redirect(f"/matters/{visit.matter.id}/case?saved")


def _overview(visit: Visit) -> lookups.CaseOverview:
    state = DraftState.of(visit.service, visit.matter.id, visit.draft)
    return isolated(partial(lookups.case_overview, visit.service.settings, state.jobs[0], state.output))


def _form(visit: Visit, values: CaseValues | None = None, problem: Text | None = None) -> Response:
    overview, model = _overview(visit), visit.service.model
    return visit.page(
        "case.html",
        400 if problem else 200,
        values=values or values_of(overview.case),
        overview=overview,
        state=DraftState.of(visit.service, visit.matter.id, visit.draft),
        judge=model.judge if model else None,
        problem=problem,
        limits=UPLOAD_LIMITS,
        ROWS=ROWS,
    )
