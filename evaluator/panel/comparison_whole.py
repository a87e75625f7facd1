"""The verifier's comparison, where roles read the whole opinion: it gets its checklist and a digest of the grades."""

from collections.abc import Mapping, Sequence

from evaluator.panel.graders import heading
from evaluator.panel.items import RubricItem, unverified
from evaluator.panel.packing import Lines
from evaluator.panel.panelist import Panelist
from evaluator.panel.prompts import PromptLine, entry, listed
from evaluator.panel.questioner import Query
from evaluator.panel.records import ChecklistEntry, Pointing, Sheet, VerifierFlag
from evaluator.panel.verifier import DOUBTS, GROUNDS, position, treated_as_required


async def compare_whole(
    verifier: Panelist, checklist: Mapping[str, ChecklistEntry], sheets: Sequence[Sheet]
) -> list[VerifierFlag]:
    """The doubts that it raises, each a `WARN` until something closes it."""
    asks, dossier, items = verifier.prompts.comparison, verifier.dossier, verifier.sheet.items
    asked = [item for item in items if item.query]
    authorities = dict(enumerate(treated_as_required(dossier, checklist, sheets), len(items) + 1))
    digest = (
        *(_check_line(verifier, item, sheets) for item in asked),
        *(_authority_line(verifier, number, name, sheets) for number, name in authorities.items()),
    )
    checks = {item.number for item in asked}
    domains: Mapping[str, set[int]] = {
        "UNSUPPORTED_MARK": checks,
        "MISREADING": checks,
        "OPTIONAL_AS_REQUIRED": set(authorities),
        "MISSING_LINK": {item.number for item in asked if item.check.needs_facts},
        "CRITICAL_DISAGREEMENT": {i.number for i in asked if len({i.id in s.critical_issues for s in sheets}) > 1},
        "MODERATOR_NEEDED": checks | set(authorities),
    }
    lead = _lead(verifier, checklist, sheets)
    queries = [
        Query(code, asks[code], lead=lead, exhibits=digest, among=domains[code])
        if code in domains
        else Query(code, asks[code], exhibits=unverified(dossier, verifier.prompts))
        for code in DOUBTS
    ]

    def doubt(code: str, answer: Pointing) -> VerifierFlag:
        entries = answer.evidence if code in domains else ()
        return VerifierFlag(
            code=code,
            title=DOUBTS[code],
            status="WARN",
            checks=tuple(items[number - 1].id for number in entries if number in checks),
            authorities=tuple(authorities[number] for number in entries if number in authorities),
            evidence=() if code in domains else answer.evidence,
            probability=answer.probability,
            reason=answer.reason,
        )

    return [
        doubt(code, answer)
        for code, answer in zip(DOUBTS, await verifier.whole.ask(queries), strict=True)
        if answer.flag
    ]


def _lead(verifier: Panelist, checklist: Mapping[str, ChecklistEntry], sheets: Sequence[Sheet]) -> Lines:
    labels = verifier.labels
    entries = (
        f"{each.title[verifier.language]} {', '.join(each.authorities[:5]) or listed(each.evidence[:GROUNDS]) or '-'}"
        for each in checklist.values()
    )
    return (
        PromptLine(f"{labels['checklist']}:", "; ".join(entries)),
        PromptLine(f"{labels['scores']}:", " ".join(f"{sheet.id}={sheet.score:g}" for sheet in sheets)),
    )


def _check_line(verifier: Panelist, item: RubricItem, sheets: Sequence[Sheet]) -> PromptLine:
    holders: dict[str, str] = {}
    for sheet in sheets:
        critical = f" {verifier.labels['critical']}" * (item.id in sheet.critical_issues)
        view = position(sheet.checks[item.number - 1], verifier.labels) + critical
        holders[view] = holders.get(view, "") + sheet.id
    views = ", ".join(f"{letters} {view}" for view, letters in holders.items())
    return entry(item.number, f"{heading(item, verifier.language)} - {views}")


def _authority_line(verifier: Panelist, number: int, name: str, sheets: Sequence[Sheet]) -> PromptLine:
    labels = verifier.labels
    views = [f"{sheet.id} {labels['central']}" for sheet in sheets if name in sheet.central_authorities]
    views += [f"{sheet.id} {labels['missing']}" for sheet in sheets if name in sheet.missing_authorities]
    optional = f" ({labels['optional']})" * (name in verifier.dossier.optional)
    return entry(number, f"{name}{optional} - {', '.join(views)}")
