from datetime import UTC, date, datetime

import pytest

from evaluator.checks.inspection import inspect
from evaluator.documents.reader import document_from_text
from evaluator.law.source import NoLibrary
from evaluator.panel.waivers import Waiver, pinned, waive

DAY = date(2026, 2, 20)
WAGE = "월 임금은 200만 원 + 30만 원 = 240만 원이다."
BONUS = "월 임금의 석 달분은 230만 원 × 3 = 790만 원이다."
SAME_SUM = "퇴직금의 기초는 200만 원 + 30만 원 = 240만 원이다."


def found(*sentences):
    document = document_from_text("\n\n".join(sentences))
    return inspect(document, as_of=DAY, source=NoLibrary(), today=DAY, language="ko").findings, document


def typed(text, **more):
    return Waiver(code="FIGURE_MISMATCH", text=text, by="변호사", date=DAY, reason="합의한 금액", **more)


def under(waivers, *sentences):
    findings, document = found(*sentences)
    marked, notices = waive(findings, waivers, document)
    return [bool(each.waived) for each in marked], " ".join(each.en for each in notices)


def dismissal(number, *sentences):
    findings, document = found(*sentences)
    noon = datetime(2026, 2, 20, 12, 30, tzinfo=UTC)
    return Waiver.of(findings[number], findings, document, by="변호사", reason="합의한 금액", time=noon)


def test_a_waiver_that_fits_several_findings_covers_none_and_lists_them():
    assert under([typed("240만 원")], WAGE) == ([True], "")

    waived, notice = under([typed("월 임금")], WAGE, BONUS)
    assert waived == [False, False]
    assert all(words in notice for words in ("fits 2 findings", "= 240만 원", "= 790만 원"))


def test_a_waiver_of_other_words_in_the_sentence_says_what_it_covered():
    waived, notice = under([typed("월 임금")], WAGE)
    assert waived == [True]
    assert "applied to “200만 원 + 30만 원 = 240만 원”" in notice


def test_a_sentence_tells_two_findings_on_the_same_words_apart():
    words = found(WAGE)[0][0].text

    assert under([typed(words)], WAGE, SAME_SUM)[0] == [False, False]
    assert under([typed(words, sentence="퇴직금")], WAGE, SAME_SUM)[0] == [False, True]


def test_a_waiver_that_fits_nothing_is_reported():
    assert "matches no finding" in under([typed("상여금")], WAGE)[1]


@pytest.mark.parametrize("sentences", [(WAGE, BONUS), (WAGE, SAME_SUM), (WAGE, WAGE)])
@pytest.mark.parametrize("number", [0, 1])
def test_a_dismissal_covers_its_own_finding_alone(sentences, number):
    assert under([dismissal(number, *sentences)], *sentences) == ([number == 0, number == 1], "")


def test_a_dismissal_follows_its_words_and_passes_to_no_other_finding():
    waiver = Waiver.model_validate_json(dismissal(0, WAGE).model_dump_json())

    assert waiver.signature == "변호사, 2026-02-20 12:30: 합의한 금액"
    assert under([waiver], BONUS, f"한편 {WAGE}")[0] == [False, True]
    assert under([waiver], SAME_SUM, WAGE)[0] == [False, True]
    assert under([waiver], WAGE.replace("240", "250")) == ([False], "")
    assert under([dismissal(0, WAGE, SAME_SUM)], SAME_SUM)[0] == [False]


def test_a_typed_waiver_that_is_pinned_in_one_draft_covers_no_new_sum_in_the_next():
    waivers = pinned([typed("월 임금")], *found(WAGE))

    assert under(waivers, BONUS)[0] == [False]
    assert under(waivers, BONUS, WAGE)[0] == [False, True]
