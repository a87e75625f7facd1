"""Automatic numbering: the labels that Word and Hangul print but do not store."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from evaluator.documents.markers import SYLLABLES

BULLET = "•"
_ROMAN_DIGITS = (("", "X", "XX", "XXX"), ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"))
_LATIN = "abcdefghijklmnopqrstuvwxyz"
_SLOT = re.compile(r"[%^](\d)")


def _roman(number: int) -> str:
    return _ROMAN_DIGITS[0][number // 10] + _ROMAN_DIGITS[1][number % 10] if 0 < number < 40 else str(number)


def _cycling(signs: str) -> Callable[[int], str]:
    return lambda number: signs[(number - 1) % len(signs)]


def _up_to(signs: str) -> Callable[[int], str]:
    return lambda number: signs[number - 1] if 0 < number <= len(signs) else str(number)


# Word's name for each form, then Hangul's. Any other form is shown in digits.
_FORMS: dict[tuple[str, str], Callable[[int], str]] = {
    ("upperRoman", "ROMAN_CAPITAL"): _roman,
    ("lowerRoman", "ROMAN_SMALL"): lambda number: _roman(number).lower(),
    ("upperLetter", "LATIN_CAPITAL"): _cycling(_LATIN.upper()),
    ("lowerLetter", "LATIN_SMALL"): _cycling(_LATIN),
    ("ganada", "HANGUL_SYLLABLE"): _cycling(SYLLABLES),
    ("chosung", "HANGUL_JAMO"): _cycling("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
    ("decimalEnclosedCircle", "CIRCLED_DIGIT"): _up_to("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"),
    ("koreanDigital", "HANGUL_PHONETIC"): _up_to("일이삼사오육칠팔구"),
    ("ideographDigital", "IDEOGRAPH"): _up_to("一二三四五六七八九"),
    ("", "CIRCLED_HANGUL_SYLLABLE"): _cycling("㉮㉯㉰㉱㉲㉳㉴㉵㉶㉷㉸㉹㉺㉻"),
    ("decimalZero", ""): "{:02}".format,
    ("none", ""): lambda _: "",
}
_WRITERS = {name: write for names, write in _FORMS.items() for name in names if name}


class Level(NamedTuple):
    template: str = ""
    """`%1.%2` in Word and `^1.^2` in Hangul: the counts of the first and second levels."""
    form: str = ""
    start: int = 1


class Count:
    """The running numbers of one list."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}

    def restart(self, depth: int) -> None:
        self._numbers = {above: number for above, number in self._numbers.items() if above < depth}

    def label(self, levels: Mapping[int, Level], depth: int) -> str:
        """Count one more paragraph at `depth`, from 0, and write its label."""
        level = levels.get(depth, Level())
        if level.form == "bullet":
            return BULLET
        self.restart(depth + 1)
        self._numbers[depth] = self._numbers.get(depth, level.start - 1) + 1

        def written(slot: re.Match[str]) -> str:
            shown = levels.get(int(slot[1]) - 1, Level())
            return _WRITERS.get(shown.form, str)(self._numbers.setdefault(int(slot[1]) - 1, shown.start))

        return _SLOT.sub(written, level.template[:40])
