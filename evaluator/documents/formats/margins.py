"""Headers and footers: each line once, and no page numbers."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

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


def is_page_number(text: str) -> bool:
    return len(text) < 30 and bool(_PAGE_NUMBER.fullmatch(" ".join(text.split())))


def margin_blocks(margins: Iterable[tuple[ParagraphKind, Iterable[Block]]]) -> Iterator[Block]:
    """`margins` has the blocks of each header and footer. A table's row becomes one line; a logo is passed over."""
    seen: set[tuple[str, ...]] = set()
    for kind, blocks in sorted(margins, key=lambda each: each[0] != "header"):
        for _, row in groupby(blocks, key=lambda block: block.cell[:2] if block.cell else object()):
            line = joined(block for block in row if block.anchors or not is_page_number(block.text))
            anchors = tuple(each for each in line.anchors if each.kind not in ("picture", "small_picture", "call"))
            key = (one_line(line.text), *(each.text for each in anchors))
            if key not in seen:
                seen.add(key)
                yield Block(line.text, kind, page=line.page, anchors=anchors)
