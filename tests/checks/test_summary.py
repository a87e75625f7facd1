"""A tick says what was checked, and the rows agree with the totals."""

from evaluator.checks.summary import summarise_check
from tests.support.checking import MISQUOTED_551, RULE_551, checked


def summary_of(text):
    result = checked(text)
    return summarise_check(result.citations, result.findings)


def test_an_authority_that_only_exists_is_not_green_and_the_summary_is_not_all_clear():
    summary = summary_of("이 사안에는 민법 제390조가 적용된다.")
    (row,) = summary.rows
    assert row.verdict == "content_unchecked"
    assert list(row.aspects.values()) == ["passed", "passed", "not_applicable", "unchecked"]
    assert not summary.all_clear
    assert "unchecked for 1" in summary.headline.en


def test_each_aspect_fails_apart():
    rows = summary_of(f"민법 제999조, 민법 제651조를 본다. 민법 제551조는 “{MISQUOTED_551}”고 규정한다.").rows
    failed = [[aspect for aspect, state in row.aspects.items() if state == "failed"] for row in rows]
    assert failed == [["exists"], ["in_force"], ["quotation"]]
    assert summary_of(f"민법 제551조는 “{RULE_551}”고 규정한다.").rows[0].aspects["quotation"] == "passed"


def test_no_row_says_error_while_the_totals_count_none():
    summary = summary_of("상대방은 민법 제999조를 근거로 든다고 주장한다.")
    assert (summary.findings["error"], summary.rows[0].verdict) == (0, "not_relied_on")
    result = checked("민법 제999조에 따른다.")
    waived = [finding.model_copy(update={"waived": "by a partner"}) for finding in result.findings]
    summary = summarise_check(result.citations, waived)
    assert (summary.findings["error"], summary.waived, summary.rows[0].verdict) == (0, 1, "waived")
