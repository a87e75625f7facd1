"""Equations in running text: `대금 100만 원 + 운송비 35만 원 = 135만 원` and `135만 원(= 100만 원 + 35만 원)`.

Words may stand between the signs. Where they leave any doubt about an operand, that side of the equation is unknown,
and nothing is said about it.
"""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from evaluator.checks.figures.formula import Formula, Operation, build, leaves, values, written
from evaluator.checks.figures.model import Figure, FigureFault, Quantity, QuantityKind
from evaluator.checks.figures.reading import NATIVE_PERIODS
from evaluator.checks.figures.rounding import compares, misrounded, rounds_to, says_rounded, wrong_result

EQUATION_CUE = re.compile(
    r"[+＋×✕÷*−＝≈≒]|=[^가-힣]|[\d원%일월년] ?[-–xX/] ?[\d$€£금(]|[\d원%] [-–xX/] |plus|minus|times|d by"
)
MAX_DEPTH = 8
MAX_OPERANDS = 60
MAX_LABEL = 40

Lookup = Callable[[str], Quantity | None]
"""Gives the figure that a term such as `계약금` or `①` stands for elsewhere in the opinion, if it is sure."""

_SIGN = re.compile(
    r"""(?P<add>[+＋]|\bplus\b)
    | (?P<multiply>[×✕]|(?<!\*)\*(?!\*)|(?<![A-Za-z])[xX](?![A-Za-z가-힣])|\\times|\btimes\b|\bmultiplied[ ]by\b)
    | (?P<per>/[ ]?(?:[년월주일명인개㎡평]|시간|year|month|week|day|hour)(?![a-z]|[가-힣](?<![물당간])))
    | (?P<divide>[÷/]|\bdivided[ ]by\b)
    | (?P<subtract>[−－]|(?<![A-Za-z])[-–](?![-–>])|\bminus\b)
    | (?P<unknown>[\^²³√±~∼…]|\)(?=항)|!=|≠|\\[a-z]+)
    | (?P<equals>[=＝≈≒]|\bequals\b|^(?:[은는]|[ ](?:is|makes|comes[ ]to))(?=[ ]$))
    | (?P<open>[(\[{（]) | (?P<close>[)\]}）](?!항))
    | (?P<stop>[,;:。\n<>≤≥]|[.?!](?!\S))""",
    re.VERBOSE,
)
_SIGNS = {"add": "+", "subtract": "-", "multiply": "×", "divide": "÷", "equals": "=", "unknown": "?", "stop": "."}
# Words that do arithmetic of their own, or that pick out a part.
_NO_MERE_LABEL = re.compile(
    r"절반|제곱|[ 그]중 |각 |씩|포함|제외|별도|공제한 후|\b(?:half|twice|each|including|excluding)\b"
)
# In `대금 1억 원 중 계약금 = …` the sign belongs to the words after the figure.
_NAMES_ANOTHER = re.compile(r"[가-힣A-Za-z]\s+[가-힣A-Za-z]|[가-힣]{3}")
_NO_CALCULATION = re.compile(
    r"""\d+-\d+[은는] | \d\d?[은는]\s | (?<=[A-Za-wyz])\d | (?<=\d,\s)\d{3}(?!\d|,\d)
    | [^=]{1,20}=\s?[가-힣][^=\d]{12}""",
    re.VERBOSE,
)
"""A lot's number, a numbered party, a symbol such as L3, the end of a broken figure, or words for a result."""
_PER_UNIT = ("1일", "1개월", "1년", "1주", "1시간")
_NAMES_A_PART = re.compile(r"(?:중|의|대한|가운데)\s+[가-힣]")


@dataclass
class _BetweenSigns:
    """What stands between two signs."""

    sign: str
    """The sign before it: an operation, `=`, `?` for one that is not understood, or `.` at the start of a clause."""
    operands: list[Formula | None] = field(default_factory=list)
    words: str = ""
    tail: int = 0
    """Where in `words` the last operand stood."""

    @property
    def operand(self) -> Formula | None:
        found = self.operands
        if len(found) > 1 and self.sign in "+-.=":
            # In `원고 1의 위자료 100만 원` the bare number belongs to the label.
            found = [each for each in found if not (isinstance(each, Quantity) and each.kind is QuantityKind.NUMBER)]
        if len(found) == 2 and isinstance(found[0], Quantity) and found[0].text in _PER_UNIT:
            found = found[1:]  # `1일 평균임금 100,000원`
        clear = len(found) == 1 and len(self.words) <= MAX_LABEL and not _NO_MERE_LABEL.search(self.words)
        return found[0] if clear else None


