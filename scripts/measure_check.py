"""Measure `check`: on the known cases, on planted faults and their clean twins, and on real decisions and replies."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from random import Random

from check_corpus import Sample, arguments, decisions, library_file, replies
from planted import others, statutes
from planted.material import Pair, articles

from evaluator.checks.findings import Finding, Severity
from evaluator.checks.inspection import inspect
from evaluator.checks.result import Inspection
from evaluator.documents.reader import document_from_text
from evaluator.law.source import LawSource, open_library

DEVELOPMENT = ("민법", "근로기준법")
HELD_OUT = (
    "상법",
    "형법",
    "민사소송법",
    "주택임대차보호법",
    "약관의 규제에 관한 법률",
    "이자제한법",
    "소송촉진 등에 관한 특례법",
)


def run(source: LawSource, sample: Sample, events: Sequence[date] = (), facts: Sequence[str] = ()) -> Inspection:
    document = document_from_text(sample.text, sample.name)
    return inspect(
        document, as_of=sample.day, source=source, today=date.today(), language="en", event_dates=events, facts=facts
    )


def known_cases(source: LawSource, path: Path) -> None:
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    failed = []
    for case in cases:
        events = [date.fromisoformat(case["event_date"])] if "event_date" in case else []
        result = run(source, Sample("case.txt", case["text"], date.fromisoformat(case["as_of"])), events)
        cited = [f"{c.law} {c.article}" if c.kind == "statute" else getattr(c, "number", "") for c in result.citations]
        codes = {str(finding.code) for finding in result.findings}
        errors = {str(finding.code) for finding in result.findings if finding.severity is Severity.ERROR}
        if (
            cited != case["citations"]
            or not errors <= set(case["findings"]) <= codes
            or codes & {*case.get("never", ())}
        ):
            failed.append(case["id"])
    print(f"Known cases: {len(cases) - len(failed)} of {len(cases)}", *failed)


def judged(source: LawSource, pair: Pair) -> tuple[bool, list[Finding]]:
    """Whether the fault is found, and what its twin raises: anything above a note, or the same code."""
    events = [pair.event] if pair.event else []
    faulty = run(source, Sample("opinion.md", pair.faulty, pair.as_of), events, pair.facts).findings
    clean = run(source, Sample("opinion.md", pair.clean, pair.clean_as_of or pair.as_of), (), pair.facts).findings
    least = Severity.NOTE if pair.code == "AMENDED_SINCE" else None
    found = any(each.code is pair.code and (each.severity is not Severity.NOTE or least) for each in faulty)
    return found, [each for each in clean if each.severity is not Severity.NOTE or each.code is pair.code]


def planted(source: LawSource, data: Path, laws: Sequence[str], seed: int, size: int, *, verbose: bool) -> None:
    chance = Random(seed)
    kinds = (
        statutes.Planter(source, articles(source, laws), chance).kinds() | others.Planter(source, data, chance).kinds()
    )
    print(f"\n{'Planted fault':<28}{'pairs':>6}{'found':>9}{'twins clean':>13}")
    twins = Counter[bool]()
    for kind, generate in kinds.items():
        pairs = list(generate())
        pairs = chance.sample(pairs, min(size, len(pairs)))
        results = [judged(source, pair) for pair in pairs]
        found, clean = sum(hit for hit, _ in results), sum(not raised for _, raised in results)
        twins.update(not raised for _, raised in results)
        print(f"{kind:<28}{len(pairs):>6}{found / len(pairs):>9.1%}{clean / len(pairs):>13.1%}")
        for pair, (hit, raised) in zip(pairs, results, strict=True) if verbose else ():
            if not hit:
                print(f"    missed on {pair.as_of}: {pair.faulty!r}")
            for finding in raised:
                print(f"    accused: {pair.clean!r}\n        {finding.message}")
    print(f"All twins: {twins[True]:,} of {twins.total():,} raise nothing ({twins[True] / twins.total():.2%})")


def real(source: LawSource, title: str, samples: Sequence[Sample], *, verbose: bool) -> None:
    results = [run(source, sample) for sample in samples]
    citations = sum(len(result.citations) for result in results)
    counts = Counter((str(each.severity), str(each.code)) for result in results for each in result.findings)
    errors = sum(count for (severity, _), count in counts.items() if severity == Severity.ERROR)
    print(
        f"\n{len(samples)} {title}: {citations:,} citations, {errors} errors ({100 * errors / citations:.2f} per 100)"
    )
    for (severity, code), count in sorted(counts.items()):
        print(f"  {severity:<8}{code:<22}{count:>5}")
    for sample, result in zip(samples, results, strict=True) if verbose else ():
        for finding in result.findings:
            if finding.severity is not Severity.NOTE and finding.code not in ("UNVERIFIED", "VERSION_UNCERTAIN"):
                print(f"    {sample.name} {finding.locator}: {finding.message}\n        {finding.text[:200]}")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--development", action="store_true", help="plant in the laws that the rules were written on")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--pairs", type=int, default=300, help="of each kind, at most")
    parser.add_argument("--verbose", action="store_true", help="print each miss, and each finding in real text")
    options = parser.parse_args()
    data, verbose = options.data, options.verbose
    with library_file(data, options.library) as library:
        source = open_library(library)
        known_cases(source, data.parent / "cases" / "citations.jsonl")
        laws = DEVELOPMENT if options.development else HELD_OUT
        planted(source, data, laws, options.seed, options.pairs, verbose=verbose)
        real(source, "decisions", list(decisions(data)), verbose=verbose)
        real(source, "replies", list(replies(data)), verbose=verbose)


if __name__ == "__main__":
    main()
