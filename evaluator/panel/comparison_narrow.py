"""The verifier's comparison, where roles read narrowly: code holds the grades against the blind checklist, and the
verifier rereads the sentences for which points were deducted."""

from collections.abc import Mapping, Sequence

from evaluator.panel.items import RubricItem
from evaluator.panel.narrow import NarrowQuery
from evaluator.panel.panelist import Panelist
from evaluator.panel.records import ChecklistEntry, Sheet, VerifierFlag
from evaluator.panel.verifier import CHECKLIST, DOUBTS, REQUIRED, UNTRACEABLE, treated_as_required


async def compare_narrowly(
    verifier: Panelist, checklist: Mapping[str, ChecklistEntry], sheets: Sequence[Sheet]
) -> list[VerifierFlag]:
    """The doubts that it raises, each a `WARN` until something closes it."""
    dossier, items = verifier.dossier, [item for item in verifier.sheet.items if item.asked]
    flags = {item.id: {sheet.checks[item.number - 1].flag for sheet in sheets} for item in items}
    blind = {topic.looks_at: checklist[key].flag for key, topic in CHECKLIST.items() if topic.looks_at}
    checks: Mapping[str, list[RubricItem]] = {
        "UNSUPPORTED_MARK": [
            item for item in items if item.check.looks_at in blind and flags[item.id] != {blind[item.check.looks_at]}
        ],
        "MISREADING": await _misread(verifier, items, sheets),
        "MISSING_LINK": [
            item
            for item in items
            if item.check.looks_at == "bare_conclusion" and 0 in flags[item.id] and not blind["reasoning"]
        ],
        "CRITICAL_DISAGREEMENT": [i for i in items if len({i.id in s.critical_issues for s in sheets}) > 1],
        "MODERATOR_NEEDED": [item for item in items if item.check.critical and len(flags[item.id]) > 1],
    }
    held = treated_as_required(dossier, checklist, sheets)
    authorities: Mapping[str, list[str]] = {
        "OPTIONAL_AS_REQUIRED": [name for name in held if name not in checklist[REQUIRED].authorities],
        UNTRACEABLE: [each.name for each in dossier.candidates if each.cited and not each.verified],
    }
    return [
        VerifierFlag(
            code=code,
            title=title,
            status="WARN",
            checks=tuple(item.id for item in checks.get(code, ())),
            authorities=tuple(authorities.get(code, ())),
        )
        for code, title in DOUBTS.items()
        if checks.get(code) or authorities.get(code)
    ]


async def _misread(verifier: Panelist, items: Sequence[RubricItem], sheets: Sequence[Sheet]) -> list[RubricItem]:
    """The faults that a grader found in a sentence, and that the verifier, on reading it, takes for a misreading."""
    queries: dict[int, NarrowQuery] = {}
    for item in items:
        marks = [sheet.checks[item.number - 1] for sheet in sheets]
        blamed = {number for mark in marks if not mark.passed for number in mark.evidence[:1]}
        if excerpts := [each for each in item.excerpts or () if each.sentence.number in blamed]:
            fault = (item.check.shortfall or item.question or item.check.title).en
            question = verifier.prompts.narrow.questions["MISREADING"].format(fault=fault)
            queries[item.number] = verifier.query_on(f"MISREADING[{item.id}]", question, excerpts, len(sheets))
    answers = dict(zip(queries, await verifier.narrow.ask(list(queries.values())), strict=True))
    return [item for item in items if item.number in answers and answers[item.number].flag]
