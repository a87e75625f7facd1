from tests.support.office import hangul_paragraph, hwpx, located, texts

p = hangul_paragraph
HEADER = (
    '<numbering id="1"><paraHead level="1" start="1" numFormat="ROMAN_CAPITAL">^1.</paraHead>'
    '<paraHead level="2" start="1" numFormat="HANGUL_SYLLABLE">(^2)</paraHead></numbering>'
    '<paraPr id="1"><heading type="OUTLINE" idRef="0" level="0"/></paraPr>'
    '<paraPr id="2"><heading type="NUMBER" idRef="1" level="1"/></paraPr>'
)


def held(*paragraphs):
    return f"<subList>{''.join(paragraphs)}</subList>"


def test_a_deletion_is_left_out_even_across_paragraphs():
    body = (
        p("<t>민법 <deleteBegin/>제705조</t>"),
        p("지운 문단"),
        p("<t>끝<deleteEnd/><insertBegin/>제750조<insertEnd/></t>"),
    )
    assert texts(hwpx(*body), "opinion.hwpx") == ["민법 제750조"]


def test_a_memo_is_no_part_of_the_text_and_a_running_head_comes_last():
    extras = f"<ctrl><header>{held(p('머리말'))}</header><fieldBegin type='MEMO'>{held(p('메모'))}</fieldBegin></ctrl>"
    assert texts(hwpx(p("민법", extras, "<t><nbSpace/>제750조</t>")), "opinion.hwpx") == ["민법 제750조", "머리말"]


def test_the_outline_numbers_tables_boxes_and_notes_are_read():
    table = f"<tbl><tr><tc>{held(p('항목'))}</tc><tc>{held(p('금액'))}</tc></tr></tbl>"
    body = (
        p('<secPr outlineShapeIDRef="1"/>', "첫 주제", shape=1),
        p("본문", f"<ctrl><footNote number='3'>{held(p('민법 제766조'))}</footNote></ctrl>", "이다.", shape=2),
        p("둘째 주제", shape=1),
        p(table, f"<rect><drawText>{held(p('상자 글'))}</drawText></rect>"),
    )
    assert located(hwpx(*body, header=HEADER), "opinion.hwpx") == [
        ("제1절 제목", "I. 첫 주제"),
        ("제1절 제1문단", "(가) 본문이다."),
        ("각주 3", "민법 제766조"),
        ("제2절 제목", "II. 둘째 주제"),
        ("제2절 표1 1행 1열", "항목"),
        ("제2절 표1 1행 2열", "금액"),
        ("제2절 제1문단", "상자 글"),
    ]
