"""Sums told in Korean prose: `2,500만 원에서 차임 700만 원과 수리비 100만 원을 공제하면 1,700만 원이 남는다`.

The words between two figures are read as one link of a chain. A link that is not understood ends the chain, and
nothing is said of it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from evaluator.checks.figures.equations import MAX_OPERANDS, Lookup, other_result
from evaluator.checks.figures.formula import Formula, Operation, leaves, values, written
from evaluator.checks.figures.model import Figure, FigureFault, Quantity, QuantityKind
from evaluator.checks.figures.rounding import compares, may_be_progressive, says_rounded, wrong_result

VERBS = {
    "+": r"더[하한해]|합산[하한해]|합[하한해치친쳐]|가산[하한해]|보[태탠]|얹[은어으]",
    "-": r"[빼뺀]|(?:공제|차감|제외|상계|감액|감경|제)[하한해]|덜어\s?[내낸]",
    "×": r"곱[하한해]|적용[하한해]",
    "÷": r"나[누눈눠]",
}
STEP_CUE = re.compile("|".join([*VERBS.values(), r"[의중]\s?(?:약\s)?\d|절반"]))

_LONGEST_LINK = 60
_NUMBERED_PARTIES = ("소외 ", "원고 ", "피고 ", "피고인 ")
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\)){0,120}\)|\[[^\[\]]{0,120}\]")
_COUNTER = r"(?:\s?상당액?|\s?전[액부]|[명주개회인건분치간]|kg|㎡|평)?"
_VERB = re.compile(
    rf"""{_COUNTER}(?:[을를]|으?로|만큼을?|까지)\s?(?:(?P<named>(?:[가-힣]+\s)?[가-힣]+?)(?:에서|에|과|와)\s)?
        (?:(?:모두|전부|다시|차례로|순차로?|먼저|단순|균등하게|똑같이)\s)*
        (?:{"|".join(f"(?P<v{index}>{verb})" for index, verb in enumerate(VERBS.values()))})
        (?P<ending>[가-힣]{{0,3}}),?(?:\s|$)""",
    re.VERBOSE,
)
_FROM = re.compile(
    rf"{_COUNTER}(?:(?P<less>에서(?:부터)?|\s?중(?:에서)?|\s가운데)|에다?가?),?\s(?!대[한하해]|관[한하]|따[라른]|해당)"
)
_AND = re.compile(rf"{_COUNTER}(?:,|과|와|\s?및|\s그리고),?\s")
_OF = re.compile(rf"{_COUNTER}(?:의|\s?중)\s?(?:약\s)?")
_HALF = re.compile(r"의\s절반")
_THAT_IS = re.compile(r"(?:인|[은는]|,?\s즉|에\s(?:해당|상당)하는|\s상당액?인)\s")
_AGAIN = re.compile(
    r"(?:여기|거기|이|그|(?:[이그위]\s|남은\s)?(?:금액|돈|값|나머지|잔액|것))(?:에서|에다?|서|[를을])\s"
)
_THEN = re.compile(r"(?:뒤|후|다음|나서|난\s(?:뒤|후|다음))에?,?\s")
_LEFT = re.compile(r"(?:남[은는]|나면|난|계산[하한]면?|산정[하한]면?|산출[하한]면?|얻은|구한)\s")
_THE_REST = re.compile(r"(?:그\s)?(?:나머지|잔액|잔금)")
# Words that bring in another operand or clause, or that make a figure one of several.
_NO_LABEL = re.compile(
    r"(?:[과와및,]|(?<![가-힣])(?:등|각|각각|중|일부|매월|매년|외에?)|씩|에서|[을를]|[으하이]며|지만|므로|[하이되였했]고|보다)(?:\s|$)|[.;=×+]"
)
_JOINED_TO_MORE = re.compile(
    r"(?:[과와및]|에|외에?|에서|[^고며서면데나로여는은\s]\s?,|중|(?<![가-힣])(?:각|매월|매년))\s(?:\S+\s){0,3}$"
)
_LISTED_AMOUNT = re.compile(r"원(?:,|과|\s?및)\s")
_NOT_A_RESULT = re.compile(r"\s?(?:씩|[-+×x*/÷]|의\s?\d|부터|짜리)")
_WHOLE_SENTENCE_BACK = re.compile(r"(?:금액|돈|값|것|액수|수치|결과)(?:이다|입니다|임|으?로서?,?\s|이고|이며|\))")
_LESS_VAT = re.compile(r"부가(?:가치)?세\s?10%[를을]?\s(?:제외|[뺀빼]|공제)")
"""That is a division by 1.1, though some take a tenth off."""
_IS = re.compile(r"[은는],?\s|\s?\(")


@dataclass
class _Calculation:
    """A calculation as far as it has been read."""

    base: Formula | None = None
    waiting: list[Formula] = field(default_factory=list)
    """Operands whose verb has not come yet."""
    subtracts: bool = False
    """The base is marked 에서 or 중, as only that of a subtraction is."""
    whole: bool = True
    """No operand can have come before the first one that was read."""
    listed_after: bool = False
    """An amount earlier in the sentence may be an item of the same list."""


def step_faults(text: str, figures: Sequence[Figure], lookup: Lookup | None = None) -> Iterator[FigureFault]:
    bare = _ASIDE.sub(lambda aside: "\0" * len(aside[0]), text)
    quantities = [each for each in figures if isinstance(each, Quantity) and bare[each.start] != "\0"]
    for formula, stated in _StepReader(bare, lookup).results(quantities):
        operands = [*leaves(formula), stated]
        start, end = min(each.start for each in operands), max(each.end for each in operands)
        if compares(text, stated) or _NOT_A_RESULT.match(text, stated.end) or not _same_kind(formula, stated):
            continue
        if _LESS_VAT.search(text, start, end):
            continue
        exact = other_result(formula, stated, says_rounded(text, start, end))
        if exact is not None and exact > 0 and not may_be_progressive(text[start:end], stated, exact):
            yield wrong_result(start, end, stated, exact, written(formula))


def _same_kind(formula: Operation, stated: Quantity) -> bool:
    kinds = {each.kind for each in leaves(formula)}
    if QuantityKind.AMOUNT in kinds:
        return stated.kind is QuantityKind.AMOUNT
    return {(each.kind, each.unit) for each in leaves(formula)} == {(stated.kind, stated.unit)} or (
        stated.kind is QuantityKind.NUMBER and kinds == {QuantityKind.NUMBER, QuantityKind.RATE}
    )


class _StepReader:
    """One pass over the figures of a text whose brackets are masked."""

    def __init__(self, text: str, lookup: Lookup | None) -> None:
        self._text, self._lookup = text, lookup
        self._chain = _Calculation()
        self._announced: Quantity | None = None
        """The figure in `135만 원은 …을 더한 금액이다`."""

    def results(self, quantities: Sequence[Quantity]) -> Iterator[tuple[Operation, Quantity]]:
        """Each calculation, with the figure that is given as its result."""
        quantities = [each for each in quantities if not self._is_part_of_a_label(each)]
        pending: Operation | None = None
        for index, figure in enumerate(quantities):
            following = quantities[index + 1] if index + 1 < len(quantities) else None
            link = self._text[figure.end : following.start if following else len(self._text)].replace("\0", "")
            if pending:
                yield pending, figure
            if pending or not (self._chain.base or self._chain.waiting):
                lead = self._text[max(0, figure.start - 30) : figure.start].replace("\0", "")
                whole = bool(pending) or not _JOINED_TO_MORE.search(lead.rpartition("다. ")[2])
                further = self._text[max(0, figure.start - 2 * _LONGEST_LINK) : figure.start].replace("\0", "")
                listed = not pending and _LISTED_AMOUNT.search(further.rpartition("다. ")[2])
                self._chain = _Calculation(whole=whole, listed_after=bool(listed))
            announced = self._announced
            pending, rest = self._read(figure, link, following)
            if pending and announced and _WHOLE_SENTENCE_BACK.match(rest) and not _is_label(rest):
                yield pending, announced
            if pending and not _is_label(_LEFT.sub("", rest, count=1)):
                pending, self._chain = None, _Calculation()
            if pending is None and not (self._chain.base or self._chain.waiting):
                self._start_again(figure, link)

    def _is_part_of_a_label(self, figure: Quantity) -> bool:
        """`1일 평균임금`, `3개월분 차임` and `원고 1의`."""
        after = self._text[figure.end : figure.end + 4]
        if (
            figure.kind is QuantityKind.NUMBER
            and figure.value < 100
            and self._text.endswith(_NUMBERED_PARTIES, 0, figure.start)
        ):
            return True
        return figure.kind in (QuantityKind.PERIOD, QuantityKind.NUMBER) and bool(
            re.match(r"(?:[분치간차]의?|의)?\s(?!및|중|동안)[가-힣]", after)
        )

    def _start_again(self, figure: Quantity, link: str) -> None:
        """`…원이다. 여기에 30일을 곱하면`: the figure is the base of the next calculation."""
        opening = _IS.match(link)
        self._announced = figure if opening and _is_label(link[opening.end() :]) else None
        again = re.match(r"(?:이고|이며|인데|이므로|입니다\.|이다\.|임\.?),?\s", link)
        if again and (back := _AGAIN.match(link, again.end())) and _is_label(link[back.end() :]):
            self._chain = _Calculation(base=figure)

    def _read(self, figure: Quantity, link: str, following: Quantity | None) -> tuple[Operation | None, str]:
        """Take in a figure and the words after it. Returns a finished calculation, and the words after its verb."""
        chain = self._chain
        chain.waiting.append(figure)
        if half := _HALF.match(link):
            two = Quantity(QuantityKind.NUMBER, figure.end, figure.end + half.end(), "2", Fraction(2))
            chain.waiting[-1], link = Operation("÷", figure, two), link[half.end() :]
        elif len(chain.waiting) > 1 and _is_share(self._text, chain.waiting[-2], figure):
            chain.waiting[-2:] = [Operation("×", chain.waiting[-2], figure)]
        if figure.unit == "times":
            link = re.sub(r"^를\s(?=[하한])", "를 곱", link)
        last = chain.waiting[-1]
        if isinstance(last, Operation) and (that_is := _THAT_IS.match(link)):
            self._chain = _Calculation()
            return last if chain.whole or chain.base else None, link[that_is.end() :]
        if verb := _VERB.match(link):
            return self._apply(verb, link[verb.end() :])
        if following and _is_share(self._text, last, following):
            return None, ""
        if (joins := _AND.match(link)) and _is_label(link[joins.end() :]) and len(chain.waiting) < MAX_OPERANDS:
            return None, ""
        marked = _FROM.match(link) or (re.match(r"[을를]\s", link) if following and following.unit != "KRW" else None)
        if marked and len(chain.waiting) == 1 and not chain.base and _is_label(link[marked.end() :]):
            self._chain = _Calculation(last, [], bool(marked.groupdict().get("less")), chain.whole)
        else:
            self._chain = _Calculation()
        return None, ""

    def _apply(self, verb: re.Match[str], rest: str) -> tuple[Operation | None, str]:
        chain, self._chain = self._chain, _Calculation()
        sign = next(sign for index, sign in enumerate(VERBS) if verb[f"v{index}"])
        operands = chain.waiting
        if verb["named"]:
            named = self._lookup(verb["named"]) if self._lookup and not chain.base else None
            if named is None:
                return None, ""
            first = leaves(operands[0])[0]
            chain.base = replace(named, start=first.start, end=first.end)
        elif chain.base is None and sign in "+×" and not chain.listed_after:
            chain.base, *operands = operands
        if not (chain.base and operands and chain.whole) or (chain.subtracts and sign != "-"):
            return None, ""
        if len(leaves(chain.base)) > MAX_OPERANDS:
            return None, ""
        formula = chain.base
        for operand in operands:
            formula = _step(sign, formula, operand)
        assert isinstance(formula, Operation)
        then = _THEN.match(rest)
        again = _AGAIN.match(rest, then.end() if then else 0)
        if (
            then
            or again
            or (verb["ending"] in ("고", "며", "고서") and not _LEFT.match(rest) and not _THE_REST.match(rest))
        ):
            step = again or then
            if _is_label(rest[step.end() :] if step else rest):
                self._chain = _Calculation(base=formula)
            return None, ""
        told = verb["ending"] in ("", "면", "여", "어", "여서", "서", "고", "보면")
        return formula if told and next(values(formula), None) is not None else None, rest


def _is_label(words: str) -> bool:
    return len(words) <= _LONGEST_LINK and not _NO_LABEL.search(words)


def _is_share(text: str, whole: Formula, rate: Quantity) -> bool:
    """`1,000만 원의 70%`."""
    last = leaves(whole)[-1]
    if last.kind is QuantityKind.RATE or rate.kind is not QuantityKind.RATE or rate.start - last.end > _LONGEST_LINK:
        return False
    return bool(_OF.fullmatch(text[last.end : rate.start].replace("\0", "")))


def _step(sign: str, formula: Formula, operand: Formula) -> Operation:
    """To add or take off a rate is to add or take off that share of the amount."""
    money = any(each.kind is QuantityKind.AMOUNT for each in leaves(formula))
    if sign in "+-" and money and isinstance(operand, Quantity) and operand.kind is QuantityKind.RATE:
        whole = replace(operand, text="100%", value=Fraction(1))
        return Operation("×", formula, Operation(sign, whole, operand))
    return Operation(sign, formula, operand)
