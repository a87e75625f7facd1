"""What a bare opinion says of itself: its question, facts, dates and jurisdiction."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from evaluator.core.types import Frozen
from evaluator.documents import dating
from evaluator.documents.markers import Part, field, parts_named, typed_number, unmarked
from evaluator.documents.model import Document, Paragraph
from evaluator.documents.sentences import sentence_spans

_HEAD_LINES, _FOOT_LINES = 24, 8
_FLAGS = re.VERBOSE | re.IGNORECASE

_GOVERNING_LAW = re.compile(r"준거법 | 법역 | jurisdiction | governing\ law", _FLAGS)
_KOREA = re.compile(r"대한민국 | 한국 | korea | seoul | ^KR\b", _FLAGS)
_KOREAN_LAW = re.compile(
    r"""
    (?:법|법률|령|규칙|[」』])\ ?제?\ ?\d+\ ?조 | 「[^」]{1,60}(?:법|법률|령)」 | 대법원 | 헌법재판소 | 대한민국
    | korean\ (?:law|civil|commercial|supreme) | (?:laws?|court)\ of\ (?:the\ republic\ of\ )?korea
    """,
    _FLAGS,
)
_ASKING = re.compile(r"(?:질의|문의|요청|의뢰)(?:하셨|하신|하였|하여\ 주|해\ 주) | you\ (?:have\ )?asked", _FLAGS)
_SUBJECT = re.compile(r"제\ ?목 | 건\ ?명 | re | subject", _FLAGS)


class Particulars(Frozen):
    question: str | None = None
    facts: tuple[str, ...] = ()
    """The sentences of its facts section, if it has one."""
    reference_date: date | None = None
    """The date (기준일) that it says it speaks as of."""
    signed_on: date | None = None
    named_on: date | None = None
    """A date in the file's name."""
    jurisdiction: str | None = None


class _Line(NamedTuple):
    """A paragraph, or a table's row. A row reads as fields: `기준일: 2026. 2. 20. | 수신: 갑`."""

    text: str
    first: Paragraph
    opens_section: bool


def particulars(document: Document) -> Particulars:
    lines = list(_lines(document))
    texts = [unmarked(line.text) for line in lines]
    head = texts[:_HEAD_LINES]
    letterhead = [text for text, line in zip(head, lines, strict=False) if not line.first.section]
    return Particulars(
        question=_question(lines, head),
        facts=tuple(_facts(lines)),
        reference_date=dating.reference_date(texts),
        signed_on=dating.signing_date(letterhead, texts[-_FOOT_LINES:], texts),
        named_on=dating.date_in_name(PurePath(document.file).name),
        jurisdiction=_jurisdiction(document, head),
    )


def _lines(document: Document) -> Iterator[_Line]:
    section = 0
    paragraphs = (each for each in document.paragraphs if each.kind != "footnote")
    for _, row in groupby(paragraphs, key=lambda each: each.cell[:2] if each.cell else each.locator):
        columns = [list(cell) for _, cell in groupby(row, key=lambda each: each.cell)]
        cells = [" ".join(each.text for each in cell) for cell in columns]
        fields = (": ".join([cells[at].rstrip(" :："), *cells[at + 1 : at + 2]]) for at in range(0, len(cells), 2))
        first = columns[0][0]
        yield _Line(" | ".join(fields) if first.cell else first.text, first, first.section != section)
        section = first.section


def _under(lines: Sequence[_Line], part: Part) -> Iterator[str]:
    """The text under each title that names `part`, or after a run-in name such as `질의:`."""
    opener: _Line | None = None
    for line in lines:
        heading = line.first.kind == "heading"
        name, rest = field(unmarked(line.text)) or (line.text if heading else "", "")
        named = parts_named(name)
        if opener and _closes(opener, line, named - {part}):
            opener = None
        if part in named:
            opener = opener or line
            yield from filter(None, [rest])
        elif opener and (not heading or part is Part.QUESTION):
            yield line.text


def _closes(opener: _Line, line: _Line, other_parts: set[Part]) -> bool:
    if line.opens_section or (other_parts and not line.first.cell):
        return True
    if opener.opens_section:
        return False
    if opener.first.kind != "heading":
        return line.first.kind != "body" or unmarked(line.text) == line.text
    own, other = typed_number(opener.text), typed_number(line.text)
    return line.first.kind == "heading" and (own and own.style) == (other and other.style)


def _sentences(text: str) -> Iterator[str]:
    return (text[start:end] for start, end in sentence_spans(text))


def _question(lines: Sequence[_Line], head: Sequence[str]) -> str | None:
    """Its question section; else the sentence that says what was asked, its issues, or its subject line."""
    asking = (sentence for text in head for sentence in _sentences(text) if _ASKING.search(sentence))
    return (
        " ".join(_under(lines, Part.QUESTION))
        or next(asking, "")
        or " ".join(_under(lines, Part.ISSUES))
        or _stated(_SUBJECT, head)
    )


def _facts(lines: Sequence[_Line]) -> Iterator[str]:
    return (fact for text in _under(lines, Part.FACTS) for each in _sentences(text) if (fact := unmarked(each)))


def _stated(name: re.Pattern[str], lines: Sequence[str]) -> str | None:
    fields = filter(None, (field(part) for line in lines for part in line.split(" | ")))
    return next((value for key, value in fields if value and name.fullmatch(key)), None)


def _jurisdiction(document: Document, head: Sequence[str]) -> str | None:
    if stated := _stated(_GOVERNING_LAW, head):
        return "KR" if _KOREA.search(stated) else stated.rstrip(".")
    return "KR" if any(_KOREAN_LAW.search(paragraph.text) for paragraph in document.paragraphs) else None
