"""The web app in process, and a client that fills its forms in as a browser would."""

import asyncio
import time
from contextlib import contextmanager
from functools import partial

from lxml import html
from starlette.testclient import TestClient

from evaluator.core.files import sha256
from evaluator.engines.pool import scripted_pool
from evaluator.runs.mock_judge import mock_reply
from evaluator.web.address import Address
from evaluator.web.app import create_app
from evaluator.web.service import ReviewService
from evaluator.web.settings import WebSettings
from tests.support.library import small_library

SECRET, PASSWORD = "the-secret", "a long password"
CLIENT = "한빛물산"
OPINION = f"""\
# {CLIENT} 검토의견

기준일: 2026-02-20

## 1. 검토

민법 제393조 제1항은 "채무불이행으로 인한 손해배상은 실제의 모든 손해를 그 한도로 한다"고 규정한다.

{CLIENT}의 손해는 30만 원 + 20만 원 = 60만 원이다.
"""


def scripted(folder, progress=None):
    """A judge that logs each question in `folder`. Past as many as its file `limit` says, it waits."""

    async def script(request):
        log, limit = folder / "asked", folder / "limit"
        while limit.exists() and len(asked(folder)) >= int(limit.read_text() or 0):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        with log.open("a") as file:
            file.write(f"{hash_of(request)}\n")
        return mock_reply(request)

    return scripted_pool(script, qualified=True, concurrency=1)


def hash_of(request):
    return sha256(f"{request.prompt}{request.regex}")


def asked(folder):
    return (folder / "asked").read_text().split() if (folder / "asked").exists() else []


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.03)
    return value


class WebClient:
    def __init__(self, http):
        self.http = http

    def page(self, url):
        response = self.http.get(url)
        assert response.status_code == 200, response.text
        return html.fromstring(response.text)

    def text(self, url):
        return " ".join(self.page(url).get_element_by_id("main").text_content().split())

    def post(self, url, files=None, **fields):
        token = self.page("/library").xpath("//input[@name='token']/@value")[0]
        return self.http.post(url, data={"token": token, **fields}, files=files)

    def upload(self, content=OPINION, name="의견서.md", to="/matters", **fields):
        """Returns the new draft's address."""
        data = content.encode() if isinstance(content, str) else content
        response = self.post(to, [("files", (name, data))], **fields)
        assert response.status_code == 200, response.text
        return response.url.path

    def wait(self, draft):
        until(lambda: not self.http.get(f"{draft}/progress").json()["stage"])
        return draft

    def notes(self, draft):
        return {note.get("data-code"): note for note in self.page(draft).xpath("//article")}

    def decide(self, draft, code, action, **fields):
        form = self.notes(draft)[code].xpath(".//form[contains(@action, 'decide')]")[0]
        return self.http.post(
            form.action, data={**dict(form.form_values()), "action": action, "name": "담당", **fields}
        )


class Site:
    def __init__(self, service):
        self.service, self.app = service, create_app(service, Address(), SECRET)

    def stranger(self):
        return WebClient(TestClient(self.app, base_url="http://127.0.0.1:8710"))

    def local(self):
        client = self.stranger()
        client.http.get(f"/login?key={SECRET}")
        return client

    def account(self, login):
        self.service.accounts.add(login, PASSWORD)
        client = self.stranger()
        client.http.post("/login", data={"login": login, "password": PASSWORD})
        return client


@contextmanager
def running(folder, *, model=False, library=True):
    models = partial(scripted, folder) if model else None
    service = ReviewService(WebSettings(folder / "data", small_library() if library else None, None, models))
    with service.running():
        yield Site(service)


def matter_of(draft):
    return draft.partition("/drafts")[0]
