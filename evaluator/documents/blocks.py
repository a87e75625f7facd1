"""What each format's reader yields: pieces of text in reading order, before sections and sentences are known."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from evaluator.documents.model import MarkupKind, OmissionKind, ParagraphKind
from evaluator.documents.symbols import PRIVATE_USE

# Colour codes, controls, soft hyphens, zero-width and direction marks, variation selectors, and broken characters.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufdd0-\ufdef\ufe00-\ufe0f\ufeff\ufff9-\ufffc\ufffe\uffff\U000e0000-\U000e007f]"
)
_PRIVATE = re.compile("[\uf000-\uf0ff\U000f0000-\U000f0fff]")


@dataclass(frozen=True, slots=True)
class Anchor:
    """Something that stands at a point of a block's text and is no part of it."""

    kind: OmissionKind | MarkupKind | Literal["call"]
    offset: int = 0
    text: str = ""
    """What is hidden, changed or commented; for a call, the `Block.key` of its note."""
    author: str = ""
    ours: bool = False
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    kind: ParagraphKind = "body"
    level: int | None = None
    """The outline level that a heading's style gives it: 0 for the document's title, then from 1."""
    cell: tuple[int, int, int] | None = None
    """A cell's table, row and column, each from 1."""
    note: str = ""
    """A footnote's number as the document prints it."""
    endnote: bool = False
    page: int | None = None
    span: tuple[int, int] = (1, 1)
    """The rows and columns that a cell covers."""
    in_header_row: bool = False
    quoted: bool = False
    inset: bool = False
    """It is indented on both sides, or stands in a box."""
    indent: float = 0
    """On the left, in points."""
    key: str = ""
    """What a footnote's call names it by."""
    anchors: tuple[Anchor, ...] = ()
    """In the order of their offsets."""


def visible(text: str) -> str:
    """`text` composed (NFC), without the characters that a reader cannot see, and with signs for private-use ones."""
    shown = _PRIVATE.sub(lambda sign: sign[0].translate(PRIVATE_USE), _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", shown.replace("\u3164", " "))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())
