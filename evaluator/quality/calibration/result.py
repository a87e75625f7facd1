"""`calibration.json`."""

from typing import Literal

from evaluator.core.types import Frozen, Language, Text
from evaluator.panel.result import AxisWeight, Mode
from evaluator.quality.calibration.figures import Figure
from evaluator.quality.calibration.measures import Measures, People
from evaluator.reports.batch import BatchProblem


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
