"""A file becomes a Document. Its content tells its format; its name only tells Markdown from plain text."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.files import decode, read_bytes, sha256
from evaluator.documents.assembly import assemble
from evaluator.documents.blocks import Block
from evaluator.documents.cleaning import cleaned
from evaluator.documents.formats.text import read_text_blocks
from evaluator.documents.model import Document
from evaluator.documents.refusals import MAX_BYTES, MAX_CHARACTERS, MAX_PARAGRAPHS, Reason, Refused, hold_to

_BINARY_SUFFIXES = (".docx", ".hwp", ".hwpx", ".pdf")
SUFFIXES = (*_BINARY_SUFFIXES, ".md", ".markdown", ".txt")

_HEAD = 1024
_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?[\s\0]*%PDF-")
_DRM = re.compile(rb"(?s).{0,16}?(?:DRMONE|SCDSA0|<DOCUMENT SAFER|NASCA DRM|\.pfile)")
_FOREIGN = {
    "rich text (RTF)": re.compile(rb"\{\\rtf"),
    "a picture": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*"),
    "a web page or XML": re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:\?xml|!doctype html|html[\s>])"),
}
# The streams of a compound file that tell what it is, in the order that they are looked for.
_STREAMS = {
    "DRMEncryptedDataSpace": Reason.DRM_PROTECTED,
    "DRMContent": Reason.DRM_PROTECTED,
    "EncryptedPackage": Reason.PASSWORD_PROTECTED,
    "WordDocument": Reason.OLD_DOC,
}
_NOT_WRITING = re.compile("[\x00-\x08\x0e-\x19\ue000-\uefff\ufffd]")


def read_document(path: str | Path) -> Document:
    """Read a Word, Hangul, PDF, Markdown or text file. One that cannot be read whole is an `InputError`."""
    return parse_document(read_bytes(Path(path), MAX_BYTES), str(path))


def parse_document(data: bytes, name: str) -> Document:
    return _document(lambda: _blocks(data, name), name, sha256(data))


def document_from_text(text: str, name: str = "opinion.md") -> Document:
    return _document(lambda: _text_blocks(text, name), name, sha256(text.encode(errors="replace")))


def length_of(document: Document, data: bytes) -> int:
    """Characters, spaces and line breaks included: all of a text file's, or those that were read from any other."""
    if data.startswith((_ZIP, _COMPOUND_FILE)) or _PDF.match(data[:_HEAD]):
        return sum(len(paragraph.text) + 1 for paragraph in document.paragraphs)
    return len(unicodedata.normalize("NFC", decode(data, document.file)).replace("\r\n", "\n"))


def _document(read: Callable[[], Sequence[Block]], name: str, digest: str) -> Document:
    try:
        raw = read()
        hold_to(MAX_CHARACTERS, sum(len(block.text) for block in raw), "characters")
        blocks = cleaned(raw)
        hold_to(MAX_PARAGRAPHS, len(blocks), "paragraphs")
        if not blocks:
            raise Refused(Reason.EMPTY_DOCUMENT)
    except Refused as refusal:
        raise InputError(refusal.reason.name, f"{name}: {refusal}") from None
    return assemble(blocks, name, digest)


def _blocks(data: bytes, name: str) -> Sequence[Block]:
    head = data[:_HEAD]
    if head.startswith(_ZIP):
        return _package_blocks(data)
    if head.startswith(_COMPOUND_FILE):
        return _compound_blocks(data)
    if _PDF.match(head):
        from evaluator.documents.formats.pdf import read_pdf_blocks

        return read_pdf_blocks(data)
    if head.startswith(b"HWP Document File V"):
        raise Refused(Reason.OLD_HWP)
    if _DRM.match(head):
        raise Refused(Reason.DRM_PROTECTED)
    for what, signature in _FOREIGN.items():
        if signature.match(head):
            raise Refused(Reason.UNSUPPORTED_FORMAT, what=what)
    if data and name.lower().endswith((*_BINARY_SUFFIXES, ".doc")):
        raise Refused(Reason.UNRECOGNISED_CONTENT)
    text = decode(data, name)
    if len(_NOT_WRITING.findall(text, 0, _HEAD * 8)) * 25 > min(len(text), _HEAD * 8) + 50:
        raise Refused(Reason.UNRECOGNISED_CONTENT)
    return _text_blocks(text, name)


def _text_blocks(text: str, name: str) -> list[Block]:
    hold_to(MAX_CHARACTERS, len(text), "characters")
    hold_to(MAX_PARAGRAPHS, sum(bool(line.strip()) for line in text.splitlines()), "lines")
    return read_text_blocks(text, markdown=not name.lower().endswith(".txt"))


def _package_blocks(data: bytes) -> list[Block]:
    from evaluator.documents.formats import hangul, package, word

    parts = package.Package(data)
    if hangul.HEADER in parts:
        return hangul.read_hwpx_blocks(parts)
    if "[Content_Types].xml" in parts:
        return word.WordFile(parts).blocks
    raise Refused(Reason.UNSUPPORTED_FORMAT, what="a zip archive, or the file of another word processor")


def _compound_blocks(data: bytes) -> list[Block]:
    if b"HWP Document File" in data:
        from evaluator.documents.formats.hangul import read_hwp_blocks

        return read_hwp_blocks(data)
    for stream, reason in _STREAMS.items():
        if stream.encode("utf-16-le") in data:
            raise Refused(reason)
    raise Refused(Reason.DAMAGED_FILE)
