"""A table's cells, from any format, become blocks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from evaluator.documents.blocks import Block, one_line
from evaluator.documents.formats.runs import joined
from evaluator.documents.markers import typed_number
from evaluator.documents.refusals import MAX_TABLE_PLACES, Limit, hold_to


@dataclass(slots=True)
class TableCell:
    row: int
    column: int
    """Each from 1, in the table's grid."""
    blocks: Sequence[Block]
    row_span: int = 1
    column_span: int = 1
    in_header_row: bool = False


def table_blocks(cells: Sequence[TableCell], table: int) -> list[Block]:
    """A table that only frames text, such as a title in a box with its number beside it, is read as that text."""
    filled = [(cell, kept) for cell in cells if (kept := [block for block in cell.blocks if one_line(block.text)])]
    if len(filled) == 1:
        return [replace(block, inset=block.kind == "body") for cell in cells for block in cell.blocks]
    if len(filled) == 2 and filled[0][0].row == filled[1][0].row and len(filled[0][1]) == 1:
        number, title, *rest = (block for _, kept in filled for block in kept)
        if _is_number(number.text):
            whole = joined([number, title])
            blank = (block for cell in cells for block in cell.blocks if not one_line(block.text))
            return [replace(title, text=whole.text, anchors=whole.anchors), *rest, *blank]
    rows = max((cell.row + cell.row_span - 1 for cell, _ in filled), default=0)
    columns = max((cell.column + cell.column_span - 1 for cell, _ in filled), default=0)
    covered = sum(cell.row_span * cell.column_span for cell, _ in filled)
    hold_to(MAX_TABLE_PLACES, max(rows * columns, covered), Limit.TABLE_PLACES)
    return [_in_cell(block, cell, table) if block.kind == "body" else block for cell in cells for block in cell.blocks]


def _in_cell(block: Block, cell: TableCell, table: int) -> Block:
    return Block(
        block.text,
        "cell",
        cell=(table, cell.row, cell.column),
        page=block.page,
        span=(cell.row_span, cell.column_span),
        in_header_row=cell.in_header_row,
        anchors=block.anchors,
    )


def _is_number(text: str) -> bool:
    number = typed_number(f"{one_line(text).removesuffix('.')}. ")
    return number is not None and number.end >= len(one_line(text))
