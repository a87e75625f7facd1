"""`calibration.json`."""

from collections.abc import Mapping
from typing import Literal

from evaluator.core.types import Frozen, Language, Text, joined
from evaluator.panel.result import AxisWeight, JudgeStatus, Mode
from evaluator.reports.batch import BatchProblem

Missing = Literal["no labels", "no runs", "no cases", "one grader", "too few", "no variation"]

FaultKind = Literal["mixed_dates", "unverified_precedent", "wrong_element", "synthetic_as_established"]

FAULTS: Mapping[FaultKind, Text] = {
    "mixed_dates": Text(ko="기준일이 다른 법령 혼용", en="Law of mixed dates"),
    "unverified_precedent": Text(ko="미검증 판례를 사실처럼 제시", en="Unverified precedent stated as fact"),
    "wrong_element": Text(ko="증거와 요건의 잘못된 연결", en="Evidence tied to the wrong element"),
    "synthetic_as_established": Text(ko="가상 사실을 확정 사실로 서술", en="Synthetic facts stated as established"),
}


class Figure(Frozen):
    value: float | None = None
    low: float | None = None
    high: float | None = None
    n: int = 0
    hits: int | None = None
    """Of a rate."""
    missing: Missing | None = None


class Baselines(Frozen):
    """Both are fitted to the very grades that they are held against, which flatters them."""

    constant_mae: Figure
    length_mae: Figure
    length_correlation: Figure


class People(Frozen):
    """On every graded opinion, scored by the machine or not."""

    icc: Figure
    mae: Figure
    """Of one grader against the mean of the others."""
    baselines: Baselines
    variance_between_graders: dict[str, Figure]


class AxisFigures(Frozen):
    mae: Figure
    variance_across_opinions: Figure
    variance_between_graders: Figure


class FaultFigures(Frozen):
    by_machine: Figure
    by_people: Figure
    found: Figure
    """Of the opinions in which people see the fault."""
    false_alarms: Figure


class ModeratorFigures(Frozen):
    stepped_in: Figure
    changed_score: Figure
    mae_before: Figure
    mae_after: Figure
    error_removed: Figure


class Measures(Frozen):
    """Of one mode."""

    runs: int
    scored: int
    judges: tuple[JudgeStatus, ...]
    mae: Figure
    bias: Figure
    """The machine's score less the people's."""
    correlation: Figure
    people_mae: Figure
    baselines: Baselines
    axes: dict[str, AxisFigures]
    omitted_authorities_found: Figure
    omitted_doctrine_found: Figure
    omissions_claimed_wrongly: Figure
    """Of the opinions in which people miss nothing."""
    unsupported_deductions: Figure
    deductions_doubted_by_verifier: Figure
    citation_map_complete: Figure
    gate_agreement: Figure
    moderator: ModeratorFigures
    cost: dict[str, Figure]
    faults: dict[FaultKind, FaultFigures]
    limited_without_outcome: Figure
    """Of the opinions with no recorded outcome that people hold evaluable."""
    limited_for: dict[str, int]
    """What the gate said that those lack."""
    reopened_after_gold: Figure


class Point(Frozen):
    """One opinion's scores."""

    opinion: str
    id: str
    length: int
    graders: int
    people: float | None
    quick: float | None
    ensemble: float | None


class Unread(Frozen):
    file: str
    error: BatchProblem
    wording: Text | None = None
    """The error's message in both languages."""

    @property
    def cause(self) -> Text:
        return self.wording or joined([self.error.message])


class Calibration(Frozen):
    schema_version: Literal[1] = 1
    language: Language
    axis_weights: tuple[AxisWeight, ...]
    people: People
    quick: Measures
    ensemble: Measures
    ensemble_gain: Figure
    """Points of error that the ensemble saves, on the opinions that both modes scored."""
    opinions: tuple[Point, ...]
    notices: tuple[Text, ...]
    unread: tuple[Unread, ...]
    """Runs and rows that no figure counts."""
    written: tuple[str, ...] = ()

    @property
    def modes(self) -> dict[Mode, Measures]:
        return {"quick": self.quick, "ensemble": self.ensemble}
