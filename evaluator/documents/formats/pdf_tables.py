"""Ruled tables on a PDF page: the grid that the rules make, with cells merged where no rule parts them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from evaluator.documents.formats.pdf_objects import Box

_NEAR = 3.0
"""Points. Lines this close are one line, or meet."""
_SHORTEST = 5.0
_MOST_LINES = 400
_FRAME_SHARE = 0.5
_MARGIN_SHARE = 0.11


class _Rule(NamedTuple):
    at: float
    start: float
    end: float

    def covers(self, point: float, slack: float = 0) -> bool:
        return self.start - slack <= point <= self.end + slack


@dataclass(frozen=True, eq=False)
class RuledCell:
    table: "RuledTable"
    row: int
    column: int
    """Each from 0."""
    row_span: int
    column_span: int

    @property
    def width(self) -> float:
        return self.table.xs[self.column + self.column_span] - self.table.xs[self.column]


class RuledTable:
    def __init__(self, level: Sequence[_Rule], upright: Sequence[_Rule]) -> None:
        # Korean tables often have no rule down either side.
        self.xs = _distinct(
            [*(each.at for each in upright), min(each.start for each in level), max(each.end for each in level)]
        )
        self._ys = _distinct(
            [*(each.at for each in level), min(each.start for each in upright), max(each.end for each in upright)]
        )
        self.box = Box(self.xs[0], self._ys[0], self.xs[-1], self._ys[-1])
        self.rows, self.columns = len(self._ys) - 1, len(self.xs) - 1
        self._cells: dict[tuple[int, int], RuledCell] = {}
        downward = self._ys[::-1]
        walls = [[each for each in upright if abs(each.at - x) <= 2 * _NEAR] for x in self.xs]
        floors = [[each for each in level if abs(each.at - y) <= 2 * _NEAR] for y in downward]
        for row, column in ((row, column) for row in range(self.rows) for column in range(self.columns)):
            if (row, column) in self._cells:
                continue
            x, y = sum(self.xs[column : column + 2]) / 2, sum(downward[row : row + 2]) / 2
            right = next(
                (at for at in range(column + 1, self.columns) if any(each.covers(y) for each in walls[at])),
                self.columns,
            )
            below = next(
                (at for at in range(row + 1, self.rows) if any(each.covers(x) for each in floors[at])), self.rows
            )
            cell = RuledCell(self, row, column, below - row, right - column)
            for place in ((down, across) for down in range(row, below) for across in range(column, right)):
                self._cells.setdefault(place, cell)

    def cell_at(self, x: float, y: float) -> RuledCell | None:
        return self._cells.get((self.rows - bisect_right(self._ys, y), bisect_right(self.xs, x) - 1))

    def column_at(self, offset: float) -> int:
        """The column whose left rule is nearest to this far from the table's left edge."""
        return min(range(len(self.xs)), key=lambda column: abs(self.xs[column] - self.xs[0] - offset))

    def goes_on_from(self, other: "RuledTable") -> bool:
        """The same table on the next page: it is as wide, and the columns of one are all among the other's."""
        few, many = sorted((self.xs, other.xs), key=len)
        shift = few[0] - many[0]
        aligned = all(any(abs(x - shift - each) <= _NEAR for each in many) for x in few)
        return aligned and abs(self.box.width - other.box.width) <= _NEAR

    def frames_the_page(self, page: Box) -> bool:
        """A border round the text, or a letterhead in the margin."""
        margin = page.height * _MARGIN_SHARE
        if self.rows < 3 and self.box.height < margin / 2 and self.box.bottom > page.top - margin * 0.7:
            return True
        heights = (
            (cell, self._ys[self.rows - cell.row] - self._ys[self.rows - cell.row - cell.row_span])
            for cell in self._cells.values()
        )
        return any(cell.width * height > _FRAME_SHARE * page.width * page.height for cell, height in heights)


def ruled_tables(rules: Sequence[Box], page: Box) -> list[RuledTable]:
    """Smallest first, so that a table inside another takes its own text. A box round a paragraph has one column."""
    level = _joined(_Rule((box.bottom + box.top) / 2, box.left, box.right) for box in rules if box.width >= box.height)
    upright = _joined(_Rule((box.left + box.right) / 2, box.bottom, box.top) for box in rules if box.width < box.height)
    if max(len(level), len(upright)) > _MOST_LINES:
        return []  # A drawing.
    tables = (RuledTable(*lines) for lines in _meshes(level, upright))
    kept = (table for table in tables if table.rows and table.columns and not table.frames_the_page(page))
    return sorted(kept, key=lambda table: table.box.width * table.box.height)


def _joined(pieces: Iterable[_Rule]) -> list[_Rule]:
    """A line is often drawn cell by cell, in dashes, or twice."""
    rows: list[list[_Rule]] = []
    for piece in sorted(pieces):
        if not rows or piece.at - rows[-1][0].at > _NEAR:
            rows.append([])
        rows[-1].append(piece)
    lines: list[_Rule] = []
    for row in rows:
        for index, piece in enumerate(sorted(row, key=lambda each: each.start)):
            if index and piece.start <= lines[-1].end + _NEAR:
                lines[-1] = lines[-1]._replace(end=max(lines[-1].end, piece.end))
            else:
                lines.append(piece)
    return [line for line in lines if line.end - line.start >= _SHORTEST]


def _meshes(level: Sequence[_Rule], upright: Sequence[_Rule]) -> Iterator[tuple[list[_Rule], list[_Rule]]]:
    """Each set of lines that meet one another."""
    meshes: list[tuple[set[_Rule], list[_Rule]]] = []
    for wall in upright:
        floors, walls = {each for each in level if each.covers(wall.at, _NEAR) and wall.covers(each.at, _NEAR)}, [wall]
        for mesh in [each for each in meshes if each[0] & floors]:
            meshes.remove(mesh)
            floors, walls = floors | mesh[0], walls + mesh[1]
        meshes.append((floors, walls))
    return (([*floors], walls) for floors, walls in meshes if len(floors) > 1)


def _distinct(positions: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] > 2 * _NEAR:
            kept.append(position)
    return kept
