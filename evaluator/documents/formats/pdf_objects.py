"""What a PDF page draws besides its text: rules, fills and pictures; and which of its text they leave unseen."""

import ctypes
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from evaluator.documents.formats.appearance import WHITE, Colour, alike
from evaluator.documents.model import HiddenKind

_THICKEST_RULE = 3.0
_GLYPH_POINTS, _GLYPH_SEGMENTS = 36, 10
_MOST_SEGMENTS = 2_000
_MOST_FILLS = 500
_DEEPEST_FORM = 15
_CLEAR, _OPAQUE = 12, 250
_LONGEST_SIDE = 1_260
"""Pixels: one and a half to a point of A4."""
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def turned(self, turn: int) -> "Box":
        """Where it lies once the page is turned so that text which runs `turn` quarter turns round is level."""
        box = self
        for _ in range(turn):
            box = Box(box.bottom, -box.right, box.top, -box.left)
        return box


class _Drawn(NamedTuple):
    handle: Any
    order: int
    matrix: pypdfium2.PdfMatrix | None
    """Of the forms that hold it."""

    def box(self) -> Box:
        sides = [ctypes.c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(self.handle, *sides)
        edges = [side.value for side in sides]
        return Box(*(self.matrix.on_rect(*edges) if self.matrix else edges))


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


class PageObjects:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self.rules: list[Box] = []
        """Level and upright lines."""
        self.pictures: list[Box] = []
        self.outlined_glyphs = 0
        """Letters that were drawn as shapes: small, and with many curves."""
        self._page = page
        self._texts: list[_Drawn] = []
        self._fills: list[tuple[Box, int, Colour | None]] = []
        self._rgba = [ctypes.c_uint() for _ in range(4)]
        handles = (raw.FPDFPage_GetObject(page.raw, index) for index in range(raw.FPDFPage_CountObjects(page.raw)))
        for order, (handle, kind, matrix) in enumerate(_leaves(handles, None, 0)):
            drawn = _Drawn(handle, order, matrix)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self._texts.append(drawn)
            elif kind == raw.FPDF_PAGEOBJ_PATH:
                self._add_path(drawn)
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                self.pictures.append(drawn.box())
                self._fills.append((self.pictures[-1], order, None))

    def _paint(self, handle: Any) -> tuple[Colour, int]:
        """Its fill colour, and its opacity up to 255."""
        known = raw.FPDFPageObj_GetFillColor(handle, *self._rgba)
        red, green, blue, alpha = (each.value for each in self._rgba)
        return ((red, green, blue), alpha) if known else ((0, 0, 0), 255)

    def _add_path(self, path: _Drawn) -> None:
        box, segments = path.box(), raw.FPDFPath_CountSegments(path.handle)
        fills, strokes = ctypes.c_int(), ctypes.c_int()
        raw.FPDFPath_GetDrawMode(path.handle, fills, strokes)
        paint, alpha = self._paint(path.handle)
        self.outlined_glyphs += segments >= _GLYPH_SEGMENTS and box.width * box.height < _GLYPH_POINTS**2
        if min(box.width, box.height) <= _THICKEST_RULE:
            self.rules += [box] * bool(strokes.value or (fills.value and paint != WHITE))
            return
        if strokes.value and segments <= _MOST_SEGMENTS:
            self.rules += _straight_lines(path, segments)
        if fills.value and alpha >= _OPAQUE:
            self._fills.append((box, path.order, paint))

    def unseen_texts(self) -> dict[int, HiddenKind]:
        """By each text object's address. Text that might be unseen is looked for in a picture of the page."""
        fills = sorted(self._fills, key=lambda fill: -fill[0].width * fill[0].height)[:_MOST_FILLS]
        last_fill = max((order for _, order, _ in fills), default=-1)
        paints = {WHITE, *(paint for _, _, paint in fills if paint)}
        pixels = _Pixels(self._page)
        unseen: dict[int, HiddenKind] = {}
        blends: dict[Colour, bool] = {}
        for text in self._texts:
            (ink, alpha), mode = self._paint(text.handle), raw.FPDFTextObj_GetTextRenderMode(text.handle)
            if ink not in blends:
                blends[ink] = any(alike(ink, paint) for paint in paints)
            clear = mode in _UNPAINTED or (alpha < _CLEAR and mode == raw.FPDF_TEXTRENDERMODE_FILL)
            if not (clear or blends[ink] or text.order < last_fill):
                continue
            box = text.box()
            x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
            over = [(order, paint) for area, order, paint in fills if area.holds(x, y)]
            if clear:
                # OCR lays clear text over the picture, or the shapes, that show it.
                shown = any(paint is None for _, paint in over) or self.outlined_glyphs * 2 > len(self._texts)
                hidden = not shown or pixels.blank(box)
            else:
                near = blends[ink] and any(alike(ink, paint) for _, paint in [(0, WHITE), *over] if paint)
                hidden = near and mode != raw.FPDF_TEXTRENDERMODE_STROKE and pixels.mostly(box, ink)
                hidden = hidden or (any(order > text.order for order, _ in over) and pixels.blank(box))
            if hidden:
                unseen[address(text.handle)] = "hidden" if clear else "white"
        return unseen


def _leaves(
    handles: Iterator[Any], matrix: pypdfium2.PdfMatrix | None, depth: int
) -> Iterator[tuple[Any, int, pypdfium2.PdfMatrix | None]]:
    for handle in handles:
        kind = raw.FPDFPageObj_GetType(handle)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield handle, kind, matrix
        elif depth < _DEEPEST_FORM:
            held = (raw.FPDFFormObj_GetObject(handle, index) for index in range(raw.FPDFFormObj_CountObjects(handle)))
            yield from _leaves(held, _matrix(handle, matrix), depth + 1)


def _matrix(handle: Any, outer: pypdfium2.PdfMatrix | None) -> pypdfium2.PdfMatrix:
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, own)
    matrix = pypdfium2.PdfMatrix.from_raw(own)
    return matrix.multiply(outer) if outer else matrix


