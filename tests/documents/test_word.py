import pytest

from tests.support.office import docx, located, texts, word_call, word_note, word_paragraph, word_run, word_table

p = word_paragraph
STYLES = (
    '<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:styleId="firm"><w:name w:val="큰 항목"/><w:basedOn w:val="1"/></w:style>'
    '<w:style w:styleId="a"><w:name w:val="Title"/></w:style>'
)
FORMS = [("upperRoman", "%1."), ("ganada", "%2."), ("decimal", "%1-%3"), ("bullet", "\uf0b7")]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    + "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (form, text) in enumerate(FORMS)
    )
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>'
)


def read(*body, **parts):
    return texts(docx(*body, **parts), "opinion.docx")


@pytest.mark.parametrize(
    "middle",
    [
        f"<w:del><w:r><w:delText>705</w:delText></w:r></w:del><w:ins>{word_run('750')}</w:ins>",
        f"<w:moveFrom>{word_run('705')}</w:moveFrom><w:moveTo>{word_run('750')}</w:moveTo>",
        f"<w:hyperlink>{word_run('750')}</w:hyperlink>",
        f"<w:sdt><w:sdtPr/><w:sdtContent>{word_run('750')}</w:sdtContent></w:sdt>",
        f"<w:r><w:instrText>REF _Ref705</w:instrText></w:r>{word_run('750')}",
        word_run("705", "<w:vanish/>") + word_run("750", '<w:vanish w:val="0"/>'),
        f"{word_run('75')}<w:r><w:br/></w:r>{word_run('0')}",
    ],
)
def test_a_paragraph_reads_as_it_prints_with_changes_accepted(middle):
    assert read(p("민법 제", middle, "조")) == ["민법 제750조"]


def test_a_deleted_paragraph_mark_joins_its_neighbours_and_a_deleted_row_is_gone():
    row = f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{p('지운 행')}</w:tc></w:tr></w:tbl>"
    assert read(p("민법 ", properties="<w:rPr><w:del/></w:rPr>"), p("제750조"), row) == ["민법 제750조"]


def test_forced_line_breaks_part_the_fields_of_a_letterhead():
    assert read(p("수신: 갑", "<w:r><w:br/></w:r>", "기준일: 2026-02-20")) == ["수신: 갑", "기준일: 2026-02-20"]


def test_a_text_box_is_read_once():
    box = f"<w:txbxContent>{p('상자 글')}</w:txbxContent>"
    shape = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    assert read(p("본문", f"<w:r>{shape}</w:r>")) == ["본문", "상자 글"]


def test_automatic_numbers_count_restart_and_follow_overrides():
    items = [(1, 0), (1, 1), (1, 1), (1, 2), (1, 3), (1, 0), (1, 1), (2, 0), (0, 0)]
    body = (
        p("글", properties=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>')
        for number, depth in items
    )
    labels = ["I. ", "가. ", "나. ", "I-1 ", "• ", "II. ", "가. ", "IX. ", ""]
    assert read(*body, numbering=NUMBERING) == [f"{label}글" for label in labels]


def test_styles_give_sections_and_notes_follow_their_paragraph():
    data = docx(
        p("의견", properties='<w:pStyle w:val="a"/>'),
        p("첫 주제", properties='<w:pStyle w:val="1"/>'),
        p("본문이다.", word_call(7), '<w:r><w:endnoteReference w:id="2"/></w:r>'),
        p("둘째 주제", properties='<w:pStyle w:val="firm"/>'),
        word_table(["항목", "금액"], ["", "100원"]),
        styles=STYLES,
        footnotes=word_note(7, "민법 제766조"),
        endnotes=f'<w:endnote w:id="2">{p("민법 제750조")}</w:endnote>',
    )
    assert located(data, "opinion.docx") == [
        ("머리 제목", "의견"),
        ("제1절 제목", "첫 주제"),
        ("제1절 제1문단", "본문이다."),
        ("각주 1", "민법 제766조"),
        ("미주 1", "민법 제750조"),
        ("제2절 제목", "둘째 주제"),
        ("제2절 표1 1행 1열", "항목"),
        ("제2절 표1 1행 2열", "금액"),
        ("제2절 표1 2행 2열", "100원"),
    ]


def test_a_title_in_a_box_opens_a_section():
    data = docx(word_table(["I. 질의"]), p("묻는다."), word_table(["II", "", "검토"]), p("답한다."))
    assert [locator for locator, _ in located(data, "a.docx")] == [
        "제1절 제목",
        "제1절 제1문단",
        "제2절 제목",
        "제2절 제1문단",
    ]
