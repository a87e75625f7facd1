"""Printed lines become paragraphs and footnotes, across page breaks and without the page furniture."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from evaluator.documents.blocks import Block, visible
from evaluator.documents.formats.pdf_lines import CALL, END_CALL, PrintedLine
from evaluator.documents.wrapping import Spacing, WrappedLine, continues, finished, splits_citation, width

_RAISED = re.compile(f"{CALL}([^{END_CALL}]*){END_CALL}")
_NUMBER = re.compile(r"\d{1,3}")
_NOTE_START = re.compile(rf"{CALL}?(?:주\ ?)?[(\[]?(\d{{1,3}})(?!\d)[)\]]?{END_CALL}?\.?")
_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\[(\s]*(?:page|p\.|페이지)?\s*(?:\d{1,4}|[ivx]{1,5})(?:\s*(?:/|of)\s*\d{1,4})?\s*(?:쪽|면|페이지)?[-–—\])\s]*"
)
_RUNNING_NUMBER = re.compile(r"(?<![\w.])\d{1,4}(?![\d.)조항호])")
_SPACED_OUT = 1.22
"""A step down this much longer than the usual one parts two paragraphs."""


class Page(NamedTuple):
    lines: list[PrintedLine]
    width: float
    height: float


class _Note(NamedTuple):
    number: str
    lines: list[PrintedLine]


def page_blocks(pages: Sequence[Page]) -> Iterator[Block]:
    body: list[PrintedLine] = []
    called: dict[int, list[_Note]] = defaultdict(list)
    last_note: _Note | None = None
    for lines in _without_furniture(pages):
        kept, notes = _split_notes(lines, last_note)
        last_note = notes[-1] if notes else None
        waiting = {note.number: note for note in notes}
        for line in kept:
            text, calls = _take_calls(line.text, waiting)
            if visible(text).strip():
                body.append(line._replace(text=text))
            called[len(body) - 1] += calls
        called[len(body) - 1] += waiting.values()
    flow = _Flow(body, pages)
    for first, end in flow.paragraphs():
        yield Block(flow.text(body[first:end]), page=body[first].page)
        for note in (note for index in range(first, end) for note in called[index]):
            yield Block(flow.text(note.lines), "footnote", note=note.number, page=note.lines[0].page)


def _without_furniture(pages: Sequence[Page]) -> list[list[PrintedLine]]:
    """Page numbers, and the heads and feet that run through the document, would split its sentences."""

    def outermost(page: Page) -> set[PrintedLine]:
        ranked = sorted(page.lines, key=lambda line: line.baseline)
        return {line for line in ranked[:3] + ranked[-3:] if not 0.13 < abs(line.baseline) / page.height < 0.88}

    def key(line: PrintedLine) -> tuple[str, int]:
        return "".join(_RUNNING_NUMBER.sub("", line.text).split()), round(line.baseline / 4)

    edges = [outermost(page) for page in pages]
    seen = Counter(each for edge in edges for each in {key(line) for line in edge})
    often = max(2, len(pages) / 3)
    return [
        [line for line in page.lines if not (line in edge and (seen[key(line)] >= often or _is_page_number(line)))]
        for page, edge in zip(pages, edges, strict=True)
    ]


def _is_page_number(line: PrintedLine) -> bool:
    return len(line.text) < 30 and bool(_PAGE_NUMBER.fullmatch(line.text))


def _split_notes(lines: list[PrintedLine], last_note: _Note | None) -> tuple[list[PrintedLine], list[_Note]]:
    """A footnote opens with a number that a line higher on its page calls, in type no larger than that line's."""
    callers: dict[str, PrintedLine] = {}
    for line in lines:
        for raised in _RAISED.finditer(line.text, 1):
            callers |= {number: line for number in _NUMBER.findall(raised[1]) if number not in callers}
    starts: dict[str, PrintedLine] = {}
    for line in sorted(lines, key=lambda line: line.baseline):
        opening = _NOTE_START.match(line.text)
        caller = callers.get(opening[1]) if opening else None
        if opening and caller and line.baseline < caller.baseline and line.size <= caller.size * 1.02:
            starts.setdefault(opening[1], line)
    if not starts:
        return _carry_over(lines, last_note), []
    top = max(starts.values(), key=lambda line: line.baseline)
    body = [line for line in lines if line.baseline > top.baseline + 1 or line.size > top.size * 1.15]
    notes = [_Note("", [])]
    for line in (line for line in lines if line.baseline <= top.baseline + 1 and line.size <= top.size * 1.15):
        if (opening := _NOTE_START.match(line.text)) and starts.get(opening[1]) is line:
            notes.append(_Note(opening[1], [line._replace(text=line.text[opening.end() :])]))
        else:
            notes[-1].lines.append(line)
    return _carry_over(body, last_note) + notes[0].lines, notes[1:]


