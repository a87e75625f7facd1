import io
import zipfile

import pytest
from hwpx import HwpxDocument
from lxml import etree

from evaluator.documents.reader import parse_document
from tests.support.commenting import commented
from tests.support.office import hangul_paragraph, hwpx

p = hangul_paragraph
PHRASE = "민법 제750조"
CELL = "<tc><subList>{}</subList></tc>"
PLACES = {
    "inside a run": p("앞에서 민법 제750조에 따라"),
    "across runs": "<p><run><t>앞 민</t></run><run><t>법 제750조에</t></run></p>",
    "after a tab": p("<t>앞<tab/>곧 민법 제750조<tab/>뒤</t>"),
    "in a table": p(f"<tbl><tr>{CELL.format(p('근거'))}{CELL.format(p('곧 민법 제750조다'))}</tr></tbl>"),
}


def memos(copy):
    """The text that each memo covers, and its own. No two overlap."""
    section = etree.fromstring(zipfile.ZipFile(io.BytesIO(copy)).read("Contents/section0.xml"))
    found, opened = [], None
    for element in section.iter("{*}fieldBegin", "{*}fieldEnd", "{*}t"):
        if element.get("type") == "MEMO":
            assert opened is None
            opened = element.get("id")
            found.append(["", " ".join(element.find("{*}subList").itertext())])
        elif opened and element.get("beginIDRef") == opened:
            opened = None
        elif opened and not list(element.iterancestors("{*}fieldBegin")):
            found[-1][0] += "".join(element.itertext())
    assert opened is None
    return found


def paragraphs(data):
    return parse_document(data, "opinion").paragraphs


@pytest.mark.parametrize("place", PLACES)
def test_a_memo_covers_the_very_phrase_and_changes_no_text(place):
    original = hwpx(PLACES[place])
    copy = commented(original, PHRASE)
    ((covered, text),) = memos(copy)
    assert covered == PHRASE and "없는 조문입니다." in text
    assert paragraphs(copy) == paragraphs(original)


def test_overlapping_phrases_keep_all_their_comments_in_memos_that_do_not_cross():
    found = memos(commented(hwpx(PLACES["inside a run"]), PHRASE, PHRASE, "앞에서 민법 제750조"))
    assert [(covered, text.count("ARTICLE_NOT_FOUND")) for covered, text in found] == [("앞에서", 1), (PHRASE, 2)]
    assert "해당 부분(제1문단): 앞에서 민법 제750조" in found[0][1]


def test_phrases_in_a_footnote_are_quoted_in_a_memo_on_its_mark():
    note = f"<ctrl><footNote number='1'><subList>{p('민법 제750조와 제751조')}</subList></footNote></ctrl>"
    ((_, text),) = memos(commented(hwpx(p("본문", note, "이다.")), PHRASE, "제751조"))
    assert f"해당 부분(각주 1): {PHRASE}" in text and "해당 부분(각주 1): 제751조" in text


@pytest.mark.parametrize("kind", ["hwpx", "hwp"])
def test_checking_a_copy_again_replaces_our_memos_and_keeps_peoples(kind):
    document = HwpxDocument.new()
    document.add_paragraph("앞에서 민법 제750조에 따라")
    document.notes.add_memo("다시 보세요", anchor=document.add_paragraph("둘째 문단"), author="선배")
    first = commented(document.to_bytes(format=kind), PHRASE, "따라")
    resaved = HwpxDocument.open(first).to_bytes(format=kind)
    assert [each.ours for each in parse_document(resaved, "opinion").markup] == [True, True, False]
    second = commented(resaved, "앞에서")
    assert [covered.strip() for covered, _ in memos(second)] == ["앞에서", "둘째 문단"]
    assert HwpxDocument.open(second).validate().ok
    assert zipfile.ZipFile(io.BytesIO(second)).infolist()[0].compress_type == zipfile.ZIP_STORED


@pytest.mark.parametrize("sample", ["hwp/biz_plan.hwp", "hwpx/footnote01.hwpx", "hwpx/tracked_changes.hwpx"])
def test_paragraphs_all_through_the_real_files_take_memos(shared, sample):
    original = (shared / "data" / "documents" / sample).read_bytes()
    phrases = [each.text.split()[-1] for each in paragraphs(original)[::3]]
    copy = commented(original, *phrases)
    assert sum(text.count("ARTICLE_NOT_FOUND") for _, text in memos(copy)) == len(phrases)
    assert paragraphs(copy) == paragraphs(original)
