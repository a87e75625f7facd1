"""The verifier's blind checklist, and the doubts that it can raise about the grades. It changes no score."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from evaluator.checks.figures.reading import read_figures
from evaluator.core.types import Text
from evaluator.panel.dossier import Dossier
from evaluator.panel.graders import choice
from evaluator.panel.items import candidate_lines, candidate_names
from evaluator.panel.layout import FACTS
from evaluator.panel.panelist import Panelist
from evaluator.panel.prompts import listed
from evaluator.panel.questioner import Query
from evaluator.panel.records import ChecklistEntry, Mark, Pointing, Sheet
from evaluator.panel.rubric import Target

REQUIRED = "required_authorities"
UNTRACEABLE = "UNTRACEABLE_CITATION"
GROUNDS = 3
"""The digest is bounded: it shows this many sentence numbers for a mark, and none of a grader's prose."""


class ChecklistTopic(NamedTuple):
    title: Text
    looks_at: Target | None = None
    needs_facts: bool = False


CHECKLIST: Mapping[str, ChecklistTopic] = {
    "question_and_scope": ChecklistTopic(Text(ko="질의와 범위", en="Question and scope"), "question"),
    "decisive_facts": ChecklistTopic(
        Text(ko="결론을 바꾸는 사실·가정", en="Facts and assumptions that change the outcome"), "pivot", True
    ),
    "date_and_version": ChecklistTopic(Text(ko="기준일과 법령 시점", en="Reference date and law version"), "date"),
    REQUIRED: ChecklistTopic(Text(ko="필수 근거", en="Required authorities")),
    "doctrinal_links": ChecklistTopic(Text(ko="필수 법리 연결", en="Required doctrinal links"), "reasoning"),
    "counterarguments": ChecklistTopic(Text(ko="반론", en="Counterarguments"), "objection"),
    "evidence_gaps": ChecklistTopic(Text(ko="증거 공백", en="Evidence gaps"), "evidence_gap", True),
    "figures_checkable": ChecklistTopic(Text(ko="검산 가능성", en="Whether the figures can be checked"), None, True),
}
DOUBTS: Mapping[str, Text] = {
    "UNSUPPORTED_MARK": Text(ko="근거 없는 감점 또는 가점", en="Unsupported deduction or bonus"),
    "MISREADING": Text(ko="의견서 오독", en="Misreading"),
    "OPTIONAL_AS_REQUIRED": Text(ko="선택 근거를 필수로 취급", en="Optional authority treated as required"),
    "MISSING_LINK": Text(ko="요건과 증거의 연결 누락", en="Missing link between element and evidence"),
    "CRITICAL_DISAGREEMENT": Text(ko="중대 쟁점에 관한 불일치", en="Disagreement on a critical issue"),
    UNTRACEABLE: Text(ko="추적할 수 없는 인용", en="A citation that cannot be traced"),
    "MODERATOR_NEEDED": Text(ko="조정 필요", en="Moderator needed"),
}


async def write_checklist(verifier: Panelist) -> dict[str, ChecklistEntry]:
    """It cannot leak a grade, since it is given none."""
    asks, candidates = verifier.prompts.checklist, verifier.dossier.candidates
    queries = [choice(verifier, REQUIRED, asks, candidate_lines(candidates, lambda _: True))]
    if verifier.sheet.reading.whole:
        topics = ((key, topic) for key, topic in CHECKLIST.items() if key != REQUIRED)
        queries += [Query(key, asks[key], sources=(FACTS,) * topic.needs_facts) for key, topic in topics]
    answers = {} if verifier.sheet.reading.whole else await _narrow_entries(verifier)
    answers |= dict(zip((each.key for each in queries), await verifier.whole.ask(queries), strict=True))
    entries = {key: ChecklistEntry(**dict(answers[key]), title=topic.title) for key, topic in CHECKLIST.items()}
    chosen = candidate_names(candidates, answers[REQUIRED])
    return entries | {REQUIRED: entries[REQUIRED].model_copy(update={"evidence": (), "authorities": chosen})}


async def _narrow_entries(verifier: Panelist) -> dict[str, Pointing]:
    """Code sees for itself whether there is a date, and whether there are figures."""
    sheet, questions = verifier.sheet, verifier.prompts.narrow.questions
    queries = [
        verifier.query_on(key, questions[key], sheet.locate(topic.looks_at), GROUNDS)
        for key, topic in CHECKLIST.items()
        if topic.looks_at and key in questions
    ]
    seen = {
        "date_and_version": [each.sentence.number for each in sheet.locate("date")],
        "figures_checkable": [each.number for each in sheet.opinion.analysis if read_figures(each.text)],
    }
    by_code = {key: Pointing(flag=1 if found else 0, evidence=tuple(found[:GROUNDS])) for key, found in seen.items()}
    return by_code | dict(zip((each.key for each in queries), await verifier.narrow.ask(queries), strict=True))


def treated_as_required(
    dossier: Dossier, checklist: Mapping[str, ChecklistEntry], sheets: Sequence[Sheet]
) -> list[str]:
    """What a grader holds to be central or missing, though the contract (or else the checklist) does not need it."""
    needed = dossier.required or checklist[REQUIRED].authorities
    held = {name for sheet in sheets for name in (*sheet.central_authorities, *sheet.missing_authorities)}
    return [each.name for each in dossier.candidates if each.name in held and each.name not in needed]


def position(mark: Mark, labels: Mapping[str, str]) -> str:
    """A mark's short grounds: `감점[12,13]`."""
    return labels["met" if mark.passed else "lost"] + listed(mark.evidence[:GROUNDS])
