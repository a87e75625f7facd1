"""How sure a model was of each flag, from the log-probabilities of its tokens."""

import math
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

OPTIONS_PER_TOKEN = 5
_FLAG = re.compile(r'"flag":([01])')


class DecodedToken(NamedTuple):
    text: str
    options: Mapping[str, float]
    """The log-probability of the likeliest tokens at this step; empty where the grammar left no choice."""


def flag_probabilities(steps: Sequence[DecodedToken]) -> tuple[float, ...]:
    """For each flag, the probability of a 1 against a 0, given the evidence that the model had just written."""
    starts = [0, *accumulate(len(step.text) for step in steps)]
    probabilities = []
    for match in _FLAG.finditer("".join(step.text for step in steps)):
        index = bisect_right(starts, match.start(1)) - 1
        step = steps[index]
        lead = step.text[: match.start(1) - starts[index]]  # The digit may share its token with the colon.
        zero, one = (
            sum(math.exp(logprob) for token, logprob in step.options.items() if token.startswith(lead + digit))
            for digit in "01"
        )
        probabilities.append(round(one / (zero + one), 4) if zero + one else float(match[1]))
    return tuple(probabilities)
