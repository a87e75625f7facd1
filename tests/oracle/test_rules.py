import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.core.files import sha256
from evaluator.oracle.guard import Oracle
from tests.support.clauses import (
    CIVIL_388,
    CIVIL_390,
    CIVIL_393,
    CIVIL_396,
    CIVIL_398_2,
    CIVIL_398_4,
    CIVIL_551,
    CIVIL_681,
    CIVIL_766_1,
    LEASE,
    LEASE_RULE,
    PROVISO_390,
    RULE_390,
    forced,
    sources,
)

FIRST_393, SECOND_393 = CIVIL_393.split("① ")[1].split("\n② ")
UNSEEN = "개인정보처리자는 가명정보를 파기한 때에는 보호위원회에 통보하여야 한다."
OVERRIDDEN = "① 사업자는 수수료를 납부한다.\n② 제1항에도 불구하고 소상공인은 면제를 신청할 수 있다.\n③ 장관은 고시한다."
DAMAGES = "A party in material breach shall pay liquidated damages of 5% of the price."


def check(source, answer):
    return Oracle().check(sources(source) if isinstance(source, str) else source, answer)


def codes(source, answer):
    return {violation.code for violation in check(source, answer).violations}


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        (CIVIL_393, f"{FIRST_393} 그리고 {SECOND_393}"),
        (
            CIVIL_396,
            "채무불이행에 채권자의 과실이 있으면, 법원은 손해배상의 책임과 금액을 정할 때 이를 참작해야 합니다.",
        ),
        (CIVIL_398_2, "네. 법원은 손해배상의 예정액이 부당히 과다하면 이를 적당히 감액할 수 있습니다(민법 제398조)."),
        (CIVIL_398_4, "**위약금의 약정**은 ‘손해배상액의 예정’으로 추정됩니다."),
        (CIVIL_551, "계약의 해지나 해제가 있어도 손해배상의 청구에는 영향이 없습니다."),
        (CIVIL_681, "수임인은 위임사무를 위임의 본지에 맞게, 선량한 관리자의 주의를 다하여 처리할 의무가 있습니다."),
        (
            CIVIL_390,
            f"채무자가 채무를 제대로 이행하지 않으면 채권자는 손해배상을 청구할 수 있습니다. 다만, {PROVISO_390[4:]}",
        ),
        (CIVIL_390, unicodedata.normalize("NFD", CIVIL_390)),
        ("소정(所定)근로시간은 40시간을 초과할 수 없다.", "소정 근로시간은 40 시간을 초과할 수 없습니다."),
        ("전조의 규정은 이 경우에 준용한다.", "전조의 규정을 이 경우에도 준용합니다."),
        (
            LEASE,
            "Unless the tenant has abandoned the premises, landlords must return security deposits within 30 days.",
        ),
        (DAMAGES, "Yes: liquidated damages of 5% of the price must be paid by a party that is in material breach."),
    ],
)
def test_a_faithful_text_answer_passes(source, answer):
    verdict = check(source, answer)
    assert (verdict.violations, verdict.verdict, verdict.term_overlap, verdict.feedback) == ((), "PASS", 1, "")


@pytest.mark.parametrize(
    ("source", "term", "paraphrase"),
    [
        ("위약금은 손해배상의 예정으로 추정한다.", "손해배상의 예정", "예상되는 페널티"),
        ("채무자가 담보를 손상한 때에는 기한의 이익을 상실한다.", "기한의 이익을 상실한다", "돈을 당장 갚아야 한다"),
        (CIVIL_681, "선량한 관리자의 주의로써", "최선을 다해 관리하며"),
        (CIVIL_388, "기한의 이익", "기한 이익"),
        (CIVIL_398_4, "손해배상액의 예정", "손해배상액에 대한 예정"),
        (UNSEEN, "가명정보", "이름을 가린 자료"),
        (UNSEEN, "파기", "정리"),
        (CIVIL_390, "채권자는", "채무자는"),
        (CIVIL_396, "과실이", "중과실이"),
        (CIVIL_766_1, "3년", "13년"),
        (DAMAGES, "liquidated damages", "an expected penalty"),
        (DAMAGES, "5%", "0.5%"),
        ("The mortgagee may foreclose on the collateral after default.", "collateral", "stuff"),
    ],
)
def test_a_swapped_term_is_rejected_in_a_text_answer_and_in_an_explanation(source, term, paraphrase):
    swapped = source.replace(term, paraphrase)
    for answer in (swapped, forced(source, swapped)):
        verdict = check(source, answer)
        assert {violation.code for violation in verdict.violations} == {"TERM_MISMATCH"}
        assert verdict.term_overlap < 1
        assert all(each.expected in source and each.expected in verdict.feedback for each in verdict.violations)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_answer_may_be_wrapped_inside_a_figure_or_a_date(newline):
    source = "수수료 100만 원은 1998. 12. 31까지 1 년간 나누어 납부하여야 한다."
    answer = source.replace("만 ", f"만{newline}").replace("8. ", f"8.{newline}").replace("1 년", f"1{newline}년")
    assert codes(source, answer) == set()


