"""PDF. A page whose words are not in its text layer stops the reading, so that no part passes for the whole."""

import re
import threading
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from evaluator.documents.blocks import Block
from evaluator.documents.formats.pdf_layout import Page, page_blocks
from evaluator.documents.formats.pdf_lines import printed_lines
from evaluator.documents.refusals import MAX_CHARACTERS, MAX_PAGES, Limit, Reason, Refused, hold_to

_PDFIUM = threading.Lock()
"""PDFium must not be entered by two threads at once."""

_REASONS = {raw.FPDF_ERR_PASSWORD: Reason.PASSWORD_PROTECTED, raw.FPDF_ERR_SECURITY: Reason.DRM_PROTECTED}
_TAIL = 2048
_LETTER = re.compile(r"[^\W\d_]")
_HANGUL = re.compile("[가-힣\u1100-\u1112]")
_NO_LETTER = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_FEW_LETTERS = 60
"""No more than a running head, a stamp or a logo has."""
_LOST_SHARE = 0.2
_SCAN_SHARE = 0.5
_GLYPH_POINTS, _GLYPH_SEGMENTS = 36, 10


def read_pdf_blocks(data: bytes) -> list[Block]:
    # PDFium opens many a cut-off file without complaint, and shows the pages that are left.
    if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_TAIL:]:
        raise Refused(Reason.DAMAGED_FILE)
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            pages = _pages(document)
    except pypdfium2.PdfiumError as error:
        raise Refused(_REASONS.get(error.err_code, Reason.DAMAGED_FILE)) from None
    return list(page_blocks(pages))


def _pages(document: pypdfium2.PdfDocument) -> list[Page]:
    hold_to(MAX_PAGES, len(document), Limit.PAGES)
    pages: list[Page] = []
    faults: dict[Reason, list[int]] = defaultdict(list)
    characters = 0
    for number in range(1, len(document) + 1):
        with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
            characters += text.count_chars()
            hold_to(MAX_CHARACTERS, characters, Limit.CHARACTERS)
            if fault := _fault(page, text):
                faults[fault].append(number)
            elif not faults:
                pages.append(Page(printed_lines(text, number), *page.get_size()))
    for fault in faults:
        raise Refused(fault)
    return pages


def _fault(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage) -> Reason | None:
    content: str = text.get_text_range()
    sample = range(0, text.count_chars(), 7)
    unmapped = sum(raw.FPDFText_HasUnicodeMapError(text.raw, index) == 1 for index in sample) * sample.step
    lost = max(unmapped, len(_NO_LETTER.findall(content)))
    if lost > max(len(content) * _LOST_SHARE, 2 * sample.step):
        return Reason.DAMAGED_TEXT_LAYER
    if len(_HANGUL.findall(content)) > _FEW_LETTERS:
        return None
    letters = len(_LETTER.findall(content))
    drawings = list(page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE]))
    if sum(map(_is_outlined_glyph, drawings)) > max(_FEW_LETTERS, letters):
        return Reason.DAMAGED_TEXT_LAYER
    pictured = sum(_area(each) for each in drawings if each.type == raw.FPDF_PAGEOBJ_IMAGE)
    scanned = letters < _FEW_LETTERS and pictured > _SCAN_SHARE * page.get_width() * page.get_height()
    return Reason.NO_TEXT_LAYER if scanned else None


def _is_outlined_glyph(drawing: pypdfium2.PdfObject) -> bool:
    """A letter that was drawn as a shape: small, and with many curves."""
    return bool(raw.FPDFPath_CountSegments(drawing.raw) >= _GLYPH_SEGMENTS and _area(drawing) < _GLYPH_POINTS**2)


def _area(drawing: pypdfium2.PdfObject) -> float:
    """On the page, through the forms that hold it."""
    left, bottom, right, top = drawing.get_bounds()
    area: float = (right - left) * (top - bottom)
    while (drawing := drawing.container) is not None:
        matrix = drawing.get_matrix()
        area *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
    return area


def _named(numbers: Sequence[int], total: int) -> str:
    if len(numbers) == total:
        return "its page" if total == 1 else "all its pages"
    listed = ", ".join(map(str, numbers[:8])) + (f" and {len(numbers) - 8} more" if len(numbers) > 8 else "")
    return f"page{'s' * (len(numbers) > 1)} {listed}"