def equation_faults(text: str, figures: Sequence[Figure], lookup: Lookup | None = None) -> Iterator[FigureFault]:
    for one, other in _EquationParser(text, lookup).equations(figures):
        formula, stated = (other, one) if isinstance(one, Quantity) else (one, other)
        if isinstance(formula, Operation) and isinstance(stated, Quantity) and not compares(text, stated):
            start, end = leaves(one)[0].start, leaves(other)[-1].end
            if _NO_CALCULATION.match(text, start):
                continue
            loosely = says_rounded(text, start, end) or any(sign in text[start:end] for sign in "≈≒")
            if (exact := other_result(formula, stated, loosely)) is not None:
                closed = text[end : end + 1] in tuple(")]}）") and stated is one
                yield wrong_result(start, end + closed, stated, exact, written(formula))
            elif fault := misrounded(
                text, start, end, stated, values(formula, stepwise=formula.sign in "+-"), written(formula)
            ):
                yield fault


def read_formula(text: str, figures: Sequence[Figure], lookup: Lookup | None = None) -> Operation | None:
    """The formula that makes up the whole of `text`, as in a table's cell: `144,000원 × 30일`."""
    formula = _EquationParser(text, lookup).whole(figures)
    return formula if isinstance(formula, Operation) else None


def other_result(formula: Operation, stated: Quantity, loosely: bool) -> Fraction | None:
    """What the formula comes to, if no fair reading gives `stated`."""
    operands = leaves(formula)
    units = {each.unit for each in operands} - {"", "times"}
    money = {each.unit for each in operands if each.kind is QuantityKind.AMOUNT}
    if (money and stated.kind is QuantityKind.AMOUNT and money != {stated.unit}) or (
        units and stated.unit not in {"", *units}
    ):
        return None
    if any(each.text in NATIVE_PERIODS for each in operands) and not money:
        return None
    if stated.kind is QuantityKind.AMOUNT and not money and any(each.kind is QuantityKind.RATE for each in operands):
        return None
    # `100 + 35 = 135만 원`, and `30 ÷ 120 × 100 = 25%`.
    scales: tuple[int | Fraction, ...] = (1, stated.step) if stated.kind is QuantityKind.AMOUNT and not money else (1,)
    in_percent = stated.kind is QuantityKind.RATE or any(each.text == "100" for each in operands)
    scales = (*scales, Fraction(1, 100)) if in_percent else scales
    doubt = sum(each.step / each.value for each in operands if _is_inexact(each))
    loosely = loosely or any(each.approximate for each in operands)
    # Each amount of a sum may have been cut to a whole won.
    cut_off: Fraction | int = sum(each.kind is QuantityKind.AMOUNT and each.value % 10 != 0 for each in operands) // 2
    cut_off += sum(each.step / 2 for each in operands if each.kind is QuantityKind.RATE and "." in each.text)
    results = []
    for value, scale in itertools.product((*values(formula), *_bracketed(formula)), scales):
        exact = abs(value * scale)
        slack = exact * doubt if formula.sign in "×÷" else cut_off
        if abs(exact - stated.value) <= slack or rounds_to(exact, stated, loosely=loosely):
            return None
        results.append(value)
    return results[0] if results else None


def _is_inexact(operand: Quantity) -> bool:
    """`33.3%` may itself be rounded, and `약 80%` is."""
    rough = operand.approximate and operand.kind is QuantityKind.RATE and operand.value > 0
    return rough or ("." in operand.text and operand.value >= 100 * operand.step)


def _bracketed(formula: Operation) -> Iterator[Fraction]:
    """`a + b × 12` is often typed for `(a + b) × 12`."""
    last = formula.right
    if formula.sign in "+-" and isinstance(last, Operation) and last.sign in "×÷" and next(values(formula), None):
        yield from values(Operation(last.sign, Operation(formula.sign, formula.left, last.left), last.right))


