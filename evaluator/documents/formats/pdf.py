"""PDF. A page whose words are not in its text layer is marked as not read; a file of only such pages is refused."""

import re
import threading
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from evaluator.documents.blocks import Anchor, Block
from evaluator.documents.formats.pdf_blocks import page_blocks
from evaluator.documents.formats.pdf_objects import PageObjects
from evaluator.documents.formats.pdf_page import Aside, Page, read_page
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


def read_pdf_blocks(data: bytes) -> list[Block]:
    # PDFium opens many a cut-off file without complaint, and shows the pages that are left.
    if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_TAIL:]:
        raise Refused(Reason.DAMAGED_FILE)
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            pages = _pages(document)
    except pypdfium2.PdfiumError as error:
        raise Refused(_REASONS.get(error.err_code, Reason.DAMAGED_FILE)) from None
    return page_blocks(pages)


def _pages(document: pypdfium2.PdfDocument) -> list[Page]:
    hold_to(MAX_PAGES, len(document), Limit.PAGES)
    pages: list[Page] = []
    faults: list[Reason] = []
    characters = 0
    for number in range(1, len(document) + 1):
        with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
            characters += text.count_chars()
            hold_to(MAX_CHARACTERS, characters, Limit.CHARACTERS)
            objects = PageObjects(page)
            if fault := _fault(page, text, objects):
                faults.append(fault)
                pages.append(Page([], page.get_width(), page.get_height(), [Aside(0, Anchor("page", page=number))]))
            else:
                pages.append(read_page(page, text, objects, number))
    if faults and not any(page.lines for page in pages):
        raise Refused(faults[0])
    return pages


def _fault(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage, objects: PageObjects) -> Reason | None:
    content: str = text.get_text_range()
    sample = range(0, text.count_chars(), 7)
    unmapped = sum(raw.FPDFText_HasUnicodeMapError(text.raw, index) == 1 for index in sample) * sample.step
    lost = max(unmapped, len(_NO_LETTER.findall(content)))
    if lost > max(len(content) * _LOST_SHARE, 2 * sample.step):
        return Reason.DAMAGED_TEXT_LAYER
    if len(_HANGUL.findall(content)) > _FEW_LETTERS:
        return None
    letters = len(_LETTER.findall(content))
    if objects.outlined_glyphs > max(_FEW_LETTERS, letters):
        return Reason.DAMAGED_TEXT_LAYER
    pictured = sum(box.width * box.height for box in objects.pictures)
    scanned = letters < _FEW_LETTERS and pictured > _SCAN_SHARE * page.get_width() * page.get_height()
    return Reason.NO_TEXT_LAYER if scanned else None
