import io
import unicodedata
import zipfile

import docx as python_docx
import pytest
from lxml import etree

from evaluator.core.errors import InputError
from evaluator.documents.reader import parse_document
from evaluator.reports.commented.file import commented_file
from tests.support.commenting import commented, finding, result_with
from tests.support.office import (
    WORD,
    converted,
    docx,
    word_call,
    word_margin,
    word_note,
    word_paragraph,
    word_run,
    word_table,
    zipped,
)

p = word_paragraph
W = f"{{{WORD}}}"
PHRASE = "민법 제750조"
TRACKED = 'w:id="90" w:author="검토자"'
OLD_COMMENT = f'<w:comment w:id="4" w:author="선배">{p("다시 보세요")}</w:comment>'
PLACES = {
    "inside a run": docx(p("앞에서  민법 제750조에 따라")),
    "across runs": docx(p("앞 민", word_run("법 제7", "<w:b/>"), word_run("50조에", "<w:i/>"))),
    "beside a tab": docx(p("<w:r><w:t>앞</w:t><w:tab/><w:t>민법 제750조</w:t><w:tab/><w:t>뒤</w:t></w:r>")),
    "in a table": docx(word_table(["근거", "곧 민법 제750조다"]), p("끝")),
    "in an insertion": docx(p("앞 민법 ", f"<w:ins {TRACKED}>{word_run('제750조에')}</w:ins>", " 따라")),
    "in a link": docx(p("앞 ", f'<w:hyperlink w:anchor="a">{word_run("곧 민법 제750조에")}</w:hyperlink>')),
    "decomposed": docx(p(unicodedata.normalize("NFD", "앞\u200b에서 민법 제750조에 따라"))),
    "after a line break": docx(p("수신: 갑", "<w:r><w:br/></w:r>", "근거: 민법 제750조에")),
}


