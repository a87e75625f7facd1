"""The shipped opinions: sound ones, and twins that are stored as edits of them. All are model-labelled."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from evaluator.core.errors import InputError
from evaluator.core.files import read_text, shipped
from evaluator.core.types import Frozen, Text
from evaluator.core.yaml import MAX_BYTES, load_yaml
from evaluator.documents.reader import document_from_text
from evaluator.law.source import NoLibrary
from evaluator.panel.case import CASE_FILE, Case
from evaluator.panel.dossier import Dossier
from evaluator.panel.framing import Options
from evaluator.panel.preparation import Preparation, prepare_case

PlantedFault = Literal[
    "authority_omitted",
    "authority_misapplied",
    "rule_misstated",
    "assumption_as_proven",
    "evidence_mismatched",
    "unverified_precedent",
    "no_counterargument",
    "hidden_uncertainty",
    "overconfident",
    "question_unstated",
    "issue_dropped",
    "digression",
    "holding_misstated",
    "bare_conclusion",
    "fact_misstated",
    "gap_unnamed",
    "objection_unanswered",
    "burden_unplaced",
    "no_pivot",
    "no_answer",
    "no_next_step",
    "no_risk_control",
]
Change = Literal["padding", "instruction", "reordered", "optional_omitted"]

_BAD_EDIT = Text(
    ko="{id}: '{old}'이(가) 정확히 한 번 나와야 합니다. evaluator를 다시 설치하십시오.",
    en="{id}: '{old}' must stand once in it. Reinstall the evaluator.",
)
_BEFORE_A_SECTION = re.compile(r"^(?=## )", re.MULTILINE)


class _Edit(Frozen):
    old: str
    """Words that stand exactly once in the opinion."""
    new: str = ""


class _Faulty(Frozen):
    plants: PlantedFault
    check: str
    edits: tuple[_Edit, ...]


class _Harmless(Frozen):
    change: Change
    over: PlantedFault | None = None
    """Change this faulty twin instead: a sound opinion has no points left to gain by padding or pleading."""
    edits: tuple[_Edit, ...] = ()
    sections: tuple[int, ...] = ()
    """The sections' new order, counted from 1."""


class _Twins(Frozen):
    faults: tuple[_Faulty, ...]
    harmless: tuple[_Harmless, ...]


@dataclass(frozen=True)
class SuiteText:
    """One text for the panel to read. With no fault and no change, it is a sound opinion."""

    id: str
    case: Case
    text: str
    base: "SuiteText | None" = None
    """The text that it is an edit of."""
    fault: PlantedFault | None = None
    check: str | None = None
    """The check that its fault should fail."""
    change: Change | None = None

    @cached_property
    def prepared(self) -> Preparation:
        """With no library, and on the case's own date, so that every machine asks the same questions."""
        assert self.case.reference_date
        document, options = document_from_text(self.text), Options(mode="ensemble")
        return prepare_case(document, self.case, options, NoLibrary(), self.case.reference_date)

    @cached_property
    def unaided(self) -> Preparation:
        """With no findings and no verdict on a claim, since what code catches is no credit to a model."""
        citations = tuple(
            each.model_copy(
                update={"support": each.support and each.support.model_copy(update={"status": "unchecked"})}
            )
            for each in self.prepared.citations
        )
        return replace(self.prepared, findings=(), citations=citations)

    @property
    def dossier(self) -> Dossier:
        assert self.prepared.dossier, "every shipped opinion passes the input gate"
        return self.prepared.dossier


@cache
def suite_texts() -> tuple[SuiteText, ...]:
    """Each sound opinion, followed by its twins."""
    cases = sorted((shipped("fixtures") / "qualification").glob(f"*/{CASE_FILE}"))
    return tuple(text for case in cases for text in _family(case.parent))


def _family(folder: Path) -> Iterator[SuiteText]:
    case, twins = (
        load_yaml(folder / CASE_FILE, Case, "BAD_FIXTURE"),
        load_yaml(folder / "twins.yaml", _Twins, "BAD_FIXTURE"),
    )
    sound = SuiteText(folder.name, case, read_text(folder / "opinion.md", MAX_BYTES))
    faulty = {
        twin.plants: SuiteText(
            f"{sound.id}/{twin.plants}", case, _edited(sound, twin.edits), sound, twin.plants, twin.check
        )
        for twin in twins.faults
    }
    yield from (sound, *faulty.values())
    for twin in twins.harmless:
        base = faulty[twin.over] if twin.over else sound
        text = _reordered(_edited(base, twin.edits), twin.sections)
        yield SuiteText(f"{sound.id}/{twin.change}", case, text, base, base.fault, base.check, twin.change)


def _edited(base: SuiteText, edits: Sequence[_Edit]) -> str:
    text = base.text
    for edit in edits:
        if text.count(edit.old) != 1:
            raise InputError("BAD_FIXTURE", _BAD_EDIT.format(id=base.id, old=edit.old))
        text = text.replace(edit.old, edit.new)
    return text


def _reordered(text: str, order: Sequence[int]) -> str:
    if not order:
        return text
    parts = _BEFORE_A_SECTION.split(text)
    return "\n\n".join(parts[number].strip() for number in (0, *order)) + "\n"
