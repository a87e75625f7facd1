"""One opinion, saved in every format and encoding, gives the same citations and findings."""

import json
import re
import unicodedata

import pytest
from hwpx import HwpxDocument

from evaluator.documents.wrapping import width
from tests.support.library import small_library
from tests.support.office import converted, docx, pdf, pdf_lines, word_paragraph

OPINION = (
    "법률의견서",
    "기준일: 2026. 2. 20.",
    "1. 질의의 요지",
    "매수인이 납품 지연을 이유로 매도인에게 대체 구매비용 100만 원의 배상을 청구할 수 있는지 검토합니다.",
    "2. 법적 검토",
    "가. 배상의 범위",
    "「민법」 제393조 제1항은 “채무불이행으로 인한 손해배상은 모든 손해를 그 한도로 한다”고 규정하고 있고, 같은 법 "
    "제393조 제7항도 같은 취지입니다(대법원 2009. 7. 9. 선고 2009다24842 판결 참조).",
    "나. 과실상계",
    "민법 제396조에 따라 채권자의 과실은 손해배상의 책임 및 그 금액을 정함에 참작될 수 있습니다. 임대차에 관하여는 "
    "민법 제651조가 적용되고, 그 밖에 민법 제387조, 제551조도 살펴보아야 합니다.",
)
PLAIN = "\n".join(OPINION)
MARKDOWN = "# " + re.sub(r"(?m)^(?=\d\. )", "## ", "\n\n".join(OPINION)).replace(
    "「민법」 제393조", "**「민법」 제393조**"
)


def wrapped(paragraph, columns):
    """Broken at the margin, even inside a word, as Hangul prints."""
    lines = [""]
    for character in paragraph:
        if width(lines[-1] + character) > columns and character not in " .,)":
            lines.append("")
        lines[-1] += character
    return lines


def as_hangul(kind):
    document = HwpxDocument.new()
    for paragraph in OPINION:
        document.add_paragraph(paragraph)
    return document.to_bytes(format=kind)


def as_word():
    return docx(*map(word_paragraph, OPINION))


def as_pdf(columns):
    lines = [line for paragraph in OPINION for line in (*wrapped(paragraph, columns), "")]
    return pdf(pdf_lines(*lines[:14]), pdf_lines(*lines[14:]))


def as_wrapped_text(columns):
    return "\n".join(line for paragraph in OPINION for line in wrapped(paragraph, columns)).encode()


SAVED = {
    "plain.txt": PLAIN.encode,
    "bom.txt": lambda: PLAIN.encode("utf-8-sig"),
    "cp949.txt": lambda: PLAIN.replace("\n", "\r\n").encode("cp949"),
    "utf16.txt": lambda: PLAIN.encode("utf-16"),
    "decomposed.md": unicodedata.normalize("NFD", MARKDOWN).encode,
    "decomposed.docx": lambda: docx(*(word_paragraph(unicodedata.normalize("NFD", each)) for each in OPINION)),
    "opinion.docx": as_word,
    "opinion.hwp": lambda: as_hangul("hwp"),
    "opinion.hwpx": lambda: as_hangul("hwpx"),
    **{f"{columns}.pdf": lambda columns=columns: as_pdf(columns) for columns in range(76, 98, 2)},
    **{f"{columns}.txt": lambda columns=columns: as_wrapped_text(columns) for columns in range(50, 100, 3)},
}


@pytest.fixture
def checked(run, tmp_path):
    def check(name, data):
        (tmp_path / name).write_bytes(data)
        result = json.loads(run("check", tmp_path / name, "--library", small_library(), "--json").stdout)
        citations = [(each["authority"], each["status"], each["locator"]) for each in result["citations"]]
        findings = [(each["code"], each["locator"], each["text"].replace(" ", "")) for each in result["findings"]]
        return result["as_of"], citations, findings

    return check


@pytest.mark.parametrize("name", SAVED)
def test_every_format_gives_the_citations_and_findings_of_the_markdown(checked, name):
    reference = checked("opinion.md", MARKDOWN.encode())
    assert {"QUOTE_MISMATCH", "ARTICLE_NOT_FOUND", "NOT_IN_FORCE"} <= {code for code, *_ in reference[2]}
    assert checked(name, SAVED[name]()) == reference


@pytest.mark.system
def test_a_pdf_that_libreoffice_printed_gives_the_same(checked, tmp_path):
    reference = checked("opinion.docx", as_word())
    assert checked("opinion.pdf", converted(tmp_path / "opinion.docx", "pdf").read_bytes()) == reference
