"""Headers and footers: each line once, and no page numbers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from evaluator.core.text import squeeze
from evaluator.documents.blocks import Block, one_line
from evaluator.documents.formats.runs import joined
from evaluator.documents.model import ParagraphKind

_PAGE_NUMBER = re.compile(
    r"""
    [-–—\[(\s]* (?:page|p\.|페이지)? \s* (?:\d{1,4}|[ivx]{1,5})? (?:\s*(?:/|of)\s*\d{0,4})?
    \s* (?:쪽|면|페이지)? [-–—\])\s]*
    """,
    re.VERBOSE | re.IGNORECASE,
)
_RUNNING_NUMBER = re.compile(r"(?<![\w.])\d{1,4}(?![\d.)조항호])|^[ivx]{1,4} | [ivx]{1,4}$")


def is_page_number(text: str) -> bool:
    return len(text) < 30 and bool(_PAGE_NUMBER.fullmatch(" ".join(text.split())))


def without_page_number(text: str) -> str:
    """What a running head says on every page, without spaces."""
    return squeeze(_RUNNING_NUMBER.sub("", text))


def margin_blocks(margins: Iterable[tuple[ParagraphKind, Iterable[Block]]]) -> Iterator[Block]:
    """`margins` has the blocks of each header and footer. A table's row becomes one line; a logo is passed over."""
    seen: set[tuple[str, ...]] = set()
    for kind, blocks in sorted(margins, key=lambda each: each[0] != "header"):
        for _, row in groupby(blocks, key=lambda block: block.cell[:2] if block.cell else object()):
            line = joined(block if block.anchors else _unnumbered(block) for block in row)
            anchors = tuple(each for each in line.anchors if each.kind not in ("picture", "small_picture", "call"))
            key = (without_page_number(one_line(line.text)), *(each.text for each in anchors))
            if key not in seen:
                seen.add(key)
                yield Block(line.text, kind, page=line.page, anchors=anchors)


def _unnumbered(block: Block) -> Block:
    return replace(block, text="\n".join(line for line in block.text.split("\n") if not is_page_number(line)))
