"""What a run cost. It is worked out from the journal's own times, so a replay gives the same figures."""

from collections.abc import Mapping, Sequence

from evaluator.core.types import Frozen
from evaluator.engines.judge import Call


class Stage(Frozen):
    calls: int
    prompt_tokens: int
    cached_tokens: int
    output_tokens: int
    seconds: float
    """The time during which at least one of its requests was in flight."""


class Telemetry(Frozen):
    calls: tuple[Call, ...]
    stages: dict[str, Stage]


def measure(stages: Mapping[str, Sequence[Call]]) -> Telemetry:
    return Telemetry(
        calls=tuple(call for calls in stages.values() for call in calls),
        stages={name: total(calls) for name, calls in stages.items()},
    )


def total(calls: Sequence[Call]) -> Stage:
    return Stage(
        calls=len(calls),
        prompt_tokens=sum(call.prompt_tokens for call in calls),
        cached_tokens=sum(call.cached_tokens for call in calls),
        output_tokens=sum(call.output_tokens for call in calls),
        seconds=round(_busy_seconds(calls), 3),
    )


def _busy_seconds(calls: Sequence[Call]) -> float:
    busy = reached = 0.0
    for start, end in sorted((call.started.timestamp(), call.finished.timestamp()) for call in calls):
        busy += max(0.0, end - max(start, reached))
        reached = max(reached, end)
    return busy
