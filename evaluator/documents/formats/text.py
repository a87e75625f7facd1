"""Markdown and plain text.

Lines are sorted here and not by a Markdown parser, which would take `2026. 2. 20.` for three nested lists, renumber
typed items and drop what looks like HTML or a link definition.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import count, groupby
from typing import TYPE_CHECKING, NamedTuple

from evaluator.documents.blocks import Anchor, Block, visible
from evaluator.documents.formats.html import BREAK, TABLE, PlainMarkdown
from evaluator.documents.formats.pins import PIN, Pins
from evaluator.documents.formats.tables import TableCell, table_blocks
from evaluator.documents.wrapping import Spacing, WrappedLine, continues, finished, width

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_WIDEST_WRAP = 170
_NARROWEST_WRAP = 30

_FRONT_MATTER = re.compile(
    r"""
    \A\s*---[ \t]*\n(?=[\w-]+:)
    (?P<keys>(?:(?!수신|발신)(?:[\w-]+:|[ \t#]|-\ ).*\n){1,60}?)  # A ruled letterhead is none.
    ---[ \t]*$
    """,
    re.MULTILINE | re.VERBOSE,
)
_OWN_WORDS = re.compile(r"(?im)^(?:(?:기준|작성|회신|해석)일자?|date|as.of|reference.date|질의|question):.*")
_QUOTE_MARKS = re.compile(r"^[ \t]{0,3}>[> \t]*", re.MULTILINE)
_HEADING = re.compile(r"(?P<marks>#{1,6})\s+(?P<title>.*)")
_RULE = re.compile(r"(?:[-=_*─━] ?){3,}|(?:```|~~~)[`~\w]*")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:| ]+")
_CELL_WALL = re.compile(r"(?<![\\<])\|(?!>)")
_NOTE = re.compile(r"\[\^(?P<name>[^\]\s]{1,30})\]")
_STRONG = re.compile(r"(?<![*\\\w])\*\*(?=[^\s*,])([^*]{1,2000})(?<=[^\s*\\])\*\*(?!\*)")
_STRESSED_FIGURE = re.compile(
    r"""
    (?P<stars> (?<=제)\*{1,3} | (?<=[가-힣\d,])\*\*\*? )
    (?P<figure>\d[\d가-힣,.]{0,20}(?:\ [\d가-힣,.]{1,20}){0,8}) (?P=stars)(?!\*)
    """,
    re.VERBOSE,
)
"""`제**390**조`. Other stars beside a figure multiply it, or mask a number."""
_EMPHASIS_TAGS = re.compile(r"<(u|b|i|em|strong|mark)>([^<>]{1,2000})</\1>", re.IGNORECASE)
"""Text that was pasted from a web page or a chat keeps these, as it keeps `**`."""
_HTML_TABLE = re.compile(rf"{TABLE}(\d+)")
_MARKUP = re.compile(r"[*_`\\&]|\]\(|</")
_LITERAL_STARS = re.compile(r"(?<=[\d원일월년%)])\*(?=[\d(])|(?<=\d)\*+|\*{2,}(?=\d*-)")
_LONGEST_MARKED_UP = 20_000


class _SourceLine(NamedTuple):
    """A line of the file."""

    text: str
    pinned: str
    """The same, with its pins. Only `text` decides where paragraphs end."""
    quoted: bool


def read_text_blocks(text: str, *, markdown: bool) -> list[Block]:
    text = "\n".join(_unpadded(visible(text).splitlines())).strip("\n")
    pins = Pins()
    html_tables: list[list[TableCell]] = []
    if markdown:
        plain = PlainMarkdown(_FRONT_MATTER.sub(_described, text), pins)
        text, html_tables = plain.text, plain.tables
    tables = count(1)
    blocks = _with_html_tables(_blocks(_rows(text), markdown, tables), html_tables, tables)
    return [pins.lifted(_without_markup(block, markdown)) for block in _notes_in_place(list(blocks), pins)]


def _rows(text: str) -> list[_SourceLine]:
    """A line that holds only pins is no line: they go to the end of the text above it."""
    rows = [_SourceLine("", "", quoted=False)]
    last_worded = 0
    for line in text.split("\n"):
        marks = _QUOTE_MARKS.match(line)
        pinned = re.sub(rf"{BREAK}\s*$", "  ", line[marks.end() :] if marks else line)
        row = _SourceLine(PIN.sub("", pinned), pinned, bool(marks))
        if row.text != pinned and not row.text.strip():
            above = rows[last_worded]
            rows[last_worded] = above._replace(pinned=above.pinned + pinned.strip())
        else:
            last_worded = len(rows) if any(map(str.isalnum, row.text)) else last_worded
            rows.append(row)
    return rows


def _with_html_tables(blocks: Iterable[Block], held: list[list[TableCell]], tables: Iterator[int]) -> Iterator[Block]:
    """Each table takes the place of the line that stands for it. One inside another comes first in `held`."""
    read: list[list[Block]] = []

    def placed(lines: Iterable[Block]) -> Iterator[Block]:
        for block in lines:
            if table := _HTML_TABLE.match(block.text):
                yield from read[int(table[1])]
                block = replace(block, text=block.text[table.end() :])
            yield block

    for cells in held:
        read.append(table_blocks([replace(cell, blocks=list(placed(cell.blocks))) for cell in cells], next(tables)))
    return placed(blocks)


def _unpadded(rows: Sequence[str]) -> Iterator[str]:
    """Spaces that every line ends with say nothing about where words and paragraphs end."""
    padding = min((len(row) - len(row.rstrip()) for row in rows if row.strip()), default=0)
    return (row[: len(row) - padding] if row.strip() else "" for row in rows)


def _described(front_matter: re.Match[str]) -> str:
    """Front matter is data about the file. Only its dates and its question are the opinion's own words."""
    return "\n\n".join(_OWN_WORDS.findall(front_matter["keys"]))


def _blocks(rows: Sequence[_SourceLine], markdown: bool, tables: Iterator[int]) -> Iterator[Block]:
    lines = _measured([row.text for row in rows])
    spacing = Spacing(lines)
    # Text that sets its paragraphs apart with blank lines does so throughout.
    spaced = sum(not row.text.strip() for row in rows[1:]) * 10 > len(rows) - 1
    yield Block(rows[0].pinned)
    for filled, group in groupby(zip(rows, lines, strict=True), key=lambda each: bool(each[1].text)):
        if not filled:
            continue
        run = list(group)
        ruled = any(_TABLE_RULE.fullmatch(line.text) for _, line in run)
        for tabular, part in groupby(run, key=lambda each: ruled and "|" in each[0].text):
            if tabular:
                yield from _cells([row.pinned.lstrip() for row, _ in part], next(tables))
            else:
                yield from _prose(part, spacing, markdown, spaced)


def _measured(rows: Sequence[str]) -> list[WrappedLine]:
    widths = [width(row.rstrip()) for row in rows]
    ranked = sorted(each for each in widths if each)
    margin = ranked[len(ranked) * 9 // 10] if ranked else 0
    least = max(_NARROWEST_WRAP, margin * 0.7)
    long = [(row, each) for row, each in zip(rows, widths, strict=True) if each >= least]
    broken_off = sum(each >= margin * 0.85 and not finished(row) for row, each in long)
    wrapped = margin <= _WIDEST_WRAP and broken_off * 3 >= len(long)
    return [WrappedLine(row.lstrip(), wrapped and each >= least) for row, each in zip(rows, widths, strict=True)]


def _prose(
    run: Iterable[tuple[_SourceLine, WrappedLine]], spacing: Spacing, markdown: bool, spaced: bool
) -> Iterator[Block]:
    held: list[tuple[_SourceLine, WrappedLine]] = []

    def flush(level: int | None = None) -> Iterator[Block]:
        if held:
            lines = [line.text.removesuffix("\\") or " " for _, line in held]
            text = spacing.join(lines, [row.pinned.lstrip().removesuffix("\\") for row, _ in held])
            yield Block(text, "heading" if level else "body", level, quoted=held[0][0].quoted)
            held.clear()

    for row, line in run:
        if heading := _HEADING.match(line.text):
            yield from flush()
            title = row.pinned.replace(heading["marks"], "", 1).rstrip().rstrip("#")
            yield Block(title, "heading", len(heading["marks"]), quoted=row.quoted)
        elif _RULE.fullmatch(line.text.rstrip()):
            underlines = markdown and len(held) == 1 and not finished(held[0][1].text)
            yield from flush({"=": 1, "-": 2}.get(line.text[0]) if underlines else None)
        else:
            if held:
                (opening, first), last = held[0], held[-1][1]
                flowing = _flows(last, row.text) if markdown else last.full and (spaced or last.text.endswith(" "))
                after = line.text.replace("**", "") or line.text
                sets_off = row.quoted != opening.quoted and (row.quoted or finished(last.text))
                if sets_off or _NOTE.match(after) or not continues(first.text, last, after, flowing=flowing):
                    yield from flush()
            held.append((row, line))
    yield from flush()


def _flows(last: WrappedLine, row: str) -> bool:
    """Markdown joins lines, but a forced break, a fresh indent or a very long line shows a paragraph's end."""
    if last.text.endswith(("  ", "\\")):
        return False
    return not (finished(last.text) and (width(last.text) > _WIDEST_WRAP or (row[0].isspace() and not last.full)))


def _cells(rows: Sequence[str], table: int) -> Iterator[Block]:
    for row, text in enumerate((row for row in rows if not _TABLE_RULE.fullmatch(row)), 1):
        for column, cell in enumerate(_CELL_WALL.split(text.removeprefix("|")), 1):
            yield Block(re.sub(r"<br ?/?>", " ", cell), "cell", cell=(table, row, column))


def _notes_in_place(blocks: Sequence[Block], pins: Pins) -> Iterator[Block]:
    """Each `[^1]: …` moves to just after the paragraph that calls it."""
    notes: dict[str, list[Block]] = defaultdict(list)
    body = []
    for block in blocks:
        if (note := _NOTE.match(block.text)) and block.text.startswith(":", note.end()):
            notes[note["name"]].append(
                Block(block.text[note.end() + 1 :], "footnote", note=note["name"], key=note["name"])
            )
        else:
            body.append(block)
    defined = set(notes)
    for block in body:
        called = [name for name in _NOTE.findall(block.text) if name in defined]
        text = _NOTE.sub(
            lambda note: pins.pin(Anchor("call", text=note["name"])) if note["name"] in defined else note[0], block.text
        )
        yield replace(block, text=text) if called else block
        for name in called:
            yield from notes.pop(name, ())
    for uncalled in notes.values():
        yield from uncalled


def _without_markup(block: Block, markdown: bool) -> Block:
    if BREAK in block.text:
        block = replace(block, text=block.text.replace(BREAK, " " if block.cell else "\n"))
    if not _MARKUP.search(block.text):
        return block
    # CommonMark leaves `**「민법」**은` as it is, since a particle follows the closing stars.
    text = _STRONG.sub(r"\1", _STRESSED_FIGURE.sub(r"\g<figure>", block.text))
    if not markdown:
        text = _EMPHASIS_TAGS.sub(r"\2", text)
    elif len(text) <= _LONGEST_MARKED_UP:
        text = _LITERAL_STARS.sub(lambda stars: r"\*" * len(stars[0]), text)
        tokens = _inline_parser().parseInline(text)[0].children or ()
        text = "".join(token.content for token in tokens)
    return replace(block, text=text)


@cache
def _inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "backticks", "escape", "entity", "link", "image"])
