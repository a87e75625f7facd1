"""Grids, block quotations, note calls, numbering and attachments."""

import pytest

from evaluator.core.errors import InputError
from evaluator.documents.model import Document
from evaluator.documents.reader import document_from_text, parse_document
from tests.support.drafts import as_docx, as_hwpx
from tests.support.office import docx, grid_of, hangul_paragraph, hwpx, word_paragraph, word_table

p = word_paragraph
DRAFT = """# 법률의견서

## Ⅰ. 사실관계

매수인은 **대금**을 치렀습니다.[^가] 물건은 오지 않았습니다.

[표 1] 손해의 내역

(단위: 천 원)

| 항목 | 근거 | 금액 |
|---|---|---|
| 운임 | 영수증 | 300 |
| 합계 | | 300 |

## Ⅱ. 검토

### 1. 책임

민법은 이렇게 정합니다.

> 채무자가 이행을 하지 아니한 때에는 배상을 청구할 수 있다.
>
> 1. 그러나 과실이 없으면 그러하지 아니하다.

### 2. 범위

가. 통상손해는 배상의 대상이 된다고 보아야 합니다.

운임이 여기에 듭니다.

나. 특별손해는 알았을 때에만 배상의 대상이 됩니다.

이상으로 검토를 마칩니다.

첨부 1. 매매계약서 사본 1부

2026. 2. 20.

법무법인 가나

[별지 1] 매매계약서

1. 대금은 계약일에 모두 지급하기로 한다.

[^가]: 영수증에 따릅니다.
"""
# (row, column, rows, columns, text)
CELLS = [
    (1, 1, 2, 1, "구분"),
    (1, 2, 1, 2, "금액"),
    (2, 2, 1, 1, "원금"),
    (2, 3, 1, 1, "이자"),
    (3, 1, 1, 2, "합계"),
    (3, 3, 1, 1, "1,200"),
]


def by_row(write):
    return ["".join(write(*cell) for cell in CELLS if cell[0] == row) for row in (1, 2, 3)]


def word_grid():
    def cell(_row, _column, down, across, text):
        merge = '<w:vMerge w:val="restart"/>' * (down > 1)
        return f'<w:tc><w:tcPr><w:gridSpan w:val="{across}"/>{merge}</w:tcPr>{p(text)}</w:tc>'

    rows = by_row(cell)
    rows[1] = f"<w:tc><w:tcPr><w:vMerge/></w:tcPr>{p()}</w:tc>{rows[1]}"
    return docx(f"<w:tbl><w:tr>{'</w:tr><w:tr>'.join(rows)}</w:tr></w:tbl>")


def hangul_grid():
    def cell(row, column, down, across, text):
        place = f'<cellAddr rowAddr="{row - 1}" colAddr="{column - 1}"/><cellSpan rowSpan="{down}" colSpan="{across}"/>'
        return f"<tc><subList>{hangul_paragraph(text)}</subList>{place}</tc>"

    return hwpx(hangul_paragraph(f"<tbl><tr>{'</tr><tr>'.join(by_row(cell))}</tr></tbl>"))


def hwpml_grid():
    def cell(row, column, down, across, text):
        place = f'RowAddr="{row - 1}" ColAddr="{column - 1}" RowSpan="{down}" ColSpan="{across}"'
        return f"<CELL {place}><PARALIST><P><TEXT><CHAR>{text}</CHAR></TEXT></P></PARALIST></CELL>"

    table = f"<TABLE><ROW>{'</ROW><ROW>'.join(by_row(cell))}</ROW></TABLE>"
    return f"<HWPML><HEAD/><BODY><SECTION><P><TEXT>{table}</TEXT></P></SECTION></BODY></HWPML>".encode()


def html_grid():
    rows = by_row(lambda _row, _column, down, across, text: f'\n  <td rowspan={down} colspan="{across}">{text}')
    return ("<table>\n<tr>" + "\n<tr>".join(rows) + "\n</table>").encode()


@pytest.mark.parametrize("make", [word_grid, hangul_grid, hwpml_grid, html_grid])
def test_merged_cells_keep_their_places_in_the_grid(make):
    document = parse_document(make(), "opinion.md")
    (table,) = document.tables
    assert grid_of(table) == [["구분", "금액", "금액"], ["구분", "원금", "이자"], ["합계", "합계", "1,200"]]
    assert table.header_rows == 2
    assert document.paragraphs[table.at(3, 3).paragraphs[0]].locator == "표1 3행 3열"


