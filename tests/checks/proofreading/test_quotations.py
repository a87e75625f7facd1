import pytest

from evaluator.documents.reader import document_from_text
from tests.support.checking import MISQUOTED_551, RULE_551, checked, found

HOLDING = "통상손해는 특별한 사정이 없는 한 그 종류의 채무불이행이 있으면"
DECISION = "대법원 2009. 7. 9. 선고 2009다24842 판결"
CLAUSE = "매도인이 인도를 7일 이상 지체하면 매수인은 최고 없이 계약을 해제할 수 있다"
CONTRACT = document_from_text(
    f"# 물품매매계약서\n\n제4조(대금) 대금은 인도와 동시에 지급한다.\n\n제5조(해제) {CLAUSE}.", "contract.md"
)


@pytest.mark.parametrize(
    "frame",
    [
        "근거는 아래와 같다.\n\n> {}.(민법 제551조)",
        "법은 이렇게 정한다.\n\n> {}.\n>\n> — 민법 제551조",
        "법은 이렇게 정한다.\n\n> {}.\n\n(「민법」 제551조)",
        "법은 이렇게 정한다.\n\n> {}.[^1]\n\n[^1]: 민법 제551조.",
        "민법 제551조의 내용은 이러하다.[^1]\n\n> {}.\n\n[^1]: 참고",
        "해제와 배상의 관계는 민법 제551조가 다룬다. 그대로 옮긴다.\n\n> {}.",
        "### 민법 제551조\n\n> {}.",
        "> **민법 제551조(해지, 해제와 손해배상)**\n>\n> {}.",
        "민법의 규정이다.\n\n> 민법 제396조(과실상계) 채무불이행에 관하여 채권자에게 과실이 있는 때에는\n>\n> "
        "민법 제551조(해지, 해제와 손해배상) {}.",
        "민법 제396조와 달리 민법 제551조는 둘을 함께 인정한다.\n\n“{}.”",
        "민법이 적용된다(민법 제390조).\n\n사정을 본다.\n\n제551조는 “{}”고 정한다.",
        "민법 제551조를 본다.\n\n사정이 있다.\n\n법문은 “{}”는 것이다.",
        "민법 제551조는 “{}”고만 정하고 있다.",
        "민법 제551조(“{}”)에 따른다.",
    ],
)
def test_a_quotation_is_compared_wherever_its_source_stands(frame):
    assert "QUOTE_MISMATCH" not in found(frame.format(RULE_551))
    assert found(frame.format(MISQUOTED_551)).count("QUOTE_MISMATCH") == 1


@pytest.mark.parametrize(
    "frame",
    [
        f"{DECISION}은 다음과 같이 판시하였다.\n\n> {{}}",
        f"판례의 태도는 이렇다({DECISION}).\n\n> {{}}",
        f"판례는 이렇다.\n\n> “{{}}”({DECISION})",
    ],
)
def test_a_block_from_a_decision_is_compared(frame):
    assert "QUOTE_MISMATCH" not in found(frame.format(HOLDING))
    assert "QUOTE_MISMATCH" in found(frame.format(HOLDING.replace("없는", "있는")))


@pytest.mark.parametrize("block", ["> {}\n>\n> {}", "“{}\n\n{}”"])
def test_each_paragraph_of_a_long_quotation_is_compared(block):
    first = "① 채무불이행으로 인한 손해배상은 통상의 손해를 그 한도로 한다."
    second = "② 특별한 사정으로 인한 손해는 {}가 그 사정을 알았거나 알 수 있었을 때에 한하여 배상의 책임이 있다."
    text = "민법 제393조는 다음과 같다.\n\n" + block.format(first, second)
    assert checked(text.format("채무자")).citations[0].quotation == "exact"
    result = checked(text.format("채권자"))
    assert (result.citations[0].quotation, [each.paragraph for each in result.findings]) == ("differs", [2])


def test_a_block_that_only_sums_up_is_no_misquotation():
    assert "QUOTE_MISMATCH" not in found(
        "민법 제551조의 요지는 다음과 같다.\n\n> 해제를 하여도 배상은 따로 받을 수 있다."
    )


@pytest.mark.parametrize(
    "frame",
    [
        "계약서 제5조는 “{}”고 정한다.",
        "당사자는 “{}”고 약정하였다(계약 제5조).",
        "계약 제5조는 다음과 같다.\n\n> {}.",
        "해제 조항은 이렇다.\n\n> 제5조(해제) {}.",
        "두 사람은 “{}”는 데 뜻을 모았다.",
    ],
)
def test_a_quotation_of_the_contract_is_held_to_its_file(frame):
    assert "QUOTE_MISMATCH" not in found(frame.format(CLAUSE), evidence=[CONTRACT])
    findings = checked(frame.format(CLAUSE.replace("7일", "3일")), evidence=[CONTRACT]).findings
    (finding,) = (each for each in findings if each.code == "QUOTE_MISMATCH")
    assert [(run.quoted, run.source) for run in finding.difference if run.quoted != run.source] == [("3일", "7일")]
    assert finding.source_label.ko == "contract.md 제5조"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("계약서 제5조는 “위약금은 대금의 두 배로 한다”고 정한다.", "not in contract.md"),
        (f"계약서 제4조는 “{CLAUSE}”고 정한다.", "in 제5조 of contract.md, not in 제4조"),
    ],
)
def test_words_that_the_contract_lacks_or_has_elsewhere_are_a_warning(text, message):
    (finding,) = checked(text, evidence=[CONTRACT]).findings
    assert (finding.severity, message in finding.message) == ("warning", True)


def test_a_proposed_wording_is_no_quotation():
    assert found(f"계약서 제5조를 “{CLAUSE.replace('7일', '3일')}”로 수정할 것을 권한다.", evidence=[CONTRACT]) == []


def test_a_phrase_that_begins_and_ends_as_the_provision_does_is_compared():
    frame = "“계약의 해지 또는 {} 청구에 영향을 미치지” 않는다는 점이 중요함(민법 제551조)"
    assert "QUOTE_MISMATCH" not in [each.code for each in checked(frame.format("해제는 손해배상의")).findings]
    assert "QUOTE_MISMATCH" in [each.code for each in checked(frame.format("해제는 위약금 따위")).findings]
