"""What each format's reader yields: pieces of text in reading order, before sections and sentences are known."""

import re
import unicodedata
from dataclasses import dataclass

from evaluator.documents.model import ParagraphKind

# Colour codes, controls, soft hyphens, zero-width and direction marks, variation selectors, and broken characters.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufe00-\ufe0f\ufeff\ufff9-\ufffc\ufffe\uffff\U000e0000-\U000e007f]"
)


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


def visible(text: str) -> str:
    """`text` composed (NFC), without the characters that a reader cannot see."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\u3164", " "))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())
