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
_CONTENTS_ENTRY = re.compile(r"(?P<title>.{1,100}?)(?: |(?P<leader> ?[.·…‥-][.·…‥ -]{3,200}))\d{1,3}")
_ABOVE_ARABIC = ("편", "장", "roman", "절")


@dataclass(frozen=True, slots=True)
class Outline:
    headings: frozenset[int]
    sections: dict[int, str]
    """The index of each block that opens a section, with the section's own label."""


def outline(blocks: Sequence[Block]) -> Outline:
    """Sections come from heading styles, else from numbers, else from the usual names of an opinion's parts."""
    texts = _candidates(blocks)
    numbers = {index: number for index, text in texts.items() if (number := typed_number(text))}
    titled = {index: number for index, number in numbers.items() if _is_title(texts[index])}
    styled = {index: level for index in texts if (level := blocks[index].level) is not None}
    named = {index: text for index, text in texts.items() if index not in numbers and _names_a_part(text)}
    run_in = _run_in_parts(texts)
    parts = dict(sorted((named | run_in).items()))

    top = _by_style(texts, styled, titled)
    if not top:
        top = _by_number(titled)
        # Numbered titles that all stand under one named part, such as 회시, are that part's own subheadings.
        if len(parts) > 1 and (not top or (sum(index < top[0] for index in parts) > 1 and _asks_first(parts, top[0]))):
            top = list(parts)
    top = top or _by_number(numbers)

    headings = {index for index in (*styled, *top) if index not in run_in and _may_head(blocks[index])}
    headings |= {*named, *(index for index in titled if not _in_a_list(index, numbers))}
    sections = {index: texts[index] if index in headings else _label(texts[index]) for index in top}
    return Outline(frozenset(headings), sections)


def _candidates(blocks: Sequence[Block]) -> dict[int, str]:
    """The text of each block that might be a heading. An entry in a table of contents is none."""
    texts = {index: block.text for index, block in enumerate(blocks) if block.kind in ("body", "heading")}
    last = {text: index for index, text in texts.items()}

    def listed(index: int, text: str) -> bool:
        entry = text[-1].isdecimal() and _CONTENTS_ENTRY.fullmatch(text)
        return bool(entry and (entry["leader"] or last.get(entry["title"], 0) > index))

    return {index: text for index, text in texts.items() if not listed(index, text)}


def _asks_first(parts: dict[int, str], before: int) -> bool:
    return any(Part.QUESTION in parts_named(name) for index, name in parts.items() if index < before)


def _may_head(block: Block) -> bool:
    """Writers use outline styles for whole numbered paragraphs too. Markdown's `#` leaves no doubt."""
    short = block.level is not None and width(block.text) <= _WIDEST_TITLE // 2
    return block.kind == "heading" or short or _is_title(block.text)


def _label(text: str) -> str:
    """What opens a section that has no heading of its own: `3.` or `회시`."""
    number, named = typed_number(text), field(text)
    return text[: number.end] if number else named[0] if named else text


def _is_title(text: str) -> bool:
    return len(text) <= _WIDEST_TITLE and width(text) <= _WIDEST_TITLE and not _SENTENCE_END.search(text[-6:])


def _names_a_part(text: str) -> bool:
    return bool(parts_named(text)) and _is_title(text) and not ((named := field(text)) and named[1])


def _in_a_list(index: int, numbers: dict[int, Number]) -> bool:
    """A heading has text under it; an item of a list has a sibling next to it."""
    return any(other in numbers and numbers[other].style == numbers[index].style for other in (index - 1, index + 1))


def _by_style(texts: dict[int, str], styled: dict[int, int], titled: dict[int, Number]) -> list[int]:
    levels = {index: level for index, level in styled.items() if level}
    if levels:
        first = min(levels)
        alone = all(level > levels[first] for index, level in levels.items() if index != first)
        if alone and first not in titled and not parts_named(texts[first]):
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


def _run_in_parts(texts: dict[int, str]) -> dict[int, str]:
    """Paragraphs such as `질의 : …` and `회시 : …`, if the question is one of them."""
    fields = ((index, field(text)) for index, text in texts.items())
    parts = {index: named[0] for index, named in fields if named and named[1] and parts_named(named[0])}
    return parts if any(Part.QUESTION in parts_named(name) for name in parts.values()) else {}
