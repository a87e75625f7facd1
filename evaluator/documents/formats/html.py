"""HTML inside Markdown, as a viewer shows it.

Only the tags that mark up text count. `<표 1>` and `<개정 2020. 6. 9.>` stay text, as `<script>` does on GitHub.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from evaluator.documents.blocks import Anchor, Block, one_line
from evaluator.documents.formats.appearance import BLACK, WHITE, Colour, Look, colour, picture_kind, unseen
from evaluator.documents.formats.pins import Pins
from evaluator.documents.formats.runs import raised
from evaluator.documents.formats.tables import TableCell
from evaluator.documents.refusals import MAX_COLUMNS, MAX_TABLE_DEPTH, Limit, hold_to

TABLE = "\ufde1"
"""Opens a line that stands for a table, whose index follows."""
BREAK = "\ufde2"
"""Stands for `<br>` until the lines around it have been joined."""

_BLOCKS = {"p", "div", "center", "section", "details", "summary", "ul", "ol", "li", "pre", "figure", "figcaption", "hr"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_OF_TABLES = {"table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th", "colgroup", "col"}
_INLINE = {
    "a",
    "b",
    "i",
    "u",
    "em",
    "strong",
    "span",
    "font",
    "mark",
    "small",
    "big",
    "sub",
    "sup",
    "code",
    "ins",
    "cite",
}
_LOOKS = {"s": Look("struck"), "del": Look("struck"), "strike": Look("struck"), "template": Look("hidden")}
_EMPTY = {"br", "hr", "img", "col"}
_NAMES = "|".join(sorted({*_BLOCKS, *_HEADINGS, *_OF_TABLES, *_INLINE, *_LOOKS, *_EMPTY, "blockquote"}))
_TOKEN = re.compile(
    rf"""
      (?P<code>`[^`\n]{{1,2000}}`|\\<)
    | (?P<comment><!--)
    | ^\ {{0,3}}\[(?://|comment|_)\]:\ *(?:\#|<>)\ *(?P<remark>.*)
    | (?<![\\~])~~(?P<struck>[^\s~](?:[^~\n]{{0,2000}}[^\s~\\])?)~~
    | (?P<image>!\[[^\[\]\n]{{0,300}}\]\([^()\n]*\))
    | <(?P<closes>/)?(?P<name>{_NAMES})(?P<attributes>(?:\s+[a-z-]+(?:\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))?)*)\s*/?>
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_ATTRIBUTE = re.compile(r"""([a-z-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
_HIDING = {"display": "none", "visibility": "hidden", "hidden": "", "color": "transparent", "opacity": "0"}
_COLOURS = {"white": WHITE, "snow": WHITE, "whitesmoke": WHITE, "black": BLACK}
_LENGTH = re.compile(r"(\d{0,5}\.?\d{1,5})(px|pt|r?em|%)?")
_POINTS = {None: 0.75, "px": 0.75, "pt": 1, "em": 12, "rem": 12, "%": 0.12}
_DEEPEST = 64


class _Open(NamedTuple):
    name: str
    look: Look
    ink: Colour | None
    paper: Colour | None


@dataclass
class _Table:
    cells: list[TableCell] = field(default_factory=list)
    row: int = 0
    column: int = 1
    covered_to: dict[int, int] = field(default_factory=dict)
    """For each column, the last row that a cell above covers."""
    text: list[str] | None = None
    """Of the cell that is open."""

    def close_cell(self) -> None:
        if self.text is not None:
            lines = re.split(r"\n\s*\n", "".join(self.text))
            self.cells[-1].blocks = [Block(" ".join(line.split())) for line in lines]
        self.text = None

    def open_cell(self, down: int, across: int, *, header: bool) -> None:
        self.row = self.row or 1
        while self.covered_to.get(self.column, 0) >= self.row:
            self.column += 1
        hold_to(MAX_COLUMNS, self.column + across - 1, Limit.COLUMNS)
        self.cells.append(TableCell(self.row, self.column, (), down, across, header))
        if down > 1:
            self.covered_to |= dict.fromkeys(range(self.column, self.column + across), self.row + down - 1)
        self.column, self.text = self.column + across, []


class PlainMarkdown:
    """`text` is the Markdown without its HTML and its struck-out words, which leave pins. `tables` were in HTML."""

    def __init__(self, source: str, pins: Pins) -> None:
        self.tables: list[list[TableCell]] = []
        self._pins = pins
        self._out: list[str] = []
        self._stack = [_Open("", Look(), None, WHITE)]
        self._open_tables: list[_Table] = []
        self._quotes, self._before, self._line = 0, "", ""
        at, last_comment_end = 0, source.rfind("-->")
        while token := _TOKEN.search(source, at):
            self._write(source[at : token.start()])
            at = token.end()
            if token["comment"] and at <= last_comment_end:
                end = source.index("-->", at)
                self._write(source[at:end], Look("hidden"))
                at = end + len("-->")
            else:
                self._token(token)
        self._write(source[at:])
        while self._open_tables:
            self._table_tag("table", {}, closes=True)
        self.text = "".join(self._out)

    def _token(self, token: re.Match[str]) -> None:
        if token["name"]:
            self._tag(token["name"].lower(), _attributes(token["attributes"]), closes=bool(token["closes"]))
        elif token["image"]:
            self._emit(self._pins.pin(Anchor("picture")))
        elif token["struck"]:
            self._write(token["struck"], Look("struck"))
        elif token["remark"] is not None:
            self._write(token["remark"], Look("hidden"))
        else:
            self._write(token[0])

    def _write(self, text: str, look: Look | None = None) -> None:
        look = look or self._stack[-1].look
        if not look.unseen or text.isspace():
            self._emit(raised(self._before, text) if look.raised else text)
            self._before = (self._before + text)[-12:]
        elif any(map(str.isalnum, text)):
            self._emit(self._pins.pin(Anchor(look.unseen, text=one_line(text))))

    def _emit(self, text: str) -> None:
        if self._open_tables and (cell := self._open_tables[-1].text) is not None:
            cell.append(text)
        else:
            self._out.append(text.replace("\n", "\n> ") if self._quotes else text)
            self._line = (self._line + text).rpartition("\n")[2].lstrip()[:1]

    def _tag(self, name: str, given: dict[str, str], *, closes: bool) -> None:
        if name in _OF_TABLES:
            self._table_tag(name, given, closes=closes)
        elif name == "img":
            sides = (_points(given.get(side)) or 0 for side in ("width", "height"))
            self._emit(self._pins.pin(Anchor(picture_kind(*sides))))
        elif self._line.startswith("|") and name in ("br", *_BLOCKS):
            self._emit(" ")  # Inside a row of a Markdown table.
        elif name == "br":
            self._emit(BREAK)
        elif name in (*_BLOCKS, *_HEADINGS, "blockquote"):
            self._quotes = max(self._quotes + (name == "blockquote") * (-1 if closes else 1), 0)
            heads = name in _HEADINGS and not closes and not self._open_tables
            self._emit("\n\n" + ("#" * int(name[1]) + " " if heads else ""))
        # A cell's or a paragraph's end tag may be left out.
        if (closes or name in ("td", "th", "tr", "p", "li")) and (depth := self._depth_of(name, closes)):
            del self._stack[depth:]
        if not closes and name not in _EMPTY and len(self._stack) < _DEEPEST:
            self._stack.append(_opened(name, given, self._stack[-1]))

    def _depth_of(self, name: str, closes: bool) -> int:
        for depth in range(len(self._stack) - 1, 0, -1):
            if self._stack[depth].name == name or (not closes and {name, self._stack[depth].name} == {"td", "th"}):
                return depth
            if self._stack[depth].name == "table":
                break
        return 0

    def _table_tag(self, name: str, given: dict[str, str], *, closes: bool) -> None:
        if name == "table" and not closes:
            self._emit("\n\n")
            self._open_tables.append(_Table())
            hold_to(MAX_TABLE_DEPTH, len(self._open_tables), Limit.TABLE_DEPTH)
        elif self._open_tables:
            table = self._open_tables[-1]
            table.close_cell()
            if name == "table":
                self._open_tables.pop()
                for cell in table.cells:
                    cell.row_span = min(cell.row_span, table.row - cell.row + 1)
                self._emit(f"\n\n{TABLE}{len(self.tables)}\n\n")
                self.tables.append(table.cells)
            elif name == "tr" and not closes:
                table.row, table.column = table.row + 1, 1
            elif name in ("td", "th") and not closes:
                table.open_cell(_span(given.get("rowspan")), _span(given.get("colspan")), header=name == "th")


def _attributes(written: str) -> dict[str, str]:
    """A tag's attributes, with the properties of its `style` among them."""
    given = {found[0]: "".join(found[1:]).strip() for found in _ATTRIBUTE.findall(written.lower())}
    rules = (rule.replace("!important", "").partition(":") for rule in given.get("style", "").split(";"))
    return given | {name.strip(): setting.strip() for name, _, setting in rules}


def _opened(name: str, given: dict[str, str], outer: _Open) -> _Open:
    ink = _colour(given["color"]) if "color" in given else outer.ink
    fills = [given[key] for key in ("background-color", "background", "bgcolor") if key in given]
    # The colour of a class, or of a highlight, is not known.
    paper = _colour(fills[0]) if fills else None if "class" in given or name == "mark" else outer.paper
    hides = any(given.get(key) == setting for key, setting in _HIDING.items())
    inherited = outer.look.unseen if outer.look.unseen != "white" else None
    kind = inherited or ("hidden" if hides else _LOOKS.get(name, Look()).unseen)
    kind = kind or unseen(ink, paper, _points(given.get("font-size")))
    kind = kind or ("struck" if "line-through" in given.get("text-decoration", "") else None)
    return _Open(name, Look(kind, name == "sup" or outer.look.raised), ink, paper)


def _colour(written: str) -> Colour | None:
    if parts := re.match(r"rgba?\( *(\d{1,3})[ ,]+(\d{1,3})[ ,]+(\d{1,3})", written):
        return int(parts[1]), int(parts[2]), int(parts[3])
    return _COLOURS.get(written) or colour(written)


def _points(written: str | None) -> float | None:
    length = _LENGTH.fullmatch(written or "")
    return float(length[1]) * _POINTS[length[2]] if length else None


def _span(written: str | None) -> int:
    return int(written[:9]) or 1 if written and written.isdecimal() else 1
