"""Interest and delay damages told in prose: a principal, a rate, two dates or a count of days, and the result."""

import itertools
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from evaluator.checks.figures.interest import Accrual, accruals, accruals_of, is_interest
from evaluator.checks.figures.model import QuantityKind, plain
from evaluator.checks.figures.periods import DAY
from evaluator.checks.figures.rounding import compares, says_rounded
from evaluator.checks.findings import Code, Fault
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure, is_kind
from evaluator.core.types import Text

_NAMED_INTEREST = re.compile(
    r"""(?:이자|지연\s?손해금|지연\s?배상금|연체료|지체\s?상금|지연\s?가산금)(?:\s?상당)?액?(?:\([^()]*\))?
        (?:[은는이가인]|\s?[:：]|으?로서?|[을를]\s[가-힣\s]{0,12}(?:하면|면))?,?\s?(?:(?:약|총|합계|모두|금)\s?){0,2}$""",
    re.VERBOSE,
)
_COMPUTED = re.compile(r"(?:계산|산정|셈|적용)(?:한|하면)\s(?:(?:돈|금액|금원)[은인]?\s)?(?:금\s?)?$")
_PRINCIPAL_AFTER = re.compile(r"(?:\([^()]*\))?에\s(?:대[한하해]|관[한하]|[연월]\s?\d)")
_NAMED_EARLIER = re.compile(r"(?:이자|손해금)[은는]\s[^원]*\d%(?:의\s비율)?로(?:\s계산하여)?\s$")
_TO = re.compile(r"\s?(?:[~∼～–-]|(?:으?로)?부터)\s?(?:[가-힣, ]{1,30}[인일는한된]\s)?")
_NOT_SIMPLE = re.compile(
    r"복리|호프만|라이프니츠|중간이자|현가|매월|각\s|일부(?!터)|충당|공제|변제[한된]|지급받|원금\s및"
)
_PER = {"월": 12, "일": 365}
_MOST, _MOST_LINES = 12, 4
_WRONG = Text(
    ko="이자 계산이 맞지 않습니다. 적힌 값은 {stated}이지만, 계산하면 {expected}입니다.",
    en="The interest is wrong: it comes to {expected}, not {stated}.",
)


class _Stretch(NamedTuple):
    """One rate's time."""

    accruals: Sequence[Accrual]
    figures: Sequence[PlacedFigure]


def interest_faults(index: FigureIndex) -> Iterator[Fault]:
    amounts = list({each.key: each for each in reversed(index.amounts)}.values())[-25 * _MOST :]
    rates = list({each.key: each for each in index if _is_a_rate(each)}.values())[:_MOST]
    for paragraph, figures in enumerate(index.by_paragraph):
        for position, stated in enumerate(figures):
            if not is_kind(stated, QuantityKind.AMOUNT) or stated.quoted or stated.cell_names:
                continue
            if (
                _NAMED_INTEREST.search(stated.before[-40:])
                or _COMPUTED.search(stated.before[-20:])
                or _NAMED_EARLIER.search(stated.before)
            ):
                above = index.by_paragraph[max(0, paragraph - (_MOST_LINES if _is_a_line(stated) else 1)) : paragraph]
                earlier = [each for line in above for each in line[-_MOST:]]
                earlier += figures[max(0, position - 2 * _MOST) : position]
                if fault := _fault(stated, earlier, amounts, rates):
                    yield fault


def _is_a_line(placed: PlacedFigure) -> bool:
    """`- 이율: 연 6%`, one line of a list."""
    return len(placed.paragraph.text) < 60 and ":" in placed.paragraph.text[: placed.figure.start]


def _is_a_rate(placed: PlacedFigure) -> bool:
    return is_kind(placed, QuantityKind.RATE) and bool(re.search(r"[연년월일리율][은는인]?\s?$", placed.before[-4:]))


