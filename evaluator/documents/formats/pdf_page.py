"""One PDF page becomes printed lines, each in its table's cell or its column, and what stands among them unread."""

import ctypes
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from evaluator.documents.blocks import Anchor, one_line
from evaluator.documents.formats.appearance import picture_kind
from evaluator.documents.formats.pdf_columns import in_columns, without_line_numbers
from evaluator.documents.formats.pdf_glyphs import GlyphRun, glyph_runs
from evaluator.documents.formats.pdf_lines import PrintedLine, printed_line, rows_of, whole_characters
from evaluator.documents.formats.pdf_objects import Box, PageObjects
from evaluator.documents.formats.pdf_tables import RuledCell, RuledTable, ruled_tables

_STRIKE_HEIGHTS = (0.17, 0.52)
"""Above the baseline, in ems."""
_LONGEST_SUBSCRIPT = 4
_SMALLEST_PICTURE = 12
_TEXT_OVER_A_BACKGROUND = 60
_MARGIN_SHARE = 0.12
_NOT_COMMENTS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_WATERMARK)


class Aside(NamedTuple):
    """Something that is no part of the page's text, at its height on the page."""

    height: float
    anchor: Anchor


class Page(NamedTuple):
    lines: list[PrintedLine]
    width: float
    height: float
    asides: Sequence[Aside] = ()


def read_page(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage, objects: PageObjects, number: int) -> Page:
    crop = Box(*page.get_bbox())
    runs = list(glyph_runs(text, crop, objects.unseen_texts()))
    for kind, group in groupby(runs, key=lambda run: run.unseen):
        small = list(group) if kind == "tiny" else []
        if sum(len(run.glyphs) for run in small) <= _LONGEST_SUBSCRIPT:
            for run in small:
                run.unseen = None
    turns: Counter[int] = Counter()
    for run in runs:
        turns[run.turn] += len(run.glyphs)
    turn = max(turns, key=turns.__getitem__, default=0)
    shown, rules = crop.turned(turn), [rule.turned(turn) for rule in objects.rules]
    seen = [run for run in runs if not run.unseen]
    asides = [
        *_unseen(runs, number),
        *_strike_out(seen, rules),
        *_pictures([each.turned(turn) for each in objects.pictures], seen, shown),
        *_comments(page, turn),
    ]
    lines = _lines(seen, ruled_tables(rules, shown), shown, number)
    return Page(
        lines,
        page.get_width(),
        page.get_height(),
        [Aside(height, replace(anchor, page=number)) for height, anchor in asides],
    )


def _lines(runs: Sequence[GlyphRun], tables: Sequence[RuledTable], shown: Box, number: int) -> list[PrintedLine]:
    """In the order that they were drawn, which keeps a column together. A table stands at its height, row by row."""
    grids = [table for table in tables if table.columns > 1]
    held: dict[RuledCell | None, list[GlyphRun]] = defaultdict(list)
    for run in runs:
        y = run.baseline + run.size / 3
        near = [table for table in grids if table.box.bottom <= y <= table.box.top]
        if not near:
            held[None].append(run)
            continue
        for cell, glyphs in groupby(run.glyphs, key=lambda glyph: _cell_at(near, (glyph[0] + glyph[1]) / 2, y)):
            held[cell].append(replace(run, glyphs=list(glyphs)))
    rows = in_columns(rows_of(without_line_numbers(held.pop(None, []))), shown)
    boxes = [table.box for table in tables if table.columns == 1]
    lines = [
        line._replace(margin=edge, boxed=any(box.holds(line.left + 1, line.baseline) for box in boxes))
        for row, edge in rows
        if (line := printed_line(row, number))
    ]
    cells = sorted(
        filter(None, held), key=lambda cell: (-cell.table.box.top, cell.table.box.left, cell.row, cell.column)
    )
    for table, own in groupby(cells, key=lambda cell: cell.table):
        inside = [
            line._replace(cell=cell)
            for cell in own
            for row in rows_of(held[cell])
            if (line := printed_line(row, number))
        ]
        above = (at for at, line in enumerate(lines, 1) if _is_above(line, table.box))
        at = max(above, default=0)
        lines[at:at] = inside
    return lines


