"""An amount, rate, period or count that the opinion gives two values.

A suspect is a figure that stands only once and follows from no other. It is weighed against each figure that has its
name or nearly its digits, by the signs in `POINTS`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction

from evaluator.checks.figures.model import Quantity, QuantityKind
from evaluator.checks.figures.rounding import rounds_to
from evaluator.checks.findings import Fault
from evaluator.checks.proofreading.consistency.context import (
    full_name,
    is_asserted,
    plain_noun,
    share_a_name,
    share_a_noun,
    stems,
    stems_near,
    two_values,
)
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure, is_kind
from evaluator.checks.proofreading.implied.readings import is_a_total_or_rest
from evaluator.checks.proofreading.layout import OpinionLayout
from evaluator.checks.proofreading.tables.totals import TOTAL
from evaluator.checks.proofreading.typing_slips import digits_of, is_slip, significant_digits, slip_keys


class Sign(Enum):
    SAME_NAME = auto()
    SAME_WORDS = auto()
    """With no name in common, a word near both is the same."""
    SLIP = auto()
    """One digit differs, two have changed places, or a zero is added."""
    LONG_SLIP = auto()
    """The same, in a figure of four digits or more before its zeros."""
    TRANSPOSED = auto()
    """The slip is of digits that changed places, which no round payment explains."""
    IN_THE_SUMMARY = auto()
    """Either stands in the summary or the conclusion."""
    NEW_IN_THE_SUMMARY = auto()
    """The suspect does, and is a slip of a figure of the body."""
    OTHER_IS_SETTLED = auto()
    """The other value stands twice, in a table, or in the facts."""
    SAME_COMPANY = auto()
    """The same other figure stands next to both."""
    POINTS_BACK = auto()
    """`위 7,444,000원`."""


POINTS = {
    Sign.SAME_NAME: 2,
    Sign.SAME_WORDS: 1,
    Sign.SLIP: 1,
    Sign.LONG_SLIP: 2,
    Sign.TRANSPOSED: 1,
    Sign.NEW_IN_THE_SUMMARY: 1,
    Sign.IN_THE_SUMMARY: 1,
    Sign.OTHER_IS_SETTLED: 1,
    Sign.SAME_COMPANY: 1,
    Sign.POINTS_BACK: 2,
}
WARNING_AT = 4
"""One point fewer makes a note, for a figure of the same name."""

_MOST_VALUES = 3
"""A name with more values than this is the name of a series."""
_MOST_COMPARED = 12
_CELLS_AWAY = 4
_LEGAL_RATES = {Fraction(each, 100) for each in (5, 6, 12, 15, 20)}
_COUNTER = re.compile(r"\s?(주|명|㎡|평|대|세대|kg|톤)(?![가-힣])|(?:(주|명|㎡|평|대)[이을를은는의에과으입])")
_POINTS_BACK = re.compile(r"(?:(?<![가-힣])위|앞서\s본|에서\s본|상기)\s(?:[가-힣]+\s){0,2}$")
_TOO_GENERAL = re.compile(
    r"금액|금원|합계액?|총액|차액|잔액|소계|계|비율|기간|돈|가액|비용|현금|명목|가량|정도|주당|벌금"
)


def amount_conflicts(index: FigureIndex, layout: OpinionLayout) -> Iterator[Fault]:
    figures = [each for each in index if _unit(each) and not each.quoted]
    groups: dict[Hashable, dict[Hashable, list[PlacedFigure]]] = defaultdict(lambda: defaultdict(list))
    for each in figures:
        for key in _group_keys(each):
            groups[key][each.key].append(each)
    values = {each.key for each in figures}
    rates = list({each.quantity.value for each in figures if is_kind(each, QuantityKind.RATE)})[:_MOST_COMPARED]
    accused: set[Hashable] = set()
    # Of two suspects that contradict each other, the one in the summary is blamed, or else the later.
    # A small count shares its digits with headings and lists, so it is counted with its unit: 3대.
    times = Counter(key for key, _ in {((_unit(each), each.key), each.sentence.number) for each in figures})
    suspects = [
        each
        for each in reversed(figures)
        if (times[_unit(each), each.key] if each.quantity.value < 100 else index.counts[each.key]) == 1
        and not each.cell_names
    ]
    for suspect in sorted(suspects, key=lambda each: not layout.sums_up(each.paragraph.index)):
        rivals = [
            other
            for key in _group_keys(suspect)
            if len(groups[key]) <= _MOST_VALUES
            for value, places in groups[key].items()
            if value != suspect.key and value not in accused
            for other in places[:_MOST_COMPARED]
        ]
        if not rivals or suspect.key in accused:
            continue
        weighed = [
            (_signs(suspect, other, index, layout), other) for other in rivals if _may_conflict(suspect, other, index)
        ]
        signs, other = max(weighed, key=lambda each: _points(each[0]), default=(set(), suspect))
        minor = _points(signs) < WARNING_AT
        if minor and not (_points(signs) == WARNING_AT - 1 and {Sign.SAME_NAME, Sign.SLIP} <= signs):
            continue
        if not (_follows(suspect, index, values, rates) or _differ_on_purpose(suspect, other, values, rates)):
            accused.add(suspect.key)
            label = suspect.noun if Sign.SAME_NAME in signs else ""
            yield two_values(label, (suspect.figure.text, suspect.span), (_shown(other), other.span), minor=minor)


def _points(signs: set[Sign]) -> int:
    return sum(POINTS[sign] for sign in signs)


def _shown(placed: PlacedFigure) -> str:
    quantity = placed.quantity
    return f"{int(quantity.value):,}원" if quantity.unit == "KRW" and quantity.text[-1].isdecimal() else quantity.text


def _unit(placed: PlacedFigure) -> Hashable:
    figure = placed.figure
    if not isinstance(figure, Quantity) or not figure.value:
        return None
    if figure.kind is QuantityKind.NUMBER:
        counter = _COUNTER.match(placed.paragraph.text, figure.end)
        return counter and counter[counter.lastindex or 1]
    return figure.key[:2]


def _group_keys(placed: PlacedFigure) -> Iterator[Hashable]:
    unit, quantity = _unit(placed), placed.quantity
    for name in {plain_noun(placed), *(placed.cell_names or ())} - {""}:
        yield from {(unit, name[-3:]), (unit, name[-2:])}
    if quantity.kind is not QuantityKind.PERIOD and len(digits := _digits(quantity)) > 1:
        yield from ((unit, key) for key in (*slip_keys(digits), digits.rstrip("0")))


def _digits(quantity: Quantity) -> str:
    """A percentage as it is written, and anything else in full."""
    return re.sub(r"\D", "", quantity.text) if quantity.text.endswith("%") else digits_of(quantity.value)


def _may_conflict(suspect: PlacedFigure, other: PlacedFigure, index: FigureIndex) -> bool:
    """Whoever sets two values side by side means both."""
    beside = index.by_paragraph[suspect.paragraph.index]
    if len(beside) > 20 * _MOST_COMPARED:
        return False
    # A value that stands often may well be restated, and mistyped, within one paragraph.
    reach = 0 if index.counts[other.key] > 1 else len(suspect.paragraph.paragraph.sentences)
    if any(each.key == other.key and abs(each.sentence.number - suspect.sentence.number) <= reach for each in beside):
        return False
    mine, theirs = suspect.quantity, other.quantity
    if mine.unit == "KRW" and abs(mine.value - theirs.value) < 10:
        return False
    return not (rounds_to(theirs.key[2], mine) or rounds_to(mine.key[2], theirs))


def _signs(suspect: PlacedFigure, other: PlacedFigure, index: FigureIndex, layout: OpinionLayout) -> set[Sign]:
    mine, theirs = suspect.quantity.key[2], other.quantity.key[2]
    named = _is_named_alike(suspect, other, index)
    one, two = _digits(suspect.quantity), _digits(other.quantity)
    digits = min(len(one.strip("0")), len(two.strip("0")))
    same_digits = sorted(one) == sorted(two)
    tenfold = mine in (theirs * 10, theirs / 10)
    counted = not is_kind(suspect, QuantityKind.PERIOD, QuantityKind.RATE) or (
        "%" in suspect.figure.text and (digits > 1 or (named and not {mine, theirs} <= _LEGAL_RATES))
    )
    told = layout.tells_facts(other.paragraph.index) and not layout.tells_facts(suspect.paragraph.index)
    counted = counted or (named and told and len(suspect.noun) > 3 and is_kind(suspect, QuantityKind.PERIOD))
    slip = counted and (is_slip(one, two) or (tenfold and (named or significant_digits(mine) > 2)))
    one_noun = suspect.noun == other.noun and len(suspect.noun) > 2 and same_digits
    named = named or (slip and (one_noun or share_a_noun(suspect, other)) and not _TOO_GENERAL.fullmatch(suspect.noun))
    # Three digits tell as much as four where the other value stands more than once.
    long = digits + (index.counts[other.key] > 1 and not layout.is_a_judgment) >= 4
    tabled = named and other.cell_names is not None and same_digits
    if not tabled and not (
        (slip and (long or (digits > 2 and not layout.is_a_judgment))) or (is_asserted(suspect) and is_asserted(other))
    ):
        return set()
    if is_kind(suspect, QuantityKind.RATE) and (
        mine + theirs == 1 or not (named or digits > 2 or "." in suspect.figure.text)
    ):
        return set()
    if not (slip or (named and theirs / 3 < mine < theirs * 3)):
        return set()
    names_differ = (
        suspect.noun
        and other.noun
        and not other.cell_names
        and (suspect.noun == other.noun or not stems_near(suspect, 1, 0) & stems_near(other, 2, 0))
    )
    summed_up = layout.sums_up(suspect.paragraph.index)
    repeated = index.counts[other.key] > 1 and (
        significant_digits(theirs) > 2 or not layout.tells_facts(suspect.paragraph.index)
    )
    titled = stems(other.paragraph.paragraph.label[:20]) if summed_up else set()
    same_words = (long or not names_differ) and stems_near(suspect) & (stems_near(other) | titled)
    both_totals = is_a_total_or_rest(suspect) and other.cell_names and TOTAL.search(other.cell_names[0])
    signs = {
        Sign.SAME_NAME: named,
        Sign.SAME_WORDS: not named and (same_words or both_totals),
        Sign.SLIP: slip and not long,
        Sign.LONG_SLIP: slip and long,
        Sign.TRANSPOSED: slip and (digits > 2 or len(one) == digits) and same_digits,
        Sign.SAME_COMPANY: slip and _company(suspect, index) & _company(other, index),
        Sign.NEW_IN_THE_SUMMARY: slip and summed_up and not layout.is_a_judgment and (digits > 2 or long or same_words),
        Sign.IN_THE_SUMMARY: summed_up or layout.sums_up(other.paragraph.index),
        Sign.OTHER_IS_SETTLED: repeated or other.cell_names or told,
        Sign.POINTS_BACK: _POINTS_BACK.search(suspect.before[-24:]) and other.span < suspect.span,
    }
    return {sign for sign, shown in signs.items() if shown}


def _is_named_alike(suspect: PlacedFigure, other: PlacedFigure, index: FigureIndex) -> bool:
    if other.cell_names is None:
        return share_a_name(suspect, other) and not _TOO_GENERAL.fullmatch(full_name(suspect))
    # `합계` beside a table is that table's, and a column with one value in every row is named by its header.
    beside = abs(suspect.paragraph.index - other.paragraph.index) <= _CELLS_AWAY
    if suspect.noun == other.cell_names[1] and index.counts[other.key] > 1 and is_kind(other, QuantityKind.RATE):
        return True
    return share_a_name(suspect, other) and (beside or not _TOO_GENERAL.fullmatch(full_name(suspect)))


def _company(placed: PlacedFigure, index: FigureIndex) -> set[Hashable]:
    """The amounts and dates next to it in its sentence."""
    figures = index.by_sentence[placed.sentence.number][:40]
    at = figures.index(placed) if placed in figures else -3
    beside = figures[max(0, at - 1) : max(0, at + 2)]
    return {each.key for each in beside if each is not placed and (each.day or is_kind(each, QuantityKind.AMOUNT))}


def _follows(suspect: PlacedFigure, index: FigureIndex, values: set[Hashable], rates: Sequence[Fraction]) -> bool:
    """Whether one step of arithmetic on a figure of its sentence, or of one next to it, ties it to the rest."""
    kind, unit, value = suspect.quantity.key
    number = suspect.sentence.number
    near = [each for at in (number - 1, number) for each in index.by_sentence.get(at, ())[:40]]
    quantities = [each.quantity for each in near if isinstance(each.figure, Quantity) and each.key != suspect.key]
    alike = [each.key[2] for each in quantities if each.key[:2] == (kind, unit)]
    following = (each for each in index.by_sentence.get(number + 1, ())[:40] if is_kind(each, kind))
    terms = [*alike, *(each.quantity.key[2] for each in following if each.key != suspect.key)]
    if any((kind, unit, abs(value + sign * each)) in values for each in terms for sign in (1, -1) if each * 2 != value):
        return True
    factors = [each.value for each in quantities if each.value and each.kind is not QuantityKind.AMOUNT] + list(rates)
    if kind is QuantityKind.AMOUNT and any(
        abs(each * factor - value) < 1 or abs(each / factor - value) < 1 for each in alike for factor in factors
    ):
        return True
    return len(alike) > 1 and (sum(alike) == value or 2 * max(alike) - sum(alike) == value)


def _differ_on_purpose(
    suspect: PlacedFigure, other: PlacedFigure, values: set[Hashable], rates: Sequence[Fraction]
) -> bool:
    """The opinion tells the difference, or one is the other with tax."""
    kind, unit, mine = suspect.quantity.key
    theirs = other.quantity.key[2]
    if kind is not QuantityKind.AMOUNT:
        return False
    ratio = min(mine, theirs) / max(mine, theirs)
    taxed = ratio == Fraction(10, 11) and "부가" in suspect.before + suspect.after + other.before + other.after
    return (kind, unit, abs(mine - theirs)) in values or taxed or ratio in rates
