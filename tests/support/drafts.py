"""A Markdown draft as a lawyer would have typed it in Word or Hangul.

Headings take styles, quotations an indent, notes are real footnotes, and each page has a running head. The cells that
a total row leaves empty after its name are merged into it.
"""

import re
from typing import NamedTuple
from xml.sax.saxutils import escape

from tests.support.office import docx, hwpx, word_call, word_margin, word_note, word_paragraph, word_run

RUNNING_HEAD = "비밀유지 대상 문서"
_NOTE = re.compile(r"(?m)^\[\^([^\]]+)\]: *(.*)$")
_INLINE = re.compile(r"(\*\*.+?\*\*|\[\^[^\]]+\])")
_TOTAL = re.compile(r"\**(?:[합소총] ?)?계\**")


class Typed(NamedTuple):
    text: str = ""
    level: int | None = None
    quoted: bool = False
    rows: tuple = ()
    """Of a table: each cell's text, first column (from 0) and the columns that it covers."""


def _typed(markdown):
    rows = []
    for line in [*_NOTE.sub("", markdown).splitlines(), ""]:
        line = line.strip()
        if line.startswith("|"):
            rows += [] if re.fullmatch(r"(?=.*-)[-:| ]+", line) else [_merged(line)]
            continue
        if rows:
            yield Typed(rows=tuple(rows))
            rows = []
        if heading := re.match(r"(#{1,6}) +(.*)", line):
            yield Typed(heading[2], level=len(heading[1]) - 1)
        elif line.strip("> ") and not re.fullmatch(r"[-*_]{3,}", line):
            yield Typed(line.lstrip("> ").removesuffix("\\"), quoted=line.startswith(">"))


def _merged(line):
    texts = [each.strip().replace("<br>", " ") for each in line[1:].removesuffix("|").split("|")]
    span = next((at for at, text in enumerate(texts) if at and text), 1) if _TOTAL.fullmatch(texts[0]) else 1
    return [(texts[0], 0, span), *((text, at, 1) for at, text in enumerate(texts) if at >= span)]


def _runs(text, notes):
    """Each piece of text and whether it is bold, or a note's number and None."""
    for piece in filter(None, _INLINE.split(text)):
        if piece.startswith("[^") and piece[2:-1] in notes:
            yield list(notes).index(piece[2:-1]) + 1, None
        elif _INLINE.fullmatch(piece) and piece.startswith("**"):
            yield from ((each, bold if bold is None else True) for each, bold in _runs(piece[2:-2], notes))
        else:
            yield re.sub(r"\\([^\w\s])", r"\1", piece), False


def as_docx(markdown):
    notes = dict(_NOTE.findall(markdown))

    def paragraph(text, properties=""):
        runs = (
            word_call(each) if bold is None else word_run(each, "<w:b/>" * bold) for each, bold in _runs(text, notes)
        )
        return word_paragraph(*runs, properties=properties)

    def row(cells):
        each = (
            f'<w:tc><w:tcPr><w:gridSpan w:val="{span}"/></w:tcPr>{paragraph(text)}</w:tc>' for text, _, span in cells
        )
        return f"<w:tr>{''.join(each)}</w:tr>"

    def block(typed):
        if typed.rows:
            sides = ("top", "left", "bottom", "right", "insideH", "insideV")
            rules = "".join(f'<w:{side} w:val="single" w:sz="4"/>' for side in sides)
            grid = f'<w:gridCol w:w="{9000 // len(typed.rows[0])}"/>' * len(typed.rows[0])
            head = f"<w:tblPr><w:tblBorders>{rules}</w:tblBorders></w:tblPr><w:tblGrid>{grid}</w:tblGrid>"
            return f"<w:tbl>{head}{''.join(map(row, typed.rows))}</w:tbl>{word_paragraph()}"
        if typed.level is not None:
            return paragraph(typed.text, f'<w:pStyle w:val="h{typed.level}"/>')
        return paragraph(typed.text, '<w:ind w:left="600" w:right="600"/>' * typed.quoted)

    names = ["Title", *(f"heading {level}" for level in range(1, 6))]
    styles = '<w:docDefaults><w:pPrDefault><w:pPr><w:spacing w:after="160"/></w:pPr></w:pPrDefault></w:docDefaults>'
    styles += "".join(
        f'<w:style w:type="paragraph" w:styleId="h{level}"><w:name w:val="{name}"/><w:rPr><w:b/></w:rPr></w:style>'
        for level, name in enumerate(names)
    )
    footnotes = "".join(word_note(number, text.replace("**", "")) for number, text in enumerate(notes.values(), 1))
    body = [*map(block, _typed(markdown)), word_margin("header")]
    return docx(*body, header=word_paragraph(RUNNING_HEAD), styles=styles, footnotes=footnotes)


def as_hwpx(markdown):
    notes = dict(_NOTE.findall(markdown))

    def call(number):
        text = list(notes.values())[number - 1]
        return f'<ctrl><footNote number="{number}"><subList>{paragraph(text)}</subList></footNote></ctrl>'

    def paragraph(text, shape=0):
        runs = (
            f'<run charPrIDRef="{int(bool(bold))}">{call(each) if bold is None else f"<t>{escape(each)}</t>"}</run>'
            for each, bold in _runs(text, notes)
        )
        return f'<p paraPrIDRef="{shape}">{"".join(runs)}</p>'

    def cell(row, text, column, span):
        place = f'<cellAddr colAddr="{column}" rowAddr="{row}"/><cellSpan colSpan="{span}" rowSpan="1"/>'
        return f"<tc><subList>{paragraph(text)}</subList>{place}</tc>"

    def block(typed):
        rows = "".join(f"<tr>{''.join(cell(at, *each) for each in row)}</tr>" for at, row in enumerate(typed.rows))
        table = f'<p><run><tbl><pos treatAsChar="1"/>{rows}</tbl></run></p>'
        return table if typed.rows else paragraph(typed.text, int(typed.quoted))

    shapes = (
        '<charPr id="0" height="1100" textColor="#000000"/><charPr id="1" height="1100"><bold/></charPr>'
        '<paraPr id="0"/><paraPr id="1"><margin><left value="3000"/><right value="3000"/></margin></paraPr>'
    )
    head = f"<p><run><ctrl><header><subList>{paragraph(RUNNING_HEAD)}</subList></header></ctrl></run></p>"
    return hwpx(head, *map(block, _typed(markdown)), header=shapes)
