"""Every table's arithmetic, and the count of tables that could not be checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from evaluator.checks.figures.model import QuantityKind
from evaluator.checks.findings import Fault, Span
from evaluator.checks.proofreading.figure_index import FigureIndex
from evaluator.checks.proofreading.tables.columns import column_relations
from evaluator.checks.proofreading.tables.formulas import dated_rows, keyed_formulas, stated_formulas
from evaluator.checks.proofreading.tables.relation import Relation, blamed
from evaluator.checks.proofreading.tables.totals import share_columns, share_fault, total_relations
from evaluator.checks.result import TableCount

_MOST_PRINCIPALS = 15


@dataclass(frozen=True)
class CheckedTables:
    faults: list[Fault]
    count: TableCount


def check_tables(index: FigureIndex) -> CheckedTables:
    in_text = [each.quantity for each in index.amounts if each.paragraph.paragraph.cell is None]
    values = {each.value for each in in_text}
    principals = [each.quantity for each in index.amounts if each.noun.endswith("원금")][:_MOST_PRINCIPALS]
    faults: list[Fault] = []
    checked = unchecked = 0
    for grid, table in index.tables:
        keyed = [*keyed_formulas(table), *keyed_formulas(table.transposed())]
        stated = [*stated_formulas(table, grid, index.scan), *keyed]
        settled = {each.result for each in keyed}
        inferred = [*total_relations(table), *column_relations(table)]
        relations = _without_second_guesses(
            stated, [each for each in inferred if each.holds or each.result not in settled]
        )
        relations += dated_rows(table, grid, index.scan, [*principals, *in_text[:_MOST_PRINCIPALS]])
        found = list(blamed(relations, values))
        accused: set[Span | None] = {fault.span for fault in found}
        shares = [cells for cells in share_columns(table) if not any(cell.span in accused for cell in cells)]
        faults += [*found, *filter(None, map(share_fault, shares))]
        if relations or any(sum(cell.value for cell in cells) > 0.85 for cells in shares):
            checked += 1
        elif sum(cell.quantity.kind is not QuantityKind.PERIOD for _, _, cell in table) > 1:
            unchecked += 1
    return CheckedTables(faults, TableCount(checked=checked, unchecked=unchecked))


def _without_second_guesses(stated: Sequence[Relation], inferred: Sequence[Relation]) -> list[Relation]:
    """A cell that is right by its own formula may break a pattern that was only inferred."""
    right = {each.result for each in stated if each.holds}
    return [*stated, *(each for each in inferred if each.holds or each.sure or each.result not in right)]
