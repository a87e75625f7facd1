"""The limits of what is read, and every reason for refusing a file, with its way out."""

from enum import Enum

from evaluator.core.files import MEGABYTE
from evaluator.core.types import Text

MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_XML_BYTES = 30 * MEGABYTE
MAX_HWP_TEXT_BYTES = 15 * MEGABYTE
MAX_CHARACTERS = 2_000_000
MAX_PARAGRAPHS = 100_000
MAX_PAGES = 1_000
MAX_TABLE_PLACES = 500_000
MAX_COLUMNS = 256
MAX_TABLE_DEPTH = 16


class Reason(Enum):
    """A member's name is the error's code."""

    EMPTY_DOCUMENT = Text(
        ko="읽을 글이 없습니다. 맞는 파일인지, 저장이 되었는지 확인해 주십시오.",
        en="holds no text. Check that it is the right file, and was saved.",
    )
    PASSWORD_PROTECTED = Text(
        ko="암호가 걸려 있습니다. 파일을 열어 암호를 푼 사본을 저장해 주십시오.",
        en="is locked with a password. Open it, remove the password and save a copy.",
    )
    DRM_PROTECTED = Text(
        ko="문서 보안(DRM)이 걸려 있습니다. 보안을 해제한 사본을 사용해 주십시오.",
        en="is wrapped by document security (DRM). Have it decrypted (보안 해제), and give that copy.",
    )
    DISTRIBUTION_COPY = Text(
        ko="본문이 암호화된 한글 배포용 문서입니다. 원본을 사용하거나 PDF로 인쇄해 주십시오.",
        en="is a Hangul distribution copy (배포용 문서), whose text is encrypted. Give the original, or print it to "
        "PDF.",
    )
    OLD_HWP = Text(
        ko="옛 한글(HWP 3) 형식입니다. 한글에서 열어 .hwp 또는 .hwpx로 저장해 주십시오.",
        en="is in the old HWP 3 format. Open it in Hangul and save it as .hwp or .hwpx.",
    )
    OLD_DOC = Text(
        ko="옛 Word(.doc) 형식입니다. Word에서 열어 .docx로 저장해 주십시오.",
        en="is in the old Word .doc format. Open it in Word and save it as .docx.",
    )
    UNSUPPORTED_FORMAT = Text(
        ko="읽을 수 없는 형식({what})입니다. 의견서를 .docx, .hwp, .hwpx, .pdf, .md, .txt 중 하나로 저장해 주십시오.",
        en="is {what}. Save the opinion as .docx, .hwp, .hwpx, .pdf, .md or .txt.",
    )
    UNRECOGNISED_CONTENT = Text(
        ko="확장자와 내용이 다릅니다. 손상되었거나, 이름만 바뀌었거나, 문서 보안(DRM)이 걸린 파일입니다. 파일을 열어 "
        "보안을 해제한 사본을 저장해 주십시오.",
        en="is not what its name says: it is damaged, renamed or wrapped by document security (DRM). Open it and "
        "save a decrypted copy.",
    )
    DAMAGED_FILE = Text(
        ko="손상되었거나 중간에 잘린 파일입니다. 다시 복사하거나, 파일을 열어 새로 저장해 주십시오.",
        en="is damaged or cut off. Copy it again, or open it and save a new copy.",
    )
    PARTLY_UNREADABLE = Text(
        ko="손상되어 읽을 수 없는 표, 글상자 또는 주석이 있습니다. 파일을 열어 새로 저장하거나 PDF로 인쇄해 주십시오.",
        en="holds a damaged table, box or note, which cannot be read. Open it and save a new copy, or print it to PDF.",
    )
    NO_TEXT_LAYER = Text(
        ko="스캔본이거나 그림뿐이어서 읽을 글자가 없습니다. 원본 파일을 사용하거나 문자 인식(OCR)을 거쳐 주십시오.",
        en="has no text layer: it is a scan or a picture. Give the original file, or run OCR on it.",
    )
    DAMAGED_TEXT_LAYER = Text(
        ko="화면에 보이는 글자가 파일의 텍스트에는 빠져 있습니다. 원본 파일을 사용하거나, PDF를 다시 만들거나, 문자 "
        "인식(OCR)을 거쳐 주십시오.",
        en="has a damaged text layer: the letters on its pages are missing from its text. Give the original file, "
        "export the PDF again, or run OCR on it.",
    )
    FILE_TOO_LARGE = Text(
        ko="{what}. 첨부 자료와 그림을 빼거나 파일을 나누어 주십시오.",
        en="{what}. Remove attachments and pictures, or split it.",
    )


class Limit(Enum):
    CHARACTERS = Text(ko="글자 수가 한도({limit}자)를 넘습니다", en="has more than the limit of {limit} characters")
    PARAGRAPHS = Text(ko="문단 수가 한도({limit}개)를 넘습니다", en="has more than the limit of {limit} paragraphs")
    LINES = Text(ko="줄 수가 한도({limit}줄)를 넘습니다", en="has more than the limit of {limit} lines")
    PAGES = Text(ko="쪽수가 한도({limit}쪽)를 넘습니다", en="has more than the limit of {limit} pages")
    COLUMNS = Text(ko="표의 열 수가 한도({limit}열)를 넘습니다", en="has a table past the limit of {limit} columns")
    TABLE_DEPTH = Text(ko="표 안의 표가 한도({limit}겹)를 넘습니다", en="nests tables past the limit of {limit}")
    TABLE_PLACES = Text(ko="표의 칸 수가 한도({limit}칸)를 넘습니다", en="has a table past the limit of {limit} cells")


_UNPACKED = Text(ko="압축을 푼 크기가 한도({limit} MB)를 넘습니다", en="unpacks past the limit of {limit} MB")
_IN_FILE = Text(ko="{file}: {reason}", en="{file}: {reason}")


class Refused(Exception):
    """Raised where the file's name is not known; the reader adds it."""

    def __init__(self, reason: Reason, what: Text | None = None) -> None:
        super().__init__(reason, what)
        self.reason, self._what = reason, what

    def wording(self, file: str) -> Text:
        return _IN_FILE.format(file=file, reason=self.reason.value.format(what=self._what))


def hold_to(limit: int, found: int, counted: Limit) -> None:
    if found > limit:
        raise Refused(Reason.FILE_TOO_LARGE, counted.value.format(limit=f"{limit:,}"))


def hold_unpacked_to(limit: int, found: int) -> None:
    if found > limit:
        raise Refused(Reason.FILE_TOO_LARGE, _UNPACKED.format(limit=limit // MEGABYTE))
