import io
import unicodedata
import zipfile

import docx as python_docx
import pytest
from lxml import etree

from evaluator.checks.findings import Code, Finding, Severity
from evaluator.core.errors import InputError
from evaluator.core.types import Text
from evaluator.documents.reader import parse_document
from evaluator.reports.word import commented_copy
from tests.support.office import WORD, converted, docx, word_call, word_note, word_paragraph, word_run, word_table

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


def finding(document, phrase, message="없는 조문입니다."):
    index, paragraph = next((n, each) for n, each in enumerate(document.paragraphs) if phrase in each.text)
    start = paragraph.text.index(phrase)
    place = {
        "locator": paragraph.locator,
        "paragraph": index,
        "start": start,
        "end": start + len(phrase),
        "sentence": 1,
    }
    words = {"text": phrase, "message": message, "wording": Text(ko=message, en="No such article.")}
    return Finding(code=Code.ARTICLE_NOT_FOUND, severity=Severity.ERROR, **place, **words)


def commented(original, *phrases, language="ko"):
    document = parse_document(original, "opinion.docx")
    return commented_copy(original, document, [finding(document, phrase) for phrase in phrases], language)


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
    copy = commented_copy(original, document, [finding(document, PHRASE, "<w:b/>\x00 & 끝")], "ko")
    assert "<w:b/> & 끝" in comments(copy)[0][1]


def test_findings_of_another_file_are_refused():
    with pytest.raises(InputError, match="not the file that was checked"):
        commented_copy(PLACES["in a table"], parse_document(PLACES["in a link"], "a.docx"), [], "ko")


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
