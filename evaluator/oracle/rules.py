"""The oracle's decision on one answer. Pure: the same item and lexicon always give the same verdict."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from evaluator.checks.wording.analysis import AnalysedSentence, AnalysedText, Phrase
from evaluator.checks.wording.lexicon import Lexicon, letters
from evaluator.checks.wording.modals import FORCE_NAMES, modal_shifts
from evaluator.checks.wording.morphology import WordKind
from evaluator.checks.wording.polarity import SourceSentences
from evaluator.checks.wording.provisos import Proviso, find_provisos
from evaluator.checks.wording.swaps import Replacement, distinct, known_paraphrases, replaced_in_place
from evaluator.checks.wording.terms import Term, Terms
from evaluator.core.files import sha256
from evaluator.core.types import Language
from evaluator.oracle import messages
from evaluator.oracle.model import ForcedAnswer, OracleItem, Source, Verdict, Violation
from evaluator.oracle.quote import AnswerQuote, read_quote

_HANGUL = re.compile("[가-힣\u1100-\u11ff]")
_ENOUGH_PAIRS = 3
"""An answer that has this many pairs of neighbouring words from one source alone draws on it."""
_LEAST_KEPT = 0.5
_LEAST_KEPT_FOR_THE_VERB = 0.8
"""With fewer of its conditions, a rule's last verb may be turned by one of the answer's own."""


class _Held(NamedTuple):
    """A source, and the sentences of it to which the answer is held."""

    source: Source
    passage: AnalysedText
    sentences: Sequence[AnalysedSentence]


def language_of(sources: Sequence[Source]) -> Language:
    return "ko" if any(_HANGUL.search(source.text) for source in sources) else "en"


def decide(item: OracleItem, lexicon: Lexicon, language: Language | None = None) -> Verdict:
    language = language or language_of(item.sources)
    if not item.sources:
        violations, overlap = [messages.NO_SOURCES.violation(language)], 0.0
    elif isinstance(item.answer, ForcedAnswer):
        violations, overlap = _forced(item.answer, item.sources, lexicon, language)
    else:
        violations, overlap = _text(item.answer, item.sources, lexicon, language)
    return verdict_on(item.id, violations, overlap, language)


def verdict_on(id: str | int | None, violations: Sequence[Violation], overlap: float, language: Language) -> Verdict:
    return Verdict(
        id=id,
        verdict="REJECT" if violations else "PASS",
        violations=tuple(violations),
        term_overlap=round(overlap, 4),
        feedback=messages.feedback(violations, language),
    )


def is_tampered(source: Source) -> bool:
    return bool(source.sha256) and str(source.sha256).strip().lower().removeprefix("sha256:") != sha256(source.text)


def _tampered(sources: Sequence[Source], language: Language) -> list[Violation]:
    return [
        messages.TAMPERED.violation(language, source.id, source.sha256, sha256(source.text))
        for source in sources
        if is_tampered(source)
    ]


def _passage(text: str) -> AnalysedText:
    return AnalysedText(unicodedata.normalize("NFC", text))


def _forced(
    answer: ForcedAnswer, sources: Sequence[Source], lexicon: Lexicon, language: Language
) -> tuple[list[Violation], float]:
    source = next((each for each in sources if each.id == answer.reference_doc_id), None)
    if source is None:
        known = ", ".join(each.id for each in sources)
        return [messages.NO_SUCH_SOURCE.violation(language, None, known, answer.reference_doc_id)], 0.0
    passage = AnalysedText(source.text)
    quote = read_quote(answer.legal_clause_exact_quote, passage, (source.id, source.citation or source.id))
    violations = [*_tampered([source], language), *_quote_faults(quote, source, language)]
    if quote.mismatch:
        said, exact = _passage(f"{quote.text}\n\n{answer.explanation}"), ""
    else:
        said, exact = _passage(answer.explanation), "".join(sentence.folded for sentence in quote.sentences)
    wording, overlap = _wording([_Held(source, passage, quote.sentences)], said, exact, lexicon, language)
    return [*violations, *wording], overlap


def _quote_faults(quote: AnswerQuote, source: Source, language: Language) -> Iterator[Violation]:
    if mismatch := quote.mismatch:
        meant = source.text[quote.sentences[0].start : quote.sentences[-1].end] if quote.sentences else source.text
        yield messages.QUOTE_DIFFERS.violation(language, source.id, meant, quote.text, **mismatch._asdict())
    if quote.citation and source.citation and letters(quote.citation) != letters(source.citation):
        yield messages.WRONG_CITATION.violation(language, source.id, source.citation, quote.citation)


def _text(
    answer: str, sources: Sequence[Source], lexicon: Lexicon, language: Language
) -> tuple[list[Violation], float]:
    said = _passage(answer)
    every = [_Held(source, passage := _passage(source.text), passage.sentences) for source in sources]
    wording, overlap = _wording(_drawn_on(every, said), said, "", lexicon, language)
    return [*_tampered(sources, language), *wording], overlap


def _drawn_on(every: Sequence[_Held], said: AnalysedText) -> Sequence[_Held]:
    """The source that the answer is most like, each that accounts for more of its words, and each that it cites."""
    if len(every) == 1:
        return every
    pairs = [_word_pairs(held.passage) for held in every]
    left, drawn = _word_pairs(said), set[int]()

    def likeness(index: int) -> tuple[float, int]:
        stems = {stem for pair in pairs[index] for stem in pair}
        return len(pairs[index] & left) ** 2 / max(1, len(pairs[index])), len(stems.intersection(words))

    words = {stem for sentence in said.sentences for stem in sentence.stems}
    for index in sorted(range(len(every)), key=likeness, reverse=True):
        telling = _word_pairs(every[index].passage, with_a_term=True)
        if not drawn or len(telling & left) >= min(_ENOUGH_PAIRS, max(2, len(telling) // 2)):
            drawn.add(index)
            left -= pairs[index]
    names = [letters(held.source.citation or "") for held in every]
    cited = {index for index, name in enumerate(names) if names.count(name) == 1 and _cites(said, name, every)}
    return [every[index] for index in sorted(drawn | cited)]


def _word_pairs(passage: AnalysedText, *, with_a_term: bool = False) -> set[tuple[str, str]]:
    """The stems of neighbouring words. Without a term a pair tells little: `할 수` is in every source."""
    return {
        (one.stem, other.stem)
        for sentence in passage.sentences
        for one, other in pairwise(sentence.words)
        if not with_a_term or one.kind is not WordKind.OTHER or other.kind is not WordKind.OTHER
    }


def _cites(said: AnalysedText, name: str, every: Sequence[_Held]) -> bool:
    """A citation that a source itself makes is only being quoted. 제3조 is not 제3조의2."""
    if not name or any(name in held.passage.folded for held in every):
        return False
    return re.search(rf"{re.escape(name)}(?!의?\d)", letters(said.text)) is not None


def _wording(
    held: Sequence[_Held], said: AnalysedText, exact: str, lexicon: Lexicon, language: Language
) -> tuple[list[Violation], float]:
    """`exact` is the folded text of a quotation that is known to be right, and so needs no scrutiny."""
    carried = exact + said.folded
    owner: dict[Phrase, str] = {sentence: each.source.id for each in held for sentence in each.sentences}
    terms = Terms(owner, lexicon)
    dropped = [(each.source.id, proviso) for each in held for proviso in _dropped(each, carried)]
    swapped = _swapped(held, terms, said)
    absent = [] if exact else terms.absent_from(carried)
    missing = _unexplained(absent, swapped, [proviso for _, proviso in dropped])
    violations = [
        *(messages.TERM_SWAPPED.violation(language, owner[each.term.sentence], *each.swap()[:2]) for each in swapped),
        *(messages.TERM_MISSING.violation(language, owner[term.sentence], str(term)) for term in missing),
        *(messages.PROVISO_DROPPED.violation(language, id, proviso.text) for id, proviso in dropped),
        *_shifted(held, said, language),
    ]
    violations += _reversed(held, said, carried, violations, language)
    if not (exact or violations or _echoes(held[0].passage, said) or any(terms)):
        # With no term to hold it to, any answer at all would pass.
        violations = [messages.TERM_MISSING.violation(language, held[0].source.id, held[0].source.text)]
        return violations, 0.0
    lost = {term.folded for term in (*absent, *(each.term for each in swapped))}
    return violations, 1 - len(lost) / len({term.folded for term in terms}) if lost else 1.0


def _echoes(source: AnalysedText, said: AnalysedText) -> bool:
    stems = [stem for sentence in source.sentences for stem in sentence.stems]
    echoed = {stem for sentence in said.sentences for stem in sentence.stems}
    return source.text.strip() in said.text or 2 * sum(stem in echoed for stem in stems) >= max(1, len(stems))


def _dropped(held: _Held, carried: str) -> list[Proviso]:
    """The provisos of the sentences that the answer is held to, which it does not carry."""
    sentences = set(held.sentences)
    return [
        proviso
        for proviso in find_provisos(held.passage)
        if (sentences.intersection(proviso.limits) or sentences.issuperset(held.passage.sentences))
        and not proviso.stands_in(carried)
    ]


def _swapped(held: Sequence[_Held], terms: Terms, said: AnalysedText) -> list[Replacement]:
    source = "".join(each.passage.folded for each in held)
    sentences = [sentence for each in held for sentence in each.passage.sentences]
    return distinct([*known_paraphrases(source, terms, said), *replaced_in_place(sentences, terms, said)])


def _unexplained(absent: Sequence[Term], swapped: Sequence[Replacement], dropped: Sequence[Proviso]) -> list[Term]:
    """Each absent term once, unless it is a part of a longer term or a proviso that is reported already."""
    named = {each.term.folded for each in swapped}
    covered = {(each.term.sentence, word) for each in swapped for word in range(each.term.first, each.term.last + 1)}
    missing = []
    for term in absent:
        words = {(term.sentence, word) for word in range(term.first, term.last + 1)}
        if term.folded not in named and not words & covered and not any(_within(term, each) for each in dropped):
            missing.append(term)
            named.add(term.folded)
        covered |= words if term.folded in named else set()
    return missing


def _within(term: Term, proviso: Proviso) -> bool:
    same_text = proviso.parts[0].text is term.sentence.text
    return same_text and proviso.start <= term.sentence.span(term.first, term.last)[0] < proviso.end


def _shifted(held: Sequence[_Held], said: AnalysedText, language: Language) -> Iterator[Violation]:
    for shift in modal_shifts("\n\n".join(each.passage.text for each in held), said.text, reversals=True):
        id = next((each.source.id for each in held if shift.source in each.passage.text), None)
        source_force, stated_force = (
            FORCE_NAMES[force][language] for force in (shift.source_force, shift.stated_force)
        )
        yield messages.MODAL_SHIFT.violation(
            language, id, shift.source, shift.stated, source_force=source_force, stated_force=stated_force
        )


def _reversed(
    held: Sequence[_Held], said: AnalysedText, carried: str, known: Sequence[Violation], language: Language
) -> list[Violation]:
    """Each negation and opposite that differs from the source's. A converse is allowed beside the rule itself."""
    owner: dict[Phrase, str] = {sentence: each.source.id for each in held for sentence in each.passage.sentences}
    source = "".join(each.passage.folded for each in held)
    originals, reported = SourceSentences(list(owner)), [each.found for each in known if each.found]
    violations = []
    for sentence in said.sentences:
        near = None if sentence.copied_in(source) else originals.followed_by(sentence)
        if near is None or max(near.kept, near.followed) < _LEAST_KEPT:
            continue
        if near.is_a_converse and near.original.copied_in(carried):
            continue
        whole = near.last and min(near.kept, near.followed + 0.2) >= _LEAST_KEPT_FOR_THE_VERB
        for each in (*near.inner, *([near.last] if near.last and whole else [])):
            if not any(each.stated in found or found in each.stated for found in reported):
                violations.append(messages.REVERSED.violation(language, owner[near.original], each.source, each.stated))
    return violations