def _carry_over(body: list[PrintedLine], last_note: _Note | None) -> list[PrintedLine]:
    """The last lines of `body` go on with the previous page's footnote, if they alone are in its small type."""
    if last_note is None or finished(last_note.lines[-1].text):
        return body
    size = last_note.lines[-1].size
    kept = max((index for index, line in enumerate(body, 1) if line.size > size * 1.05), default=len(body))
    last_note.lines.extend(body[kept:])
    return body[:kept]


def _take_calls(text: str, waiting: dict[str, _Note]) -> tuple[str, list[_Note]]:
    """The line without its footnote marks, and the notes that they call."""
    calls = []

    def unmarked(raised: re.Match[str]) -> str:
        notes = [waiting.pop(number) for number in _NUMBER.findall(raised[1]) if number in waiting]
        calls.extend(notes)
        # Any other raised figure must not lengthen the number before it.
        return "" if notes else " " * text[: raised.start()][-1:].isdecimal() + raised[1]

    return _RAISED.sub(unmarked, text), calls


class _Flow:
    """Where paragraphs end, by the document's own margin and line pitch."""

    def __init__(self, lines: Sequence[PrintedLine], pages: Sequence[Page]) -> None:
        self._lines = lines
        rights: dict[float, list[float]] = defaultdict(list)
        for line in lines:
            rights[pages[line.page - 1].width].append(line.right)
        margins = {wide: max(sorted(ends)[len(ends) * 9 // 10], wide * 0.75) for wide, ends in rights.items()}
        self._wrapped = [
            WrappedLine(line.text, self._is_full(index, margins[pages[line.page - 1].width]))
            for index, line in enumerate(lines)
        ]
        steps = (
            (before.baseline - after.baseline) / before.size
            for (before, after), line in zip(pairwise(lines), self._wrapped, strict=False)
            if line.full and not finished(line.text)
        )
        usual = sorted(step for step in steps if step > 0)
        self._pitch = usual[len(usual) // 2] if usual else 1.6
        self._spacing = Spacing(self._wrapped)

    def _is_full(self, index: int, margin: float) -> bool:
        """The next word would not have fitted; or, in a column or a cell, a neighbour ends at the same place.

        A row of a table runs on only in its last column.
        """
        line, following = self._lines[index], self._lines[min(index + 1, len(self._lines) - 1)]
        if following.left < line.last_cell - 3 * line.size and line.last_cell > line.left + 4 * line.size:
            return False
        next_word = min(width(following.text.split()[0]), 20) * line.size / 2
        if line.right + next_word + line.size > margin:
            return True
        neighbours = (*self._lines[max(index - 1, 0) : index], *self._lines[index + 1 : index + 2])
        wide = line.right - line.left > 8 * line.size and not finished(line.text)
        return wide and any(abs(other.right - line.right) < line.size / 10 for other in neighbours)

    def paragraphs(self) -> Iterator[tuple[int, int]]:
        first = 0
        for index in range(1, len(self._lines)):
            if not self._continues(first, index):
                yield first, index
                first = index
        if self._lines:
            yield first, len(self._lines)

    def _continues(self, first: int, index: int) -> bool:
        before, after, wrapped = self._lines[index - 1], self._lines[index], self._wrapped[index - 1]
        step = (before.baseline - after.baseline) / before.size if before.page == after.page else 0
        if step > self._pitch * _SPACED_OUT or abs(before.size - after.size) > before.size * 0.12:
            return wrapped.full and not finished(before.text) and splits_citation(before.text, after.text)
        indented = index - 1 > first and after.left > before.left + before.size / 2
        flowing = wrapped.full and not indented and step > 0
        return continues(self._lines[first].text, wrapped, after.text, flowing=flowing)

    def text(self, lines: Sequence[PrintedLine]) -> str:
        # PDFium gives a character beyond the basic plane as two halves.
        joined = self._spacing.join([text for line in lines if (text := line.text.lstrip())] or [""])
        return joined.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
