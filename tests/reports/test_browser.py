"""The report in Chromium: what only a browser can show."""

import pypdfium2
import pytest

from evaluator.runs.check import check
from tests.support.browser import DESKTOP, PHONE, accessibility_faults, chromium, is_in_sight
from tests.support.library import small_library
from tests.support.reports import SCENES, scene

pytestmark = pytest.mark.system

A4 = (595, 842)
STOPS = "a, summary, input, [tabindex='0']"


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """Made before the browser starts, since Playwright keeps an event loop running."""
    folder, filler = tmp_path_factory.mktemp("long"), "당사자들은 그 뒤에도 여러 차례 만나 협의를 이어 갔다. " * 30
    paragraph = "".join(f"{filler}{n}만 원 + 1만 원 = 99만 원이다. " for n in range(1, 7))
    (folder / "a.md").write_text(f"기준일: 2026-02-20\n\n{paragraph}", encoding="utf-8")
    check(folder / "a.md", library=small_library(), out=folder)
    folders = {name: scene(name).path for name in SCENES} | {"long": folder}
    return {name: (path / "report.html").as_uri() for name, path in folders.items()}


@pytest.fixture(scope="module")
def browser(reports):
    with chromium() as browser:
        yield browser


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


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_it_is_accessible(page, reports, viewport):
    page.set_viewport_size(viewport)
    page.goto(reports["faults"])
    assert accessibility_faults(page) == []


def test_the_first_screen_holds_the_judges_status_the_score_and_the_deductions(page, reports):
    page.goto(reports["faults"])
    for words in ("모의 실행입니다", "/ 100", "주요 감점", "주요 지적 사항", "확인하지 못한 것"):
        assert is_in_sight(page.locator("#summary").get_by_text(words).first)


def test_tab_visits_every_link_in_reading_order(page, reports):
    page.goto(reports["english"])
    stops = page.locator(STOPS).filter(visible=True).count()
    visited = []
    for _ in range(stops):
        page.keyboard.press("Tab")
        visited.append(
            page.locator(STOPS).filter(visible=True).evaluate_all("all => all.indexOf(document.activeElement)")
        )
    assert visited == list(range(stops))
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_findings_link_shows_its_words_and_its_note_and_leads_back_to_the_list(page, reports, viewport):
    page.set_viewport_size(viewport)
    page.goto(reports["long"])
    links = page.locator("#all-findings + ul a")
    assert links.count() == 6
    for link in links.all():
        link.focus()
        page.keyboard.press("Enter")
        note = page.locator(link.get_attribute("href").replace("#m", "#f"))
        assert is_in_sight(page.locator("mark:has(+ :target)")) and is_in_sight(note)
        note.get_by_text("목록으로").click()
        assert is_in_sight(page.locator("#all-findings"))


def test_it_prints_on_a4_with_the_summary_first_and_every_page_called_a_mock(page, reports):
    page.goto(reports["faults"])
    sheets = list(pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True)))
    texts = ["".join(sheet.get_textpage().get_text_range().split()) for sheet in sheets]
    assert all(sheet.get_size() == pytest.approx(A4, abs=1) for sheet in sheets)
    assert all("모의실행" in text for text in texts)
    assert "주요감점" in texts[0] and "지적사항일람" not in texts[0]
    result = scene("faults").result()
    for words in (*(each.message for each in result.findings), result.opinion_sha256):
        assert "".join(words.split())[:12] in "".join(texts)
