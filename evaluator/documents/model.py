"""A document as the rest of the product sees it, whatever format it came in."""

from functools import cached_property
from typing import Literal

from evaluator.core.types import Frozen, Language, Text

ParagraphKind = Literal["body", "heading", "cell", "footnote"]
PAGE = Text(ko="{page}쪽", en="p. {page}")


class Sentence(Frozen):
    number: int
    """Counted from 1 through the whole document, headings, cells and footnotes included."""
    paragraph: int
    """Its paragraph's index in `Document.paragraphs`."""
    start: int
    end: int
    text: str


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
    """A cell's table, row and column, each from 1."""
    sentences: tuple[Sentence, ...] = ()

    def place(self, language: Language) -> str:
        """The locator with what leads a reader to it: `제4절 제1문단 (4. 법적 검토, 3쪽) “민법 제390조는…”`."""
        page = self.page and PAGE[language].format(page=self.page)
        label = "" if self.kind == "heading" else _opening(self.label)
        guides = ", ".join(guide for guide in (label, page) if guide)
        return f"{self.locator}{f' ({guides})' if guides else ''} “{_opening(self.text)}”"


class Document(Frozen):
    file: str
    sha256: str
    language: Language
    paragraphs: tuple[Paragraph, ...]

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(sentence for paragraph in self.paragraphs for sentence in paragraph.sentences)

    def sentence(self, number: int) -> Sentence:
        return self.sentences[number - 1]


def _opening(text: str, length: int = 24) -> str:
    return text if len(text) <= length else f"{text[: length + 1].rsplit(' ', 1)[0]}…"
