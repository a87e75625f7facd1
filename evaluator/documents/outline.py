"""Which blocks are headings, and which of them open a top-level section (절)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from evaluator.documents.blocks import Block
from evaluator.documents.markers import Number, Part, field, parts_named, typed_number
from evaluator.documents.wrapping import width

_WIDEST_TITLE = 100
_SENTENCE_END = re.compile(
    r"(?:[.,;。][”’\")]*|니다|[한된있없이였었했]다|[가-힣](?<![책위포])[함음됨임]|(?<=\s)[함됨])$"
)
_LEADER = re.compile(r"(?:[.·…‥-] ?){4,}\s*\d+$")
_ABOVE_ARABIC = ("편", "장", "roman", "절")


@dataclass(frozen=True, slots=True)
class Outline:
    headings: frozenset[int]
    sections: dict[int, str]
    """The index of each block that opens a section, with the section's own label."""


def outline(blocks: Sequence[Block]) -> Outline:
    """Sections come from heading styles, else from numbers, else from the usual names of an opinion's parts."""
    numbers = {
        index: number
        for index, block in enumerate(blocks)
        if block.kind in ("body", "heading") and (number := typed_number(block.text)) and not _LEADER.search(block.text)
    }
    styled = {index: block.level for index, block in enumerate(blocks) if block.level is not None}
    titled = {index: number for index, number in numbers.items() if _is_title(blocks[index].text)}
    named = {
        index: block.text
        for index, block in enumerate(blocks)
        if block.kind == "body" and index not in numbers and _names_a_part(block.text)
    }
    top = _by_style(blocks, styled, titled) or _by_number(titled)
    run_in = _run_in_parts(blocks)
    if run_in and (not top or min(run_in) < min(top)) and len(run_in) > 1:
        top = []
    if top and not (len(named) > 1 and min(named) < min(top) and not styled and len(named) > len(top)):
        sections = {index: blocks[index].text for index in top}
    elif len(parts := named | run_in) > 1:
        top, sections = [], dict(sorted(parts.items()))
    else:
        sections = {index: blocks[index].text[: numbers[index].end] for index in _by_number(numbers)}
    lone = {index for index in titled if not _in_a_list(index, numbers)}
    return Outline(frozenset({*styled, *top, *named, *lone}), sections)


def _is_title(text: str) -> bool:
    return width(text) <= _WIDEST_TITLE and not _SENTENCE_END.search(text[-6:])


def _names_a_part(text: str) -> bool:
    return bool(parts_named(text)) and _is_title(text) and not ((named := field(text)) and named[1])


def _in_a_list(index: int, numbers: dict[int, Number]) -> bool:
    """A heading has text under it; an item of a list has a sibling next to it."""
    return any(other in numbers and numbers[other].style == numbers[index].style for other in (index - 1, index + 1))


def _by_style(blocks: Sequence[Block], styled: dict[int, int], titled: dict[int, Number]) -> list[int]:
    levels = {index: level for index, level in styled.items() if level}
    if levels:
        first = min(levels)
        alone = all(level > levels[first] for index, level in levels.items() if index != first)
        if alone and first not in titled and not parts_named(blocks[first].text):
            del levels[first]
    highest = min(levels.values(), default=0)
    top = [index for index, level in levels.items() if level == highest]
    # Styles that were used only for the lower headings give way to the typed `I.` above them.
    typed = _by_number({index: number for index, number in titled.items() if number.style in _ABOVE_ARABIC})
    return typed if top and typed and typed[0] < top[0] and not styled.keys() & typed else top


def _by_number(numbers: dict[int, Number]) -> list[int]:
    """The longest count 1, 2, 3… in the outermost style. A list inside a section starts a count of its own."""
    styles = [number.style for number in numbers.values()]
    ranked = [*_ABOVE_ARABIC, *(style for style in dict.fromkeys(styles) if style.startswith("stop"))]
    for style in ranked:
        chain: list[int] = []
        inner = 0
        for index, number in numbers.items():
            if number.style != style:
                continue
            step = number.value - (numbers[chain[-1]].value if chain else 0)
            if (
                inner
                and number.value == inner + 1
                and (step != 1 or (_in_a_list(index, numbers) and index - 1 in numbers))
            ):
                inner += 1
            elif step in (1, 2):
                chain.append(index)
                inner = 0
            elif number.value == 1:
                inner = 1
        if len(chain) > 1:
            return chain
    return []


def _run_in_parts(blocks: Sequence[Block]) -> dict[int, str]:
    """Paragraphs such as `질의 : …` and `회시 : …`, if the question is one of them."""
    fields = ((index, field(block.text)) for index, block in enumerate(blocks) if block.kind == "body")
    parts = {index: named[0] for index, named in fields if named and named[1] and parts_named(named[0])}
    return parts if any(Part.QUESTION in parts_named(name) for name in parts.values()) else {}