def _is_above(line: PrintedLine, box: Box) -> bool:
    top = line.cell.table.box.top if line.cell else line.baseline
    return top >= box.top - 1 and (line.cell is not None or line.left < box.right)


def _cell_at(tables: Sequence[RuledTable], x: float, y: float) -> RuledCell | None:
    return next(filter(None, (table.cell_at(x, y) for table in tables)), None)


def _unseen(runs: Sequence[GlyphRun], number: int) -> Iterator[Aside]:
    for kind, group in groupby(runs, key=lambda run: run.unseen):
        if kind:
            lines = [line for row in rows_of(list(group)) if (line := printed_line(row, number))]
            words = one_line(whole_characters(" ".join(line.text for line in lines)))
            if any(map(str.isalnum, words)):
                yield Aside(lines[0].baseline, Anchor(kind, text=words))


def _strike_out(runs: Sequence[GlyphRun], rules: Sequence[Box]) -> Iterator[Aside]:
    """Blank the glyphs that a line runs through from end to end. They keep their places, so no gap opens."""
    at_height: dict[int, list[GlyphRun]] = defaultdict(list)
    for run in runs if rules else ():
        for height in range(*(round(run.baseline + share * min(run.size, 100)) for share in _STRIKE_HEIGHTS)):
            at_height[height].append(run)
    for rule in (each for each in rules if each.width > each.height):
        crossed = [
            (run, index)
            for run in at_height.get(int((rule.bottom + rule.top) / 2), ())
            for index, (left, right, _) in enumerate(run.glyphs)
            if rule.left < (left + right) / 2 < rule.right
        ]
        glyphs = [run.glyphs[index] for run, index in crossed]
        words = "".join(glyph[2] for glyph in glyphs)
        if sum(right - left for left, right, _ in glyphs) > 0.7 * rule.width and any(map(str.isalnum, words)):
            for run, index in crossed:
                run.glyphs[index] = (*run.glyphs[index][:2], "")
            yield Aside(crossed[0][0].baseline, Anchor("struck", text=one_line(whole_characters(words))))


def _pictures(pieces: Sequence[Box], runs: Sequence[GlyphRun], page: Box) -> Iterator[Aside]:
    """Not a logo in the margin, nor a background or a scan that the page's text is laid over."""
    pictures: list[Box] = []
    for piece in sorted(pieces, key=lambda box: (round(box.left), -box.top)):
        # A printer driver cuts one picture into strips.
        if pictures and abs(pictures[-1].left - piece.left) < 1 and abs(pictures[-1].bottom - piece.top) < 1:
            pictures[-1] = pictures[-1]._replace(bottom=piece.bottom)
        else:
            pictures.append(piece)
    margin = page.height * _MARGIN_SHARE
    for box in (each for each in pictures if min(each.width, each.height) >= _SMALLEST_PICTURE):
        written_over = sum(len(run.glyphs) for run in runs if box.holds(run.left, run.baseline))
        in_margin = box.bottom > page.top - margin or box.top < page.bottom + margin
        if written_over < min(_TEXT_OVER_A_BACKGROUND, box.width * box.height / 1000) and not in_margin:
            yield Aside(box.top, Anchor(picture_kind(box.width, box.height)))


def _comments(page: pypdfium2.PdfPage, turn: int) -> Iterator[Aside]:
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation, box = raw.FPDFPage_GetAnnot(page.raw, index), raw.FS_RECTF()
        kind, text, author = (
            raw.FPDFAnnot_GetSubtype(annotation),
            _entry(annotation, b"Contents"),
            _entry(annotation, b"T"),
        )
        raw.FPDFAnnot_GetRect(annotation, box)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind not in _NOT_COMMENTS and (text or kind == raw.FPDF_ANNOT_STRIKEOUT):
            height = Box(box.left, box.bottom, box.right, box.top).turned(turn).bottom
            yield Aside(height, Anchor("comment", text=text, author=author))


def _entry(annotation: object, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = ctypes.create_string_buffer(size)
    raw.FPDFAnnot_GetStringValue(annotation, key, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return one_line(buffer.raw.decode("utf-16-le", "ignore"))
