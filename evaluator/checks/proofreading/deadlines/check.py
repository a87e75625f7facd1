"""Each stated last day against the starts and periods in reach of it.

A day is right if any fair pairing of a start with a period gives it. It is accused only where the opinion's words tie
it to one pairing: an error if they do so outright, a warning if the start had to be inferred.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cache, cached_property
from itertools import combinations, islice
from typing import NamedTuple

from evaluator.checks.figures.periods import Length, shown
from evaluator.checks.findings import Code, Fault
from evaluator.checks.proofreading.consistency.context import stems
from evaluator.checks.proofreading.deadlines.judging import DeadlineCount, Fit
from evaluator.checks.proofreading.deadlines.reading import (
    DateRole,
    StatedPeriod,
    counted_from,
    is_advice,
    link_between,
    periods_in,
    role_of,
)
from evaluator.checks.proofreading.events import EventDates, day_of, nearest
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure
from evaluator.core.types import Text

_PARAGRAPHS_BACK = 4
_CELLS_BACK = 12
_MOST_PERIODS, _MOST_STARTED = 6, 60
_CHARACTERS_BACK = 700
_JUST_LATE = 3
# The day is set by someone, or moved by something, that the count knows nothing of.
_SET_OTHERWISE = re.compile(
    r"연장[되된하한]|중단(?!의\s효력|\s?효|하|시[키켜]|을\s위)|정지[되된]|유예|불산입.{0,6}기간|제외[하한]|빼[면고]\s(?!세|계산|셈)|부가기간|추가하|지정[하한]|주장"
)
_CONCLUDES = re.compile(r"따라서|그러므로|그래서|그렇다면|결국|즉|늦어도")
_PAST = re.compile(r"[았었였했]")
_AGREED = re.compile(r"(?:까지)?으?로\s(?:정|약정|합의|하[여는고며]|한다)")
_ENDS_A_STRETCH = re.compile(r"까지(?:의|만)\s")
_DAY_OF_AN_EVENT = re.compile(r"[가-힣](?<![기시])(?<!말일)[한된]\s$")
# Any event may be what made someone know.
_IS_KNOWLEDGE = re.compile(r"(?:^|\s)안$|알게|알았")
_KNOWN_AT_ONCE = re.compile(r"([가-힣]{2,})(?:\s당[일시]|일에?|\s?시에?)\s[^.]{0,20}알[았게]")
_MESSAGES = {
    Fit.LATE: Text(
        ko="기한 계산이 맞지 않습니다. 마지막 날은 {last}인데, 그보다 {days}일 늦은 {stated}로 적혀 있습니다.",
        en="The deadline is wrong: the last day is {last}, and {stated} is {days} days late.",
    ),
    Fit.EARLY: Text(
        ko="기한 계산이 맞지 않습니다. 마지막 날은 {last}인데, 그보다 {days}일 이른 {stated}로 적혀 있습니다.",
        en="The deadline is wrong: the last day is {last}, and {stated} is {days} days early.",
    ),
    Fit.BEFORE_THE_ROLL: Text(
        ko="{stated}은 토요일 또는 공휴일입니다. 민법 제161조가 적용되면 기간은 {last}에 만료합니다.",
        en="{stated} is a Saturday or a public holiday. Where Civil Act art. 161 applies, the period ends on {last}.",
    ),
    Fit.FIRST_DAY_COUNTED: Text(
        ko="{stated}은 첫날을 달리 셀 때의 말일입니다. 민법 제157조에 따르면 {last}입니다.",
        en="{stated} treats the first day otherwise. By Civil Act art. 157 the last day is {last}.",
    ),
    Fit.EVENT_DAY_COUNTED: Text(
        ko="{stated}에 하면 그 사이에 기간이 온전히 남지 않습니다. 기간을 다 두려면 {last}까지 하여야 합니다.",
        en="Acting on {stated} does not leave the whole period free. That needs it done by {last}.",
    ),
}


class _Verdict(NamedTuple):
    counted: DeadlineCount
    fit: Fit
    sure: bool


class Deadlines:
    def __init__(self, index: FigureIndex, events: EventDates) -> None:
        self._index, self._events = index, events
        self._periods = cache(lambda paragraph: list(periods_in(index, paragraph)))
        self._days = {placed.day for placed in index.dates}
        self._counted: set[PlacedFigure] = set()
        self.confirmed: list[PlacedFigure] = []
        """The stated last days that were found right, once `faults` has run."""

    def faults(self) -> Iterator[Fault]:
        reached = [(day, self._periods_in_reach(day)) for day in self._index.dates if not day.quoted]
        for day, periods in reached:
            yield from self._judged(day, periods)
        settled = {each.day for each in self.confirmed}
        for day, periods in reached:
            if not periods and day.day not in settled:
                yield from self._judged(day, self._periods_on_its_topic(day))
        known = {each.day for each in self.confirmed}
        yield from filter(None, (self._just_late(day) for day, _ in reached if day.day not in known))

    def _just_late(self, day: PlacedFigure) -> Fault | None:
        """A last day that is given alone, a few days after the end of a period that is worked out nowhere else."""
        if self._index.counts[day.key] > 1 or role_of(self._index, day) is not DateRole.LAST_DAY:
            return None
        unused = (each for _, each in self._started_periods if each.placed not in self._counted and not each.backwards)
        counts = [DeadlineCount(start, each) for each in unused for start in self._starts(each, day)]
        verdict = _best(day, DateRole.LAST_DAY, counts, sure=False)
        if verdict and verdict.fit is Fit.LATE and (day_of(day) - verdict.counted.last_day).days <= _JUST_LATE:
            return self._fault(day, DateRole.LAST_DAY, verdict)
        return None

    def _judged(self, day: PlacedFigure, periods: Sequence[StatedPeriod]) -> Iterator[Fault]:
        linked = next(((each, role) for each in periods[:1] if (role := link_between(each, day))), None)
        role = linked[1] if linked else role_of(self._index, day) if periods else None
        if role and (verdict := self._verdict(day, role, periods, linked[0] if linked else None)):
            self._counted.add(verdict.counted.period.placed)
            if verdict.fit < Fit.EARLY:
                self.confirmed.append(day)
            if fault := self._fault(day, role, verdict):
                yield fault

    def _periods_in_reach(self, day: PlacedFigure) -> list[StatedPeriod]:
        """Those before it, nearest first, with those after it in its sentence in second place."""
        own = self._periods(day.paragraph.index)
        position, sentence = day.figure.start, day.sentence
        near = [each for each in own if position - _CHARACTERS_BACK < each.placed.figure.start < sentence.end]
        before = [each for each in reversed(near) if each.placed.figure.start < position]
        after = [
            each for each in near if each.placed.figure.start > position and not each.placed.before.endswith("까지 ")
        ]
        in_sentence = sum(each.placed.sentence is sentence for each in before)
        found = [*before[:in_sentence], *after, *before[in_sentence:]]
        for paragraph in self._paragraphs_in_reach(day):
            found += reversed(self._periods(paragraph)[-_MOST_PERIODS:])
        return found[:_MOST_PERIODS]

    def _periods_on_its_topic(self, day: PlacedFigure) -> list[StatedPeriod]:
        """A conclusion gives the last day alone. Its period is in a sentence on the same matter, with a named start."""
        if role_of(self._index, day) not in (DateRole.ACT_BY, DateRole.LAST_DAY):
            return []
        own = stems(day.before[-40:] + day.after[:60])
        shared = [(len(own & words), each) for words, each in self._started_periods if each.placed not in self._counted]
        return [each for count, each in sorted(shared, key=lambda each: -each[0])[:_MOST_PERIODS] if count]

    @cached_property
    def _started_periods(self) -> list[tuple[set[str], StatedPeriod]]:
        periods = (
            each for at in range(len(self._index.scan)) for each in self._periods(at) if each.start or each.event
        )
        return [(stems(each.placed.before + each.placed.after), each) for each in islice(periods, _MOST_STARTED)]

    def _paragraphs_in_reach(self, day: PlacedFigure) -> Iterator[int]:
        """The rest of its row; or the few paragraphs above it, up to their heading."""
        paragraphs, own = self._index.scan.document.paragraphs, day.paragraph.index
        if cell := paragraphs[own].cell:
            narrow = self._index.grids[cell[0]].columns <= 3
            for index in (*range(own - 1, max(own - _CELLS_BACK, -1), -1), *range(own + 1, own + 3)):
                other = paragraphs[index].cell if index < len(paragraphs) else None
                if other and other[0] == cell[0] and (other[1] == cell[1] or (narrow and index < own)):
                    yield index
            return
        for index in range(own - 1, max(own - 1 - _PARAGRAPHS_BACK, -1), -1):
            if paragraphs[index].cell:
                return
            yield index
            if paragraphs[index].kind == "heading":
                return

    def _dates_in_reach(self, day: PlacedFigure) -> list[PlacedFigure]:
        paragraphs = (day.paragraph.index, *self._paragraphs_in_reach(day))
        near = (each for index in paragraphs for each in self._index.dates_near(index, day))
        return [each for each in near if each.day != day.day]

    def _verdict(
        self, day: PlacedFigure, role: DateRole, periods: Sequence[StatedPeriod], linked: StatedPeriod | None
    ) -> _Verdict | None:
        if linked and (linked.backwards or not linked.start) and _tells_the_past(day, role, linked):
            return None
        if linked and linked.start:
            return _best(day, role, [DeadlineCount(linked.start, linked)], sure=True)
        own = linked or periods[0]
        alike = [each for each in periods if (each.length, each.backwards) == (own.length, own.backwards)]
        nearby = self._dates_in_reach(day)
        if starts := self._own_starts(own, day):
            counts = [DeadlineCount(start, each) for start in starts for each in (*periods, *_extended(periods))]
            if (fair := _best(day, role, counts, sure=False)) and fair.fit is Fit.RIGHT:
                return fair
            verdict = _best(day, role, [DeadlineCount(start, own) for start in starts], sure=_together(own, day))
            return verdict if verdict and _is_plausible(verdict, day) else None
        named = [DeadlineCount(start, own) for each in alike for start in self._starts(each, day)]
        verdict = _best(day, role, named, sure=linked is not None or _together(own, day))
        if verdict and verdict.fit < Fit.EARLY:
            return verdict
        # Another period, another date close by, or an extension may be what is meant.
        tried = [linked] if linked else [*periods, *_extended(periods)]
        close = [each for each in nearby if each.paragraph is day.paragraph]
        others = [DeadlineCount(start, each) for each in tried for start in (*self._starts(each, day), *close)]
        others += (DeadlineCount(start, each) for each in tried if each.length != own.length for start in nearby)
        if not (verdict and _is_plausible(verdict, day)) or any(_IS_KNOWLEDGE.search(each.event) for each in alike):
            others += (DeadlineCount(start, each) for each in tried for start in self._any_start(each, day))
            guesses = [DeadlineCount(start, own) for start in nearby if not own.start and not (own.event and named)]
            if not (verdict and _is_plausible(verdict, day)):
                verdict = _best(day, role, guesses, sure=False) if linked or _together(own, day) else None
        if (other := _best(day, role, others, sure=False)) and other.fit < Fit.EARLY:
            return other
        return verdict if verdict and _is_plausible(verdict, day) else None

    def _starts(self, period: StatedPeriod, day: PlacedFigure) -> Sequence[PlacedFigure]:
        if period.start:
            return [period.start]
        told = self._events.dates_of(period.event) if period.event else ()
        if (
            not told
            and _IS_KNOWLEDGE.search(period.event)
            and (known := _KNOWN_AT_ONCE.search(day.before) or re.search("(상속|사망)", period.event))
        ):
            told = self._events.dates_of(known[1])
        return [each for each in nearest(told, _rough_start(period, day), 3) if each.day != day.day]

    def _own_starts(self, period: StatedPeriod, day: PlacedFigure) -> Sequence[PlacedFigure]:
        """What the day's own sentence says that it counts from."""
        start = counted_from(self._index, day)
        if isinstance(start, str):
            return self._starts(period._replace(start=None, event=start), day)
        return [start] if start else []

    def _any_start(self, period: StatedPeriod, day: PlacedFigure) -> Sequence[PlacedFigure]:
        return nearest(self._events.all, _rough_start(period, day), 8)

    def _fault(self, day: PlacedFigure, role: DateRole, verdict: _Verdict) -> Fault | None:
        count, fit, sure = verdict
        if (
            fit is Fit.RIGHT
            or (fit is Fit.LATE and role is DateRole.AFTER)
            or (fit <= Fit.EARLY and role is DateRole.WITHIN)
        ):
            return None
        if fit < Fit.EARLY and (
            not sure or role is DateRole.AFTER or count.last_day in self._days or _is_a_term(count)
        ):
            return None
        if fit is Fit.EARLY and role is DateRole.ACT_BY and (is_advice(day) or count.last_day in self._days):
            return None
        if (
            fit is Fit.EARLY
            and count.period.backwards
            and role is DateRole.ACT_BY
            and not link_between(count.period, day)
        ):
            return None
        if (
            role is DateRole.ACT_BY
            and count.period.placed.sentence is not day.sentence
            and _is_another_matter(count, day, fit)
        ):
            return None
        outright = count.period.start is not None and link_between(count.period, day) is not None
        follows = role is DateRole.TAKES_EFFECT and _together(count.period, day) and "확정" not in day.after[:20]
        told = not sure and not follows and _PAST.search(day.after[:40])
        own_event = not link_between(count.period, day) and _DAY_OF_AN_EVENT.search(day.before)
        if not outright and (told or own_event or _AGREED.match(day.after) or _ENDS_A_STRETCH.match(day.after)):
            return None
        doubtful = bool(_SET_OTHERWISE.search(day.before + day.after[:30])) and not outright
        days = abs((day_of(day) - count.last_day).days)
        return Fault(
            Code.DEADLINE_MISMATCH,
            _MESSAGES[fit].format(last=shown(count.last_day), stated=day.figure.text, days=days),
            day.span,
            minor=fit < Fit.EARLY or doubtful,
            partial=not sure,
            working=count.working,
            related=(count.start.span, count.period.placed.span),
        )


