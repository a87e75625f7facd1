"""How sure a model was of each flag, as log-odds, from the log-probabilities of its tokens."""

import math
import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

OPTIONS_PER_TOKEN = 20
"""The most that a vLLM server gives by default."""
_MASKED = -9999
"""What vLLM gives for a token that the grammar forbids."""
_FLAG = re.compile(r'"flag":([01])')


class DecodedToken(NamedTuple):
    text: str
    options: Sequence[tuple[str, float]]
    """The likeliest tokens at this step, each with its log-probability. Two tokens may have the same text."""


def flag_log_odds(steps: Sequence[DecodedToken]) -> tuple[float | None, ...]:
    """For each `"flag":` in the reply, the log-odds of a 1 against a 0, given what the model had just written."""
    starts = [0, *accumulate(len(step.text) for step in steps)]

    def at(place: int) -> float | None:
        index = bisect_right(starts, place) - 1
        lead = steps[index].text[: place - starts[index]]  # The digit may share its token with the colon.
        return _log_odds(steps[index], lambda token, digit: token.startswith(lead + digit), "1", "0")

    return tuple(at(match.start(1)) for match in _FLAG.finditer("".join(step.text for step in steps)))


def yes_log_odds(first: DecodedToken) -> float | None:
    """The log-odds of `Yes` against `No`, from the reply's first token."""
    return _log_odds(first, lambda token, word: bool(token) and word.startswith(token), "Yes", "No")


def probability_of(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def log_sum(logs: Sequence[float]) -> float:
    """The logarithm of the sum of the numbers whose logarithms are `logs`."""
    top = max(logs)
    return top + math.log(sum(math.exp(each - top) for each in logs))


def _log_odds(step: DecodedToken, spells: Callable[[str, str], bool], one: str, zero: str) -> float | None:
    """`None` where the engine reported no token for one of the two answers."""
    ones, zeros = (
        [logprob for token, logprob in step.options if logprob > _MASKED and spells(token, answer)]
        for answer in (one, zero)
    )
    return log_sum(ones) - log_sum(zeros) if ones and zeros else None
