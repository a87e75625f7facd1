"""A percentage against the two figures that it compares: a share, a rise or a fall, or a month's rate by the year."""

import re
from collections.abc import Iterator, Sequence

from evaluator.checks.figures.model import Quantity, QuantityKind
from evaluator.checks.figures.rounding import rounds_to
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure, is_kind
from evaluator.checks.proofreading.implied.readings import ImpliedCalculation

_IS_THAT_SHARE = re.compile(
    r"\)|에\s(?:불과|그[치칩친]|해당[합한함하]|이[르릅른]|달[하합한]|머[무뭅])|\s?수준|이[다고며므]|입니다|임|로서?\s|가\s[된됩되]"
)
_UNIT = r"[가-힣㎡]?"
_OUT_OF = re.compile(rf"{_UNIT}\s?(?:중|가운데)(?:에서)?\s(?:[가-힣]+\s){{0,3}}")
_BRACKET = re.compile(rf"{_UNIT}\((?:약\s|지분율?\s)?")
_ITS_RATE = re.compile(r"[^.\d]{0,30}(?:[율률]|비중|지분)[은는이]\s(?:약\s)?")
_OF = re.compile(r"(?P<whole>(?:[가-힣]+\s)?[가-힣]+)의\s(?:약\s)?$")
_CHANGES = re.compile(r"\s?(?:가량\s|나\s|[가를]\s)?(?:인[상하]|증[가액]|감[소액]|상승|하락|올[랐라려]|내[렸려]|늘|줄)")


def wrong_percentages(index: FigureIndex) -> Iterator[tuple[PlacedFigure, ImpliedCalculation]]:
    for figures in index.by_sentence.values():
        for position, stated in enumerate(figures):
            if not is_kind(stated, QuantityKind.RATE) or not stated.figure.text.endswith("%"):
                continue
            if stated.quoted or stated.paragraph.paragraph.cell or not position:
                continue
            near = figures[max(0, position - 6) : position]
            counted = [each for each in near if is_kind(each, QuantityKind.AMOUNT, QuantityKind.NUMBER)]
            readings = [*_by_the_year(stated, near[-1]), *_change(stated, counted), *_share(index, stated, counted)]
            rate = stated.quantity
            if any(abs(each.value - rate.value) < rate.step or rounds_to(each.value, rate) for each in readings):
                continue
            if readings and rate.value / 2 < readings[0].value < rate.value * 2:
                yield stated, readings[0]


def _by_the_year(stated: PlacedFigure, monthly: PlacedFigure) -> Iterator[ImpliedCalculation]:
    """`월 2%(연 24%)`, which may also be compounded."""
    is_monthly = is_kind(monthly, QuantityKind.RATE) and re.search(r"(?<![가-힣])월\s?$", monthly.before)
    if is_monthly and re.fullmatch(r"(?:\(|,\s즉\s)연\s?", monthly.words_to(stated)[:10]):
        rate, text = monthly.quantity.value, monthly.figure.text
        yield ImpliedCalculation(rate * 12, f"{text} × 12", (monthly,))
        yield ImpliedCalculation((1 + rate) ** 12 - 1, f"(100% + {text})¹² - 100%", (monthly,))


def _change(stated: PlacedFigure, counted: Sequence[PlacedFigure]) -> Iterator[ImpliedCalculation]:
    """`200만 원에서 230만 원으로 15% 인상`."""
    if len(counted) < 2 or not _CHANGES.match(stated.after):
        return
    old, new = counted[-2:]
    told = re.fullmatch(rf"{_UNIT}에서\s(?:[월연]\s)?", old.words_to(new)[:10])
    if told and old.quantity.value and re.fullmatch(rf"{_UNIT}으?로\s(?:약\s)?", new.words_to(stated)[:10]):
        formula = f"({new.figure.text} - {old.figure.text}) ÷ {old.figure.text}"
        yield ImpliedCalculation(abs(new.quantity.value / old.quantity.value - 1), formula, (old, new))


def _share(index: FigureIndex, stated: PlacedFigure, counted: Sequence[PlacedFigure]) -> Iterator[ImpliedCalculation]:
    """`400,000주 중 32,000주(8%)`, or `지체상금 6,624만 원은 계약금액의 3.6%에 그친다`."""
    if not counted or not _IS_THAT_SHARE.match(stated.after):
        return
    *others, last = counted
    gap = last.words_to(stated)[:60]
    beside = (_BRACKET.fullmatch(gap) and stated.after.startswith(")")) or _ITS_RATE.fullmatch(gap)
    whole: Quantity | None
    if beside and others and _OUT_OF.fullmatch(others[-1].words_to(last)[:40]):
        part, whole = last, others[-1].quantity
    elif (
        others
        and re.fullmatch(rf"{_UNIT}의\s(?:약\s)?", gap)
        and re.match(rf"{_UNIT}(?:[은는]\s|\()", others[-1].after)
    ):
        part, whole = others[-1], last.quantity
    elif (of := _OF.search(stated.before[-30:])) and re.match(r"[은는]\s|\(", last.after):
        part, whole = last, index.named(of["whole"])
    else:
        return
    if whole and whole.value and whole.kind is part.quantity.kind:
        yield ImpliedCalculation(part.quantity.value / whole.value, f"{part.figure.text} ÷ {whole.text}", (part,))
