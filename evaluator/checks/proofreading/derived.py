"""Results whose operands are not all written beside them: instalments, differences, grand totals and percentages.

Each is first tried against everything in reach, and accused only if nothing gives it.
"""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from evaluator.checks.figures.model import Quantity, QuantityKind
from evaluator.checks.figures.rounding import compares, rounds_to, wrong_result
from evaluator.checks.findings import Code, Fault
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure, is_kind
from evaluator.checks.proofreading.typing_slips import digits_of, is_slip, significant_digits

_IN_REACH = 10
_MOST_AMOUNTS = 300
_LEAD = r"(?:(?:약|총|금|합계|모두)\s?){0,2}"
_EACH_BEFORE = re.compile(r"(?:(?<![가-힣])매?월|1일|하루|[주인]당|단가)\s?(?:[가-힣]{2,6}\s)?$")
_TIMES = re.compile(
    rf"""(?:씩|의|으?로)?,?\s(?:[^,.]{{0,50}}?\d\s?(?:개월|일|년|회|명|주|시간|개)(?:[분치간]|\s동안)?(?:을|의|에\s걸쳐)?\s)?
        (?:(?:계산|산정|셈|환산)(?:한|하면)\s(?:[가-힣]+\s){{0,2}}|합계\s|총\s|(?<=[분치]\s)|(?<=씩\s)){_LEAD}
    | (?:씩|의)\s\d+\s?(?:개월|일|년|회)[분치](?:인|에\s해당하는|은)\s{_LEAD}""",
    re.VERBOSE,
)
_LIMITS = re.compile(
    rf"(?:로\s제한|[을를]\s(?:적용|(?P<less>상계|공제|참작|감액|반영)))(?:하면|한)\s(?:[가-힣]+[은는인]\s){{0,2}}{_LEAD}"
)
_FOLLOWS = re.compile(rf"(?:므로|[어아여해]서|[으하]면|[이으]니|따라서|결국|→)[^.]{{0,40}}(?:[은는이가]|→)\s{_LEAD}$")
_COUNTER = re.compile(r"\s?(?:회|명|인|주|개|대|건)")
_A_RESULT_BEFORE = re.compile(
    rf"(?:보다|차액[은인이]?|차이[는인가]?|원리금(?:\s?합계)?[은인이]?|합계액?[은는인]?|총액[은인]?|(?:합|더|합산)(?:하면|한)|합치면)\s{_LEAD}$"
)
_IS_THAT_SHARE = re.compile(r"\)|에\s(?:불과|그[치칩친]|해당[합한함]|이[르릅른]|달[하합한])|\s?수준|이다|입니다|임")
_OF = re.compile(r"(?P<whole>(?:[가-힣]+\s)?[가-힣]+)의\s(?:약\s)?$")


class _Derivation(NamedTuple):
    value: Fraction
    formula: str
    operands: Sequence[PlacedFigure]


def derived_faults(index: FigureIndex) -> Iterator[Fault]:
    values = {each.quantity.value for each in index.amounts}
    for paragraph, figures in enumerate(index.by_paragraph):
        for position, stated in enumerate(figures):
            if stated.day or stated.quoted or stated.paragraph.paragraph.cell:
                continue
            earlier = [*index.by_paragraph[paragraph - 1][-_IN_REACH:]] if paragraph else []
            earlier = [*earlier, *figures[max(0, position - 2 * _IN_REACH) : position]]
            found = None
            if is_kind(stated, QuantityKind.AMOUNT) and not compares(stated.paragraph.text, stated.quantity):
                amounts = [each for each in earlier if is_kind(each, QuantityKind.AMOUNT)][-_IN_REACH:]
                found = (
                    _limited(stated, earlier, amounts, values)
                    or _instalments(stated, earlier, amounts)
                    or _sum_or_difference(index, stated, amounts, values)
                    or _inferred(index, stated, earlier, values)
                )
            elif is_kind(stated, QuantityKind.RATE) and _IS_THAT_SHARE.match(stated.after):
                found = _percentage(index, stated, [each for each in earlier if each.sentence is stated.sentence])
            if found:
                wrong = wrong_result(
                    stated.figure.start, stated.figure.end, stated.quantity, found.value, found.formula
                )
                related = tuple(each.span for each in found.operands)
                yield Fault(
                    Code.FIGURE_MISMATCH,
                    wrong.message,
                    stated.span,
                    partial=True,
                    working=wrong.working,
                    related=related,
                )


