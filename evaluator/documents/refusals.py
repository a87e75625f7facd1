"""The limits of what is read, and every reason for refusing a file, with its way out."""

from enum import Enum

from evaluator.core.files import MEGABYTE

MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_XML_BYTES = 30 * MEGABYTE
MAX_HWP_TEXT_BYTES = 15 * MEGABYTE
MAX_CHARACTERS = 2_000_000
MAX_PARAGRAPHS = 100_000
MAX_PAGES = 1_000


class Reason(Enum):
    """A member's name is the error's code."""

    EMPTY_DOCUMENT = "holds no text. Check that it is the right file, and was saved."
    PASSWORD_PROTECTED = "is locked with a password. Open it, remove the password and save a copy."
    DRM_PROTECTED = "is wrapped by document security (DRM). Have it decrypted (보안 해제), and give that copy."
    DISTRIBUTION_COPY = (
        "is a Hangul distribution copy (배포용 문서), whose text is encrypted. Give the original, or print it to PDF."
    )
    OLD_HWP = "is in the old HWP 3 format. Open it in Hangul and save it as .hwp or .hwpx."
    OLD_DOC = "is in the old Word .doc format. Open it in Word and save it as .docx."
    UNSUPPORTED_FORMAT = "is {what}. Save the opinion as .docx, .hwp, .hwpx, .pdf, .md or .txt."
    UNRECOGNISED_CONTENT = (
        "is not what its name says: it is damaged, renamed or wrapped by document security (DRM). "
        "Open it and save a decrypted copy."
    )
    DAMAGED_FILE = "is damaged or cut off. Copy it again, or open it and save a new copy."
    PARTLY_UNREADABLE = "holds {what}, which cannot be read. Open it and save a new copy, or print it to PDF."
    NO_TEXT_LAYER = (
        "has no text layer on {pages}: it is a scan or a picture. Give the original file, run OCR on it, "
        "or remove pages that are no part of the opinion."
    )
    DAMAGED_TEXT_LAYER = (
        "has a damaged text layer on {pages}: the letters on the page are missing from its text. "
        "Give the original file, export the PDF again, or run OCR on it."
    )
    FILE_TOO_LARGE = "{what}. Remove attachments and pictures, or split it."


class Refused(Exception):
    """Raised where the file's name is not known; the reader adds it."""

    def __init__(self, reason: Reason, **details: str) -> None:
        super().__init__(reason.value.format(**details))
        self.reason = reason


def hold_to(limit: int, found: int, unit: str) -> None:
    if found > limit:
        raise Refused(Reason.FILE_TOO_LARGE, what=f"has more than the limit of {limit:,} {unit}")


def hold_unpacked_to(limit: int, found: int) -> None:
    if found > limit:
        raise Refused(Reason.FILE_TOO_LARGE, what=f"unpacks past the limit of {limit // MEGABYTE} MB")
