"""What the moderator is given: the points in dispute, with no word of which grader said what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from evaluator.core.types import Text
from evaluator.panel.dossier import Dossier
from evaluator.panel.items import RubricItem
from evaluator.panel.records import Mark, Sheet, VerifierFlag
from evaluator.panel.scoring import median_sheet
from evaluator.panel.verifier import UNTRACEABLE, position


@dataclass(frozen=True)
class CheckDispute:
    item: RubricItem
    median: Mark
    """The mark that stands unless it is overturned. The model is not shown it."""
    positions: tuple[str, ...]
    """Each distinct reading once, sorted, so that neither their order nor a majority shows."""
    evidence: frozenset[int]
    doubts: tuple[Text, ...]


@dataclass(frozen=True)
class Disputes:
    checks: tuple[CheckDispute, ...]
    authorities: tuple[str, ...]
    """Held by a grader to be needed, though the contract does not require them."""
    evaluability_split: bool


def list_disputes(
    dossier: Dossier,
    items: Sequence[RubricItem],
    sheets: Sequence[Sheet],
    flags: Sequence[VerifierFlag],
    labels: Mapping[str, str],
) -> Disputes:
    """Only what the graders split on, or the verifier flagged."""
    median, checks = median_sheet(sheets), []
    for index, item in enumerate(items):
        marks = [sheet.checks[index] for sheet in sheets]
        doubts = tuple(flag.title for flag in flags if item.id in flag.checks)
        if item.asked and (doubts or len({mark.flag for mark in marks}) > 1):
            positions = tuple(sorted({position(mark, labels) for mark in marks}))
            evidence = frozenset(number for mark in marks for number in mark.evidence)
            checks.append(CheckDispute(item, median.checks[index], positions, evidence, doubts))

    held = [{*sheet.central_authorities, *sheet.missing_authorities} for sheet in sheets]
    doubted = {name for flag in flags if flag.code != UNTRACEABLE for name in flag.authorities}
    disputed = set.union(*held) - set.intersection(*held) | doubted
    authorities = (c.name for c in dossier.candidates if c.name in disputed and c.name not in dossier.required)
    return Disputes(tuple(checks), tuple(authorities), len({sheet.evaluable for sheet in sheets}) > 1)
