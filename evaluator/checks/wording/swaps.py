"""Terms of a provision that a statement of it replaces with other words."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from evaluator.checks.wording.lexicon import Lexicon, glossary, letters
from evaluator.checks.wording.morphology import Kind
from evaluator.checks.wording.passage import Passage, Phrase
from evaluator.checks.wording.terms import Term, find_terms, is_party

_LONGEST_SWAP = 6
"""Words. A longer stretch that differs is another thought, not another name for the same thing."""
_PARTY_TO_THE_CASE = re.compile(
    r"(?:귀하|귀사|당사|의뢰인|질의자|질문자|고객|당신|원고|피고|상대방|[갑을병甲乙丙a-d])(?:님|씨|회?사)?|you|your|we"
)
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


def sure_swaps(source: str, statement: str, opinion: str = "") -> list[Swap]:
    """For `check`: terms of art that the statement replaces with lay words, and that the opinion never uses."""
    provision, said, lexicon = Passage(source), Passage(statement), glossary()
    terms = [term for sentence in provision.sentences for term in find_terms(sentence, lexicon)]
    absent = [term for term in terms if term.known and not term.stands_in(said.folded)]
    in_place = [found for found in replaced_in_place(provision.sentences, absent, said) if _is_lay(found, lexicon)]
    found = distinct([*known_paraphrases(provision.folded, absent, said, lexicon), *in_place])
    whole = letters(opinion) if found else ""
    return [each.swap() for each in found if not each.term.stands_in(whole)]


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


def known_paraphrases(source: str, terms: Sequence[Term], said: Passage, lexicon: Lexicon) -> Iterator[Replacement]:
    """Listed paraphrases, in sentences that lack the term. Beside its term a paraphrase is a gloss."""
    for sentence in said.sentences:
        for start, end, meant in lexicon.paraphrases_in(sentence.folded):
            first, last = sentence.word_at(start), sentence.word_at(end - 1)
            if sentence.offsets[first] != start or sentence.folded[start:end] in source:
                continue
            if sentence.words[last].kind is Kind.TERM and end - sentence.offsets[last] < len(sentence.stems[last]):
                continue
            if any(term in sentence.folded for term in meant):
                continue
            replaced = next((term for term in terms if any(map(term.is_form_of, meant))), None)
            if replaced:
                yield Replacement(replaced, sentence, first, last)


def replaced_in_place(source: Sequence[Phrase], terms: Sequence[Term], said: Passage) -> Iterator[Replacement]:
    """Where a sentence follows one of the source's word by word, whatever it has in a term's place. Needs no list."""
    by_sentence: dict[Phrase, list[Term]] = {}
    for term in terms:
        by_sentence.setdefault(term.sentence, []).append(term)
    originals = [sentence.stems for sentence in source]
    for sentence in said.sentences if terms else ():
        best = process.extractOne(sentence.stems, originals, scorer=LCSseq.normalized_similarity)
        original = source[best[2]]
        for gap, filler in _differences(original, sentence):
            touched = [t for t in by_sentence.get(original, ()) if t.first < gap.stop and t.last >= gap.start]
            for term in sorted(touched, key=lambda term: (not term.known, term.first - term.last)):
                if _replaces(term, gap, sentence, filler):
                    yield Replacement(term, sentence, filler[0], filler[-1])
                    break


def _differences(original: Phrase, sentence: Phrase) -> Iterator[tuple[range, range]]:
    """The words of the original and those in their place, if the sentence keeps at least half of the original."""
    blocks = [(0, 0, 0), *map(tuple, LCSseq.opcodes(original.stems, sentence.stems).as_matching_blocks())]
    kept = sum(size for _, _, size in blocks)
    if kept < 2 or 2 * kept < min(len(original.stems), max(len(sentence.stems), 8)):
        return
    for (a, b, size), (next_a, next_b, _) in pairwise(blocks):
        gap, filler = range(a + size, next_a), range(b + size, next_b)
        if 0 < len(gap) <= _LONGEST_SWAP and filler:
            if gap.start == 0:
                filler = filler[-len(gap) - 2 :]
            if len(filler) <= _LONGEST_SWAP:
                yield gap, filler


def _replaces(term: Term, gap: range, sentence: Phrase, filler: range) -> bool:
    original = term.sentence
    if is_party(term.folded) and any(_PARTY_TO_THE_CASE.fullmatch(sentence.stems[word]) for word in filler):
        return False
    same_role = original.words[gap[-1]].ending == sentence.words[filler[-1]].ending
    between = gap.start > 0 and gap.stop < len(original.words)
    if not term.stands_in(sentence.folded):
        return same_role or between
    if not (same_role and term.first <= gap.start and gap[-1] <= term.last):
        return False
    # The term is used elsewhere in the sentence, or is only a part of the word that stands here.
    start = sentence.offsets[max(0, filler.start - (gap.start - term.first))]
    here = sentence.folded[start : sentence.offsets[min(len(sentence.words), filler.stop + term.last - gap[-1])]]
    before, found, after = here.partition(term.folded)
    return not found or after[:1] in _MAKES_ANOTHER_NOUN or (len(filler) == 1 and before != "")


def _is_lay(found: Replacement, lexicon: Lexicon) -> bool:
    """Lawyers shorten terms, name the parties, and reach for neighbouring terms. None of that is a paraphrase."""
    words = found.sentence.words[found.first : found.last + 1]
    folded, term = "".join(word.form for word in words), found.term
    original = term.sentence.words
    return (
        not is_party(term.folded)
        and not lexicon.terms_in(folded)
        and original[term.last].ending == words[-1].ending
        and any(word.kind is Kind.TERM for word in words)
        and not any(term.folded[at : at + 2] in found.sentence.folded for at in range(len(term.folded) - 1))
        and found.sentence.stems[found.first - 1 : found.first] == term.sentence.stems[term.first - 1 : term.first]
        and found.sentence.stems[found.last + 1 : found.last + 2] == term.sentence.stems[term.last + 1 : term.last + 2]
    )
