"""Runs of formatted text become a block: what no reader sees is set aside, and raised marks are kept off figures."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from evaluator.documents.blocks import Anchor, Block, one_line
from evaluator.documents.formats.appearance import Look

if TYPE_CHECKING:
    from evaluator.documents.formats.package import Element

_NOTE_MARK = re.compile(r"(?:[(\[]?(?:주 ?)?\d{1,3}[)\]],? ?|주 ?\d{1,3}|[*†]+\d?\)?)+")
_POWER_BASE = re.compile(r"(?:\d\.\d+|[\d%a-z]\))$")
_PLAIN = Look()


class Piece(NamedTuple):
    """Text, and the element that holds it. A note's text has the mark that calls it, and a number has none."""

    text: str
    element: "Element | None"


class RunList:
    """One paragraph's runs and anchors, in the order that they were met."""

    def __init__(self) -> None:
        self._items: list[tuple[Piece, Look] | Anchor] = []
        self.ending = ""
        """The last few characters that show, without closing spaces."""

    def add(self, text: str, element: "Element | None" = None, look: Look = _PLAIN) -> None:
        if text:
            # A space looks the same in any colour.
            blank = look.unseen == "white" and text.isspace() and not self._hiding()
            self._items.append((Piece(text, element), _PLAIN if blank else look))
            self.ending = self.ending if look.unseen else (self.ending + text).rstrip()[-4:]

    def _hiding(self) -> bool:
        return bool(self._items) and not isinstance(last := self._items[-1], Anchor) and bool(last[1].unseen)

    def anchor(self, anchor: Anchor) -> None:
        self._items.append(anchor)

    def block(self, label: str = "") -> tuple[Block, list[Piece]]:
        """The block, and its text in pieces. `label` is the automatic number, which an empty paragraph goes without."""
        pieces = [Piece(f"{label} ", None)] if label and self.ending else []
        anchors: list[Anchor] = []
        length, before = sum(len(piece.text) for piece in pieces), ""
        for look, group in groupby(self._items, key=lambda each: None if isinstance(each, Anchor) else each[1]):
            items = list(group)
            run = [each[0] for each in items if not isinstance(each, Anchor)]
            text = "".join(piece.text for piece in run)
            if look is None:
                anchors += (replace(each, offset=length) for each in items if isinstance(each, Anchor))
            elif look.unseen:
                anchors += [Anchor(look.unseen, length, one_line(text))] if any(map(str.isalnum, text)) else []
            else:
                if look.raised and (read := raised(before, text)) != text:
                    run, text = [Piece(read, None)], read
                pieces += run
                length, before = length + len(text), (before + text)[-12:]
        return Block("".join(piece.text for piece in pieces), anchors=tuple(_merged(anchors))), pieces


def raised(before: str, text: str) -> str:
    """How superscript `text` reads after `before`: a typed note mark is dropped, and a figure lengthens no number."""
    if not before.strip() or not text.strip():
        return text
    if _NOTE_MARK.fullmatch(text.strip()):
        return " " * text.endswith(" ")
    if _POWER_BASE.search(before) or (before.endswith("10") and text[0] in "-−"):
        return f"^{text}"
    if before.endswith("m") and text in ("2", "3"):
        return "²" if text == "2" else "³"
    return f" {text}" if before[-1].isdecimal() and text[0].isdecimal() else text


def _merged(anchors: Sequence[Anchor]) -> Iterator[Anchor]:
    """A word processor cuts one change, or one hidden passage, into many runs."""
    held: Anchor | None = None
    end = 0
    for anchor in anchors:
        divisible = anchor.kind not in ("call", "comment")
        if held and divisible and (held.kind, held.author, end) == (anchor.kind, anchor.author, anchor.offset):
            held = replace(held, text=held.text + anchor.text)
        else:
            yield from filter(None, [held])
            held = anchor
        end = anchor.offset + len(anchor.text) * (anchor.kind == "insertion")
    yield from filter(None, [held])


def joined(blocks: Iterable[Block]) -> Block:
    """The blocks as one, such as the paragraphs of a footnote."""
    texts: list[str] = []
    anchors: list[Anchor] = []
    length, page = 0, None
    for block in blocks:
        page = page or block.page
        anchors += (replace(anchor, offset=anchor.offset + length) for anchor in block.anchors)
        texts.append(block.text)
        length += len(block.text) + 1
    return Block(" ".join(texts), page=page, anchors=tuple(anchors))
