"""What every reader of citations needs: look-alike characters made one, brackets, quotations and dates."""

import re
from bisect import bisect_right
from datetime import date
from functools import cached_property
from typing import TypedDict

from evaluator.core.patterns import lazy_pattern
from evaluator.law.citations.types import common_era

# One character for one, so that positions in the folded text are positions in the original.
_LOOK_ALIKES = {
    "·": "ㆍ･・‧∙•⋅․ᆞ",
    " ": "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000",
    "\n": "\u00ad\u200b\u200c\u200d\u2060\ufeff\u2028\u2029\x85",
    "「": "｢『《〈",
    "」": "｣』》〉",
    "[": "［〔【{",
    "]": "］〕】}",
    "~": "∼～〜",
}
_FOLDED = {
    **{other: plain for plain, others in _LOOK_ALIKES.items() for other in others},
    **dict(zip("０１２３４５６７８９（），．", "0123456789(),.", strict=True)),
    **dict(zip("第條項號法民商刑憲同舊", "제조항호법민상형헌동구", strict=True)),
}
_FOLDABLE = re.compile(f"[{re.escape(''.join(_FOLDED))}]")
_UNSPELT = re.compile(r"[\s·,]+")


def fold(text: str) -> str:
    return _FOLDABLE.sub(lambda match: _FOLDED[match[0]], text)


def key(name: str) -> str:
    """A folded name without the spaces, dots and commas that writers place as they please."""
    return _UNSPELT.sub("", name)


def pattern(source: str) -> re.Pattern[str]:
    """A verbose regex. Repeats in these are possessive or bounded, so that none can run away."""
    return lazy_pattern(source, re.VERBOSE | re.ASCII)


def loose(words: str) -> str:
    """A regex for any of the words, with white space allowed between letters: PDF text breaks lines anywhere."""
    return "(?:" + "|".join(r"\s*+".join(word) for word in sorted(words.split(), key=len, reverse=True)) + ")"


def always(match: re.Match[str] | None) -> re.Match[str]:
    """The match of a pattern whose every part is optional."""
    assert match is not None
    return match


def wordset(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ASIDE_LIMIT = 500
_PLAIN = r"[^()\[\]]++"
_INNERMOST = rf"[(\[] (?:{_PLAIN})?+ [)\]]"
_INNER = rf"[(\[] (?: {_PLAIN} | {_INNERMOST} )*+ [)\]]"
_ASIDE = pattern(rf"\s*+ (?: [(\[] (?P<body> (?: {_PLAIN} | {_INNER} )*+ ) [)\]] | < [^<>]*+ > )")
_BRACKETS = pattern(r"\( (?: [^()]++ | \( (?: [^()]++ | \( [^()]*+ \) )*+ \) )*+ \) | (?<=\S)\ ?\[ [^\[\]]*+ \]")


def parenthetical_at(text: str, position: int, end: int) -> re.Match[str] | None:
    """The brackets that open here, nested up to three deep. Angle brackets have no `body`."""
    return _ASIDE.match(text, position, min(end, position + _ASIDE_LIMIT))


_QUOTATION = pattern(r"""
    “ [^“”]*+ ” | " [^"]*+ "
    # An apostrophe before two digits and a dot shortens a year.
    | ‘ (?!\d\d\.) [^‘’]*+ ’ | ' (?<![A-Za-z]') (?!\d\d\.) [^']*+ '
""")
# Marks round a mere citation, as in ‘민법 제390조’, are emphasis.
_ENDS_OF_A_CITATION = tuple("조항호결0123456789")


class Place(TypedDict):
    """The fields that say where a citation stands."""

    quoted: bool
    block: int
    start: int
    end: int
    text: str


class FoldedParagraph:
    """One paragraph of a document. Readers search `text`, which is the original, folded."""

    def __init__(self, block: int, original: str) -> None:
        self.block = block
        self.original = original
        self.text = fold(original)

    def place(self, start: int, end: int) -> Place:
        return Place(
            quoted=self.is_quoted(end - 1), block=self.block, start=start, end=end, text=self.original[start:end]
        )

    def is_quoted(self, position: int) -> bool:
        return bisect_right(self._quotation_edges, position) % 2 == 1

    def bracket_at(self, position: int) -> tuple[int, int] | None:
        """Where the outermost brackets that hold this position open and close."""
        index = bisect_right(self._brackets, (position, 0)) - 1
        return self._brackets[index] if index >= 0 and position < self._brackets[index][1] else None

    @cached_property
    def _brackets(self) -> list[tuple[int, int]]:
        return [match.span() for match in _BRACKETS.finditer(self.text)]

    @cached_property
    def _quotation_edges(self) -> list[int]:
        quotations = (match for match in _QUOTATION.finditer(self.text) if match[0][-2] not in _ENDS_OF_A_CITATION)
        return [edge for match in quotations for edge in (match.start() + 1, match.end())]


DATE = r"""
    (?P<date> (?<!\d) (?P<year> \d{4} | [’‘'`]?\d\d ) \s*+ [.년/-] \s*+ (?P<month> \d\d? ) \s*+ [.월/-] \s*+
    (?P<day> \d\d?+ ) (?!\d) (?: \s*+ [.일] )?+ )
"""
FIRST_SHORT_YEAR = 45
"""Two digits from here up are of the twentieth century: the Republic's courts are no older."""


def date_of(match: re.Match[str]) -> date | None:
    """The day that a match of `DATE` names, if the calendar has it."""
    year = int(match["year"].lstrip("’‘'`"))
    if year < 100:
        year += 1900 if year >= FIRST_SHORT_YEAR else 2000
    try:
        return date(common_era(year), int(match["month"]), int(match["day"]))
    except ValueError:
        return None
