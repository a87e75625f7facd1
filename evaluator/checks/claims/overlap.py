"""How much of a claim's subject matter a text shares, from 0 to 1.

A claim's terms are the Hangul bigrams of its nouns, weighted by how rare they are in legal writing. Everyday words
count as the legal words that they stand for. Overlap cannot see a negation, so it says only what a text is about.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from evaluator.checks.claims.model import AuthorityPassage
from evaluator.checks.wording.lexicon import parse_entries
from evaluator.checks.wording.morphology import WordKind, analyse

RAREST = 7.0
"""The weight of a bigram that `weights.tsv` does not list. A weight is −ln of the share of passages with the bigram."""

_WORD = re.compile(r"[가-힣]+|[A-Za-z]+|\d[\d,.]*[가-힣%]*")
_HANGUL = re.compile(r"[가-힣]+")
# Words for the act of citing and for the parties, which no authority would share.
_OF_THE_OPINION = re.compile(
    "대법원|판례|판시|판단|법리|입장|태도|귀사|귀하|의뢰인|당사|본건|사안|사건|원고|피고|검토|의견|질의|참조|일단"
    "|원칙적|가능성|관련|경우|여부|해당|우리|현행|개정|조문|법률|법령|법상"
)
_LOOSE_WEIGHT = 0.6
_OTHER_WEIGHT = 0.25
_STRADDLING_WEIGHT = 0.4
_SECOND_PASSAGE_ADDS = 0.1
_AS_GOOD = 0.85


class ClaimTerm(NamedTuple):
    spellings: tuple[str, ...]
    """A text has the term if it has any of these."""
    weight: float

    @property
    def is_a_figure(self) -> bool:
        return self.spellings[0][0].isdigit()


class ClaimTerms:
    def __init__(self, text: str) -> None:
        self.text, self.terms = text, _terms(text)
        self._spellings = [(spelling, index) for index, term in enumerate(self.terms) for spelling in term.spellings]
        self.weight = sum(term.weight for term in self.terms)

    def found(self, text: str) -> frozenset[int]:
        """The indexes of the terms that `text` has."""
        text = text.lower()
        return frozenset([index for spelling, index in self._spellings if spelling in text])

    def share(self, found: Iterable[int]) -> float:
        return sum([self.terms[index].weight for index in sorted(found)]) / self.weight if self.weight else 0.0

    def fit(self, text: str) -> float:
        return self.share(self.found(text))

    def fits(self, titles: Sequence[str]) -> Counter[int]:
        """The weight that each of many short texts shares, by its index. One pass for each term."""
        joined = "\n".join(titles)
        starts = list(accumulate((len(title) + 1 for title in titles), initial=0))
        weights: Counter[int] = Counter()
        for term in self.terms:
            places = (at for spelling in term.spellings for at in _places(spelling, joined))
            weights.update(
                dict.fromkeys(sorted({bisect_right(starts, at) - 1 for at in places}), round(10 * term.weight))
            )
        return weights


def _places(word: str, text: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        yield at
        at = text.find(word, at + 1)


class PassageFit(NamedTuple):
    passages: tuple[AuthorityPassage, ...]
    """The best passage, and a second where the claim draws on two or fits two alike; in the authority's order."""
    best: float
    """The share of the claim that the best passage has."""
    together: float


def best_passages(terms: ClaimTerms, passages: Sequence[AuthorityPassage], title: str = "") -> PassageFit:
    """An article's title counts as part of each of its passages."""
    if not passages:
        return PassageFit((), 0.0, 0.0)
    titled = terms.found(title)
    found = [terms.found(passage.whole) | titled for passage in passages]
    order = range(len(passages))
    shares = [terms.share(each) for each in found]
    scores = [shares[n] * passages[n].preference - len(passages[n].whole) / 10000 for n in order]
    first = max(order, key=scores.__getitem__)
    adds = [terms.share(found[n] - found[first]) * passages[n].preference for n in order]
    second = max(order, key=adds.__getitem__)
    if adds[second] < _SECOND_PASSAGE_ADDS:
        alike = [n for n in order if n != first and passages[n].preference == passages[first].preference]
        figured = [n for n in alike if any(terms.terms[at].is_a_figure for at in found[n] - found[first])]
        close = [n for n in alike if scores[n] >= _AS_GOOD * scores[first] > 0]
        second = max(figured or close, key=scores.__getitem__, default=first)
    together = terms.share(found[first] | found[second])
    return PassageFit(tuple(passages[n] for n in sorted({first, second})), max(shares), together)


