"""The verifier: first a checklist written blind, then a comparison of the grades with it. It changes no score."""

from collections.abc import Mapping, Sequence

from evaluator.core.types import Text
from evaluator.panel.dossier import Dossier
from evaluator.panel.graders import choice, heading
from evaluator.panel.items import RubricItem, candidate_lines, candidate_names, unverified
from evaluator.panel.layout import FACTS
from evaluator.panel.packing import Lines
from evaluator.panel.prompts import PromptLine, entry, listed
from evaluator.panel.questioner import Query, Questioner
from evaluator.panel.records import ChecklistEntry, Mark, Pointing, Sheet, VerifierFlag

REQUIRED = "required_authorities"
UNTRACEABLE = "UNTRACEABLE_CITATION"

CHECKLIST: Mapping[str, Text] = {
    "question_and_scope": Text(ko="질의와 범위", en="Question and scope"),
    "decisive_facts": Text(ko="결론을 바꾸는 사실·가정", en="Facts and assumptions that change the outcome"),
    "date_and_version": Text(ko="기준일과 법령 시점", en="Reference date and law version"),
    REQUIRED: Text(ko="필수 근거", en="Required authorities"),
    "doctrinal_links": Text(ko="필수 법리 연결", en="Required doctrinal links"),
    "counterarguments": Text(ko="반론", en="Counterarguments"),
    "evidence_gaps": Text(ko="증거 공백", en="Evidence gaps"),
    "figures_checkable": Text(ko="검산 가능성", en="Whether the figures can be checked"),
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
_NEED_FACTS = ("decisive_facts", "evidence_gaps", "figures_checkable")
# The digest is bounded: it shows this many sentence numbers for a mark, and none of a grader's prose.
_GROUNDS = 3


async def write_checklist(reader: Questioner) -> dict[str, ChecklistEntry]:
    """It cannot leak a grade, since it is given none."""
    asks, candidates = reader.prompts.checklist, reader.dossier.candidates
    queries = [
        choice(key, asks, candidate_lines(candidates, lambda _: True))
        if key == REQUIRED
        else Query(key, asks[key], sources=(FACTS,) if key in _NEED_FACTS else ())
        for key in CHECKLIST
    ]
    answers = dict(zip(CHECKLIST, await reader.ask(queries), strict=True))
    entries = {key: ChecklistEntry(**dict(answer), title=CHECKLIST[key]) for key, answer in answers.items()}
    chosen = candidate_names(candidates, answers[REQUIRED])
    return entries | {REQUIRED: entries[REQUIRED].model_copy(update={"evidence": (), "authorities": chosen})}


async def compare(
    reader: Questioner, checklist: Mapping[str, ChecklistEntry], items: Sequence[RubricItem], sheets: Sequence[Sheet]
) -> list[VerifierFlag]:
    """The doubts that it raises, each a `WARN` until something closes it."""
    asks, dossier = reader.prompts.comparison, reader.dossier
    asked = [item for item in items if item.query]
    authorities = dict(enumerate(treated_as_required(dossier, checklist, sheets), len(items) + 1))
    digest = (
        *(_check_line(reader, item, sheets) for item in asked),
        *(_authority_line(reader, number, name, sheets) for number, name in authorities.items()),
    )
    checks = {item.number for item in asked}
    domains: Mapping[str, set[int]] = {
        "UNSUPPORTED_MARK": checks,
        "MISREADING": checks,
        "OPTIONAL_AS_REQUIRED": set(authorities),
        "MISSING_LINK": {item.number for item in asked if item.check.needs},
        "CRITICAL_DISAGREEMENT": {i.number for i in asked if len({i.id in s.critical_issues for s in sheets}) > 1},
        "MODERATOR_NEEDED": checks | set(authorities),
    }
    lead = _lead(reader, checklist, sheets)
    queries = [
        Query(code, asks[code], lead=lead, exhibits=digest, among=domains[code])
        if code in domains
        else Query(code, asks[code], exhibits=unverified(dossier, reader.prompts))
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

    return [doubt(code, answer) for code, answer in zip(DOUBTS, await reader.ask(queries), strict=True) if answer.flag]


def treated_as_required(
    dossier: Dossier, checklist: Mapping[str, ChecklistEntry], sheets: Sequence[Sheet]
) -> list[str]:
    """What a grader holds to be central or missing, though the contract (or else the checklist) does not need it."""
    needed = dossier.required or checklist[REQUIRED].authorities
    held = {name for sheet in sheets for name in (*sheet.central_authorities, *sheet.missing_authorities)}
    return [each.name for each in dossier.candidates if each.name in held and each.name not in needed]


def position(mark: Mark, labels: Mapping[str, str]) -> str:
    """A mark's short grounds: `감점[12,13]`."""
    return labels["met" if mark.passed else "lost"] + listed(mark.evidence[:_GROUNDS])


def _lead(reader: Questioner, checklist: Mapping[str, ChecklistEntry], sheets: Sequence[Sheet]) -> Lines:
    labels = reader.labels
    entries = (
        f"{each.title[reader.language]} {', '.join(each.authorities[:5]) or listed(each.evidence[:_GROUNDS]) or '-'}"
        for each in checklist.values()
    )
    return (
        PromptLine(f"{labels['checklist']}:", "; ".join(entries)),
        PromptLine(f"{labels['scores']}:", " ".join(f"{sheet.id}={sheet.score:g}" for sheet in sheets)),
    )


def _check_line(reader: Questioner, item: RubricItem, sheets: Sequence[Sheet]) -> PromptLine:
    holders: dict[str, str] = {}
    for sheet in sheets:
        critical = f" {reader.labels['critical']}" * (item.id in sheet.critical_issues)
        view = position(sheet.checks[item.number - 1], reader.labels) + critical
        holders[view] = holders.get(view, "") + sheet.id
    views = ", ".join(f"{letters} {view}" for view, letters in holders.items())
    return entry(item.number, f"{heading(item, reader.language)} - {views}")


def _authority_line(reader: Questioner, number: int, name: str, sheets: Sequence[Sheet]) -> PromptLine:
    labels = reader.labels
    views = [f"{sheet.id} {labels['central']}" for sheet in sheets if name in sheet.central_authorities]
    views += [f"{sheet.id} {labels['missing']}" for sheet in sheets if name in sheet.missing_authorities]
    standing = f" ({labels['optional']})" * (name in reader.dossier.optional)
    return entry(number, f"{name}{standing} - {', '.join(views)}")
