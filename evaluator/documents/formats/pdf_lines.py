"""The printed lines of a PDF page, rebuilt from where each glyph stands.

PDFium's own lines will not do: it runs some together, and a printer driver may draw a line's digits after its Hangul.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from evaluator.documents.formats.pdf_glyphs import TOUCHING, WORD_GAP, Glyph, GlyphRun
from evaluator.documents.formats.pdf_tables import RuledCell

# Distances are in ems of the text at hand.
_SAME_LINE = 0.55
_SCRIPT_GAP = 0.3
"""Word and LibreOffice set a quarter em between Hangul and digits, which is no space."""
_CELL_GAP = 1.6
_RAISED = 0.12
_SMALLER = 0.86
_SCRIPT_CHANGE = re.compile("[가-힣][!-~]|[!-~][가-힣]")

CALL, END_CALL = "\x01", "\x02"
"""Around small raised digits, which may call a footnote."""


class PrintedLine(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    last_cell: float
    """Where its last column starts, if it is a row of a table without rules; else `left`."""
    cell: RuledCell | None = None
    margin: float | None = None
    """The right edge of its column, where the page has two."""
    boxed: bool = False
    pinned: str = ""
    """`text` with its pins, once it has been given them."""


def whole_characters(text: str) -> str:
    """PDFium gives a character beyond the basic plane as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def rows_of(runs: Sequence[GlyphRun]) -> list[list[GlyphRun]]:
    """The runs of each line, in the order that the lines were drawn."""
    lines: list[list[GlyphRun]] = []
    at_height: dict[int, list[list[GlyphRun]]] = defaultdict(list)
    current: list[GlyphRun] = []
    for run in runs:
        last = current[-1] if current else None
        if last is None or abs(run.baseline - last.baseline) > _SAME_LINE * max(run.size, last.size):
            height = round(run.baseline)
            earlier = (line for near in (height, height - 1, height + 1) for line in at_height[near][-4:])
            current = next((line for line in earlier if _touches(run, line)), [])
            if not current:
                lines.append(current)
                at_height[height].append(current)
        current.append(run)
    return lines


def _touches(run: GlyphRun, line: list[GlyphRun]) -> bool:
    """A run that was drawn late belongs to the line that it lies in, and not to the next cell's."""
    reach = TOUCHING * run.size
    return run.glyphs[0][0] < line[-1].glyphs[-1][1] + reach and run.glyphs[-1][1] > line[0].glyphs[0][0] - reach


def printed_line(runs: list[GlyphRun], page: int) -> PrintedLine | None:
    ink = [glyph for run in runs for glyph in run.glyphs if not glyph[2].isspace()]
    if not any(glyph[2] for glyph in ink):
        return None
    main = max(runs, key=lambda run: run.size * sum(not glyph[2].isspace() for glyph in run.glyphs))
    for run in runs:
        if run.size < _SMALLER * main.size and run.baseline - main.baseline > _RAISED * main.size:
            run.glyphs = [(a, b, f"{CALL}{sign}{END_CALL}" if sign.strip() else sign) for a, b, sign in run.glyphs]
    glyphs = sorted(glyph for run in runs for glyph in run.glyphs)
    text = "".join(_spaced(glyphs, main.size)).replace(END_CALL + CALL, "").lstrip()
    ink.sort()
    cells = (after[0] for before, after in pairwise(ink) if after[0] - before[1] > _CELL_GAP * main.size)
    return PrintedLine(text, page, ink[0][0], ink[-1][1], main.baseline, main.size, max(cells, default=ink[0][0]))


def _spaced(glyphs: list[Glyph], size: float) -> Iterator[str]:
    """Many files draw no spaces, so a gap wider than the line's own letter spacing stands for one."""
    gaps = [after[0] - before[1] for before, after in pairwise(glyphs)]
    usual = min(sorted(gaps)[len(gaps) // 3], size / 4) if gaps else 0
    narrowest = max(usual, 0) + WORD_GAP * size
    yield glyphs[0][2]
    for gap, (before, after) in zip(gaps, pairwise(glyphs), strict=True):
        if gap > narrowest and not (gap - usual < _SCRIPT_GAP * size and _SCRIPT_CHANGE.match(before[2] + after[2])):
            yield " "
        yield after[2]