@pytest.mark.parametrize("save", [str.encode, as_docx, as_hwpx])
def test_a_draft_has_the_same_structure_in_each_format(save):
    document = parse_document(save(DRAFT), "opinion.md")
    paragraphs, (table,) = document.paragraphs, document.tables
    assert (paragraphs[table.caption].text, table.unit, table.header_rows) == ("[표 1] 손해의 내역", "천 원", 1)
    assert table.at(3, 3).text == "300"
    assert [[paragraphs[index].text[:4] for index in run] for run in document.block_quotes] == [["채무자가", "1. 그"]]
    (call,) = (each.called_at for each in paragraphs if each.kind == "footnote")
    assert paragraphs[call.paragraph].text[: call.offset] == "매수인은 대금을 치렀습니다."
    shown = {each.text[:4]: each.shown_locator for each in paragraphs}
    wanted = {
        "1. 그": "Ⅱ. 1.",
        "운임이 ": "Ⅱ. 2. 가.",
        "나. 특": "Ⅱ. 2. 나.",
        "이상으로": "Ⅱ. 2.",
        "영수증에": "각주 가",
    }
    assert {key: shown[key].replace("각주 1", "각주 가") for key in wanted} == wanted
    assert [each.text[:4] for each in paragraphs if each.attachment] == ["[별지 ", "1. 대"]
    assert shown["운임"] == "Ⅰ. 표1 2행 1열"
    assert shown["1. 대"] == "[별지 1] 매매계약서 1."


@pytest.mark.parametrize(
    ("lead", "properties", "quoted"),
    [
        ("이렇습니다.", '<w:pStyle w:val="q"/>', True),
        ("민법 제390조는 다음과 같이 정합니다.", '<w:ind w:left="600"/>', True),
        ("이유는 다음과 같습니다.", '<w:ind w:left="600"/>', False),
    ],
)
def test_a_left_indent_sets_off_a_quotation_only_after_words_that_lead_in(lead, properties, quoted):
    styles = '<w:style w:styleId="q"><w:name w:val="Quote"/></w:style>'
    data = docx(p(lead), p("채무자는 배상하여야 한다.", properties=properties), p("끝입니다."), styles=styles)
    assert [each.quoted for each in parse_document(data, "a.docx").paragraphs] == [False, quoted, False]


def test_sections_that_are_numbered_as_in_a_pleading():
    document = document_from_text("제1. 사실\n\n계약하였다.\n\n제2. 판단\n\n1. 책임\n\n책임이 있다.")
    assert (document.paragraphs[-1].locator, document.paragraphs[-1].shown_locator) == ("제2절 제1문단", "제2. 1.")


def test_prose_in_a_box_is_set_off_and_a_title_in_a_box_is_not():
    data = docx(word_table(["1. 검토"]), p("이렇습니다."), word_table(["채무자는 배상하여야 한다."]))
    assert parse_document(data, "a.docx").block_quotes == ((2,),)


def test_a_line_between_two_tables_belongs_to_the_one_below():
    table = "| 항목 | 금액 |\n|-|-|\n| 임금 | 3 |"
    assert [each.unit for each in document_from_text(f"{table}\n\n(단위: 만 원)\n\n{table}").tables] == ["", "만 원"]


def test_a_grid_past_the_limit_is_refused():
    cells = "".join(
        f'<tc><subList>{hangul_paragraph(text)}</subList><cellSpan rowSpan="9999" colSpan="9999"/></tc>'
        for text in ("항목", "금액")
    )
    with pytest.raises(InputError, match="has a table past the limit"):
        parse_document(hwpx(hangul_paragraph(f"<tbl><tr>{cells}</tr></tbl>")), "a.hwpx")


def test_a_document_of_the_first_version_opens():
    stored = '{"file": "a.md", "sha256": "", "language": "ko", "paragraphs": [{"locator": "제1문단", "text": "글"}]}'
    document = Document.model_validate_json(stored)
    assert (document.schema_version, document.paragraphs[0].place("ko")) == (1, "제1문단 “글”")
    assert document_from_text("글").schema_version == 2
