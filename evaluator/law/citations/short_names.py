"""Working out which law a short name (약칭) stands for, where no list has it."""

from collections.abc import Callable, Iterable

from evaluator.law.citations.text import fold, key, pattern

_SHORT = pattern(r"(?P<stem> [가-힣]{2,12}? ) (?: 특별법 | 특례법 | 특조법 | 법 ) (?P<decree> 시행령 | 시행규칙 )?")
# Only a long name is ever shortened. 증권거래법 is a law of its own, and no short name for 증권거래세법.
_LONG = pattern(
    r"(?P<subject> .+? ) (?: 등? (?: 에관한 | [을를]위한 ) .{0,6} (?: 법률 | 법 ) | 특별법 | 특례법 | 특별조치법 )"
)
_BETWEEN_WORDS = pattern(r"(?: 의 | [와과] | 에 | 에서의 | [을를] )? (?: \s+ | · | $ )")
_GRAMMAR = frozenset(("및", "등", "관한", "대한", "위한", "법률", "특별법", "특례법", "특별조치법", ""))
_LEAST_OF_A_PHRASE = 4


def full_name(short: str, names: Iterable[str]) -> str | None:
    """The one Act among `names` that `short` fits, or its decree. None where none fits, or several do."""
    parts = _SHORT.fullmatch(key(fold(short)))
    if parts is None:
        return None
    stem = parts["stem"]
    near = (name for name in names if stem[0] in name and stem[-1] in name and set(stem) <= set(name))
    subjects = {name: _words(name) for name in near if _LONG.fullmatch(key(fold(name)))}
    ways: tuple[Callable[[str, list[str]], bool], ...] = (_is_a_phrase_of, _is_words_of, _is_initials_of)
    for fits in ways:
        if fitting := [name for name, words in subjects.items() if fits(stem, words)]:
            return " ".join(filter(None, (fitting[0], parts["decree"]))) if len(fitting) == 1 else None
    return None


def _words(name: str) -> list[str]:
    return [word for word in _BETWEEN_WORDS.split(fold(name)) if word not in _GRAMMAR]


def _is_a_phrase_of(stem: str, words: list[str]) -> bool:
    """지배구조법, of 금융회사의 지배구조에 관한 법률."""
    starts = ("".join(words[first:]) for first in range(len(words)))
    return len(stem) >= _LEAST_OF_A_PHRASE and any(rest.startswith(stem) for rest in starts)


def _is_words_of(stem: str, words: list[str]) -> bool:
    """채권추심법, of 채권의 공정한 추심에 관한 법률: the first word, and then some of the others."""
    if len(stem) < _LEAST_OF_A_PHRASE or not words or not stem.startswith(words[0][:2]):
        return False
    rest = stem
    for word in words:
        taken = next((size for size in range(len(word), 1, -1) if rest.startswith(word[:size])), 0)
        rest = rest[taken:]
    return not rest


def _is_initials_of(stem: str, words: list[str]) -> bool:
    """금산법, of 금융산업의 …: the first syllables of the opening words, most of which have two."""
    return "".join(word[::2] for word in words).startswith(stem)
