"""Word (.docx), as the page shows it with every tracked change accepted."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from evaluator.core.types import Text
from evaluator.documents.blocks import Anchor, Block, one_line
from evaluator.documents.formats.margins import margin_blocks
from evaluator.documents.formats.package import Element, Package, tag, whole_number
from evaluator.documents.formats.runs import Piece, joined
from evaluator.documents.formats.tables import TableCell, table_blocks
from evaluator.documents.formats.word_looks import RunLooks
from evaluator.documents.formats.word_parts import related, relations
from evaluator.documents.formats.word_runs import NOTE_KINDS, UNREAD, WordParagraph, all_text, note_key, tracked
from evaluator.documents.formats.word_styles import OFF, Styles, attribute, value
from evaluator.documents.model import PAGE_MARGINS
from evaluator.documents.refusals import Reason, Refused

_OTHER_OFFICE_FILE = Text(ko="스프레드시트 또는 프레젠테이션", en="a spreadsheet or a presentation")


class WordFile:
    """`blocks` is the document's text. `pieces` is the same text, less headers and footers, tied to `root`'s XML."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self.main = related(package, "", "officeDocument") or ""
        self.root = package.xml(self.main)
        if tag(self.root) != "document":
            raise Refused(Reason.UNSUPPORTED_FORMAT, _OTHER_OFFICE_FILE)
        self._relations = {each.id: each for each in relations(package, self.main)}
        self._styles = Styles(self._part("styles"), self._part("numbering"))
        self._looks = RunLooks(self._styles, self.root)
        self._notes = {
            (kind, attribute(note, "id")): note for kind in NOTE_KINDS.values() for note in self._all(f"{kind}s")
        }
        self._comments = {attribute(comment, "id"): comment for comment in self._all("comments")}
        self._called: Counter[str] = Counter()
        self._tables = count(1)
        self._in_note = False
        self.pieces: list[Piece] = []
        self.blocks = list(self._read(self.root))
        body = len(self.pieces)
        self.blocks += self._margins()
        del self.pieces[body:]

    def _part(self, kind: str) -> Element | None:
        names = (each.part for each in self._relations.values() if each.kind == kind)
        name = next(names, None)
        return self._package.xml(name) if name and (name in self._package or kind.endswith("notes")) else None

    def _all(self, kind: str) -> list[Element]:
        part = self._part(kind)
        return [] if part is None else list(part)

    def _new_paragraph(self) -> WordParagraph:
        return WordParagraph(self._styles, self._looks, self._comments)

    def _read(self, container: Element) -> Iterator[Block]:
        held = self._new_paragraph()
        for child in _within(container, "p", "tbl", "altChunk"):
            if tag(child) == "p":
                held.gather(child)
                # A paragraph whose mark was deleted runs on into the next.
                if any(child.find(f"{{*}}pPr/{{*}}rPr/{{*}}{name}") is not None for name in ("del", "moveFrom")):
                    continue
            yield from self._paragraph(held, child)
            if tag(child) == "tbl":
                yield from self._table(child)
            elif tag(child) == "altChunk":  # Another file, which Word has not yet merged into this one.
                yield Block("", anchors=(Anchor("object"),))
            held = self._new_paragraph()
        yield from self._paragraph(held, container)

    def _paragraph(self, held: WordParagraph, element: Element) -> Iterator[Block]:
        is_paragraph = tag(element) == "p"
        block, pieces = held.runs.block(self._styles.label(element) if is_paragraph else "")
        if block.text.strip() and is_paragraph:
            self.pieces += pieces
            yield self._styles.styled(block, element)
        elif block.text.strip() or block.anchors:
            self.pieces += pieces
            yield block
        for attached in held.attached:
            if tag(attached) == "txbxContent":
                yield from self._read(attached)
            else:
                yield from self._diagram(attached) if tag(attached) == "relIds" else self._note(attached)

    def _note(self, call: Element) -> Iterator[Block]:
        kind = NOTE_KINDS[tag(call)]
        key = (kind, attribute(call, "id"))
        if key not in self._notes or self._in_note:
            raise Refused(Reason.DAMAGED_FILE)
        self._called[kind] += 1
        self._in_note, first = True, len(self.pieces)
        note = joined(self._read(self._notes[key]))
        self._in_note = False
        self.pieces[first:] = [Piece(note.text, call)]
        self._notes[key] = call  # A second call of one note finds nothing more to read.
        yield replace(
            note, kind="footnote", note=str(self._called[kind]), endnote=kind == "endnote", key=note_key(call)
        )

    def _diagram(self, reference: Element) -> Iterator[Block]:
        """SmartArt keeps its words in a part of their own."""
        relation = self._relations.get(_relation_id(reference, "dm"))
        if relation is None or relation.part not in self._package:
            yield Block("", anchors=(Anchor("object"),))
            return
        for line in self._package.xml(relation.part).iterfind(".//{*}pt/{*}t/{*}p"):
            text = "".join(each.text or " " for each in line.iter("{*}t", "{*}br"))
            self.pieces.append(Piece(text, reference))
            yield Block(text)

    def _table(self, table: Element) -> list[Block]:
        cells: list[TableCell] = []
        above: dict[int, TableCell] = {}
        changes: list[Anchor] = []
        number = 0
        for row in _within(table, "tr"):
            if (deleted := row.find("{*}trPr/{*}del")) is not None:
                changes.append(tracked(deleted, all_text(row)))
                continue
            number += 1
            header = (mark := row.find("{*}trPr/{*}tblHeader")) is not None and value(mark) not in OFF
            column = 1 + whole_number(value(row, "trPr", "gridBefore"))
            for element in _within(row, "tc"):
                span, blocks = whole_number(value(element, "tcPr", "gridSpan"), 1) or 1, list(self._read(element))
                empty = not any(one_line(block.text) for block in blocks)
                upper = above.get(column)
                if empty and upper and upper.row + upper.row_span == number and _continues(element, "vMerge"):
                    upper.row_span += 1
                elif empty and cells and cells[-1].row == number and _continues(element, "hMerge"):
                    cells[-1].column_span += span
                else:
                    above[column] = TableCell(number, column, blocks, 1, span, header)
                    cells.append(above[column])
                column += span
        return [*table_blocks(cells, next(self._tables)), Block("", anchors=tuple(changes))]

    def _margins(self) -> Iterator[Block]:
        """A header for first or even pages is kept in the file, unseen, while the document has no such pages."""
        settings = self._part("settings")
        shown = {
            "first": any(value(each) not in OFF for each in self.root.iter("{*}titlePg")),
            "even": settings is not None
            and any(value(each) not in OFF for each in settings.iter("{*}evenAndOddHeaders")),
        }
        references = self.root.iter("{*}headerReference", "{*}footerReference")
        used = {_relation_id(each, "id") for each in references if shown.get(attribute(each, "type") or "", True)}
        parts = [
            (each.id in used, kind, list(self._read(self._package.xml(each.part))))
            for each in self._relations.values()
            for kind in PAGE_MARGINS
            if each.kind == kind and each.part in self._package
        ]
        seen = list(margin_blocks((kind, blocks) for in_use, kind, blocks in parts if in_use))
        yield from seen
        spare = margin_blocks((kind, blocks) for in_use, kind, blocks in parts if not in_use)
        known = {"", *(one_line(block.text) for block in seen)}
        unseen = (text for block in spare if (text := one_line(block.text)) not in known)
        yield Block("", anchors=tuple(Anchor("hidden", text=text) for text in unseen))


def _within(container: Element, *names: str) -> Iterator[Element]:
    """The nearest descendants with these names, through content controls and other wrappers."""
    for child in container:
        if tag(child) in names:
            yield child
        elif tag(child) not in UNREAD:
            yield from _within(child, *names)


def _continues(cell: Element, merge: str) -> bool:
    mark = cell.find(f"{{*}}tcPr/{{*}}{merge}")
    return mark is not None and value(mark) != "restart"


def _relation_id(element: Element, name: str) -> str:
    return next((str(found) for key, found in element.attrib.items() if str(key).endswith(f"}}{name}")), "")
