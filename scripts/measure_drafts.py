"""How many planted slips `check` finds in whole opinions, by kind and file format, and what it says of the sound ones.

Run it from the checkout, as `PYTHONPATH=. python scripts/measure_drafts.py FOLDER... --library FILE`.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from draft_twins import inspected, new_findings, raised, sound_opinions, twins

from evaluator.checks.findings import Code
from evaluator.checks.result import Inspection
from evaluator.documents.reader import parse_document
from evaluator.law.source import LawSource, open_library
from tests.support.drafts import as_docx, as_hwpx

FORMATS: dict[str, Callable[[str], bytes]] = {"md": str.encode, "docx": as_docx, "hwpx": as_hwpx}
KINDS = ("arithmetic", "deadline", "inconsistent", "placeholder", "doctored_quotation")
CODES = {
    Code.FIGURE_MISMATCH,
    Code.DEADLINE_MISMATCH,
    Code.INCONSISTENT,
    Code.BROKEN_REFERENCE,
    Code.TERM_UNDEFINED,
    Code.PLACEHOLDER,
    Code.QUOTE_MISMATCH,
}
"""Only a proofreading finding counts, so that no slip is caught by luck."""


def measure(folder: Path, suffix: str, source: LawSource, show: bool) -> None:
    def checked(text: str) -> Inspection:
        return inspected(parse_document(FORMATS[suffix](text), f"opinion.{suffix}"), source)

    sound = {name: checked(text) for name, text in sound_opinions(folder).items()}
    false = [(name, each) for name, result in sound.items() for each in raised(result) if each.code in CODES]
    planted: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    for twin in (each for each in twins(folder) if each.kind in KINDS):
        found = any(each.code in CODES for each in new_findings(checked(twin.text), sound[twin.opinion]))
        planted[twin.kind] += 1
        caught[twin.kind] += found
        if show and not found:
            print(f"  missed {twin.id}: {twin.why}")
    for name, finding in false if show else ():
        print(f"  false in {name}: {finding.code} {finding.text!r} {finding.message}")
    kinds = ", ".join(f"{kind} {caught[kind]}/{planted[kind]}" for kind in KINDS)
    print(f"{folder} .{suffix}: {caught.total()}/{planted.total()} ({kinds}); {len(false)} false in {len(sound)} sound")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="each with opinions and a mistakes.jsonl")
    parser.add_argument("--library", type=Path, required=True, help="it must hold the law that the opinions quote")
    parser.add_argument("--format", action="append", choices=FORMATS, help="default: all")
    parser.add_argument("--show", action="store_true", help="print each miss and false warning")
    options = parser.parse_args()
    source = open_library(options.library)
    for folder in options.folders:
        for suffix in options.format or FORMATS:
            measure(folder, suffix, source, options.show)


if __name__ == "__main__":
    main()
