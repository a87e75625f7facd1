"""From a claim's scores to its status. Every score and threshold is in log-odds."""

from collections.abc import Mapping
from typing import NamedTuple

from evaluator.checks.result import SupportStatus

DEFAULT_THRESHOLDS: dict[SupportStatus, float] = {"contradicted": 1.0, "unsupported": 1.0, "supported": 1.0}
"""For a profile that `qualify` has not fitted: a reader must be about three to one sure."""


class ClaimScores(NamedTuple):
    """How strongly the readers hold each status. `None` where they were not asked, or gave no answer."""

    contradicted: float | None = None
    unsupported: float | None = None
    supported: float | None = None
    clause: str | None = None
    """The clause that goes against the passage most."""

    def of(self, status: SupportStatus) -> float | None:
        return {"contradicted": self.contradicted, "unsupported": self.unsupported, "supported": self.supported}.get(
            status
        )


def status_of(scores: ClaimScores, thresholds: Mapping[str, float]) -> SupportStatus:
    """A passage on another point contradicts nothing, so that is asked first. Below every threshold is unchecked."""
    order: tuple[SupportStatus, ...] = ("unsupported", "contradicted", "supported")
    for status in order:
        score = scores.of(status)
        if score is not None and score > thresholds.get(status, DEFAULT_THRESHOLDS[status]):
            return status
    return "unchecked"
