"""What can be held against a stored run with no code of the method that made it."""

import re
from collections.abc import Iterator
from typing import Literal

from evaluator.checks.findings import Finding, RelatedPlace
from evaluator.checks.result import CheckResult
from evaluator.core.types import Frozen, Text
from evaluator.documents.model import Document
from evaluator.engines.journal import Journal, Status
from evaluator.panel.result import Result
from evaluator.panel.scoring import apply_rulings, axis_scores, median_sheet, total_score

AuditCode = Literal["FILE_DAMAGED", "REPLY_OFF_GRAMMAR", "SPAN_MISMATCH", "SCORE_ARITHMETIC"]

AUDIT_NAMES: dict[AuditCode, Text] = {
    "FILE_DAMAGED": Text(ko="손상되었거나 편집됨", en="Damaged or edited"),
    "REPLY_OFF_GRAMMAR": Text(ko="저장된 문법에 맞지 않는 응답", en="A reply breaks its stored grammar"),
    "SPAN_MISMATCH": Text(ko="저장된 의견서의 그 자리에 없는 문구", en="Not the stored opinion's words at that place"),
    "SCORE_ARITHMETIC": Text(ko="채점표와 맞지 않는 점수", en="Does not follow from the stored marks and rulings"),
}


class AuditFault(Frozen):
    code: AuditCode
    place: str
    """A file, a question, or a field of the result such as `graders[1].score`."""


def audit_replies(journal: Journal) -> Iterator[AuditFault]:
    for request, attempt in journal.exchanges():
        if request.regex and attempt.status is Status.OK and not _obeys(request.regex, attempt.reply.text):
            yield AuditFault(code="REPLY_OFF_GRAMMAR", place=f"{request.role} {request.key}")


def _obeys(regex: str, reply: str) -> bool:
    try:
        return bool(re.fullmatch(regex, reply))
    except re.error:
        return False


def audit_result(result: Result | CheckResult, document: Document, opinion_sha256: str | None) -> list[AuditFault]:
    faults = [AuditFault(code="SPAN_MISMATCH", place=at) for at in _wrong_spans(result, document, opinion_sha256)]
    wrong_sums = _wrong_scores(result) if isinstance(result, Result) else ()
    return faults + [AuditFault(code="SCORE_ARITHMETIC", place=at) for at in wrong_sums]


def _wrong_spans(result: Result | CheckResult, document: Document, opinion_sha256: str | None) -> Iterator[str]:
    paragraphs = dict(enumerate(document.paragraphs))
    sentences = {each.number: each for each in document.sentences}

    def stands(locator: str, text: str, index: int, start: int, end: int) -> bool:
        return index in paragraphs and (paragraphs[index].locator, paragraphs[index].text[start:end]) == (locator, text)

    if {document.sha256, result.opinion_sha256 if isinstance(result, Result) else result.sha256} != {opinion_sha256}:
        yield "opinion_sha256"
    for number, finding in enumerate(result.findings):
        places: list[Finding | RelatedPlace] = [finding, *finding.related]
        if finding.sentence not in sentences or not all(
            stands(each.locator, each.text, each.paragraph, each.start, each.end) for each in places
        ):
            yield f"findings[{number}]"
    for number, cited in enumerate(result.citations):
        if not stands(cited.locator, cited.text, cited.paragraph_index, cited.start, cited.end):
            yield f"citations[{number}]"
    for number, lost in enumerate(result.deductions if isinstance(result, Result) else ()):
        if lost.sentence and not (lost.sentence in sentences and (lost.text or "") in sentences[lost.sentence].text):
            yield f"deductions[{number}]"


def _wrong_scores(result: Result) -> Iterator[str]:
    for number, sheet in enumerate(result.graders):
        yield from [f"graders[{number}].score"] * (sheet.score != total_score(sheet.checks))
        yield from [f"graders[{number}].axes"] * (sheet.axes != axis_scores(sheet.checks))
        for place, mark in enumerate(sheet.checks):
            if mark.passed != (bool(mark.flag) == (mark.kind == "merit")):
                yield f"graders[{number}].checks[{place}].passed"
    median = median_sheet(result.graders) if result.graders and not result.failure else None
    marks = apply_rulings(median.checks, result.moderator.rulings if result.moderator else ()) if median else ()
    agree = {
        "median_grader": result.median_grader == (median and median.id),
        "checks": [(e.id, e.points, e.passed) for e in result.checks] == [(e.id, e.points, e.passed) for e in marks],
        "score": result.score == (total_score(marks) if marks else None),
        "axes": result.axes == axis_scores(marks),
        "deductions": sorted((each.check, each.points) for each in result.deductions)
        == sorted((mark.id, round(mark.points, 2)) for mark in marks if not mark.passed),
    }
    yield from (field for field, agrees in agree.items() if not agrees)
