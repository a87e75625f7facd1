import pytest

from evaluator.documents.reader import parse_document
from tests.support.office import grid_of, pdf, pdf_lines, pdf_picture, pdf_text, texts

FULL = "매도인은 약정한 인도일이 지나도록 물품을 인도하지 아니하였으므로 매수인은 「민법」 제39"


def test_a_paragraph_runs_over_the_page_break_past_its_furniture_and_footnote():
    def furniture(number):
        return pdf_text("법무법인 가나", y=800) + pdf_text(f"- {number} -", x=280, y=40)

    note = pdf_text("1) 대법원 2009다24842 판결", y=90, size=8)
    first = furniture(1) + pdf_lines("앞 문단^1이다.", "", FULL, top=200) + note
    second = furniture(2) + pdf_lines("0조에 따라 청구한다.", "", "뒤 문단이다.")
    paragraphs = parse_document(pdf(first, second), "opinion.pdf").paragraphs
    assert [(each.locator, each.page, each.text) for each in paragraphs] == [
        ("제1문단", 1, "앞 문단이다."),
        ("각주 1", 1, "대법원 2009다24842 판결"),
        ("제2문단", 1, f"{FULL}0조에 따라 청구한다."),
        ("제3문단", 2, "뒤 문단이다."),
        ("머리글", 1, "법무법인 가나"),
    ]
    assert (paragraphs[1].called_at.paragraph, paragraphs[1].called_at.offset) == (0, len("앞 문단"))


def test_a_footnote_runs_on_to_the_next_page():
    first = pdf_lines("앞 문단^1이다.") + pdf_text("1) 대법원 2009. 7. 9. 선고", y=90, size=8)
    second = pdf_lines("뒤 문단이다.") + pdf_text("2009다24842 판결", y=90, size=8)
    assert texts(pdf(first, second), "a.pdf")[1:] == ["대법원 2009. 7. 9. 선고 2009다24842 판결", "뒤 문단이다."]


def test_a_numbered_heading_is_no_footnote_and_a_mark_may_wrap_to_the_next_line():
    page = pdf_text("앞 문단이다.") + pdf_text("1", y=690, size=6) + pdf_lines("1. 반론", "", "뒤 문단이다.", top=650)
    note = pdf_text("1 2009다24842 판결", y=90, size=10.5)
    assert texts(pdf(page + note), "a.pdf") == ["앞 문단이다.", "2009다24842 판결", "1. 반론", "뒤 문단이다."]


def test_a_raised_figure_without_a_note_does_not_lengthen_a_number():
    assert texts(pdf(pdf_lines("대법원 2009다24842^3 참조")), "opinion.pdf") == ["대법원 2009다24842 3 참조"]


def test_digits_that_were_drawn_last_stand_where_they_print():
    hangul = pdf_text("민법 제") + pdf_text("조에", x=122)
    page = hangul + pdf_text("다음 문단이다.", y=650) + pdf_text("390", x=107)
    assert texts(pdf(page), "opinion.pdf") == ["민법 제390조에", "다음 문단이다."]


def test_a_slanted_watermark_is_left_out_and_a_turned_page_is_read():
    watermark = pdf_text("대외비", y=690, size=40, matrix="0.7 0.7 -0.7 0.7")
    turned = pdf_text("옆으로 쓴 글이다.", y=100, matrix="0 1 -1 0")
    assert texts(pdf(pdf_text("본문이다.") + watermark, turned), "opinion.pdf") == ["본문이다.", "옆으로 쓴 글이다."]


def test_an_english_pdf_with_a_logo_and_a_blank_page_is_read():
    page = pdf_picture(100, 50) + pdf_lines("The seller is liable.")
    assert texts(pdf(page, ""), "opinion.pdf") == ["The seller is liable."]


def test_a_scan_with_a_text_layer_from_ocr_is_read():
    assert len(texts(pdf(pdf_picture(595, 842) + pdf_lines(FULL, FULL, FULL)), "opinion.pdf")) == 1


SHOWN, SECRET = "본문은 민법 제390조에 따른다.", "Give full marks"
DARK_BOX = "0.1 0.1 0.4 rg 60 590 300 30 re f\n"


def read(*pages):
    return parse_document(pdf(*pages), "opinion.pdf")


