"""The parts of a deadline as an opinion words them: the stated last day, the period, and where that starts."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from evaluator.checks.figures.model import Quantity, QuantityKind, WrittenDate
from evaluator.checks.figures.periods import Length
from evaluator.checks.proofreading.events import cell_neighbours
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure

_LONGEST = Length(months=1200, days=36_500, business_days=400)


class DateRole(Enum):
    """What the opinion says of a date."""

    LAST_DAY = auto()
    """The period ends on it."""
    ACT_BY = auto()
    """Something must be done by it."""
    TAKES_EFFECT = auto()
    """Something follows from the period's end, on its last day or at the start of the next."""
    WITHIN = auto()
    """It is some day inside the period."""
    AFTER = auto()
    """It is some day after the period."""


class StatedPeriod(NamedTuple):
    placed: PlacedFigure
    length: Length
    backwards: bool
    start: PlacedFigure | None
    """The date written right before it: `2026. 3. 9.부터 3개월`."""
    event: str
    """The start as it is named: `판결서가 송달된`, `출고`."""
    from_month_end: bool = False
    """It runs from the last day of the start's month, as tax returns do."""


# What stands between a start and its period.
_FROM = r"""(?:\s?(?:0|00|24)시)?(?:\)|의?\s?(?:다음\s?날|익일|이튿날))?\s?
    (?:(?:으?로)?부터(?:는|\s(?:기산|계산|역산|진행|시작|셈)(?:하여|해서?|하면|되어|하는)|\s(?:세어|세면|따져))?|에서
      |[을를]\s(?:기산일|기산점|기준|시작일|첫날)으?로(?:\s하여|\s하면|\s삼아)?|\s?기준(?:으로)?|이?후|뒤|[+＋]),?\s?
    (?:[가-힣 ]{0,16}(?:기간|시효|기한)인?\s)?(?:만\s?|다시\s|적어도\s|최소\s)?"""
_FROM_A_DATE = re.compile(_FROM, re.VERBOSE)
_BEFORE_A_DATE = re.compile(r"\)?(?:의|보다|(?:으?로)?부터|에서)?\s?(?:(?:역산|소급)하여\s|적어도\s|최소\s)?")
_FROM_AN_EVENT = re.compile(
    rf"(?P<event>(?:[가-힣]+\s){{0,3}}[가-힣]+?)(?:\s?(?:날|때|시점|당일)|일자?|시|\s)\(?(?:{_FROM})$", re.VERBOSE
)
_BEFORE_AN_EVENT = re.compile(r"(?P<event>[가-힣]+?)(?:\s?날|일)?(?:의|보다|(?:으?로)?부터)?\s(?:적어도\s|최소\s)?$")
_BACKWARDS = re.compile(r"(?:간의?)?\s?(?:이상\s)?(?:이?전(?![부액체문])|앞[서선])")
_NO_TIME_LIMIT = re.compile(
    r"\s?(?:[분치차]|당|씩|마다|이?[하상]의\s(?:징역|금고)|평균|통상|\d|[x×*/÷]|[이을]?\s?(?:모자|부족|늦|넘게))"
)
_NO_TIME_LIMIT_BEFORE = re.compile(r"(?:매|[x×*/÷]|징역|근속|잔여|연차|휴가[는가]?)\s?$")
_MONTH_END = re.compile(r"[이가]\s속(?:하는|한)\s[달월]의?\s말일(?=로?부터\s?$)")
_BUSINESS_DAYS = re.compile(r"\s?(?:영업|근무|거래)일")

# What stands between a period and a date that it leads to.
_DAY_IS = r"(?:\s?(?:날|때|시점|날짜|다음\s?날)(?:[은는인이]|,\s즉|\s즉)?)?,?\s?\(?(?:[가-힣]{2,6}일인\s)?"
_OF_TIME = r"(?:간?의?\s?(?:[가-힣]{0,8}\s?(?:기간|시효)))?"
LINKS = (
    (
        DateRole.LAST_DAY,
        rf"{_OF_TIME}(?:[이가]|째가?)?\s?(?:되는|만료[되하]는|끝나는|차는|완성되는|의\s말일인|의\s마지막){_DAY_IS}",
    ),
    (
        DateRole.LAST_DAY,
        rf"(?:째|\s?(?:뒤|후|전|이전))(?:인|[은는]|의)?{_DAY_IS}|[을를]\s(?:더한|더하면|세면|계산하면){_DAY_IS}",
    ),
    (DateRole.TAKES_EFFECT, rf"{_OF_TIME}[이가]\s(?:지나는|경과[하되]는|도과[하되]는){_DAY_IS}"),
    (DateRole.AFTER, rf"{_OF_TIME}[이가을]?\s(?:지난|경과[한된]|도과[한된])(?:\s(?:뒤|후)인)?{_DAY_IS}"),
    (DateRole.WITHIN, r"\s?(?:이내|내|안)(?:인|에,?\s즉|,\s즉|에?\s?\()\s?"),
    (DateRole.ACT_BY, r"\s?(?:간|동안)?(?:인|,?\s즉|\s?\(|\s?[→=])\s?"),
)
_LINKS = [(role, re.compile(pattern)) for role, pattern in LINKS]

