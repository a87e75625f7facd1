import json

import pytest

from evaluator.core.files import shipped
from evaluator.irac.audit import audit
from evaluator.irac.fixtures import planted_pairs
from evaluator.irac.model import FlagName, IracItem
from evaluator.irac.numbering import NumberedItem

FACT, SUM = FlagName.FACT_MISSTATED, FlagName.ARITHMETIC_ERROR
LOAN = "갑은 2025. 3. 10. 을에게 1,000만 원을 연 6%로 빌려주었고, 을은 300만 원을 갚았다."
CLAIMS = "Ann sues Bob for $41,000 and for $22,000 on March 3, 2025."
EXAMPLES = [json.loads(line) for line in (shipped("fixtures") / "irac/examples.jsonl").read_bytes().splitlines()]


def flags(item):
    return {slip.flag for slip in audit(NumberedItem.of(item))}


@pytest.mark.parametrize(
    ("facts", "reasoning", "expected"),
    [
        (LOAN, "을은 10,000,000원을 빌렸고 700만 원을 갚아야 한다.", set()),
        (LOAN, "이자는 60만 원이고, 원리금은 1,060만 원이다.", set()),
        (LOAN, "6개월분 이자는 30만 원이다.", set()),
        (LOAN, "시효는 2028. 3. 10. 완성된다(대법원 2009. 7. 9. 선고 2009다24842 판결).", set()),
        (LOAN, "만약 500만 원을 갚았다면 결론이 다르다.", set()),
        (LOAN, "을은 1,200만 원을 빌렸다.", {FACT}),
        (LOAN, "갑은 2025. 3. 20. 빌려주었다.", {FACT}),
        (LOAN, "잔액은 1,000만 원 - 300만 원 = 800만 원이다. 을은 800만 원을 갚아야 한다.", {SUM}),
        (CLAIMS, "The total is $63,000, which is $12,000 short of $75,000.", set()),
        (CLAIMS, "The claims are for more than $40,000.", set()),
        (CLAIMS, "$41,000 +\n$22,000 = $63,000", set()),
        (CLAIMS, "The total is $64,000.", {SUM}),
        (CLAIMS, "One claim is for $42,000. $42,000 + $22,000 = $64,000.", {FACT}),
        (CLAIMS, "Ann sued on March 13.", {FACT}),
    ],
)
def test_code_flags_only_figures_that_do_not_follow(facts, reasoning, expected):
    rule = "시효는 3년이다." if facts == LOAN else "The amount must exceed $75k."
    assert flags(IracItem(id="x", facts=facts, rule=rule, reasoning=reasoning)) == expected


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["id"])
def test_code_raises_what_each_example_says(example):
    item = IracItem(**{key: value for key, value in example.items() if key != "labels"})
    assert flags(item) == set(example["labels"]["by_code"])


@pytest.mark.parametrize("pair", planted_pairs(), ids=lambda pair: pair.twin.id)
def test_of_the_planted_faults_code_finds_the_sums_and_accuses_nothing_else(pair):
    assert pair.twin.reasoning != pair.sound.reasoning
    assert flags(pair.sound) == set()
    assert flags(pair.twin) == ({SUM} if pair.plants == SUM else set())


def test_each_fault_is_planted_at_least_eight_times():
    planted = [pair.plants for pair in planted_pairs()]
    assert all(planted.count(kind) >= 8 for kind in (*FlagName, "restatement"))
