"""A document as the rest of the product sees it, whatever format it came in."""

import re
from functools import cached_property
from itertools import groupby
from typing import Literal

from evaluator.core.types import Frozen, Language, Text

ParagraphKind = Literal["body", "heading", "cell", "footnote", "header", "footer"]
PAGE_MARGINS: tuple[ParagraphKind, ...] = ("header", "footer")
PAGE = Text(ko="{page}쪽", en="p. {page}")
_CELL = re.compile(r"표\d+ \d+행 \d+열|table \d+ row \d+ col\. \d+")

UnreadKind = Literal["picture", "small_picture", "page", "object"]
HiddenKind = Literal["hidden", "white", "tiny", "off_page"]
OmissionKind = UnreadKind | HiddenKind
MarkupKind = Literal["insertion", "deletion", "struck", "comment"]


class Sentence(Frozen):
    number: int
    """Counted from 1 through the whole document, headings, cells and footnotes included."""
    paragraph: int
    """Its paragraph's index in `Document.paragraphs`."""
    start: int
    end: int
    text: str


class Position(Frozen):
    """The point before `Document.paragraphs[paragraph].text[offset]`."""

    paragraph: int
    offset: int


class Paragraph(Frozen):
    locator: str
    """`제4절 제1문단` or `§4 ¶1`; unique in the document."""
    text: str
    """One line of composed (NFC) text."""
    kind: ParagraphKind = "body"
    section: int = 0
    """The top-level section's number; 0 before the first."""
    label: str = ""
    """The nearest heading, as the document itself writes it: `IV. 법적 검토`."""
    page: int | None = None
    cell: tuple[int, int, int] | None = None
    """A cell's table, row and column, each from 1. A merged cell has its first row and column."""
    sentences: tuple[Sentence, ...] = ()
    numbering: tuple[str, ...] = ()
    """The opinion's own numbers that it stands under, outermost first: `("Ⅱ.", "2.", "나.")`."""
    numbered: bool = False
    """The last of `numbering` is its own."""
    quoted: bool = False
    """It is set off as a block quotation: by `>`, a quotation style, an indent or a box."""
    called_at: Position | None = None
    """Where a footnote's mark stands."""
    attachment: str = ""
    """The title of the attachment (별지, 별첨) that it is part of; empty in the opinion's body."""

    @property
    def shown_locator(self) -> str:
        """What people are shown: the opinion's own numbering (`Ⅱ. 2. 나.`) where it has one, else the locator."""
        if not (self.numbering or self.attachment) or self.kind == "footnote":
            return self.locator
        in_table = _CELL.search(self.locator)
        return " ".join(filter(None, (_opening(self.attachment), *self.numbering, in_table and in_table[0])))

    def place(self, language: Language) -> str:
        """Where it is, with what leads a reader to it: `Ⅱ. 2. 나. (손해배상의 범위, 3쪽) “민법 제390조는…”`."""
        page = self.page and PAGE[language].format(page=self.page)
        label = "" if self.kind == "heading" or (self.attachment and not self.numbering) else self.label
        if self.shown_locator != self.locator:
            label = next(
                (label.removeprefix(each).lstrip() for each in self.numbering if label.startswith(each)), label
            )
        guides = ", ".join(guide for guide in (_opening(label), page) if guide)
        return f"{self.shown_locator}{f' ({guides})' if guides else ''} “{_opening(self.text)}”"


class GridCell(Frozen):
    """A table's cell that holds text. Rows and columns are counted from 1."""

    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    paragraphs: tuple[int, ...]
    """Indexes in `Document.paragraphs`."""
    text: str
    """Its paragraphs, joined by spaces."""


class Grid(Frozen):
    """A table, with each cell in the row and column where the page shows it."""

    number: int
    """The table in its paragraphs' `cell`. It is not the number that a caption gives it."""
    rows: int
    columns: int
    cells: tuple[GridCell, ...]
    """Row by row. An empty cell is left out."""
    header_rows: int = 0
    """Rows up to this one name the columns."""
    caption: int | None = None
    """The paragraph that names it: `[표 1] 미지급 임금`."""
    unit: str = ""
    """What its unit line gives: `천 원` for `(단위: 천 원)`."""
    unit_paragraph: int | None = None

    @cached_property
    def _covering(self) -> dict[tuple[int, int], GridCell]:
        return {
            (row, column): cell
            for cell in self.cells
            for row in range(cell.row, cell.row + cell.row_span)
            for column in range(cell.column, cell.column + cell.column_span)
        }

    def at(self, row: int, column: int) -> GridCell | None:
        """The cell that covers this place; None where it is empty."""
        return self._covering.get((row, column))


class Omission(Frozen):
    """Something in the file that is not in the paragraphs: it could not be read, or no reader sees it."""

    kind: OmissionKind
    at: Position
    text: str = ""
    """The hidden words. They are for the person who checks, and never for a model."""
    page: int | None = None


class Markup(Frozen):
    """A tracked change, struck-out text or a comment that is still in the file. Changes are read as accepted."""

    kind: MarkupKind
    at: Position
    text: str = ""
    author: str = ""
    ours: bool = False
    """A comment that this product wrote into a commented copy."""


class Document(Frozen):
    schema_version: int = 1
    """Version 1 recorded no tables, omissions or markup, and nothing of a paragraph after its `sentences`."""
    file: str
    sha256: str
    language: Language
    paragraphs: tuple[Paragraph, ...]
    """In reading order, each footnote after the paragraph that calls it. Headers and footers come last, once each."""
    tables: tuple[Grid, ...] = ()
    omissions: tuple[Omission, ...] = ()
    markup: tuple[Markup, ...] = ()

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(sentence for paragraph in self.paragraphs for sentence in paragraph.sentences)

    def sentence(self, number: int) -> Sentence:
        return self.sentences[number - 1]

    @cached_property
    def block_quotes(self) -> tuple[tuple[int, ...], ...]:
        """The indexes of each run of quoted paragraphs. A footnote between two of them does not end the run."""
        flow = (index for index, paragraph in enumerate(self.paragraphs) if paragraph.kind != "footnote")
        return tuple(tuple(run) for quoted, run in groupby(flow, lambda at: self.paragraphs[at].quoted) if quoted)


def _opening(text: str, length: int = 24) -> str:
    return text if len(text) <= length else f"{text[: length + 1].rsplit(' ', 1)[0]}…"
