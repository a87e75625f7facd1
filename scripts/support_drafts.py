"""The drafts on which the support check is fitted and measured, and their twins of the kinds that it should catch."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from evaluator.checks.inspection import inspect
from evaluator.checks.reference_date import choose_reference_date
from evaluator.checks.result import Inspection
from evaluator.documents.reader import parse_document
from evaluator.law.source import LawSource

DRAFTS = Path(__file__).with_name("drafts")
WRONG_AUTHORITY = ("wrong_provision", "unrelated_decision")
KINDS = (*WRONG_AUTHORITY, "reversed", "wrong_figure")


class InspectedTwin(NamedTuple):
    id: str
    kind: str
    inspection: Inspection


class InspectedDraft(NamedTuple):
    name: str
    inspection: Inspection
    twins: list[InspectedTwin]


def json_lines(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()] if path.exists() else []


def inspected_drafts(folder: Path, source: LawSource, *, with_reversals: bool = False) -> Iterator[InspectedDraft]:
    """`with_reversals` adds the twins of drafts/reversals.jsonl, which are for fitting alone."""
    mistakes = json_lines(folder / "mistakes.jsonl") + json_lines(DRAFTS / "reversals.jsonl") * with_reversals
    for path in sorted(folder.glob("*.md")):
        text = path.read_text(encoding="utf-8")
        own = (each for each in mistakes if each["opinion"] == path.name and each["kind"] in KINDS)
        twins = [
            InspectedTwin(each["id"], each["kind"], _inspected(text.replace(each["old"], each["new"], 1), source))
            for each in own
        ]
        yield InspectedDraft(path.name, _inspected(text, source), twins)


def _inspected(text: str, source: LawSource) -> Inspection:
    document = parse_document(text.encode(), "draft.md")
    dated = choose_reference_date(document, flag=None)
    assert dated, "Every draft is dated."
    return inspect(document, as_of=dated[0], source=source, today=dated[0], language="ko")
