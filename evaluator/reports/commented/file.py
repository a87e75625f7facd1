"""The commented copy of an opinion, in the format that its author writes in."""

from typing import NamedTuple

from evaluator.checks.result import CheckResult
from evaluator.core.errors import InputError
from evaluator.core.files import sha256
from evaluator.core.types import Language, Text
from evaluator.documents.model import Document
from evaluator.documents.reader import office_package
from evaluator.panel.result import Result
from evaluator.reports.commented.comments import margin_comments

_CHANGED = Text(
    ko="{file}: 검토한 파일과 다릅니다. 다시 검토해 주십시오.",
    en="{file}: not the file that was checked. Check it again.",
)


class CommentedFile(NamedTuple):
    suffix: str
    """`.docx` or `.hwpx`."""
    data: bytes


def commented_file(
    original: bytes, document: Document, result: CheckResult | Result, language: Language
) -> CommentedFile | None:
    """`document` is what was read from `original`. A .hwp gets a .hwpx; a format that has no comments gets None."""
    package = office_package(original)
    if package is None:
        return None
    if sha256(original) != document.sha256:
        raise InputError("OPINION_CHANGED", _CHANGED.format(file=document.file))
    from evaluator.documents.formats.hangul_files import HEADER
    from evaluator.reports.commented.hangul import hangul_copy
    from evaluator.reports.commented.word import word_copy

    suffix, copy = (".hwpx", hangul_copy) if HEADER in package else (".docx", word_copy)
    return CommentedFile(suffix, copy(package, document, margin_comments(result, document, language), language))
