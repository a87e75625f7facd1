"""Blocks become a Document: each gets its section, a unique locator and numbered sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeGuard, get_args

from evaluator.core.types import Language, Text
from evaluator.documents.attachments import attachment_titles
from evaluator.documents.blocks import Block
from evaluator.documents.grids import grids
from evaluator.documents.model import (
    PAGE_MARGINS,
    Document,
    HiddenKind,
    Markup,
    MarkupKind,
    Omission,
    OmissionKind,
    Paragraph,
    ParagraphKind,
    Position,
    Sentence,
    UnreadKind,
)
from evaluator.documents.number_paths import number_paths
from evaluator.documents.outline import outline
from evaluator.documents.sentences import sentence_spans

_SECTION = Text(ko="제{}절", en="§{}")
_OPENING = Text(ko="머리", en="opening")
_PARAGRAPH = Text(ko="제{}문단", en="¶{}")
_HEADING = Text(ko="제목", en="heading")
_SUBHEADING = Text(ko="소제목 {}", en="subheading {}")
_CELL = Text(ko="표{} {}행 {}열", en="table {} row {} col. {}")
_FOOTNOTE = Text(ko="각주 {}", en="footnote {}")
_ENDNOTE = Text(ko="미주 {}", en="endnote {}")
_MARGINS = {"header": Text(ko="머리글", en="header"), "footer": Text(ko="바닥글", en="footer")}

_HANGUL_WORD = re.compile(r"[가-힣]+")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
_LANGUAGE_SAMPLE = 4_000


def language_of(blocks: Sequence[Block]) -> Language:
    """By words, in the same share of every block. Korean quotes English more freely than the reverse."""
    step = 1 + sum(len(block.text) for block in blocks) // _LANGUAGE_SAMPLE
    sample = " ".join(block.text[: 1 + len(block.text) // step] for block in blocks)
    return "en" if len(_LATIN_WORD.findall(sample)) > 1.5 * len(_HANGUL_WORD.findall(sample)) else "ko"


def assemble(blocks: Sequence[Block], file: str, sha256: str) -> Document:
    """The document that the cleaned blocks make, with one paragraph for each."""
    language = language_of(blocks)
    anchors = [
        (anchor, Position(paragraph=index, offset=anchor.offset))
        for index, block in enumerate(blocks)
        for anchor in block.anchors
    ]
    calls = {anchor.text: at for anchor, at in reversed(anchors) if anchor.kind == "call"}
    return Document(
        schema_version=2,
        file=file,
        sha256=sha256,
        language=language,
        paragraphs=tuple(_paragraphs(blocks, language, calls)),
        tables=tuple(grids(blocks)),
        omissions=tuple(
            Omission(kind=anchor.kind, at=at, text=anchor.text, page=anchor.page or blocks[at.paragraph].page)
            for anchor, at in anchors
            if _is_omission(anchor.kind)
        ),
        markup=tuple(
            Markup(kind=anchor.kind, at=at, text=anchor.text, author=anchor.author, ours=anchor.ours)
            for anchor, at in anchors
            if _is_markup(anchor.kind)
        ),
    )


def _is_omission(kind: str) -> TypeGuard[OmissionKind]:
    return kind in (*get_args(UnreadKind), *get_args(HiddenKind))


def _is_markup(kind: str) -> TypeGuard[MarkupKind]:
    return kind in get_args(MarkupKind)


def _paragraphs(blocks: Sequence[Block], language: Language, calls: dict[str, Position]) -> Iterator[Paragraph]:
    plan = outline(blocks)
    attached = attachment_titles(blocks, plan)
    paths = number_paths(blocks, plan, attached)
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
        in_margin = kind in PAGE_MARGINS
        yield Paragraph(
            locator=locators.next(block, kind, opens=index in plan.sections),
            text=block.text,
            kind=kind,
            section=0 if in_margin else locators.section,
            label="" if in_margin else label,
            page=block.page,
            cell=block.cell,
            sentences=tuple(
                Sentence(number=next(numbers), paragraph=index, start=start, end=end, text=block.text[start:end])
                for start, end in spans
            ),
            numbering=paths[index].numbers,
            numbered=paths[index].own,
            quoted=block.quoted,
            called_at=calls.get(block.key) if kind == "footnote" else None,
            attachment=attached[index],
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
        locator = name if kind in ("footnote", *PAGE_MARGINS) else f"{self._prefix} {name}".lstrip()
        self._given[locator] += 1
        return locator if self._given[locator] == 1 else f"{locator} ({self._given[locator]})"

    def _name(self, block: Block, kind: ParagraphKind, opens: bool) -> str:
        if kind == "footnote":
            return (_ENDNOTE if block.endnote else _FOOTNOTE)[self._language].format(block.note)
        if kind in _MARGINS:
            return _MARGINS[kind][self._language]
        if block.cell:
            table, row, column = block.cell
            return _CELL[self._language].format(self._tables.setdefault(table, len(self._tables) + 1), row, column)
        if kind == "heading" and (opens or not self.section):
            return _HEADING[self._language]
        self._counts[kind] += 1
        return (_SUBHEADING if kind == "heading" else _PARAGRAPH)[self._language].format(self._counts[kind])
