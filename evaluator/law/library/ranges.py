"""The provisions that a 부칙 names: `제3조의2제4항, 제6항부터 제9항까지 및 제31조(…에 관한 부분만 해당한다)`."""

import re
from typing import NamedTuple

from evaluator.law.model import article_order

_SOME_WORDS = re.compile(r"단서|본문|전단|후단|부분|한정|한한다|제외|[가-힣]목|^\s?중")
_SOME_OF_EACH = re.compile(r"규정\s?[중(]")
_GROUP_END = re.compile(r"(?<=규정)(?:과|\s및|,)")
_PROVISION = r"제\d{1,5}[조항호](?:의\d{1,5})?"
_NOT_OF_THE_BODY = re.compile(
    rf"""["“] [^"“”]* ["”] | 부칙\s?제\d{1, 5}조\([^()]*\) | (?:법률|대통령령)\s?제\d{1, 5}호
       | (?: 부칙 | 별표\s?\d*(?:의\d{1, 5})?(?:\s?중)? | 별지 | 」 | 같은\s?법 ) (?:\s?{_PROVISION})+""",
    re.VERBOSE,
)
_REFERENCE = re.compile(
    r"(?P<range>(?:내지|부터)\s?)?제(?P<number>\d{1,5})(?P<unit>[조항호])(?:의(?P<branch>\d{1,5}))?"
)

Address = tuple[tuple[int, ...], ...]
"""A provision's 조, 항 and 호 as far as they are given, each as its number and branch: `((3, 2), (1,))`."""


class Range(NamedTuple):
    first: Address
    last: Address
    partial: bool = False
    """Only some words of these provisions are meant: their 단서, or the part on some subject."""

    def holds(self, address: Address) -> bool:
        return self.first <= address and address[: len(self.last)] <= self.last


def referenced(text: str) -> list[Range]:
    """The provisions of the law itself that `text` names."""
    ranges: list[Range] = []
    for group in _GROUP_END.split(_NOT_OF_THE_BODY.sub(" _ ", text)):
        partial = bool(_SOME_OF_EACH.search(group))
        ranges += [part._replace(partial=part.partial or partial) for part in _ranges(group)]
    return ranges


def _ranges(text: str) -> list[Range]:
    ranges: list[Range] = []
    address: Address = ()
    in_range = adjoins = False
    matches = list(_REFERENCE.finditer(text))
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        depth = "조항호".index(match["unit"])
        if depth and not address:
            continue
        narrows = adjoins and len(address) <= depth and not match["range"]
        in_range = bool(ranges) and (bool(match["range"]) or (narrows and in_range))
        # An article of one paragraph holds its items as a first paragraph would.
        step = tuple(int(part) for part in match.group("number", "branch") if part)
        address = (*(*address, (1,))[:depth], step)
        first = ranges.pop().first if in_range or narrows else address
        after = text[match.end() : following.start() if following else None]
        ranges.append(Range(first if in_range else address, address, bool(_SOME_WORDS.search(after))))
        adjoins = not after.strip()
    return ranges


def address_of(*numbers: str) -> Address:
    return tuple(article_order(number) for number in numbers)
