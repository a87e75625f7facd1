"""The drafts on which the support check is fitted and measured, and their twins of the kinds that it should catch."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from draft_twins import inspected, sound_opinions, twins

from evaluator.checks.result import Inspection
from evaluator.documents.reader import parse_document
from evaluator.law.source import LawSource

DRAFTS = Path(__file__).with_name("drafts")
NOT_FITTED_ON = (DRAFTS / "proofreading", DRAFTS / "held-out")
WRONG_AUTHORITY = ("wrong_provision", "unrelated_decision")
KINDS = (*WRONG_AUTHORITY, "reversed", "wrong_figure")

_CHOICE = re.compile(r"\{(?P<sound>[^|]*)\|(?P<mark>[#@]?)(?P<faulty>[^}]*)\}")
_MARKED_KINDS = {"": "reversed", "#": "wrong_figure", "@": "wrong_provision"}
_DECISION = re.compile(r"대법원 \d{4}\..*?(?:판결|결정)")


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


def inspected_sentences(source: LawSource) -> Iterator[InspectedDraft]:
    """Each line of drafts/sentences.txt as a draft. A decision's twin cites that of a line far from it."""

    def read(line: str) -> Inspection:
        text = _CHOICE.sub(r"\g<sound>", line)
        return inspected(parse_document(f"기준일: 2026. 3. 2.\n\n{text}".encode(), "draft.md"), source)

    lines = [line for line in (DRAFTS / "sentences.txt").read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    decisions = _DECISION.findall("\n".join(lines))
    for number, line in enumerate(lines, start=1):
        texts = [
            (_MARKED_KINDS[each["mark"]], line.replace(each[0], each["faulty"])) for each in _CHOICE.finditer(line)
        ]
        if number % 2 and _DECISION.search(line):
            texts.append(("unrelated_decision", _DECISION.sub(decisions[(number + 20) % len(decisions)], line)))
        name = f"sentence{number:03}"
        yield InspectedDraft(name, read(line), [InspectedTwin(f"{name}-{kind}", kind, read(t)) for kind, t in texts])
