"""Has a profile's models read the claims of an inspection that code left unchecked, and records their verdicts."""

import asyncio
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from evaluator.checks.claims.pairing import passage_label
from evaluator.checks.findings import KINDS, Code, Finding
from evaluator.checks.result import CheckedCitation, Inspection, Support
from evaluator.core.progress import Progress, ProgressEvent, silent
from evaluator.core.types import Language, Text
from evaluator.engines.calls import Call
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool
from evaluator.engines.probability import probability_of
from evaluator.engines.protocol import Role
from evaluator.support.pairs import CitedPassage
from evaluator.support.readers import ClaimReader, ClaimToRead
from evaluator.support.verdicts import ClaimScores, status_of

Inspected = TypeVar("Inspected", bound=Inspection)

_FINDINGS = {
    "contradicted": (
        Code.CONTRADICTED,
        Text(
            ko="{name}: 의견서의 서술이 원문과 어긋나는 것으로 보입니다.{detail} ({reader})",
            en="{name} seems to say otherwise than this claim.{detail} ({reader})",
        ),
    ),
    "unsupported": (
        Code.NOT_SUPPORTED,
        Text(
            ko="{name}: 이 서술을 뒷받침하지 않는 것으로 보입니다.{detail} ({reader})",
            en="{name} does not seem to support this claim.{detail} ({reader})",
        ),
    ),
}
_CLAUSE = Text(ko=" 확인할 부분: ‘{clause}’", en=" See “{clause}”.")
_BETTER = Text(ko=" 더 가까운 근거: {name}", en=" {name} fits it better.")
_READER = Text(ko="{profile} 모델의 판단{probability}{unproven}", en="read by {profile}{probability}{unproven}")
_PROBABILITY = Text(ko=", 확률 {value:.0%}", en=", probability {value:.0%}")
_UNPROVEN = Text(ko=", 적격 시험 미통과", en=", unproven on this check")


@dataclass(frozen=True)
class ClaimReading(Generic[Inspected]):
    inspection: Inspected
    calls: tuple[Call, ...]


async def read_claims(
    inspection: Inspected,
    pool: ModelPool,
    journal: Journal,
    *,
    language: Language,
    progress: Progress = silent,
    thresholds: Mapping[str, float] | None = None,
    proven: bool = False,
) -> ClaimReading[Inspected]:
    """The inspection with each claim's support and findings. An engine that is lost raises `EngineError`.

    `thresholds` and `proven` are what `qualify` found of these weights.
    """
    reader, claims = ClaimReader(pool, journal, language), unread_claims(inspection.citations)
    scored = await read_all(reader, [claim for claim, _ in claims], progress)
    citations, findings = list(inspection.citations), list(inspection.findings)
    for (_, members), scores in zip(claims, scored, strict=True):
        for index, each in zip(members, scores, strict=True):
            support = _verdict(citations[index].support or Support(), each, thresholds or {})
            support = support.model_copy(update={"by": pool.profile.name, "proven": proven})
            citations[index] = citations[index].model_copy(update={"support": support})
            if support.status in _FINDINGS:
                findings.append(_finding(citations[index], support, each, language))
    findings.sort(key=lambda finding: (finding.paragraph, finding.start))
    read = inspection.model_copy(update={"citations": tuple(citations), "findings": tuple(findings)})
    return ClaimReading(read, tuple(sorted(reader.calls, key=lambda call: call.key)))


async def read_all(reader: ClaimReader, claims: Sequence[ClaimToRead], progress: Progress) -> list[list[ClaimScores]]:
    """All at once, so that the engines can batch them. A failure cancels the rest."""
    done = 0

    async def read(number: int, claim: ClaimToRead) -> list[ClaimScores]:
        nonlocal done
        scores = await reader.read(f"claim-{number}", claim)
        done += 1
        progress(ProgressEvent(Role.SUPPORT, Role.SUPPORT.label, done, len(claims)))
        return scores

    if claims:
        progress(ProgressEvent(Role.SUPPORT, Role.SUPPORT.label, 0, len(claims)))
    tasks = [asyncio.ensure_future(read(number, claim)) for number, claim in enumerate(claims, start=1)]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def unread_claims(citations: Sequence[CheckedCitation]) -> list[tuple[ClaimToRead, list[int]]]:
    """Each claim that waits for a reader, with the indexes of the citations that share it."""
    sharing: dict[tuple[int, int, int], list[tuple[int, Support]]] = {}
    written: dict[int, list[CheckedCitation]] = {}
    for index, citation in enumerate(citations):
        written.setdefault(citation.paragraph_index, []).append(citation)
        support = citation.support
        if support and support.reason == "not_read" and support.place and support.passage:
            place = support.place
            sharing.setdefault((place.paragraph, place.start, place.end), []).append((index, support))
    claims = []
    for (paragraph, start, end), members in sharing.items():
        claim = ClaimToRead(
            claim=members[0][1].claim or "",
            passages=tuple(CitedPassage(each.passage or "", each.source or "") for _, each in members),
            citations=tuple(each.text for each in written.get(paragraph, ()) if start <= each.start < end),
            doubted=all(each.better_fit for _, each in members),
        )
        claims.append((claim, [index for index, _ in members]))
    return claims


def _verdict(support: Support, scores: ClaimScores, thresholds: Mapping[str, float]) -> Support:
    status = status_of(scores, thresholds)
    score = scores.of(status)
    probability = probability_of(score) if score is not None and math.isfinite(score) else None
    reason = "unsure" if status == "unchecked" else None
    return support.model_copy(update={"status": status, "probability": probability, "reason": reason})


def _finding(citation: CheckedCitation, support: Support, scores: ClaimScores, language: Language) -> Finding:
    code, template = _FINDINGS[support.status]
    details = {
        Code.CONTRADICTED: _CLAUSE.format(clause=scores.clause) if scores.clause else "",
        Code.NOT_SUPPORTED: _BETTER.format(name=support.better_fit) if support.better_fit else "",
    }
    reader = _READER.format(
        profile=support.by,
        probability="" if support.probability is None else _PROBABILITY.format(value=support.probability),
        unproven="" if support.proven else _UNPROVEN,
    )
    wording = template.format(name=citation.authority, detail=details[code], reader=reader)
    return Finding(
        code=code,
        severity=KINDS[code].severity,
        locator=citation.locator,
        text=citation.text,
        message=wording[language],
        wording=wording,
        paragraph=citation.paragraph_index,
        start=citation.start,
        end=citation.end,
        sentence=citation.sentence,
        authority=citation.authority,
        source_text=support.passage,
        source_label=passage_label(citation.authority, support),
        claim=support.claim,
    )
