"""Where sentences end. Dates, abbreviations and typed numbers end none, nor does a stop in quotes or brackets."""

import re
from collections.abc import Iterator

from evaluator.documents.markers import SYLLABLES, typed_number

_CLOSES = dict(zip("([{（「『“‘〈《【", ")]}）」』”’〉》】", strict=True)) | {'"': '"'}
_BRACKET = re.compile(f"[{re.escape(''.join(_CLOSES) + ''.join(_CLOSES.values()))}]")
_STOP = re.compile(r"""[.?!。？！](?<![\d.]\.)|\.(?=\ [A-Z])""")
_ABBREVIATION = re.compile(
    r"""
    (?<![A-Za-z0-9'’])
    (?: [A-Za-z] | [IVX]+ | [Vv]s | Nos? | [Aa]rts? | [Ss]ecs? | [Pp]aras? | [Ss]ubs | [Cc]h | [Cc]l | pp | ss | [Vv]ol
      | [Cc]f | [Ii]d | [Ii]bid | viz | al | seq | approx | Mrs? | Ms | Dr | Prof | Hon | Esq | Jr | St | Messrs
      | Co | Corp | Inc | Ltd | Bros | Dept | Ass'n | Ct | Cir | App | Supp | Civ | Crim | Proc | Stat | Regs? | Fed
      | Rev | Cal | Del | Ex | Sup | Dist | Const | Jan | Feb | Mar | Apr | Ju[nl] | Aug | Sept? | Oct | Nov | Dec
    )$
    """,
    re.VERBOSE,
)
_ITEM = re.compile(
    rf"""
      (?:^|[:,)\]】]\ |(?<![A-Z][a-z][a-z])(?<!No)\.\ ) (?:[{SYLLABLES}]|[Ⅰ-Ⅻ]|\d\d?)$  # not after Feb. or Art.
    | \d\.\ ?\d\d?\.\ ?\d\d?$ | ^[\d.]+$
    """,
    re.VERBOSE,
)
_QUOTATIVE = re.compile(r" ?(?:이?라[고는며]|고 |[를을는] |등[을의 ])")
_NEW_SENTENCE = re.compile(r" [A-Z]")
_LOOK_BACK = 12


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence of a one-line paragraph. Only the spaces between them are left out."""
    stops = [match.start() for match in _STOP.finditer(text, 0, len(text) - 1)]
    pairs = _bracket_pairs(text) if stops else {}
    outer = iter(sorted(pairs.items()))
    opening, closing, start = -1, -1, 0
    for stop in stops:
        while closing < stop:
            opening, closing = next(outer, (len(text), len(text)))
        if stop < start:
            continue
        if opening < stop:
            # English closes a quotation after its full stop: `… “without delay.” The court …`
            ends = closing == stop + 1 and text[closing] in '”"' and _NEW_SENTENCE.match(text, closing + 1)
            end = closing + 1 if ends else None
        else:
            end = _end_at(text, stop, pairs)
        if end is not None and end < len(text):
            yield start, end
            start = end + (text[end] == " ")
    yield start, len(text)


def _end_at(text: str, stop: int, pairs: dict[int, int]) -> int | None:
    behind = max(0, stop - _LOOK_BACK)
    if text[stop] == "." and (_ABBREVIATION.search(text, behind, stop) or _ITEM.search(text, behind, stop)):
        return None
    end = stop + 1
    following = end + (text[end] == " ")
    # A source in brackets belongs to the sentence before it: `참작하여야 한다. (민법 제396조)`
    if text[following] == "(" and following in pairs and not typed_number(text[following : following + 6]):
        after = pairs[following] + 1
        if text[after : after + 1] in ("", " "):
            return after
        if text[after] == ".":
            return None
    if _QUOTATIVE.match(text, end) or "a" <= text[following] <= "z":
        return None
    return end if following > end or (text[stop - 1] == "다" and "가" <= text[end] <= "힣") else None


def _bracket_pairs(text: str) -> dict[int, int]:
    """Where each bracket or quotation mark closes. One that never does encloses nothing."""
    pairs: dict[int, int] = {}
    waiting: dict[str, list[int]] = {closer: [] for closer in _CLOSES.values()}
    for match in _BRACKET.finditer(text):
        mark, at = match[0], match.start()
        if waiting.get(mark):
            pairs[waiting[mark].pop()] = at
        elif mark in _CLOSES:
            waiting[_CLOSES[mark]].append(at)
    return pairs
