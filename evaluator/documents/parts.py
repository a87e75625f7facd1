"""The opinion's own lines, without notes and attachments, and which of them lie in its question or its facts."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from evaluator.documents.markers import Part, field, parts_named, typed_number, unmarked
from evaluator.documents.model import PAGE_MARGINS, Document, Paragraph


class OpinionLine(NamedTuple):
    """A paragraph, or a table's row. A row reads as fields: `기준일: 2026. 2. 20. | 수신: 갑`."""

    text: str
    paragraphs: tuple[Paragraph, ...]
    opens_section: bool

    @property
    def first(self) -> Paragraph:
        return self.paragraphs[0]


def opinion_lines(document: Document) -> list[OpinionLine]:
    own = (each for each in document.paragraphs if each.kind not in ("footnote", *PAGE_MARGINS) and not each.attachment)
    lines: list[OpinionLine] = []
    for _, group in groupby(own, key=lambda each: each.cell[:2] if each.cell else each.locator):
        row = tuple(group)
        cells = [" ".join(each.text for each in cell) for _, cell in groupby(row, key=lambda each: each.cell)]
        fields = (": ".join([cells[at].rstrip(" :："), *cells[at + 1 : at + 2]]) for at in range(0, len(cells), 2))
        opens = row[0].section != (lines[-1].first.section if lines else 0)
        lines.append(OpinionLine(" | ".join(fields) if row[0].cell else row[0].text, row, opens))
    return lines


def lines_under(lines: Sequence[OpinionLine], part: Part) -> Iterator[OpinionLine]:
    """The lines under each title that names `part`. Of a line such as `질의: …`, the text after the name."""
    opener: OpinionLine | None = None
    for line in lines:
        heading = line.first.kind == "heading"
        name, rest = field(unmarked(line.text)) or (line.text if heading else "", "")
        named = parts_named(name)
        if opener and _closes(opener, line, named - {part}):
            opener = None
        if part in named:
            opener = opener or line
            if rest:
                yield line._replace(text=rest)
        elif opener and (not heading or part is Part.QUESTION):
            yield line


def _closes(opener: OpinionLine, line: OpinionLine, other_parts: set[Part]) -> bool:
    if line.opens_section or (other_parts and not line.first.cell):
        return True
    if opener.opens_section:
        return False
    if opener.first.kind != "heading":
        return line.first.kind != "body" or unmarked(line.text) == line.text
    own, other = typed_number(opener.text), typed_number(line.text)
    return line.first.kind == "heading" and (own and own.style) == (other and other.style)
