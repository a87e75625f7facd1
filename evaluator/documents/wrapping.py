"""Lines that an editor or a page broke, made into paragraphs again so that no break hides a citation."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from evaluator.documents.blocks import one_line
from evaluator.documents.markers import BULLET, field, parts_named, typed_number

_EDGE = 40
"""How much of each line, next to the break, decides what the break is."""

_ONE_WORD = re.compile(
    r"""
      (?<![가-힣])제\d{1,4}[조항호목](?:의\d{1,2}(?![\d.)]))? | (?<=[법령칙조항호])제\d{1,4}[조항호](?:의\d{1,2})?
    | (?<![\d,.])(?:19|20)?\d\d(?:(?![조항호년월일원명세회만억천개])[가-힣]){1,3}\d{1,7}(?!\d)
    | (?<!\d)(?:19|20)\d\d\.\ ?[01]?\d\.\ ?[0-3]?\d\.
    """,
    re.VERBOSE,
)
"""A provision, a case number or a date."""
_NO_SPACE = re.compile(
    r"""
      \d,\n\d{3}(?!\d) | \d,\d\n\d\d(?!\d) | \d,\d\d\n\d(?![\d.)])
    | [\d만억]\n(?:원|년|월|일|개월|%)(?:[\s,.)]|[을이은에의간]|부터|까지|으로|$)
    | [(\[「『“‘]\n | \n(?:[)\]」』,]|\.(?!\d)) | \n[’”](?:\W|[이을를은는의에가와과라고]|$)
    """,
    re.VERBOSE,
)
_INSIDE_A_CITATION = re.compile(
    r"""
      [「『][^」』\n]*\n[^「『\n]*[」』]
    | (?:법|법률|시행령|규칙|[」』]|\d[조항호](?:의\d+)?)\n제\ ?\d+\ ?[조항호]
    | [가-힣]\n법률?\ ?제\d | (?:법|법률)\n시행(?:령|규칙) | (?:^|\s)같은\n[법조항]
    | (?:19|20)\d\d\.\n\d{1,2}\. | (?:19|20)\d\d\.\ ?\d{1,2}\.\n\d{1,2}(?!\d)
    | \d\.\n(?:선고|자\ ) | (?:선고|\d\.\ ?자)\n\d | (?:법원|헌법재판소|헌재|지원)\n(?:19|20)\d\d
    | \d호\n\(?[가-힣]\)?목 | \d\n(?:판결|결정|전원합의체)
    | [^\n]\ (?:위|아래|상기)\n(?:\d{1,2}|[가나다라마바사]|[IVXⅠ-Ⅻ]{1,4})[.)]
    | (?:Articles?|Sections?|Art\.|No\.|\ v\.|§)\n\w
    """,
    re.VERBOSE,
)
_STOPPED = re.compile(r"(?:[^\d][.。]|[?!:])[”’\")\]]*$")
_FINISHED = re.compile(r"(?:[다함음임됨요것점]|[는인한]지|여부|[)\]>.])$")
_UNFINISHED = re.compile(r"(?:[,、·ㆍ]|\S[을를은는에며]|에서|에게|으로|하고|하여|따라|따른|대한|관한|\s(?:및|또는))$")
_ODDS_WHERE_SPACES_ARE_KEPT = 8
_WIDEST_LABEL = 60
_NEIGHBOURS = re.compile(r"(?=(\S ?[가-힣]))")
_PARTICLE = re.compile(r"(?:[을를은는의에와과로며]|으로|에[서게는도]|[니었였]다|습니다|다(?=\.)|므로|지만)(?:[\s,.]|$)")


@dataclass(frozen=True, slots=True)
class WrappedLine:
    text: str
    """Without its indent. A space at its end shows that the break fell between words."""
    full: bool
    """It reaches the margin, so its break may be no more than a wrap."""


def width(text: str) -> int:
    """Columns on a screen, where a Hangul syllable (three bytes) takes two."""
    return (len(text) + len(text.encode())) // 2


def splits_citation(before: str, after: str) -> bool:
    return _inside_a_word(before, after) or bool(_INSIDE_A_CITATION.search(_seam(before, after)))


def _inside_a_word(before: str, after: str) -> bool:
    if _NO_SPACE.search(_seam(before, after)):
        return True
    end = before.rstrip()[-_EDGE:]
    # `3. …` opens an item, unless what it would complete is a date.
    item = typed_number(after)
    words = _ONE_WORD.finditer(end + after[:_EDGE]) if end[-1:].isalnum() else ()
    return any(word.start() < len(end) < word.end() and (not item or word[0].endswith(".")) for word in words)


def opens_paragraph(line: str) -> bool:
    """It starts with a number, a bullet, or a field's name."""
    return bool(typed_number(line) or BULLET.match(line) or field(line))


