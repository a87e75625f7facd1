"""Thresholds, fitted check by check. An opinion is always marked with thresholds that were fitted without it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from evaluator.quality.qualification.probes import Probe, ProbeSet

_LEAST_AREA = 0.75
"""Under the ROC curve."""


class ProbeAnswer(NamedTuple):
    flag: int
    log_odds: float | None = None
    """`None` where no threshold can move the flag."""

    @property
    def strength(self) -> float:
        return (math.inf if self.flag else -math.inf) if self.log_odds is None else self.log_odds


def fit_threshold(ones: Sequence[float], zeros: Sequence[float]) -> float | None:
    """The cut with the best balanced accuracy, between the log-odds that deserve a 1 and those that deserve a 0.

    Of equally good cuts it takes the one nearest to the middle of the two means. It needs both kinds.
    """
    if not ones or not zeros:
        return None
    middle = (fmean(ones) + fmean(zeros)) / 2

    def merit(cut: float) -> tuple[float, float]:
        right = fmean(each > cut for each in ones) + fmean(each <= cut for each in zeros)
        return round(right, 9), -abs(cut - middle)

    cuts = [(low + high) / 2 for low, high in pairwise(sorted({*ones, *zeros}))]
    return round(max(cuts, key=merit), 3) if cuts else None


def is_weak(ones: Sequence[float], zeros: Sequence[float]) -> bool:
    """The log-odds tell the two kinds apart so poorly that the best cut would accuse many sound texts."""
    return bool(ones and zeros) and fmean(one > zero for one in ones for zero in zeros) < _LEAST_AREA


class RoleFit:
    """One role's answers to the probes, and the thresholds that follow from them."""

    def __init__(self, probes: ProbeSet, answers: Mapping[Probe, ProbeAnswer]) -> None:
        self.answers, self._merits = answers, probes.merits
        self._samples: dict[str, list[tuple[str, bool, float]]] = defaultdict(list)
        for probe in (*probes.clean, *probes.every_planted):
            if (answer := answers.get(probe)) and answer.log_odds is not None:
                deserves_one = probe.passes == (probe.check in self._merits)
                self._samples[probe.check].append((probe.family, deserves_one, answer.log_odds))
        self._fitted: dict[str | None, dict[str, float]] = {}

    def thresholds(self, without: str | None = None) -> dict[str, float]:
        """By check; fitted on every opinion, or on all but one."""
        if without not in self._fitted:
            self._fitted[without] = dict(self._fit(without))
        return self._fitted[without]

    def margin(self, probe: Probe) -> float:
        """Above 0 is a 1."""
        return self.answers[probe].strength - self.thresholds(probe.family).get(probe.check, 0.0)

    def passes(self, probe: Probe) -> bool:
        return (self.margin(probe) > 0) == (probe.check in self._merits)

    def ranks_worse(self, sound: Probe, twin: Probe) -> bool:
        before, after = self.answers[sound].strength, self.answers[twin].strength
        return after < before if sound.check in self._merits else after > before

    def _fit(self, without: str | None) -> Iterator[tuple[str, float]]:
        for check, samples in self._samples.items():
            ones, zeros = ([x for f, one, x in samples if f != without and one == wanted] for wanted in (True, False))
            if is_weak(ones, zeros):  # Then it is set where it deducts from no sound text.
                yield check, round(min(ones) - 0.01 if check in self._merits else max(zeros) + 0.01, 3)
            elif (threshold := fit_threshold(ones, zeros)) is not None:
                yield check, threshold
