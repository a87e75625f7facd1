"""Word (.docx), as it reads with every tracked change accepted."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from evaluator.documents.blocks import Block
from evaluator.documents.formats.package import Element, Package, tag
from evaluator.documents.formats.tables import table_blocks
from evaluator.documents.formats.word_styles import Styles, attribute, value
from evaluator.documents.refusals import Reason, Refused

# Deleted or moved-away text, a ruby's reading, properties, and the second copy of a shape for older readers.
_UNREAD = {"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "Fallback"}
_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTE_KINDS = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_OFF = ("0", "false", "off")


class Piece(NamedTuple):
    """Text, and the element that holds it. A note's text has the mark that calls it, and a number has none."""

    text: str
    element: Element | None


@dataclass
class _Paragraph:
    pieces: list[Piece] = field(default_factory=list)
    attached: list[Element] = field(default_factory=list)
    """Its text boxes and its calls of notes."""


def relations_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def related(package: Package, part: str, kind: str) -> str | None:
    """The name of the part that `part` refers to as its `kind`: `styles`, `footnotes`, `comments`."""
    if relations_of(part) not in package:
        return None
    targets = (each.get("Target", "") for each in package.xml(relations_of(part)) if _kind(each) == kind)
    target = next(targets, None)
    return target and posixpath.normpath(posixpath.join("/", posixpath.dirname(part), target)).lstrip("/")


def _kind(relation: Element) -> str:
    return relation.get("Type", "").rpartition("/")[2]


class WordFile:
    """`blocks` is the document's text. `pieces` is the same text, in the same order, tied to the XML under `root`."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self.main = related(package, "", "officeDocument") or ""
        self.root = package.xml(self.main)
        if tag(self.root) != "document":
            raise Refused(Reason.UNSUPPORTED_FORMAT, what="a spreadsheet or a presentation")
        self._styles = Styles(self._part("styles"), self._part("numbering"))
        self._notes = {
            (kind, attribute(note, "id")): note
            for kind in _NOTE_KINDS.values()
            if (notes := self._part(f"{kind}s")) is not None
            for note in notes
        }
        self._called: Counter[str] = Counter()
        self._tables = count(1)
        self._in_note = False
        self.pieces: list[Piece] = []
        self.blocks = list(self._read(self.root))

    def _part(self, kind: str) -> Element | None:
        name = related(self._package, self.main, kind)
        return self._package.xml(name) if name else None

    def _read(self, container: Element) -> Iterator[Block]:
        held = _Paragraph()
        for child in _within(container, "p", "tbl", "altChunk"):
            if tag(child) == "altChunk":
                raise Refused(Reason.PARTLY_UNREADABLE, what="another file that Word has not yet merged into it")
            if tag(child) == "tbl":
                yield from self._paragraph(held, child)
                yield from self._table(child)
            else:
                _gather(child, held)
                # A paragraph whose mark was deleted runs on into the next.
                if (
                    child.find("{*}pPr/{*}rPr/{*}del") is not None
                    or child.find("{*}pPr/{*}rPr/{*}moveFrom") is not None
                ):
                    continue
                yield from self._paragraph(held, child)
            held = _Paragraph()
        yield from self._paragraph(held, container)

    def _paragraph(self, held: _Paragraph, element: Element) -> Iterator[Block]:
        label = self._styles.label(element)
        if "".join(piece.text for piece in held.pieces).strip():
            pieces = [Piece(f"{label} ", None), *held.pieces]
            self.pieces += pieces
            yield Block("".join(piece.text for piece in pieces), level=self._styles.level(element))
        for attached in held.attached:
            yield from self._read(attached) if tag(attached) == "txbxContent" else self._note(attached)

    def _note(self, call: Element) -> Iterator[Block]:
        kind = _NOTE_KINDS[tag(call)]
        key = (kind, attribute(call, "id"))
        if key not in self._notes or self._in_note:
            raise Refused(Reason.DAMAGED_FILE)
        self._called[kind] += 1
        self._in_note, first = True, len(self.pieces)
        text = " ".join(block.text for block in self._read(self._notes[key]))
        self._in_note = False
        self.pieces[first:] = [Piece(text, call)]
        self._notes[key] = call  # A second call of one note finds nothing more to read.
        yield Block(text, "footnote", note=str(self._called[kind]), endnote=kind == "endnote")

    def _table(self, table: Element) -> list[Block]:
        rows = (row for row in _within(table, "tr") if row.find("{*}trPr/{*}del") is None)
        cells = [
            (row, column, list(self._read(cell)))
            for row, element in enumerate(rows, 1)
            for column, cell in enumerate(_within(element, "tc"), 1)
        ]
        return table_blocks(cells, next(self._tables))


def _within(container: Element, *names: str) -> Iterator[Element]:
    """The nearest descendants with these names, through content controls and other wrappers."""
    for child in container:
        if tag(child) in names:
            yield child
        elif tag(child) not in _UNREAD:
            yield from _within(child, *names)


def _gather(element: Element, paragraph: _Paragraph) -> None:
    for child in element:
        name = tag(child)
        if name == "t":
            paragraph.pieces.append(Piece(child.text or "", child))
        elif name in _SIGNS:
            paragraph.pieces.append(Piece(_SIGNS[name], child))
        elif name == "txbxContent" or name in _NOTE_KINDS:
            paragraph.attached.append(child)
        elif name not in _UNREAD and not (name == "r" and _hidden(child)):
            _gather(child, paragraph)


def _hidden(run: Element) -> bool:
    vanish = run.find("{*}rPr/{*}vanish")
    return vanish is not None and value(vanish) not in _OFF
