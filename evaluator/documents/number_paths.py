"""The opinion's own numbers (Ⅱ. 2. 나.) that each block stands under."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from evaluator.documents.blocks import Block
from evaluator.documents.markers import Number, typed_number
from evaluator.documents.model import PAGE_MARGINS
from evaluator.documents.outline import Outline

_DEEPEST = 9


class NumberPath(NamedTuple):
    numbers: tuple[str, ...]
    own: bool
    """The last number is the block's own."""


@dataclass(slots=True)
class _Item:
    label: str
    number: Number
    heading: bool
    has_sibling_after: bool = False


def number_paths(blocks: Sequence[Block], plan: Outline, attachments: Sequence[str]) -> list[NumberPath]:
    """One path for each block. A number inside a table, a footnote or a quotation is not the opinion's."""
    stack: list[_Item] = []
    stacks: list[tuple[list[_Item], bool]] = []
    for index, block in enumerate(blocks):
        heading = index in plan.headings
        own = block.kind in ("body", "heading") and not block.quoted and index not in plan.contents
        number = typed_number(block.text) if own else None
        opens = index in plan.sections and not block.quoted
        if opens or block.kind in PAGE_MARGINS or (index and attachments[index] != attachments[index - 1]):
            stack = []
        if number:
            item = _Item(block.text[: number.end], number, heading or opens)
            stack = [*_parents(stack, item)[: _DEEPEST - 1], item]
        elif heading and own:
            stack = [each for each in stack if each.heading]
        stacks.append((stack, number is not None))
    return [NumberPath(tuple(each.label for each in (items if own else _open(items))), own) for items, own in stacks]


def _parents(stack: list[_Item], item: _Item) -> list[_Item]:
    """A number goes on with the count of its style. A first number opens a level, though its style be in use."""
    alike = [depth for depth, each in enumerate(stack) if each.number.style == item.number.style]
    counted = [depth for depth in alike if stack[depth].number.value == item.number.value - 1]
    if item.heading:
        counted = [depth for depth in counted if stack[depth].heading] or counted
        alike = [depth for depth in alike if stack[depth].heading] or alike
    if counted or (alike and item.number.value != 1):
        depth = (counted or alike)[-1]
        stack[depth].has_sibling_after = True
        return stack[:depth]
    if alike and (item.heading or not stack[alike[-1]].heading):
        return stack[: alike[-1]]
    return stack


def _open(stack: list[_Item]) -> list[_Item]:
    """Text without a number that follows the last item of a list may be no part of that item."""
    depths = (depth for depth, each in enumerate(stack, 1) if each.heading or each.has_sibling_after)
    return stack[: max(depths, default=0)]
