"""The model's lane, on the scripted judge."""

import pytest
from lxml import html

from evaluator.core.errors import InputError
from tests.support.reports import FIXTURE
from tests.support.web import asked, matter_of, running, until

OPINION = (FIXTURE / "opinion.md").read_text(encoding="utf-8")


def import_case(lawyer, draft):
    files = [("files", (each.name, each.read_bytes())) for each in (FIXTURE / "case.yaml", *FIXTURE.glob("evidence/*"))]
    assert lawyer.post(f"{matter_of(draft)}/case/import", files).status_code == 200


def save_form(lawyer, draft, **changes):
    [form] = lawyer.page(f"{matter_of(draft)}/case").xpath("//form[.//*[@name='question']]")
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value or "")
    return lawyer.http.post(form.action, data=fields | changes)


def test_a_case_reaches_gold_and_passes_through_its_form_unchanged(judged):
    lawyer = judged.local()
    draft = lawyer.wait(lawyer.upload(OPINION))
    assert "Gold" in lawyer.page(f"{matter_of(draft)}/case").xpath("string(//aside//li[1])")
    import_case(lawyer, draft)
    assert "모의 인정" in lawyer.text(lawyer.wait(draft))
    folder = judged.service.folder(draft.split("/")[2])
    before = folder.case()
    assert save_form(lawyer, draft).status_code == 200
    assert folder.case().model_copy(update={"copied_from_opinion": None}).model_dump() == before.model_dump()

    save_form(lawyer, draft, premises="")
    assert "전제" in lawyer.page(f"{matter_of(draft)}/case").xpath("string(//aside/ol)")
    assert "모의 인정" not in lawyer.text(lawyer.wait(draft))


def test_the_form_is_drafted_from_the_opinion_and_a_refusal_keeps_what_was_typed(lawyer):
    draft = lawyer.wait(lawyer.upload(OPINION))
    page = lawyer.page(f"{matter_of(draft)}/case")
    assert page.xpath("string(//*[@name='question'])") and page.xpath("string(//*[@name='facts.text'])")
    assert "민법 제390조" in page.xpath("//input[@name='required_authorities']/@value")
    refused = save_form(lawyer, draft, question="새로 적은 질의", event_dates="지난달")
    assert refused.status_code == 400
    assert html.fromstring(refused.text).xpath("string(//*[@name='question'])") == "새로 적은 질의"


def test_a_check_does_not_wait_behind_a_grading_and_a_cancelled_one_resumes(judged, tmp_path):
    lawyer = judged.local()
    (tmp_path / "limit").write_text("8")
    first = lawyer.upload(OPINION, mode="quick")
    until(lambda: len(asked(tmp_path)) == 8)
    second = lawyer.upload()
    until(lambda: "FIGURE_MISMATCH" in lawyer.notes(second))
    assert "앞에 1건" in lawyer.http.get(f"{second}/progress").json()["detail"]
    assert lawyer.http.get(f"{first}/progress").json()["share"] is not None

    assert "중단하였습니다" in lawyer.post(f"{first}/cancel").text
    lawyer.post(f"{second}/cancel")
    (tmp_path / "limit").unlink()
    lawyer.post(f"{first}/resume")
    assert "/ 100" in lawyer.text(lawyer.wait(first))
    assert len(asked(tmp_path)) == len(set(asked(tmp_path)))


def test_a_restart_resumes_the_queue_and_a_new_draft_pays_only_for_what_changed(tmp_path):
    (tmp_path / "limit").write_text("8")
    with running(tmp_path, model=True) as site:
        draft = site.local().upload(OPINION, mode="quick")
        until(lambda: len(asked(tmp_path)) == 8)
    (tmp_path / "limit").unlink()
    with running(tmp_path, model=True) as site:
        lawyer = site.local()
        assert "/ 100" in lawyer.text(lawyer.wait(draft))
        first = len(asked(tmp_path))
        second = lawyer.upload(f"{OPINION}\n\n이상입니다.\n", to=f"{matter_of(draft)}/drafts", mode="quick")
        assert "/ 100" in lawyer.text(lawyer.wait(second))
        assert len(asked(tmp_path)) == len(set(asked(tmp_path))) < 1.5 * first
        assert "scripted" in lawyer.text("/status")


def test_a_dismissal_after_the_grading_says_that_the_gates_do_not_reflect_it(judged):
    lawyer = judged.local()
    draft = lawyer.wait(lawyer.upload(f"{OPINION}\n\n1만 원 + 1만 원 = 3만 원이다.", mode="quick"))
    assert "아직 반영되지 않았습니다" in lawyer.decide(draft, "FIGURE_MISMATCH", "dismiss", reason="예시").text
    lawyer.post(f"{draft}/again", mode="quick")
    assert "아직 반영되지 않았습니다" not in lawyer.text(lawyer.wait(draft))
    assert "불통과" not in lawyer.page(draft).find_class("tiles")[0][0].text_content()


def test_two_servers_cannot_share_a_folder(site, tmp_path):
    with pytest.raises(InputError, match="another web app"), running(tmp_path):
        pass
