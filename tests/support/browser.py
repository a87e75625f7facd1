"""Chromium, for what only a browser can show."""

import shutil
from contextlib import contextmanager

DESKTOP, PHONE = {"width": 1360, "height": 860}, {"width": 360, "height": 720}


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "Install Chromium to run this test."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def accessibility_faults(page):
    """What axe-core finds against WCAG 2.1 A and AA."""
    from axe_playwright_python.sync_playwright import Axe

    rules = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
    found = Axe().run(page, options=rules).response["violations"]
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in found]


def fits_the_window(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def is_in_sight(locator):
    """Its first line is on the screen, with nothing over it."""
    return locator.evaluate("""element => {
        const box = element.getClientRects()[0];
        return element.contains(document.elementFromPoint(box.x + Math.min(6, box.width / 2), box.y + 6));
    }""")
