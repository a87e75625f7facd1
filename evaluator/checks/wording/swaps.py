"""Terms of a provision that a statement of it replaces with other words."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from evaluator.checks.wording.analysis import AnalysedText, OpinionWords, Phrase, read_provision
from evaluator.checks.wording.lexicon import glossary
from evaluator.checks.wording.morphology import VERB, Word, WordKind
from evaluator.checks.wording.terms import Term, Terms, is_party

_LONGEST_SWAP = 6
"""Words. A longer stretch that differs is another thought, not another name for the same thing."""
_PARTY_TO_THE_CASE = re.compile(
    r"(?:귀하|귀사|당사|의뢰인|질의자|질문자|고객|당신|원고|피고|상대방|[갑을병甲乙丙a-d])(?:님|씨|회?사)?|you|your|we"
)
_VAGUE_NOUN = re.compile(r"사람|이|분|곳|데|쪽|돈|값|빚|몫|일|짓|것|종이|.*[하되치기내리주우누꾸받갚넣]기")
_ARTICLES = ("a", "an", "the")
_MAKES_ANOTHER_NOUN = frozenset("자인권액금물서죄범료세성력")
"""채권자 is not 채권 with a particle."""


class Swap(NamedTuple):
    term: str
    """As the source writes it."""
    paraphrase: str
    start: int
    end: int
    """The paraphrase's span in the statement."""


class Replacement(NamedTuple):
    term: Term
    sentence: Phrase
    first: int
    last: int
    """The words of the statement's sentence that stand in the term's place."""

    def swap(self) -> Swap:
        start, end = self.sentence.span(self.first, self.last)
        return Swap(str(self.term), self.sentence.text[start:end], start, end)


def sure_swaps(source: str, statement: str, opinion: OpinionWords) -> list[Swap]:
    """For `check`: terms of art that the statement replaces with lay words, and that the opinion never uses."""
    provision, said = read_provision(source), AnalysedText(statement)
    terms = Terms(provision.sentences, glossary())
    replaced = replaced_in_place(provision.sentences, terms, said)
    in_place = (each for each in replaced if _is_lay(each) or _is_a_description(each))
    found = distinct([*known_paraphrases(provision.folded, terms, said), *in_place])
    whole = (said.folded, opinion.letters) if found else ()
    return [each.swap() for each in found if not any(map(each.term.stands_in, whole))]


def distinct(found: Sequence[Replacement]) -> list[Replacement]:
    """The first for each term and for each stretch of the statement."""
    kept: dict[str, Replacement] = {}
    taken: set[tuple[Phrase, int]] = set()
    for each in found:
        words = {(each.sentence, word) for word in range(each.first, each.last + 1)}
        if each.term.folded not in kept and not words & taken:
            kept[each.term.folded] = each
            taken |= words
    return list(kept.values())


def known_paraphrases(source: str, terms: Terms, said: AnalysedText) -> Iterator[Replacement]:
    """Listed paraphrases that the folded source does not itself use. In a sentence with its term, one is a gloss."""
    for sentence in said.sentences:
        found = terms.lexicon.paraphrases_in(sentence.folded)
        offsets = sentence.offsets() if found else []
        for start, end, meant in found:
            first, last = bisect_right(offsets, start) - 1, bisect_right(offsets, end - 1) - 1
            inside_a_noun = sentence.words[last].kind is WordKind.TERM and end - offsets[last] < len(
                sentence.stems[last]
            )
            if offsets[first] != start or inside_a_noun or sentence.folded[start:end] in source:
                continue
            if not any(term in sentence.folded for term in meant):
                replaced = (term for term in terms if any(map(term.is_form_of, meant)))
                yield from (Replacement(term, sentence, first, last) for term in islice(replaced, 1))


def replaced_in_place(source: Sequence[Phrase], terms: Terms, said: AnalysedText) -> Iterator[Replacement]:
    """Where a sentence follows one of the source's word by word, whatever it has in a term's place. Needs no list."""
    originals, folded = [sentence.stems for sentence in source], "".join([sentence.folded for sentence in source])
    stems = set().union(*originals)
    for sentence in said.sentences if source else ():
        if sentence.copied_in(folded):
            continue
        original = source[process.extractOne(sentence.stems, originals, scorer=LCSseq.normalized_similarity)[2]]
        for gap, filler in _differences(original, sentence):
            words = sentence.words[filler.start : filler.stop]
            foreign = _describes(words) or not any(word.kind is WordKind.TERM and word.stem in stems for word in words)
            touched = [term for term in terms.of(original) if term.first < gap.stop and term.last >= gap.start]
            for term in sorted(touched, key=lambda term: (not term.known, term.first - term.last)):
                if _replaces(term, gap, sentence, filler, foreign):
                    yield Replacement(term, sentence, filler[0], filler[-1])
                    break
        if len(set(original.stems).intersection(sentence.stems)) > 1:
            yield from _rejoined(terms.of(original), sentence)


