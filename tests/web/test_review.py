import csv
import io

import docx
import pytest

import evaluator
from tests.support.web import CLIENT, OPINION, matter_of, running


def word_file(text):
    document, data = docx.Document(), io.BytesIO()
    for paragraph in text.replace("#", "").split("\n\n"):
        document.add_paragraph(paragraph.strip())
    document.save(data)
    return data.getvalue()


def test_a_word_opinion_goes_from_upload_to_its_commented_copy(lawyer):
    draft = lawyer.wait(lawyer.upload(word_file(OPINION), "의견서.docx"))
    assert {"QUOTE_MISMATCH", "FIGURE_MISMATCH"} <= set(lawyer.notes(draft))
    lawyer.decide(draft, "FIGURE_MISMATCH", "dismiss", reason="할증을 포함한 금액")
    copy = lawyer.http.get(f"{draft}/commented")
    assert copy.headers["Content-Disposition"].endswith(".commented.docx")
    comments = " ".join(each.text for each in docx.Document(io.BytesIO(copy.content)).comments)
    assert "통상의" in comments and "할증을 포함한 금액" in comments
    assert "할증을 포함한 금액" in lawyer.http.get(f"{draft}/report").text


def test_a_drafts_folder_is_one_that_the_command_line_reads(site, lawyer):
    lawyer.wait(lawyer.upload())
    [folder] = site.service.settings.data.glob("matters/*/draft-1/review-1/check")
    assert evaluator.replay(folder).agrees


def test_pasted_text_is_reviewed_and_its_markup_stays_text(lawyer):
    markup = "`<script>alert(1)</script>`"
    draft = lawyer.wait(lawyer.post("/matters", text=f"{OPINION}\n{markup}", title="<b>사건</b>").url.path)
    page = lawyer.page(draft)
    assert page.findtext(".//h1") == "<b>사건</b>"
    assert markup.strip("`") in lawyer.text(draft) and len(page.xpath("//script")) == 1


def test_a_refused_form_keeps_the_pasted_text(lawyer):
    response = lawyer.post("/matters", text=OPINION, as_of="어제")
    assert response.status_code == 400 and CLIENT in response.text and "날짜로 읽을 수 없습니다" in response.text


def test_the_date_that_was_read_is_shown_and_can_be_changed(lawyer):
    draft = lawyer.wait(lawyer.upload("기준일: 2026-02-20\n\n민법 제651조에 따른다."))
    assert "2026. 2. 20." in lawyer.text(draft) and "NOT_IN_FORCE" in lawyer.notes(draft)
    lawyer.post(f"{draft}/again", as_of="2012-01-02")
    assert "2012. 1. 2." in lawyer.text(lawyer.wait(draft)) and "NOT_IN_FORCE" not in lawyer.notes(draft)


def test_of_two_possible_dates_the_lawyer_chooses(lawyer):
    draft = lawyer.wait(lawyer.upload("기준일: 2026-02-20\n\n기준일: 2025-01-10\n\n민법 제390조에 따른다."))
    offered = lawyer.page(draft).xpath("//*[@role='alert']//input[@name='as_of']/@value")
    assert sorted(offered) == ["2025-01-10", "2026-02-20"]


def test_a_decision_is_recorded_with_name_and_time_and_can_be_undone(site):
    lawyer = site.account("담당변호사")
    draft = lawyer.wait(lawyer.upload())
    assert lawyer.decide(draft, "FIGURE_MISMATCH", "dismiss", reason=" ").status_code == 400
    lawyer.decide(draft, "FIGURE_MISMATCH", "dismiss", reason="할증 포함")
    lawyer.decide(draft, "QUOTE_MISMATCH", "accept")
    notes = lawyer.notes(draft)
    assert "waived" in notes["FIGURE_MISMATCH"].classes and "담당변호사, 20" in notes["FIGURE_MISMATCH"].text_content()
    assert "error" in notes["QUOTE_MISMATCH"].classes and "수용: 고칠 곳" in notes["QUOTE_MISMATCH"].text_content()
    assert lawyer.page("/matters").xpath("//td[@data-label='오류']/text()") == ["1"]

    lawyer.decide(draft, "FIGURE_MISMATCH", "undo")
    assert "error" in lawyer.notes(draft)["FIGURE_MISMATCH"].classes
    assert "면제: 할증 포함" in (record := lawyer.text(f"{matter_of(draft)}/drafts")) and "되돌림: 담당변호사" in record