def test_another_period_in_a_loose_explanation_is_rejected():
    explanation = "손해 및 가해자를 안 날로부터 5년간 행사하지 않으면 시효로 소멸합니다."
    [violation] = check(CIVIL_766_1, forced(CIVIL_766_1, explanation)).violations
    assert (violation.expected, violation.found) == ("3년", "5년간")


def test_a_text_answer_keeps_the_particles_inside_the_sources_own_phrases():
    assert codes(CIVIL_551, CIVIL_551.replace("손해배상의 청구", "손해배상 청구")) == {"TERM_MISMATCH"}


def test_a_listed_paraphrase_is_found_however_the_explanation_is_worded():
    [violation] = check(CIVIL_398_4, forced(CIVIL_398_4, "쉽게 말해 예상되는 페널티라는 뜻입니다.")).violations
    assert (violation.expected, violation.found) == ("손해배상액의 예정", "예상되는 페널티라는")


@pytest.mark.parametrize("answer", ["", "네, 그렇습니다."])
@pytest.mark.parametrize("source", [CIVIL_551, "전조의 규정은 이 경우에 준용한다.", "Закон"])
def test_an_answer_that_says_nothing_of_its_source_is_rejected(source, answer):
    verdict = check(source, answer)
    assert (verdict.verdict, verdict.term_overlap) == ("REJECT", 0)


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        (CIVIL_390, RULE_390),
        (CIVIL_390, f"{RULE_390} 다만, 예외가 있습니다."),
        (CIVIL_390, f"{RULE_390} 다만 고의나 과실이 문제됩니다."),
        (CIVIL_390, forced(RULE_390)),
        (OVERRIDDEN, forced("사업자는 수수료를 납부한다.")),
        ("근로자(일용근로자는 제외한다)는 신고한다.", "근로자는 신고한다."),
        (LEASE, f"{LEASE_RULE}, unless agreed."),
        (LEASE, LEASE.replace("unless", "if")),
    ],
)
def test_a_dropped_proviso_is_rejected_as_that_alone(source, answer):
    verdict = check(source, answer)
    assert [violation.code for violation in verdict.violations] == ["PROVISO_DROPPED"]
    assert verdict.violations[0].expected in verdict.feedback


HIGHER = "약정 이율이 법정 이율보다 높은 경우에는 채권자는 그 차액을 청구할 수 있다."


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        (HIGHER, "높은", "낮은"),
        (HIGHER, "높은", "높지 않은"),
        (CIVIL_390, "이행을 하지 아니한 때", "이행을 한 때"),
        (CIVIL_766_1, "행사하지 아니하면", "행사하면"),
        ("사업주는 처분 전에 근로자의 의견을 청취하여야 한다.", "전에", "후에"),
        ("사용자는 정당한 이유가 없는 근로자의 청구를 거절할 수 있다.", "없는", "있는"),
        ("정당한 사유 없이 출석하지 아니한 증인에게는 과태료를 부과한다.", "사유 없이", "사유로"),
        ("18세 미만인 근로자에 대하여는 연령을 증명하는 서류를 갖추어야 한다.", "미만", "이상"),
        ("A tenant who has not paid the rent shall leave the premises.", "has not paid", "has paid"),
    ],
)
def test_a_swapped_opposite_or_a_lost_negation_is_rejected_anywhere_in_a_sentence(source, right, wrong):
    assert "MODAL_SHIFT" in codes(source, source.replace(right, wrong))
    assert "MODAL_SHIFT" in codes(source, forced(source, source.replace(right, wrong)))


def test_a_converse_passes_only_beside_the_rule():
    assert codes(HIGHER, forced(HIGHER, "약정 이율이 법정 이율보다 낮은 경우에는 그 차액을 청구할 수 없다.")) == set()
    assert "MODAL_SHIFT" in codes(HIGHER, HIGHER.replace("높은", "낮은").replace("있다", "없다"))


def test_a_modal_shift_is_rejected():
    assert codes(CIVIL_396, CIVIL_396.replace("하여야 한다", "할 수 있다")) == {"MODAL_SHIFT"}
    assert codes(CIVIL_396, forced(CIVIL_396, "과실은 참작될 수 있습니다.")) == {"MODAL_SHIFT"}


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        (CIVIL_551, forced(f"{CIVIL_551} (민법 제551조)", "해당 계약 해지는 정당한 사유로 인정될 수 있습니다.")),
        (CIVIL_551, f"```json\n{json.dumps(forced(CIVIL_551))}\n```"),
        (CIVIL_393, forced(CIVIL_393)),
        (CIVIL_393, forced(SECOND_393)),
        (CIVIL_393, forced(f"② {SECOND_393}")),
        (CIVIL_393, forced(f"{FIRST_393} {SECOND_393}")),
        (OVERRIDDEN, forced("장관은 고시한다.")),
        (CIVIL_390, forced(RULE_390, PROVISO_390)),
        (CIVIL_390, forced(CIVIL_390, RULE_390.replace("채권자", "귀사"))),
        (CIVIL_390, forced(CIVIL_390, "매도인이 물건을 넘기지 않았으므로 귀하는 손해배상을 청구할 수 있습니다.")),
        (CIVIL_390, forced(CIVIL_390, "채무자에게 고의나 과실이 없다면 손해배상을 청구할 수 없습니다.")),
        (CIVIL_390, forced(CIVIL_390, "채무를 이행하지 않은 채무자에게 채권자는 손해배상을 청구할 수 있습니다.")),
        (CIVIL_398_2, forced(CIVIL_398_2, "손해배상의 예정액이 지나치면 법원이 감액할 수 있습니다.")),
        (CIVIL_551, forced(CIVIL_551, "계약의 해제는 손해배상 청구에 영향을 주지 않습니다.")),
        (CIVIL_766_1, forced(CIVIL_766_1, "피해자가 손해 및 가해자를 안 날로부터 3년 안에 청구권을 행사해야 합니다.")),
        (LEASE, forced(f"{LEASE} (Lease Act s. 4)", "You should get the security deposit back within 30 days.")),
    ],
)
def test_a_faithful_forced_answer_passes(source, answer):
    assert check(source, answer).violations == ()


