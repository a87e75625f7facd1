"""A matter's drafts, what changed between two of them, and the record of decisions."""

from functools import partial

from starlette.responses import Response

from evaluator.checks.findings import KINDS, SEVERITY_NAMES
from evaluator.web import lookups
from evaluator.web.draft_state import DraftState
from evaluator.web.processes import isolated
from evaluator.web.routes.uploads import UPLOAD_LIMITS
from evaluator.web.visit import Visit, route


@route("GET", "/matters/{matter}/drafts")
def show_drafts(visit: Visit) -> Response:
    """By default the latest draft is compared with the one before it."""
    states = {number: DraftState.of(visit.service, visit.matter.id, number) for number in range(1, visit.draft + 1)}
    asked = {str(number): number for number in states}
    after = asked.get(visit.request.query_params.get("after", ""), visit.draft)
    before = asked.get(visit.request.query_params.get("before", ""), max(after - 1, 1))
    earlier, later, changes = states[before].output, states[after].output, None
    if earlier and later and before != after:
        changes = isolated(partial(lookups.compare_outputs, visit.folder, earlier, later, visit.language))
    return visit.page(
        "drafts.html",
        states=states,
        before=before,
        after=after,
        changes=changes,
        decisions=visit.folder.decisions().entries,
        limits=UPLOAD_LIMITS,
        KINDS=KINDS,
        SEVERITY_NAMES=SEVERITY_NAMES,
    )
