"""Where the paragraphs of a PDF end, by the document's own margins and line pitch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from evaluator.documents.blocks import Block
from evaluator.documents.formats.pdf_lines import PrintedLine, whole_characters
from evaluator.documents.formats.pdf_page import Page
from evaluator.documents.wrapping import (
    Spacing,
    WrappedLine,
    continues,
    finished,
    opens_paragraph,
    splits_citation,
    width,
)

_SPACED_OUT = 1.22
"""A step down this much longer than the usual one parts two paragraphs."""
_INSETS = (9, 60)
"""Points: the least and the most by which a quotation is indented."""


class TextFlow:
    """`lines` is all the text that lies outside tables and footnotes."""

    def __init__(self, lines: Sequence[PrintedLine], pages: Sequence[Page]) -> None:
        self._pages = pages
        alike: dict[float, list[PrintedLine]] = defaultdict(list)
        for line in lines:
            alike[pages[line.page - 1].width].append(line)
        self._margins = {
            wide: (
                sorted(line.left for line in held)[len(held) // 10],
                max(sorted(line.right for line in held)[len(held) * 9 // 10], wide * 0.75),
            )
            for wide, held in alike.items()
        }
        wrapped = self._wrapped(lines)
        steps = (
            (before.baseline - after.baseline) / before.size
            for (before, after), line in zip(pairwise(lines), wrapped, strict=False)
            if line.full and not finished(line.text)
        )
        usual = sorted(step for step in steps if step > 0)
        self._pitch = usual[len(usual) // 2] if usual else 1.6
        self._spacing = Spacing(wrapped)

    def _wrapped(self, lines: Sequence[PrintedLine]) -> list[WrappedLine]:
        return [WrappedLine(line.text, self._is_full(lines, index)) for index, line in enumerate(lines)]

    def _is_full(self, lines: Sequence[PrintedLine], index: int) -> bool:
        """The next word would not have fitted; or, in a column or a cell, a neighbour ends at the same place.

        A row of a table without rules runs on only in its last column.
        """
        line, following = lines[index], lines[min(index + 1, len(lines) - 1)]
        if following.left < line.last_cell - 3 * line.size and line.last_cell > line.left + 4 * line.size:
            return False
        left, right = self._margins[self._pages[line.page - 1].width]
        if (
            abs(following.left - line.left) < 1
            and _INSETS[0] < line.left - left < _INSETS[1]
            and not finished(line.text)
        ):
            right -= line.left - left  # A quotation is indented on both sides.
        if line.right + _first_word(following) + line.size > (line.margin or right):
            return True
        neighbours = (*lines[max(index - 1, 0) : index], *lines[index + 1 : index + 2])
        wide = line.right - line.left > 8 * line.size and not finished(line.text)
        return wide and any(abs(other.right - line.right) < line.size / 10 for other in neighbours)

    def paragraphs(self, lines: Sequence[PrintedLine]) -> Iterator[Sequence[PrintedLine]]:
        first = 0
        for index, wrapped in enumerate(self._wrapped(lines)[:-1], 1):
            if not self._continues(lines, first, index, wrapped):
                yield lines[first:index]
                first = index
        yield lines[first:]

    def _continues(self, lines: Sequence[PrintedLine], first: int, index: int, wrapped: WrappedLine) -> bool:
        before, after = lines[index - 1], lines[index]
        step = (before.baseline - after.baseline) / before.size if before.page == after.page else 0
        if step > self._pitch * _SPACED_OUT or abs(before.size - after.size) > before.size * 0.12:
            return wrapped.full and not finished(before.text) and splits_citation(before.text, after.text)
        indented = index - 1 > first and after.left > before.left + before.size / 2
        flowing = wrapped.full and not indented and step > 0
        return continues(lines[first].text, wrapped, after.text, flowing=flowing)

    def paragraph(self, lines: Sequence[PrintedLine]) -> Block:
        left, right = self._margins[self._pages[lines[0].page - 1].width]
        indent = 0 if lines[0].margin else min(line.left for line in lines) - left
        # Only several full lines show a right margin of their own.
        flush = len(lines) > 2 or (len(lines) == 2 and abs(lines[0].left - lines[1].left) < 1)
        narrow = flush and right - max(line.right for line in lines) > max(indent * 0.8, 1.5 * lines[0].size)
        inset = lines[0].boxed or (_INSETS[0] < indent < _INSETS[1] and narrow)
        return Block(self.text(lines), page=lines[0].page, indent=indent, inset=inset)

    def cell(self, lines: Sequence[PrintedLine], wide: float) -> list[Block]:
        """A line that had room for the next word was ended by the writer."""
        parts = [[lines[0]]]
        for before, after in pairwise(lines):
            if (_has_room(before, after, wide) or opens_paragraph(after.text)) and not splits_citation(
                before.text, after.text
            ):
                parts.append([])
            parts[-1].append(after)
        return [Block(self.text(part), page=part[0].page) for part in parts]

    def text(self, lines: Sequence[PrintedLine]) -> str:
        written = [line for line in lines if line.text.strip()]
        texts, pinned = (
            [line.text.lstrip() for line in written],
            [(line.pinned or line.text).lstrip() for line in written],
        )
        return whole_characters(self._spacing.join(texts, pinned)) if written else ""


def runs_on_in_cell(before: PrintedLine, after: PrintedLine, wide: float) -> bool:
    """`before` is prose that the edge of its cell broke off."""
    prose = wide > 12 * before.size and len(before.text.split()) > 2 and not finished(before.text)
    return prose and not _has_room(before, after, wide)


def _has_room(before: PrintedLine, after: PrintedLine, wide: float) -> bool:
    return before.right - before.left + _first_word(after) + 3 * before.size < wide


def _first_word(line: PrintedLine) -> float:
    """Its width in points."""
    return min(width(line.text.split()[0]), 20) * line.size / 2
