"""The XML of a Hangul file, as the page shows it with every tracked change accepted."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from evaluator.documents.blocks import Anchor, Block, one_line
from evaluator.documents.formats.appearance import Look, picture_kind
from evaluator.documents.formats.equations import hangul_equation
from evaluator.documents.formats.hangul_shapes import UNITS_A_POINT, HangulShapes
from evaluator.documents.formats.margins import margin_blocks
from evaluator.documents.formats.package import Element, tag, whole_number
from evaluator.documents.formats.runs import Piece, RunList, joined
from evaluator.documents.formats.tables import TableCell, table_blocks
from evaluator.documents.model import ParagraphKind
from evaluator.documents.our_comments import is_ours
from evaluator.documents.symbols import CIRCLED

# Layout, a picture's description, and the second copy of a shape for older readers.
_UNREAD = {"linesegarray", "shapeComment", "default"}
_SIGNS = {"tab": " ", "lineBreak": "\n", "nbSpace": " ", "fwSpace": " "}
_NOTES = ("footNote", "endNote")
_MARGINS: dict[str, ParagraphKind] = {"header": "header", "footer": "footer"}
_OBJECTS = ("ole", "chart", "video")


class HangulFile:
    """`blocks` is the document's text. `pieces` is the same text, less headers and footers, tied to `sections`."""

    def __init__(self, header: Element, sections: Mapping[str, Element], master_pages: Sequence[Element] = ()) -> None:
        self.pieces: list[Piece] = []
        self._shapes = HangulShapes(header)
        authors = [each.get("name", "") for each in header.iter("{*}trackChangeAuthor")]
        self._authors = {
            change.get("id"): dict(enumerate(authors, 1)).get(whole_number(change.get("authorID")), "")
            for change in header.iter("{*}trackChange")
        }
        self._tables, self._notes = count(1), count(1)
        self._margins: list[tuple[ParagraphKind, Element]] = [("header", page) for page in master_pages]
        self._change: Anchor | None = None
        """The tracked change that has begun and not yet ended."""
        self.blocks = [block for section in sections.values() for block in self._read(section)]
        body = len(self.pieces)
        self.blocks += margin_blocks([(kind, self._held(element)) for kind, element in list(self._margins)])
        del self.pieces[body:]

    @property
    def _deleting(self) -> bool:
        return self._change is not None and self._change.kind == "deletion"

    def _held(self, element: Element) -> list[Block]:
        return [block for held in element.iterchildren("{*}subList") for block in self._read(held)]

    def _read(self, container: Element) -> Iterator[Block]:
        runs = RunList()
        for paragraph in container.iterchildren("{*}p"):
            self._shapes.next_paragraph(paragraph)
            attached: list[tuple[Element, str]] = []
            parts = [(runs, attached)]
            for run in paragraph.iterchildren("{*}run"):
                self._gather(run, parts, self._shapes.look(run, paragraph))
            # A deletion that runs over the paragraph's end joins it to the next.
            if (self._deleting or _ends_deleted(paragraph)) and not attached and paragraph.getnext() is not None:
                continue
            label, level = self._shapes.number(paragraph)
            change, self._change = self._change, None
            for part, held in parts:
                block, pieces = part.block(label)
                self.pieces += pieces
                if block.text.strip() or block.anchors:
                    yield self._shapes.styled(block, paragraph, level)
                label, level = ("", None) if block.text.strip() else (label, level)
                for element, key in held:
                    yield from self._attachment(element, key)
            runs, self._change = RunList(), change

    def _gather(self, element: Element, parts: list[tuple[RunList, list[tuple[Element, str]]]], look: Look) -> None:
        """`parts` is the paragraph so far, with what is attached to it. A table in its midst starts a new part."""
        for child in element:
            name, (runs, attached) = tag(child), parts[-1]
            if name in ("deleteBegin", "insertBegin"):
                author = self._authors.get(child.get("TcId"), "")
                self._change = Anchor("deletion" if name == "deleteBegin" else "insertion", author=author)
            elif name in ("deleteEnd", "insertEnd"):
                self._change = None
            elif name == "secPr":
                self._shapes.open_section(child)
            elif name in _MARGINS:
                self._margins.append((_MARGINS[name], child))
            elif name in ("fieldBegin", "hiddenComment"):
                _add_remark(child, runs)
            elif name in ("tbl", "subList", *_NOTES):
                key = str(next(self._notes))
                attached += [] if self._deleting else [(child, key)]
                if name in _NOTES:
                    runs.anchor(Anchor("call", text=key))
                elif name == "tbl" and not self._deleting and _parts_the_text(child, runs):
                    parts.append((RunList(), []))
            elif name not in _UNREAD:
                self._add(_own_text(child), child, runs, look)
                if (unread := _unread(child)) and not self._deleting:
                    runs.anchor(unread)
                self._gather(child, parts, look)
            if child.tail and tag(element) == "t":
                self._add(child.tail, child, parts[-1][0], look)

    def _add(self, text: str, element: Element, runs: RunList, look: Look) -> None:
        if text and self._change:
            runs.anchor(replace(self._change, text=text))
        if not self._deleting:
            runs.add(text, element, look)

    def _attachment(self, element: Element, key: str) -> Iterator[Block]:
        name = tag(element)
        if name == "subList":
            yield from self._read(element)
        elif name == "tbl":
            for caption in element.iterchildren("{*}caption"):
                yield from self._held(caption)
            yield from table_blocks(list(self._cells(element)), next(self._tables))
        else:
            first = len(self.pieces)
            note = joined(self._held(element))
            self.pieces[first:] = [Piece(note.text, element)]
            number = str(whole_number(element.get("number")))
            yield replace(note, kind="footnote", note=number, endnote=name == "endNote", key=key)

    def _cells(self, table: Element) -> Iterator[TableCell]:
        for row, cells in enumerate(table.iterchildren("{*}tr")):
            for column, cell in enumerate(cells.iterchildren("{*}tc")):
                given = {k: v for each in cell.iterchildren("{*}cellAddr", "{*}cellSpan") for k, v in each.items()}
                yield TableCell(
                    row=whole_number(given.get("rowAddr"), row) + 1,
                    column=whole_number(given.get("colAddr"), column) + 1,
                    blocks=self._held(cell),
                    row_span=whole_number(given.get("rowSpan")) or 1,
                    column_span=whole_number(given.get("colSpan")) or 1,
                    in_header_row=cell.get("header") in ("1", "true"),
                )


