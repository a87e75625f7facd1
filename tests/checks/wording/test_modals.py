import pytest

from evaluator.checks.wording.modals import modal_shifts
from tests.support.clauses import CIVIL_390, CIVIL_396, CIVIL_398_2, CIVIL_398_4, CIVIL_551, LEASE

BOTH = "법원은 당사자를 심문하여야 한다. 법원은 필요하면 직권으로 증인을 심문할 수 있다."


@pytest.mark.parametrize(
    ("source", "statement", "stated", "original"),
    [
        (CIVIL_396, "채권자의 과실은 금액을 정할 때 참작될 수 있다.", "참작될 수 있다", "참작하여야 한다"),
        (CIVIL_396, "법원은 과실을 참작할 수도 있습니다.", "참작할 수도 있습니다", "참작하여야 한다"),
        (CIVIL_396, "법원은 과실을 참작하지 않아도 된다.", "참작하지 않아도 된다", "참작하여야 한다"),
        (CIVIL_398_2, "예정액이 과다하면 법원은 반드시 감액해야 합니다.", "감액해야 합니다", "감액할 수 있다"),
        (CIVIL_398_2, "법원은 감액을 하여야 한다.", "감액을 하여야 한다", "감액할 수 있다"),
        (CIVIL_398_4, "위약금은 손해배상액의 예정으로 간주된다.", "예정으로 간주된다", "예정으로 추정한다"),
        ("동의한 것으로 본다.", "동의한 것으로 추정된다.", "것으로 추정된다", "것으로 본다"),
        ("회사는 감사를 두어야 한다.", "회사는 감사를 둘 수 있다.", "둘 수 있다", "두어야 한다"),
        ("취하로 간주할 수 있다.", "취하로 간주하여야 한다.", "간주하여야 한다", "간주할 수 있다"),
        (BOTH, "법원은 당사자를 심문할 수 있다.", "심문할 수 있다", "심문하여야 한다"),
        (LEASE, "The landlord may return the deposit.", "may return", "shall return"),
        ("The court may reduce the sum.", "The sum must be reduced.", "must be reduced", "may reduce"),
        ("Notice is presumed received.", "Notice shall be deemed received.", "deemed received", "presumed received"),
    ],
)
def test_a_shift_is_found_with_both_wordings(source, statement, stated, original):
    [shift] = modal_shifts(source, statement)
    assert (statement[shift.start : shift.end], shift.stated, shift.source) == (stated, stated, original)


@pytest.mark.parametrize(
    ("source", "statement"),
    [
        (CIVIL_396, "법원은 채권자의 과실을 참작하여야 하고, 배상액이 줄어들 수 있다."),
        (CIVIL_396, "법원은 과실을 참작할 수 있는 것이 아니라 참작할 의무가 있다."),
        (CIVIL_396, "법원은 과실을 참작하지 않을 수 없다."),
        (CIVIL_396, "법원은 과실을 참작하여야 하고, 그 밖의 사정도 참작할 수 있다."),
        (CIVIL_390, "배상을 받으려면 법원에 청구하여야 한다."),
        (CIVIL_390, "채무자에게 과실이 없으면 채권자는 손해배상을 청구할 수 없다."),
        (CIVIL_398_4, "당 법인은 이 약정이 유효한 것으로 본다."),
        (BOTH, "법원은 증인을 심문할 수 있다."),
        (LEASE, "The landlord is required to return the deposit, and the tenant may sue."),
        ("No person shall enter the site.", "A person may not enter the site."),
    ],
)
def test_a_faithful_statement_has_no_shift(source, statement):
    assert modal_shifts(source, statement, reversals=True) == []


@pytest.mark.parametrize(
    ("source", "statement"),
    [
        (CIVIL_551, CIVIL_551.replace("미치지 아니한다", "미칩니다")),
        (CIVIL_398_2, CIVIL_398_2.replace("있다", "없습니다")),
        (CIVIL_398_2, CIVIL_398_2.replace("할 수 있다", "하지 못한다")),
        (LEASE, LEASE.replace("shall", "shall not")),
    ],
)
def test_a_reversal_is_reported_only_when_asked_for(source, statement):
    assert modal_shifts(source, statement) == []
    assert len(modal_shifts(source, statement, reversals=True)) == 1