def _straight_lines(path: _Drawn, segments: int) -> Iterator[Box]:
    matrix, x, y = _matrix(path.handle, path.matrix), ctypes.c_float(), ctypes.c_float()
    points = []
    for index in range(segments):
        segment = raw.FPDFPath_GetPathSegment(path.handle, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        points.append((raw.FPDFPathSegment_GetType(segment), *matrix.on_point(x.value, y.value)))
    for (_, x0, y0), (kind, x1, y1) in pairwise(points):
        if kind == raw.FPDF_SEGMENT_LINETO and min(abs(x1 - x0), abs(y1 - y0)) < 1:
            yield Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


class _Pixels:
    """The page as it prints. It is drawn only when first asked about."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page
        self._drawn: tuple[Any, Any] | None = None

    def _in(self, box: Box, margin: float) -> Any:
        if self._drawn is None:
            scale = _LONGEST_SIDE / max(*self._page.get_size(), 1)
            bitmap = self._page.render(scale=scale, rev_byteorder=True, draw_annots=False, may_draw_forms=False)
            self._drawn = bitmap.to_numpy()[:, :, :3].astype(int), bitmap.get_posconv(self._page)
            bitmap.close()
        pixels, positions = self._drawn
        corners = ((box.left - margin, box.top + margin), (box.right + margin, box.bottom - margin))
        xs, ys = (
            sorted(max(at, 0) for at in each)
            for each in zip(*(positions.to_bitmap(*at) for at in corners), strict=True)
        )
        return pixels[ys[0] : ys[1] + 1, xs[0] : xs[1] + 1].reshape(-1, 3)

    def blank(self, box: Box) -> bool:
        """Nothing shows there. A full stop is too small to tell."""
        pixels = self._in(box, -0.7)
        return min(box.width, box.height) > 3 and bool(len(pixels)) and bool((pixels.max(0) - pixels.min(0) < 16).all())

    def mostly(self, box: Box, ink: Colour) -> bool:
        """More of the box has the ink's colour than letters could cover."""
        pixels = self._in(box, 1.5)
        return bool(len(pixels)) and bool((abs(pixels - ink).max(1) < 32).mean() > 0.55)
