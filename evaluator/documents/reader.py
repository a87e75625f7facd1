"""A file becomes a Document. Its content tells its format; its name only tells Markdown from plain text."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from evaluator.core.errors import InputError
from evaluator.core.files import decode, read_bytes, sha256
from evaluator.core.types import Text
from evaluator.documents.assembly import assemble
from evaluator.documents.block_quotes import with_block_quotes
from evaluator.documents.blocks import Block
from evaluator.documents.cleaning import cleaned
from evaluator.documents.formats.text import read_text_blocks
from evaluator.documents.model import PAGE_MARGINS, Document
from evaluator.documents.refusals import MAX_BYTES, MAX_CHARACTERS, MAX_PARAGRAPHS, Limit, Reason, Refused, hold_to

if TYPE_CHECKING:
    from evaluator.documents.formats.package import Package

_BINARY_SUFFIXES = (".docx", ".hwp", ".hwpx", ".pdf")
SUFFIXES = (*_BINARY_SUFFIXES, ".md", ".markdown", ".txt")

_HEAD = 1024
_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?[\s\0]*%PDF-")
_DRM = re.compile(rb"(?s).{0,16}?(?:DRMONE|SCDSA0|<DOCUMENT SAFER|NASCA DRM|\.pfile)")
_FOREIGN = {
    Text(ko="RTF", en="rich text (RTF)"): re.compile(rb"\{\\rtf"),
    Text(ko="그림", en="a picture"): re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*"),
    Text(ko="웹 페이지 또는 XML", en="a web page or XML"): re.compile(
        rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:\?xml|!doctype html|html[\s>])"
    ),
}
_ARCHIVE = Text(ko="압축 파일 또는 다른 워드프로세서의 파일", en="a zip archive, or the file of another word processor")
_HWPML = re.compile(rb"(?s)(?:\xef\xbb\xbf|\xff\xfe)?\s*(?:<[?!].*?)?<HWPML[\s>]")
# The streams of a compound file that tell what it is, in the order that they are looked for.
_STREAMS = {
    "DRMEncryptedDataSpace": Reason.DRM_PROTECTED,
    "DRMContent": Reason.DRM_PROTECTED,
    "EncryptedPackage": Reason.PASSWORD_PROTECTED,
    "WordDocument": Reason.OLD_DOC,
}
_NOT_WRITING = re.compile("[\x00-\x08\x0e-\x19\ue000-\uefff\ufffd]")


def read_document(path: str | Path) -> Document:
    """Read a Word, Hangul, PDF, Markdown or text file. One that cannot be read is an `InputError`."""
    return parse_document(read_bytes(Path(path), MAX_BYTES), str(path))


def parse_document(data: bytes, name: str) -> Document:
    return _document(lambda: _blocks(data, name), name, sha256(data))


def document_from_text(text: str, name: str = "opinion.md") -> Document:
    return _document(lambda: _text_blocks(text, name), name, sha256(text.encode(errors="replace")))


def length_of(document: Document, data: bytes) -> int:
    """Characters, spaces and line breaks included: all of a text file's, or those that were read from any other."""
    if data.startswith((_ZIP, _COMPOUND_FILE)) or _PDF.match(data[:_HEAD]) or _is_hwpml(data):
        return sum(len(paragraph.text) + 1 for paragraph in document.paragraphs)
    return len(unicodedata.normalize("NFC", decode(data, document.file)).replace("\r\n", "\n"))


def _document(read: Callable[[], Sequence[Block]], name: str, digest: str) -> Document:
    try:
        raw = read()
        hold_to(MAX_CHARACTERS, sum(len(block.text) for block in raw), Limit.CHARACTERS)
        blocks = cleaned(raw)
        hold_to(MAX_PARAGRAPHS, len(blocks), Limit.PARAGRAPHS)
        if all(block.kind in PAGE_MARGINS for block in blocks):
            pictured = any(anchor.kind == "picture" for block in raw for anchor in block.anchors)
            raise Refused(Reason.NO_TEXT_LAYER if pictured else Reason.EMPTY_DOCUMENT)
    except Refused as refusal:
        raise InputError(refusal.reason.name, refusal.wording(name)) from None
    return assemble(with_block_quotes(blocks), name, digest)


def _blocks(data: bytes, name: str) -> Sequence[Block]:
    head = data[:_HEAD]
    if package := office_package(data):
        return _package_blocks(package)
    if head.startswith(_COMPOUND_FILE):
        reasons = (reason for stream, reason in _STREAMS.items() if stream.encode("utf-16-le") in data)
        raise Refused(next(reasons, Reason.DAMAGED_FILE))
    if _PDF.match(head):
        from evaluator.documents.formats.pdf import read_pdf_blocks

        return read_pdf_blocks(data)
    if head.startswith(b"HWP Document File V"):
        raise Refused(Reason.OLD_HWP)
    if _is_hwpml(data):
        from evaluator.documents.formats.hwpml import open_hwpml

        text = decode(data, name)
        return open_hwpml(text[text.find("<HWPML") :]).blocks
    if _DRM.match(head):
        raise Refused(Reason.DRM_PROTECTED)
    for what, signature in _FOREIGN.items():
        if signature.match(head):
            raise Refused(Reason.UNSUPPORTED_FORMAT, what)
    if data and name.lower().endswith((*_BINARY_SUFFIXES, ".doc")):
        raise Refused(Reason.UNRECOGNISED_CONTENT)
    text = decode(data, name)
    if len(_NOT_WRITING.findall(text, 0, _HEAD * 8)) * 25 > min(len(text), _HEAD * 8) + 50:
        raise Refused(Reason.UNRECOGNISED_CONTENT)
    return _text_blocks(text, name)


def _is_hwpml(data: bytes) -> bool:
    """In UTF-8 or UTF-16."""
    return bool(_HWPML.match(data[:_HEAD].replace(b"\0", b"")))


def _text_blocks(text: str, name: str) -> list[Block]:
    hold_to(MAX_CHARACTERS, len(text), Limit.CHARACTERS)
    hold_to(MAX_PARAGRAPHS, sum(bool(line.strip()) for line in text.splitlines()), Limit.LINES)
    return read_text_blocks(text, markdown=not name.lower().endswith(".txt"))


def office_package(data: bytes) -> "Package | None":
    """The parts of a Word or Hangul file; those of a .hwp are converted to a .hwpx's. None for any other file."""
    if data.startswith(_ZIP):
        from evaluator.documents.formats.package import Package

        return Package(data)
    if data.startswith(_COMPOUND_FILE) and b"HWP Document File" in data:
        from evaluator.documents.formats.hangul_files import hwp_as_hwpx

        return hwp_as_hwpx(data)
    return None


def _package_blocks(parts: "Package") -> list[Block]:
    from evaluator.documents.formats import hangul_files, word

    if hangul_files.HEADER in parts:
        return hangul_files.open_hwpx(parts).blocks
    if "[Content_Types].xml" in parts:
        return word.WordFile(parts).blocks
    raise Refused(Reason.UNSUPPORTED_FORMAT, _ARCHIVE)
