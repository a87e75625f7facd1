"""The web app under load: many users checking long opinions at once, and the table at thousands of matters.

It starts the installed command on loopback, in a folder of its own. Each figure is given beside the same page's time
on the idle, empty server.
"""

import argparse
import re
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from statistics import median, quantiles

import httpx

from evaluator.web.jobs import JobState
from evaluator.web.matter_folder import ReviewRequest
from evaluator.web.service import ReviewService
from evaluator.web.settings import WebSettings

PAGE = 1500
"""Characters on a page of a Korean opinion."""
PASSWORD = "a benchmark password"
DRAFTS = Path(__file__).with_name("drafts") / "tuning"


def long_opinion(pages: int) -> str:
    drafts = "\n\n".join(each.read_text("utf-8") for each in sorted(DRAFTS.glob("*.md")))
    return (drafts * (pages * PAGE // len(drafts) + 1))[: pages * PAGE]


def logged_in(base: str, login: str) -> httpx.Client:
    client = httpx.Client(base_url=base, follow_redirects=True, trust_env=False, timeout=600)
    client.post("/login", data={"login": login, "password": PASSWORD}).raise_for_status()
    return client


def timed(client: httpx.Client, path: str) -> float:
    started = time.perf_counter()
    client.get(path).raise_for_status()
    return time.perf_counter() - started


def review(client: httpx.Client, opinion: str) -> tuple[float, list[float], float]:
    """The seconds until the findings are there, those of the table meanwhile, and those of the review's page."""
    token = re.findall(r'name="token" value="(.*?)"', client.get("/").text)[0]
    started, waits = time.perf_counter(), []
    fields = {"token": token, "as_of": "2026-02-20"}
    draft = client.post("/matters", data=fields, files={"files": ("opinion.md", opinion.encode())}).url.path
    while client.get(f"{draft}/progress").json()["stage"]:
        waits.append(timed(client, "/matters"))
        time.sleep(1)
    seconds = time.perf_counter() - started
    if 'id="opinion"' not in client.get(draft).text:
        raise SystemExit(f"{draft} failed")
    return seconds, waits, timed(client, draft)


def fill(service: ReviewService, count: int) -> None:
    """Matters as an upload leaves them, their checks marked as done."""
    owner = service.accounts.users()[0]
    request = ReviewRequest(as_of=None, mode=None, language="ko", by="", at=datetime.now())
    for number in range(count):
        service.add_matter(owner, "0", f"사건 {number}", "opinion.md", b"-", request)
        if job := service.queue.take(checks=True):
            service.queue.end(job, JobState.DONE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library")
    parser.add_argument("--users", type=int, default=20)
    parser.add_argument("--pages", type=int, default=30)
    parser.add_argument("--matters", type=int, default=5000)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        service, opinion = ReviewService(WebSettings(Path(data))), long_opinion(given.pages)
        logins = [f"user{number:03}" for number in range(given.users)]
        for login in logins:
            service.accounts.add(login, PASSWORD)
        command = [sys.executable, "-m", "evaluator", "web", "--port=0", "--no-browser", "--data", data]
        with subprocess.Popen([*command, "--library", given.library], stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                base = server.stdout.readline().partition("/login")[0]
                clients = [logged_in(base, login) for login in logins]
                review(clients[0], opinion)  # The first one waits for the workers' code to load.
                alone, _, page = review(clients[0], opinion)
                idle = median(timed(clients[0], "/matters") for _ in range(20))
                print(f"one user: findings in {alone:.1f} s, review page {page:.2f} s, table {idle * 1000:.0f} ms")
                with ThreadPoolExecutor(given.users) as users:
                    done = list(users.map(lambda client: review(client, opinion), clients))
                waits = [each for _, times, _ in done for each in times]
                slowest = max(seconds for seconds, _, _ in done)
                print(f"{given.users} at once: none failed, last findings in {slowest:.1f} s ({slowest / alone:.1f}x)")
                print(f"  table: median {median(waits) * 1000:.0f} ms, 95% {quantiles(waits, n=20)[-1] * 1000:.0f} ms")
                print(f"  review page: median {median(each for _, _, each in done):.2f} s")
                fill(service, given.matters)
                for path in ("/matters", "/matters?sort=errors", "/matters?sort=title"):
                    seconds = median(timed(clients[0], path) for _ in range(5))
                    print(f"{given.matters:,} matters, {path}: {seconds * 1000:.0f} ms ({seconds / idle:.1f}x)")
            finally:
                server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