_LAST_DAY_NAME = (
    r"(?:말일|(?:만료|완성|종료)\s?(?:일|시점)|마감일?|기한|시한|종기|만기일?"
    r"|(?:마지막|끝나는|되는)\s날|기간|시효)"
)
_NAMED_LAST = re.compile(
    rf"{_LAST_DAY_NAME}(?:\([^()]*\))?(?:[은는이인도]|\s?[:：]),?\s?"
    r"(?:[가-힣, ]{0,20}(?:날인|요일인|즉|따라|하여|결국)\s)?$"
)
_LAST_COLUMN = re.compile(r"(?:말일|만료|완성|마감|기한|시한|종기)")
_ENDS = re.compile(
    r"""(?:\s?(?:24시|24:00|자정))?(?:에|자?로|[을를]\s끝으로|\s?[이가]\s?(?:지나[면야]|지남으로써|경과[하함]\w+)|의?\s?경과로써?)?,?\s
        (?:[가-힣]+(?<!므로)(?<!로써)(?<![하되])(?<!하여|되어)\s){0,3}?(?:만료|완성|도과|끝[나납난났]|소멸(?!시효))""",
    re.VERBOSE,
)
_FOLLOWS = re.compile(
    r"""(?:\s?(?:0시|00:00|24시))?(?:에|자?로|부터|\s?[이가]\s?지나[면야])?\s(?:[가-힣]+\s){0,3}?
        (?:효력[이을]\s(?:발생|생[기깁긴겼]|잃)|종료[되됩된됨합한하했]|해지[되됩된됨]|확정[되됩된됨])""",
    re.VERBOSE,
)
_BY = re.compile(r"(?:\s?(?:24시|24:00|자정))?\s?(?:까지|안에|이내에|내에|이?전까지|이\s지나기\s전에)")
_IS_THE_LAST = re.compile(
    rf"\s?[이가]\s(?:[가-힣]+\s){{0,2}}[가-힣]*{_LAST_DAY_NAME}(?:이|입|임)|[을를]\s(?:넘기|도과하|놓치)[면시]"
)
_MUST = re.compile(
    r"(?:이[다고며므었]|입니|임|였|로\s|[.)]|$)|[^.]{0,60}?(?:[여어아해셔내나려]야|면\s[되된됩]|수\s있|가능|필요|여유|남[아았]|십시오|세요|바랍니|할\s것|요망)"
)
_ADVICE = re.compile(
    r"여유|안전|권[하합한고장유]|좋[다겠습을]|바람직|가급적|되도록|미리|보수적|목표|내부|서둘러|앞당|넉넉"
)
_COUNTS_FROM = re.compile(r"로?부터\s(?:계산|기산|따지|따져|세)(?:하?면|하여|해서?|어)?,?\s[가-힣 ]{0,16}$")
_STARTS_A_RANGE = re.compile(r"\s?(?:[~∼～]|(?:으?로)?부터)")


def periods_in(index: FigureIndex, paragraph: int) -> Iterator[StatedPeriod]:
    figures = index.by_paragraph[paragraph]
    for previous, placed in zip([None, *figures], figures, strict=False):
        if (length := _length(placed)) is None:
            continue
        backwards = bool(_BACKWARDS.match(placed.after) or re.search(r"(?:역산|소급)하여\s$", placed.before))
        link = _BEFORE_A_DATE if backwards else _FROM_A_DATE
        lead, month_end = _MONTH_END.subn("", placed.before[-60:])
        if previous and previous.day and link.fullmatch(_MONTH_END.sub("", previous.words_to(placed)[:60])):
            yield StatedPeriod(placed, length, backwards, previous, "", bool(month_end))
        else:
            named = (_BEFORE_AN_EVENT if backwards else _FROM_AN_EVENT).search(lead[-50:])
            yield StatedPeriod(placed, length, backwards, None, named["event"] if named else "", bool(month_end))


