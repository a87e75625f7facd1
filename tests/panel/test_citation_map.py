import pytest

from evaluator.panel.citation_map import check_map
from tests.support.panel import CASE, OPINION, case_with, prepare_fixture

SOUND = prepare_fixture()


def test_the_map_leads_from_each_required_article_to_its_place():
    assert SOUND.citation_map.passed
    assert [tuple(dict(entry).values()) for entry in SOUND.citation_map.entries] == [
        (f"민법 제{n}조", f"AUTH-{n}-HIST-20260220", f"CLM-LAW-{n}-HIST-001", f"제4절 제{place}문단", f"민법 제{n}조")
        for place, n in enumerate((390, 393, 396), 1)
    ]


def first_changed(records, **change):
    return (records[0].model_copy(update=change), *records[1:])


BREAKS = [
    ("receipt_exists", {"receipts": SOUND.receipts[1:]}),
    ("article_matches", {"receipts": first_changed(SOUND.receipts, citation="민법 제391조")}),
    ("receipt_verified", {"receipts": first_changed(SOUND.receipts, verified=False)}),
    ("claim_exists", {"claims": SOUND.claims[1:]}),
    ("claim_names_receipt", {"claims": first_changed(SOUND.claims, source_refs=("AUTH-393-HIST-20260220",))}),
    ("citation_in_body", {"entries": first_changed(SOUND.citation_map.entries, citation_text="상법 제390조")}),
    ("citation_in_body", {"entries": first_changed(SOUND.citation_map.entries, citation_text=" ")}),
    ("locator_holds_citation", {"entries": first_changed(SOUND.citation_map.entries, locator="제9절 제1문단")}),
    ("locator_holds_citation", {"entries": first_changed(SOUND.citation_map.entries, locator="제4절 제2문단")}),
    ("required_mapped", {"entries": SOUND.citation_map.entries[1:]}),
]


@pytest.mark.parametrize(("name", "broken"), BREAKS)
def test_each_check_fails_alone(name, broken):
    parts = {"entries": SOUND.citation_map.entries, "receipts": SOUND.receipts, "claims": SOUND.claims} | broken
    checked = check_map(required=SOUND.required, document=SOUND.document, **parts)

    assert len(checked.checks) == 8
    assert [(check.name, check.failed_for) for check in checked.checks if not check.passed] == [
        (name, ("민법 제390조",))
    ]
    assert not checked.passed


def test_ids_stay_unique_where_two_laws_share_an_article_number():
    other = {"citation": "상법 제390조", "text": "가상의 조문", "source": "가상", "in_force_from": "1963-01-01"}
    both = prepare_fixture(case_with(authorities=[*CASE["authorities"], other]), OPINION + "\n상법 제390조도 본다.\n")

    assert len({receipt.id for receipt in both.receipts}) == len(both.receipts) == 5
    assert len({claim.id for claim in both.claims}) == len(both.claims) == 4


def own_trail(**receipt):
    given = {"id": "R1", **CASE["authorities"][0], **receipt}
    entry = {
        "article": "민법 390조",
        "receipt_id": "R1",
        "claim_id": "C1",
        "locator": "제4절 제1문단",
        "citation_text": "제390조",
    }
    return prepare_fixture(
        case_with(
            authorities=None,
            receipts=[given],
            claims=[{"id": "C1", "source_refs": ["R1"]}],
            citation_map=[entry],
            gold__required_authorities=["민법 제390조"],
        )
    )


def test_a_case_may_give_its_own_receipts_claims_and_map():
    assert own_trail().citation_map.passed


@pytest.mark.parametrize("fault", [{"verified": False}, {"sha256": "0" * 64}, {"verified": True, "source": None}])
def test_a_case_cannot_verify_a_receipt_by_saying_so(fault):
    given = own_trail(**fault)

    assert (given.receipts[0].verified, given.input_gate) == (False, "LIMITED")
