"""What `evaluator read` reports: the text that the product saw in a file."""

from pathlib import Path

from evaluator.core.types import Frozen, Language
from evaluator.documents.model import ParagraphKind
from evaluator.documents.reader import read_document


class ReadParagraph(Frozen):
    locator: str
    text: str
    kind: ParagraphKind
    label: str
    page: int | None


class Reading(Frozen):
    schema_version: int = 1
    file: str
    sha256: str
    language: Language
    paragraphs: tuple[ReadParagraph, ...]


def read(file: str | Path) -> Reading:
    """Every paragraph, table cell and footnote of an opinion, with its locator."""
    document = read_document(file)
    paragraphs = tuple(
        ReadParagraph(locator=each.locator, text=each.text, kind=each.kind, label=each.label, page=each.page)
        for each in document.paragraphs
    )
    return Reading(file=document.file, sha256=document.sha256, language=document.language, paragraphs=paragraphs)
