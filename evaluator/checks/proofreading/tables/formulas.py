"""What a table itself says of a cell: a formula beside it or in its header, or the dates and rate in its row."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction

from evaluator.checks.figures.equations import other_result, read_formula
from evaluator.checks.figures.formula import Operation, values, written
from evaluator.checks.figures.interest import accruals, accruals_of, is_interest
from evaluator.checks.figures.model import Quantity, QuantityKind, WrittenDate
from evaluator.checks.figures.reading import read_figures
from evaluator.checks.proofreading.tables.numbers import NumberCell, NumberTable
from evaluator.checks.proofreading.tables.relation import Relation, fixed
from evaluator.checks.scan import DocumentScan
from evaluator.documents.model import Grid

_KEY = r"(?:[A-Za-z](?![A-Za-z])|[①-⑳ⓐ-ⓩ㉮-㉻])"
_OWN_KEY = re.compile(rf"(?:^|\|)({_KEY})(?![-+×x*÷/−])|[(\[]({_KEY})[)\]=]|([①-⑳ⓐ-ⓩ])$")
_KEYED_FORMULA = re.compile(rf"(?<![A-Za-z])\(?{_KEY}(?:[-+×*÷/−]\(?(?:{_KEY}|[\d.,]+[%일]?|\d+개월)\)?)+")
_HAS_A_SIGN = re.compile(r"[+×✕÷*]|[\d원%일월] ?[xX] ?\d|원 ?[-−/] ?[\d금]|\d [-−/] \d")
_INTEREST = re.compile(r"이자|지연손해|지연배상|연체료")
_DAYS = re.compile(r"일수|기간\(일\)")
_MOST_PRINCIPALS = 30


def stated_formulas(table: NumberTable, grid: Grid, scan: DocumentScan) -> Iterator[Relation]:
    """`144,000원 × 30일` in one cell, and its result in another of the row."""
    for cell in grid.cells:
        numbers = table.rows.get(cell.row)
        if not numbers or cell.column in numbers or not _HAS_A_SIGN.search(cell.text):
            continue
        own = scan[cell.paragraphs[0]]
        formula = read_formula(cell.text, own.figures if len(cell.paragraphs) == 1 else read_figures(cell.text))
        results = sorted(numbers, key=lambda column: (column < cell.column, abs(column - cell.column)))
        money = [column for column in results if numbers[column].quantity.kind is QuantityKind.AMOUNT]
        if formula and (relation := _against(formula, [numbers[column] for column in money or results])):
            others = [each.value for each in numbers.values() if each is not relation.result]
            if relation.holds or not any(relation.exact * each == relation.result.value for each in others):
                yield relation


def _against(formula: Operation, results: Sequence[NumberCell]) -> Relation | None:
    """The formula held to the first of `results`, unless it gives another of them."""
    if (literal := next(values(formula), None)) is None:
        return None
    shown = written(formula)
    for cell in results:
        as_written = replace(cell.quantity, value=cell.quantity.value / cell.scale, step=Fraction(1))
        rounded = cell.scale > 1 and abs(abs(literal) - cell.quantity.value) < cell.scale
        if rounded or any(other_result(formula, each, False) is None for each in (cell.quantity, as_written)):
            return fixed(cell, literal, shown, holds=True)
    return fixed(results[0], literal, shown, holds=False)


def keyed_formulas(table: NumberTable) -> Iterator[Relation]:
    """`차액(A-B)` as a column's header. For `소계(①+②)` as a row's name, give the table transposed."""
    keys = {}
    for column in table.columns:
        if own := _OWN_KEY.search(table.headers[column]):
            keys[own[own.lastindex or 1]] = column
    for target in table.columns:
        if found := _KEYED_FORMULA.search(table.headers[target]):
            text = _balanced(re.sub(r"(?<!\d)/|[-−]", r" \g<0> ", found[0]))
            for cells in table.rows.values():
                if target in cells and (relation := _keyed(text, cells[target], cells, keys)):
                    yield relation


def _balanced(text: str) -> str:
    extra = text.count(")") - text.count("(")
    return "(" * extra + text + ")" * -extra


def _keyed(text: str, result: NumberCell, cells: Mapping[int, NumberCell], keys: Mapping[str, int]) -> Relation | None:
    terms = {key: cells[keys[key]] for key in re.findall(_KEY, text) if keys.get(key) in cells}
    figures = read_figures(text)

    def formula_of(given: Sequence[Fraction]) -> Operation | None:
        named = {
            key: replace(cell.quantity, value=value) for (key, cell), value in zip(terms.items(), given, strict=True)
        }
        return read_formula(text, figures, named.get)

    def compute(given: Sequence[Fraction]) -> Fraction:
        formula = formula_of([abs(value) for value in given])
        return next(values(formula), Fraction(0)) if formula else Fraction(0)

    formula = formula_of([cell.quantity.value for cell in terms.values()])
    relation = _against(formula, [result]) if formula and result not in terms.values() else None
    if relation is None or (not relation.holds and any(each.negative for each in terms.values())):
        return None
    return replace(relation, terms=tuple(terms.values()), compute=compute)


def dated_rows(
    table: NumberTable, grid: Grid, scan: DocumentScan, principals: Sequence[Quantity]
) -> Iterator[Relation]:
    """The days between a row's two dates, and the interest for them. `principals` are the text's amounts."""
    dates: dict[int, list[WrittenDate]] = defaultdict(list)
    for cell in grid.cells:
        if cell.row in table.rows and cell.column not in table.rows[cell.row]:
            dates[cell.row] += (f for at in cell.paragraphs for f in scan[at].figures if isinstance(f, WrittenDate))
    above: list[NumberCell] = []
    for row, cells in table.rows.items():
        span = _span(dates[row])
        days = next((cell for column, cell in cells.items() if _counts_days(cell, table.headers[column])), None)
        if span and days and not re.search(r"근[무로]|출근|영업|입원|통원|휴", table.headers[_column(cells, days)]):
            count = Fraction((span[1] - span[0]).days + 1)
            shown = " ~ ".join(each.text for each in dates[row])
            yield fixed(days, count, shown, holds=count - days.value in (0, 1))
        amounts = [cell for cell in cells.values() if cell.quantity.kind is QuantityKind.AMOUNT]
        results = [c for c in amounts if _INTEREST.search(table.headers[_column(cells, c)] + table.labels[row])]
        rates = [cell for cell in cells.values() if cell.quantity.kind is QuantityKind.RATE]
        if results and len(rates) == 1 and (span or days):
            own = [each.quantity for each in (*amounts, *reversed(above)) if each not in results[-1:]]
            yield from _interest(results, rates[0], span, days, [*own, *principals][:_MOST_PRINCIPALS])
        above = [*above, *amounts][-_MOST_PRINCIPALS // 2 :]


def _column(cells: Mapping[int, NumberCell], cell: NumberCell) -> int:
    return next(column for column, each in cells.items() if each is cell)


def _span(dates: Sequence[WrittenDate]) -> tuple[date, date] | None:
    if len(dates) != 2:
        return None
    first, last = dates[0].date, replace(dates[1], year=dates[1].year or dates[0].year)
    second = last.date if (last.month, last.day) != (2, 29) or dates[1].year else None
    return (first, second) if first and second and first < second else None


def _counts_days(cell: NumberCell, header: str) -> bool:
    return bool(_DAYS.search(header)) and cell.quantity.unit in ("", "day") and cell.quantity.step == 1


def _interest(
    results: Sequence[NumberCell],
    rate: NumberCell,
    span: tuple[date, date] | None,
    days: NumberCell | None,
    principals: Sequence[Quantity],
) -> Iterator[Relation]:
    times = accruals(*span) if span else []
    if days:
        times += accruals_of(replace(days.quantity, kind=QuantityKind.PERIOD, unit="day"))
    tried = [(principal, time, principal.value * rate.value * time.years) for principal in principals for time in times]
    for result in results:
        for _, _, exact in tried:
            if any(is_interest(exact * months, result.quantity, loosely=result.scale > 1) for months in (1, 12)):
                yield fixed(result, exact, "", holds=True)
                return
    result = results[-1]
    usual = [each for each in tried if each[1] is times[0]]
    if usual:
        principal, time, exact = min(usual, key=lambda each: abs(each[2] - result.value))
        if exact / 2 < result.value < exact * 2:
            shown = f"{principal.text} × {rate.shown} × {time.shown}"
            yield replace(fixed(result, exact, shown, holds=False), sure=False)
