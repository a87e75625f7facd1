"""An age, a length of service or a term, against the dates that it follows from."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from dateutil.relativedelta import relativedelta

from evaluator.checks.figures.model import Quantity, QuantityKind, WrittenDate
from evaluator.checks.figures.periods import DAY
from evaluator.checks.findings import Code, Fault
from evaluator.checks.proofreading.events import EventDates, day_of, nearest
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure, is_kind
from evaluator.checks.proofreading.implied.operands import figures_before
from evaluator.core.types import Text

_MOST_DATES = 8
_SEVERAL_RANGES = re.compile(r"까지(?:,|와|\s및)\s[^가-힣]+부터[^가-힣]+까지\s(?:총|모두|합계)\s?$")
_TO = re.compile(r"\s?(?:[~∼～–-]|(?:으?로)?부터)\s?(?:[가-힣 ]{1,16}[인일]\s)?")
_THEN_ITS_LENGTH = re.compile(r"(?:까지[의는]?,?)?\s?\(?(?:(?:[가-힣]{0,4}\s?기간[은는인]?|총|만|약|모두)\s?){0,2}")
_IS_THE_LENGTH = re.compile(
    r"간(?!격)|\s?동안|\)|$|이[다고며므]|입니|임|[을를]\s?(?:근[무속로]|재직)|\s?(?:근[무속]|재직)|의\s기간|[분치]"
)
_LENGTH_THEN_DATES = re.compile(r"간?\s?\(")
_SERVICE_BEFORE = re.compile(
    r"(?:근속|재직|계속\s?근로|근무)\s?(?:기간|연수|년수|일수)(?:[은는이인]|\s?[:：])?\s?(?:(?:총|만|약|모두)\s?)?$"
)
_SERVICE_AFTER = re.compile(r"(?:간|\s동안|[을를])?\s?(?:근속|재직|근무)(?:하였|했|한\s(?:뒤|후)|하고\s[사퇴]|하다가)")
_A_THRESHOLD = re.compile(
    r"\s?(?:경|이상|이하|미만|초과|[이을를]?\s?(?:넘|되|지나|경과|초과)|에\s(?:못|미|대하여|달|이[르를])|당|마다|까지|부터|인\s(?:경우|근로자|사람))"
)
_PART_OF_THE_TIME = re.compile(r"휴직|제외|공제|빼[고면]|뺀|중간\s?정산|재입사|합산|단절")
_ELAPSED_AFTER = re.compile(
    r"(?:[이을간]|이나|밖에)?\s(?:지[체연](?:되|하[였여]|했|됐)|남[았아지]|늦[었어게])|에\s불과|\s만에"
)
_ELAPSED_BEFORE = re.compile(
    r"(?:(?:지[체연]|경과|연체|보유|거주|혼인|점유|별거|입원|가입)\s?(?:일수|기간)[은는이]|때까지)\s(?:총\s|모두\s|만\s)?$"
)
_SOME_DAYS = re.compile(r"영업일|근무일|휴일|제외|공제|빼[고면]|뺀|연장|\s중\s")
_BORN_AFTER = re.compile(r"\s?(?:생|출생|에?\s?태어)")
_BORN_BEFORE = re.compile(r"(?:생년월일|출생일)(?:[은이]|\s?[:：])?\s?$")
_AT = re.compile(
    r"(?P<event>[가-힣]{2,8}?)일?\s?(?:당시|시점?|현재|기준)(?:의|에는?)?\s(?:(?:[가-힣]{2,4}의\s)?(?:나이|연령)[은는]?\s)?(?:만\s?)?$"
)

_WRONG_LENGTH = Text(
    ko="기간이 날짜와 맞지 않습니다. {start}부터 {end}까지는 {right}인데 {stated}로 적혀 있습니다.",
    en="The length does not fit its dates: from {start} to {end} is {right}, not {stated}.",
)
_WRONG_AGE = Text(
    ko="나이가 날짜와 맞지 않습니다. {start}생은 {end}에 만 {right}세인데 {stated}로 적혀 있습니다.",
    en="The age does not fit its dates: someone born on {start} is {right} on {end}, not {stated}.",
)
_LENGTH = Text(ko="{years}년 {months}개월 {days}일", en="{years} years, {months} months and {days} days")
_BOTH_ENDS = Text(ko="{start} → {end}: {right}(양 끝 날 산입)", en="{start} → {end}: {right}, with both days counted")


def length_faults(index: FigureIndex, events: EventDates) -> Iterator[Fault]:
    for figures in index.by_paragraph:
        for position, placed in enumerate(figures):
            if placed.quoted or not is_kind(placed, QuantityKind.PERIOD, QuantityKind.AGE):
                continue
            if _A_THRESHOLD.match(placed.after):
                continue
            if is_kind(placed, QuantityKind.AGE):
                fault = _age_fault(placed, figures[max(0, position - 8) : position + 3], events)
            elif _SEVERAL_RANGES.search(placed.before):
                continue
            else:
                fault = _term_fault(
                    placed, figures[max(0, position - 2) : position], figures[position + 1 : position + 3]
                )
                fault = fault or _months_fault(placed, figures[max(0, position - 2) : position])
                fault = fault or _service_fault(placed, events) or _elapsed_fault(placed, index, events)
            if fault:
                yield fault


def _term_fault(length: PlacedFigure, before: Sequence[PlacedFigure], after: Sequence[PlacedFigure]) -> Fault | None:
    """`2024. 3. 1.부터 2026. 2. 28.까지 2년간`, or `2년(2024. 3. 1.~2026. 2. 28.)`. Days are counted elsewhere."""
    if length.quantity.key[1] != "month":
        return None
    if (
        _is_range(before)
        and _THEN_ITS_LENGTH.fullmatch(before[1].words_to(length))
        and _IS_THE_LENGTH.match(length.after)
    ):
        start, end = before
    elif (
        _is_range(after)
        and _LENGTH_THEN_DATES.fullmatch(length.words_to(after[0]))
        and re.match(r"(?:까지)?\)", after[1].after)
    ):
        start, end = after
    else:
        return None
    return None if _fits(length.quantity, day_of(start), day_of(end)) else _wrong_length(length, start, end, sure=True)


def _months_fault(length: PlacedFigure, before: Sequence[PlacedFigure]) -> Fault | None:
    """`2025년 10월분부터 2026년 5월분까지 8개월`."""
    months = [each.figure for each in before if isinstance(each.figure, WrittenDate) and not each.figure.day]
    if len(months) != 2 or length.quantity.unit != "month" or length.quantity.approximate:
        return None
    start, end = months
    ranged = _TO.fullmatch(before[0].words_to(before[1])[:40].removeprefix("분"))
    if not (start.year and end.year and ranged and _IS_THE_LENGTH.match(length.after)):
        return None
    count = (end.year - start.year) * 12 + end.month - start.month + 1
    if not _THEN_ITS_LENGTH.fullmatch(before[1].words_to(length).removeprefix("분")):
        return None
    if count - length.quantity.value in (0, 1) or not count / 2 < length.quantity.value < count * 2:
        return None
    values = {"start": start.text, "end": end.text, "right": Text(ko=f"{count}개월", en=f"{count} months")}
    wording = _WRONG_LENGTH.format(stated=length.figure.text, **values)
    return Fault(Code.FIGURE_MISMATCH, wording, length.span, partial=True, related=(before[0].span, before[1].span))


def _is_range(pair: Sequence[PlacedFigure]) -> bool:
    if len(pair) != 2 or not (pair[0].day and pair[1].day):
        return False
    return pair[0].day < pair[1].day and bool(_TO.fullmatch(pair[0].words_to(pair[1])[:40]))


def _service_fault(length: PlacedFigure, events: EventDates) -> Fault | None:
    if length.quantity.key[1] not in ("month", "day") or (
        re.match(r"\s?\d", length.after) and length.quantity.unit == "day"
    ):
        return None
    if not (_SERVICE_BEFORE.search(length.before[-20:]) or _SERVICE_AFTER.match(length.after)):
        return None
    joined = events.dates_of("입사")
    left = [*events.dates_of("퇴직"), *events.dates_of("해고")] or events.dates_of("사고")
    if len({each.day for each in joined}) != 1 or not left or len(events.all) > 25 * _MOST_DATES:
        return None
    start = joined[0]
    if "각 " in start.after:
        return None
    if any(_fits(length.quantity, day_of(start), day_of(end)) for end in events.all if day_of(end) > day_of(start)):
        return None
    later = [each for each in left if day_of(each) > day_of(start)]
    end = min(later, key=lambda each: abs(each.sentence.number - length.sentence.number), default=None)
    if end is None or not 0.5 < _days(length.quantity) / (day_of(end) - day_of(start)).days < 2:
        return None
    return _wrong_length(length, start, end, sure=start.paragraph is end.paragraph is length.paragraph)


def _elapsed_fault(length: PlacedFigure, index: FigureIndex, events: EventDates) -> Fault | None:
    """`기한은 5. 31.이었으나 7. 15.에 준공하여 45일이 지체되었다`: the time between the two dates in reach."""
    quantity = length.quantity
    if quantity.key[1] not in ("day", "month") or quantity.unit == "week" or re.search(r"[년월]\s?$", length.before):
        return None
    if not (_ELAPSED_AFTER.match(length.after) or _ELAPSED_BEFORE.search(length.before[-14:])):
        return None
    before = figures_before(index, length)
    near = [each for each in before if each.day and each.paragraph is length.paragraph]
    own = [each for each in near if each.sentence is length.sentence]
    # What is left is counted from today, which need not be among the dates.
    dates = sorted(own if len(own) > 1 or "남" in length.after[:6] else near, key=day_of)
    later = length.paragraph.figures_in(length.figure.end, length.sentence.end)
    if len(dates) != 2 or any(isinstance(each, WrittenDate) for each in later) or _SOME_DAYS.search(length.before):
        return None
    start, end = dates
    days, stated = (day_of(end) - day_of(start)).days, _days(quantity)
    if not days / 2 < stated < days * 2 or (quantity.approximate and quantity.unit == "day"):
        return None
    for each in dates:
        for sign in (1, -1):
            others = nearest(events.all, day_of(each) + sign * int(stated) * DAY, 2)
            if any(_fits(quantity, *sorted((day_of(each), day_of(other)))) for other in (*others, *dates)):
                return None
    # Days that are taken off or added are told as a period of their own.
    if any(
        abs(abs(days - stated) - _days(each.quantity)) <= 1 for each in before if is_kind(each, QuantityKind.PERIOD)
    ):
        return None
    return _wrong_length(length, start, end, sure=False)


def _days(length: Quantity) -> float:
    _, unit, count = length.key
    return float(count) * (365.25 / 12 if unit == "month" else 1)


def _fits(length: Quantity, start: date, end: date) -> bool:
    """What is left over may be dropped, or count as a whole month; a whole year only where the length is rough."""
    _, unit, count = length.key
    if count.denominator != 1:
        return abs(_days(length) - (end - start).days) < 31
    if unit == "day":
        return count - (end - start).days in (0, 1)
    whole = (
        not relativedelta(end + DAY, start).days and not length.approximate and (count < 12 or length.unit == "year")
    )
    for stop in (end + DAY,) if whole else (end, end + DAY):
        between = relativedelta(stop, start)
        months = between.years * 12 + between.months
        if length.unit == "year":
            rounded_up = count - months <= (6 if length.approximate else 1) and count > months
            if 0 <= months - count < 12 * length.step or rounded_up:
                return True
        elif count - months in ((-1, 0, 1) if length.approximate else (0, bool(between.days))):
            return True
    return False


def _wrong_length(length: PlacedFigure, start: PlacedFigure, end: PlacedFigure, *, sure: bool) -> Fault:
    between = relativedelta(day_of(end) + DAY, day_of(start))
    right = _LENGTH.format(years=between.years, months=between.months, days=between.days)
    if length.quantity.unit == "day":
        days = (day_of(end) - day_of(start)).days + 1
        right = Text(ko=f"{days:,}일", en=f"{days:,} days")
    values = {"start": start.figure.text, "end": end.figure.text, "right": right}
    return Fault(
        Code.FIGURE_MISMATCH,
        _WRONG_LENGTH.format(stated=length.figure.text, **values),
        length.span,
        minor=bool(_PART_OF_THE_TIME.search(length.before + length.after)),
        partial=not sure,
        working=(_BOTH_ENDS.format(**values),),
        related=(start.span, end.span),
    )


def _age_fault(age: PlacedFigure, near: Sequence[PlacedFigure], events: EventDates) -> Fault | None:
    """The age is held to the day that the text names for it, or else to every date of the opinion."""
    births = [each for each in near if each.day and _is_a_birthday(each)]
    ages = [each for each in near if is_kind(each, QuantityKind.AGE)]
    if len(births) > 1 or len(ages) > 1 or not _AT.search(age.before[-24:]):
        births = [each for each in births if each.sentence is age.sentence]
    if len(births) != 1 or len(events.all) > 25 * _MOST_DATES or re.search("정년|가동|여명|성년", age.before[-14:]):
        return None
    birth = births[0]
    named = _AT.search(age.before[-24:])
    on = [each for each in near if each.day and each is not birth and re.match(r"\)?\s?(?:현재|당시|기준)", each.after)]
    on = on or [each for each in (events.dates_of(named["event"]) if named else ()) if each is not birth]
    days = [each for each in on or events.all if day_of(each) > day_of(birth)]
    exact = age.before.rstrip().endswith("만")
    if not days or any(age.quantity.value in _ages(day_of(birth), day_of(each), exact) for each in days):
        return None
    end = min(days, key=lambda each: abs(relativedelta(day_of(each), day_of(birth)).years - age.quantity.value))
    right = relativedelta(day_of(end), day_of(birth)).years
    if abs(right - age.quantity.value) > 10:
        return None
    wording = _WRONG_AGE.format(start=birth.figure.text, end=end.figure.text, right=right, stated=age.figure.text)
    working = Text(
        ko=f"{birth.figure.text} → {end.figure.text}: 만 {right}세",
        en=f"{birth.figure.text} → {end.figure.text}: {right}",
    )
    return Fault(
        Code.FIGURE_MISMATCH, wording, age.span, partial=not on, working=(working,), related=(birth.span, end.span)
    )


def _is_a_birthday(placed: PlacedFigure) -> bool:
    return bool(_BORN_AFTER.match(placed.after) or _BORN_BEFORE.search(placed.before[-12:]))


def _ages(birth: date, day: date, exact: bool) -> set[int]:
    """The age in full years (만 나이); unless that is asked for, also by calendar years and by the Korean count."""
    years = day.year - birth.year
    return {relativedelta(day, birth).years, *(() if exact else (years, years + 1))}
