"""The opinion as a page shows it: cut into runs wherever a finding begins or ends, with its notes beside it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from evaluator.checks.findings import Code, Finding, Severity
from evaluator.checks.result import CheckedCitation
from evaluator.documents.model import Document, Grid, Paragraph
from evaluator.panel.records import Deduction

TONES = (*map(str, Severity), "waived")
"""The gravest first. Where findings overlap, the words take the gravest tone."""
SLOTS = 40
"""The stylesheet pairs a mark with its note by their place in their block, up to this many, and so needs no script."""


class Note(NamedTuple):
    """A finding with the number that ties its mark in the text to its note in the margin."""

    number: int
    finding: Finding
    position: int
    """In the result's findings."""
    slot: int
    """Its place among the notes of its paragraph or table, from 1; 0 past `SLOTS`."""

    @property
    def tone(self) -> str:
        return "waived" if self.finding.waived else str(self.finding.severity)

    @property
    def link(self) -> str:
        """To the marked words, which brings the note into view too."""
        return f"#m{self.number}" if self.slot else f"#f{self.number}"


class TextRun(NamedTuple):
    """Words that lie under the same findings."""

    text: str
    tone: str | None
    overlap: bool
    slots: Sequence[int]
    ending: Sequence[Note]


class MarkedSentence(NamedTuple):
    """One sentence, with the space that follows it."""

    number: int
    runs: list[TextRun]
    deducted: bool


@dataclass(frozen=True, slots=True)
class MarkedParagraph:
    paragraph: Paragraph
    sentences: Sequence[MarkedSentence]
    notes: Sequence[Note]
    deductions: Sequence[Deduction]
    claims: Sequence[CheckedCitation]
    """Its citations with a claim and a passage to compare. One that fails is shown as a finding instead."""


class ShownCell(NamedTuple):
    parts: Sequence[MarkedParagraph]
    rows: int = 1
    columns: int = 1
    header: bool = False


@dataclass(frozen=True, slots=True)
class AnnotatedBlock:
    """A paragraph, or the cells of a table."""

    parts: Sequence[MarkedParagraph]
    grid: Grid | None

    @property
    def first(self) -> Paragraph:
        return self.parts[0].paragraph

    @property
    def annotated(self) -> list[MarkedParagraph]:
        return [part for part in self.parts if part.notes or part.deductions or part.claims]

    @property
    def claims(self) -> int:
        return sum(len(part.claims) for part in self.parts)

    def rows(self) -> Iterator[list[ShownCell]]:
        """Each row's cells, with an empty one wherever the grid has a gap. A cell's footnotes follow in its text."""
        held: defaultdict[tuple[int, int], list[MarkedParagraph]] = defaultdict(list)
        place = (1, 1)
        for part in self.parts:
            place = part.paragraph.cell[1:] if part.paragraph.cell else place
            held[place].append(part)
        width = max(column for _, column in held)
        for row in range(min(held)[0], max(held)[0] + 1):
            cells = (self._cell(row, column, held.get((row, column), ())) for column in range(1, width + 1))
            yield [cell for cell in cells if cell]

    def _cell(self, row: int, column: int, parts: Sequence[MarkedParagraph]) -> ShownCell | None:
        covering = self.grid and self.grid.at(row, column)
        if not (self.grid and covering):
            return ShownCell(parts)
        header = row <= self.grid.header_rows
        return ShownCell(parts, covering.row_span, covering.column_span, header) if parts else None


def numbered(findings: Sequence[Finding], document: Document) -> list[Note]:
    """In the order in which their marks end, so that the numbers rise through the text."""
    blocks, taken, notes = _blocks(document), Counter[Hashable](), []
    ordered = sorted(enumerate(findings), key=lambda each: (each[1].paragraph, each[1].end, each[1].start))
    for number, (position, finding) in enumerate(ordered, 1):
        taken[blocks[finding.paragraph]] += 1
        slot = taken[blocks[finding.paragraph]]
        notes.append(Note(number, finding, position, slot if slot <= SLOTS else 0))
    return notes


