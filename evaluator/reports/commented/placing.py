"""Where in a file's XML each comment belongs.

Reading changes spaces and composes letters, and leaves a text's ink as it is: its visible characters, taken apart. So
a place is counted in ink, from the start of the document.
"""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from copy import deepcopy
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from evaluator.checks.findings import Span
from evaluator.documents.blocks import one_line
from evaluator.documents.formats.package import Element, tag
from evaluator.documents.formats.runs import Piece
from evaluator.documents.model import PAGE_MARGINS, Document
from evaluator.reports.commented.comments import MarginComment

_NEWLY_READ = 1000
"""How much ink an older version may have passed over between two paragraphs."""


class PlacedComment(NamedTuple):
    start: int
    end: int
    comment: MarginComment
    in_place: bool
    """False where it can only stand near its words: those of a footnote or a header."""


def ink(text: str) -> str:
    return unicodedata.normalize("NFD", one_line(text).replace(" ", ""))


def placed(comments: Iterable[MarginComment], document: Document, pieces: Sequence[Piece]) -> list[PlacedComment]:
    """In reading order. `document` may be an older version's reading of the file that `pieces` were read from."""
    positions = _Positions(document, pieces)
    return sorted(map(positions.place, comments), key=lambda each: (each.start, each.end))


class _Positions:
    def __init__(self, document: Document, pieces: Sequence[Piece]) -> None:
        self._paragraphs = document.paragraphs
        self._stored = [ink(each.text) for each in document.paragraphs if each.kind not in PAGE_MARGINS]
        self._present = "".join(ink(piece.text) for piece in pieces)
        self._starts = [0, *accumulate(map(len, self._stored))]
        self._same = "".join(self._stored) == self._present

    def place(self, comment: MarginComment) -> PlacedComment:
        start, end = self._stretch(comment.span)
        if start == end:
            return PlacedComment(start, start + len(ink(self._paragraphs[0].text.split()[0])), comment, in_place=False)
        return PlacedComment(start, end, comment, self._paragraphs[comment.span.paragraph].kind != "footnote")

    def _stretch(self, span: Span) -> tuple[int, int]:
        """An empty stretch where the words are not in the file's body."""
        if span.paragraph >= len(self._stored):
            return 0, 0
        text = self._paragraphs[span.paragraph].text
        start, end = len(ink(text[: span.start])), len(ink(text[: span.end]))
        if self._same:
            return self._starts[span.paragraph] + start, self._starts[span.paragraph] + end
        # The words are taken where they now stand nearest to where their paragraph begins.
        words, near = self._stored[span.paragraph][start:end], self._moved_starts[span.paragraph]
        after, before = self._present.find(words, near + start), self._present.rfind(words, near, near + end)
        reach = len(self._stored[span.paragraph])
        found = [at for at in (before, after) if at >= 0 and abs(at - near - start) <= reach]
        at = min(found, key=lambda at: abs(at - near - start), default=None)
        return (near, near) if at is None else (at, at + len(words))

    @cached_property
    def _moved_starts(self) -> list[int]:
        """Where each stored paragraph now starts. One that now reads otherwise starts where the last one found ends."""
        starts, at, skipped = [], 0, 0
        for text in self._stored:
            found = self._present.find(text, at, at + 2 * (skipped + len(text)) + _NEWLY_READ)
            starts.append(max(found, at))
            at, skipped = (found + len(text), 0) if found >= 0 else (at, skipped + len(text))
        return starts


class TextElements:
    """The elements that hold the text, by position in its ink. Each `t` is split so that none reaches over a cut."""

    def __init__(self, pieces: Sequence[Piece], stretches: Iterable[tuple[int, int]]) -> None:
        cuts = sorted({end for stretch in stretches for end in stretch})
        self._ends: list[int] = []
        self._elements: list[Element] = []
        start = 0
        for text, element in pieces:
            end = start + len(ink(text))
            if element is not None and end > start:
                inside = cuts[bisect_right(cuts, start) : bisect_right(cuts, end - 1)]
                for cut in inside if tag(element) == "t" else ():
                    self._ends.append(cut)
                    self._elements.append(element)
                    element, start = _split(element, cut - start), cut
                self._ends.append(end)
                self._elements.append(element)
            start = end

    def covering(self, start: int, end: int) -> tuple[Element, Element]:
        """The first and last element of a phrase. An automatic number has none; the text after it stands in."""
        first, last = (min(bisect_right(self._ends, at), len(self._ends) - 1) for at in (start, max(start, end - 1)))
        return self._elements[first], self._elements[last]


def _split(element: Element, length: int) -> Element:
    """Cut a text element after this much ink, and return the rest. Spaces at the cut go between the two."""
    text = element.text or ""
    totals = enumerate(accumulate(len(ink(character)) for character in text), 1)
    cut = next((index for index, total in totals if total >= length), len(text))
    resume = len(text) - len(text[cut:].lstrip())
    element.text = text[:cut]
    for part in filter(None, (text[cut:resume], text[resume:])):
        rest = deepcopy(element)
        rest.text = part
        element.addnext(rest)
        element = rest
    return element