def _best(day: PlacedFigure, role: DateRole, counts: Sequence[DeadlineCount], *, sure: bool) -> _Verdict | None:
    stated = day_of(day)
    verdicts = (_Verdict(count, count.fit(stated, role), sure) for count in counts)
    return min(verdicts, key=lambda each: (min(each.fit, Fit.EARLY), abs(each.counted.end - stated)), default=None)


def _tells_the_past(day: PlacedFigure, role: DateRole, period: StatedPeriod) -> bool:
    """`사망하기 8년 전인 2006. 7. 3.` is only roughly so, and is no deadline."""
    rough = role is DateRole.AFTER or re.match(r"\s?(?:이?전|후|뒤)", period.placed.after)
    return bool(rough) and not re.match(r"\s?까지(?!\s사이|의)|이다|입니다|임", day.after)


def _together(period: StatedPeriod, day: PlacedFigure) -> bool:
    """The period stands in the day's sentence, the one before it, or its row."""
    mine, theirs = day.paragraph.paragraph.cell, period.placed.paragraph.paragraph.cell
    if mine and theirs:
        return mine[0] == theirs[0]
    concludes = period.placed.paragraph is day.paragraph and _CONCLUDES.match(day.sentence.text)
    return abs(day.sentence.number - period.placed.sentence.number) <= (3 if concludes else 1)


