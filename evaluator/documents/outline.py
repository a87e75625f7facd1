"""Which blocks are headings, and which of them open a top-level section (절)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from evaluator.documents.blocks import Block
from evaluator.documents.markers import Number, Part, field, parts_named, typed_number
from evaluator.documents.wrapping import width

_WIDEST_TITLE = 100
_SURE_TITLE = 50
"""Up to this width, a line with no closing punctuation is a title even if it is a whole sentence."""
_PUNCTUATED = re.compile(r"[.,;。][”’\")]*$")
_SENTENCE_END = re.compile(r"(?:다|(?<![책위포])[함음됨임])$")
_DOCUMENT_TITLE = re.compile(r"의 ?견 ?서|보고서|검토서|opinion|memo", re.IGNORECASE)
_CONTENTS_ENTRY = re.compile(r"(?P<title>.{1,100}?)(?: |(?P<leader> ?[.·…‥-][.·…‥ -]{3,200}))\d{1,3}")
_ABOVE_ARABIC = ("편", "장", "제", "roman", "절")


@dataclass(frozen=True, slots=True)
class Outline:
    headings: frozenset[int]
    sections: dict[int, str]
    """The index of each block that opens a section, with the section's own label."""
    contents: frozenset[int]
    """The entries of a table of contents."""


def outline(blocks: Sequence[Block]) -> Outline:
    """Sections come from heading styles, else from numbers, else from the usual names of an opinion's parts."""
    texts = _candidates(blocks)
    numbers = {index: number for index, text in texts.items() if (number := typed_number(text))}
    titled = {index: number for index, number in numbers.items() if _is_title(texts[index])}
    styled = {index: level for index in texts if (level := blocks[index].level) is not None}
    named = {index: text for index, text in texts.items() if index not in numbers and _names_a_part(text)}
    if texts and _is_a_phrase(texts[min(texts)]):
        named.pop(min(texts), None)
    run_in = _run_in_parts(texts)
    parts = dict(sorted((named | run_in).items()))

    top = _by_style(texts, styled, titled)
    if not top:
        top = _by_number(titled, texts) or _by_number(_undotted(texts), texts)
        # Numbered titles that come after an unnumbered 질의 are subheadings of the named parts.
        if len(parts) > 1 and (not top or (_asks_first(parts, top[0]) and not _outermost(titled.get(top[0])))):
            top = list(parts)
    top = top or _by_number(numbers, texts)

    headings = {index for index in (*styled, *top) if index not in run_in and _may_head(blocks[index])}
    own = {index: number for index, number in numbers.items() if not blocks[index].quoted}
    headings |= {*named, *(index for index in titled if not _in_a_list(index, own if index in own else numbers))}
    sections = {index: texts[index] if index in headings else _label(texts[index]) for index in top}
    contents = (index for index, block in enumerate(blocks) if block.kind in ("body", "heading") and index not in texts)
    return Outline(frozenset(headings), sections, frozenset(contents))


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
    short = block.level is not None and width(block.text) <= _SURE_TITLE
    return block.kind == "heading" or short or _is_title(block.text)


def _label(text: str) -> str:
    """What opens a section that has no heading of its own: `3.` or `회시`."""
    number, named = typed_number(text), field(text)
    return text[: number.end] if number else named[0] if named else text


def _is_title(text: str) -> bool:
    if len(text) > _WIDEST_TITLE or _PUNCTUATED.search(text[-6:]):
        return False
    return width(text) <= (_SURE_TITLE if _SENTENCE_END.search(text[-2:]) else _WIDEST_TITLE)


def _undotted(texts: dict[int, str]) -> dict[int, Number]:
    """Titles such as `2 검토`, whose number stood in a box of its own."""
    dotted = {index: text.replace(" ", ". ", 1) for index, text in texts.items() if _is_title(text)}
    return {index: number for index, text in dotted.items() if (number := typed_number(text))}


def _outermost(number: Number | None) -> bool:
    return number is not None and number.style in _ABOVE_ARABIC


def _names_a_part(text: str) -> bool:
    return bool(parts_named(text)) and _is_title(text) and not ((named := field(text)) and named[1])


def _in_a_list(index: int, numbers: dict[int, Number]) -> bool:
    """A heading has text under it; an item of a list has a sibling next to it."""
    return any(other in numbers and numbers[other].style == numbers[index].style for other in (index - 1, index + 1))


def _by_style(texts: dict[int, str], styled: dict[int, int], titled: dict[int, Number]) -> list[int]:
    levels = {index: level for index, level in styled.items() if level}
    if levels and _is_document_title(min(levels), texts, levels, titled):
        del levels[min(levels)]
    highest = min(levels.values(), default=0)
    top = [index for index, level in levels.items() if level == highest]
    # Styles that were used only for the lower headings give way to the typed `I.` above them.
    typed = _by_number({index: number for index, number in titled.items() if _outermost(number)}, texts)
    return typed if top and typed and typed[0] < top[0] and not styled.keys() & typed else top


def _is_a_phrase(text: str) -> bool:
    """`보험금 지급 거절에 관한 질의·회신` ends on a part's name, and heads the whole all the same."""
    return len(text.split()) > 3 and "관한" in text


def _is_document_title(first: int, texts: dict[int, str], levels: dict[int, int], titled: dict[int, Number]) -> bool:
    alone = all(level > levels[first] for index, level in levels.items() if index != first)
    names_a_part = parts_named(texts[first]) and not (alone and _is_a_phrase(texts[first]))
    return first not in titled and not names_a_part and (alone or bool(_DOCUMENT_TITLE.search(texts[first])))


def _by_number(numbers: dict[int, Number], texts: dict[int, str]) -> list[int]:
    """The count 1, 2, 3… of the outermost style that has one."""
    styles = dict.fromkeys(number.style for number in numbers.values())
    for style in (*_ABOVE_ARABIC, *(style for style in styles if style.startswith("stop"))):
        chain = _best_count({index: number for index, number in numbers.items() if number.style == style}, texts)
        if len(chain) > 1:
            return chain
    return []


class _Chain(NamedTuple):
    score: int
    block: int
    before: "_Chain | None"


def _best_count(numbers: dict[int, Number], texts: dict[int, str]) -> list[int]:
    """Lists inside a section use the same numbers as the sections, so the likeliest way to count through wins.

    A title scores for naming a usual part, and loses for standing in a list or for going on with another count.
    One number may be skipped, as happens when a section is cut from a draft.
    """
    best = {0: _Chain(0, -1, None)}
    previous: int | None = None
    for index, number in numbers.items():
        worth = 2 + 2 * bool(parts_named(texts[index])) - _in_a_list(index, numbers) + (previous is None)
        goes_on = previous is not None and numbers[previous].value == number.value - 1
        for skipped in (0, 1):
            if before := best.get(number.value - 1 - skipped):
                score = before.score + worth - skipped - (goes_on and before.block != previous)
                if number.value and (number.value not in best or score > best[number.value].score):
                    best[number.value] = _Chain(score, index, before)
        previous = index
    link, chain = max(best.values(), key=lambda each: (each.score, -each.block)), []
    while link.before:
        chain.append(link.block)
        link = link.before
    return chain[::-1]


def _run_in_parts(texts: dict[int, str]) -> dict[int, str]:
    """Paragraphs such as `질의 : …` and `회시 : …`, if the question is one of them."""
    fields = ((index, field(text)) for index, text in texts.items())
    parts = {index: named[0] for index, named in fields if named and named[1] and parts_named(named[0])}
    return parts if any(Part.QUESTION in parts_named(name) for name in parts.values()) else {}