def is_our_memo(field: Element) -> bool:
    return field.get("type") == "MEMO" and is_ours(_author(field), _all_text(field), field.get("name", ""))


def _author(memo: Element) -> str:
    return memo.findtext("{*}parameters/*[@name='Author']") or ""


def _all_text(element: Element) -> str:
    return one_line(" ".join("".join(map(str, each.itertext())) for each in element.iterfind("{*}subList/{*}p")))


def _add_remark(element: Element, runs: RunList) -> None:
    """A memo (메모), or a hidden comment (숨은 설명)."""
    if element.get("type") == "MEMO":
        runs.anchor(Anchor("comment", text=_all_text(element), author=_author(element), ours=is_our_memo(element)))
    elif tag(element) == "hiddenComment":
        runs.add(_all_text(element), None, Look("hidden"))


def _parts_the_text(table: Element, before: RunList) -> bool:
    """A table that floats may be anchored in the middle of a sentence, and then parts nothing."""
    floats = any(position.get("treatAsChar") in ("0", "false") for position in table.iterchildren("{*}pos"))
    return not floats or before.ending.endswith(("다.", ":"))


def _ends_deleted(paragraph: Element) -> bool:
    return any(end.get("paraend") == "1" for end in paragraph.iterfind("{*}run/{*}t/{*}deleteEnd"))


def _unread(element: Element) -> Anchor | None:
    if tag(element) != "pic":
        return Anchor("object") if tag(element) in _OBJECTS else None
    size = next((each for name in ("sz", "curSz") for each in element.iterchildren(f"{{*}}{name}")), element)
    return Anchor(picture_kind(*(whole_number(size.get(side)) / UNITS_A_POINT for side in ("width", "height"))))


def _own_text(element: Element) -> str:
    """An optional hyphen (`hyphen`) is printed only at the end of a line, and has none."""
    name = tag(element)
    if name in ("t", "mainText"):
        return element.text or ""
    if name == "script":
        return f" {hangul_equation(element.text or '')} "
    if name == "autoNum" and element.get("numType") in ("TABLE", "PICTURE", "EQUATION"):
        return element.get("num", "")
    if name == "compose":
        return _overlapped(element.get("composeText", ""), framed=element.get("circleType") != "CHAR")
    return element.get("text", "") if name == "textart" else _SIGNS.get(name, "")


def _overlapped(text: str, *, framed: bool) -> str:
    """글자 겹치기: a number in a circle or a box must not run into the figure beside it."""
    inside = text.strip("○◯●□■△▲◇◆ \u3000")
    if inside.isdecimal() and 0 < whole_number(inside) <= len(CIRCLED):
        return CIRCLED[int(inside) - 1]
    return (
        f"({inside})" if inside and (framed or inside != text) and inside.isalnum() and inside not in CIRCLED else text
    )
