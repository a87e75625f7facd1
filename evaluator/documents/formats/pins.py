"""Anchors that travel inside a text while a reader joins its lines and strips its markup."""

import re
from dataclasses import replace

from evaluator.documents.blocks import Anchor, Block

# Unicode's noncharacters, which no document's text keeps: sixteen stand for hexadecimal digits, and one ends a pin.
_DIGITS = "".join(map(chr, range(0xFDD0, 0xFDE0)))
_TO_PIN, _FROM_PIN = str.maketrans("0123456789abcdef", _DIGITS), str.maketrans(_DIGITS, "0123456789abcdef")
PIN = re.compile(f"([{_DIGITS}]+)\ufde0")


class Pins:
    def __init__(self) -> None:
        self._anchors: list[Anchor] = []

    def pin(self, anchor: Anchor) -> str:
        """The characters to put into the text where `anchor` stands."""
        self._anchors.append(anchor)
        return f"{len(self._anchors) - 1:x}\ufde0".translate(_TO_PIN)

    def lifted(self, block: Block) -> Block:
        """`block` with each pin taken out of its text, and made an anchor."""
        parts = PIN.split(block.text)
        if len(parts) == 1:
            return block
        anchors, offset = [], 0
        for text, number in zip(parts[::2], parts[1::2], strict=False):
            offset += len(text)
            anchors.append(replace(self._anchors[int(number.translate(_FROM_PIN), 16)], offset=offset))
        return replace(block, text="".join(parts[::2]), anchors=tuple(anchors))
