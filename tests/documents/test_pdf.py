from evaluator.documents.reader import parse_document
from tests.support.office import pdf, pdf_lines, pdf_picture, pdf_text, texts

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
    ]


def test_a_footnote_runs_on_to_the_next_page():
    first = pdf_lines("앞 문단^1이다.") + pdf_text("1) 대법원 2009. 7. 9. 선고", y=90, size=8)
    second = pdf_lines("뒤 문단이다.") + pdf_text("2009다24842 판결", y=90, size=8)
    assert texts(pdf(first, second), "a.pdf")[1:] == ["대법원 2009. 7. 9. 선고 2009다24842 판결", "뒤 문단이다."]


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
