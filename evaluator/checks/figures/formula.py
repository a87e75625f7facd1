"""A formula's values. A lawyer's formula leaves things unsaid, so it has one value for each fair reading."""

import itertools
import math
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from evaluator.checks.figures.model import Quantity, QuantityKind

OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": operator.truediv,
}
# `연 5% × 6개월` means 6/12, and `월 100만 원 × 2년` means 24.
_UNSAID_FACTORS = {
    "year": (Fraction(12),),
    "month": (Fraction(1, 12),),
    "week": (Fraction(7),),
    "day": (Fraction(1, 365), Fraction(1, 366), Fraction(1, 360), Fraction(1, 30)),
    "minute": (Fraction(1, 60),),
}
# Money is often cut to a whole won at each step.
_STEP_ROUNDINGS: tuple[Callable[[Fraction], Fraction | int], ...] = (Fraction, math.floor, round)


@dataclass(frozen=True, slots=True)
class Operation:
    sign: str
    left: "Formula"
    right: "Formula"


Formula = Quantity | Operation


def build(operands: list[Formula], signs: list[str]) -> Formula:
    """The tree of `a + b × c`, products first."""
    terms, between = [operands[0]], []
    for sign, operand in zip(signs, operands[1:], strict=True):
        if sign in "×÷":
            terms[-1] = Operation(sign, terms[-1], operand)
        else:
            terms.append(operand)
            between.append(sign)
    formula = terms[0]
    for sign, term in zip(between, terms[1:], strict=True):
        formula = Operation(sign, formula, term)
    return formula


def leaves(formula: Formula) -> list[Quantity]:
    return [formula] if isinstance(formula, Quantity) else leaves(formula.left) + leaves(formula.right)


def written(formula: Formula) -> str:
    """The formula in figures and signs alone."""
    if isinstance(formula, Quantity):
        return formula.text
    left, right = written(formula.left), written(formula.right)
    if isinstance(formula.left, Operation) and formula.left.sign in "+-" and formula.sign in "×÷":
        left = f"({left})"
    if isinstance(formula.right, Operation) and (formula.sign in "-÷" or formula.right.sign in "+-"):
        right = f"({right})"
    return f"{left} {formula.sign} {right}"


def values(formula: Formula, *, stepwise: bool = True) -> Iterator[Fraction]:
    """The value under each reading, the literal one first. None at all where it adds unlike things or divides by 0."""
    units = sorted({leaf.unit for leaf in leaves(formula)} & _UNSAID_FACTORS.keys())
    for factors in itertools.product(*((Fraction(1), *_UNSAID_FACTORS[unit]) for unit in units)):
        for rounding in _STEP_ROUNDINGS if stepwise else _STEP_ROUNDINGS[:1]:
            try:
                yield _value(formula, dict(zip(units, factors, strict=True)), rounding)[0]
            except ArithmeticError:
                return


def _value(
    formula: Formula, factors: Mapping[str, Fraction], rounding: Callable[[Fraction], Fraction | int]
) -> tuple[Fraction, Quantity]:
    """The value, and the operand whose unit it has."""
    if isinstance(formula, Quantity):
        return formula.value * factors.get(formula.unit, 1), formula
    (left, first), (right, second) = _value(formula.left, factors, rounding), _value(formula.right, factors, rounding)
    if formula.sign in "+-" and not _alike(first, second):
        raise ArithmeticError
    value = OPERATIONS[formula.sign](left, right)
    if formula.sign == "÷" and first.unit == second.unit:
        return value, Quantity(QuantityKind.NUMBER, first.start, second.end, "", value)
    carrier = second if second.kind is QuantityKind.AMOUNT or first.kind is QuantityKind.NUMBER else first
    return (Fraction(rounding(value)) if carrier.kind is QuantityKind.AMOUNT else value), carrier


def _alike(first: Quantity, second: Quantity) -> bool:
    """A bare number takes the unit beside it, but not a 만: `100 + 35만 원` is not certain."""
    if QuantityKind.NUMBER in (first.kind, second.kind):
        return (first.step > 1) == (second.step > 1)
    return (first.kind, first.unit) == (second.kind, second.unit)
