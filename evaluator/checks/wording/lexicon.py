"""Known terms of art: the product's glossary, a firm's own list, and a library's titles and defined terms."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

_NOT_A_LETTER = re.compile(r"\([\u4e00-\u9fff\uf900-\ufaff]+\)|[\W_ㆍ]")


class LexiconEntry(NamedTuple):
    term: str
    paraphrases: tuple[str, ...] = ()


def letters(text: str) -> str:
    """`text` as terms are compared: without spacing, punctuation, case, or Chinese characters in brackets."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFC", text)).casefold()


def parse_entries(text: str) -> Iterator[LexiconEntry]:
    """A term a line, or `term = paraphrase, paraphrase`. A tab or a colon does as well as the equals sign."""
    for line in unicodedata.normalize("NFC", text).splitlines():
        terms, *paraphrases = re.split(r"[=\t:→]|->", line.partition("#")[0].strip(), maxsplit=1)
        for term in split_list(terms):
            yield LexiconEntry(term, split_list("".join(paraphrases)))


def split_list(text: str) -> tuple[str, ...]:
    return tuple(part.strip(" \"'“”‘’-*•\u00a0\u3000") for part in re.split(r"[,;|\t\n]", text) if letters(part))


def shipped_text(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class Lexicon:
    """Finds terms and their paraphrases in text that `letters` has folded."""

    def __init__(self, entries: Iterable[LexiconEntry]) -> None:
        self.entries = tuple(entries)
        self.terms = frozenset(letters(entry.term) for entry in self.entries) - {""}
        self._stands_for: dict[str, list[str]] = {}
        for entry in self.entries:
            for paraphrase in filter(None, map(letters, entry.paraphrases)):
                self._stands_for.setdefault(paraphrase, []).append(letters(entry.term))
        self._terms = AhoCorasick(sorted(self.terms))
        self._paraphrases = AhoCorasick(list(self._stands_for))

    def terms_in(self, folded: str) -> list[tuple[int, int]]:
        return [(start, end) for _, start, end in self._terms.find_matches_as_indexes(folded, overlapping=True)]

    def paraphrases_in(self, folded: str) -> list[tuple[int, int, list[str]]]:
        """Each paraphrase's span, the longest first, with the terms that it may stand for."""
        found = self._paraphrases.find_matches_as_indexes(folded, overlapping=True)
        found.sort(key=lambda match: match[1] - match[2])
        return [(start, end, self._stands_for[folded[start:end]]) for _, start, end in found]


@cache
def glossary() -> Lexicon:
    return Lexicon(parse_entries(shipped_text("glossary.txt")))
