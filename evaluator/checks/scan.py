"""Each paragraph's quotations, brackets and figures, found on first use and then shared by every rule.

A scan holds the opinion's words, so it is made for one inspection and dropped with it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from evaluator.checks.figures.model import Figure
from evaluator.checks.figures.reading import read_figures
from evaluator.checks.findings import Span
from evaluator.checks.mentions.marks import Stretch, blanked, brackets, quotations
from evaluator.documents.model import Document, Paragraph, Sentence


class ParagraphScan:
    """Every offset is into `text`."""

    def __init__(self, index: int, paragraph: Paragraph) -> None:
        self.index, self.paragraph, self.text = index, paragraph, paragraph.text

    @cached_property
    def quotations(self) -> Sequence[Stretch]:
        return quotations(self.text)

    @cached_property
    def brackets(self) -> Sequence[Stretch]:
        return brackets(self.text)

    @cached_property
    def figures(self) -> Sequence[Figure]:
        return read_figures(self.text)

    @cached_property
    def unquoted(self) -> str:
        """The author's own words: the text with spaces in place of its quotations."""
        return blanked(self.text, self.quotations)

    def figures_in(self, start: int, end: int) -> Sequence[Figure]:
        """The figures that begin in `text[start:end]`."""
        first, last = (bisect_left(self.figures, at, key=lambda figure: figure.start) for at in (start, end))
        return self.figures[first:last]

    def sentence_at(self, position: int) -> Sentence:
        sentences = self.paragraph.sentences
        return sentences[max(0, bisect_right(sentences, position, key=lambda sentence: sentence.start) - 1)]

    def span(self, start: int, end: int) -> Span:
        return Span(self.index, start, end)


class DocumentScan:
    """`scan[index]` is the scan of `document.paragraphs[index]`."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.paragraphs = [ParagraphScan(index, paragraph) for index, paragraph in enumerate(document.paragraphs)]

    def __getitem__(self, index: int) -> ParagraphScan:
        return self.paragraphs[index]

    def __iter__(self) -> Iterator[ParagraphScan]:
        return iter(self.paragraphs)

    def __len__(self) -> int:
        return len(self.paragraphs)

    @cached_property
    def text(self) -> str:
        """The whole document, one paragraph a line."""
        return "\n".join(paragraph.text for paragraph in self.paragraphs)

    def words(self, span: Span) -> str:
        return self.paragraphs[span.paragraph].text[span.start : span.end]
