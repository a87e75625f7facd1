import json
import random
import re
from collections import Counter

import pytest
from lxml import html

from evaluator.core.errors import EngineError
from evaluator.core.types import Text
from evaluator.documents.reader import read_document
from evaluator.engines.answers import YES_NO
from evaluator.law.authority import Recheck
from evaluator.panel.result import JudgeStatus
from evaluator.reports.html.page import report_page
from evaluator.runs.check import check
from evaluator.runs.mock_judge import flag
from tests.support.library import small_library
from tests.support.reports import SCENES, evaluated, scene

CONSTITUTION = {"ko": "위헌", "en": "unconstitutionality"}


def page_of(name, language="en", **changes):
    run = scene(name)
    return html.fromstring(report_page(run.result().model_copy(update=changes), run.document(), language))


def checked(path, language="en"):
    return html.fromstring(report_page(check(path, library=small_library()), read_document(path), language))


def said(page, section):
    return " ".join(page.get_element_by_id(section).text_content().split())


@pytest.fixture(params=[*SCENES, "check"])
def any_page(request):
    if request.param == "check":
        return lambda language: checked(scene("faults").path / "inputs" / "opinion.md", language)
    return lambda language: page_of(request.param, language)


@pytest.mark.parametrize("language", ["ko", "en"])
def test_every_page_stands_alone_and_every_link_leads_somewhere(any_page, language):
    page = any_page(language)
    ids = Counter(page.xpath("//@id"))
    assert max(ids.values()) == 1
    assert set(page.xpath("//@href")) <= {f"#{each}" for each in ids}
    assert not page.xpath("//script | //link | //img | //iframe | //@src | //@style")
    assert not re.search(r"url\(|@import", page.findtext(".//style"))
    assert page.get("lang") == language
    assert CONSTITUTION[language] in said(page, "summary")
    assert not re.search(r"\bNone\b|ko='", page.body.text_content())


@pytest.mark.parametrize(
    ("seed", "failing"), [(0, None), (1, None), (2, None), (3, "grader_a"), (4, "grader_c"), (5, "moderator")]
)
def test_whatever_the_judge_answers_and_wherever_it_fails_there_is_a_report(tmp_path, seed, failing):
    def at_random(request):
        if request.role == failing:
            raise EngineError("ENGINE_DOWN", Text(ko="서버가 응답하지 않습니다.", en="The server stopped answering."))
        dice = random.Random(f"{seed} {request.role} {request.key}")
        if request.regex == YES_NO:
            return dice.uniform(-3, 3)
        replies = [{"numbers": [n]} for n in range(60)] + [flag([n]) for n in range(60)]
        valid = [each for each in replies if re.fullmatch(request.regex, json.dumps(each, separators=(",", ":")))]
        return dice.choice(valid) if dice.random() < 0.6 else {"numbers": []} if "numbers" in valid[0] else flag([])

    run = evaluated(tmp_path, script=at_random, force_moderator=True)
    result, page = run.result(), html.fromstring(run.read("report.html").decode())
    assert (result.failure and result.failure.role) == failing
    assert set(page.xpath("//@href")) <= {f"#{each}" for each in page.xpath("//@id")}
    assert len(page.xpath("//table[contains(@class, 'deductions')]/tbody/tr")) == len(result.deductions)


def test_an_english_report_on_an_english_opinion_has_no_korean():
    assert not re.search("[가-힣]", html.tostring(page_of("english"), encoding="unicode"))


def test_the_opinion_is_shown_whole_and_unchanged():
    page = page_of("faults")
    for number in page.xpath("//a[starts-with(@id, 'm')]"):
        number.drop_tree()
    document = scene("faults").document()
    shown = [page.get_element_by_id(f"s{each.number}").text_content().strip() for each in document.sentences]
    assert shown == [each.text for each in document.sentences]


def test_a_misquotation_is_marked_in_place_beside_the_words_that_differ():
    page = page_of("faults")
    [note] = page.xpath("//article[@data-code='QUOTE_MISMATCH']")
    assert (note.xpath(".//del/text()"), note.xpath(".//ins/text()")) == (["실제의 모든"], ["통상의"])
    number = page.get_element_by_id(note.get("id").replace("f", "m"))
    assert "실제의 모든 손해" in number.getprevious().text
    assert number.xpath("ancestor::div[contains(@class, 'passage')]") == note.xpath(
        "ancestor::div[contains(@class, 'passage')]"
    )


def test_a_waived_finding_stays_with_its_waiver_and_is_not_counted_as_an_error():
    page = page_of("faults")
    [note] = page.xpath("//article[@class='remark waived']")
    assert "담당 변호사, 2026-02-20: 삭제 전에" in note.text_content()
    errors = sum(each.severity == "error" for each in scene("faults").result().findings)
    assert f"Error {errors - 1} " in said(page, "summary")


def test_a_deduction_stands_at_its_sentence():
    page = page_of("gold")
    [sentence] = page.xpath("//*[@class='text']/*[@class='deducted']")
    assert "인수증대로라면" in sentence.text_content()
    assert "−4 Not met: Names the evidence" in " ".join(sentence.getparent().getnext().text_content().split())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gold", ["This is a mock run", "Mock Gold", "96 / 100 mock", "Application 21 / 25"]),
        ("faults", ["Failed", "Withheld", "What would reopen Gold", "The largest deductions", "contested checks: 1"]),
        ("held", ["Held", "Limited", "what to supply", "상법 제69조"]),
        ("incomplete", ["Incomplete", "Run the same command again", "There is no score"]),
        ("english", ["Not sought", "Misquotation"]),
    ],
)
def test_the_summary_says_how_the_run_stands(name, words):
    summary = said(page_of(name), "summary")
    assert [each for each in words if each not in summary] == []
    assert ("/ 100" in summary) == (name not in ("held", "incomplete"))


