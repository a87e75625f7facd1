import logging
import re
import stat
import time
from functools import partial

import psutil
import pytest

from evaluator.core.errors import EvaluatorError, InputError
from evaluator.web import accounts
from evaluator.web.address import Address
from evaluator.web.app import ROUTES
from evaluator.web.forms import MAX_REQUEST_BYTES
from evaluator.web.matter_folder import safe_name
from evaluator.web.processes import isolated, reportable
from tests.support.web import CLIENT, OPINION, PASSWORD, SECRET, matter_of, running

PUBLIC = {"/login", "/language"}


def addresses(draft):
    """Every route of the app, filled in for this draft."""
    values = {"{matter}": draft.split("/")[2], "{draft:int}": "1", "{upload}": "0"}
    for route in ROUTES:
        path = re.sub(r"\{.*?\}", lambda match: values[match[0]], route.path)
        yield route, "POST" if "POST" in route.methods else "GET", path


def test_without_a_login_no_route_answers(site, lawyer):
    draft, stranger = lawyer.wait(lawyer.upload()), site.stranger()
    for route, method, path in addresses(draft):
        response = stranger.http.request(method, path)
        assert CLIENT not in response.text
        assert route.path in PUBLIC or response.url.path == "/login" or response.status_code == 401, path


def test_anothers_matter_does_not_exist_on_any_route_until_it_is_shared(site):
    owner, other = site.account("owner"), site.account("other")
    draft = owner.wait(owner.upload(title=CLIENT))
    own = [(method, path) for route, method, path in addresses(draft) if "{matter}" in route.path]
    assert len(own) > 12
    for method, path in own:
        assert (other.http.get(path) if method == "GET" else other.post(path)).status_code == 404, path
    upload = site.service.matters.listed(site.service.accounts.users()[1])[0].upload
    for path in ("/", "/matters", "/matters/export", f"/uploads/{upload}", f"/uploads/{upload}/export"):
        assert CLIENT not in other.http.get(path).text
        assert CLIENT in owner.http.get(path).text

    owner.post(f"{matter_of(draft)}/settings", shared=site.service.accounts.users()[0].id)
    assert CLIENT in other.text(draft) and CLIENT in other.text("/matters")
    assert other.post(f"{matter_of(draft)}/delete", confirmed="yes").status_code == 403
    assert other.post(f"{matter_of(draft)}/settings").status_code == 403
    owner.post(f"{matter_of(draft)}/settings")
    assert other.http.get(f"{draft}/report").status_code == 404


def test_no_form_is_taken_without_its_token_or_from_another_site(lawyer):
    draft = lawyer.wait(lawyer.upload())
    for route, method, path in addresses(draft):
        if method == "POST":
            assert route.path in PUBLIC or lawyer.http.post(path, data={"token": "틀림"}).status_code == 403, path
    for header in ({"Origin": "http://example.test"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}):
        lawyer.http.headers = header
        assert lawyer.post(f"{matter_of(draft)}/delete", confirmed="yes").status_code == 403
    assert CLIENT in lawyer.text(draft)


@pytest.mark.parametrize(
    ("host", "status"), [("localhost:8710", 200), ("[::1]:8710", 200), ("example.test", 400), ("", 400)]
)
def test_only_the_machines_own_names_are_answered(site, host, status):
    assert site.stranger().http.get("/login", headers={"Host": host}).status_code == status


def test_a_page_is_never_cached_and_may_load_nothing_from_outside(lawyer):
    for path in ("/", lawyer.wait(lawyer.upload()), "/nowhere"):
        response = lawyer.http.get(path)
        assert response.headers["Cache-Control"] == "no-store"
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in response.headers["Content-Security-Policy"]
        assert not re.search(r"(?:href|src|action)=\"(?:\w+:|//)", response.text)


def test_the_secret_is_needed_and_lasts_for_one_start(tmp_path):
    with running(tmp_path) as site:
        assert site.stranger().http.get("/login?key=다른").status_code == 403
        cookie = site.stranger().http.get(f"/login?key={SECRET}").headers["set-cookie"].lower()
        assert "httponly" in cookie and "samesite=strict" in cookie
        cookies = site.local().http.cookies
    with running(tmp_path) as site:
        client = site.stranger()
        client.http.cookies = cookies
        assert client.http.get("/matters").url.path == "/login"


def test_guesses_are_limited_and_logins_expire(site, monkeypatch):
    client, guesser = site.account("lawyer"), site.stranger()
    tried = [guesser.http.post("/login", data={"login": "Lawyer", "password": each}) for each in (*"abcde", PASSWORD)]
    assert [each.status_code for each in tried] == [401] * 5 + [429]
    assert client.http.get("/matters").url.path == "/matters"
    later = time.time() + accounts.LOGIN_SECONDS + 1
    monkeypatch.setattr(accounts.time, "time", lambda: later)
    assert client.http.get("/matters").url.path == "/login"
    assert guesser.http.post("/login", data={"login": "lawyer", "password": PASSWORD}).url.path == "/"


def test_accounts_are_made_and_closed_on_the_command_line(site, run):
    data = ("--data", site.service.settings.data)
    assert "at least 10" in run("accounts", "add", "kim", *data, input="short\n").stderr
    assert run("accounts", "add", "kim", "--name", "담당 변호사", *data, input=f"{PASSWORD}\n").exit_code == 0
    assert run("accounts", "list", *data).stdout == "kim\t담당 변호사\n"
    stored = b"".join(each.read_bytes() for each in site.service.settings.data.glob("web.sqlite*"))
    assert b"$argon2id$" in stored and PASSWORD.encode() not in stored
    client = site.stranger()
    assert client.http.post("/login", data={"login": "kim", "password": PASSWORD}).url.path == "/"
    run("accounts", "close", "kim", *data)
    assert client.http.get("/matters").url.path == "/login"


