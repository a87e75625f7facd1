"""`result.json`. Sentences are given by number; the run folder's document has their text."""

from collections.abc import Iterable
from datetime import date
from typing import Literal

from evaluator.checks.findings import Finding, Severity
from evaluator.checks.reference_date import DateSource
from evaluator.checks.result import CheckedCitation
from evaluator.core.types import Frozen, Language, Text
from evaluator.engines.protocol import Role
from evaluator.engines.provenance import Provenance
from evaluator.law.authority import Receipt, Recheck
from evaluator.panel.case import Fact, Prediction, Scenario
from evaluator.panel.citation_map import CitationMap, Claim
from evaluator.panel.records import Deduction, Mark, Moderation, Remark, Sheet, Verification
from evaluator.panel.telemetry import Telemetry

Mode = Literal["quick", "ensemble"]
InspectionGate = Literal["PASS", "WARN", "FAIL"]
InputGate = Literal["EVALUABLE", "LIMITED", "DEFERRED"]


class JudgeFit(Frozen):
    """What `qualify` has found of these weights on this rubric's checks."""

    source: Literal["qualify", "shipped"]
    """This machine's own qualification, or the one that ships with the profile."""
    thresholds: dict[Role, dict[str, float]]
    """By role and check, the log-odds above which a passage counts as a 1."""
    proven: dict[Mode, tuple[str, ...]]


class JudgeStatus(Frozen):
    """How far the judge can be trusted. A scripted judge is not `live`, and its run is a mock."""

    profile: str
    live: bool
    qualified: bool
    weights_verified: bool
    qualified_on: date | None = None
    proven_checks: tuple[str, ...] | None = None
    """The ids of the rubric's checks on which it has passed `qualify`, in the run's mode."""
    fit: JudgeFit | None = None
    lapsed_on: date | None = None
    """The day of a pass under an earlier method, where there is no qualification under this one."""

    def thresholds_of(self, role: Role) -> dict[str, float]:
        return self.fit.thresholds.get(role, {}) if self.fit else {}

    def proven_in(self, mode: Mode, checks: Iterable[str]) -> tuple[str, ...]:
        """Those of `checks` that are proven. A script that declares itself qualified is proven on all."""
        declared = self.qualified and not self.live and self.fit is None
        return tuple(id for id in checks if declared or (self.fit and id in self.fit.proven.get(mode, ())))

    @property
    def proven(self) -> bool:
        """A script has no weights, and declares whether it is qualified."""
        return self.qualified and (self.weights_verified or not self.live)


class HashedEvidence(Frozen):
    id: str
    title: str
    file: str | None
    supports: tuple[str, ...]
    sha256: str | None


class OpenPoint(Frozen):
    """One of the case's uncertainties. It is bounded if the opinion discloses it and something would settle it."""

    id: str
    text: str
    settled_by: str | None
    disclosed: bool
    bounded: bool
    status: Literal["allowed", "blocking"]


class AxisWeight(Frozen):
    id: str
    title: Text
    points: float


class ScoreRange(Frozen):
    """The score if every unproven check were lost, and if every one were met."""

    low: float
    high: float


class Failure(Frozen):
    role: str
    code: str
    message: str
    wording: Text | None = None
    """`message` in both languages."""

    @property
    def cause(self) -> Text:
        return self.wording or Text(ko=self.message, en=self.message)


class Finalization(Frozen):
    pilot_status: Literal["FINALIZED", "HELD", "INCOMPLETE"]
    gold_eligible: bool
    gold_scope: str | None
    blocked_gold_reasons: tuple[str, ...]
    reopen_conditions: tuple[Remark, ...]
    """One for each reason, with the same code."""


class Result(Frozen):
    schema_version: Literal[1] = 1
    file: str
    mode: Mode
    language: Language
    opinion_sha256: str
    scenario: Scenario
    question: str | None
    jurisdiction: str | None
    reference_date: date | None
    reference_date_source: DateSource | None
    event_dates: tuple[date, ...]
    facts: tuple[Fact, ...]
    evidence: tuple[HashedEvidence, ...]
    prediction: Prediction

    inspection_gate: InspectionGate
    input_gate: InputGate
    to_supply: tuple[Remark, ...]
    """What the input gate lacks."""
    findings: tuple[Finding, ...]
    citations: tuple[CheckedCitation, ...]
    law_current_to: date | None = None
    required_authorities: tuple[str, ...]
    receipts: tuple[Receipt, ...]
    rechecks: tuple[Recheck, ...]
    claims: tuple[Claim, ...]
    citation_map: CitationMap

    graders: tuple[Sheet, ...]
    verifier: Verification | None
    moderator: Moderation | None
    median_grader: str | None
    score: float | None
    score_range: ScoreRange | None = None
    axes: dict[str, float]
    axis_weights: tuple[AxisWeight, ...]
    checks: tuple[Mark, ...]
    """The median grader's sheet, with the moderator's rulings applied."""
    deductions: tuple[Deduction, ...]
    contested: tuple[str, ...]
    """Checks that the graders split on and no moderator settled."""

    uncertainties: tuple[OpenPoint, ...]
    notices: tuple[Text, ...]
    judge: JudgeStatus
    finalization: Finalization
    failure: Failure | None
    provenance: Provenance | None
    """The weights, engine and sampling; absent where a gate held the run before any model."""
    hashes: dict[str, str]
    """Of the rubric, the prompts and the grammars."""
    telemetry: Telemetry

    @property
    def exit_status(self) -> int:
        if self.failure:
            return 3
        return int(any(finding.severity is Severity.ERROR and not finding.waived for finding in self.findings))
