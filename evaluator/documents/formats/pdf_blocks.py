"""The pages of a PDF become blocks: paragraphs across page breaks, tables, footnotes, and running heads once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby

from evaluator.documents.blocks import Anchor, Block, visible
from evaluator.documents.formats.margins import margin_blocks
from evaluator.documents.formats.pdf_flow import TextFlow, runs_on_in_cell
from evaluator.documents.formats.pdf_layout import PageNote, split_furniture, split_notes, take_calls
from evaluator.documents.formats.pdf_lines import PrintedLine
from evaluator.documents.formats.pdf_page import Aside, Page
from evaluator.documents.formats.pdf_tables import RuledCell
from evaluator.documents.formats.pins import PIN, Pins
from evaluator.documents.formats.tables import TableCell, table_blocks


def page_blocks(pages: Sequence[Page]) -> list[Block]:
    pins = Pins()
    lines, margins = split_furniture(pages)
    body, called, leading = _body(pages, lines, pins)
    flow, tables = TextFlow([line for line in body if not line.cell], pages), count(1)
    blocks = [Block(leading)]

    def notes(part: Sequence[PrintedLine]) -> Iterator[Block]:
        for note in (note for line in part for note in called.pop(id(line), ())):
            yield Block(flow.text(note.lines), "footnote", note=note.number, page=note.lines[0].page, key=note.key)

    for tabular, group in groupby(body, key=lambda line: line.cell is not None):
        for part in _tables(list(group)) if tabular else flow.paragraphs(list(group)):
            blocks += table_blocks(_cells(part, flow), next(tables)) if tabular else [flow.paragraph(part)]
            blocks += notes(part)
    return [*map(pins.lifted, blocks), *margin_blocks(margins)]


def _body(
    pages: Sequence[Page], lines: Sequence[list[PrintedLine]], pins: Pins
) -> tuple[list[PrintedLine], dict[int, list[PageNote]], str]:
    """The lines without footnotes; the notes, by the `id` of the line that calls each; and any pins before all."""
    body: list[PrintedLine] = []
    called: dict[int, list[PageNote]] = defaultdict(list)
    pinned: dict[int, str] = defaultdict(str)
    last_note: PageNote | None = None
    for asides, printed in zip(_unrepeated(pages), lines, strict=True):
        kept, notes = split_notes(printed, last_note)
        last_note, first = notes[-1] if notes else None, len(body)
        waiting = {note.number: note for note in notes}
        for line in kept:
            text, calls = take_calls(line.text, waiting, pins)
            if visible(text).strip():
                body.append(line._replace(text=PIN.sub("", text), pinned=text))
            called[len(body) - 1] += calls
        called[len(body) - 1] += waiting.values()
        for height, anchor in sorted(asides, key=lambda aside: -aside.height):
            above = (at for at in range(first, len(body)) if body[at].baseline >= height - 1)
            pinned[min(above, key=lambda at: (body[at].baseline, -at), default=first - 1)] += pins.pin(anchor)
    body = [line._replace(pinned=line.pinned + pinned[at]) if at in pinned else line for at, line in enumerate(body)]
    return body, {id(body[max(at, 0)]): notes for at, notes in called.items() if notes and body}, pinned[-1]


def _unrepeated(pages: Sequence[Page]) -> Iterator[list[Aside]]:
    """What stands at one height on most pages is named once: a watermark, or a form's hidden label."""

    def key(aside: Aside) -> tuple[int, Anchor]:
        return round(aside.height), replace(
            aside.anchor, page=aside.anchor.page if aside.anchor.kind == "page" else None
        )

    seen = Counter(each for page in pages for each in set(map(key, page.asides)))
    named: set[tuple[int, Anchor]] = set()
    for page in pages:
        yield [each for each in page.asides if key(each) not in named]
        named.update(each for each in map(key, page.asides) if seen[each] >= max(3, len(pages) * 0.8))


def _tables(lines: Sequence[PrintedLine]) -> list[list[PrintedLine]]:
    """The lines of each table. One that goes on over the page is one table."""
    tables: list[list[PrintedLine]] = []
    for _, group in groupby(lines, key=lambda line: _cell(line).table):
        part = list(group)
        last = tables[-1][-1] if tables else None
        if last and last.page < part[0].page and _cell(part[0]).table.goes_on_from(_cell(last).table):
            tables[-1] += part
        else:
            tables.append(part)
    return tables


def _cell(line: PrintedLine) -> RuledCell:
    assert line.cell is not None
    return line.cell


def _cells(lines: Sequence[PrintedLine], flow: TextFlow) -> list[TableCell]:
    """Header rows that a later page repeats are read once, and a row that the page cuts in two is one row."""
    widest = max((_cell(line).table for line in lines), key=lambda table: table.columns)
    cells: list[tuple[TableCell, list[PrintedLine]]] = []
    opening: list[list[str]] = []
    rows_above = 0
    for table, group in groupby(lines, key=lambda line: _cell(line).table):
        rows = [list(row) for _, row in groupby(group, key=lambda line: _cell(line).row)]
        texts = [[line.text for line in row] for row in rows]
        repeated = next((at for at, row in enumerate(texts[:3]) if opening[at : at + 1] != [row]), 0)
        opening, top = opening or texts, _cell(rows[repeated][0]).row
        columns = [widest.column_at(x - table.xs[0]) for x in table.xs]
        last = {cell.column: (cell, held) for cell, held in cells if cell.row + cell.row_span > rows_above}
        above = ((last.get(columns[_cell(line).column] + 1), line) for line in rows[repeated])
        cut = any(before and runs_on_in_cell(before[1][-1], line, _cell(line).width) for before, line in above)
        rows_above -= top * bool(repeated) + cut
        for ruled, own in groupby((line for row in rows[repeated:] for line in row), key=_cell):
            first, end = columns[ruled.column], columns[ruled.column + ruled.column_span]
            if cut and ruled.row == top and first + 1 in last:
                last[first + 1][0].row_span += ruled.row_span - 1
                last[first + 1][1].extend(own)
            else:
                cell = TableCell(rows_above + ruled.row + 1, first + 1, (), ruled.row_span, max(end - first, 1))
                cells.append((cell, list(own)))
        rows_above += table.rows
    return [replace(cell, blocks=flow.cell(held, _cell(held[0]).width)) for cell, held in cells]