def _is_plausible(verdict: _Verdict, day: PlacedFigure) -> bool:
    """A slip leaves a day fairly near the right one, or wrong in its year alone. Any other is about something else."""
    count, stated = verdict.counted, day_of(day)
    length = abs((count.end - day_of(count.start)).days)
    on_the_right_side = (stated < day_of(count.start)) == count.period.backwards
    if (stated.month, stated.day) == (count.end.month, count.end.day) and length > 360:
        return on_the_right_side and abs(stated.year - count.end.year) <= max(2, length // 365)
    return on_the_right_side and abs((stated - count.end).days) <= (
        min(max(length, 32), 400) if verdict.sure else min(max(length // 2, 11), 62)
    )


def _is_a_term(count: DeadlineCount) -> bool:
    """A contract's or a sanction's term starts at midnight, and ends on a holiday too."""
    return count.period.placed.after.startswith(("간", " 동안")) or "계약기간" in count.start.before


def _is_another_matter(count: DeadlineCount, day: PlacedFigure, fit: Fit) -> bool:
    """Something to be done before a period ends need have nothing to do with that period."""
    period = count.period.placed
    if fit is not Fit.EARLY or _CONCLUDES.match(day.sentence.text):
        return False
    return _is_a_term(count) or not stems(period.before + period.after) & stems(day.before + day.after)


def _rough_start(period: StatedPeriod, day: PlacedFigure) -> date:
    months, days, business_days = period.length
    length = timedelta(months * 365.25 / 12 + days + business_days * 1.4)
    return day_of(day) + length if period.backwards else day_of(day) - length


def _extended(periods: Sequence[StatedPeriod]) -> Iterator[StatedPeriod]:
    """Two periods, one after the other."""
    for later, first in combinations(periods[:3], 2):
        if not (first.backwards or later.backwards):
            yield first._replace(length=Length(*map(sum, zip(first.length, later.length, strict=True))))
