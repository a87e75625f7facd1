"""Searches for what an opinion does with the facts and the evidence."""

from collections import Counter
from collections.abc import Iterator

from evaluator.core.text import squeeze
from evaluator.documents.markers import field
from evaluator.panel.locating import cues
from evaluator.panel.locating.excerpt import Excerpt
from evaluator.panel.locating.opinion import GradedSentence, IndexedOpinion
from evaluator.panel.locating.stems import share, stems

_ON_THE_MATTER = 2
_NO_FINDING = (cues.RESERVES, cues.BURDEN, cues.OPPOSES, cues.URGES)
"""A sentence that doubts, reports or advises does not find that a rule is met."""
_RESTATES = 0.3
"""The share of a fact's stems that a sentence must hold to count as stating it."""


def reasoning(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """Sentences that draw a conclusion about this matter, for a reason."""
    matter = opinion.question_stems | opinion.fact_stems
    for each in opinion.analysis:
        reasons = cues.GIVES_A_REASON.search(each.text) and cues.CONCLUDES.search(each.text)
        if reasons and not each.evasive and len(each.stems & matter) >= _ON_THE_MATTER:
            yield Excerpt(each, min(len(each.stems & matter), 6) - (each.number in opinion.citing))


def applications(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """Sentences of the analysis that use a fact which the question does not already give."""
    own = opinion.fact_stems - opinion.question_stems or opinion.fact_stems
    used = (each for each in opinion.analysis if not each.evasive and not cues.COURTESY.search(each.text))
    return (Excerpt(each, len(each.stems & own)) for each in used if len(each.stems & own) >= _ON_THE_MATTER)


def bare_conclusions(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """The conclusions that close a passage which states a rule, those with the fewest facts around them first."""
    own = opinion.fact_stems - opinion.question_stems or opinion.fact_stems
    for each in opinion.analysis:
        before = [other for step in (-1, -2, -3) if (other := opinion.neighbour(each, step))]
        following = opinion.neighbour(each, 1)
        closes = following is None or following.paragraph != each.paragraph or following.number in opinion.citing
        after_a_rule = any(other.number in opinion.citing for other in before)
        if after_a_rule and closes and each.number not in opinion.citing and cues.CONCLUDES.search(each.text):
            around = each.stems.union(*(other.stems for other in before if other.number not in opinion.citing))
            if not any(cue.search(each.text) for cue in _NO_FINDING):
                yield Excerpt(each, -len(around & own))


def restated_facts(opinion: IndexedOpinion, fact_words: str | None) -> Iterator[Excerpt]:
    """Sentences that state a fact in other words than the case's, each with that fact.

    First come those that leave out a word of the fact which the opinion uses nowhere else.
    """
    if opinion.dossier.facts_are_own and not opinion.particulars.facts:
        return  # Its only fact is its question, which an answer is free to deny.
    used = frozenset[str]().union(*(each.stems for each in opinion.sentences))
    for each in opinion.analysis if opinion.dossier.facts_are_own else opinion.sentences:
        fact = opinion.nearest_fact(each)
        if fact is None or each.section == "question" or fact.text not in (fact_words or fact.text) or field(each.text):
            continue
        words = stems(fact.text)
        held = max(share(words, each.stems), share(each.stems, words))
        if held >= _RESTATES and squeeze(each.text) not in squeeze(fact.text) and each.number not in opinion.citing:
            guarded = any(cue.search(each.text) for cue in (cues.SUPPOSES, cues.OPPOSES, cues.ADVISES))
            novel = bool(each.stems - opinion.fact_stems)
            yield Excerpt(each, min(held, 0.6) + novel * (1 + bool(words - used)) - guarded, ("fact", fact.text))


def unproven_facts(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """Sentences that state a fact which is not established, with no word that it is only assumed.

    An opinion's own facts are all assumed, and lawyers state them flatly, so there only a claim of proof counts.
    """
    unproven = [(fact.text, stems(fact.text)) for fact in opinion.facts if fact.status != "established"]
    declaring = {each.paragraph for each in opinion.sentences if cues.DECLARES_ASSUMPTIONS.search(each.text)}
    own = opinion.dossier.facts_are_own
    for each in opinion.analysis if own else opinion.sentences:
        proven, hedged = bool(cues.PROVEN.search(each.text)), bool(cues.HEDGES.search(each.text))
        if each.number in opinion.citing or (not proven and (own or hedged or each.paragraph in declaring)):
            continue
        text, words = max(unproven, key=lambda fact: share(fact[1], each.stems), default=("", frozenset[str]()))
        held = share(words, each.stems)
        states_it = held >= _RESTATES or (proven and not own and len(words & each.stems) >= _ON_THE_MATTER)
        if states_it and not (own and (hedged or cues.EVIDENCE.search(each.text))):
            yield Excerpt(each, held + proven - hedged, ("unproven", text))


def evidence_named(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """Sentences that name a piece of evidence."""
    return (Excerpt(each, 0) for each in opinion.sentences if not each.evasive and _names_evidence(opinion, each))


def evidence_links(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """Sentences that say what a piece of evidence shows."""
    for each in opinion.sentences:
        links = cues.SHOWS.search(each.text) and _names_evidence(opinion, each) and each.number not in opinion.citing
        if links and not any(cue.search(each.text) for cue in (cues.UNKNOWN, cues.BURDEN, cues.URGES)):
            yield Excerpt(each, (each.section == "analysis") - bool(cues.SUPPOSES.search(each.text)))


def issues_dropped(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """Sentences that set a point aside, and facts that hint at a defence which the analysis never names."""
    discussed = {word.lower() for each in opinion.analysis for word in cues.DEFENCE.findall(each.text)}
    for each in opinion.sentences:
        defences = {word.lower() for word in cues.DEFENCE.findall(each.text)}
        limits_the_scope = each.section == "question" or (cues.QUESTION_HEADING.search(each.heading) and not defences)
        if each.section == "facts" and defences - discussed:
            yield Excerpt(each, 0)
        elif cues.SETS_ASIDE.search(each.text) and not limits_the_scope and each.number not in opinion.citing:
            yield Excerpt(each, 1 + bool(defences))


def digressions(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """Legal conclusions that share almost no words with the question, the facts or any other paragraph."""
    holders = Counter(stem for stem, _ in {(s, each.paragraph) for each in opinion.sentences for s in each.stems})
    matter = opinion.question_stems | opinion.fact_stems
    on_the_matter = {each.headings for each in opinion.analysis if len(each.stems & matter) >= _ON_THE_MATTER}
    known = matter | {stem for stem, count in holders.items() if count > 1}
    for each in opinion.analysis:
        familiar = share(each.stems, known)
        aside = cues.ADVISES.search(each.text) or cues.UNKNOWN.search(each.text) or cues.COURTESY.search(each.text)
        in_service = each.headings in on_the_matter and each.number in opinion.citing
        if (
            len(each.stems) >= 8
            and familiar < 0.3
            and cues.LEGAL_EFFECT.search(each.text)
            and not (aside or in_service)
        ):
            yield Excerpt(each, -familiar, ("question", opinion.question))


def _names_evidence(opinion: IndexedOpinion, sentence: GradedSentence) -> bool:
    text = squeeze(sentence.text).lower()
    listed = any(squeeze(item.title).lower() in text for item in opinion.dossier.evidence)
    return listed or bool(cues.EVIDENCE.search(sentence.text))
