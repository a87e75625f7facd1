"""What the lawyers have decided about a matter's findings. Nothing is removed: an undoing is recorded too."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, Self

from evaluator.checks.findings import Finding
from evaluator.core.types import Frozen
from evaluator.documents.model import Document
from evaluator.panel.waivers import Waiver, covering


class FindingDecision(Frozen):
    action: Literal["accept", "dismiss"]
    waiver: Waiver
    """Which finding, by whom, when and why. It waives the finding only where that is dismissed."""
    imported_by: str | None = None
    """Who sent the case file that held it, where the app did not witness the decision itself."""
    undone_by: str | None = None
    undone_at: datetime | None = None


class DecisionLog(Frozen):
    schema_version: Literal[1] = 1
    entries: tuple[FindingDecision, ...] = ()

    @property
    def waivers(self) -> tuple[Waiver, ...]:
        return tuple(each.waiver for each in self.entries if each.action == "dismiss" and not each.undone_at)

    def on(self, findings: Sequence[Finding], document: Document) -> dict[int, FindingDecision]:
        """From the index of each finding of this draft to the decision that stands on it. A dismissal goes first."""
        in_force = {each.waiver: each for each in self.entries if not each.undone_at}
        ordered = sorted(in_force, key=lambda waiver: in_force[waiver].action != "dismiss")
        return {index: in_force[waiver] for index, waiver in covering(ordered, findings, document).items()}

    def adding(self, *decisions: FindingDecision) -> Self:
        return self.model_copy(update={"entries": (*self.entries, *decisions)})

    def undoing(self, decision: FindingDecision, by: str) -> Self:
        undone = decision.model_copy(update={"undone_by": by, "undone_at": datetime.now().astimezone()})
        return self.model_copy(update={"entries": tuple(undone if each == decision else each for each in self.entries)})
