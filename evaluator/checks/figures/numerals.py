"""Numbers in digits, in Korean units (1억 5,000만, 일억오천만), in Hanja (參阡伍百萬) and in English words."""

import re
from fractions import Fraction

_SYLLABLES = ("일一壹壱", "이二貳貮弐", "삼三參叁参", "사四肆", "오五伍", "육륙六陸", "칠七柒", "팔八捌", "구九玖")
_KOREAN_DIGITS = {word: n for n, words in enumerate(_SYLLABLES, 1) for word in words}
_HANJA_UNITS = dict(zip("十拾百佰千阡仟萬万億兆", "십십백백천천천만만억조", strict=True))
_IN_HANGUL = str.maketrans(_HANJA_UNITS)
NUMERALS = "".join([*_KOREAN_DIGITS, *_HANJA_UNITS, *"십백천만"])
"""The letters that a number in Korean or Hanja words can start with."""
_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_ENGLISH_DIGITS = {
    **{word: n for n, word in enumerate(f"{_ONES} seventeen eighteen nineteen".split(), 1)},
    **{word: 10 * n for n, word in enumerate(("twenty", "thirty", "forty", "fifty"), 2)},
    **{word: 10 * n for n, word in enumerate(("sixty", "seventy", "eighty", "ninety"), 6)},
}
_WORDS = _KOREAN_DIGITS | _ENGLISH_DIGITS
_SMALL_UNITS = {"십": 10, "백": 100, "천": 1000, "hundred": 100}
_LARGE_UNITS = {
    "만": 10**4,
    "억": 10**8,
    "조": 10**12,
    **dict.fromkeys(("thousand", "k"), 10**3),
    **dict.fromkeys(("million", "mn", "mm", "m"), 10**6),
    **dict.fromkeys(("billion", "bn", "b"), 10**9),
    "trillion": 10**12,
}

# Every repeat is bounded, so a match costs the same wherever it is tried.
DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,18})(?:\.\d{1,12})?(?!\d|,\d{3})"
# 조 is also "article": it is a trillion only before 억 or a currency.
_UNIT = r"(?:[십백천]?[ ]?(?:[만억]|조(?=[ ]?(?:원|달러|[\d,천백 ]{1,8}억)))|[십백천])"
IN_UNITS = rf"{DIGITS}[ ]?{_UNIT}(?:[ ]?{DIGITS}[ ]?{_UNIT}){{0,7}}"
_SYLLABLE = f"[{''.join(_KOREAN_DIGITS)}]"
KOREAN_WORDS = (
    rf"(?:{_SYLLABLE}?[십백천만억조{''.join(_HANJA_UNITS)}](?:(?<=[백천만억조萬億])[ ])?){{1,16}}{_SYLLABLE}?"
)
_SMALL = "|".join(sorted(_ENGLISH_DIGITS, key=len, reverse=True))
SCALE = "(?:thousand|million|billion|trillion)"
ENGLISH_WORDS = rf"(?:{_SMALL})\b(?:(?:[ -]|(?<=dred|sand)[ ]and[ ])(?:{_SMALL}|hundred|{SCALE})\b){{0,12}}"

_PART = re.compile(r"\d[\d,]*(?:\.\d+)?|[a-z]+|\S")


def read_number(text: str) -> tuple[Fraction, Fraction]:
    """The value of a number that one of the patterns above matched, and the worth of its last place."""
    if text.isdecimal():
        return Fraction(int(text)), Fraction(1)
    total = group = current = Fraction(0)
    step = Fraction(1)
    for part in _PART.findall(text.lower().translate(_IN_HANGUL)):
        if part in _SMALL_UNITS:
            step = (step if current else Fraction(1)) * _SMALL_UNITS[part]
            group, current = group + (current or 1) * _SMALL_UNITS[part], Fraction(0)
        elif part in _LARGE_UNITS:
            step *= _LARGE_UNITS[part]
            total, group, current = total + (group + current or 1) * _LARGE_UNITS[part], Fraction(0), Fraction(0)
        elif part in _WORDS:
            current, step = current + _WORDS[part], Fraction(1)
        elif part[0].isdecimal():
            whole, _, decimals = part.replace(",", "").partition(".")
            step = Fraction(1, 10 ** len(decimals))
            current = int(whole + decimals) * step
    return total + group + current, step
