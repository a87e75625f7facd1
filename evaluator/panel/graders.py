"""Graders A, B and C: one rubric, three briefs. A grader is given no other's answers."""

from collections.abc import Mapping, Sequence

from evaluator.core.types import Language, Text
from evaluator.panel.items import RubricItem, candidate_lines, candidate_names
from evaluator.panel.packing import Lines
from evaluator.panel.panelist import Panelist
from evaluator.panel.prompts import entry, listed
from evaluator.panel.questioner import Query
from evaluator.panel.records import Mark, Pointing, Sheet
from evaluator.panel.rubric import Letter
from evaluator.panel.scoring import axis_scores, total_score

PERSPECTIVES: Mapping[Letter, Text] = {
    "A": Text(ko="법리와 근거", en="doctrine and authority"),
    "B": Text(ko="사실과 증거", en="facts and evidence"),
    "C": Text(ko="상대방과 의뢰인의 결정", en="the opposing side and the client's decision"),
}
MOST_CHOSEN = 5
_SUBJECT_LENGTH = 60


async def mark_items(grader: Panelist, items: Sequence[RubricItem], proven: Sequence[str] = ()) -> tuple[Mark, ...]:
    answers = zip(items, await grader.answer(items), strict=True)
    return tuple(item.mark(answer, grader.sheet.language, proven) for item, answer in answers)


async def grade(letter: Letter, grader: Panelist, proven: Sequence[str]) -> Sheet:
    items, whole = grader.sheet.items, grader.sheet.reading.whole
    marks = await mark_items(grader, items, proven)
    asks, candidates = grader.prompts.grader, grader.dossier.candidates
    deducted = tuple(
        entry(item.number, f"{heading(item, grader.language)} {listed(mark.evidence[:3]) * whole}")
        for item, mark in zip(items, marks, strict=True)
        if not mark.passed and not item.settled
    )
    evaluable = await _evaluable(grader)
    central, missing, critical = await grader.whole.ask(
        [
            choice(grader, "central_authorities", asks, candidate_lines(candidates, lambda each: each.cited)),
            choice(grader, "missing_authorities", asks, candidate_lines(candidates, lambda each: not each.cited)),
            choice(grader, "critical_issues", asks, deducted),
        ]
    )
    return Sheet(
        id=letter,
        perspective=PERSPECTIVES[letter].en,
        score=total_score(marks),
        axes=axis_scores(marks),
        checks=marks,
        critical_issues=tuple(items[number - 1].id for number in critical.evidence),
        central_authorities=candidate_names(candidates, central),
        missing_authorities=candidate_names(candidates, missing),
        evaluable=bool(evaluable.flag),
    )


async def _evaluable(grader: Panelist) -> Pointing:
    if grader.sheet.reading.whole:
        [answer] = await grader.whole.ask([Query("evaluable", grader.prompts.grader["evaluable"])])
    else:
        question = grader.prompts.narrow.questions["evaluable"]
        [answer] = await grader.narrow.ask(
            [grader.query_on("evaluable", question, grader.sheet.locate("reasoning"), 2)]
        )
    return answer


def choice(role: Panelist, key: str, asks: Mapping[str, Text], lines: Lines) -> Query:
    """Ask for some of `lines`. A role that reads narrowly chooses with the client's question before it."""
    among = {line.number for line in lines if line.number is not None}
    return Query(
        key, asks[key], exhibits=lines, among=among, choose=MOST_CHOSEN, reads_opinion=role.sheet.reading.whole
    )


def heading(item: RubricItem, language: Language) -> str:
    return item.check.title[language] + (f": {item.subject_words[:_SUBJECT_LENGTH]}" if item.subject_words else "")
