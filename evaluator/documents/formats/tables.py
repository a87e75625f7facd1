"""Tables, as the Word and Hangul readers both see them."""

from collections.abc import Sequence
from dataclasses import replace

from evaluator.documents.blocks import Block, one_line
from evaluator.documents.markers import typed_number

Cell = tuple[int, int, Sequence[Block]]
"""A row and a column, each from 1, and what the cell holds."""


def table_blocks(cells: Sequence[Cell], table: int) -> list[Block]:
    """A table that only frames text, such as a title in a box with its number beside it, is read as that text."""
    filled = [(row, column, kept) for row, column, held in cells if (kept := [b for b in held if one_line(b.text)])]
    blocks = [block for _, _, held in filled for block in held]
    if len(filled) == 1:
        return blocks
    if len(filled) == 2 and filled[0][0] == filled[1][0] and len(filled[0][2]) == 1 and _is_number(blocks[0].text):
        return [replace(blocks[1], text=f"{blocks[0].text} {blocks[1].text}"), *blocks[2:]]
    return [
        replace(block, kind="cell", level=None, cell=(table, row, column)) if block.kind == "body" else block
        for row, column, held in filled
        for block in held
    ]


def _is_number(text: str) -> bool:
    number = typed_number(f"{one_line(text).removesuffix('.')}. ")
    return number is not None and number.end >= len(one_line(text))