def _stands_alone(line: str) -> bool:
    """A title, or a field of a letterhead."""
    return width(line) <= _WIDEST_LABEL and bool(typed_number(line) or field(line) or parts_named(line))


def continues(first: str, before: WrappedLine, after: str, *, flowing: bool) -> bool:
    """Whether `after` goes on with the paragraph that began with the line `first` and has come to `before`.

    `flowing` says that something else, such as a blank line, marks where paragraphs end.
    """
    text = before.text.rstrip()
    stopped = _STOPPED.search(text[-_EDGE:])
    if stopped and not flowing:
        return False
    titled = first is before.text and not before.full and _stands_alone(text)
    if not stopped and splits_citation(text, after):
        return not (titled and after.startswith(("제", "법")))
    if opens_paragraph(after):
        # `…하여야 한` / `다. 그러나` is a wrapped sentence, unless the item before it was 나.
        return before.full and not stopped and after.startswith("다.") and not first.startswith("나.")
    if _UNFINISHED.search(text[-4:]) or (after[0].islower() and not stopped):
        return True
    if titled or (parts_named(after) and (stopped or not before.full)):
        return False
    return flowing or before.full


def rejoined(text: str) -> list[str]:
    """The paragraphs in text whose lines the writer broke by hand."""
    if "\n" not in text:
        return [text]
    paragraphs: list[list[str]] = []
    for line in filter(None, map(one_line, text.split("\n"))):
        if paragraphs and continues(paragraphs[-1][0], WrappedLine(paragraphs[-1][-1], full=False), line, flowing=True):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [Spacing(()).join(lines) for lines in paragraphs]


def finished(line: str) -> bool:
    """It could be a paragraph's last line."""
    return bool(_FINISHED.search(line.rstrip()[-4:]) or _STOPPED.search(line.rstrip()[-_EDGE:]))


class Spacing:
    """Whether a break stood for a space. Korean wraps inside words too, so the document's own habits decide."""

    def __init__(self, lines: Sequence[WrappedLine]) -> None:
        self._lines = lines

    def join(self, lines: Sequence[str], pinned: Sequence[str] = ()) -> str:
        """`pinned` is the same lines with their pins, to be joined in their place."""
        spaces = ["", *(" " * self._spaced(before, after) for before, after in pairwise(lines))]
        return "".join(space + line for space, line in zip(spaces, pinned or lines, strict=True))

    def _spaced(self, before: str, after: str) -> bool:
        if before[-1] == " ":
            return False
        if _inside_a_word(before, after) or (before[-1] in "-·ㆍ" and before[-2:-1].isalnum()):
            return False
        if before[-1].isdecimal() and after[0].isdecimal():
            return not self._wraps_words
        if not "가" <= after[0] <= "힣" or before[-1] in ".,:;?!" or after.startswith("구 "):
            return True
        if _PARTICLE.match(after):
            return False
        return not self._wraps_words or self._odds(before[-1], after[0]) > self._wraps_words

    @cached_property
    def _wraps_words(self) -> float:
        """The odds that a break with no space at it lies inside a word.

        They are 0 unless the document keeps the spaces that it breaks at, or parts words from their particles.
        """
        breaks = [(line.text, after.text) for line, after in pairwise(self._lines) if line.full and after.text]
        wraps = [(text, after) for text, after in breaks if not finished(text) and "가" <= after[0] <= "힣"]
        if sum(text.endswith(" ") for text, _ in wraps) * 4 > len(wraps):
            return _ODDS_WHERE_SPACES_ARE_KEPT
        return sum(bool(_PARTICLE.match(after)) for _, after in wraps) * 25 > len(wraps)

    def _odds(self, end: str, start: str) -> float:
        """How much more often the document sets these two syllables apart than together."""
        seen = self._neighbours
        alike = (
            (seen[f"{end} "] + 0.5) / (seen[f"{end}_"] + 1) * (seen[f" {start}"] + 0.5) / (seen[f"_{start}"] + 1) * 2
        )
        return (seen[f"{end} {start}"] + alike / (1 + alike)) / (seen[end + start] + 1 / (1 + alike))

    @cached_property
    def _neighbours(self) -> Counter[str]:
        """Pairs of syllables, and each syllable with a space or any other syllable (`_`) beside it."""
        pairs = Counter(_NEIGHBOURS.findall("\n".join(line.text for line in self._lines)))
        for pair, count in list(pairs.items()):
            between = pair[1:-1] or "_"
            pairs.update({pair[0] + between: count, between + pair[-1]: count})
        return pairs


def _seam(before: str, after: str) -> str:
    return f"{before.rstrip()[-_EDGE:]}\n{after[:_EDGE]}"
