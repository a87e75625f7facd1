"""What a paragraph's quotation marks and brackets enclose."""

import re
from bisect import bisect_right
from collections.abc import Sequence

Stretch = tuple[int, int]

LONGEST_QUOTATION = 4000
DOUBLE, SINGLE, CORNER = '"“”＂', "'‘’", "「」『』"

_MARK = re.compile(f"[{DOUBLE}{SINGLE}{CORNER}]")
_FAMILY = {mark: family for family in (DOUBLE, SINGLE, CORNER) for mark in family}
_APOSTROPHE = re.compile(r"(?<=[A-Za-z])['’][A-Za-z]|['’‘]\d\d\. ?\d")
_OPENS = re.compile(r"""[“‘「『]|(?<![^ (])["'＂](?!이?라고|고 )[\w(①-⑳]""")
_BRACKET = re.compile(r"[()]")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def quotations(text: str) -> list[Stretch]:
    """What stands between the outermost pairs of quotation marks. Typists mix straight and curly ones."""
    stretches: list[Stretch] = []
    opened: dict[str, list[int]] = {DOUBLE: [], SINGLE: [], CORNER: []}
    for match in _MARK.finditer(text):
        at, waiting = match.start(), opened[_FAMILY[match[0]]]
        if _APOSTROPHE.match(text, at):
            continue
        if _OPENS.match(text, at) or (not waiting and match[0] in "\"'＂"):
            waiting.append(at + 1)
        elif waiting and at - (start := waiting.pop()) <= LONGEST_QUOTATION:
            _enclose(stretches, start, at)
    return stretches


def brackets(text: str) -> list[Stretch]:
    """Where each outermost round bracket opens and closes."""
    stretches: list[Stretch] = []
    opened: list[int] = []
    for match in _BRACKET.finditer(text):
        if match[0] == "(":
            opened.append(match.start())
        elif opened:
            _enclose(stretches, opened.pop(), match.start())
    return stretches


def _enclose(stretches: list[Stretch], start: int, end: int) -> None:
    while stretches and stretches[-1][0] > start:
        stretches.pop()
    if not stretches or stretches[-1][1] < start:
        stretches.append((start, end))


def around(stretches: Sequence[Stretch], position: int) -> Stretch | None:
    index = bisect_right(stretches, position, key=lambda stretch: stretch[0]) - 1
    return stretches[index] if index >= 0 and position < stretches[index][1] else None


def blanked(text: str, stretches: Sequence[Stretch]) -> str:
    """`text` with spaces in place of the stretches, so that every offset stays."""
    pieces, position = [], 0
    for start, end in sorted(stretches):
        start, end = max(start, position), min(end, len(text))
        if start < end:
            pieces += [text[position:start], " " * (end - start)]
            position = end
    return "".join([*pieces, text[position:]])


def without_parentheticals(text: str) -> str:
    return _ASIDE.sub("", text) if "(" in text or "[" in text else text