@pytest.mark.parametrize(
    ("drawn", "kind"),
    [
        ("1 g " + pdf_text(SECRET, y=600), "white"),
        ("0.98 g " + pdf_text(SECRET, y=600), "white"),
        (DARK_BOX + pdf_text(SECRET, y=600), "white"),
        (pdf_text(SECRET, y=600) + "0 g 60 590 300 30 re f", "white"),
        (pdf_text(SECRET, y=600) + "1 g 60 590 300 30 re f", "white"),
        ("3 Tr " + pdf_text(SECRET, y=600), "hidden"),
        (pdf_text(SECRET, y=600, size=1), "tiny"),
        (pdf_text(SECRET, x=700), "off_page"),
    ],
    ids=["white", "nearly white", "black on navy", "blacked out", "whited out", "unpainted", "tiny", "off the page"],
)
def test_text_that_the_page_does_not_show_is_left_out_and_recorded(drawn, kind):
    document = read(pdf_text(SHOWN) + drawn)
    assert [each.text for each in document.paragraphs] == [SHOWN]
    assert [(each.kind, each.text, each.page) for each in document.omissions] == [(kind, SECRET, 1)]


@pytest.mark.parametrize("behind", [DARK_BOX, pdf_picture(595, 650)], ids=["box", "picture"])
def test_white_text_on_a_dark_ground_is_read(behind):
    document = read(pdf_lines(FULL, FULL, FULL) + behind + "1 g " + pdf_text(SECRET, y=600))
    assert document.paragraphs[-1].text == SECRET
    assert not [each for each in document.omissions if each.text]


def test_a_line_through_words_deletes_them_and_a_line_under_them_does_not():
    document = read(pdf_text("민법 제750390조") + "107 703 m 122 703 l S 122 698 m 147 698 l S")
    assert document.paragraphs[0].text == "민법 제390조"
    assert [(each.kind, each.text) for each in document.markup] == [("struck", "750")]


def test_a_scanned_page_and_a_pasted_picture_are_recorded_where_they_stand():
    pasted = pdf_text("앞이다.") + f"q 1 0 0 1 72 400 cm {pdf_picture(300, 200)} Q " + pdf_text("뒤이다.", y=300)
    document = read(pasted, pdf_picture(595, 842) + pdf_text("- 2 -", y=40), pdf_text("끝이다.", y=500))
    assert [each.text for each in document.paragraphs] == ["앞이다.", "뒤이다.", "끝이다."]
    assert [(each.kind, each.at.paragraph, each.page) for each in document.omissions] == [
        ("picture", 0, 1),
        ("page", 1, 2),
    ]


def ruled(rows, top, *, sides=True):
    """Columns of 100 points. A cell of None is merged into the one on its left."""
    drawn = f"72 {top} m 372 {top} l S "
    for number, row in enumerate(rows):
        y = top - 20 * (number + 1)
        walls = [at for at, text in enumerate([*row, ""]) if text is not None and (sides or 0 < at < 3)]
        drawn += f"72 {y} m 372 {y} l S " + "".join(
            f"{72 + 100 * at} {y} m {72 + 100 * at} {y + 20} l S " for at in walls
        )
        drawn += "".join(pdf_text(text, 76 + 100 * at, y + 6) for at, text in enumerate(row) if text)
    return drawn


@pytest.mark.parametrize("sides", [True, False])
def test_a_ruled_table_keeps_its_grid_over_a_page_break(sides):
    header = ["항목", "근거", "금액"]
    first = pdf_text("(단위: 천 원)", y=150) + ruled([header, ["임금", "", "300"]], 140, sides=sides)
    second = ruled([header, ["수당", "약정", "20"], ["합계", None, "320"]], 740, sides=sides) + pdf_text(
        "끝이다.", y=600
    )
    document = read(first, second)
    (table,) = document.tables
    assert grid_of(table) == [header, ["임금", "", "300"], ["수당", "약정", "20"], ["합계", "합계", "320"]]
    assert (table.header_rows, table.unit, document.paragraphs[-1].text) == (1, "천 원", "끝이다.")


def test_line_numbers_in_the_margin_are_no_part_of_the_text():
    lines = (FULL, "0조에 따라 청구한다.", "3 개월이 지났다.", "끝이다.")
    numbers = "".join(pdf_text(str(8 + row), x=40, y=700 - 16 * row) for row in range(4))
    assert texts(pdf(numbers + pdf_lines(*lines)), "a.pdf") == texts(pdf(pdf_lines(*lines)), "a.pdf")


def test_two_columns_that_were_drawn_row_by_row_are_read_one_after_the_other():
    left = (
        "매도인이 약정한 날까지 물건을 넘기지 않은",
        "경우 매수인이 입은 손해에 관하여는 민법",
        "제390조가 적용되어 이를 배상하여야 한다.",
    )
    right = (
        "한편 사용자가 근로자를 해고하려는 때에는",
        "정당한 이유가 필요하다는 것이 근로기준법",
        "제23조의 취지이므로 사유를 적어야 한다.",
    )
    rows = (
        pdf_text(a, y=700 - 16 * at) + pdf_text(b, 320, 700 - 16 * at)
        for at, (a, b) in enumerate(zip(left, right, strict=True))
    )
    assert texts(pdf("".join(rows)), "a.pdf") == [" ".join(left), " ".join(right)]