def gravest_first(notes: Iterable[Note]) -> list[Note]:
    """Within a tone, what could not be checked comes last, so that it does not bury what was found wrong."""
    unknown = (Code.UNVERIFIED, Code.VERSION_UNCERTAIN)
    return sorted(notes, key=lambda note: (TONES.index(note.tone), note.finding.code in unknown))


def annotate(
    document: Document,
    notes: Sequence[Note],
    deductions: Iterable[Deduction] = (),
    citations: Iterable[CheckedCitation] = (),
) -> list[AnnotatedBlock]:
    notes_in: defaultdict[int, list[Note]] = defaultdict(list)
    deductions_in: defaultdict[int, list[Deduction]] = defaultdict(list)
    claims_in: defaultdict[int, list[CheckedCitation]] = defaultdict(list)
    for note in notes:
        notes_in[note.finding.paragraph].append(note)
    for deduction in deductions:
        if deduction.sentence:
            deductions_in[document.sentence(deduction.sentence).paragraph].append(deduction)
    for each in citations:
        support = each.support
        if support and support.claim and support.passage and support.status in ("supported", "unchecked"):
            claims_in[each.paragraph_index].append(each)
    marked = (
        _marked(paragraph, notes_in.get(index, ()), deductions_in.get(index, ()), claims_in.get(index, ()))
        for index, paragraph in enumerate(document.paragraphs)
    )
    grids = {("table", grid.number): grid for grid in document.tables}
    grouped = groupby(zip(_blocks(document), marked, strict=True), key=lambda each: each[0])
    return [AnnotatedBlock([part for _, part in parts], grids.get(block)) for block, parts in grouped]


def _blocks(document: Document) -> list[tuple[str, int]]:
    """For each paragraph, the block that shows it. What stands between two cells of a table is shown in that table."""
    last_cell = {each.cell[0]: index for index, each in enumerate(document.paragraphs) if each.cell}
    blocks: list[tuple[str, int]] = []
    for index, paragraph in enumerate(document.paragraphs):
        kind, table = blocks[-1] if blocks else ("", 0)
        inside = kind == "table" and index < last_cell[table]
        blocks.append(("table", paragraph.cell[0]) if paragraph.cell else blocks[-1] if inside else ("text", index))
    return blocks


def _marked(
    paragraph: Paragraph, notes: Sequence[Note], deductions: Sequence[Deduction], claims: Sequence[CheckedCitation]
) -> MarkedParagraph:
    deducted = {deduction.sentence for deduction in deductions}
    sentences = [MarkedSentence(each.number, [], each.number in deducted) for each in paragraph.sentences]
    breaks = [sentence.start for sentence in paragraph.sentences[1:]]
    for start, run in _runs(paragraph.text, notes, breaks):
        sentences[bisect_right(breaks, start)].runs.append(run)
    return MarkedParagraph(paragraph, sentences, notes, deductions, claims)


def _runs(text: str, notes: Sequence[Note], breaks: Sequence[int]) -> Iterator[tuple[int, TextRun]]:
    """One sweep, so that any number of findings may overlap."""
    beginning: defaultdict[int, list[Note]] = defaultdict(list)
    ending: defaultdict[int, list[Note]] = defaultdict(list)
    for note in notes:
        end = max(note.finding.end, 1)
        beginning[min(note.finding.start, end - 1)].append(note)
        ending[end].append(note)
    tones: Counter[str] = Counter()
    slots: set[int] = set()
    for start, end in pairwise(sorted({0, len(text), *breaks, *beginning, *ending})):
        for note in beginning.get(start, ()):
            tones[note.tone] += 1
            slots.add(note.slot)
        tone = next((each for each in TONES if tones[each]), None) if notes else None
        yield start, TextRun(text[start:end], tone, tones.total() > 1, sorted(slots - {0}), ending.get(end, ()))
        for note in ending.get(end, ()):
            tones[note.tone] -= 1
            slots.discard(note.slot)
