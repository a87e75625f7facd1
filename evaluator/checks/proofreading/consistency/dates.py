"""A day that the opinion gives two dates."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from evaluator.checks.findings import Fault
from evaluator.checks.proofreading.consistency.context import full_name, is_asserted, stems, stems_near, two_values
from evaluator.checks.proofreading.deadlines.reading import DateRole, is_advice, role_of
from evaluator.checks.proofreading.events import EventDates, cell_neighbours, day_of, nearest
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure
from evaluator.checks.proofreading.layout import OpinionLayout
from evaluator.checks.proofreading.typing_slips import is_slip

_NAMES_A_DAY = re.compile(r"[가-힣]{2,}(?:일|일자|기한|시한)$|변제기|만기|이행기")
_TOO_GENERAL = re.compile(
    r"(?:다음|마지막|같은|해당)|^(?:말일|기일|기한|당일|익일|작성일|기산일|만료일|종료일|시행일|공휴일|.요일)$"
)
_REFERS_BACK = re.compile(
    r"(?P<event>(?:(?P<thing>[가-힣]{2,})[을를이가]\s)?(?:[가-힣]+?(?:(?=일인\s|일\s)|[한된신])|[가-힣]*[받맺]은))(?:일인?|\s날인)?\s$"
)
_NAMES_ITS_EVENT = re.compile(
    r"(?:\s?자|의|에?\s(?:이루어진|있었던|있은|열린|한|행한|체결[한된]|맺은))\s(?:(?:본건|이\s사건)\s)?(?P<event>[가-힣]{2,8}?)(?:[은는이가을를의에]|에서)?\s"
)
_BESIDE_AN_EVENT = re.compile(
    r"""에?\s(?:(?:보낸|받은|[가-힣]{2}[한된])\s)?
        (?P<event>[가-힣]{0,4}(?:이사회|총회|계약|처분|통[지보]|해고|사고|내용증명))(?:[은는이가을를의]|에서?|\s결의|\s당시)""",
    re.VERBOSE,
)
_STARTS_A_PERIOD = re.compile(r"(?:으?로)?부터\s(?:\d+\s?(?:일|주|개월|년)[이가을째]|[계기]산)")
_NEAR_DAYS = 31
_MOST_RETOLD = 40


def date_conflicts(
    index: FigureIndex, events: EventDates, layout: OpinionLayout, confirmed: Sequence[PlacedFigure]
) -> Iterator[Fault]:
    """`confirmed` are the deadlines that were worked out and found right."""
    settled = {each.day for each in confirmed}
    first: dict[object, PlacedFigure] = {}
    named: dict[str, dict[object, PlacedFigure]] = defaultdict(dict)
    for each in index.dates:
        first.setdefault(each.day, each)
        if name := _name(each):
            named[name].setdefault(each.day, each)
    accused: set[object] = set()
    for day in reversed(index.dates):
        if day.day in settled or day.day in accused or day.after.startswith("경") or not is_asserted(day):
            continue
        stands_once = index.counts[day.key] == 1
        rivals = [
            *(_same_name(day, named, layout) if stands_once else ()),
            *(_told_earlier(day, events, layout) if first[day.day] is day else ()),
            *(_retold(day, index, events, layout, confirmed) if stands_once else ()),
            *(_tabled(day, index, events) if stands_once else ()),
            *(_counted_from_nowhere(day, index, events, layout) if stands_once else ()),
        ]
        beside = {each.day for each in index.dates_near(day.paragraph.index, day)}
        for other in rivals:
            once = stands_once or index.counts[other.key] == 1
            if once and _is_near(day, other) and other.day not in beside | accused and is_asserted(other):
                accused.add(day.day)
                yield two_values(
                    day.noun if _name(day) else "", (day.figure.text, day.span), (other.figure.text, other.span)
                )
                break


def _name(day: PlacedFigure) -> str:
    """`준공기한`, or the paper in `2025. 8. 22.자 내용증명`."""
    if day.after.startswith("자 "):
        return day.noun and f"자 {day.noun}"
    return full_name(day) if _NAMES_A_DAY.search(day.noun) and not _TOO_GENERAL.search(full_name(day)) else ""


def _is_near(one: PlacedFigure, other: PlacedFigure) -> bool:
    """Within a month, different in the year, month or day alone, or with month and day exchanged."""
    mine, theirs = day_of(one), day_of(other)
    fields = (mine.year != theirs.year) + (mine.month != theirs.month) + (mine.day != theirs.day)
    swapped = (mine.year, mine.month, mine.day) == (theirs.year, theirs.day, theirs.month)
    return mine != theirs and (
        swapped or abs((mine - theirs).days) <= _NEAR_DAYS or (fields == 1 and abs(mine.year - theirs.year) < 2)
    )


def _is_a_slip(one: PlacedFigure, other: PlacedFigure) -> bool:
    return is_slip(f"{one.day:%Y%m%d}", f"{other.day:%Y%m%d}")


def _same_name(
    day: PlacedFigure, named: dict[str, dict[object, PlacedFigure]], layout: OpinionLayout
) -> list[PlacedFigure]:
    values = named.get(_name(day), {})
    if day.after.startswith("자 ") and all(layout.tells_facts(each.paragraph.index) for each in values.values()):
        return []  # The facts may tell of two such papers.
    return list(values.values()) if len(values) == 2 else []


def _told_earlier(day: PlacedFigure, events: EventDates, layout: OpinionLayout) -> list[PlacedFigure]:
    """`처분서를 받은 2026. 3. 8.` takes for told what the facts put on another day."""
    back = _REFERS_BACK.search(day.before[-24:]) or _NAMES_ITS_EVENT.match(day.after)
    if back is None and layout.facts_end is not None and day.paragraph.index > layout.facts_end:
        back = None if layout.is_a_judgment else _BESIDE_AN_EVENT.match(day.after)
    if back is None or re.search(r"지난|경과|되는|다음|후|뒤|늦은|앞선|[을를]\s정한", day.before[-12:]):
        return []
    told = nearest(events.dates_of(back["event"]), day_of(day), _MOST_RETOLD)
    others = [each for each in told if each.day != day.day]
    if back.groupdict().get("thing"):
        others = [each for each in others if back["thing"][-2:] in each.before[-30:] + events.words_of(each)]
    if len({each.day for each in others}) > 1 and len(others) == len(told) - (day in told):
        # Of several such events, the one that is told in the very word, and is a slip away.
        word = back["event"].split()[-1][:2]
        others = [each for each in others if word in events.words_of(each) and _is_a_slip(day, each)]
    return others if len({each.day for each in others}) == 1 and others[0].span < day.span else []


def _tabled(day: PlacedFigure, index: FigureIndex, events: EventDates) -> Iterator[PlacedFigure]:
    """A table's row for 중도금 has one date, and the text pays the 중도금 on another."""
    cell = day.paragraph.paragraph.cell
    if cell is None or day.figure.text != day.paragraph.text:
        return
    grid, row = index.grids[cell[0]], cell_neighbours(index, cell)[1:]
    names = [each for each in row if re.fullmatch("[가-힣 ]{2,8}", each)]
    only_date = len(row) == grid.columns - 1
    for other in nearest(events.all, day_of(day), _MOST_RETOLD) if names and only_date else ():
        if re.match(rf"에?\s{names[0]}[을를\s]", other.after) and index.counts[other.key] == 1:
            yield other