def _instalments(
    stated: PlacedFigure, earlier: Sequence[PlacedFigure], amounts: Sequence[PlacedFigure]
) -> _Derivation | None:
    """`월 120만 원씩 3개월분 360만 원`."""
    if not amounts or (each := amounts[-1]).sentence is not stated.sentence or stated.after.startswith("씩"):
        return None
    recurs = each.after.startswith(("씩", "의")) or _EACH_BEFORE.search(each.before[-12:])
    if not (recurs and _TIMES.fullmatch(each.words_to(stated)[:100])):
        return None
    counts = [
        other
        for other in earlier
        if is_kind(other, QuantityKind.PERIOD) or (is_kind(other, QuantityKind.NUMBER) and _COUNTER.match(other.after))
    ]
    factors = {value for other in counts for value in (other.quantity.value, other.quantity.key[2])} | {Fraction(1)}
    price = each.quantity.value
    exact = {price * one * other for one, other in itertools.combinations_with_replacement(factors, 2)}
    extras = {Fraction(0), *(sign * other.quantity.value for other in amounts[:-1] for sign in (1, -1))}
    if any(rounds_to(value + extra, stated.quantity) for value in exact for extra in extras):
        return None
    own = [other for other in counts if other.sentence is stated.sentence and other.quantity.value > 1]
    count = min(own, key=lambda other: abs(price * other.quantity.value - stated.quantity.value), default=None)
    if count is None or not 0.6 < stated.quantity.value / (price * count.quantity.value or 1) < 1.6:
        return None
    return _Derivation(price * count.quantity.value, f"{each.figure.text} × {count.figure.text}", (each, count))


def _limited(
    stated: PlacedFigure, earlier: Sequence[PlacedFigure], amounts: Sequence[PlacedFigure], values: set[Fraction]
) -> _Derivation | None:
    """`책임을 70%로 제한하면 2,800만 원`, or `과실 30%를 상계하면 2,800만 원`."""
    if not amounts or not is_kind(rate := earlier[-1], QuantityKind.RATE) or rate.sentence is not stated.sentence:
        return None
    link = _LIMITS.fullmatch(rate.words_to(stated)[:60])
    if link is None or not 0 < rate.quantity.value < 1:
        return None
    share = 1 - rate.quantity.value if link["less"] else rate.quantity.value
    near = [each.quantity.value for each in amounts]
    bases = {*itertools.islice(values, _MOST_AMOUNTS), *near, *(each.value for each in _runs(amounts))}
    bases |= {each.value for each in _pairs(itertools.combinations(amounts, 2))}
    extras = {Fraction(0), *near, *(-each for each in near)}
    if any(
        abs(base * share + extra - stated.quantity.value) < 1 or rounds_to(base * share, stated.quantity)
        for base in bases
        for extra in extras
    ):
        return None
    base = min(amounts, key=lambda each: abs(each.quantity.value * share - stated.quantity.value))
    exact = base.quantity.value * share
    shown = f"(100% - {rate.figure.text})" if link["less"] else rate.figure.text
    return (
        _Derivation(exact, f"{base.figure.text} × {shown}", (base, rate))
        if abs(exact - stated.quantity.value) * 3 < exact
        else None
    )


def _sum_or_difference(
    index: FigureIndex, stated: PlacedFigure, near: Sequence[PlacedFigure], values: set[Fraction]
) -> _Derivation | None:
    """A figure that no sum gives, and that one slip of the finger turns into a sum of those before it."""
    if not near or not _A_RESULT_BEFORE.search(stated.before[-20:]):
        return None
    value = stated.quantity.value
    if any(each.quantity.value == value for each in near):
        return None
    if any(abs(value + sign * each.quantity.value) in values for each in near for sign in (1, -1)):
        return None
    named = [each for each in index.amounts[:_MOST_AMOUNTS] if each.noun and each.noun in stated.before]
    named += [
        each for each in index.amounts[:_MOST_AMOUNTS] if "원리금" in stated.before[-20:] and each.noun.endswith("원금")
    ]
    compared = index.amounts[:_MOST_AMOUNTS] if "보다" in stated.before[-8:] else named
    derivations = [
        *_runs(near),
        *_pairs(itertools.combinations(near, 2)),
        *_pairs((near[-1], each) for each in compared),
    ]
    derivations = [each for each in derivations if all(one.key != stated.key for one in each.operands)]
    if any(rounds_to(each.value, stated.quantity) for each in derivations):
        return None
    for each in derivations:
        telling = min(significant_digits(value), significant_digits(each.value)) >= 4
        weighty = all(operand.quantity.value * 50 > value for operand in each.operands)
        if telling and weighty and is_slip(digits_of(value), digits_of(each.value)):
            return each
    principal = next((each for each in reversed([*named, *near]) if each.noun.endswith("원금")), None)
    interest = near[-1]
    if (
        principal
        and "원리금" in stated.noun
        and interest.sentence is stated.sentence
        and interest.noun.endswith(("이자", "손해금"))
    ):
        total = next(_pairs([(principal, interest)]))
        return total if abs(total.value - value) * 10 < value else None
    return None


