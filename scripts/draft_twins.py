"""Sound opinions, and their twins with one mistake each, as a folder's `mistakes.jsonl` describes them."""

import json
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

from evaluator.checks.findings import Finding, Severity
from evaluator.checks.inspection import inspect
from evaluator.checks.reference_date import choose_reference_date
from evaluator.checks.result import Inspection
from evaluator.documents.model import Document
from evaluator.law.source import LawSource


class Twin(NamedTuple):
    id: str
    opinion: str
    """The sound opinion's file name."""
    kind: str
    text: str
    why: str


def sound_opinions(folder: Path) -> dict[str, str]:
    return {
        path.name: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.md")) if path.stem != "README"
    }


def twins(folder: Path) -> Iterator[Twin]:
    sound = sound_opinions(folder)
    for line in (folder / "mistakes.jsonl").read_text(encoding="utf-8").splitlines():
        mistake = json.loads(line)
        text = sound[mistake["opinion"]].replace(mistake["old"], mistake["new"], 1)
        yield Twin(mistake["id"], mistake["opinion"], mistake["kind"], text, mistake["why"])


def inspected(document: Document, source: LawSource) -> Inspection:
    """As `check` would, on the opinion's own date."""
    today = date.today()
    as_of, _ = choose_reference_date(document, flag=None) or (today, None)
    return inspect(document, as_of=as_of, source=source, today=today, language="ko")


def raised(inspection: Inspection) -> list[Finding]:
    return [finding for finding in inspection.findings if finding.severity is not Severity.NOTE]


def new_findings(twin: Inspection, sound: Inspection) -> list[Finding]:
    """The warnings and errors that the twin has and the sound opinion lacks. With any, the mistake is caught."""
    known = {(finding.code, finding.text) for finding in raised(sound)}
    return [finding for finding in raised(twin) if (finding.code, finding.text) not in known]
