"""A table read as a spreadsheet: the cells that hold one number, with the names of their rows and columns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from evaluator.checks.figures.model import Quantity, QuantityKind
from evaluator.checks.figures.numerals import read_number
from evaluator.checks.findings import Span
from evaluator.checks.scan import DocumentScan, ParagraphScan
from evaluator.core.text import squeeze
from evaluator.documents.model import Grid, GridCell

_BEFORE = re.compile(r"(?:.*=)?\s*(?P<minus>\([-−△]\)|[-−–△▲(])?\s*(?:\+|\(\+\))?\s*(?:(?:일?금|약|월|연|총|각)\s?)?")
_AFTER = re.compile(r"\s?(?:[가-힣]{1,2}|[A-Za-z㎡㎏²]{1,3})?(?:/[가-힣a-z㎡]{1,3})?\)?\s*(?:\*+|[(\[].*[)\]])?")
_MONEY_UNIT = re.compile(r"(?:^|[(\[:：,]\s?)(?P<scale>[십백천]?\s?[만억]?)\s?원(?:$|\s?[)\],/])")
_MONEY = re.compile(
    r"금|액|[가비료세값급]$|대가|비용|가격|이자|급여|수당|손해|매출|수입|소득|차임|amount|price|cost", re.I
)
_NO_MONEY = re.compile(
    r"수량|[일월건횟주식원]수|개월|인원|면적|시간|기간|연도|번호|[순연]번|[율률%]|\((?:주|명|개|일|건|㎡|kg)\)|^no",
    re.I,
)
_SHARES = re.compile(r"주식|보유|의결|지분|발행|증자|[수량]$")
_LARGE = 500_000
_PERCENT = re.compile(r"%|(?:[율률]|지분|비중|구성비)$")
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True, slots=True, eq=False)
class NumberCell:
    span: Span
    quantity: Quantity
    """With the unit that the header or the unit line gives it: 4,200 under `(단위: 천 원)` is 4,200,000 won."""
    scale: Fraction
    """What the written number was multiplied by."""
    negative: bool
    """It is written with a minus, a △ or brackets."""

    @property
    def value(self) -> Fraction:
        return -self.quantity.value if self.negative else self.quantity.value

    @property
    def shown(self) -> str:
        return f"(-{self.quantity.text})" if self.negative else self.quantity.text

    def like(self, value: Fraction) -> str:
        """Another value, written as this cell is."""
        if self.quantity.text[-1].isdecimal() and "/" not in self.quantity.text and self.quantity.text[0].isdecimal():
            return replace(self.quantity, kind=QuantityKind.NUMBER, unit="").like(value / self.scale)
        return self.quantity.like(value)


@dataclass(frozen=True, slots=True)
class NumberTable:
    """Rows and columns keep the grid's numbers. Names have no spaces."""

    rows: Mapping[int, Mapping[int, NumberCell]]
    """Each row that holds a number, in order, with its numbers by column."""
    labels: Mapping[int, str]
    """Each row's name: its cells of words, up to its first number, joined by `|`."""
    headers: Mapping[int, str]
    unread: frozenset[tuple[int, int]]
    """The cells that hold digits, and are not one number."""

    @property
    def columns(self) -> list[int]:
        return sorted({column for cells in self.rows.values() for column in cells})

    def transposed(self) -> "NumberTable":
        columns: dict[int, dict[int, NumberCell]] = {column: {} for column in self.columns}
        for row, cells in self.rows.items():
            for column, cell in cells.items():
                columns[column][row] = cell
        return NumberTable(columns, self.headers, self.labels, frozenset((column, row) for row, column in self.unread))

    def __iter__(self) -> Iterator[tuple[int, int, NumberCell]]:
        return ((row, column, cell) for row, cells in self.rows.items() for column, cell in cells.items())


