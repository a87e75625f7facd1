"""`evaluate CASE --opinion DRAFT2`."""

import asyncio
from datetime import date

import pytest

import evaluator
from evaluator.engines.pool import scripted_pool
from evaluator.runs.mock_judge import mock_reply
from tests.support.panel import DRAFT, OPINION, case_folder
from tests.support.stored import unpacked

FIRST = """기준일: 2025. 3. 10.

1. 질의

근로자는 밀린 임금을 청구할 수 있는가?

2. 사실관계

근로자는 2023. 3. 2. 입사하였다. 근로자의 월 임금은 3,000,000원이다. 회사는 석 달째 임금을 주지 않았다.

3. 검토

근로자의 월 임금은 3,000,000원이므로 그 석 달분을 청구할 수 있다. 수당은 20만 원 + 10만 원 = 40만 원이다.
"""
SECOND = FIRST.replace("2025. 3. 10.", "2026. 2. 20.").replace("3,000,000", "3,200,000").replace("40만", "30만")
STRANGER = "기준일: 2026. 1. 5.\n\n1. 질의\n\n보증금을 돌려받을 방법은?\n\n2. 사실관계\n\n집주인이 잠적했다.\n"


@pytest.fixture
def case(tmp_path):
    (tmp_path / "first.txt").write_text(FIRST, "utf-8")
    evaluator.init_case(tmp_path / "first.txt")
    return tmp_path / "case.yaml"


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def evaluated(case, text=None, mode="quick"):
    draft, out = text and case.parent / "next.md", case.parent / "out"
    if draft:
        draft.write_text(text, "utf-8")
    pool = scripted_pool(mock_reply, qualified=True)
    result = asyncio.run(evaluator.evaluate_async(pool, case, evaluator.Options(mode=mode), out, opinion=draft))
    assert evaluator.replay(out).agrees
    return result, " ".join(each.en for each in result.notices)


def figures(result):
    return [(each.text, bool(each.waived)) for each in result.findings if each.code == "FIGURE_MISMATCH"]


@pytest.mark.parametrize("in_place", [False, True])
def test_what_init_copied_follows_the_draft(case, in_place):
    if in_place:
        (case.parent / "first.txt").write_text(SECOND, "utf-8")
    result, notices = evaluated(case, None if in_place else SECOND)

    assert (result.reference_date, result.reference_date_source) == (date(2026, 2, 20), "stated")
    assert (result.facts[1].id, result.facts[1].text) == ("F2", "근로자의 월 임금은 3,200,000원이다.")
    assert figures(result) == []
    assert all(words in notices for words in ("(2025-03-10) was copied", "Changed, gone or new: F2"))


def test_what_a_person_set_stays_and_the_disagreement_is_named(case):
    edit(case, "reference_date: 2025-03-10", "reference_date: 2025-06-01")
    edit(case, '3,000,000원이다."\n    status: assumed', '3,000,000원이다."\n    status: established')
    edit(case, '  - id: F3\n    text: "회사는 석 달째 임금을 주지 않았다."\n    status: assumed\n', "")
    result, notices = evaluated(case, SECOND)

    assert result.reference_date == date(2025, 6, 1)
    assert [each.text for each in result.facts][1:] == ["근로자의 월 임금은 3,000,000원이다."]
    assert all(words in notices for words in ("(2025-06-01) is not the opinion's (2026-02-20)", "fact F2"))


def test_a_case_that_the_first_release_drafted_follows_too(tmp_path):
    case = unpacked(tmp_path) / "drafted" / "case.yaml"
    result, _ = evaluated(case, OPINION.replace("기준일: 2026-02-20", "기준일: 2026-03-03").replace("100만", "120만"))

    assert result.reference_date == date(2026, 3, 3)
    assert "100만" not in " ".join([result.question, *(each.text for each in result.facts)])


def test_another_clients_opinion_is_named_and_gets_no_gold(case):
    result, notices = evaluated(case, STRANGER)

    assert (result.question, len(result.facts)) == ("보증금을 돌려받을 방법은?", 1)
    assert "almost nothing in common" in notices
    assert "ANOTHER_MATTER" in result.finalization.blocked_gold_reasons


def test_a_revision_is_no_other_matter(tmp_path):
    result, notices = evaluated(case_folder(tmp_path, opinion=DRAFT) / "case.yaml", OPINION, "ensemble")

    assert result.finalization.gold_eligible
    assert "The case's" not in notices


def test_a_waiver_of_the_first_drafts_sum_does_not_pass_to_another(case):
    with case.open("a", encoding="utf-8") as file:
        file.write("waivers: [{code: FIGURE_MISMATCH, text: 수당은, by: 변호사, date: 2025-03-10, reason: 합의}]\n")
    result, notices = evaluated(case, FIRST.replace("20만 원 + 10만 원 = 40만", "20만 원 × 3 = 90만"))

    assert figures(result) == [("20만 원 × 3 = 90만 원", False)]
    assert "matches no finding" in notices
