"""Lines that do not fit one prompt are spread over several. None is left out."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from evaluator.panel.prompts import PromptLine, joined

Count = Callable[[str], Awaitable[int]]
Lines = tuple[PromptLine, ...]

# No piece is larger than this share of a page, so a page that repeats one piece still moves on by half.
_PIECES_A_PAGE = 4


async def fits(lines: Sequence[PromptLine], budget: int, count: Count) -> bool:
    """No token is shorter than a byte, so short text needs no count."""
    text = joined(*lines)
    return len(text.encode()) <= budget or await count(text) <= budget


async def pack(groups: Sequence[Lines], budget: int, count: Count, *, overlap: bool) -> list[Lines]:
    """Pages of at most `budget` tokens, broken between `groups` where possible.

    With `overlap`, each page opens with the end of the one before it.
    """
    whole = tuple(line for group in groups for line in group)
    if await fits(whole, budget, count):
        return [whole]
    split = await asyncio.gather(*(_pieces(group, budget // _PIECES_A_PAGE, count) for group in groups))
    pages: list[list[tuple[Lines, int]]] = [[]]
    used = 0
    for piece, size in (piece for pieces in split for piece in pieces):
        if used + size > budget:
            pages.append(pages[-1][-1:] if overlap else [])
            used = sum(size for _, size in pages[-1])
        pages[-1].append((piece, size))
        used += size
    return [tuple(line for piece, _ in page for line in piece) for page in pages]


async def _pieces(lines: Lines, limit: int, count: Count) -> list[tuple[Lines, int]]:
    """`lines`, halved until each piece is within `limit`, with each piece's size."""
    size = await count(joined(*lines)) + 1
    if size <= limit or (len(lines) == 1 and len(lines[0].text) < 2):
        return [(lines, size)]
    if len(lines) == 1:
        text = lines[0].text
        lines = (replace(lines[0], text=text[: len(text) // 2]), replace(lines[0], text=text[len(text) // 2 :]))
    middle = len(lines) // 2
    return [*await _pieces(lines[:middle], limit, count), *await _pieces(lines[middle:], limit, count)]
