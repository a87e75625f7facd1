"""The blocks of each table become a grid, with its header rows, its caption and its unit line."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from evaluator.documents.blocks import Block
from evaluator.documents.model import Grid, GridCell

_LONGEST_CAPTION = 100
_CAPTION = re.compile(
    r"""
    [\[<〈【(]?\ ?(?:(?:별\ ?)?표|table)\ ?
    (?: (?:\d{1,3}|[IVXⅠ-Ⅻ]{1,4})(?:[-.]\d{1,2})?(?:[\ .:\]>〉】)]|$) | [\]>〉】] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_UNIT = re.compile(
    r"""
    (?: (?:단\ ?위|units?)\ ?[:：]\ ? | [(\[]\ ?(?:금액\ ?)?단\ ?위\ ) (?P<unit>[^()\[\]]{1,40}?) \ ?(?:[)\]]|$)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SENTENCE = re.compile(r"다\.$")
_VALUE = re.compile(r"\d,\d{3}|\d ?[만억천]? ?원|\d\. ?\d{1,2}\. ?\d|^[\d.,%△▲()-]+$(?<!^(?:19|20)\d\d)")
"""An amount, a date or a bare number other than a year: what a column's name never is."""


def grids(blocks: Sequence[Block]) -> Iterator[Grid]:
    held: dict[int, dict[tuple[int, int], list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, block in enumerate(blocks):
        if block.cell:
            held[block.cell[0]][block.cell[1:]].append(index)
    taken: set[int | None] = set()
    for number, places in held.items():
        cells = [_cell(blocks, *place, indexes) for place, indexes in sorted(places.items())]
        inside = [index for cell in cells for index in cell.paragraphs]
        above, below = _beside(blocks, min(inside), -1), _beside(blocks, max(inside), 1)
        rows = [list(row) for _, row in groupby(cells, key=lambda cell: cell.row)]
        banners = [row[0].paragraphs[0] for row in rows[:2] if len(row) == 1]
        # A line between two tables belongs to the one below it.
        nearby = [
            each for each in (*above, *banners, *(below if _ends_tables(blocks, below) else ())) if each not in taken
        ]
        caption = next((each for each in nearby if _CAPTION.match(blocks[each].text)), None)
        units = ((each, found["unit"]) for each in (*nearby, *inside[:1]) if (found := _UNIT.search(blocks[each].text)))
        unit_paragraph, unit = next(units, (None, ""))
        taken |= {caption, unit_paragraph}
        yield Grid(
            number=number,
            rows=max(cell.row + cell.row_span - 1 for cell in cells),
            columns=max(cell.column + cell.column_span - 1 for cell in cells),
            cells=tuple(cells),
            header_rows=_header_rows(blocks, rows),
            caption=caption,
            unit=unit,
            unit_paragraph=unit_paragraph,
        )


def _cell(blocks: Sequence[Block], row: int, column: int, indexes: list[int]) -> GridCell:
    down, across = blocks[indexes[0]].span
    text = " ".join(blocks[index].text for index in indexes)
    return GridCell(row=row, column=column, row_span=down, column_span=across, paragraphs=tuple(indexes), text=text)


def _beside(blocks: Sequence[Block], edge: int, step: int) -> list[int]:
    """The lines just above or below a table that could be its caption or its unit line, nearest first."""
    found: list[int] = []
    index = edge + step
    while 0 <= index < len(blocks) and len(found) < 2 and not blocks[index].cell:
        text = blocks[index].text
        if blocks[index].kind in ("body", "heading"):
            if len(text) > _LONGEST_CAPTION or _SENTENCE.search(text):
                # `… 다음과 같다(단위: 천 원).` gives the unit, and is no caption.
                return [*found, index] if step < 0 and _UNIT.search(text) and not _CAPTION.match(text) else found
            found.append(index)
        index += step
    return found


def _ends_tables(blocks: Sequence[Block], below: Sequence[int]) -> bool:
    return not below or below[-1] + 1 == len(blocks) or not blocks[below[-1] + 1].cell


def _header_rows(blocks: Sequence[Block], rows: Sequence[Sequence[GridCell]]) -> int:
    """The first row that has several cells, unless it holds values; with the rows that are merged or marked with it."""
    last = 0
    for row in rows[:-1]:
        marked = all(blocks[cell.paragraphs[0]].in_header_row for cell in row)
        opening = row[0].row == 1 or (len(rows[0]) == 1 and last == rows[0][0].row and row is rows[1] and len(row) > 1)
        if not marked and (any(_VALUE.search(cell.text) for cell in row) or not (opening or row[0].row <= last)):
            break
        last = max(last, *(cell.row + cell.row_span - 1 for cell in row))
    return min(last, rows[-1][0].row - 1)
