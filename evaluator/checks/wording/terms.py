"""The terms of a provision: those that a lexicon knows, and its own nouns, noun phrases and figures."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from evaluator.checks.wording.analysis import Phrase
from evaluator.checks.wording.lexicon import Lexicon, letters
from evaluator.checks.wording.morphology import VERB, Word, WordKind

_PARTY = re.compile(r".*[자인]|법원|회사|이사|주주|사원|조합원|사업주|원고|피고")


class Term(NamedTuple):
    folded: str
    sentence: Phrase
    first: int
    last: int
    """Its first and last word in the sentence."""
    known: bool = False

    def __str__(self) -> str:
        """As the source writes it, less the particle that follows."""
        written = self.sentence.written(self.first, self.last)
        if written.isascii():
            return written
        return next(
            (written[:end] for end in range(len(self.folded), len(written)) if letters(written[:end]) == self.folded),
            written,
        )

    def is_form_of(self, listed: str) -> bool:
        """통상임금 is a kind of 임금. An English term is held without its ending."""
        return self.folded.endswith(listed) or (self.known and listed.isascii() and listed.startswith(self.folded))

    def stands_in(self, folded: str) -> bool:
        if self.folded[0].isdigit():
            return re.search(rf"(?<![\d.]){re.escape(self.folded)}", folded) is not None
        if (opposite := f"피{self.folded}") in folded and is_party(self.folded):  # 피보험자 is not the 보험자.
            return folded.count(self.folded) > folded.count(opposite)
        return self.folded in folded


def is_party(stem: str) -> bool:
    """채무자 and 임차인, whose possessive is grammar and no part of a term."""
    return _PARTY.fullmatch(stem) is not None


class Terms:
    """The terms of some sentences. Most answers copy most sentences, so a sentence's are found only when asked for."""

    def __init__(self, sentences: Iterable[Phrase], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._found: dict[Phrase, list[Term] | None] = dict.fromkeys(sentences)

    def __iter__(self) -> Iterator[Term]:
        return (term for sentence in self._found for term in self.of(sentence))

    def of(self, sentence: Phrase) -> list[Term]:
        found = self._found.get(sentence, [])
        if found is None:
            found = self._found[sentence] = _find(sentence, self.lexicon)
        return found

    def absent_from(self, folded: str) -> list[Term]:
        changed = [sentence for sentence in self._found if not sentence.copied_in(folded)]
        return [term for sentence in changed for term in self.of(sentence) if not term.stands_in(folded)]


def _find(sentence: Phrase, lexicon: Lexicon) -> list[Term]:
    """Every occurrence, in order. Of two that start at one word, the longer comes first."""
    found = {(term.first, -term.last): term for term in (*_own(sentence), *_known(sentence, lexicon))}
    return [found[place] for place in sorted(found)]


def _own(sentence: Phrase) -> Iterator[Term]:
    before: Word | None = None
    for index, word in enumerate(sentence.words):
        if word.kind is not WordKind.OTHER:
            yield Term(word.stem, sentence, index, index)
            if (
                before
                and before.ending == "의"
                and before.kind is word.kind is WordKind.TERM
                and not is_party(before.stem)
            ):
                yield Term(before.form + word.stem, sentence, index - 1, index)
        before = word


def _known(sentence: Phrase, lexicon: Lexicon) -> Iterator[Term]:
    """A known term counts where it is whole words, or whole but for the last one's ending."""
    offsets = sentence.offsets()
    for start, end in lexicon.terms_in(sentence.folded):
        first, last = bisect_right(offsets, start) - 1, bisect_right(offsets, end - 1) - 1
        word = sentence.words[last]
        if offsets[first] == start and end - offsets[last] >= len(word.stem):
            length = offsets[last] + len(word.stem) if word.form.isascii() or word.ending == VERB else end
            yield Term(sentence.folded[start:length], sentence, first, last, known=True)
