"""`report.html`, for an evaluation and for a check."""

from evaluator.checks.result import CheckResult
from evaluator.core.types import Language
from evaluator.documents.model import Document
from evaluator.panel.result import Result
from evaluator.reports.html.environment import render


def evaluation_page(result: Result, document: Document, language: Language) -> str:
    return render("thin.html", language, result=result, document=document)


def check_page(result: CheckResult, document: Document, language: Language) -> str:
    return render("thin.html", language, result=result, document=document)
