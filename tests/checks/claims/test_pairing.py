"""Each citation's claim and passage, and the verdicts that code gives on them."""

import pytest

from tests.support.checking import RULE_390, RULE_551, checked, found

LIMITATION = "불법행위 손해배상청구권은 피해자가 손해와 가해자를 알게 된 날부터 3년이 지나면 시효로 사라진다"
SPECIAL = "특별한 사정 때문에 생긴 손해는 채무자가 그 사정을 알 수 있었던 경우에만 배상하면 된다"


def supports(text):
    return [citation.support for citation in checked(text).citations]


@pytest.mark.parametrize(
    "text",
    [
        f"따라서 {LIMITATION}(민법 제766조).",
        f"{LIMITATION}[민법 제766조].",
        f"귀사는 2024년에 사고를 당하였고, {LIMITATION}(민법 제766조 참조).",
        f"민법 제766조에 따르면 {LIMITATION}",
        f"민법 제766조는 다음과 같다.\n\n> {LIMITATION}",
        f"> {LIMITATION}\n>\n> — 민법 제766조",
        f"사고는 오래전 일이다. {LIMITATION}[^1]. 서둘러야 한다.\n\n[^1]: 민법 제766조.",
        f"| 쟁점 | 내용 | 근거 |\n|---|---|---|\n| 시효 | {LIMITATION} | 민법 제766조 |",
    ],
)
def test_the_claim_is_found_wherever_it_stands_and_put_beside_its_paragraph(text):
    (support,) = supports(text)
    assert (support.claim.rstrip("."), support.source) == (LIMITATION, "제1항")
    assert "3년간" in support.passage
    assert (support.status, support.reason) == ("unchecked", "not_read")


def test_each_citation_of_a_sentence_has_its_own_clause_and_a_list_shares_one():
    first, second, third = supports(f"{SPECIAL}고 하겠고(민법 제393조), {LIMITATION}(민법 제766조 제1항, 제2항).")
    assert first.claim.startswith(SPECIAL)
    assert first.source == "제2항"
    assert second.claim == third.claim == LIMITATION


def test_a_claim_runs_over_the_sentences_that_its_authority_carries():
    earlier = "채무불이행으로 인한 손해배상은 통상의 손해가 그 한도이다."
    (support,) = supports(f"먼저 범위를 본다. {earlier} {SPECIAL}(민법 제393조).")
    assert (support.claim, support.source) == (f"{earlier} {SPECIAL}", "제1항, 제2항")


@pytest.mark.parametrize("text", ["관련 법령: 민법 제390조, 제393조", "## 1. 민법 제390조의 요건\n\n아래에서 본다."])
def test_a_bare_mention_claims_nothing(text):
    assert {(each.status, each.reason, each.claim) for each in supports(text)} == {("unchecked", "no_claim", None)}


def test_a_wrong_article_is_reported_with_the_one_that_fits_far_better():
    result = checked(f"{SPECIAL}(민법 제387조).")
    (finding,), (citation,) = result.findings, result.citations
    assert (finding.code, finding.claim, citation.support.status) == ("NOT_SUPPORTED", SPECIAL, "unsupported")
    assert "민법 제393조 제2항 fits it far better" in finding.message
    assert "알 수 있었을 때" in finding.other_sources[0].text
    assert citation.status == "verified"


@pytest.mark.parametrize(
    "text",
    [
        f"상대방은 {SPECIAL}(민법 제387조)고 주장한다.",
        f"{SPECIAL}(민법 제387조와 비교).",
        "귀사는 민법 제387조의 책임을 지는지와 별개로 특별한 사정으로 인한 손해를 알 수 있었다.",
    ],
)
def test_another_sides_view_a_contrast_or_an_application_is_not_accused(text):
    assert [each for each in found(text) if not each.startswith("note:")] == []


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (f"민법 제551조는 “{RULE_551}”고 규정한다.", "supported"),
        ("계약의 해지 또는 해제는 손해배상의 청구에 영향을 미치지 않습니다(민법 제551조).", "supported"),
        ("계약의 해지 또는 해제는 손해배상의 청구에 영향을 미친다(민법 제551조).", "contradicted"),
        ("계약을 해제하더라도 손해배상은 청구할 수 있다(민법 제551조).", "unchecked"),
        ("채권자는 손해배상을 청구할 수 있다(민법 제390조).", "unchecked"),
        (f"{RULE_390}(민법 제390조).", "unchecked"),
        ("민법 제551조는 “계약의 해지 또는 해제는 손해배상의 청구에 영향을 미치”는 것으로 정한다.", "unchecked"),
    ],
)
def test_code_confirms_only_the_sources_own_words_in_full(text, status):
    assert supports(text)[0].status == status
