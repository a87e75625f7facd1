"""What `evaluator read` reports: the text that the product saw in a file."""

from pathlib import Path

from evaluator.core.paths import readable
from evaluator.core.types import Frozen, Language
from evaluator.documents.model import Markup, Omission, ParagraphKind
from evaluator.documents.reader import read_document


class ReadParagraph(Frozen):
    locator: str
    text: str
    kind: ParagraphKind
    label: str
    page: int | None
    numbering: tuple[str, ...]
    quoted: bool
    attachment: str


class Reading(Frozen):
    schema_version: int = 1
    file: str
    sha256: str
    language: Language
    paragraphs: tuple[ReadParagraph, ...]
    omissions: tuple[Omission, ...]
    markup: tuple[Markup, ...]


def read(file: str | Path) -> Reading:
    """Every paragraph, table cell and footnote of an opinion, with its locator; and what was left out."""
    document = read_document(file)
    shown = set(ReadParagraph.model_fields)
    return Reading(
        file=readable(document.file),
        sha256=document.sha256,
        language=document.language,
        paragraphs=tuple(ReadParagraph(**each.model_dump(include=shown)) for each in document.paragraphs),
        omissions=document.omissions,
        markup=document.markup,
    )
