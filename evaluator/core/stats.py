"""A rate never travels without its sample size and its interval."""

from evaluator.core.types import Frozen


class Rate(Frozen):
    """`hits` out of `n`, with the 95% Wilson interval. With no sample there is no value."""

    hits: int
    n: int
    value: float | None = None
    low: float | None = None
    high: float | None = None

    def __str__(self) -> str:
        if self.value is None:
            return "– (n=0)"
        return f"{self.value:.1%} ({self.low:.1%}–{self.high:.1%}, n={self.n})"


def rate(hits: int, n: int) -> Rate:
    if n == 0:
        return Rate(hits=0, n=0)
    from scipy.stats import binomtest

    interval = binomtest(hits, n).proportion_ci(method="wilson")
    return Rate(hits=hits, n=n, value=hits / n, low=float(interval.low), high=float(interval.high))