def _rejoined(terms: Sequence[Term], sentence: Phrase) -> Iterator[Replacement]:
    """A known phrase whose words are kept, but joined otherwise: 기한 이익 or 기한에 관한 이익 for 기한의 이익."""
    for term in terms:
        if term.known and term.last > term.first and not term.stands_in(sentence.folded):
            wanted = term.sentence.stems[term.first : term.last + 1]
            for first in (at for at, stem in enumerate(sentence.stems) if stem == wanted[0]):
                near = sentence.stems[first : first + len(wanted) + 1]
                if LCSseq.similarity(wanted, near) == len(wanted):
                    last = first + near.index(wanted[-1], 1)
                    if sentence.words[last].ending != VERB:
                        yield Replacement(term, sentence, first, last)


def _differences(original: Phrase, sentence: Phrase) -> Iterator[tuple[range, range]]:
    """The words of the original and those in their place, if the sentence keeps at least half of the original."""
    kept = LCSseq.similarity(original.stems, sentence.stems)
    if kept in (0, 1, len(original.stems)) or 2 * kept < min(len(original.stems), max(len(sentence.stems), 8)):
        return
    blocks = LCSseq.editops(original.stems, sentence.stems).as_matching_blocks()
    for (a, b, size), (next_a, next_b, _) in pairwise([(0, 0, 0), *((each.a, each.b, each.size) for each in blocks)]):
        gap, filler = range(a + size, next_a), range(b + size, next_b)
        if 0 < len(gap) <= _LONGEST_SWAP and filler:
            if gap.start == 0:
                filler = filler[-len(gap) - 2 :]
            if len(filler) <= _LONGEST_SWAP:
                yield gap, filler


def _replaces(term: Term, gap: range, sentence: Phrase, filler: range, foreign: bool) -> bool:
    """Whether the filler names the same thing, or the sentence was only shortened or put in another order.

    It is `foreign` if it is a description or has none of the source's terms. It is in the same role if it ends in the
    same particle.
    """
    original, words = term.sentence, sentence.words[filler.start : filler.stop]
    if is_party(term.folded) and any(_PARTY_TO_THE_CASE.fullmatch(word.stem) for word in words):
        return False
    if original.words[term.last].kind is WordKind.FIGURE and not term.stands_in(sentence.folded):
        return any(word.kind is WordKind.FIGURE and word.stem[-1] == term.folded[-1] for word in words)
    if term.folded.isascii() and not term.known and all(word.kind is WordKind.OTHER for word in words):
        return False
    only_the_term = term.first <= gap.start + (original.stems[gap.start] in _ARTICLES) and gap[-1] <= term.last
    if not only_the_term and all(len(word.stem) == 1 for word in words):
        return False
    ending = words[-1].ending
    same_role = original.words[gap[-1]].ending == ending and (only_the_term or ending != "")
    hemmed_in = foreign and gap.start > 0 and gap.stop < len(original.words) and (ending != VERB or term.known)
    if not term.stands_in(sentence.folded):
        fits = only_the_term and len(filler) <= len(gap)
        return (same_role and (foreign or fits)) or (hemmed_in and (only_the_term or term.known))
    if not only_the_term or not (same_role or (hemmed_in and ending != VERB)):
        return False
    # The term is used elsewhere in the sentence, or is only a part of the word that stands here.
    here = sentence.words[max(0, filler.start - (gap.start - term.first)) : filler.stop + term.last - gap[-1]]
    before, found, after = "".join(word.form for word in here).partition(term.folded)
    return not found or after[:1] in _MAKES_ANOTHER_NOUN or (len(filler) == 1 and before != "")


def _is_lay(found: Replacement) -> bool:
    """Lawyers shorten terms, name the parties, and reach for neighbouring terms. None of that is a paraphrase."""
    words = found.sentence.words[found.first : found.last + 1]
    folded, term = "".join(word.form for word in words), found.term
    original = term.sentence.words
    return (
        term.known
        and not is_party(term.folded)
        and not glossary().terms_in(folded)
        and original[term.last].ending == words[-1].ending
        and any(word.kind is WordKind.TERM for word in words)
        and not any(term.folded[at : at + 2] in found.sentence.folded for at in range(len(term.folded) - 1))
        and found.sentence.stems[found.first - 1 : found.first] == term.sentence.stems[term.first - 1 : term.first]
        and found.sentence.stems[found.last + 1 : found.last + 2] == term.sentence.stems[term.last + 1 : term.last + 2]
    )


def _is_a_description(found: Replacement) -> bool:
    words, term = found.sentence.words[found.first : found.last + 1], found.term
    return _describes(words) and (is_party(term.folded) or term.sentence.words[term.last].ending == words[-1].ending)


def _describes(words: Sequence[Word]) -> bool:
    """짐을 나르는 사람 for 운송인: words that lead up to a vague noun. No party or thing of a case is named so."""
    return len(words) > 1 and _VAGUE_NOUN.fullmatch(words[-1].stem) is not None