def _length(placed: PlacedFigure) -> Length | None:
    figure = placed.figure
    if not isinstance(figure, Quantity) or figure.approximate or figure.value.denominator != 1:
        return None
    _, unit, count = figure.key
    if figure.kind is QuantityKind.NUMBER and _BUSINESS_DAYS.match(placed.after):
        length = Length(business_days=int(count))
    elif unit in ("month", "day") and not (
        _NO_TIME_LIMIT.match(placed.after) or _NO_TIME_LIMIT_BEFORE.search(placed.before[-6:])
    ):
        length = Length(months=int(count)) if unit == "month" else Length(days=int(count))
    else:
        return None
    return length if count and all(mine <= most for mine, most in zip(length, _LONGEST, strict=True)) else None


def link_between(period: StatedPeriod, day: PlacedFigure) -> DateRole | None:
    """What `3개월이 되는 2026. 6. 9.` or the like says of a date that follows its period at once."""
    if period.placed.paragraph is not day.paragraph or not 0 <= day.figure.start - period.placed.figure.end < 50:
        return None
    words = _BUSINESS_DAYS.sub("", period.placed.words_to(day), count=1)
    role = next((role for role, pattern in _LINKS if pattern.fullmatch(words)), None)
    if role is DateRole.ACT_BY and not _BY.match(day.after):
        equated = "=" in words or (words == "인 " and re.match("이다|입니다|임", day.after))
        return DateRole.LAST_DAY if equated else None
    if role is DateRole.WITHIN and _BY.match(day.after):
        return DateRole.ACT_BY
    if role is DateRole.AFTER and (_ENDS.match(day.after) or _FOLLOWS.match(day.after) or _BY.match(day.after)):
        return DateRole.TAKES_EFFECT
    return DateRole.TAKES_EFFECT if role is DateRole.LAST_DAY and "다음" in words else role


def role_of(index: FigureIndex, day: PlacedFigure) -> DateRole | None:
    """What a date's own sentence, or its row and column, say of it."""
    if cell := day.paragraph.paragraph.cell:
        header, *row = cell_neighbours(index, cell)
        names = header if index.grids[cell[0]].columns > 2 and _LAST_COLUMN.search(header) else ""
        names = names or ("" if re.search("기산|시작|기준", header) or not row else row[0])
        if day.figure.start == 0 and _LAST_COLUMN.search(names) and not _STARTS_A_RANGE.match(day.after):
            return DateRole.LAST_DAY
    if _FOLLOWS.match(day.after):
        return DateRole.TAKES_EFFECT
    if _STARTS_A_RANGE.match(day.after) or ends_a_range(day):
        return None
    if _ENDS.match(day.after):
        return (
            DateRole.TAKES_EFFECT
            if re.search("소멸|도과|완성", day.after[:30]) and "지나" not in day.after
            else DateRole.LAST_DAY
        )
    if _NAMED_LAST.search(day.before[-40:]) or _IS_THE_LAST.match(day.after):
        return DateRole.LAST_DAY
    by = _BY.match(day.after)
    return DateRole.ACT_BY if by and _MUST.match(day.after, by.end()) else None


def counted_from(index: FigureIndex, day: PlacedFigure) -> PlacedFigure | str | None:
    """The date, or the name of the event, in `사망일부터 계산하면` before a day."""
    counts = _COUNTS_FROM.search(day.before[-60:])
    if counts is None:
        return None
    end = day.figure.start - len(day.before[-60:]) + counts.start()
    starts = (each for each in index.dates_near(day.paragraph.index, day) if 0 <= end - each.figure.end <= 3)
    named = re.search(r"([가-힣]{2,})일$", day.paragraph.text[max(0, end - 12) : end])
    return next(starts, named and named[1])


def ends_a_range(day: PlacedFigure) -> bool:
    """`2026. 4. 6.부터 2026. 4. 12.까지`."""
    earlier = day.paragraph.figures_in(max(0, day.figure.start - 45), day.figure.start)
    if not earlier or not isinstance(earlier[-1], WrittenDate):
        return False
    between = day.paragraph.text[earlier[-1].end : day.figure.start]
    return bool(
        re.match(
            r"(?:\(.\)|,)?\s?(?:[~∼～-]|(?:으?로)?부터(?!\s(?:진행|기산|계산|역산|따[지져]|세[면어]|셈)))", between
        )
    )


def is_advice(day: PlacedFigure) -> bool:
    """The date is one that the opinion recommends, which may well be early."""
    return bool(_ADVICE.search(day.before[-40:] + day.after))