class _EquationParser:
    """One pass over a text, with a list of slots for each open bracket."""

    def __init__(self, text: str, lookup: Lookup | None) -> None:
        self._text, self._lookup = text, lookup
        self._levels = [[_BetweenSigns(".")]]
        self._heads: list[Quantity | None] = []
        """For each open bracket, the figure just before it, which the bracket explains."""
        self._found: list[tuple[Formula, Formula]] = []

    def equations(self, figures: Sequence[Figure]) -> list[tuple[Formula, Formula]]:
        self._read(figures)
        # A bracket that never closes may hold only the start of a formula.
        self._collect(self._levels[0])
        return self._found

    def whole(self, figures: Sequence[Figure]) -> Formula | None:
        self._read(figures)
        clause = _clauses(self._levels[0])[0]
        return _side(clause[1:] if _announced(clause) else clause)

    def _read(self, figures: Sequence[Figure]) -> None:
        last: Figure | None = None
        for figure in figures:
            self._read_gap(last, figure.start)
            if isinstance(figure, Quantity):
                slot = self._levels[-1][-1]
                slot.operands.append(figure)
                slot.tail = len(slot.words)
            last = figure
        self._read_gap(last, len(self._text))
        self._name_operand(len(self._text))

    def _name_operand(self, position: int, following: str = ".") -> None:
        """A slot of words alone, beside an operation, takes the figure that the words stand for."""
        slot = self._levels[-1][-1]
        beside = slot.sign in "+-×÷" or following in "+-×÷"
        if self._lookup and beside and not slot.operands and (figure := self._lookup(slot.words.strip())):
            slot.operands.append(replace(figure, start=max(0, position - len(slot.words.lstrip())), end=position))
            slot.tail = len(slot.words)

    def _read_gap(self, last: Figure | None, end: int) -> None:
        gap, position = self._text[last.end if last else 0 : end], 0
        for match in _SIGN.finditer(gap):
            slots = self._levels[-1]
            slots[-1].words += gap[position : match.start()]
            position = match.end()
            if match.lastgroup not in ("open", "per"):
                self._name_operand(end - len(gap) + match.start(), _SIGNS.get(match.lastgroup or "", "."))
            if match.lastgroup == "open" and len(self._levels) <= MAX_DEPTH:
                adjoins = isinstance(last, Quantity) and len(gap[: match.start()].strip()) <= (
                    last.kind is QuantityKind.NUMBER
                )
                self._heads.append(last if adjoins and isinstance(last, Quantity) else None)
                self._levels.append([_BetweenSigns(".")])
            elif match.lastgroup == "close" and self._heads:
                self._close()
            elif match.lastgroup == "stop" and slots[-1].sign in "+-×÷=" and not slots[-1].operands:
                slots[-1].words += " " * MAX_LABEL * (match[0] not in ":\n")
            elif match.lastgroup != "per":
                slots.append(_BetweenSigns(_SIGNS.get(match.lastgroup or "", "?")))
        self._levels[-1][-1].words += gap[position:]

    def _close(self) -> None:
        slots, head = self._levels.pop(), self._heads.pop()
        self._collect(slots)
        clause, *notes = _clauses(slots)
        announced = _announced(clause)
        formula = _side(clause[1:] if announced else clause)
        outer = self._levels[-1][-1]
        if head is None:
            if any(slot.operands for slot in slots) and (len(slots) > 1 or not outer.operands):
                outer.operands.append(None if notes else formula)
        elif isinstance(formula, Operation) and (announced or _explains(head, formula, clause)):
            self._found.append((head, formula))

    def _collect(self, slots: list[_BetweenSigns]) -> None:
        for clause in _clauses(slots):
            sides = [_side(side) for side in _split(_trimmed(clause), "=")]
            for one, other in itertools.pairwise(sides):
                if one and other:
                    self._found.append((one, other))


def _announced(clause: list[_BetweenSigns]) -> bool:
    return len(clause) > 1 and clause[1].sign == "=" and not clause[0].operands


def _split(slots: list[_BetweenSigns], sign: str) -> list[list[_BetweenSigns]]:
    cuts = [0, *(index for index, slot in enumerate(slots) if index and slot.sign == sign), len(slots)]
    return [slots[start:end] for start, end in itertools.pairwise(cuts)]


def _clauses(slots: list[_BetweenSigns]) -> list[list[_BetweenSigns]]:
    return _split(slots, ".")


def _trimmed(clause: list[_BetweenSigns]) -> list[_BetweenSigns]:
    """The clause less the prose before its first operand and after each result."""
    if len(clause) == 1:
        return clause
    first, *rest = clause
    if rest[0].sign == "-" and not first.operands and not first.words.strip() and len(rest) > 1:
        first, *rest = rest  # The dash is a bullet.
    names_another = (_NAMES_ANOTHER if rest[0].sign == "=" else _NAMES_A_PART).search(first.words, first.tail)
    slots = [_BetweenSigns(".", [] if names_another else first.operands[-1:])]
    for slot, following in itertools.zip_longest(rest, rest[1:]):
        if slot.sign == "=" and following is None:
            slots.append(_BetweenSigns("=", [slot.operand] if slot.operand else slot.operands[:1]))
        elif slot.sign == "=" and len(slot.operands) > 1 and slot.operand is None:
            slots += [_BetweenSigns("=", slot.operands[:1]), _BetweenSigns("="), _BetweenSigns("=", slot.operands[-1:])]
        else:
            slots.append(slot if following else replace(slot, words=slot.words[:MAX_LABEL]))
    return slots


def _side(slots: list[_BetweenSigns]) -> Formula | None:
    operands = [operand for slot in slots if (operand := slot.operand)]
    signs = [slot.sign for slot in slots[1:]]
    if len(operands) < len(slots) or {"?", "="} & set(signs) or sum(len(leaves(o)) for o in operands) > MAX_OPERANDS:
        return None
    return build(operands, signs)


def _explains(head: Quantity, formula: Operation, clause: list[_BetweenSigns]) -> bool:
    """Whether a bracket with no `=` shows how a figure was reached, and is not a range or a further step."""
    operands = leaves(formula)
    if head.text.endswith("%"):
        return formula.sign == "÷" and len(operands) == 2 and operands[0].kind is operands[1].kind
    return (
        head.kind is QuantityKind.AMOUNT
        and len(clause[-1].words.strip()) <= MAX_LABEL // 4
        and any(each.kind is QuantityKind.AMOUNT for each in operands)
        and all(each.value != head.value for each in operands)
        and head.value / 20 < next(values(formula), 0) < head.value * 20
    )
