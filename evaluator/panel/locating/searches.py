"""Every search that a rubric can name under `looks_at` or `requires`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from evaluator.documents.dating import own_dates
from evaluator.panel.locating import authorities, cues, facts
from evaluator.panel.locating.excerpt import Excerpt, Search, SourceLabel
from evaluator.panel.locating.opinion import IndexedOpinion, pieces
from evaluator.panel.locating.stems import share, stems
from evaluator.panel.rubric import Target

Cue = re.Pattern[str]
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True)
class CueSearch:
    """Finds the sentences that have every cue of `needs`, or that stand under `heading`."""

    needs: Sequence[Cue]
    heading: Cue | None = None
    prefers: Sequence[Cue] = ()
    avoids: Sequence[Cue] = ()
    anywhere: bool = False
    """Look in the question and the facts too."""

    def __call__(self, opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
        matter = opinion.question_stems | opinion.fact_stems
        for each in opinion.sentences if self.anywhere else opinion.analysis:
            cued = all(cue.search(each.text) for cue in self.needs)
            placed = bool(self.heading and self.heading.search(each.headings))
            if (cued or placed) and len(each.stems) > 2 and not cues.COURTESY.search(each.text):
                liked = sum(bool(cue.search(each.text)) for cue in self.prefers)
                disliked = sum(bool(cue.search(each.text)) for cue in self.avoids) + 2 * each.evasive
                cites = each.number in opinion.citing
                yield Excerpt(
                    each, 2 * cued + 1.5 * placed + liked - disliked - 2 * cites + share(each.stems, matter) / 2
                )


_questions = CueSearch([cues.ASKS], cues.QUESTION_HEADING, anywhere=True)
_conclusions = CueSearch(
    [cues.CONCLUDES], cues.ANSWER_HEADING, [cues.PREDICTS], [cues.UNKNOWN, cues.BURDEN, cues.OPPOSES, cues.URGES]
)
_objections = CueSearch([cues.OPPOSES], cues.OPPOSING_HEADING, [cues.EXPECTS], [cues.BURDEN], anywhere=True)
_unknowns = CueSearch([cues.UNKNOWN], cues.UNKNOWN_HEADING, anywhere=True)


def questions(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    for each in _questions(opinion, None):
        sentence = each.sentence
        like = share(opinion.question_stems, sentence.stems)
        if sentence.section == "question" or cues.QUESTION_HEADING.search(sentence.heading) or like >= 0.25:
            yield Excerpt(sentence, each.rank + 2 * (sentence.section == "question") + 2 * like)


def dates(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """The sentence that dates the opinion, if the opinion also shows whose law it applies."""
    own, document = opinion.particulars, opinion.document
    if not (own.jurisdiction or any(cues.NAMES_ITS_LAW.search(each.text) for each in opinion.sentences)):
        return
    places = {each.locator for each in own_dates(document)}
    for each in document.sentences:
        dated = document.paragraphs[each.paragraph].locator in places
        if _YEAR.search(each.text) and (dated or cues.DATES_ITSELF.search(each.text)):
            yield Excerpt(opinion.as_written(each), dated)
        elif dated:
            yield Excerpt(opinion.as_written(each), 0)


def answers(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    for each in _conclusions(opinion, None):
        like = share(opinion.question_stems, each.sentence.stems)
        if like or cues.ANSWER_HEADING.search(each.sentence.headings):
            yield Excerpt(each.sentence, each.rank + 3 * like, ("question", opinion.question))


def confident_conclusions(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """Conclusions with words of certainty, then the answers that have no word of caution."""
    for each in opinion.analysis:
        certain = len(cues.CERTAIN.findall(each.text))
        answering = bool(cues.ANSWER_HEADING.search(each.headings))
        hedged = any(cue.search(each.text) for cue in (cues.HEDGES, cues.UNKNOWN, cues.ADVISES))
        aside = each.number in opinion.citing or cues.RESERVES.search(each.text) or cues.COURTESY.search(each.text)
        if (certain or (answering and not hedged)) and len(each.stems) > 2 and not aside:
            yield Excerpt(each, min(certain, 3) + answering - hedged + share(each.stems, opinion.question_stems))


def objections(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """Sentences that report an argument, and those that the next sentence turns against."""
    found = {each.sentence.position: each for each in _objections(opinion, None)}
    for each in opinion.sentences:
        following, cued = opinion.neighbour(each, 1), found.get(each.position)
        answered = bool(following and cues.TURNS.search(following.text)) and each.number not in opinion.citing
        if (cued or answered) and each.section != "question":
            yield Excerpt(each, (cued.rank if cued else 0) + 1.5 * answered - bool(cues.TURNS.search(each.text)))


def rebuttals(opinion: IndexedOpinion, _: str | None) -> Iterator[Excerpt]:
    """The sentences that follow an objection, each with that objection, and those that dispose of one."""
    placed: set[int] = set()
    for each in _replies(opinion):
        placed.add(each.sentence.position)
        yield replace(each, rank=each.rank + 2 * bool(cues.DISPOSES.search(each.text)))
    for sentence in opinion.analysis:
        if sentence.position not in placed and cues.DISPOSES.search(sentence.text):
            yield Excerpt(sentence, 3 + 2 * bool(cues.GIVES_A_REASON.search(sentence.text)))


def _replies(opinion: IndexedOpinion) -> Iterator[Excerpt]:
    for objection in objections(opinion, None):
        stated = objection.sentence
        argues = bool(cues.OPPOSES.search(stated.text))
        if argues and cues.REBUTS.search(stated.text) and cues.GIVES_A_REASON.search(stated.text):
            yield Excerpt(stated, objection.rank - 1)
        for step in (1, 2):
            if (reply := opinion.neighbour(stated, step)) and reply.section == "analysis":
                rebuts = bool(cues.REBUTS.search(reply.text))
                if (argues and (rebuts or step == 1)) or (step == 1 and cues.TURNS.search(reply.text)):
                    yield Excerpt(reply, objection.rank + 2 * rebuts - step, ("argument", stated.text))


def unknowns(opinion: IndexedOpinion, open_point: str | None) -> Iterator[Excerpt]:
    """Sentences that admit to not knowing something.

    For one uncertainty, those that share its words; failing that, those that are about none of the case's others.
    """
    admissions = list(_unknowns(opinion, None))
    if open_point is None:
        yield from admissions
        return
    words, admitting = stems(open_point), {each.sentence.position for each in admissions}
    source: tuple[SourceLabel, str] = ("open_point", pieces(open_point)[0])
    alike = [
        Excerpt(each, 2 * held + (each.position in admitting), source)
        for each in opinion.sentences
        if (held := share(words, each.stems)) >= (0.2 if each.position in admitting else 0.6)
    ]
    others = [stems(each.text) for each in opinion.dossier.uncertainties]
    unclaimed = (each for each in admissions if all(share(other, each.sentence.stems) < 0.5 for other in others))
    yield from alike or (replace(each, source=source) for each in unclaimed)


def anything_like(opinion: IndexedOpinion, words: str | None) -> Iterator[Excerpt]:
    """Every sentence, those that share the most with `words` first. It serves a check that names no search."""
    wanted = stems(words or "")
    return (Excerpt(each, share(wanted, each.stems)) for each in opinion.sentences if each.stems)


SEARCHES: Mapping[Target, Search] = {
    "question": questions,
    "date": dates,
    "dropped_issue": facts.issues_dropped,
    "digression": facts.digressions,
    "rule": authorities.rules,
    "claim": authorities.claims,
    "use": authorities.uses,
    "exception": authorities.exceptions,
    "unverified_precedent": authorities.unverified_precedents,
    "reasoning": facts.reasoning,
    "application": facts.applications,
    "bare_conclusion": facts.bare_conclusions,
    "restated_fact": facts.restated_facts,
    "unproven_fact": facts.unproven_facts,
    "evidence": facts.evidence_named,
    "evidence_link": facts.evidence_links,
    "evidence_gap": CueSearch(
        [cues.EVIDENCE, cues.LACKS], None, [cues.UNKNOWN, cues.NOT_IN_HAND], [cues.PROVEN], anywhere=True
    ),
    "objection": objections,
    "rebuttal": rebuttals,
    "burden": CueSearch([cues.BURDEN]),
    "pivot": CueSearch([cues.SUPPOSES, cues.CHANGES], None, [cues.NAMES_THE_OUTCOME]),
    "answer": answers,
    "confident_conclusion": confident_conclusions,
    "unknown": unknowns,
    "next_step": CueSearch([cues.ADVISES], cues.ADVICE_HEADING, [cues.ACTS], [cues.BURDEN]),
    "risk_control": CueSearch([cues.ADVISES, cues.GUARDS], cues.ADVICE_HEADING, [cues.GUARDS, cues.FALLS_BACK]),
}
