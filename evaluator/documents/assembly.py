"""Blocks become a Document: each gets its section, a unique locator and numbered sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from evaluator.core.types import Language, Text
from evaluator.documents.blocks import Block, one_line
from evaluator.documents.model import Paragraph, ParagraphKind, Sentence
from evaluator.documents.outline import outline
from evaluator.documents.sentences import sentence_spans
from evaluator.documents.wrapping import rejoined

_SECTION = Text(ko="제{}절", en="§{}")
_OPENING = Text(ko="머리", en="opening")
_PARAGRAPH = Text(ko="제{}문단", en="¶{}")
_HEADING = Text(ko="제목", en="heading")
_SUBHEADING = Text(ko="소제목 {}", en="subheading {}")
_CELL = Text(ko="표{} {}행 {}열", en="table {} row {} col. {}")
_FOOTNOTE = Text(ko="각주 {}", en="footnote {}")
_ENDNOTE = Text(ko="미주 {}", en="endnote {}")

_HANGUL_WORD = re.compile(r"[가-힣]+")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
_LANGUAGE_SAMPLE = 4_000


def cleaned(blocks: Iterable[Block]) -> list[Block]:
    """The blocks that hold text, each as one line. A forced line break parts a block where a new item starts."""
    lines = ((block, one_line(text)) for block in blocks for text in rejoined(block.text))
    return [block if text == block.text else replace(block, text=text) for block, text in lines if text]


def language_of(blocks: Sequence[Block]) -> Language:
    """By words, in the same share of every block. Korean quotes English more freely than the reverse."""
    step = 1 + sum(len(block.text) for block in blocks) // _LANGUAGE_SAMPLE
    sample = " ".join(block.text[: 1 + len(block.text) // step] for block in blocks)
    return "en" if len(_LATIN_WORD.findall(sample)) > 1.5 * len(_HANGUL_WORD.findall(sample)) else "ko"


def paragraphs_of(blocks: Sequence[Block], language: Language) -> Iterator[Paragraph]:
    """One paragraph for each of the cleaned blocks."""
    plan = outline(blocks)
    locators = _Locators(language, sectioned=bool(plan.sections))
    numbers = count(1)
    label = ""
    for index, block in enumerate(blocks):
        kind: ParagraphKind = "heading" if index in plan.headings else block.kind
        if index in plan.sections:
            locators.open_section()
            label = plan.sections[index]
        elif kind == "heading" and block.level != 0 and (locators.section or not plan.sections):
            label = block.text
        spans = [(0, len(block.text))] if kind == "heading" else sentence_spans(block.text)
        yield Paragraph(
            locator=locators.next(block, kind, opens=index in plan.sections),
            text=block.text,
            kind=kind,
            section=locators.section,
            label=label,
            page=block.page,
            cell=block.cell,
            sentences=tuple(
                Sentence(number=next(numbers), paragraph=index, start=start, end=end, text=block.text[start:end])
                for start, end in spans
            ),
        )


class _Locators:
    """Only body paragraphs are counted as 문단, so a table or a subheading shifts no one's number."""

    def __init__(self, language: Language, *, sectioned: bool) -> None:
        self.section = 0
        self._language = language
        self._prefix = _OPENING[language] if sectioned else ""
        self._counts: Counter[ParagraphKind] = Counter()
        self._tables: dict[int, int] = {}
        self._given: Counter[str] = Counter()

    def open_section(self) -> None:
        self.section += 1
        self._prefix = _SECTION[self._language].format(self.section)
        self._counts.clear()
        self._tables.clear()

    def next(self, block: Block, kind: ParagraphKind, *, opens: bool) -> str:
        name = self._name(block, kind, opens)
        locator = name if kind == "footnote" else f"{self._prefix} {name}".lstrip()
        self._given[locator] += 1
        return locator if self._given[locator] == 1 else f"{locator} ({self._given[locator]})"

    def _name(self, block: Block, kind: ParagraphKind, opens: bool) -> str:
        if kind == "footnote":
            return (_ENDNOTE if block.endnote else _FOOTNOTE)[self._language].format(block.note)
        if block.cell:
            table, row, column = block.cell
            return _CELL[self._language].format(self._tables.setdefault(table, len(self._tables) + 1), row, column)
        if kind == "heading" and (opens or not self.section):
            return _HEADING[self._language]
        self._counts[kind] += 1
        return (_SUBHEADING if kind == "heading" else _PARAGRAPH)[self._language].format(self._counts[kind])
