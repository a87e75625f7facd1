"""From marks to a score. There is no average and no vote: one grader's whole sheet stands."""

from collections.abc import Sequence

from evaluator.documents.model import Document
from evaluator.panel.records import Deduction, Mark, Pointing, Ruling, Sheet


def axis_scores(marks: Sequence[Mark]) -> dict[str, float]:
    earned = dict.fromkeys((mark.axis for mark in marks), 0.0)
    for mark in marks:
        earned[mark.axis] += mark.points * mark.passed
    return {axis: round(points, 2) for axis, points in earned.items()}


def axis_weights(marks: Sequence[Mark]) -> dict[str, float]:
    return {axis: round(sum(mark.points for mark in marks if mark.axis == axis), 2) for axis in axis_scores(marks)}


def total_score(marks: Sequence[Mark]) -> float:
    return round(sum((mark.points for mark in marks if mark.passed), 0.0), 2)


def score_bounds(marks: Sequence[Mark]) -> tuple[float, float]:
    """The score if every unproven check were lost, and if every one were met."""
    sure = sum((mark.points for mark in marks if mark.passed and mark.proven is not False), 0.0)
    return round(sure, 2), round(sure + sum(mark.points for mark in marks if mark.proven is False), 2)


def median_sheet(sheets: Sequence[Sheet]) -> Sheet:
    """Of those with the median score, the earliest letter's."""
    median = sorted(sheet.score for sheet in sheets)[len(sheets) // 2]
    return min((sheet for sheet in sheets if sheet.score == median), key=lambda sheet: sheet.id)


def split_checks(sheets: Sequence[Sheet]) -> list[str]:
    rows = zip(*(sheet.checks for sheet in sheets), strict=True)
    return [row[0].id for row in rows if len({mark.flag for mark in row}) > 1]


def apply_rulings(marks: Sequence[Mark], rulings: Sequence[Ruling]) -> tuple[Mark, ...]:
    overturned = {
        ruling.check: {name: getattr(ruling, name) for name in Pointing.model_fields}
        for ruling in rulings
        if ruling.outcome == "overturned"
    }
    return tuple(
        mark.model_copy(update=overturned[mark.id] | {"passed": not mark.passed}) if mark.id in overturned else mark
        for mark in marks
    )


def deductions(marks: Sequence[Mark], contested: Sequence[str], document: Document) -> tuple[Deduction, ...]:
    """The largest first. The words come from the document, never from a model."""

    def deduction(mark: Mark) -> Deduction:
        sentence = document.sentence(mark.evidence[0]) if mark.evidence else None
        return Deduction(
            check=mark.id,
            axis=mark.axis,
            title=mark.title,
            subject=mark.subject,
            points=round(mark.points, 2),
            locator=document.paragraphs[sentence.paragraph].locator if sentence else None,
            sentence=sentence.number if sentence else None,
            text=sentence.text if sentence else None,
            reason=mark.reason,
            contested=mark.id in contested,
        )

    return tuple(sorted((deduction(mark) for mark in marks if not mark.passed), key=lambda each: -each.points))
