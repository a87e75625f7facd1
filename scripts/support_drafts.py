"""The drafts on which the support check is fitted and measured, and their twins of the kinds that it should catch."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from draft_twins import inspected, sound_opinions, twins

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

    def read(text: str) -> Inspection:
        return inspected(parse_document(text.encode(), "draft.md"), source)

    planted, more = list(twins(folder)), json_lines(DRAFTS / "reversals.jsonl") * with_reversals
    for name, text in sound_opinions(folder).items():
        texts = [(each.id, each.kind, each.text) for each in planted if each.opinion == name and each.kind in KINDS]
        texts += [
            (each["id"], each["kind"], text.replace(each["old"], each["new"]))
            for each in more
            if each["opinion"] == name
        ]
        yield InspectedDraft(name, read(text), [InspectedTwin(id, kind, read(twin)) for id, kind, twin in texts])
