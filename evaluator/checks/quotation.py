"""A quotation beside its source, word for word.

Spacing, punctuation, numbering, Hanja readings and whatever the quoter marks as left out or put in make no difference.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from evaluator.checks.findings import Difference

_OMISSION = re.compile(
    r"""
      [(<〈]\ ?[.…]*\ ?(?:(?:이하|각\ ?호|단서)\ ?)?(?:중\ ?략|생\ ?략|전략|후략|하략)\ ?[.…]*\ ?[)>〉]
    | (?<![가-힣])(?:중략|이하\ ?생략)(?![가-힣])
    | \([^()]{0,20}(?:강조|밑줄|필자|인용자|emphasis|omitted)[^()]{0,20}\)
    | \[[^\[\]]{0,80}\]
    | […⋯‥]+ | (?:\.\ ?){3,} | [·ㆍ]{2,} | [~∼]+
    """,
    re.VERBOSE,
)
_UNSPOKEN = re.compile(
    r"""
      \([\u3400-\u9fff\uf900-\ufaff\ ]{1,20}\)                      # 소정(所定)
    | <(?:개정|신설)[^<>]{0,200}>
    | [①-⑳㉑-㉟㊱-㊿]
    | (?<!\S)(?:\d{1,2}(?:의\d)?|[가나다라마바사아자차카타파하])\.(?=\ [^\d\ ]|\ \d+[^\d.])   # 1. 가.
    """,
    re.VERBOSE,
)
_PUNCTUATION = re.compile(r"(?:[^\w.%]|[_ㆍ]|(?<!\d)\.|\.(?!\d))+")
_DEFINITION = re.compile(r"\(이하[^()]{1,60}\)")
_BRACKETS = re.compile(r"\([^()]{1,200}\)")
_PARTICLE = re.compile(r"(?<=\S)(?:[은는이가을를의도]|에[는서게]?|으?로|[다고며]|[하되][고며여는]|[한된]다)\b")
_SHINGLE = 3


class QuoteComparison(NamedTuple):
    difference: tuple[Difference, ...]
    passage: str
    """The stretch of the source that is most like the quotation."""
    likeness: float
    """The letters that the two share in order, as a part of the longer one's."""


def comparable_letters(text: str) -> str:
    """The letters and figures of `text`, in one spelling."""
    spoken = unicodedata.normalize("NFKC", _UNSPOKEN.sub("", text).replace("ㆍ", " "))
    return _PUNCTUATION.sub("", spoken).casefold().replace("퍼센트", "%").replace("제삼", "제3")


def quotes(quotation: str, source: str) -> bool:
    """Whether the source has the quotation's words, in order and with no unmarked gap.

    A quoter may leave out the source's `(이하 "…"라 한다)`, and may put in a gloss of their own in brackets.
    """
    whole = comparable_letters(source)
    if _in_order(quotation, whole):
        return True
    if "(" not in quotation and "(이하" not in source:
        return False
    unglossed = _BRACKETS.sub(lambda gloss: gloss[0] if _is_own(gloss[0], source) else " … ", quotation)
    return _in_order(unglossed, whole) or _in_order(unglossed, comparable_letters(_DEFINITION.sub("", source)))


def _is_own(bracket: str, source: str) -> bool:
    """Whether a bracket in a quotation is the source's, or a garbled copy of one."""
    words = comparable_letters(bracket)
    theirs = (comparable_letters(each) for each in _BRACKETS.findall(source))
    return any(LCSseq.normalized_similarity(words, each) > 0.6 for each in theirs if each)


def _in_order(quotation: str, folded: str) -> bool:
    position = 0
    for piece in filter(None, map(comparable_letters, _OMISSION.split(quotation))):
        found = folded.find(piece, position)
        # `5년` is no quotation of `15년`.
        while found > 0 and piece[0].isdigit() and folded[found - 1].isdigit():
            found = folded.find(piece, found + 1)
        if found < 0:
            return False
        position = found + len(piece)
    return True


def compare(quotation: str, source: str) -> QuoteComparison:
    """Where a quotation differs from the passage of the source that is most like it."""
    ours = _OMISSION.sub(" … ", quotation).split()
    theirs = _near(ours, source.split())
    runs = list(_runs(ours, theirs))
    passage = " ".join(words for _, words in runs if words)
    letters = comparable_letters(" ".join(ours))
    compared = "".join(comparable_letters(words) for quoted, words in runs if "…" not in quoted)
    likeness = LCSseq.similarity(letters, comparable_letters(passage)) / max(len(letters), len(compared), 1)
    return QuoteComparison(tuple(_joined(runs)), passage, likeness)


def changes_a_word(comparison: QuoteComparison) -> bool:
    """A phrase that is woven into the author's own sentence may bend its particles and endings to fit."""
    runs = (run for run in comparison.difference if run.quoted != run.source)
    return any(
        comparable_letters(_PARTICLE.sub("", run.quoted)) != comparable_letters(_PARTICLE.sub("", run.source))
        for run in runs
    )


def _near(ours: Sequence[str], theirs: Sequence[str]) -> Sequence[str]:
    """The stretch of a long source that shares most with the quotation, found in one pass."""
    width = 3 * len(ours) + 60
    if len(theirs) <= 2 * width:
        return theirs
    letters = comparable_letters(" ".join(ours))
    shingles = {letters[n : n + _SHINGLE] for n in range(len(letters))}
    votes: Counter[int] = Counter()
    for start in range(0, len(theirs), width // 2):
        stretch = comparable_letters(" ".join(theirs[start : start + width]))
        votes[start] = len(shingles & {stretch[n : n + _SHINGLE] for n in range(len(stretch))})
    start = votes.most_common(1)[0][0]
    return theirs[max(0, start - len(ours)) : start + width + len(ours)]


def _runs(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Runs of the quotation's words, each with the source's. What lies before or after the passage is left out."""
    matcher = SequenceMatcher(
        None, [comparable_letters(word) or word for word in ours], list(map(comparable_letters, theirs)), autojunk=False
    )
    steps = matcher.get_opcodes()
    for index, (_, our_start, our_end, start, end) in enumerate(steps):
        quoted, words = " ".join(ours[our_start:our_end]), theirs[start:end]
        if len(steps) > 1 and index == 0:
            words = _about(len(comparable_letters(quoted)), words[::-1])[::-1]
        elif len(steps) > 1 and index == len(steps) - 1:
            words = _about(len(comparable_letters(quoted)), words)
        yield quoted, " ".join(words)


def _about(length: int, words: Sequence[str]) -> Sequence[str]:
    """As many of the first words as come to `length` letters."""
    for count, word in enumerate(words):
        if length <= 0:
            return words[:count]
        length -= len(comparable_letters(word))
    return words


def _joined(runs: Sequence[tuple[str, str]]) -> Iterator[Difference]:
    agreed: list[str] = []
    for quoted, source in runs:
        if comparable_letters(quoted) == comparable_letters(source) or ("…" in quoted and quotes(quoted, source)):
            agreed.append(quoted)
            continue
        yield from _agreement(agreed)
        agreed = []
        yield Difference(quoted=quoted, source=source)
    yield from _agreement(agreed)


def _agreement(runs: Sequence[str]) -> Iterator[Difference]:
    if words := " ".join(filter(None, runs)):
        yield Difference(quoted=words, source=words)