def test_without_a_contract_no_gold_condition_is_listed():
    assert not re.search("reopen|NO_CONTRACT|Withheld", said(page_of("english"), "summary"))


@pytest.mark.parametrize(("qualified", "verified"), [(False, True), (True, False), (True, True)])
def test_a_live_score_is_unproven_unless_the_judge_qualified_on_verified_weights(qualified, verified):
    page = page_of("gold", judge=JudgeStatus(profile="gpu", live=True, qualified=qualified, weights_verified=verified))
    for place in (said(page, "summary"), said(page, "grading"), page.findtext(".//style").lower()):
        assert ("unproven score" in place or "score is unproven" in place) == (not (qualified and verified))
        assert "mock" not in place


def test_the_graders_stand_side_by_side_with_what_the_moderator_changed():
    page = page_of("faults")

    def row(section, title):
        [found] = page.xpath(
            f"//*[@id='{section}']//table[not(contains(@class, 'deductions'))]//tr[th[contains(., '{title}')]]"
        )
        return [" ".join(cell.text_content().split()) for cell in found.xpath("td")]

    assert [cell[:4] for cell in row("grading", "Is as sure")[1:]] == ["✓met", "✕los", "✓met", "✕los"]
    assert row("grading", "would change the conclusion")[-1] == "✓met !contested"
    ruling, grounds = row("review", "Is as sure")
    assert ruling == "!overturned met → lost −4"
    assert "이행지체이다" in grounds and "원문을 대조하였다" in grounds
    assert row("review", "Optional authority")[0] == "✓closed by the moderator"
    assert "no moderator settled it: Says what would change" in said(page, "unknown")


def test_the_table_of_authorities_dates_its_data_and_tells_the_kinds_of_recheck_apart():
    rechecks = (
        Recheck(citation="민법 제390조", source="관보", checked_by="담당자", checked_on="2026-02-19"),
        Recheck(citation="민법 제393조", source="다른 사본", kind="copy"),
        Recheck(citation="민법 제396조", source="가상", synthetic=True),
    )
    page = page_of("gold", rechecks=rechecks)
    cells = [cell.text_content() for cell in page.xpath("//*[@id='authorities']//tbody/tr/td[last()]")]
    kinds = ("Checked by a person", "Another copy agrees", "A synthetic record")
    assert [[kind for kind in kinds if kind in cell] for cell in cells[:3]] == [[kind] for kind in kinds]
    assert "current to 2026-03-17" in said(page, "authorities")


def test_the_audit_trail_has_every_hash():
    result, audit = scene("gold").result(), said(page_of("gold"), "audit")
    hashes = [result.opinion_sha256, result.provenance.digest, *result.hashes.values()]
    hashes += [each.sha256 for each in (*result.evidence, *result.receipts)]
    assert [each for each in hashes if each not in audit] == []


def test_markup_in_the_opinion_the_case_and_a_reason_stays_text(tmp_path):
    markup = "</p></style><script>alert(1)</script><img src=x> {{ 7*7 }} &amp;"
    run = evaluated(
        tmp_path,
        edit=lambda text: text.replace("인수증대로라면", f"인수증대로라면 `{markup}`"),
        case=lambda text: text.replace("settled_by: 운송 기록", f"settled_by: '{markup}'"),
        script=lambda request: markup if request.regex is None else SCENES["faults"]["script"](request),
        pool={"analysis_tokens": 64},
    )
    page = html.fromstring(report_page(run.result().model_copy(update={"file": "<b>.md"}), run.document(), "ko"))
    assert not page.xpath("//script | //img")
    assert page.findtext(".//h1") == "<b>.md"
    assert all(markup in said(page, section) for section in ("opinion", "grading", "unknown"))


def test_a_check_names_the_file_but_not_its_folder(tmp_path):
    path = tmp_path / "another client" / "memo.txt"
    path.parent.mkdir()
    path.write_text("인용이 없는 글이다.", encoding="utf-8")
    page = checked(path)
    assert page.findtext(".//h1") == "memo.txt"
    assert "another client" not in html.tostring(page, encoding="unicode")
    assert "No citation of a statute or decision was found" in said(page, "authorities")


def test_no_machine_word_stands_where_a_lawyer_reads(any_page):
    page = any_page("ko")
    for technical in page.xpath("//*[@id='audit']//details | //*[@id='map']//code"):
        technical.drop_tree()
    words = page.body.text_content().replace("SCOPED_GOLD", "")
    assert (
        re.findall(r"\b[A-Z]+_[A-Z_]+\b|\b(?:PASS|WARN|FAIL|EVALUABLE|LIMITED|HELD|INCOMPLETE|FINALIZED)\b", words)
        == []
    )


def test_a_later_text_is_never_shown_as_the_source(tmp_path):
    (tmp_path / "a.md").write_text("기준일: 2012-01-01\n\n민법 제4조에 따른다.", encoding="utf-8")
    [note] = checked(tmp_path / "a.md", "ko").xpath("//article[@data-code='AMENDED_SINCE']")
    [label] = note.xpath(".//div[dd[contains(., '19세')]]/dt/text()")
    assert "2013" in label


def test_an_authority_that_only_exists_is_not_green_and_the_summary_says_so(tmp_path):
    (tmp_path / "a.md").write_text(
        "기준일: 2026-02-20\n\n매수인은 민법 제390조를 들어 배상을 구해 볼 만하다.", encoding="utf-8"
    )
    page = checked(tmp_path / "a.md")
    assert not page.xpath("//main//*[contains(@class, 'good')]")
    assert "Support unchecked" in said(page, "not-checked")
