"""The statistics, from SciPy. Each figure has its n and its 95% interval, or says why there is none."""

from collections.abc import Callable, Iterable, Sequence
from typing import SupportsFloat

import numpy as np
from scipy import stats

from evaluator.core.stats import rate
from evaluator.reports.calibration.result import Figure, Missing

FEWEST = 3
"""Opinions that an interval, a correlation or a fitted baseline needs."""
_RESAMPLES = 2000


def share(outcomes: Iterable[bool], otherwise: Missing) -> Figure:
    """With the Wilson interval."""
    counted = list(outcomes)
    found = rate(sum(counted), len(counted))
    return _figure(found.value, found.low, found.high, found.n, found.hits) if counted else Figure(missing=otherwise)


def mean(values: Sequence[float], otherwise: Missing) -> Figure:
    return _bootstrapped(values, np.mean) if values else Figure(missing=otherwise)


def variance(values: Sequence[float], otherwise: Missing) -> Figure:
    if len(values) < 2:
        return _too_few(len(values), otherwise)
    return _bootstrapped(values, lambda sample, axis: np.var(sample, axis=axis, ddof=1))


def mean_error(guesses: Iterable[float], truths: Iterable[float], otherwise: Missing) -> Figure:
    return mean([abs(guess - truth) for guess, truth in zip(guesses, truths, strict=True)], otherwise)


def correlation(xs: Sequence[float], ys: Sequence[float], otherwise: Missing) -> Figure:
    """Pearson's r, with Fisher's interval."""
    if len(xs) < FEWEST:
        return _too_few(len(xs), otherwise)
    if len(set(xs)) == 1 or len(set(ys)) == 1:
        return Figure(n=len(xs), missing="no variation")
    found = stats.pearsonr(xs, ys)
    low, high = found.confidence_interval()
    return _figure(found.statistic, low, high, len(xs))


def constant_error(truths: Sequence[float], otherwise: Missing) -> Figure:
    """The error of giving every opinion the median grade, which no other constant beats."""
    if len(truths) < FEWEST:
        return _too_few(len(truths), otherwise)
    return mean_error([float(np.median(truths))] * len(truths), truths, otherwise)


def line_error(xs: Sequence[float], truths: Sequence[float], otherwise: Missing) -> Figure:
    """The error of a least-squares line."""
    if len(xs) < FEWEST:
        return _too_few(len(xs), otherwise)
    if len(set(xs)) == 1:
        return Figure(n=len(xs), missing="no variation")
    line = stats.linregress(xs, truths)
    return mean_error([line.intercept + line.slope * x for x in xs], truths, otherwise)


def intraclass(table: Sequence[Sequence[float]], otherwise: Missing) -> Figure:
    """Shrout and Fleiss's ICC(2,1) of a row for each opinion and a column for each grader, with their interval."""
    if len(table) < FEWEST:
        return _too_few(len(table), otherwise)
    grades = np.array(table, dtype=float)
    n, k = grades.shape
    if not np.ptp(grades, axis=0).any():
        return Figure(n=n, missing="no variation")
    if not np.ptp(grades, axis=1).any():
        return _figure(1, 1, 1, n)
    # The mean squares of a two-way analysis of variance: between opinions, between graders, and what is left.
    rows, columns = k * grades.mean(axis=1).var(ddof=1), n * grades.mean(axis=0).var(ddof=1)
    error = (grades.size * grades.var() - (n - 1) * rows - (k - 1) * columns) / ((n - 1) * (k - 1))

    def icc(between: float) -> float:
        return float((between - error) / (between + (k - 1) * error + k * (columns - error) / n))

    value = icc(rows)
    if value <= 0:  # The interval's degrees of freedom are not defined.
        return _figure(value, None, None, n)
    of_columns, of_error = k * value * columns, (n * (1 + (k - 1) * value) - k * value) * error
    freedom = (n - 1) * (k - 1) * (of_columns + of_error) ** 2 / ((n - 1) * of_columns**2 + of_error**2)
    low, high = icc(rows / stats.f.ppf(0.975, n - 1, freedom)), icc(rows * stats.f.ppf(0.975, freedom, n - 1))
    return _figure(value, low, high, n)


def _bootstrapped(values: Sequence[float], statistic: Callable[..., SupportsFloat]) -> Figure:
    """Seeded and sorted, so that the same values in any order give the same interval."""
    sample = np.sort(np.array(values, dtype=float))
    value = float(statistic(sample, axis=0))
    if len(sample) < FEWEST:
        return _figure(value, None, None, len(sample))
    found = stats.bootstrap(
        (sample,), statistic, n_resamples=_RESAMPLES, batch=200, vectorized=True, method="percentile", rng=0
    )
    return _figure(value, found.confidence_interval.low, found.confidence_interval.high, len(sample))


def _too_few(n: int, otherwise: Missing) -> Figure:
    return Figure(n=n, missing="too few" if n else otherwise)


def _figure(value: float | None, low: float | None, high: float | None, n: int, hits: int | None = None) -> Figure:
    value, low, high = (
        None if each is None or not np.isfinite(each) else round(float(each), 4) + 0 for each in (value, low, high)
    )
    return Figure(value=value, low=low, high=high, n=n, hits=hits)
