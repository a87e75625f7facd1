"""What each role leaves on the record."""

from collections.abc import Mapping
from typing import Literal, Self

from evaluator.core.types import Frozen, Language, Text
from evaluator.engines.protocol import Role
from evaluator.law.authority import Marker
from evaluator.panel.rubric import Kind, Letter

Bit = Literal[0, 1]
ModeratorKind = Literal["full", "lite"]

GRADERS: Mapping[Letter, Role] = {"A": Role.GRADER_A, "B": Role.GRADER_B, "C": Role.GRADER_C}


class Remark(Frozen):
    """Something for a person to know or do. `message` is `wording` in the run's language."""

    code: str
    message: str
    wording: Text

    @classmethod
    def of(cls, code: str, wording: Text, language: Language) -> Self:
        return cls(code=code, message=wording[language], wording=wording)


class Pointing(Frozen):
    """A model's answer to one question: a flag, and the numbers that show it."""

    flag: Bit = 0
    evidence: tuple[int, ...] = ()
    probability: float | None = None
    """Of a 1."""
    reason: str = ""
    """Code's grounds, or the model's short analysis. It is only ever displayed."""
    log_odds: float | None = None
    """Of a 1, for the passage that came nearest to one. The flag compares it with the check's threshold."""
    unasked: int | None = None
    """The passages that code located and the profile's budget left unasked."""


class Mark(Pointing):
    """One line of a grader's sheet."""

    id: str
    """The check's id, with its subject where it has one: `uses_authority[민법 제390조]`."""
    axis: str
    title: Text
    subject: str | None
    kind: Kind
    critical: bool
    points: float
    passed: bool
    """A 1 on a merit, or a 0 on a fault."""
    by: Literal["code", "model"] | None = None
    proven: bool | None = None
    """Whether the judge has passed `qualify` on this check. `None` where code settles it whatever the judge."""


class Sheet(Frozen):
    id: Letter
    perspective: str
    score: float
    axes: dict[str, float]
    checks: tuple[Mark, ...]
    critical_issues: tuple[str, ...]
    """Ids of its own deductions that it holds to be critical."""
    central_authorities: tuple[str, ...]
    missing_authorities: tuple[str, ...]
    evaluable: bool


class Deduction(Frozen):
    """Points lost. A merit that is missing has no locator."""

    check: str
    axis: str
    title: Text
    subject: str | None
    points: float
    locator: str | None
    sentence: int | None
    text: str | None
    reason: str
    contested: bool


class ChecklistEntry(Pointing):
    """One entry of the verifier's blind checklist."""

    title: Text
    authorities: tuple[str, ...] = ()


class VerifierFlag(Frozen):
    """A doubt that the verifier raised, or a failure that code found."""

    code: str
    title: Text
    status: Literal["WARN", "FAIL", "CLOSED"]
    closed_by: Literal["citation_map", "moderator"] | None = None
    checks: tuple[str, ...] = ()
    authorities: tuple[str, ...] = ()
    evidence: tuple[int, ...] = ()
    probability: float | None = None
    reason: str = ""


class Verification(Frozen):
    checklist: dict[str, ChecklistEntry]
    flags: tuple[VerifierFlag, ...]
    status: Literal["PASS", "WARN", "FAIL"]


class Ruling(Pointing):
    """The moderator's word on a check, or on whether an authority is needed."""

    check: str | None = None
    authority: str | None = None
    outcome: Literal["upheld", "overturned", "optional"]
    """For a check, against the median grader's mark."""


class SourceRecheck(Pointing):
    """A required receipt, reread against the opinion. A 1 points to where they differ."""

    authority: str
    receipt_id: str


class Moderation(Frozen):
    kind: ModeratorKind
    triggers: tuple[str, ...]
    rulings: tuple[Ruling, ...]
    source_recheck: tuple[SourceRecheck, ...]
    limitations: tuple[Remark, ...]
    marker: Marker | None = None
