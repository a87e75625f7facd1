"""The moderator rereads the disputed points against the sources, and touches nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from evaluator.core.types import Language, Text
from evaluator.documents.model import Sentence
from evaluator.law.authority import Recheck
from evaluator.panel.citation_map import CitationMap, Claim
from evaluator.panel.disputes import CheckDispute, Docket
from evaluator.panel.dossier import Dossier
from evaluator.panel.graders import heading
from evaluator.panel.packing import Lines
from evaluator.panel.prompts import PromptLine, entry
from evaluator.panel.questioner import Query, Questioner
from evaluator.panel.records import Moderation, ModeratorKind, Remark, Ruling, SourceRecheck

HEAD_AND_TAIL = 8
"""Sentences from each end of an opinion that is too long for one prompt."""
_MOST_BRIEFED = 5

_LIMITATIONS: Mapping[str, Text] = {
    "UNSETTLED": Text(
        ko="주어진 자료로는 가릴 수 없습니다: {subject}",
        en="The material does not settle this: {subject}",
    ),
    "AUTHORITY_OMITTED": Text(
        ko="조정자가 필요하다고 본 근거를 의견서가 인용하지 않았습니다: {subject}",
        en="The moderator holds that {subject} is needed, and the opinion does not cite it.",
    ),
    "EVALUABILITY_SPLIT": Text(
        ko="이 의견서를 평가할 수 있는지를 두고 채점자들의 판단이 갈렸습니다.",
        en="The graders disagree on whether this opinion can be graded at all.",
    ),
    "SOURCE_DIFFERS": Text(
        ko="{subject} 원문과 다시 대조한 결과 의견서의 서술이 어긋납니다.",
        en="Read again against its text, the opinion departs from {subject}.",
    ),
}


@dataclass(frozen=True)
class Trail:
    """The record of how the authorities were traced."""

    rechecks: Sequence[Recheck]
    claims: Sequence[Claim]
    citation_map: CitationMap


async def moderate(
    reader: Questioner, docket: Docket, trail: Trail, kind: ModeratorKind, triggers: Sequence[str], language: Language
) -> Moderation:
    dossier = reader.dossier
    if len((await reader.layout()).passages) > 1:
        reader.narrow(_excerpt(dossier, docket, trail))
    brief = _brief(reader, trail)
    checks, authorities = await _settleable(reader, docket, brief)
    rulings = await _rule_on_checks(reader, checks, brief)
    on_authorities = await _rule_on_authorities(reader, authorities, brief)
    rereadings = await _reread_receipts(reader, trail) if kind == "full" else []

    # It may call an authority optional. It cannot make one required, so a needed and omitted one stays open.
    uncited = {candidate.name for candidate in dossier.candidates if not candidate.cited}
    omitted = [each for each in on_authorities if each.outcome == "upheld" and each.authority in uncited]
    limitations: list[tuple[str, object]] = [
        *(("UNSETTLED", _title(each)) for each in docket.checks if each not in checks),
        *(("UNSETTLED", name) for name in docket.authorities if name not in authorities),
        *(("AUTHORITY_OMITTED", each.authority) for each in omitted),
        *([("EVALUABILITY_SPLIT", None)] if docket.evaluability_split else []),
        *(("SOURCE_DIFFERS", each.authority) for each in rereadings if each.flag),
    ]
    return Moderation(
        kind=kind,
        triggers=tuple(triggers),
        rulings=(*rulings, *(each for each in on_authorities if each not in omitted)),
        source_recheck=tuple(rereadings),
        limitations=tuple(Remark.of(c, _LIMITATIONS[c].format(subject=s), language) for c, s in limitations),
        marker="NOT_VERIFIED" if any(each.flag for each in rereadings) else None,
    )


async def _settleable(reader: Questioner, docket: Docket, brief: Lines) -> tuple[list[CheckDispute], list[str]]:
    """The disputes less those that it says the material cannot settle."""
    headings = [*(heading(each.item, reader.language) for each in docket.checks), *docket.authorities]
    lines = tuple(entry(number, text) for number, text in enumerate(headings, 1))
    question, numbers = reader.prompts.moderator["unsettled"], range(1, len(lines) + 1)
    [open_] = await reader.ask(
        [Query("unsettled", question, lead=brief, exhibits=lines, among=numbers, choose=len(lines))]
    )
    return (
        [each for number, each in enumerate(docket.checks, 1) if number not in open_.evidence],
        [
            name
            for number, name in enumerate(docket.authorities, len(docket.checks) + 1)
            if number not in open_.evidence
        ],
    )


async def _rule_on_checks(reader: Questioner, disputes: Sequence[CheckDispute], brief: Lines) -> list[Ruling]:
    queries = []
    for dispute in disputes:
        assert dispute.item.query, "graders cannot split on what code decides"
        digest = (
            PromptLine(f"{reader.labels['positions']}:", " / ".join(dispute.positions)),
            *(PromptLine(f"{reader.labels['doubt']}:", doubt[reader.language]) for doubt in dispute.doubts),
        )
        queries.append(replace(dispute.item.query, lead=(*brief, *digest)))
    return [
        Ruling(
            **dict(answer), check=each.item.id, outcome="upheld" if answer.flag == each.standing.flag else "overturned"
        )
        for each, answer in zip(disputes, await reader.ask(queries), strict=True)
    ]


async def _rule_on_authorities(reader: Questioner, names: Sequence[str], brief: Lines) -> list[Ruling]:
    question = reader.prompts.moderator["authority_needed"]
    titles = {each.name: f"{each.name}({each.title})" for each in reader.dossier.candidates if each.title}
    queries = [Query(f"authority_needed[{name}]", question, titles.get(name, name), (name,), brief) for name in names]
    return [
        Ruling(**dict(answer), authority=name, outcome="upheld" if answer.flag else "optional")
        for name, answer in zip(names, await reader.ask(queries), strict=True)
    ]


async def _reread_receipts(reader: Questioner, trail: Trail) -> list[SourceRecheck]:
    question = reader.prompts.moderator["source_recheck"]
    receipts = [receipt for receipt in reader.dossier.receipts if receipt.citation in reader.dossier.required]
    queries = [
        Query(f"source_recheck[{name}]", question, name, (name,), (_trail_line(reader, name, trail),))
        for name in (receipt.citation for receipt in receipts)
    ]
    return [
        SourceRecheck(**dict(answer), authority=receipt.citation, receipt_id=receipt.id)
        for receipt, answer in zip(receipts, await reader.ask(queries), strict=True)
    ]


def _brief(reader: Questioner, trail: Trail) -> Lines:
    """The required authorities with their trails, and the optional ones."""
    dossier, labels = reader.dossier, reader.labels
    return (
        *(_trail_line(reader, name, trail) for name in dossier.required[:_MOST_BRIEFED]),
        *(PromptLine(f"{labels['optional']}:", name) for name in dossier.optional[:_MOST_BRIEFED]),
    )


def _trail_line(reader: Questioner, name: str, trail: Trail) -> PromptLine:
    labels = reader.labels
    place = next((each.locator for each in trail.citation_map.entries if each.article == name), labels["uncited"])
    rechecks = sum(recheck.citation == name and not recheck.marker for recheck in trail.rechecks)
    return PromptLine(f"{labels['required']}:", f"{name} → {place}, {labels['recheck']} {rechecks}")


def _excerpt(dossier: Dossier, docket: Docket, trail: Trail) -> list[Sentence]:
    """The head, the tail, and the paragraphs that are disputed or that rely on an authority at issue."""
    sentences = dossier.document.sentences
    at_issue = {*dossier.required, *docket.authorities, *(each.item.subject for each in docket.checks)}
    receipts = {receipt.id for receipt in dossier.receipts if receipt.citation in at_issue}
    pointed = {number for each in docket.checks for number in each.evidence}
    pointed |= {claim.sentence for claim in trail.claims if claim.sentence and receipts & set(claim.source_refs)}
    paragraphs = {each.paragraph for each in sentences if each.number in pointed}
    ends = {each.number for each in (*sentences[:HEAD_AND_TAIL], *sentences[-HEAD_AND_TAIL:])}
    return [each for each in sentences if each.paragraph in paragraphs or each.number in ends]


def _title(dispute: CheckDispute) -> Text:
    return Text(ko=heading(dispute.item, "ko"), en=heading(dispute.item, "en"))
