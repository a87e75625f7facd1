"""Which words are held against which authority, and whose words they are."""

import pytest

from evaluator.law.authority import SuppliedAuthority
from evaluator.law.source import NoLibrary
from tests.support.checking import MISQUOTED_551, RULE_551, checked, found

HOLDING = "통상손해는 특별한 사정이 없는 한 그 종류의 채무불이행이 있으면"
DECISION = "대법원 2009. 7. 9. 선고 2009다24842 판결"


@pytest.mark.parametrize(
    "frame",
    [
        '민법 제551조는 "{}"고 규정한다.',
        "「민법」 제551조에서는 “{}.”라고 정하고 있습니다.",
        "민법 제551조는 ‘해지, 해제와 손해배상’이라는 표제로 ‘{}’고 정한다.",
        '민법 제551조에 따르면 "{}”고 한다.',
        "“{}.”(민법 제551조)",
        "민법 제551조는 “제551조(해지, 해제와 손해배상) {}”는 규정을 두고 있다.",
        "법은 “{}”고 정한다(민법 제551조).",
        "“{}”고 규정한 민법 제551조가 적용된다.",
        "민법 제551조를 본다. 위 조항은 “{}”라고 규정한다.",
        "민법 제396조를 먼저 본다. 제551조는 “{}”고 규정한다.",
        "민법 제551조는 다음과 같이 규정한다.\n\n> “{}.”",
        "민법 제551조는 다음과 같이 규정한다.\n\n> {}.",
        "민법 제551조(해지, 해제와 손해배상) {}.",
        "| 조문 | 내용 |\n|---|---|\n| 민법 제551조 | “{}.” |",
        "법은 “{}”고 한다.[^1]\n\n[^1]: 민법 제551조",
    ],
)
def test_a_quotation_is_compared_however_it_is_introduced(frame):
    assert found(frame.format(RULE_551)) == []
    assert found(frame.format(MISQUOTED_551)) == ["QUOTE_MISMATCH"]


@pytest.mark.parametrize(
    "text",
    [
        f"계약서 제5조는 “{MISQUOTED_551}”고 정하고 있다(민법 제551조 참조).",
        f"민법 제551조와 같이 이 사건 약관은 “{MISQUOTED_551}”고 정하고 있다.",
        f"민법 제551조는 “{MISQUOTED_551}”는 취지이다.",
        "매수인은 민법 제551조에 따라 “손해를 모두 물어내라”고 통지하였다.",
        "매도인은 “곧 인도하겠다”고 말하였다(민법 제387조).",
        "민법 제551조에 관하여 대법원은 “해제와 배상은 양립한다”고 판시하였다.",
        f"민법 제551조는 “{RULE_551}”고 규정하고, 판례는 “해제와 배상은 양립한다”고 판시한다.",
        "민법 제551조는 일반 규정이나 제조물 책임법은 “제조업자는 손해를 배상하여야 한다”고 규정한다.",
        "민법 제393조 제1항의 “통상손해”에 해당한다.",
        "민법 제393조 제2항에 규정된 “채무자가 그 사정을 알았거나 알 수 있었을 때”에 해당한다.",
        f"민법 제393조, 제551조는 “{RULE_551}”고 규정한다.",
    ],
)
def test_other_speakers_terms_and_summaries_are_not_misquotations(text):
    assert found(text) == []


def test_a_misquotation_shows_the_words_that_differ_and_where_it_stands():
    text = f"민법 제551조는 “{MISQUOTED_551}”고 규정한다."
    (finding,) = checked(text).findings
    assert text[finding.start : finding.end] == finding.text == MISQUOTED_551
    assert [(run.quoted, run.source) for run in finding.difference if run.quoted != run.source] == [("", "해지 또는")]
    assert (finding.authority, finding.source_text) == ("민법 제551조", f"{RULE_551}.")


def test_an_invented_quotation_is_shown_beside_the_real_text():
    findings = checked("민법 제551조는 “매수인은 언제든지 대금을 돌려받는다”고 규정한다.").findings
    (finding,) = (each for each in findings if each.severity == "error")
    assert (finding.code, finding.difference, finding.source_text) == ("QUOTE_MISMATCH", (), f"{RULE_551}.")


def test_words_of_another_paragraph_are_said_to_be_so_but_a_quotation_may_run_on():
    first, second = "통상의 손해를 그 한도로 한다", "특별한 사정으로 인한 손해는"
    (finding,) = checked(f"민법 제393조 제2항은 “{first}”고 규정한다.").findings
    assert "another paragraph" in finding.message
    assert found(f"민법 제393조 제1항은 “손해배상은 {first}. ② {second}”이라고 규정한다.") == []


def test_a_bare_paragraph_after_its_article_is_held_as_firmly_as_the_first():
    text = "민법 제393조 제1항은 통상손해를 정하고, 제2항은 “예상하지 못한 손실도 전부 물어야 한다”고 규정한다."
    assert found(text) == ["QUOTE_MISMATCH"]


def test_words_of_another_version_name_its_dates():
    (finding,) = checked("민법 제4조는 “만20세로 성년이 된다”고 규정한다.").findings
    assert finding.code == "WRONG_VERSION"
    assert "from 1960-01-01 to 2013-06-30" in finding.message


def test_a_decision_is_compared_where_its_text_is_at_hand():
    frame = "대법원은 “{}”이라고 판시하였다({})."
    assert found(frame.format(HOLDING, DECISION)) == []
    assert found(frame.format(HOLDING.replace("없는", "있는"), DECISION)) == ["QUOTE_MISMATCH"]
    assert found(frame.format(HOLDING, "대법원 2008. 12. 24. 선고 2006다25745 판결")) == ["UNVERIFIED"]


