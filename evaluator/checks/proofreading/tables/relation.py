"""What one cell should be, given others; and which cell is wrong where that fails."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from evaluator.checks.figures.model import QuantityKind, plain
from evaluator.checks.figures.rounding import rounds_to
from evaluator.checks.findings import Code, Fault
from evaluator.checks.proofreading.tables.numbers import NumberCell
from evaluator.core.types import Text

Compute = Callable[[Sequence[Fraction]], Fraction]

_LONGEST_WORKING = 400
_MOST_RELATED = 12
_WRONG_RESULT = Text(
    ko="표의 계산이 맞지 않습니다. 적힌 값은 {stated}이지만, 계산하면 {expected}입니다.",
    en="The table does not work out: this comes to {expected}, not {stated}.",
)
_WRONG_TERM = Text(
    ko="표의 다른 칸들과 맞지 않습니다. 적힌 값은 {stated}이지만, 나머지가 맞으려면 {expected}이어야 합니다.",
    en="This cell does not fit the rest of the table, which needs {expected} here, not {stated}.",
)


@dataclass(frozen=True, slots=True, eq=False)
class Relation:
    """`result` should be `compute` of the terms' values."""

    result: NumberCell
    terms: tuple[NumberCell, ...]
    compute: Compute
    template: str
    """The formula, with `{}` for each term."""
    holds: bool
    sure: bool = True
    """False for a pattern that a row might break on purpose."""

    @property
    def exact(self) -> Fraction:
        return self.compute([term.value for term in self.terms])

    def needs(self, cell: NumberCell) -> Fraction | None:
        """The value that `cell` must have for this to hold, where the formula is linear in it."""
        if cell is self.result:
            return self.exact
        one, two, three = (
            self.compute([Fraction(trial) if term is cell else term.value for term in self.terms])
            for trial in (1, 2, 3)
        )
        return 1 + (self.result.value - one) / (two - one) if two - one == three - two != 0 else None

    @property
    def working(self) -> Text:
        formula = self.template.format(*(term.shown for term in self.terms))
        if len(formula) > _LONGEST_WORKING:
            formula = f"{formula[:_LONGEST_WORKING].rpartition(' ')[0]} …"
        return plain(f"{formula} = {self.result.like(self.exact)}")


def signed_sum(result: NumberCell, terms: Sequence[NumberCell], signs: Sequence[int]) -> Relation:
    """Each term may have been rounded at its last place, unless all are whole won that end in zero."""

    def compute(values: Sequence[Fraction]) -> Fraction:
        return sum((sign * value for sign, value in zip(signs, values, strict=True)), Fraction(0))

    cells = (result, *terms)
    rounded = [cell for cell in cells if _may_be_rounded(cell)]
    slack = sum(cell.quantity.step for cell in rounded) * Fraction(1, 2)
    exact = compute([term.value for term in terms])
    error = abs(abs(exact) - abs(result.value))
    holds = error <= slack or (result.quantity.approximate and rounds_to(exact, result.quantity))
    template = " ".join(f"{'+' if sign > 0 else '-'} {{}}" for sign in signs).removeprefix("+ ")
    return Relation(result, tuple(terms), compute, template, holds)


def computed(result: NumberCell, terms: Sequence[NumberCell], compute: Compute, template: str) -> Relation:
    """A product or quotient, which the cell may give rounded."""
    exact = abs(compute([term.value for term in terms]))
    doubt = sum(term.quantity.step / term.quantity.value for term in terms if _is_a_rounded_rate(term))
    stated = result.quantity
    near = abs(exact - stated.value) < (stated.step if _may_be_rounded(result) else 0) + exact * doubt / 2
    return Relation(result, tuple(terms), compute, template, near or rounds_to(exact, stated))


def fixed(result: NumberCell, exact: Fraction, formula: str, *, holds: bool) -> Relation:
    """A relation that has been worked out already."""
    return Relation(result, (), lambda _: exact, formula, holds)


def _may_be_rounded(cell: NumberCell) -> bool:
    quantity = cell.quantity
    if "/" in quantity.text or "분의" in quantity.text:
        return False
    if quantity.kind is QuantityKind.AMOUNT and cell.scale == 1:
        return quantity.value % 10 != 0
    return cell.scale != 1 or quantity.step < 1


def _is_a_rounded_rate(cell: NumberCell) -> bool:
    return "." in cell.quantity.text and cell.quantity.value >= 100 * cell.quantity.step


def blamed(relations: Sequence[Relation], in_the_text: Container[Fraction]) -> Iterator[Fault]:
    """One fault for each wrong cell. A cell that a sound relation vouches for is blamed last."""
    broken = [relation for relation in relations if not relation.holds]
    vouched = {cell for relation in relations if relation.holds for cell in (relation.result, *relation.terms)}
    failures = Counter(cell for relation in broken for cell in (relation.result, *relation.terms))
    accused: dict[NumberCell, list[Relation]] = {}
    for relation in sorted(broken, key=lambda each: len(each.terms)):
        cells = (relation.result, *relation.terms)
        if earlier := next((cell for cell in cells if cell in accused), None):
            accused[earlier].append(relation)
            continue
        suspects = [cell for cell in cells if cell not in vouched] or [relation.result]
        most = max(failures[cell] for cell in suspects)
        suspects = [cell for cell in suspects if failures[cell] == most]
        accused[_likeliest(relation, suspects, in_the_text)] = [relation]
    return (_fault(cell, failed) for cell, failed in accused.items())


def _likeliest(relation: Relation, suspects: Sequence[NumberCell], in_the_text: Container[Fraction]) -> NumberCell:
    """The cell whose right value the text gives in place of its own; or else the result."""
    if 1 < len(suspects) <= 4 * _MOST_RELATED and len(relation.terms) <= 4 * _MOST_RELATED:
        for cell in suspects:
            if abs(cell.value) not in in_the_text and (needed := relation.needs(cell)) and abs(needed) in in_the_text:
                return cell
    return suspects[0] if len(suspects) == 1 and relation.needs(suspects[0]) else relation.result


def _fault(cell: NumberCell, failed: Sequence[Relation]) -> Fault:
    relation = next((each for each in failed if each.result is cell), failed[0])
    needed = relation.needs(cell)
    assert needed is not None
    wording = _WRONG_RESULT if cell is relation.result else _WRONG_TERM
    others = [each.span for each in (relation.result, *relation.terms) if each is not cell]
    return Fault(
        Code.FIGURE_MISMATCH,
        wording.format(stated=cell.shown, expected=cell.like(needed)),
        cell.span,
        partial=not any(each.sure for each in failed),
        working=tuple(each.working for each in failed[:3]),
        related=tuple(others[:_MOST_RELATED]),
    )