def read_numbers(grid: Grid, scan: DocumentScan) -> NumberTable:
    numbers = {cell: found for cell in grid.cells if (found := _number(scan[cell.paragraphs[0]]))}
    first_row = min(
        (cell.row for cell in numbers if cell.row > grid.header_rows and not _YEAR.fullmatch(cell.text)), default=0
    )
    headers: dict[int, str] = defaultdict(str)
    labels: dict[int, str] = defaultdict(str)
    rows: dict[int, dict[int, NumberCell]] = defaultdict(dict)
    unread = set()
    for cell in grid.cells:
        if cell.row <= (grid.header_rows or first_row - 1):
            for column in range(cell.column, cell.column + cell.column_span):
                headers[column] = _joined(headers[column], cell.text)
        elif cell in numbers and not _is_serial(cell, headers[cell.column]):
            rows[cell.row][cell.column] = _in_units(numbers[cell], headers[cell.column], labels[cell.row], grid.unit)
        else:
            if any(map(str.isdecimal, cell.text)):
                unread.add((cell.row, cell.column))
            for row in range(cell.row, cell.row + cell.row_span):
                if row not in rows and cell not in numbers:
                    labels[row] = _joined(labels[row], cell.text)
    _read_bare_sums(rows, headers)
    return NumberTable(dict(rows), labels, headers, frozenset(unread))


def _read_bare_sums(rows: Mapping[int, dict[int, NumberCell]], headers: Mapping[int, str]) -> None:
    """In a table of won, a column of large bare numbers is in won too, whatever its header says."""
    cells = [(row, column, cell) for row in rows.values() for column, cell in row.items()]
    if not any(cell.quantity.unit == "KRW" and cell.scale == 1 for _, _, cell in cells):
        return
    large = {column for _, column, cell in cells if cell.quantity.value >= _LARGE}
    for row, column, cell in cells:
        counts = _NO_MONEY.search(headers[column]) or _SHARES.search(headers[column])
        if cell.quantity.kind is QuantityKind.NUMBER and column in large and not counts:
            row[column] = replace(cell, quantity=replace(cell.quantity, kind=QuantityKind.AMOUNT, unit="KRW"))


def _joined(name: str, more: str) -> str:
    return f"{name}|{squeeze(more)}"[-120:].lstrip("|")


def _is_serial(cell: GridCell, header: str) -> bool:
    numbered = re.search(r"번호|[순연]번|회차|^no\b|^#|^구분$|[연년]도", header, re.I)
    return cell.text.rstrip(".").isdecimal() and bool(numbered or (cell.column == 1 and len(cell.text) < 3))


def _number(paragraph: ParagraphScan) -> NumberCell | None:
    text = paragraph.text
    result = text.rfind("=") + 1 if "(" not in text.partition("=")[0] else 0
    figure = next((each for each in paragraph.figures if each.start >= result), None)
    if not isinstance(figure, Quantity) or len(text) > 200:
        return None
    before = _BEFORE.fullmatch(text, 0, figure.start)
    if before is None or not _AFTER.fullmatch(text, figure.end):
        return None
    negative = bool(before["minus"]) and (before["minus"] != "(" or figure.kind is not QuantityKind.RATE)
    return NumberCell(paragraph.span(figure.start, figure.end), figure, Fraction(1), negative)


def _in_units(cell: NumberCell, header: str, label: str, unit_line: str) -> NumberCell:
    quantity = cell.quantity
    if quantity.kind is not QuantityKind.NUMBER:
        return cell
    own = _MONEY_UNIT.search(header) or _MONEY_UNIT.search(label)
    if not own and _PERCENT.search(header):
        kind, unit, scale = QuantityKind.RATE, "", Fraction(1, 100)
        if "%" not in header + unit_line and quantity.value <= 1:
            return cell
    elif money := own or (not _NO_MONEY.search(header) and _MONEY_UNIT.search(unit_line)):
        kind, unit, scale = QuantityKind.AMOUNT, "KRW", read_number(money["scale"])[0] or Fraction(1)
    elif _MONEY.search(header) and not _NO_MONEY.search(header) and not unit_line:
        kind, unit, scale = QuantityKind.AMOUNT, "KRW", Fraction(1)
    else:
        return cell
    scaled = replace(quantity, kind=kind, unit=unit, value=quantity.value * scale, step=quantity.step * scale)
    return replace(cell, quantity=scaled, scale=scale)