def stories(data):
    return list(etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml")).iter())


def anchored(data):
    """The text inside each comment's range."""
    ranges, inside = {}, set()
    for element in stories(data):
        if element.tag == f"{W}commentRangeStart":
            inside.add(element.get(f"{W}id"))
        elif element.tag == f"{W}commentRangeEnd":
            inside.remove(element.get(f"{W}id"))
        elif element.tag in (f"{W}t", f"{W}footnoteReference"):
            ranges |= {number: ranges.get(number, "") + (element.text or "†") for number in inside}
    assert not inside
    return [unicodedata.normalize("NFC", text) for text in ranges.values()]


def appearance(data):
    """Each character and tab, with its run's formatting and all that holds the run."""
    return [
        (
            sign,
            [each.tag for each in element.getparent().iterfind(f"{W}rPr/*")],
            [a.tag for a in element.iterancestors()],
        )
        for element in stories(data)
        if element.tag in (f"{W}t", f"{W}delText", f"{W}tab", f"{W}br", f"{W}footnoteReference")
        for sign in element.text or [element.tag]
    ]


def comments(data):
    return [(each.author, each.text) for each in python_docx.Document(io.BytesIO(data)).comments]


@pytest.mark.parametrize("place", PLACES)
def test_a_comment_covers_the_very_phrase_and_changes_nothing_else(place):
    copy = commented(PLACES[place], PHRASE)
    assert anchored(copy) == [PHRASE]
    assert appearance(copy) == appearance(PLACES[place])
    ((_, text),) = comments(copy)
    assert "ARTICLE_NOT_FOUND" in text and "없는 조문입니다." in text


def test_overlapping_and_equal_phrases_each_get_their_comment():
    phrases = ["앞에서 민법", PHRASE, PHRASE, "제750조에 따라"]
    copy = commented(PLACES["inside a run"], *phrases, language="en")
    assert sorted(" ".join(text.split()) for text in anchored(copy)) == sorted(phrases)
    assert all("No such article." in text for _, text in comments(copy))


def test_comments_that_were_there_stay():
    reference = '<w:r><w:commentReference w:id="4"/></w:r>'
    body = p('<w:commentRangeStart w:id="4"/>', "곧 민법 제750조다", '<w:commentRangeEnd w:id="4"/>', reference)
    copy = commented(docx(body, comments=OLD_COMMENT), PHRASE)
    assert anchored(copy) == ["곧 민법 제750조다", PHRASE]
    assert comments(copy)[0] == ("선배", "다시 보세요")


def resaved(copy, change, **added):
    """The copy after someone has changed its comments in Word."""
    archive = zipfile.ZipFile(io.BytesIO(copy))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts["word/comments.xml"] = change(parts["word/comments.xml"])
    links = "".join(f'<Relationship Id="{kind}" Type="x/{kind}" Target="{kind}.xml"/>' for kind in added)
    rels = "word/_rels/document.xml.rels"
    parts[rels] = parts[rels].replace("</Relationships>", f"{links}</Relationships>")
    types = "[Content_Types].xml"
    parts[types] = parts[types].replace(
        "<Default ", '<Default Extension="xml" ContentType="application/xml"/><Default '
    )
    return zipped(parts | {f"word/{kind}.xml": xml for kind, xml in added.items()})


def test_checking_a_commented_copy_replaces_our_comments_and_keeps_peoples():
    body = p("앞에서 민법 제750조에 따라", '<w:r><w:commentReference w:id="4"/></w:r>')
    first = commented(docx(body, comments=OLD_COMMENT), PHRASE, "따라")
    assert [each.ours for each in parse_document(first, "a.docx").markup] == [True, True, False]
    second = commented(first, "앞에서", language="en")
    assert anchored(second) == ["앞에서"]
    assert [author for author, _ in comments(second)] == ["선배", "Opinion evaluator"]
    assert appearance(second) == appearance(first)


def test_our_comment_stays_once_a_person_has_written_in_it():
    edited = resaved(commented(PLACES["inside a run"], PHRASE), lambda xml: xml.replace("입니다.", "입니다. → 확인함"))
    assert ["확인함" in text for _, text in comments(commented(edited, "따라"))] == [True, False]


def test_our_comment_stays_with_its_reply_and_is_not_doubled():
    def answered(xml):
        numbered = xml.replace("<w:p>", '<w:p xmlns:n="n" n:paraId="A1">', 1).replace(
            "<w:p>", '<w:p xmlns:n="n" n:paraId="B2">', 2
        )
        return numbered.replace("</w:comments>", f"{OLD_COMMENT}</w:comments>")

    threads = '<x xmlns:n="n"><c n:paraId="A1"/><c n:paraId="C3" n:paraIdParent="A1"/></x>'
    copy = commented(resaved(commented(PLACES["inside a run"], PHRASE), answered, commentsExtended=threads), PHRASE)
    assert [author for author, _ in comments(copy)] == ["의견서 자동 검토", "선배"]


def test_a_phrase_in_a_header_is_quoted_in_a_comment_on_the_first_word():
    copy = commented(docx(p("법률 의견서"), word_margin("header"), header=p("갑 주식회사 귀중")), "갑 주식회사")
    assert anchored(copy) == ["법률"]
    assert "해당 부분(머리글): 갑 주식회사" in comments(copy)[0][1]


def test_findings_on_an_older_reading_of_the_file_still_find_their_phrases():
    struck = word_run("지운 말 제1조 ", "<w:strike/>")
    original = docx(p("첫 문단"), p("곧 ", struck, "민법 제750조에"), p("또 민법 제751조에"))
    older = parse_document(docx(p("첫 문단"), p("곧 지운 말 제1조 민법 제750조에"), p("또 민법 제751조에")), "a.docx")
    older = older.model_copy(update={"sha256": parse_document(original, "a.docx").sha256})
    result = result_with(*(finding(older, phrase) for phrase in ("지운 말", PHRASE, "민법 제751조")))
    copy = commented_file(original, older, result, "ko").data
    assert anchored(copy)[1:] == [PHRASE, "민법 제751조"]
    assert "지운 말" in comments(copy)[0][1]


def test_a_phrase_in_a_text_box_is_quoted_in_a_comment_on_the_box():
    copy = commented(docx(p("본문", f"<w:r><w:pict><w:txbxContent>{p(PHRASE)}</w:txbxContent></w:pict></w:r>")), PHRASE)
    (start,) = (each for each in stories(copy) if each.tag == f"{W}commentRangeStart")
    assert start.getparent().getparent().tag == f"{W}body"
    assert f"해당 부분(제2문단): {PHRASE}" in comments(copy)[0][1]


def test_a_phrase_in_a_footnote_is_quoted_in_a_comment_on_its_mark():
    copy = commented(docx(p("본문", word_call(1), "이다."), footnotes=word_note(1, "곧 민법 제750조 참조")), PHRASE)
    assert anchored(copy) == ["†"]
    assert f"해당 부분(각주 1): {PHRASE}" in comments(copy)[0][1]


def test_markup_and_control_characters_in_a_message_stay_text():
    original = PLACES["inside a run"]
    document = parse_document(original, "opinion.docx")
    copy = commented_file(original, document, result_with(finding(document, PHRASE, "<w:b/>\x00 & 끝")), "ko").data
    assert "<w:b/> & 끝" in comments(copy)[0][1]


def test_findings_of_another_file_are_refused():
    with pytest.raises(InputError, match="not the file that was checked"):
        commented_file(PLACES["in a table"], parse_document(PLACES["in a link"], "a.docx"), result_with(), "ko")


def test_paragraphs_all_through_the_real_files_take_comments(shared):
    for path in (shared / "data" / "documents" / "docx").iterdir():
        original = path.read_bytes()
        document = parse_document(original, path.name)
        copy = commented(original, *(each.text.split()[-1] for each in document.paragraphs[::3]))
        assert len(anchored(copy)) == len(document.paragraphs[::3])
        assert appearance(copy) == appearance(original)
        assert parse_document(copy, path.name).paragraphs == document.paragraphs


@pytest.mark.system
def test_libreoffice_opens_the_copy_and_shows_each_comment_on_its_phrase(tmp_path):
    original = docx(
        p("곧 민법 제1조에 따라", word_call(2), f"<w:ins {TRACKED}>{word_run(' 또 민법 제3조에')}</w:ins>"),
        word_table(["근거", "곧 민법 제4조다"]),
        p(f'<w:hyperlink w:anchor="a">{word_run("곧 민법 제5조에")}</w:hyperlink>'),
        footnotes=word_note(2, "곧 민법 제2조 참조"),
    )
    phrases = [f"민법 제{number}조" for number in range(1, 6)]
    (tmp_path / "copy.docx").write_bytes(commented(original, *phrases))
    opened = etree.parse(converted(tmp_path / "copy.docx", "fodt"))
    annotations = list(opened.iter("{*}annotation"))
    assert all("ARTICLE_NOT_FOUND" in "".join(each.itertext()) for each in annotations)
    following = [each.xpath("following::text()[normalize-space()][1]")[0] for each in annotations]
    assert following == [phrases[0], "1", *phrases[2:]]
    assert ["".join(each.itertext()).strip() for each in opened.iter("{*}note-body")] == ["곧 민법 제2조 참조"]
