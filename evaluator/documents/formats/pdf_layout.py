"""What a PDF page holds besides its body: running heads and feet, page numbers, and footnotes."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from evaluator.documents.blocks import Anchor, Block
from evaluator.documents.formats.margins import is_page_number, without_page_number
from evaluator.documents.formats.pdf_lines import CALL, END_CALL, PrintedLine, whole_characters
from evaluator.documents.formats.pdf_page import Page
from evaluator.documents.formats.pins import Pins
from evaluator.documents.formats.runs import raised
from evaluator.documents.model import ParagraphKind
from evaluator.documents.wrapping import finished

_RAISED = re.compile(f"{CALL}([^{END_CALL}]*){END_CALL}")
_NUMBER = re.compile(r"\d{1,3}")
_NOTE_START = re.compile(rf"{CALL}?(?:주\ ?)?[(\[]?(\d{{1,3}})(?!\d)[)\]]?{END_CALL}?\.?")


class PageNote(NamedTuple):
    number: str
    lines: list[PrintedLine]

    @property
    def key(self) -> str:
        return f"{self.lines[0].page} {self.number}"


def split_furniture(pages: Sequence[Page]) -> tuple[list[list[PrintedLine]], list[tuple[ParagraphKind, list[Block]]]]:
    """Each page's other lines; and the running heads and feet, which would split the document's sentences."""

    def outermost(page: Page) -> set[PrintedLine]:
        ranked = sorted((line for line in page.lines if not line.cell), key=lambda line: line.baseline)
        return {line for line in ranked[:3] + ranked[-3:] if not 0.13 < abs(line.baseline) / page.height < 0.88}

    def key(line: PrintedLine) -> tuple[str, int]:
        return without_page_number(line.text), round(line.baseline / 4)

    edges = [outermost(page) for page in pages]
    seen = Counter(each for edge in edges for each in {key(line) for line in edge})
    often = max(2, len(pages) / 3)
    kept: list[list[PrintedLine]] = []
    margins: list[tuple[ParagraphKind, list[Block]]] = []
    for page, edge in zip(pages, edges, strict=True):
        running = {line for line in edge if seen[key(line)] >= often or is_page_number(line.text)}
        kept.append([line for line in page.lines if line not in running])
        for line in (line for line in page.lines if line in running):
            kind: ParagraphKind = "header" if line.baseline % page.height > page.height / 2 else "footer"
            margins.append((kind, [Block(whole_characters(line.text), page=line.page)]))
    return kept, margins


def split_notes(lines: list[PrintedLine], last_note: PageNote | None) -> tuple[list[PrintedLine], list[PageNote]]:
    """A footnote opens with a number that a line higher on its page calls, in type no larger than that line's."""
    lines = _with_wrapped_marks(lines)
    callers: dict[str, PrintedLine] = {}
    for line in lines:
        for mark in _RAISED.finditer(line.text, 1):
            callers |= {number: line for number in _NUMBER.findall(mark[1]) if number not in callers}
    starts: dict[str, PrintedLine] = {}
    for line in sorted(lines, key=lambda line: line.baseline):
        opening = _NOTE_START.match(line.text)
        caller = callers.get(opening[1]) if opening else None
        if not (opening and caller) or line.cell or line.baseline >= caller.baseline:
            continue
        # `4.` in the body's own type is one of its numbers. Digits are often set half a point larger than Hangul.
        if line.size <= caller.size * (0.97 if opening[0].endswith(".") and CALL not in opening[0] else 1.06):
            starts.setdefault(opening[1], line)
    if not starts:
        return _carry_over(lines, last_note), []
    top = max(starts.values(), key=lambda line: line.baseline)
    body = [line for line in lines if line.baseline > top.baseline + 1 or line.size > top.size * 1.15]
    notes = [PageNote("", [])]
    for line in (line for line in lines if line.baseline <= top.baseline + 1 and line.size <= top.size * 1.15):
        if (opening := _NOTE_START.match(line.text)) and starts.get(opening[1]) is line:
            notes.append(PageNote(opening[1], [line._replace(text=line.text[opening.end() :])]))
        else:
            notes[-1].lines.append(line)
    return _carry_over(body, last_note) + notes[0].lines, notes[1:]


def _with_wrapped_marks(lines: list[PrintedLine]) -> list[PrintedLine]:
    """A mark that did not fit on its line stands alone on the next."""
    kept: list[PrintedLine] = []
    for line in lines:
        near = kept and line.size < kept[-1].size * 0.75 and 0 < kept[-1].baseline - line.baseline < 2 * kept[-1].size
        if near and _NOTE_START.fullmatch(line.text.strip()):
            kept[-1] = kept[-1]._replace(text=f"{kept[-1].text.rstrip()}{CALL}{line.text.strip()}{END_CALL}")
        else:
            kept.append(line)
    return kept


def _carry_over(body: list[PrintedLine], last_note: PageNote | None) -> list[PrintedLine]:
    """The last lines of `body` go on with the previous page's footnote, if they alone are in its small type."""
    if last_note is None or finished(last_note.lines[-1].text):
        return body
    size = last_note.lines[-1].size
    kept = max((index for index, line in enumerate(body, 1) if line.size > size * 1.05), default=len(body))
    last_note.lines.extend(body[kept:])
    return body[:kept]


def take_calls(text: str, waiting: dict[str, PageNote], pins: Pins) -> tuple[str, list[PageNote]]:
    """The line with pins for its footnote marks, and the notes that they call."""
    calls = []

    def unmarked(mark: re.Match[str]) -> str:
        notes = [waiting.pop(number) for number in _NUMBER.findall(mark[1]) if number in waiting]
        calls.extend(notes)
        return "".join(pins.pin(Anchor("call", text=note.key)) for note in notes) or raised(
            text[: mark.start()], mark[1]
        )

    return _RAISED.sub(unmarked, text), calls
