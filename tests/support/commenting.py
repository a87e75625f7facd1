"""Findings on chosen phrases, for the tests of the commented copies."""

from datetime import date

from evaluator.checks.findings import Code, Finding, Severity
from evaluator.checks.result import CheckResult
from evaluator.core.types import Text
from evaluator.documents.reader import parse_document
from evaluator.reports.commented.file import commented_file


def place_of(document, phrase):
    index, paragraph = next((n, each) for n, each in enumerate(document.paragraphs) if phrase in each.text)
    start = paragraph.text.index(phrase)
    return {
        "locator": paragraph.locator,
        "paragraph": index,
        "start": start,
        "end": start + len(phrase),
        "text": phrase,
    }


def finding(document, phrase, message="없는 조문입니다.", **more):
    words = {"message": message, "wording": Text(ko=message, en="No such article.")}
    kind = {"code": Code.ARTICLE_NOT_FOUND, "severity": Severity.ERROR, "sentence": 1}
    return Finding(**kind, **place_of(document, phrase), **words, **more)


def result_with(*findings, citations=()):
    dated = {"as_of": date(2026, 2, 20), "as_of_source": "flag"}
    return CheckResult(file="opinion", sha256="", language="ko", findings=findings, citations=citations, **dated)


def commented(original, *phrases, language="ko"):
    document = parse_document(original, "opinion")
    result = result_with(*(finding(document, phrase) for phrase in phrases))
    return commented_file(original, document, result, language).data
