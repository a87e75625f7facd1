"""A reader's blocks become one line of text each, and keep their anchors at the same words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from evaluator.core.text import squeeze
from evaluator.documents.blocks import Anchor, Block, one_line, visible
from evaluator.documents.model import PAGE_MARGINS
from evaluator.documents.wrapping import rejoined


def cleaned(blocks: Iterable[Block]) -> list[Block]:
    """The blocks that hold text. A forced line break parts a block where a new item starts.

    The anchors of a block without text, such as a picture, move to the end of the text before it.
    """
    kept: list[Block] = []
    strays: dict[int, list[Anchor]] = {}
    last = -1
    for block in blocks:
        lines = [line for text in rejoined(block.text) if (line := one_line(text))]
        if not lines:
            strays.setdefault(last, []).extend(block.anchors)
            continue
        if block.anchors:
            kept += _with_anchors(block, lines)
        else:
            kept += (block if line == block.text else replace(block, text=line) for line in lines)
        last = last if block.kind in ("footnote", *PAGE_MARGINS) else len(kept) - 1
    for index, anchors in strays.items():
        if anchors and kept:
            block = kept[max(index, 0)]
            moved = [replace(anchor, offset=len(block.text) if index >= 0 else 0) for anchor in anchors]
            kept[max(index, 0)] = replace(block, anchors=tuple(sorted([*block.anchors, *moved], key=_offset)))
    return kept


def _offset(anchor: Anchor) -> int:
    return anchor.offset


def _with_anchors(block: Block, lines: Sequence[str]) -> Iterator[Block]:
    """Cleaning changes only spaces and unseen characters, so an anchor keeps its place among all the others."""
    ends = [(number, at) for number, line in enumerate(lines) for at, sign in enumerate(line, 1) if sign != " "]
    placed: list[list[Anchor]] = [[] for _ in lines]
    signs = done = 0
    for anchor in block.anchors:
        signs += len(squeeze(visible(block.text[done : anchor.offset])))
        done = anchor.offset
        number, at = ends[min(signs, len(ends)) - 1] if signs else (0, 0)
        placed[number].append(replace(anchor, offset=at))
    return (replace(block, text=line, anchors=tuple(anchors)) for line, anchors in zip(lines, placed, strict=True))
