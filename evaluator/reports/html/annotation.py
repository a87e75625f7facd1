"""The opinion as a page shows it: cut into runs wherever a finding begins or ends, with its notes beside it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from evaluator.checks.findings import Code, Finding, Severity
from evaluator.documents.model import Document, Paragraph
from evaluator.panel.records import Deduction

TONES = (*map(str, Severity), "waived")
"""The gravest first. Where findings overlap, the words take the gravest tone."""


class Note(NamedTuple):
    """A finding with the number that ties its mark in the text to its note in the margin."""

    number: int
    finding: Finding

    @property
    def tone(self) -> str:
        return "waived" if self.finding.waived else str(self.finding.severity)


class TextRun(NamedTuple):
    """Words that lie under the same findings."""

    text: str
    tone: str | None
    overlap: bool
    ending: Sequence[Note]


class Stretch(NamedTuple):
    """One sentence, with the space that follows it."""

    number: int
    runs: list[TextRun]
    deducted: bool


@dataclass(frozen=True, slots=True)
class Marked:
    paragraph: Paragraph
    stretches: Sequence[Stretch]
    notes: Sequence[Note]
    deductions: Sequence[Deduction]


class Cell(NamedTuple):
    gap: int
    """The empty columns before it."""
    parts: Sequence[Marked]


@dataclass(frozen=True, slots=True)
class AnnotatedBlock:
    """A paragraph, or the cells of a table."""

    parts: Sequence[Marked]

    @property
    def first(self) -> Paragraph:
        return self.parts[0].paragraph

    @property
    def annotated(self) -> list[Marked]:
        return [part for part in self.parts if part.notes or part.deductions]

    def rows(self) -> Iterator[list[Cell]]:
        placed = [(part.paragraph.cell, part) for part in self.parts if part.paragraph.cell]
        for _, row in groupby(placed, key=lambda each: each[0][1]):
            cells, before = [], 0
            for column, parts in groupby(row, key=lambda each: each[0][2]):
                cells.append(Cell(max(0, column - before - 1), [part for _, part in parts]))
                before = column
            yield cells


def numbered(findings: Iterable[Finding]) -> list[Note]:
    """In the order in which their marks end, so that the numbers rise through the text."""
    ordered = sorted(findings, key=lambda each: (each.paragraph, each.end, each.start))
    return [Note(number, finding) for number, finding in enumerate(ordered, 1)]


def gravest_first(notes: Iterable[Note]) -> list[Note]:
    """Within a tone, in the order of the codes, so that a misstated rule is not buried under unverified citations."""
    codes = list(Code)
    return sorted(notes, key=lambda note: (TONES.index(note.tone), codes.index(note.finding.code)))


def annotate(document: Document, notes: Iterable[Note], deductions: Iterable[Deduction] = ()) -> list[AnnotatedBlock]:
    notes_in: defaultdict[int, list[Note]] = defaultdict(list)
    deductions_in: defaultdict[int, list[Deduction]] = defaultdict(list)
    for note in notes:
        notes_in[note.finding.paragraph].append(note)
    for deduction in deductions:
        if deduction.sentence:
            deductions_in[document.sentence(deduction.sentence).paragraph].append(deduction)
    marked = (
        _marked(paragraph, notes_in.get(index, ()), deductions_in.get(index, ()))
        for index, paragraph in enumerate(document.paragraphs)
    )
    passages = groupby(marked, key=lambda each: each.paragraph.cell[0] if each.paragraph.cell else object())
    return [AnnotatedBlock(list(parts)) for _, parts in passages]


def _marked(paragraph: Paragraph, notes: Sequence[Note], deductions: Sequence[Deduction]) -> Marked:
    deducted = {deduction.sentence for deduction in deductions}
    stretches = [Stretch(each.number, [], each.number in deducted) for each in paragraph.sentences]
    breaks = [sentence.start for sentence in paragraph.sentences[1:]]
    for start, run in _runs(paragraph.text, notes, breaks):
        stretches[bisect_right(breaks, start)].runs.append(run)
    return Marked(paragraph, stretches, notes, deductions)


def _runs(text: str, notes: Sequence[Note], breaks: Sequence[int]) -> Iterator[tuple[int, TextRun]]:
    """One sweep, so that any number of findings may overlap."""
    beginning: defaultdict[int, list[Note]] = defaultdict(list)
    ending: defaultdict[int, list[Note]] = defaultdict(list)
    for note in notes:
        end = max(note.finding.end, 1)
        beginning[min(note.finding.start, end - 1)].append(note)
        ending[end].append(note)
    open_: Counter[str] = Counter()
    for start, end in pairwise(sorted({0, len(text), *breaks, *beginning, *ending})):
        for note in beginning.get(start, ()):
            open_[note.tone] += 1
        tone = next((each for each in TONES if open_[each]), None) if notes else None
        yield start, TextRun(text[start:end], tone, open_.total() > 1, ending.get(end, ()))
        for note in ending.get(end, ()):
            open_[note.tone] -= 1
