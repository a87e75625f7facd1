"""Whether a stated day follows from one start and one period, and the working that shows it."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from functools import cached_property

from evaluator.checks.figures.periods import DAY, closure, end_of, last_day_before, rolled, shown
from evaluator.checks.proofreading.deadlines.reading import DateRole, StatedPeriod
from evaluator.checks.proofreading.events import day_of
from evaluator.checks.proofreading.figure_index import PlacedFigure
from evaluator.core.types import Text

_START = Text(
    ko="기산: {start}. 첫날은 넣지 않으므로 {first}부터 셉니다(민법 제157조).",
    en="Start: {start}. The first day is left out, so the count begins on {first} (Civil Act art. 157).",
)
_START_COUNTED = Text(ko="기산: {start}부터 첫날을 넣어 셉니다.", en="Start: {start}, which is itself counted.")
_END = Text(
    ko="{period}의 말일: {end}(민법 제159조, 제160조)", en="Last day of {period}: {end} (Civil Act arts. 159 and 160)"
)
_ROLL = Text(
    ko="그날은 {reason}이므로 {last}에 만료합니다(민법 제161조).",
    en="That day is {reason}, so the period ends on {last} (Civil Act art. 161).",
)
_EVENT = Text(
    ko="기준: {start}. 그날은 넣지 않고 전날부터 거꾸로 셉니다(민법 제157조).",
    en="Counted back from {start}, which is itself left out (Civil Act art. 157).",
)
_FREE = Text(
    ko="{period}의 첫날은 {first}이므로, 그 전날인 {last}이 마지막 날입니다.",
    en="The {period} begin on {first}, so the last day is the one before: {last}.",
)


class Fit(IntEnum):
    """How a stated day fits a count, from best to worst."""

    RIGHT = 0
    BEFORE_THE_ROLL = 1
    FIRST_DAY_COUNTED = 2
    EVENT_DAY_COUNTED = 3
    EARLY = 4
    LATE = 5


@dataclass(frozen=True)
class DeadlineCount:
    start: PlacedFigure
    period: StatedPeriod

    @cached_property
    def first_day_counted(self) -> bool:
        """The opinion gives the first day of the count itself: `송달 다음 날인 3. 10.부터`."""
        named = self.start.before[-16:].replace(" ", "")
        return any(
            word in named for word in ("다음날", "익일", "이튿날", "첫날을빼고", "초일을빼고")
        ) or self.start.after.startswith((" 0시", " 00:00"))

    @cached_property
    def origin(self) -> date:
        start = day_of(self.start)
        return start.replace(day=monthrange(start.year, start.month)[1]) if self.period.from_month_end else start

    @cached_property
    def end(self) -> date:
        """The period's own last day, before any roll past a holiday."""
        if self.period.backwards:
            return last_day_before(self.origin, self.period.length)
        return end_of(self.origin, self.period.length, first_day_counted=self.first_day_counted)

    @cached_property
    def last_day(self) -> date:
        return self.end if self.period.backwards else rolled(self.end)

    def fit(self, stated: date, role: DateRole) -> Fit:
        if self.period.backwards:
            return self._fit_backwards(stated, role)
        if stated == self.last_day:
            return Fit.RIGHT
        if role in (DateRole.TAKES_EFFECT, DateRole.AFTER) and stated in (
            self.end,
            self.end + DAY,
            self.last_day + DAY,
        ):
            return Fit.RIGHT
        if stated == self.end:
            return Fit.BEFORE_THE_ROLL
        other = end_of(self.origin, self.period.length, first_day_counted=not self.first_day_counted)
        if stated in (other, rolled(other)):
            return Fit.FIRST_DAY_COUNTED
        return Fit.EARLY if stated < self.last_day else Fit.LATE

    def _fit_backwards(self, stated: date, role: DateRole) -> Fit:
        """To act on the working day before a holiday is right too."""
        if stated <= self.end and all(closure(stated + DAY * (n + 1)) for n in range((self.end - stated).days)):
            return Fit.RIGHT
        if stated == self.end + DAY:
            return Fit.EVENT_DAY_COUNTED
        return Fit.EARLY if stated < self.end else Fit.LATE

    @property
    def working(self) -> tuple[Text, ...]:
        start, period, end = self.origin, self.period.placed.figure.text, shown(self.end)
        period += "영업일" * bool(self.period.length.business_days)
        if self.period.backwards:
            return _EVENT.format(start=shown(start)), _FREE.format(period=period, first=shown(self.end + DAY), last=end)
        opening = (_START_COUNTED if self.first_day_counted else _START).format(
            start=shown(start), first=shown(start + DAY)
        )
        steps = (opening, _END.format(period=period, end=end))
        reason = closure(self.end)
        return (*steps, _ROLL.format(reason=reason, last=shown(self.last_day))) if reason else steps