@pytest.mark.parametrize(
    "quote",
    [
        FIRST_393[:-1],
        FIRST_393.removeprefix("채무불이행으로 인한 "),
        f"{FIRST_393} ",
        f"② {FIRST_393}",
        f"{SECOND_393} {FIRST_393}",
        f"{FIRST_393} (예외는 없다)",
        unicodedata.normalize("NFD", FIRST_393),
        "제393조(손해배상의 범위)",
        "",
    ],
)
def test_a_quotation_that_is_not_whole_sentences_is_rejected(quote):
    assert "QUOTE_MISMATCH" in codes(CIVIL_393, forced(quote))


@given(st.integers(0, len(CIVIL_390) - 1), st.integers(0, 1), st.sampled_from(["", " ", "\n", "\u200b", "가", "."]))
def test_any_one_change_to_a_quotation_is_rejected(at, removed, added):
    changed = CIVIL_390[:at] + added + CIVIL_390[at + removed :]
    assert ("QUOTE_MISMATCH" in codes(CIVIL_390, forced(changed))) == (changed != CIVIL_390)


def test_a_misquotation_is_shown_where_it_differs():
    violation = check(CIVIL_551, forced(CIVIL_551.replace("해지 또는 ", "") + " (민법 제551조)")).violations[0]
    assert (violation.code, violation.expected) == ("QUOTE_MISMATCH", CIVIL_551)
    assert violation.offset == len("계약의 해".encode()) + 1
    assert "해⟦제⟧는" in violation.message
    assert "해⟦지⟧ 또는" in violation.message


def test_a_difference_that_cannot_be_seen_is_named():
    assert "⟦U+00A0⟧" in check(CIVIL_551, forced(CIVIL_551.replace(" ", "\u00a0", 1))).violations[0].message


@pytest.mark.parametrize(("closing", "found"), [("민법 제551조", set()), ("민법 제552조", {"QUOTE_MISMATCH"})])
def test_a_closing_citation_must_be_the_sources(closing, found):
    source = {"id": "s1", "text": CIVIL_551, "citation": "민법 제551조"}
    assert codes([source], forced(f"{CIVIL_551} ({closing})")) == found


def test_an_answer_needs_a_source_that_exists():
    assert codes(CIVIL_551, forced(CIVIL_551, source="s2")) == codes([], CIVIL_551) == {"UNKNOWN_SOURCE"}


@pytest.mark.parametrize("answer", [CIVIL_551, forced(CIVIL_551)])
def test_a_source_must_have_its_hash(answer):
    assert codes([{"id": "s1", "text": CIVIL_551, "sha256": sha256(CIVIL_551).upper()}], answer) == set()
    assert codes([{"id": "s1", "text": CIVIL_551, "sha256": sha256(CIVIL_390)}], answer) == {"SOURCE_TAMPERED"}


def test_a_text_answer_is_held_to_each_source_that_it_draws_on_and_no_other():
    retrieved = sources(CIVIL_396, CIVIL_390, CIVIL_551)
    retrieved[0]["citation"] = "민법 제396조"
    assert codes(retrieved, CIVIL_551) == codes(retrieved, f"{CIVIL_551} {CIVIL_390}") == set()
    [violation] = check(retrieved, f"{CIVIL_551} {RULE_390}").violations
    assert (violation.code, violation.source_id) == ("PROVISO_DROPPED", "s2")
    assert {each.source_id for each in check(retrieved, f"{CIVIL_551} 민법 제396조도 같습니다.").violations} == {"s1"}


@given(st.text(alphabet="가권다만단제외한1조항①., ()\n<>aunless%", max_size=80).map("권리 {}".format))
def test_any_source_passes_as_its_own_answer(text):
    assert codes(text, text) == codes(text, forced(text, text)) == set()


@given(st.text(min_size=1, max_size=40).map("채권{}".format), st.text(max_size=40))
def test_any_text_gets_a_verdict(source, answer):
    for each in (answer, forced(answer, answer)):
        verdict = check(source, each)
        assert verdict.passed == (not verdict.feedback)
        assert 0 <= verdict.term_overlap <= 1
