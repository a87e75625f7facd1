"""The report in Chromium: what only a browser can show."""

import shutil

import pypdfium2
import pytest

from tests.support.reports import SCENES, scene

pytestmark = pytest.mark.system

A4 = (595, 842)


@pytest.fixture(scope="module")
def reports():
    """Made before the browser starts, since Playwright keeps an event loop running."""
    return {name: (scene(name).path / "report.html").as_uri() for name in SCENES}


@pytest.fixture(scope="module")
def browser(reports):
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "Install Chromium to run this test."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 800}, offline=True)
    yield page
    page.close()


@pytest.mark.parametrize("name", SCENES)
def test_it_loads_nothing_else_and_fits_a_phone(page, reports, name):
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(reports[name])
    assert (requests, complaints) == ([reports[name]], [])
    assert page.evaluate("getComputedStyle(document.body).wordBreak") == "keep-all", "the policy admits the stylesheet"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_summary_fits_the_first_screen(page, reports):
    page.goto(reports["faults"])
    box = page.locator("#summary").bounding_box()
    assert box["y"] + box["height"] <= 800


def test_tab_visits_every_link_in_reading_order(page, reports):
    page.goto(reports["english"])
    stops = page.locator("a, summary").count()
    visited = []
    for _ in range(stops):
        page.keyboard.press("Tab")
        visited.append(page.evaluate("[...document.querySelectorAll('a, summary')].indexOf(document.activeElement)"))
    assert visited == list(range(stops))
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"


def test_the_keyboard_leads_from_the_summary_to_a_note_and_on_to_its_words(page, reports):
    page.goto(reports["english"])
    page.locator("#summary .findings a").first.focus()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    assert "costs of cover" in page.evaluate("document.querySelector(':target').previousSibling.textContent")


def test_it_prints_on_a4_with_the_summary_first_and_every_page_called_a_mock(page, reports):
    page.goto(reports["faults"])
    sheets = list(pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True)))
    texts = ["".join(sheet.get_textpage().get_text_range().split()) for sheet in sheets]
    assert all(sheet.get_size() == pytest.approx(A4, abs=1) for sheet in sheets)
    assert all("모의실행" in text for text in texts)
    assert "INSPECTION_FAILED" in texts[0] and "지적사항일람" not in texts[0]
    result = scene("faults").result()
    for words in (*(each.message for each in result.findings), result.opinion_sha256):
        assert "".join(words.split())[:12] in "".join(texts)
