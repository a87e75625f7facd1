"""A file becomes a Document. Its content tells its format; its name only tells Markdown from plain text."""

from collections.abc import Iterable
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, decode, read_bytes, sha256
from evaluator.documents.assembly import cleaned, language_of, paragraphs_of
from evaluator.documents.blocks import Block
from evaluator.documents.formats.text import read_text_blocks
from evaluator.documents.model import Document

SUFFIXES = (".docx", ".hwp", ".hwpx", ".pdf", ".md", ".markdown", ".txt")
MAX_BYTES = 50 * MEGABYTE


def read_document(path: str | Path) -> Document:
    """Read a Word, Hangul, PDF, Markdown or text file. One that cannot be read whole is an `InputError`."""
    return parse_document(read_bytes(Path(path), MAX_BYTES), str(path))


def parse_document(data: bytes, name: str) -> Document:
    return _document(_text_blocks(decode(data, name), name), name, sha256(data))


def document_from_text(text: str, name: str = "opinion.md") -> Document:
    return _document(_text_blocks(text, name), name, sha256(text.encode(errors="replace")))


def _text_blocks(text: str, name: str) -> list[Block]:
    return read_text_blocks(text, markdown=not name.lower().endswith(".txt"))


def _document(raw: Iterable[Block], name: str, digest: str) -> Document:
    blocks = cleaned(raw)
    if not blocks:
        raise InputError("EMPTY_DOCUMENT", f"{name}: holds no text. Check that it is the right file, and was saved.")
    language = language_of(blocks)
    return Document(file=name, sha256=digest, language=language, paragraphs=tuple(paragraphs_of(blocks, language)))