def test_a_new_draft_shows_what_changed_and_keeps_a_dismissal_only_while_its_words_stand(lawyer):
    first = lawyer.wait(lawyer.upload())
    lawyer.decide(first, "FIGURE_MISMATCH", "dismiss", reason="할증 포함")
    drafts = f"{matter_of(first)}/drafts"
    second = lawyer.wait(
        lawyer.upload(OPINION.replace("실제의 모든", "통상의") + "\n민법 제651조에 따른다.", to=drafts)
    )
    assert "waived" in lawyer.notes(second)["FIGURE_MISMATCH"].classes
    new, remaining, mended = (each.xpath(".//strong/text()") for each in lawyer.page(drafts).find_class("changes"))
    assert "시행 중이 아닌 조문" in new and "수치 불일치" in remaining and mended == ["인용문 불일치"]
    third = lawyer.wait(lawyer.upload(OPINION.replace("60만", "70만"), to=drafts))
    assert "error" in lawyer.notes(third)["FIGURE_MISMATCH"].classes


def test_of_many_files_a_bad_one_fails_alone_and_the_table_sorts_and_exports(site, lawyer):
    files = {
        "가.md": OPINION.encode(),
        "=나.md": "기준일: 2026-02-20\n\n1만 원 + 1만 원 = 3만 원".encode(),
        "다.docx": b"PK\x03\x04",
    }
    table = lawyer.post("/matters", [("files", each) for each in files.items()]).url.path
    drafts = {
        each.text: lawyer.wait(f"{each.get('href')}/drafts/1") for each in lawyer.page(table).xpath("//tbody/tr/th/a")
    }
    failure = lawyer.page(drafts["다"]).xpath("string(//*[@role='alert']/p)")
    assert "다.docx: " in failure and str(site.service.settings.data) not in failure
    assert lawyer.page(f"{table}?sort=errors&order=up").xpath("//tbody/tr/th/a/text()") == ["=나", "가", "다"]
    assert lawyer.page(f"{table}?sort=title&order=down").xpath("//tbody/tr/th/a/text()") == ["다", "가", "=나"]
    rows = list(csv.reader(io.StringIO(lawyer.http.get(f"{table}/export?sort=errors").content.decode("utf-8-sig"))))
    assert [(row[0], row[2], row[8]) for row in rows[1:]] == [
        ("가", "2", "완료"),
        ("'=나", "1", "완료"),
        ("다", "", "실패"),
    ]
    assert "=나" not in lawyer.post("/matters/find", words="가").text


@pytest.mark.parametrize(("day", "words"), [("2012-01-02", "만20세"), ("2026-02-20", "19세")])
def test_an_authority_opens_as_of_the_date(lawyer, day, words):
    response = lawyer.post("/library/authority", citation="민법 제4조", as_of=day)
    assert words in response.text.partition("연혁")[0]


@pytest.mark.parametrize("query", ["채무불이행 손해배상", "민법 제390조"])
def test_the_library_is_searched_by_words_or_by_citation(lawyer, query):
    assert 'name="citation" value="민법 제390조"' in lawyer.post("/library", query=query, as_of="2026-02-20").text


def test_with_no_library_or_model_the_first_page_says_what_works_and_it_does(tmp_path):
    with running(tmp_path, library=False) as site:
        lawyer = site.local()
        for path in ("/", "/status"):
            assert "evaluator library import" in lawyer.text(path) and "--profile" in lawyer.text(path)
        assert "FIGURE_MISMATCH" in lawyer.notes(lawyer.wait(lawyer.upload()))


def test_pages_and_errors_follow_the_chosen_language(lawyer):
    draft = lawyer.wait(lawyer.upload(b"PK\x03\x04", "a.docx"))
    korean = lawyer.page(draft).xpath("string(//*[@role='alert']/p)")
    assert lawyer.http.post("/language", data={"language": "en", "back": draft}).url.path == draft
    english = lawyer.page(draft).xpath("string(//*[@role='alert']/p)")
    assert english.isascii() and "니다" in korean
    assert (
        lawyer.http.post("/language", data={"back": "//example.test"}, follow_redirects=False).headers["location"]
        == "/"
    )
