"""The printed lines of a PDF page, rebuilt from where each glyph stands.

PDFium's own lines will not do: it runs some together, and a printer driver may draw a line's digits after its Hangul.
"""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

# Distances are in ems of the text at hand.
_SAME_LINE = 0.55
_TOUCHING = 0.6
_WORD_GAP = 0.17
_SCRIPT_GAP = 0.3
"""Word and LibreOffice set a quarter em between Hangul and digits, which is no space."""
_CELL_GAP = 1.6
_RAISED = 0.12
_SMALLER = 0.86
_SLANT = 0.17
"""Text this far, in quarter turns, from level or upright is a watermark."""
_SCRIPT_CHANGE = re.compile("[가-힣][!-~]|[!-~][가-힣]")
_LINE_END_HYPHENS = {0x2: "-", 0xFFFE: "-"}

CALL, END_CALL = "\x01", "\x02"
"""Around small raised digits, which may call a footnote."""

_Glyph = tuple[float, float, str]
"""Its left and right edges, and its character."""


@dataclass(slots=True)
class _Run:
    """Glyphs drawn one after another, on one baseline and in one size."""

    baseline: float
    size: float
    glyphs: list[_Glyph] = field(default_factory=list)


class PrintedLine(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    last_cell: float
    """Where its last column starts, if it is a row of a table; else `left`."""


def printed_lines(text: pypdfium2.PdfTextPage, page: int) -> list[PrintedLine]:
    """In the order that they were drawn, which keeps a column or a table's cell together."""
    return [line for group in _grouped(_runs(text)) if (line := _line(group, page))]


def _runs(text: pypdfium2.PdfTextPage) -> Iterator[_Run]:
    handle, box = text.raw, raw.FS_RECTF()
    run, level, turn, edge = _Run(0, 0), None, 0, 0.0
    guessed_space = False
    for index, sign in enumerate(_signs(text)):
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        left, right, top, bottom = box.left, box.right, box.top, box.bottom
        if top == bottom and sign.isspace():
            guessed_space = sign == " "
            continue
        # PDFium's guess is needed only where a font overstates its widths, and so hides the gap.
        if guessed_space and run.glyphs and not turn and run.glyphs[-1][0] < left < edge + _WORD_GAP * run.size:
            run.glyphs.append((left - 0.01, left, " "))
        guessed_space = False
        if turn or (top, bottom) != level or not -_TOUCHING < (left - edge) / run.size < _TOUCHING:
            if run.glyphs:
                yield run
            started = _start_run(text, index)
            if started is None:
                run, level = _Run(0, 0), None
                continue
            (run, turn), level = started, (top, bottom)
        edge = right
        if turn:
            left, right = ((bottom, top), (-right, -left), (-top, -bottom))[turn - 1]
        run.glyphs.append((left, right, sign))
    if run.glyphs:
        yield run


def _signs(text: pypdfium2.PdfTextPage) -> list[str]:
    """One string for each of PDFium's character indices."""
    count = text.count_chars()
    whole: str = text.get_text_range()
    if len(whole) != count:
        whole = "".join(chr(min(raw.FPDFText_GetUnicode(text.raw, index), 0x10FFFF)) for index in range(count))
    return list(whole.translate(_LINE_END_HYPHENS))


def _start_run(text: pypdfium2.PdfTextPage, index: int) -> tuple[_Run, int] | None:
    """An empty run at this glyph, and the quarter turns by which its text is rotated."""
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(text.raw, index, matrix)
    raw.FPDFText_GetCharOrigin(text.raw, index, x, y)
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    size = abs(raw.FPDFText_GetFontSize(text.raw, index)) * math.hypot(matrix.c, matrix.d)
    if not math.isfinite(turns + size + x.value + y.value) or abs(turns - round(turns)) > _SLANT:
        return None
    turn = round(turns) % 4
    return _Run((y.value, -x.value, -y.value, x.value)[turn], max(size, 1.0)), turn


def _grouped(runs: Iterator[_Run]) -> list[list[_Run]]:
    lines: list[list[_Run]] = []
    at_height: dict[int, list[list[_Run]]] = defaultdict(list)
    current: list[_Run] = []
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


def _touches(run: _Run, line: list[_Run]) -> bool:
    """A run that was drawn late belongs to the line that it lies in, and not to the next cell's."""
    reach = _TOUCHING * run.size
    return run.glyphs[0][0] < line[-1].glyphs[-1][1] + reach and run.glyphs[-1][1] > line[0].glyphs[0][0] - reach


def _line(runs: list[_Run], page: int) -> PrintedLine | None:
    ink = [glyph for run in runs for glyph in run.glyphs if not glyph[2].isspace()]
    if not ink:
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


def _spaced(glyphs: list[_Glyph], size: float) -> Iterator[str]:
    """Many files draw no spaces, so a gap wider than the line's own letter spacing stands for one."""
    gaps = [after[0] - before[1] for before, after in pairwise(glyphs)]
    usual = min(sorted(gaps)[len(gaps) // 3], size / 4) if gaps else 0
    narrowest = max(usual, 0) + _WORD_GAP * size
    yield glyphs[0][2]
    for gap, (before, after) in zip(gaps, pairwise(glyphs), strict=True):
        if gap > narrowest and not (gap - usual < _SCRIPT_GAP * size and _SCRIPT_CHANGE.match(before[2] + after[2])):
            yield " "
        yield after[2]