def _inferred(
    index: FigureIndex, stated: PlacedFigure, earlier: Sequence[PlacedFigure], values: set[Fraction]
) -> _Derivation | None:
    """`…이므로 상한은 14억 8,000만 원`: a conclusion that is a slip away from a product, and is nothing's result."""
    value = stated.quantity.value
    if index.counts[stated.key] > 1 or significant_digits(value) < 3 or not _FOLLOWS.search(stated.before):
        return None
    near = [each for each in earlier if not each.day and isinstance(each.figure, Quantity) and each.quantity.value]
    own = [each for each in near if each.sentence is stated.sentence and is_kind(each, QuantityKind.AMOUNT)][-2:]
    if any(
        abs(value + sign * each.quantity.value) in values
        for each in near
        for sign in (1, -1)
        if each.quantity.unit == "KRW"
    ):
        return None
    products = [
        _Derivation(
            amount.quantity.value * each.quantity.value, f"{amount.figure.text} × {each.figure.text}", (amount, each)
        )
        for amount in own
        for each in near
        if not is_kind(each, QuantityKind.AMOUNT)
    ]
    sums = _pairs(itertools.combinations(own, 2))
    derivations = [*products, *sums]
    if any(rounds_to(each.value, stated.quantity) for each in derivations):
        return None
    alike = (each for each in derivations if significant_digits(each.value) >= 3 and each.value not in values)
    return next(
        (
            each
            for each in alike
            if is_slip(digits_of(value), digits_of(each.value))
            and all(one.quantity.value != value for one in each.operands)
        ),
        None,
    )


def _runs(near: Sequence[PlacedFigure]) -> Iterator[_Derivation]:
    for first in range(len(near) - 2):
        run = near[first:]
        yield _Derivation(
            sum((each.quantity.value for each in run), Fraction(0)), " + ".join(each.figure.text for each in run), run
        )


def _pairs(pairs: Iterable[tuple[PlacedFigure, PlacedFigure]]) -> Iterator[_Derivation]:
    for pair in pairs:
        less, more = sorted(pair, key=lambda each: each.quantity.value)
        yield _Derivation(more.quantity.value + less.quantity.value, f"{more.figure.text} + {less.figure.text}", pair)
        yield _Derivation(more.quantity.value - less.quantity.value, f"{more.figure.text} - {less.figure.text}", pair)


def _percentage(index: FigureIndex, stated: PlacedFigure, own: Sequence[PlacedFigure]) -> _Derivation | None:
    """`400,000주 중 32,000주(8%)`, or `지체상금 6,624만 원은 계약금액의 3.6%에 그친다`."""
    counted = [each for each in own if is_kind(each, QuantityKind.AMOUNT, QuantityKind.NUMBER)]
    if not counted or not stated.figure.text.endswith("%"):
        return None
    *others, last = counted
    bracketed = re.fullmatch(
        r"[가-힣㎡]?\((?:약\s|지분율?\s)?", last.words_to(stated)[:12]
    ) and stated.after.startswith(")")
    if (
        bracketed
        and others
        and re.fullmatch(r"[가-힣㎡]?\s?(?:중|가운데)\s(?:[가-힣]+\s){0,3}", others[-1].words_to(last)[:40])
    ):
        part, whole = last, others[-1].quantity
    elif (
        others
        and re.fullmatch(r"[가-힣㎡]?의\s(?:약\s)?", last.words_to(stated)[:12])
        and re.match(r"[가-힣㎡]?(?:[은는]\s|\()", others[-1].after)
    ):
        part, whole = others[-1], last.quantity
    elif (
        (of := _OF.search(stated.before[-30:]))
        and re.match(r"[은는]\s|\(", last.after)
        and (named := index.named(of["whole"]))
    ):
        part, whole = last, named
    else:
        return None
    if not whole.value or whole.kind is not part.quantity.kind:
        return None
    share, rate = part.quantity.value / whole.value, stated.quantity
    if abs(share - rate.value) < rate.step or rounds_to(share, rate) or not rate.value / 2 < share < rate.value * 2:
        return None
    return _Derivation(share, f"{part.figure.text} ÷ {whole.text}", (part,))
