import contextlib
import json
import random
import zlib

import pytest
from hwpx.hwp5.cfb import build_compound_file

from evaluator.core.errors import InputError
from evaluator.documents import refusals
from evaluator.documents.reader import parse_document, read_document
from tests.support.office import (
    docx,
    hangul_paragraph,
    hwpx,
    pdf,
    pdf_lines,
    pdf_picture,
    pdf_text,
    word_call,
    word_paragraph,
    zipped,
)

COMPOUND = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600)
NOISE = random.Random(0).randbytes(4000)
WORD = docx(word_paragraph("본문이다."))
PAGE = pdf_lines("본문이다.")
LOCK = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >>"
OUTLINES = "".join(f"{x} 500 m " + f"{x} 505 {x + 4} 509 {x + 5} 500 c " * 4 + "f\n" for x in range(20, 560, 6))


def hwp(flags, body=b""):
    header = b"HWP Document File".ljust(32, b"\0") + bytes([0, 0, 0, 5, flags]).ljust(224, b"\0")
    return build_compound_file([("FileHeader", header), ("BodyText/Section0", zlib.compress(body, wbits=-15))])


CASES = {
    "locked hwp": ("a.hwp", lambda: hwp(0b11), "PASSWORD_PROTECTED"),
    "hwp under drm": ("a.hwp", lambda: hwp(0b10001), "DRM_PROTECTED"),
    "hwp unpacks too far": ("a.hwp", lambda: hwp(1, bytes(refusals.MAX_HWP_TEXT_BYTES)), "FILE_TOO_LARGE"),
    "empty": ("a.docx", lambda: b"", "EMPTY_DOCUMENT"),
    "blank": ("a.md", lambda: " \n\u200b\n".encode(), "EMPTY_DOCUMENT"),
    "no paragraphs": ("a.docx", docx, "EMPTY_DOCUMENT"),
    "locked docx": ("a.docx", lambda: COMPOUND + "EncryptedPackage".encode("utf-16-le"), "PASSWORD_PROTECTED"),
    "locked pdf": ("a.pdf", lambda: pdf(PAGE, trailer=LOCK), "PASSWORD_PROTECTED"),
    "old doc": ("a.docx", lambda: COMPOUND + "WordDocument".encode("utf-16-le"), "OLD_DOC"),
    "hwp 3": ("a.txt", lambda: b"HWP Document File V3.00 \x1a" + NOISE, "OLD_HWP"),
    "drm": ("a.txt", lambda: b"\x9b DRMONE  This Document is encrypted" + NOISE, "DRM_PROTECTED"),
    "unknown wrapper": ("a.hwp", lambda: NOISE, "UNRECOGNISED_CONTENT"),
    "text named pdf": ("a.pdf", lambda: b"Access denied", "UNRECOGNISED_CONTENT"),
    "zeros": ("a.txt", lambda: bytes(4000), "UNRECOGNISED_CONTENT"),
    "rtf": ("a.txt", lambda: rb"{\rtf1 text}", "UNSUPPORTED_FORMAT"),
    "archive": ("a.docx", lambda: zipped({"a.txt": "글"}), "UNSUPPORTED_FORMAT"),
    "cut docx": ("a.docx", lambda: WORD[:-60], "DAMAGED_FILE"),
    "cut pdf": ("a.pdf", lambda: pdf(PAGE, PAGE)[:-300], "DAMAGED_FILE"),
    "lost section": ("a.hwpx", lambda: hwpx(hangul_paragraph("글"), sections=2), "DAMAGED_FILE"),
    "lost footnote": ("a.docx", lambda: docx(word_paragraph("글", word_call(1))), "DAMAGED_FILE"),
    "deep nesting": ("a.docx", lambda: docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "DAMAGED_FILE"),
    "scan": ("a.pdf", lambda: pdf(pdf_picture(595, 842)), "NO_TEXT_LAYER"),
    "outlined letters": ("a.pdf", lambda: pdf(OUTLINES + pdf_text("2026. 2. 20.")), "DAMAGED_TEXT_LAYER"),
    "unmapped letters": ("a.pdf", lambda: pdf(pdf_lines("본문이다" * 10), mapped=False), "DAMAGED_TEXT_LAYER"),
    "unpacks too far": ("a.docx", lambda: docx(" " * refusals.MAX_XML_BYTES), "FILE_TOO_LARGE"),
    "tables in tables": ("a.md", lambda: b"<table><td>a" * 20, "FILE_TOO_LARGE"),
    "too many columns": ("a.md", lambda: b"<table><td colspan=999999>a<td>b", "FILE_TOO_LARGE"),
    "too much text": ("a.txt", lambda: b"a" * (refusals.MAX_CHARACTERS + 1), "FILE_TOO_LARGE"),
    "too many pages": ("a.pdf", lambda: pdf(*[""] * (refusals.MAX_PAGES + 1)), "FILE_TOO_LARGE"),
}


@pytest.mark.parametrize(("name", "make", "code"), CASES.values(), ids=CASES)
def test_a_file_that_cannot_be_read_whole_is_refused_in_one_line(name, make, code):
    with pytest.raises(InputError) as refusal:
        parse_document(make(), name)
    assert refusal.value.code == code
    assert refusal.value.message.startswith(f"{name}: ") and "\n" not in refusal.value.message


def test_the_content_and_not_the_name_tells_the_format():
    for data, name in ((WORD, "a.hwp"), (pdf(PAGE), "a.txt"), (hwpx(hangul_paragraph("본문이다.")), "a.docx")):
        assert parse_document(data, name).paragraphs[0].text == "본문이다."


@pytest.mark.parametrize(
    "sample", ["docx/SYNTHETIC_features.docx", "hwp/footnote01.hwp", "hwpx/footnote01.hwpx", "pdf/biz_plan.pdf"]
)
def test_a_real_file_that_is_cut_off_or_corrupted_never_gives_a_traceback_or_a_part(shared, sample):
    path = shared / "data" / "documents" / sample
    data, whole, chance = path.read_bytes(), read_document(path).paragraphs, random.Random(0)
    for tenth in range(1, 10):
        with contextlib.suppress(InputError):
            assert parse_document(data[: len(data) * tenth // 10], sample).paragraphs == whole
        at = chance.randrange(len(data) - 8)
        with contextlib.suppress(InputError):
            parse_document(data[:at] + chance.randbytes(8) + data[at + 8 :], sample)


def test_read_goes_on_past_a_bad_file_and_exits_2(run, tmp_path):
    (tmp_path / "good.txt").write_text("[bold]본문이다.", encoding="utf-8")
    result = run("read", tmp_path / "missing.pdf", tmp_path / "good.txt", "--json")
    missing, good = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, missing["error"]["code"]) == (2, "FILE_NOT_FOUND")
    assert [(each["locator"], each["text"]) for each in good["paragraphs"]] == [("제1문단", "[bold]본문이다.")]
    assert "[제1문단] [bold]본문이다." in run("read", tmp_path / "good.txt").stdout
