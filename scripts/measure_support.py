"""Measures the support check on drafts with planted mistakes, or on real texts.

A twin is caught when it has a warning or error that its sound opinion lacks. With --profile, a journal keeps the
models' answers, so that a twin costs only its changed claim and a second run costs nothing.
"""

import argparse
import asyncio
import json
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path

from check_corpus import Sample, decisions, replies
from draft_twins import new_findings, raised
from support_drafts import KINDS, NOT_FITTED_ON, WRONG_AUTHORITY, InspectedDraft, inspected_drafts, json_lines

from evaluator.checks.findings import Code, Finding
from evaluator.checks.inspection import inspect
from evaluator.checks.result import Inspection
from evaluator.core.stats import rate
from evaluator.core.text import squeeze
from evaluator.documents.reader import document_from_text
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool, open_models
from evaluator.law.source import LawSource, open_library
from evaluator.support.reading import read_claims

NEW_CODES = {Code.NOT_SUPPORTED, Code.CONTRADICTED}
CODES = {*NEW_CODES, Code.RULE_MISSTATED, Code.MODAL_SHIFT, Code.PROVISO_DROPPED, Code.TERM_MISMATCH}


def warnings(inspection: Inspection, codes: set[Code]) -> list[Finding]:
    return [each for each in raised(inspection) if each.code in codes]


def show(label: str, findings: Iterable[Finding]) -> None:
    for finding in findings:
        print(f"  {label} {finding.code}: {finding.message}\n    {finding.claim or finding.text}")


def score(drafts: Sequence[InspectedDraft], gold: Sequence[dict[str, str]], verbose: bool) -> None:
    planted, caught, green = Counter[str](), Counter[str](), 0
    for draft in drafts:
        claims = {(each.authority, each.support and each.support.claim) for each in draft.inspection.citations}
        for twin in draft.twins:
            found = bool(new_findings(twin.inspection, draft.inspection))
            planted[twin.kind] += 1
            caught[twin.kind] += found
            changed = (
                each.support.status
                for each in twin.inspection.citations
                if each.support and (each.authority, each.support.claim) not in claims
            )
            green += not found and "supported" in changed
            if verbose and not found:
                print(f"  missed {twin.id} ({twin.kind})")
        if verbose:
            show(draft.name, warnings(draft.inspection, CODES))
    supports = [each.support for draft in drafts for each in draft.inspection.citations if each.support]
    claimed = [each for each in supports if each.claim and each.passage]
    alarms = sum(len(warnings(draft.inspection, CODES)) for draft in drafts)
    for name, kinds in (*((kind, (kind,)) for kind in KINDS), ("wrong authority", WRONG_AUTHORITY), ("all", KINDS)):
        print(f"{name}: {sum(caught[kind] for kind in kinds)} of {sum(planted[kind] for kind in kinds)} caught")
    print(f"missed and called supported: {green}")
    print(f"warnings on sound claims: {rate(alarms, len(claimed))}; {15 * alarms / len(supports):.2f} in 15 citations")
    print(f"sound claims by status: {dict(Counter(each.status for each in claimed))}")
    if gold:
        by_name = {draft.name: draft.inspection for draft in drafts}
        print(f"right passage: {rate(sum(_shows(each, by_name[each['opinion']]) for each in gold), len(gold))}")


def _shows(label: dict[str, str], inspection: Inspection) -> bool:
    """Whether a claim with the label's first or last words is shown beside the label's words of the authority."""
    claim = squeeze(label["claim"])
    return any(
        squeeze(label["passage"]) in squeeze(support.passage or "")
        for citation in inspection.citations
        if (support := citation.support)
        and any(end in squeeze(support.claim or "") for end in (claim[:10], claim[-10:]))
    )


async def read_by_models(
    drafts: Sequence[InspectedDraft], pool: ModelPool, journal: Journal, thresholds: dict[str, float]
) -> list[InspectedDraft]:
    async def read(inspection: Inspection) -> Inspection:
        return (await read_claims(inspection, pool, journal, language="ko", thresholds=thresholds)).inspection

    async def whole(draft: InspectedDraft) -> InspectedDraft:
        sound, *twins = await asyncio.gather(read(draft.inspection), *(read(each.inspection) for each in draft.twins))
        return draft._replace(
            inspection=sound,
            twins=[each._replace(inspection=new) for each, new in zip(draft.twins, twins, strict=True)],
        )

    return await asyncio.gather(*map(whole, drafts))


def measure_real(name: str, samples: Iterable[Sample], source: LawSource, verbose: bool) -> None:
    cited = compared = warned = 0
    for sample in samples:
        document = document_from_text(sample.text.partition("## 판례내용")[2] or sample.text)
        inspection = inspect(document, as_of=sample.day, source=source, today=date.today(), language="ko")
        cited += len(inspection.citations)
        compared += sum(bool(each.support and each.support.passage) for each in inspection.citations)
        warned += len(warnings(inspection, NEW_CODES))
        if verbose:
            show(sample.name, warnings(inspection, NEW_CODES))
    print(f"{name}: {warned} new warnings on {cited} citations, {compared} of them with a claim and a passage")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drafts", nargs="*", type=Path, default=NOT_FITTED_ON, help="folders of drafts")
    parser.add_argument("--library", type=Path, help="one with all that the drafts cite")
    parser.add_argument("--real", type=Path, metavar="DATA", help="measure on DATA's decisions and replies instead")
    parser.add_argument("--profile")
    parser.add_argument("--thresholds", type=json.loads, default={}, help="as JSON, from `qualify`")
    parser.add_argument("--journal", type=Path)
    parser.add_argument("--verbose", action="store_true")
    given = parser.parse_args()
    source = open_library(given.library)
    if given.real:
        measure_real("Decisions", decisions(given.real), source, given.verbose)
        measure_real("Replies", replies(given.real), source, given.verbose)
        return
    drafts = [draft for folder in given.drafts for draft in inspected_drafts(folder, source)]
    gold = [label for folder in given.drafts for label in json_lines(folder / "passages.jsonl")]
    print("With no model")
    score(drafts, gold, given.verbose)
    if given.profile:
        started = time.process_time()
        with open_models(given.profile) as pool:
            drafts = pool.run(read_by_models(drafts, pool, Journal(given.journal), given.thresholds))
        print(f"\nWith {given.profile}, in {time.process_time() - started:.0f} CPU seconds")
        score(drafts, [], given.verbose)


if __name__ == "__main__":
    main()
