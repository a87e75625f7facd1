"""When the moderator is called. Without a trigger there is none."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass

from evaluator.core.types import Text
from evaluator.panel.records import Sheet, VerifierFlag
from evaluator.panel.scoring import axis_weights, median_sheet
from evaluator.panel.verifier import UNTRACEABLE

AXIS_SPREAD = 0.25
"""Of the axis's weight."""
TOTAL_RANGE = 10


@dataclass(frozen=True)
class Situation:
    sheets: Sequence[Sheet]
    flags: Sequence[VerifierFlag]
    gold_candidate: bool
    forced: bool


@dataclass(frozen=True)
class Trigger:
    title: Text
    fires: Callable[[Situation], bool]


def _spread(values: Sequence[float]) -> float:
    return round(max(values) - min(values), 2)


def _axis_spread(now: Situation) -> bool:
    weights = axis_weights(now.sheets[0].checks)
    return any(_spread([s.axes[axis] for s in now.sheets]) > AXIS_SPREAD * weight for axis, weight in weights.items())


def _conflict(view: Callable[[Sheet], Hashable]) -> Callable[[Situation], bool]:
    return lambda now: len({view(sheet) for sheet in now.sheets}) > 1


def _median_alone(now: Situation) -> bool:
    median = median_sheet(now.sheets)
    others = [sheet for sheet in now.sheets if sheet is not median]
    return any(
        mark.critical and all(other.checks[index].flag != mark.flag for other in others)
        for index, mark in enumerate(median.checks)
    )


TRIGGERS: Mapping[str, Trigger] = {
    "AXIS_SPREAD": Trigger(
        Text(ko="한 영역의 점수 차가 배점의 25%를 넘음", en="An axis is spread over 25% of its weight"),
        _axis_spread,
    ),
    "TOTAL_RANGE": Trigger(
        Text(ko="총점 차가 10점을 넘음", en="The totals range over 10 points"),
        lambda now: _spread([sheet.score for sheet in now.sheets]) > TOTAL_RANGE,
    ),
    "EVALUABILITY_CONFLICT": Trigger(
        Text(ko="평가 가능성에 관한 불일치", en="A conflict on evaluability"),
        _conflict(lambda sheet: sheet.evaluable),
    ),
    "AUTHORITY_CONFLICT": Trigger(
        Text(ko="핵심 근거에 관한 불일치", en="A conflict on a central authority"),
        _conflict(lambda sheet: frozenset((*sheet.central_authorities, *sheet.missing_authorities))),
    ),
    "CRITICAL_ISSUE_CONFLICT": Trigger(
        Text(ko="중대 쟁점에 관한 불일치", en="A conflict on a critical issue"),
        _conflict(lambda sheet: frozenset(sheet.critical_issues)),
    ),
    "MEDIAN_ALONE": Trigger(
        Text(ko="중요 항목에서 중앙값 채점자만 달리 판단", en="The median grader is alone on a critical check"),
        _median_alone,
    ),
    "VERIFIER_SIGNAL": Trigger(
        Text(ko="검증자의 지적", en="The verifier's signal"),
        lambda now: any(flag.status == "WARN" and flag.code != UNTRACEABLE for flag in now.flags),
    ),
    "GOLD_CANDIDATE": Trigger(
        Text(ko="조정만 남은 Gold 후보", en="A Gold candidate that lacks nothing else"),
        lambda now: now.gold_candidate,
    ),
    "FORCED": Trigger(Text(ko="--force-moderator 지정", en="--force-moderator"), lambda now: now.forced),
}


def moderator_triggers(situation: Situation) -> tuple[str, ...]:
    return tuple(code for code, trigger in TRIGGERS.items() if trigger.fires(situation))
