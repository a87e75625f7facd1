"""The app as a lawyer uses it: a real server, and Chromium."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import docx
import httpx
import psutil
import pytest

from tests.support.browser import DESKTOP, PHONE, accessibility_faults, chromium, fits_the_window, is_in_sight
from tests.support.drafts import as_docx
from tests.support.library import small_library
from tests.support.reports import FIXTURE, with_faults
from tests.support.web import PASSWORD, WebClient, asked, until

pytestmark = pytest.mark.system

OPINION = with_faults((FIXTURE / "opinion.md").read_text(encoding="utf-8"))
SCRIPTED = """
import sys, functools, pathlib
from evaluator.web.server import Address, WebSettings, serve
from tests.support.web import scripted
folder, library = map(pathlib.Path, sys.argv[1:])
settings = WebSettings(folder / "data", library, None, functools.partial(scripted, folder))
serve(settings, Address(port=0), functools.partial(print, flush=True))
"""


@contextmanager
def started(*arguments):
    """The server's process, and the address that it printed."""
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.send_signal(signal.SIGINT)


@pytest.fixture(scope="module")
def browser():
    small_library()  # Before Playwright starts its event loop.
    with chromium() as browser:
        yield browser


def test_a_lawyer_works_through_an_opinion_and_every_page_is_accessible(browser, tmp_path):
    (opinion := tmp_path / "의견서.docx").write_bytes(as_docx(OPINION))
    page, requests, complaints, looked_at = browser.new_page(viewport=DESKTOP), [], [], {}
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))

    def look(name):
        for size, viewport in (("phone", PHONE), ("desktop", DESKTOP)):
            page.set_viewport_size(viewport)
            looked_at[name, size] = (fits_the_window(page), accessibility_faults(page))
            if folder := os.environ.get("EVALUATOR_SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{name}-{size}.png", full_page=True)

    with started("-c", SCRIPTED, tmp_path, small_library()) as (_, url):
        base = url.partition("/login")[0]
        page.goto(base)
        look("login")
        page.goto(url)
        page.wait_for_url(f"{base}/")
        look("new")
        (tmp_path / "limit").write_text("12")
        page.set_input_files("[type=file]", opinion)
        page.get_by_role("button", name="검토 시작").click()
        page.wait_for_selector(".progress progress[value]")
        page.wait_for_selector("article")
        look("check")
        (tmp_path / "limit").unlink()
        page.wait_for_selector(".score")

        page.locator("#show-claim").uncheck()
        page.locator("#all-findings + ul a").first.click()
        chosen = page.evaluate("location.hash")
        assert is_in_sight(page.locator(chosen)) and is_in_sight(page.locator(chosen.replace("m", "f")))
        page.keyboard.press("d")
        page.locator("article:focus-within [name=name]").fill("담당 변호사")
        page.locator("article:focus-within [name=reason]").fill("약칭으로 쓴 제목")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert "약칭으로 쓴 제목" in page.locator("article.waived").inner_text()
        assert not page.locator("#show-claim").is_checked()
        page.keyboard.press("j")
        assert page.evaluate("location.hash") != chosen
        with page.expect_navigation():
            page.keyboard.press("a")
        page.keyboard.press("o")
        assert "손해" in page.locator("dialog[open] .authority-text").first.inner_text()
        look("authority")
        page.keyboard.press("Escape")
        look("review")

        with page.expect_download() as download:
            page.get_by_role("link", name="메모를 단 사본").click()
        assert download.value.suggested_filename == "의견서.commented.docx"
        assert any("약칭으로 쓴 제목" in each.text for each in docx.Document(str(download.value.path())).comments)

        page.get_by_role("link", name="새 초안과 비교").click()
        page.set_input_files("[type=file]", FIXTURE / "earlier-draft.md")
        page.get_by_role("button", name="새 초안 검토").click()
        page.wait_for_selector(".score")
        for name, link in {"drafts": "새 초안과 비교", "case": "사건 정보와 Gold", "settings": "공유와 삭제"}.items():
            with page.expect_navigation():
                page.get_by_role("link", name=link).click()
            look(name)
        for name in ("matters", "status", "library"):
            page.goto(f"{base}/{name}")
            if name == "library":
                page.fill("[name=query]", "채무불이행 손해배상")
                with page.expect_navigation():
                    page.keyboard.press("Enter")
            look(name)
        with page.expect_navigation():
            page.get_by_role("button", name="English").click()
        look("english")

    assert {key: value for key, value in looked_at.items() if value != (True, [])} == {}
    assert [each for each in requests if not each.startswith(base)] == [] and complaints == []


def test_after_a_kill_no_worker_lives_on_and_nothing_is_asked_twice(tmp_path):
    def client(url):
        http = httpx.Client(base_url=url.partition("/login")[0], follow_redirects=True, trust_env=False, timeout=60)
        http.get(url)
        return WebClient(http)

    (tmp_path / "limit").write_text("12")
    with started("-c", SCRIPTED, tmp_path, small_library()) as (process, url):
        draft = client(url).upload(OPINION, mode="quick")
        until(lambda: len(asked(tmp_path)) == 12)
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    until(lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in children))
    (tmp_path / "limit").unlink()
    with started("-c", SCRIPTED, tmp_path, small_library()) as (_, url):
        lawyer = client(url)
        assert "/ 100" in lawyer.text(lawyer.wait(draft))
    assert len(asked(tmp_path)) == len(set(asked(tmp_path)))


def test_with_tls_an_account_logs_in_and_its_cookie_is_secure(browser, run, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    run("accounts", "add", "lawyer", "--data", tmp_path, input=PASSWORD)
    options = ("--port", 0, "--data", tmp_path, "--tls-cert", certificate, "--tls-key", key, "--no-browser")
    with started("-m", "evaluator", "web", *options) as (_, url):
        page = browser.new_page(ignore_https_errors=True)
        page.goto(url.partition("/login")[0])
        assert accessibility_faults(page) == []
        page.fill("[name=login]", "lawyer")
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_selector(".drop")
        assert url.startswith("https://") and all(each["secure"] for each in page.context.cookies())