@pytest.mark.parametrize(
    ("certificate", "has_accounts", "code"),
    [(False, True, "TLS_REQUIRED"), (True, False, "ACCOUNTS_REQUIRED"), (True, True, "BAD_CERTIFICATE")],
)
def test_off_loopback_it_needs_tls_and_accounts(tmp_path, certificate, has_accounts, code):
    with pytest.raises(InputError) as refusal:
        Address("0.0.0.0", certificate=tmp_path / "none.pem" if certificate else None).require_safe(
            has_accounts=has_accounts
        )
    assert refusal.value.code == code


def test_too_large_a_request_is_refused_before_it_is_read(site, lawyer):
    headers = {"Content-Length": str(MAX_REQUEST_BYTES + 1), "Content-Type": "application/x-www-form-urlencoded"}
    assert lawyer.http.post("/matters", content=b"a=b", headers=headers).status_code == 413
    assert site.stranger().http.post("/login", data={"login": "a" * 10_000}).status_code == 413
    assert lawyer.post("/matters", [("files", ("a.md", b"a"))] * 201).status_code == 400


@pytest.mark.parametrize(
    ("sent", "kept"),
    [("../../a.md", "a.md"), ("C:\\사건\\a.md", "a.md"), ("..", "file"), (".a\n.md", "a_.md"), ("CON.md", "_CON.md")],
)
def test_a_files_name_leads_nowhere(sent, kept):
    assert safe_name(sent) == kept


def test_no_path_in_a_case_reaches_outside_its_matter(lawyer, tmp_path):
    (outside := tmp_path / "outside.md").write_text("다른 의뢰인의 비밀", encoding="utf-8")
    draft = lawyer.wait(lawyer.upload())
    case = f"{matter_of(draft)}/case"
    for path in (outside, "../../../outside.md", "evidence/../../../../outside.md"):
        row = {"evidence.id": "E1", "evidence.title": "증거", "evidence.supports": "", "evidence.file": str(path)}
        assert lawyer.post(case, **row).status_code == 400
        text = f"evidence: [{{id: E1, title: 증거, file: '{path}'}}]"
        assert lawyer.post(f"{case}/import", [("files", ("case.yaml", text.encode()))]).status_code == 400
    assert lawyer.post(f"{case}/import", [("files", ("case.yaml", f"opinion: {outside}".encode()))]).status_code == 200
    assert CLIENT in lawyer.text(lawyer.wait(draft))
    assert not any("비밀".encode() in each.read_bytes() for each in (tmp_path / "data").rglob("*") if each.is_file())


def test_a_clients_words_are_in_no_address_tab_title_or_log(lawyer, caplog):
    draft = lawyer.wait(lawyer.upload(title=CLIENT, name=f"{CLIENT}.md"))
    for path in ("/", "/matters", draft, *(f"{matter_of(draft)}/{tab}" for tab in ("drafts", "case", "settings"))):
        page = lawyer.page(path)
        assert all(each.isascii() and "%" not in each for each in page.xpath("//@href | //@action"))
        assert set(page.xpath("//form/@method")) <= {"post", "dialog"}
        assert CLIENT not in page.findtext(".//title")
    with caplog.at_level(logging.ERROR):
        try:
            int(CLIENT)
        except ValueError as error:
            assert CLIENT not in reportable(error).message
    assert "ValueError" in caplog.text and CLIENT not in caplog.text


def test_a_fault_in_a_worker_tells_the_user_nothing_of_its_message():
    with pytest.raises(EvaluatorError) as fault:
        isolated(partial(int, CLIENT))
    assert fault.value.code == "CRASHED" and CLIENT not in fault.value.message


def test_deleting_a_matter_leaves_its_text_in_no_file_and_ends_the_process_that_read_it(judged, tmp_path):
    lawyer = judged.local()
    draft = lawyer.wait(lawyer.upload(OPINION, f"{CLIENT}.md", title=CLIENT, mode="quick"))
    lawyer.decide(draft, "FIGURE_MISMATCH", "dismiss", reason=CLIENT)
    kept = lawyer.wait(lawyer.upload("기준일: 2026-02-20\n\n다른 사건이다."))
    assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o700
    workers = [each for child in psutil.Process().children() for each in child.children()]
    assert workers, "the model's process"

    assert lawyer.post(f"{matter_of(draft)}/delete").status_code == 400
    lawyer.post(f"{matter_of(draft)}/delete", confirmed="yes")
    assert not any(each.is_running() for each in workers)
    for each in tmp_path.rglob("*"):
        assert CLIENT not in each.name and not (each.is_file() and CLIENT.encode() in each.read_bytes())
    assert lawyer.http.get(draft).status_code == 404
    assert "다른 사건" in lawyer.text(kept)


def test_a_deletion_that_was_cut_short_is_finished_at_the_next_start(tmp_path):
    with running(tmp_path) as site:
        lawyer = site.local()
        site.service.matters.mark_deleted(lawyer.wait(lawyer.upload()).split("/")[2])
    with running(tmp_path):
        assert list((tmp_path / "data" / "matters").iterdir()) == []
