"""The moderator rereads the disputed points against the sources, and touches nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from evaluator.core.types import Language, Text
from evaluator.documents.model import Sentence
from evaluator.law.authority import Recheck
from evaluator.panel.citation_map import CitationMap, Claim
from evaluator.panel.disputes import CheckDispute, Disputes
from evaluator.panel.dossier import Dossier
from evaluator.panel.graders import heading
from evaluator.panel.locating.opinion import pieces
from evaluator.panel.narrow import NarrowQuery, ShownPassage
from evaluator.panel.packing import Lines
from evaluator.panel.panelist import Panelist
from evaluator.panel.prompts import PromptLine, entry, joined
from evaluator.panel.questioner import Query
from evaluator.panel.records import Moderation, ModeratorKind, Remark, Ruling, SourceRecheck

HEAD_AND_TAIL = 8
"""Sentences from each end of an opinion that is too long for one prompt."""
_NEEDED_ABOVE = 2.0
"""In log-odds. No threshold is fitted for this question, and a Yes tells the author that they left something out."""
_MOST_BRIEFED = 5
UNSETTLED_MARGIN = 0.25
"""A narrow ruling whose log-odds are this near its threshold settles nothing."""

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
class AuthorityTrail:
    """The record of how the authorities were traced."""

    rechecks: Sequence[Recheck]
    claims: Sequence[Claim]
    citation_map: CitationMap


async def moderate(
    moderator: Panelist,
    disputes: Disputes,
    trail: AuthorityTrail,
    kind: ModeratorKind,
    triggers: Sequence[str],
    language: Language,
) -> Moderation:
    dossier = moderator.dossier
    whole = moderator.sheet.reading.whole
    if (whole or any(each.item.query for each in disputes.checks)) and len(
        (await moderator.whole.layout()).passages
    ) > 1:
        moderator.whole.restrict(_excerpt(dossier, disputes, trail))
    brief = _brief(moderator, trail)
    checks, authorities = (
        await _settleable(moderator, disputes, brief) if whole else (disputes.checks, disputes.authorities)
    )
    rulings = await _rule_on_checks(moderator, checks, brief)
    on_authorities = await _rule_on_authorities(moderator, authorities, brief)
    rereadings = await _reread_receipts(moderator, trail) if kind == "full" else []

    # It may call an authority optional. It cannot make one required, so a needed and omitted one stays open.
    uncited = {candidate.name for candidate in dossier.candidates if not candidate.cited}
    omitted = [each for each in on_authorities if each.outcome == "upheld" and each.authority in uncited]
    ruled = {each.check for each in rulings}
    limitations: list[tuple[str, object]] = [
        *(("UNSETTLED", _title(each)) for each in disputes.checks if each.item.id not in ruled),
        *(("UNSETTLED", name) for name in disputes.authorities if name not in authorities),
        *(("AUTHORITY_OMITTED", each.authority) for each in omitted),
        *([("EVALUABILITY_SPLIT", None)] if disputes.evaluability_split else []),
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


async def _settleable(
    moderator: Panelist, disputes: Disputes, brief: Lines
) -> tuple[Sequence[CheckDispute], Sequence[str]]:
    """The disputes less those that it says the material cannot settle."""
    headings = [*(heading(each.item, moderator.language) for each in disputes.checks), *disputes.authorities]
    lines = tuple(entry(number, text) for number, text in enumerate(headings, 1))
    question, numbers = moderator.prompts.moderator["unsettled"], range(1, len(lines) + 1)
    [open_] = await moderator.whole.ask(
        [Query("unsettled", question, lead=brief, exhibits=lines, among=numbers, choose=len(lines))]
    )
    return (
        [each for number, each in enumerate(disputes.checks, 1) if number not in open_.evidence],
        [
            name
            for number, name in enumerate(disputes.authorities, len(disputes.checks) + 1)
            if number not in open_.evidence
        ],
    )


async def _rule_on_checks(moderator: Panelist, checks: Sequence[CheckDispute], brief: Lines) -> list[Ruling]:
    leads = {
        dispute.item.id: (
            *brief,
            PromptLine(f"{moderator.labels['positions']}:", " / ".join(dispute.positions)),
            *(PromptLine(f"{moderator.labels['doubt']}:", doubt[moderator.language]) for doubt in dispute.doubts),
        )
        for dispute in checks
    }
    rulings = []
    for each, answer in zip(checks, await moderator.answer([each.item for each in checks], leads), strict=True):
        margin = moderator.margin(each.item, answer)
        if each.item.query or margin is None or margin >= UNSETTLED_MARGIN:
            explained = dict(each.item.explained(answer, moderator.sheet.language))
            upheld = answer.flag == each.median.flag
            rulings.append(Ruling(**explained, check=each.item.id, outcome="upheld" if upheld else "overturned"))
    return rulings


async def _rule_on_authorities(moderator: Panelist, names: Sequence[str], brief: Lines) -> list[Ruling]:
    key = "authority_needed"
    titles = {each.name: f"{each.name}({each.title})" for each in moderator.dossier.candidates if each.title}
    if moderator.sheet.reading.whole:
        question = moderator.prompts.moderator[key]
        queries = [Query(f"{key}[{name}]", question, titles.get(name, name), (name,), brief) for name in names]
        answers = await moderator.whole.ask(queries)
    else:
        openings = {each.citation: pieces(each.text)[0] for each in moderator.dossier.receipts}
        asked, view = moderator.prompts.narrow.questions[key], moderator.view
        client = view.line("question", moderator.sheet.opinion.question)
        shown = [joined(client, view.line("authority", f"{titles.get(n, n)} {openings.get(n, '')}")) for n in names]
        narrow = [
            NarrowQuery(f"{key}[{n}]", asked, (ShownPassage(s),), _NEEDED_ABOVE)
            for n, s in zip(names, shown, strict=True)
        ]
        answers = await moderator.narrow.ask(narrow)
    return [
        Ruling(**dict(answer), authority=name, outcome="upheld" if answer.flag else "optional")
        for name, answer in zip(names, answers, strict=True)
    ]


async def _reread_receipts(moderator: Panelist, trail: AuthorityTrail) -> list[SourceRecheck]:
    key, sheet = "source_recheck", moderator.sheet
    receipts = [receipt for receipt in moderator.dossier.receipts if receipt.citation in moderator.dossier.required]
    names = [receipt.citation for receipt in receipts]
    if sheet.reading.whole:
        question = moderator.prompts.moderator[key]
        queries = [Query(f"{key}[{n}]", question, n, (n,), (_trail_line(moderator, n, trail),)) for n in names]
        answers = await moderator.whole.ask(queries)
    else:
        asked, most = moderator.prompts.narrow.questions[key], sheet.reading.candidates
        narrow = [moderator.query_on(f"{key}[{name}]", asked, sheet.locate("claim", name), most) for name in names]
        answers = await moderator.narrow.ask(narrow)
    return [
        SourceRecheck(**dict(answer), authority=receipt.citation, receipt_id=receipt.id)
        for receipt, answer in zip(receipts, answers, strict=True)
    ]


def _brief(moderator: Panelist, trail: AuthorityTrail) -> Lines:
    """The required authorities with their trails, and the optional ones."""
    dossier, labels = moderator.dossier, moderator.labels
    return (
        *(_trail_line(moderator, name, trail) for name in dossier.required[:_MOST_BRIEFED]),
        *(PromptLine(f"{labels['optional']}:", name) for name in dossier.optional[:_MOST_BRIEFED]),
    )


def _trail_line(moderator: Panelist, name: str, trail: AuthorityTrail) -> PromptLine:
    labels = moderator.labels
    place = next((each.locator for each in trail.citation_map.entries if each.article == name), labels["uncited"])
    rechecks = sum(recheck.citation == name and not recheck.marker for recheck in trail.rechecks)
    return PromptLine(f"{labels['required']}:", f"{name} → {place}, {labels['recheck']} {rechecks}")


def _excerpt(dossier: Dossier, disputes: Disputes, trail: AuthorityTrail) -> list[Sentence]:
    """The head, the tail, and the paragraphs that are disputed or that rely on an authority at issue."""
    sentences = dossier.document.sentences
    at_issue = {*dossier.required, *disputes.authorities, *(each.item.subject for each in disputes.checks)}
    receipts = {receipt.id for receipt in dossier.receipts if receipt.citation in at_issue}
    pointed = {number for each in disputes.checks for number in each.evidence}
    pointed |= {claim.sentence for claim in trail.claims if claim.sentence and receipts & set(claim.source_refs)}
    paragraphs = {each.paragraph for each in sentences if each.number in pointed}
    ends = {each.number for each in (*sentences[:HEAD_AND_TAIL], *sentences[-HEAD_AND_TAIL:])}
    return [each for each in sentences if each.paragraph in paragraphs or each.number in ends]


def _title(dispute: CheckDispute) -> Text:
    return Text(ko=heading(dispute.item, "ko"), en=heading(dispute.item, "en"))
