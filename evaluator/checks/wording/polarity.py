"""Where a sentence follows one of its source word by word, but loses a negation, adds one or swaps an opposite."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from evaluator.checks.wording.analysis import Phrase
from evaluator.checks.wording.morphology import Word, WordKind, everyday_words, is_sino_korean, open_syllable

# A word that starts with the right side is the left side's negation.
OPPOSITES = {
    "높": "낮",
    "많": "적은 적을 적으 적다 적게",
    "큰 크다 크거 클": "작은 작다 작거 작을",
    "긴 길다": "짧",
    "무거 무겁": "가벼 가볍",
    "빠른 빠르": "늦은 느린",
    "먼저": "나중",
    "늘 증가 증액": "줄이 줄일 줄인 감소 감액",
    "연장": "단축",
    "가중": "감경",
    "가산 더하 더한": "공제 빼 뺀",
    "포함": "제외",
    "이상 초과": "이하 미만",
    "이전 전에 전까지": "이후 후에 뒤에",
    "최고 최대 최장": "최저 최소 최단",
    "상위 상급 선순위": "하위 하급 후순위",
    "유리": "불리",
    "유효": "무효",
    "적법": "위법 부적법",
    "정당": "부당",
    "선의": "악의",
    "허용": "금지",
    "같은 같다": "다른 다르다",
    "전부": "일부",
    "higher more greater longer": "lower less fewer shorter",
    "before earlier": "after later",
    "maximum": "minimum",
    "includ": "exclud",
    "valid": "invalid void",
    "lawful": "unlawful",
    "with": "without",
}
_SIDES = {
    word: (left.split()[0], negative)
    for left, right in OPPOSITES.items()
    for negative, words in ((False, left), (True, right))
    for word in words.split()
}
_OPPOSITE = re.compile("|".join(sorted((f"{word}$" if word == "with" else word for word in _SIDES), key=len)[::-1]))
_DENIES = re.compile(r"없|못|아[니닌닙님닐]|안$")
_AUXILIARY = re.compile(
    r"(?:수[는도가]?|것[이은]?|있\w*|[하한할합해함되된될됩됨](?:[다고며는지여어면야니게도만으로라서]|니다){0,4})$"
)
_DENIES_THE_NEXT = re.compile(r"(?:not|no|never|cannot)$")
_NEGATIVE_PREFIX = re.compile(r"[불미비무](?=..)|부(?=[적정동존작])|un(?=.{5})|non")
_SAME_WORD = {"경우": "때", "때로": "때", "미치": "미", "미친": "미", "미칩": "미", "미칠": "미"}
_WITHOUT = re.compile(r"(.+)없[이는]$")


class Reversal(NamedTuple):
    start: int
    end: int
    """The span of `stated` in the statement."""
    stated: str
    source: str


class FollowedSentence(NamedTuple):
    original: Phrase
    followed: float
    """The share of the statement's words that follow the original's, in order."""
    kept: float
    """The share of the original's words that the statement has."""
    inner: list[Reversal]
    """In a condition, or in any clause but the last."""
    last: Reversal | None
    """Of the original's last verb."""

    @property
    def is_a_converse(self) -> bool:
        """`…하면 할 수 있다` as `…하지 않으면 할 수 없다`, which a faithful reader may infer."""
        return bool(self.inner and self.last)


class _PolarWord(NamedTuple):
    """A word with the auxiliaries that affirm or deny it."""

    key: str
    negative: bool
    first: int
    last: int


class SourceSentences:
    def __init__(self, sentences: Sequence[Phrase]) -> None:
        self._sentences = sentences
        self._slots: dict[int, list[_PolarWord]] = {}

    def followed_by(self, said: Phrase) -> FollowedSentence | None:
        """The sentence that `said` follows most closely, if they share three words in order."""
        nearest = sorted(
            range(len(self._sentences)), key=lambda n: -LCSseq.similarity(self._sentences[n].stems, said.stems)
        )
        ours = list(_slots(said))
        found = (self._compare(index, said, ours) for index in nearest[:3])
        return max(
            filter(None, found),
            key=lambda each: (each.followed, not (each.inner or each.last), each.kept),
            default=None,
        )

    def _compare(self, index: int, said: Phrase, ours: Sequence[_PolarWord]) -> FollowedSentence | None:
        original = self._sentences[index]
        theirs = self._slots.get(index) or self._slots.setdefault(index, list(_slots(original)))
        blocks = LCSseq.editops([each.key for each in theirs], [each.key for each in ours]).as_matching_blocks()
        shared = sum(block.size for block in blocks)
        if shared < 3:
            return None
        inner, last = [], None
        # A word plays the same part only if the next one matches too, or it ends a run and the original.
        runs = ((block, n) for block in blocks if block.size > 1 for n in range(block.size))
        for a, b in ((run.a + n, run.b + n) for run, n in runs if n + 1 < run.size or run.a + n + 1 == len(theirs)):
            if theirs[a].negative != ours[b].negative:
                start, end = said.span(ours[b].first, ours[b].last)
                reversal = Reversal(start, end, said.text[start:end], original.written(theirs[a].first, theirs[a].last))
                if a == len(theirs) - 1:
                    last = reversal
                elif not (shared < 0.6 * len(ours) and self._has(said, ours[b], ours[b + 1])):
                    inner.append(reversal)
        return FollowedSentence(original, shared / len(ours), shared / len(theirs), inner, last)

    def _has(self, said: Phrase, slot: _PolarWord, following: _PolarWord) -> bool:
        """Whether the source has these very words elsewhere, as where several items were run into one sentence."""
        words = "".join(word.form for word in said.words[slot.first : following.last + 1])
        return any(words in sentence.folded for sentence in self._sentences)


def polarities(sentence: Phrase) -> list[tuple[str, bool]]:
    """Each word with its auxiliaries, and whether it is denied or is the negative one of two opposites."""
    return [(sentence.written(slot.first, slot.last), slot.negative) for slot in _slots(sentence)]


def _slots(sentence: Phrase) -> Iterator[_PolarWord]:
    slot, pending = None, None
    for index, word in enumerate(sentence.words):
        denies = _DENIES.match(word.form) is not None
        if _DENIES_THE_NEXT.match(word.form):
            pending = index
        elif slot and (denies or _AUXILIARY.match(word.form)):
            slot = slot._replace(negative=slot.negative != denies, last=index)
        else:
            if slot:
                yield slot
            key, negative = _key(word)
            slot, pending = (
                _PolarWord(key, negative != (pending is not None), index if pending is None else pending, index),
                None,
            )
    if slot:
        yield slot


def _key(word: Word) -> tuple[str, bool]:
    """The same for a word in every conjugation and for its opposite, with whether it is the negative one."""
    glued = "지아니" in word.form or "지못" in word.form or "수없" in word.form or _WITHOUT.match(word.form) is not None
    if word.form[:2] in _SAME_WORD:
        return _SAME_WORD[word.form[:2]], glued
    if opposite := _OPPOSITE.match(word.form):
        key, negative = _SIDES[opposite[0]]
        return key, negative != glued
    unsplit = word.stem == word.form and not (is_sino_korean(word.form) and word.form in everyday_words())
    if word.kind is WordKind.OTHER and not word.form.isascii() and (unsplit or len(word.stem) == 1):
        return open_syllable(word.form[0]), glued
    prefix = _NEGATIVE_PREFIX.match(word.stem)
    return word.stem[prefix.end() if prefix else 0 :], glued != bool(prefix)
