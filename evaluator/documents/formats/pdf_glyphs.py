"""The glyphs of a PDF page, gathered into runs."""

import ctypes
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import pypdfium2
from pypdfium2 import raw

from evaluator.documents.formats.appearance import unseen
from evaluator.documents.formats.pdf_objects import Box, address
from evaluator.documents.model import HiddenKind

# Distances are in ems of the text at hand.
TOUCHING = 0.6
WORD_GAP = 0.17
_SLANT = 0.17
"""Text this far, in quarter turns, from level or upright is a watermark."""
_LINE_END_HYPHENS = {0x2: "-", 0xFFFE: "-"}

Glyph = tuple[float, float, str]
"""Its left and right edges, and its character."""


@dataclass(slots=True)
class GlyphRun:
    """Glyphs drawn one after another, on one baseline and in one size. Positions are those of level text."""

    baseline: float
    size: float
    turn: int = 0
    """The quarter turns by which it is rotated on the page."""
    unseen: HiddenKind | None = None
    glyphs: list[Glyph] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(glyph[2] for glyph in self.glyphs)

    @property
    def left(self) -> float:
        return self.glyphs[0][0]

    @property
    def right(self) -> float:
        return self.glyphs[-1][1]


def glyph_runs(text: pypdfium2.PdfTextPage, shown: Box, unseen_texts: Mapping[int, HiddenKind]) -> Iterator[GlyphRun]:
    """`shown` is the page's crop box, and `unseen_texts` has text objects by their addresses."""
    handle, box = text.raw, raw.FS_RECTF()
    run, level, edge = GlyphRun(0, 0), None, 0.0
    guessed_space = False
    for index, sign in enumerate(_signs(text)):
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        left, right, top, bottom = box.left, box.right, box.top, box.bottom
        if top == bottom and sign.isspace():
            guessed_space = sign == " "
            continue
        hidden = unseen_texts.get(address(raw.FPDFText_GetTextObject(handle, index))) if unseen_texts else None
        if right < shown.left or left > shown.right or top < shown.bottom or bottom > shown.top:
            hidden = "off_page"
        # PDFium's guess is needed only where a font overstates its widths, and so hides the gap.
        if guessed_space and run.glyphs and not run.turn and run.glyphs[-1][0] < left < edge + WORD_GAP * run.size:
            run.glyphs.append((left - 0.01, left, " "))
        guessed_space = False
        if run.turn or (top, bottom, hidden) != level or not -TOUCHING < (left - edge) / run.size < TOUCHING:
            if run.glyphs:
                yield run
            started = _start_run(text, index, max(top - bottom, right - left), hidden)
            if started is None:
                run, level = GlyphRun(0, 0), None
                continue
            run, level = started, (top, bottom, hidden)
        edge = right
        if run.turn:
            left, _, right, _ = Box(left, bottom, right, top).turned(run.turn)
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


def _start_run(text: pypdfium2.PdfTextPage, index: int, extent: float, hidden: HiddenKind | None) -> GlyphRun | None:
    """An empty run at this glyph. Some fonts misstate their size, so tiny text must have a tiny `extent` too."""
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(text.raw, index, matrix)
    raw.FPDFText_GetCharOrigin(text.raw, index, x, y)
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    size = abs(raw.FPDFText_GetFontSize(text.raw, index)) * math.hypot(matrix.c, matrix.d)
    if not math.isfinite(turns + size + x.value + y.value) or (abs(turns - round(turns)) > _SLANT and not hidden):
        return None
    turn = round(turns) % 4
    hidden = hidden or unseen(None, None, max(size, extent / 1.5))
    return GlyphRun((y.value, -x.value, -y.value, x.value)[turn], max(size, 1.0), turn, hidden)