def test_a_headnote_alone_cannot_show_that_words_are_not_in_the_decision():
    assert found(f"{DECISION}은 “계약은 반드시 지켜져야 한다”고 판시하였다.") == []


@pytest.mark.parametrize(
    "text",
    [
        "상대방은 민법 제651조를 근거로 든다.",
        "임대인은 민법 제651조에 따라 기간이 제한된다고 주장하나, 이유 없다.",
        "상대방이 인용한 민법 제651조를 본다.",
        "원고의 주장에 따르면 민법 제651조가 적용된다.",
        "민법 제651조는 2016. 1. 6. 삭제되었다.",
        "민법 제651조가 문제된다. 그러나 이 조문은 이미 삭제되었다.",
        "삭제된 민법 제651조를 본다.",
        "민법 제651조는 존재하지 않는다.",
    ],
)
def test_what_is_anothers_claim_or_is_called_repealed_is_a_note_and_no_ground(text):
    assert found(text) == ["note:NOT_IN_FORCE"]
    assert not checked(text).citations[0].relied_on


@pytest.mark.parametrize(
    "text",
    [
        "귀사는 민법 제651조에 따라 기간의 제한을 주장할 수 있다.",
        "상대방은 기간이 30년이라고 주장하나, 민법 제651조에 따라 20년으로 줄어든다.",
        "민법 제651조에 따라 상대방은 갱신을 주장할 수 없다.",
        "민법 제651조에 따라 그 특약은 삭제되었다고 본다.",
        "민법 제651조가 적용되므로 채무는 존재하지 않는다.",
    ],
)
def test_the_authors_own_reliance_is_not_excused_by_such_words_nearby(text):
    assert found(text) == ["NOT_IN_FORCE"]


def test_speaking_of_another_time_excuses_the_date_and_nothing_else():
    assert found("계약 당시 민법 제4조는 “만20세로 성년이 된다”고 규정하였다.") == ["note:WRONG_VERSION"]
    assert found("민법 제766조 제3항은 2020. 10. 20.부터 시행된다.", "2020-10-01") == ["note:NOT_IN_FORCE"]
    assert found("계약 당시 민법 제1500조가 적용되었다.") == ["ARTICLE_NOT_FOUND"]


COVER = SuppliedAuthority(
    citation="UCC § 2-712",
    text='After a breach the buyer may "cover" by making in good faith any reasonable purchase of goods.',
    source="Uniform Law Commission",
)
HADLEY = SuppliedAuthority(
    citation="Hadley v Baxendale (1854) 9 Exch 341",
    text="The damages should be such as may fairly and reasonably be considered as arising naturally.",
    source="9 Exch 341",
)
CLAUSE = SuppliedAuthority(citation="계약서 제5조", text="매도인은 7일 이내에 인도하여야 한다.", source="매매계약서")


def supplied(text, *authorities):
    return checked(text, source=NoLibrary(), supplied=authorities or (COVER, HADLEY, CLAUSE))


def test_supplied_authorities_are_found_by_their_own_words():
    result = supplied(
        "See U.C.C. §2-712(1), UCC section 2-712, UCC § 2-7120 and Hadley v. Baxendale. 계약서 제 5 조, 계약서 제5조의2"
    )
    assert [(each.kind, each.status, each.text) for each in result.citations] == [
        ("clause", "verified", text)
        for text in ("U.C.C. §2-712(1)", "UCC section 2-712", "Hadley v. Baxendale", "계약서 제 5 조")
    ]
    assert "library import" not in result.notices[0].en


@pytest.mark.parametrize(
    ("frame", "right", "wrong", "code"),
    [
        (
            'UCC § 2-712 provides that the buyer may make "any {} purchase of goods."',
            "reasonable",
            "prompt",
            "QUOTE_MISMATCH",
        ),
        ("UCC § 2-712 provides: \"[T]he buyer may 'cover' by making in {} faith.\"", "good", "bad", "QUOTE_MISMATCH"),
        (
            "In Hadley v Baxendale, the court held that “damages should be such as {} fairly.”",
            "may",
            "must",
            "QUOTE_MISMATCH",
        ),
        ("계약서 제5조는 “매도인은 {} 이내에 인도하여야 한다”고 정한다.", "7일", "10일", "QUOTE_MISMATCH"),
        ("계약서 제5조에 따르면 매도인은 {} 이내에 인도하여야 한다.", "1주", "10일", "RULE_MISSTATED"),
    ],
)
def test_supplied_authorities_are_compared_like_any_other(frame, right, wrong, code):
    assert supplied(frame.format(right)).findings == ()
    assert [finding.code for finding in supplied(frame.format(wrong)).findings] == [code]


def test_a_supplied_clause_applies_only_between_its_dates():
    expired = SuppliedAuthority(citation="계약서 제5조", text=CLAUSE.text, in_force_until="2025-12-31")
    assert [finding.code for finding in supplied("계약서 제5조에 따른다.", expired).findings] == ["NOT_IN_FORCE"]


def test_a_supplied_statute_is_checked_as_a_statute():
    article = SuppliedAuthority(citation="민법 제551조", text=f"{RULE_551}.", source="law.go.kr")
    result = supplied(f"민법 제551조는 “{MISQUOTED_551}”고 규정한다. 민법 제1500조도 본다.", article)
    assert [str(finding.code) for finding in result.findings] == ["QUOTE_MISMATCH", "UNVERIFIED"]