def bigrams(word: str) -> list[str]:
    return [word[at : at + 2] for at in range(len(word) - 1)]


def _terms(text: str) -> list[ClaimTerm]:
    synonyms = dict(_synonyms_in(text))
    weights: dict[tuple[str, ...], float] = {}
    for match in _WORD.finditer(text):
        for spellings, weight in _word_terms(match[0], synonyms.get(match.start(), ())):
            weights[spellings] = max(weight, weights.get(spellings, 0))
    return [ClaimTerm(*each) for each in weights.items()]


def _word_terms(written: str, synonyms: tuple[str, ...]) -> Iterator[ClaimTerm]:
    word = analyse(written)
    if _OF_THE_OPINION.fullmatch(word.stem):
        return
    if not _HANGUL.fullmatch(written):
        if word.kind is not WordKind.OTHER:
            yield ClaimTerm(_spellings(word.stem.rstrip("·")), RAREST / 2)
        return
    pairs = bigrams(word.stem)
    if synonyms:
        own = pairs[:1] if word.kind is WordKind.TERM else []
        weight = min(_weight(synonyms[0][:2]), RAREST / 1.5) * (1 if own else _LOOSE_WEIGHT)
        yield ClaimTerm(tuple(dict.fromkeys((*own, *synonyms))), weight)
        pairs = pairs[1:] if own else []
    scale = len(pairs) ** -0.3 * (1 if word.kind is WordKind.TERM else _OTHER_WEIGHT) if pairs else 0
    for pair in pairs:
        # A compound is mostly of two-syllable nouns: 권리남용 says 권리 and 남용, and 리남 is rare only by accident.
        straddles = len(word.stem) % 2 == 0 and word.stem.index(pair) % 2 == 1
        yield ClaimTerm((pair,), _weight(pair) * scale * (_STRADDLING_WEIGHT if straddles else 1))


def _spellings(figure: str) -> tuple[str, ...]:
    """Older Acts write 6월 for 6개월, and 6분 or 100분의 6 for 6%."""
    number = figure.removesuffix("개월").removesuffix("%")
    if figure.endswith("개월"):
        return figure, f"{number}월"
    return (figure, f"분의 {number}", f"{number}퍼센트", f"연 {number}분") if figure.endswith("%") else (figure,)


def _weight(bigram: str) -> float:
    return _weights().get(bigram, RAREST)


def _synonyms_in(text: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Where each listed expression opens a word, with the legal words for it. The longest at a place comes last."""
    finder, expressions = _synonyms()
    for index, start, end in sorted(finder.find_matches_as_indexes(text, overlapping=True), key=lambda each: each[2]):
        if start and text[start - 1].isalnum():
            continue
        word = _WORD.match(text, start)
        noun = (word is not None and analyse(word[0]).stem == text[start:end]) or _is_noun_here(text, end)
        if legal := tuple(each for whole_noun, terms in expressions[index] if noun or not whole_noun for each in terms):
            yield start, legal


def _is_noun_here(text: str, end: int) -> bool:
    return re.match(r"(?:[은는이가을를의에도만로과와]|으로|에서)?(?!\w)", text[end : end + 3]) is not None


@cache
def _synonyms() -> tuple[AhoCorasick, list[list[tuple[bool, tuple[str, ...]]]]]:
    meanings: dict[str, list[tuple[bool, tuple[str, ...]]]] = {}
    for line in _shipped("synonyms.txt").splitlines():
        entries = list(parse_entries(line))
        legal = tuple(entry.term for entry in entries)
        for expression in (*legal, *(entries[0].paraphrases if entries else ())):
            meanings.setdefault(expression.rstrip("$"), []).append((expression.endswith("$"), legal))
    return AhoCorasick(list(meanings)), list(meanings.values())


@cache
def _weights() -> dict[str, float]:
    rows = (line.split("\t") for line in _shipped("weights.tsv").splitlines() if not line.startswith("#"))
    return {bigram: float(weight) for weight, listed in rows for bigram in listed.split()}


def _shipped(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