def _counted_from_nowhere(
    day: PlacedFigure, index: FigureIndex, events: EventDates, layout: OpinionLayout
) -> Iterator[PlacedFigure]:
    """A period is counted from a day that the facts lack, a digit away from one of theirs that is never used."""
    late = layout.facts_end is not None and day.paragraph.index > layout.facts_end and not layout.is_a_judgment
    if not (late and _STARTS_A_PERIOD.match(day.after)):
        return
    near = [each for each in nearest(events.all, day_of(day), _MOST_RETOLD) if each is not day]
    if all(abs((day_of(each) - day_of(day)).days) > 1 for each in near):
        told = (each for each in near if layout.tells_facts(each.paragraph.index) and index.counts[each.key] == 1)
        yield from (each for each in told if _is_a_slip(day, each) and day_of(each).month == day_of(day).month)


def _retold(
    day: PlacedFigure, index: FigureIndex, events: EventDates, layout: OpinionLayout, confirmed: Sequence[PlacedFigure]
) -> Iterator[PlacedFigure]:
    """A date of the summary or the analysis that is told nowhere else, though a date near it is, in the same words."""
    sums_up = layout.sums_up(day.paragraph.index)
    if not sums_up and (layout.facts_end is None or day.paragraph.index <= layout.facts_end or layout.is_a_judgment):
        return
    role, own = role_of(index, day), stems_near(day, 4, 5)
    for other in confirmed[:_MOST_RETOLD] if sums_up and (role or day.after.startswith("까지")) else ():
        early = day_of(day) < day_of(other)
        allowed = early and (is_advice(day) or (role in (None, DateRole.ACT_BY) and "야" not in day.after))
        if not allowed and own & stems(
            f"{other.paragraph.text[: other.sentence.end][-300:]} {other.paragraph.paragraph.label}"
        ):
            yield other
    if is_advice(day):
        return
    for other in nearest(events.all, day_of(day), _MOST_RETOLD):
        theirs = stems_near(other, 4, 5)
        shared, told = len(own & theirs), sums_up or layout.tells_facts(other.paragraph.index)
        same_role = other.after[:2] == day.after[:2] or {other.after[:1], day.after[:1]} <= {" ", "에", "자"}
        # What the summary alone tells is likelier a slip: one word in common will do, if one digit differs.
        slip = sums_up and role is not DateRole.ACT_BY and _is_a_slip(day, other)
        alike = shared >= 2 and 2 * shared >= min(len(own), len(theirs))
        if same_role and told and other.paragraph is not day.paragraph and (alike or (slip and shared)):
            yield other
