"""Graders A, B and C: one rubric, three perspectives. A grader is given no other's answers."""

from collections.abc import Mapping, Sequence

from evaluator.checks.findings import Finding
from evaluator.core.types import Language, Text
from evaluator.engines.protocol import Role
from evaluator.panel.items import RubricItem, candidate_lines, candidate_names, decide_by_code
from evaluator.panel.packing import Lines
from evaluator.panel.prompts import entry, listed
from evaluator.panel.questioner import Query, Questioner
from evaluator.panel.records import Letter, Mark, Sheet
from evaluator.panel.scoring import axis_scores, total_score

GRADERS: Mapping[Letter, Role] = {"A": Role.GRADER_A, "B": Role.GRADER_B, "C": Role.GRADER_C}
PERSPECTIVES: Mapping[Letter, Text] = {
    "A": Text(ko="법리와 근거", en="doctrine and authority"),
    "B": Text(ko="사실과 증거", en="facts and evidence"),
    "C": Text(ko="상대방과 의뢰인의 결정", en="the opposing side and the client's decision"),
}
MOST_CHOSEN = 5
_SUBJECT_LENGTH = 60


async def mark_items(reader: Questioner, items: Sequence[RubricItem], findings: Sequence[Finding]) -> tuple[Mark, ...]:
    answers = iter(await reader.ask([item.query for item in items if item.query]))
    return tuple(item.mark(next(answers) if item.query else decide_by_code(item.check, findings)) for item in items)


async def grade(letter: Letter, reader: Questioner, items: Sequence[RubricItem], findings: Sequence[Finding]) -> Sheet:
    marks = await mark_items(reader, items, findings)
    asks, candidates = reader.prompts.grader, reader.dossier.candidates
    deducted = tuple(
        entry(item.number, f"{heading(item, reader.language)} {listed(mark.evidence[:3])}")
        for item, mark in zip(items, marks, strict=True)
        if not mark.passed and item.query
    )
    evaluable, central, missing, critical = await reader.ask(
        [
            Query("evaluable", asks["evaluable"]),
            choice("central_authorities", asks, candidate_lines(candidates, lambda each: each.cited)),
            choice("missing_authorities", asks, candidate_lines(candidates, lambda each: not each.cited)),
            choice("critical_issues", asks, deducted),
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


def choice(key: str, asks: Mapping[str, Text], lines: Lines) -> Query:
    """Ask for some of `lines`."""
    among = {line.number for line in lines if line.number is not None}
    return Query(key, asks[key], exhibits=lines, among=among, choose=MOST_CHOSEN)


def heading(item: RubricItem, language: Language) -> str:
    subject = item.query and item.query.subject
    return item.check.title[language] + (f": {subject[:_SUBJECT_LENGTH]}" if subject else "")
