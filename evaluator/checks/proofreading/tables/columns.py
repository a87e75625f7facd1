"""Columns that follow from others: by what their headers say, or because they do so in every other row."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from evaluator.checks.figures.model import QuantityKind
from evaluator.checks.proofreading.tables.numbers import NumberCell, NumberTable
from evaluator.checks.proofreading.tables.relation import Compute, Relation, computed, signed_sum
from evaluator.checks.proofreading.tables.totals import TOTAL

Row = Mapping[int, NumberCell]

_MOST_COLUMNS = 16
_NEAREST = 6
"""How many columns to its left a column is tried against, in pairs and threes."""
_PROBED = 5
_PRICE = re.compile(r"단가|[일시월]급|일당|월(?:차임|임료|급여|액|임금|보수)|[주일인]당|price|rate", re.I)
_COUNT = re.compile(r"수량|[일월건횟식]수|개월|시간|인원|면적|기간|qty|quantity", re.I)
_RESULT = re.compile(r"차액|차이|부족|잔액|잔금|잔존|잔여|미지급|미수|누계|후|balance|difference", re.I)
_PROPORTION = re.compile(r"부가|VAT|세액|비율|지분|비중|구성비|배당|안분|분배|상속")


class Hint(IntEnum):
    """How many other rows must bear a pattern out before a row that breaks it is accused."""

    STATED = 0
    NAMED = 1
    NONE = 2
    LOOSE = 3


class _Pattern(NamedTuple):
    columns: frozenset[int]
    hint: Hint
    relate: Callable[[Row, Row], Relation | None]
    """Takes a row and the row before it."""
    additive: bool = False
    """It holds in the total row too."""
    spoils: int = 1
    """How many rows one wrong cell breaks."""


def column_relations(table: NumberTable) -> Iterator[Relation]:
    columns = table.columns[-_MOST_COLUMNS:]
    items = [cells for row, cells in table.rows.items() if not TOTAL.search(table.labels[row])]
    totals = [cells for row, cells in table.rows.items() if TOTAL.search(table.labels[row])]
    rows = list(zip(items, [{}, *items], strict=False))
    summed: list[tuple[Row, Row]] = [(cells, {}) for cells in totals]
    taken: set[frozenset[int]] = set()
    for target in reversed(columns):
        patterns = (each for each in _patterns(table, columns, target, items) if each.columns not in taken)
        tried = [found for each in patterns if (found := _borne_out(each, rows + summed * each.additive))]
        if tried:
            pattern, relations = max(tried, key=lambda each: _merit(*each))
            taken.add(pattern.columns)
            yield from (replace(each, sure=pattern.hint is not Hint.LOOSE) for each in relations)


def _merit(pattern: _Pattern, relations: Sequence[Relation]) -> tuple[int, int, int]:
    held = sum(relation.holds for relation in relations)
    return held, held - len(relations), -pattern.hint


def _borne_out(pattern: _Pattern, rows: Sequence[tuple[Row, Row]]) -> tuple[_Pattern, list[Relation]] | None:
    relations: list[Relation] = []
    failed = 0
    for row, before in rows:
        if relation := pattern.relate(row, before):
            relations.append(relation)
            failed += not relation.holds
            if failed > pattern.spoils + len(relations) // _PROBED:
                return None
    telling = {each.result.value for each in relations if each.holds and _is_telling(each)}
    enough = len(telling) >= (pattern.hint if failed else min(pattern.hint, Hint.NAMED))
    return (pattern, relations) if relations and enough else None


def _is_telling(relation: Relation) -> bool:
    """Small numbers, zeros and ones fit many patterns by chance."""
    result = relation.result.quantity
    large = result.value >= 100 or result.kind is QuantityKind.RATE
    return large and all(abs(term.value) not in (0, abs(relation.result.value)) for term in relation.terms)


def _patterns(table: NumberTable, columns: Sequence[int], target: int, rows: Sequence[Row]) -> Iterator[_Pattern]:
    headers, header = table.headers, table.headers[target]
    left = [column for column in columns if column < target]
    near = left[-_NEAREST:]
    named = Hint.NAMED if _RESULT.search(header) or TOTAL.search(header) else Hint.NONE

    def kind(column: int) -> QuantityKind | None:
        """A bare number may be an amount, unless its header counts something."""
        found = next((row[column].quantity.kind for row in rows if column in row), None)
        return QuantityKind.AMOUNT if found is QuantityKind.NUMBER and not _COUNT.search(headers[column]) else found

    alike = [column for column in left if kind(column) is kind(target)]
    if TOTAL.search(header):
        right = [column for column in columns if column > target and kind(column) is kind(target)]
        parts = alike if len(alike) > 1 else right
        plainly = not any(
            pattern.search(headers[column]) for column in parts for pattern in (_PRICE, _COUNT, _RESULT, TOTAL)
        )
        yield _sum(target, parts, [1] * len(parts), Hint.STATED if plainly and len(alike) == len(left) else named)
    for first in range(len(alike) - 2):
        run = alike[first:]
        for signs in ([1] * len(run), [1, *[-1] * (len(run) - 1)], [*[1] * (len(run) - 1), -1]):
            yield _sum(target, run, signs, named)
    for pair in itertools.combinations(alike[-_NEAREST:], 2):
        yield _sum(target, pair, (1, 1), named)
        yield _sum(target, pair, (1, -1), Hint.STATED if "차액" in header and len(alike) == 2 else named)
    for terms in (*itertools.combinations(near, 2), *itertools.combinations(near, 3)):
        priced = any(_PRICE.search(headers[each]) for each in terms)
        counted = sum(bool(_COUNT.search(headers[each])) or kind(each) is QuantityKind.RATE for each in terms)
        whole = priced and counted == len(terms) - 1 == len(left) - 1 and re.search("금액|합계|가액|대금", header)
        hint = Hint.STATED if whole else Hint.NAMED if counted == len(terms) - 1 else Hint.NONE
        yield _product(target, terms, lambda v: math.prod(v, start=Fraction(1)), " × ".join(["{}"] * len(terms)), hint)
    for amount, other in itertools.permutations(near, 2):
        if kind(other) is QuantityKind.RATE:
            yield _product(target, (amount, other), lambda v: v[0] * (1 - v[1]), "{} × (100% - {})", Hint.NAMED)
        else:
            yield _product(target, (amount, other), lambda v: v[0] / v[1] if v[1] else v[1], "{} ÷ {}", Hint.NONE)
    for moves in (*itertools.combinations(alike[-_NEAREST:], 1), *itertools.combinations(alike[-_NEAREST:], 2)):
        for ways in itertools.product((1, -1), repeat=len(moves)):
            adds_up = re.search("누[계적]", header) and ways == (1,) and len(alike) == 1
            yield _balance(target, moves, ways, Hint.STATED if adds_up else named)
    for column in near:
        if pattern := _proportion(table, target, column, rows):
            yield pattern


def _sum(target: int, terms: Sequence[int], signs: Sequence[int], hint: Hint) -> _Pattern:
    def relate(row: Row, _: Row) -> Relation | None:
        given = [(row[column], sign) for column, sign in zip(terms, signs, strict=True) if column in row]
        if target not in row or len(given) < 2:
            return None
        return signed_sum(row[target], [cell for cell, _ in given], [1 if c.negative else s for c, s in given])

    return _Pattern(frozenset((target, *terms)), hint, relate, additive=True)


def _product(target: int, terms: Sequence[int], compute: Compute, template: str, hint: Hint) -> _Pattern:
    def relate(row: Row, _: Row) -> Relation | None:
        if not all(column in row for column in (target, *terms)):
            return None
        return computed(row[target], [row[column] for column in terms], compute, template)

    return _Pattern(frozenset((target, *terms)), hint, relate)


def _balance(target: int, moves: Sequence[int], signs: Sequence[int], hint: Hint) -> _Pattern:
    def relate(row: Row, before: Row) -> Relation | None:
        given = [(row[column], sign) for column, sign in zip(moves, signs, strict=True) if column in row]
        if target not in row or target not in before or not given:
            return None
        return signed_sum(row[target], [before[target], *(cell for cell, _ in given)], [1, *(s for _, s in given)])

    return _Pattern(frozenset((-target, *moves)), hint, relate, spoils=2)


def _proportion(table: NumberTable, target: int, column: int, rows: Sequence[Row]) -> _Pattern | None:
    """A share of the column's total, a part of one sum by each row's share, or a tax at one rate."""
    pairs = [(row[target], row[column]) for row in rows if target in row and column in row and row[column].value]
    if len(pairs) < 3:
        return None
    hint = Hint.NONE if _PROPORTION.search(table.headers[target] + table.headers[column]) else Hint.LOOSE
    if pairs[0][0].quantity.kind is QuantityKind.RATE:
        given = [cells[column].value for row, cells in table.rows.items() if column in cells]
        total = sum(term.value for _, term in pairs)
        whole = given[-1] if len(given) > len(pairs) else total
        if whole:
            return _product(target, (column,), lambda v: v[0] / whole, f"{{}} ÷ {pairs[0][1].like(whole)}", hint)
        return None
    ratio = Counter(result.value / term.value for result, term in pairs).most_common(1)[0][0]
    # A creditor who ranks first is paid in full, and the rest in proportion.
    if ratio == 0 or any(result.value == term.value for result, term in pairs):
        return None
    return _product(target, (column,), lambda v: v[0] * ratio, f"{{}} × {float(ratio):,.10g}", hint)