def _fault(
    stated: PlacedFigure,
    earlier: Sequence[PlacedFigure],
    amounts: Sequence[PlacedFigure],
    rates: Sequence[PlacedFigure],
) -> Fault | None:
    """`amounts` and `rates` are the whole opinion's, for a sentence that leaves its own unsaid."""
    own = [each for each in earlier if each.sentence is stated.sentence or (_is_a_line(stated) and _is_a_line(each))]
    results = [
        n
        for n, each in enumerate(own)
        if is_kind(each, QuantityKind.AMOUNT) and _NAMED_INTEREST.search(each.before[-40:])
    ]
    clause = own[results[-1] + 1 :] if results else own
    stretches = _stretches(clause)
    own_rates = [each for each in clause if _is_a_rate(each)]
    near_rates = (
        own_rates or [each for each in earlier if _is_a_rate(each)][-1:] or list(rates if len(rates) == 1 else ())
    )
    named = [each for each in earlier if is_kind(each, QuantityKind.AMOUNT) and _is_a_principal(each)]
    principal = named[-1] if named else next((each for each in amounts if each.noun.endswith("원금")), None)
    last = [each for each in earlier if is_kind(each, QuantityKind.AMOUNT) and each.paragraph is stated.paragraph]
    principal = principal or (last[-1] if last else None)
    if (
        not (stretches and near_rates and principal)
        or len(stretches) > 3
        or compares(stated.paragraph.text, stated.quantity)
    ):
        return None
    if not own_rates and re.search(r"원(?:의\s비율|씩)", stated.before):
        return None
    if len(stretches) > 1 and len(own_rates) not in (1, len(stretches)):
        return None
    usual = near_rates if len(near_rates) == len(stretches) else near_rates[-1:] * len(stretches)
    loosely = says_rounded(stated.paragraph.text, stated.figure.start, stated.figure.end)
    told = principal in clause
    principals = [each for each in earlier if is_kind(each, QuantityKind.AMOUNT)] + ([] if told else list(amounts))
    others = [[each] * len(stretches) for each in (own_rates or rates)]
    factors = {factor for tried in (usual, *others) for factor in _factors(stretches, tried)}
    # The rough test first: most amounts are nowhere near.
    wanted = [float(stated.quantity.value / factor) for factor in factors if factor]
    likely = (
        each.quantity.value for each in principals if any(0.8 * v < each.quantity.value < 1.25 * v for v in wanted)
    )
    if any(is_interest(value * factor, stated.quantity, loosely=loosely) for value in likely for factor in factors):
        return None
    exact = principal.quantity.value * next(_factors(stretches, usual))
    reach = 11 if told and own_rates else Fraction(3, 2)
    if not exact / reach < stated.quantity.value < exact * reach:
        return None
    expected = stated.quantity.like(exact)
    terms = (
        f"{principal.figure.text} × {_rate_text(rate)} × {each.accruals[0].shown}"
        for each, rate in zip(stretches, usual, strict=True)
    )
    return Fault(
        Code.FIGURE_MISMATCH,
        _WRONG.format(stated=stated.figure.text, expected=expected),
        stated.span,
        minor=bool(_NOT_SIMPLE.search(stated.before)),
        partial=not (told and own_rates),
        working=(plain(f"{' + '.join(terms)} = {expected}"),),
        related=tuple(
            dict.fromkeys(each.span for each in (principal, *usual, *(f for s in stretches for f in s.figures)))
        ),
    )


def _is_a_principal(placed: PlacedFigure) -> bool:
    return bool(_PRINCIPAL_AFTER.match(placed.after)) or placed.noun.endswith(("원금", "원본"))


def _stretches(figures: Sequence[PlacedFigure]) -> list[_Stretch]:
    """Each pair of dates; or, with none, the one count of days or months."""
    stretches: list[_Stretch] = []
    dates = [each for each in figures if each.day]
    for start, end in itertools.pairwise(dates):
        assert start.day and end.day
        words = start.words_to(end)
        onward = stretches and stretches[-1].figures[-1] is start and re.search(r"다음\s?날부터", words[:80])
        if start.day < end.day and (onward or _TO.fullmatch(re.sub(r"^의?\s?다음\s?날", "", words[:60]))):
            first = start.day + DAY if onward or "다음" in words[:6] else start.day
            stretches.append(_Stretch(accruals(first, end.day), (start, end)))
    counts = [each for each in figures if is_kind(each, QuantityKind.PERIOD) and re.match("[분치간]| 동안", each.after)]
    if not stretches and len(counts) == 1 and (times := accruals_of(counts[0].quantity)):
        return [_Stretch(times, counts)]
    return stretches


def _per_year(rate: PlacedFigure) -> int:
    unit = re.search(r"(?<![가-힣])(?:매|1)?([월일])\s?(?:이?[율리][은는]?\s?)?$", rate.before[-8:])
    return _PER[unit[1]] if unit else 1


def _rate_text(rate: PlacedFigure) -> str:
    return rate.figure.text if _per_year(rate) == 1 else f"{rate.figure.text} × {_per_year(rate)}"


def _factors(stretches: Sequence[_Stretch], rates: Sequence[PlacedFigure]) -> Iterator[Fraction]:
    """What the principal is multiplied by, under each reading. The usual one is first."""
    yearly = [rate.quantity.value * _per_year(rate) for rate in rates]
    for times in itertools.product(*(each.accruals[: 24 // len(stretches)] for each in stretches)):
        yield sum((rate * time.years for rate, time in zip(yearly, times, strict=True)), Fraction(0))
