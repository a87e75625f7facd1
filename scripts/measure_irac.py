"""Measure the IRAC judge's code flags on LegalBench, and the arithmetic check on real Korean decisions and replies."""

import argparse
import csv
import random
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from evaluator.checks.figures.arithmetic import arithmetic_faults
from evaluator.core.stats import rate
from evaluator.irac.audit import audit
from evaluator.irac.model import FlagName, IracItem
from evaluator.irac.numbering import NumberedItem

# Amounts are found here without the product's reader, so that what it overlooks counts as a miss.
DOLLARS = re.compile(r"\$(\d+(?:,\d{3})*)")
THRESHOLD = 75_000
WORDINGS = (
    "{a} + {b} = {total}.",
    "Claims of {a} and {b} add up to {total}.",
    "One claim is for {a}. The other is for {b}. Together they come to {total}.",
)


def amounts(text: str) -> list[int]:
    return [int(digits.replace(",", "")) for digits in DOLLARS.findall(text)]


def rule_of(task: Path) -> str:
    return (task / "rule_description_prompt.txt").read_text(encoding="utf-8").split("\n\nQ:")[0]


def published(folder: Path) -> Iterator[IracItem]:
    """LegalBench's explanations. Their facts are no longer published, so the amounts they first state stand in."""
    for path in sorted(folder.glob("*/train_explanations*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            claimed = " ".join(re.findall(r"[^.]*\bclaims?\b[^.]*\bfor \$[^.]*\.", line))
            if line.strip():
                name = f"{path.parent.name}/{path.name}:{number}"
                yield IracItem(id=name, facts=claimed or "No amount.", rule=rule_of(path.parent), reasoning=line)


def generated(folder: Path, chance: random.Random) -> Iterator[tuple[IracItem, str, list[int], list[int]]]:
    """For each test fact pattern a sound item, its reasoning as a template, and the claims and totals that fill it."""
    for path in sorted(folder.glob("*/test_2022.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        for number, row in enumerate(rows, 1):
            claims, totals = amounts(row["text"]), list[int]()
            steps = ["The claim is for {0}."] if len(claims) == 1 else []
            for first in range(0, len(claims) - 1, 2):
                slots = {"a": first, "b": first + 1, "total": len(claims) + len(totals)}
                steps.append(chance.choice(WORDINGS).format_map({k: f"{{{v}}}" for k, v in slots.items()}))
                totals.append(claims[first] + claims[first + 1])
            template = " ".join([*steps, f"The threshold is ${THRESHOLD:,}."]) if claims else ""
            reasoning = fill(template, claims + totals) or f"{row['text']} So the answer is {row['label']}."
            name = f"{path.parent.name}:{number}"
            item = IracItem(id=name, facts=row["text"], rule=rule_of(path.parent), reasoning=reasoning)
            yield item, template, claims, totals


def fill(template: str, values: list[int]) -> str:
    return template.format(*(f"${value:,}" for value in values))


def changed(values: list[int], chance: random.Random, taken: list[int]) -> list[int]:
    """One value moved by up to $9,000, to one that the item does not already hold."""
    index = chance.randrange(len(values))
    near = [values[index] + 1000 * step for step in range(-9, 10)]
    new = chance.choice([value for value in near if value > 0 and value not in (*taken, THRESHOLD)])
    return [*values[:index], new, *values[index + 1 :]]


def flags(item: IracItem, reasoning: str | None = None) -> set[FlagName]:
    return {
        slip.flag for slip in audit(NumberedItem.of(item.model_copy(update={"reasoning": reasoning or item.reasoning})))
    }


def measure_generated(folder: Path) -> dict[str, list[bool]]:
    chance, results = random.Random(0), defaultdict(list)
    for item, template, claims, totals in generated(folder, chance):
        results["sound, nothing raised"].append(not flags(item))
        if claims:
            other = changed(claims, chance, claims + totals)
            sums = [a + b for a, b in zip(other[::2], other[1::2], strict=False)]
            raised = flags(item, fill(template, other + sums))
            results["amount changed, fact_misstated alone"].append(raised == {FlagName.FACT_MISSTATED})
        if totals:
            raised = flags(item, fill(template, claims + changed(totals, chance, claims + totals)))
            results["sum changed, arithmetic_error alone"].append(raised == {FlagName.ARITHMETIC_ERROR})
    return results


def real_texts(data: Path) -> Iterator[tuple[str, str]]:
    with tarfile.open(data / "law" / "decisions.tar.xz") as archive:
        for member in archive:
            if member.name.endswith(".md") and (file := archive.extractfile(member)):
                yield Path(member.name).stem, file.read().decode("utf-8")
    for path in sorted((data / "opinions").iterdir()):
        yield path.name, path.read_text(encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    explanations = list(published(data / "irac"))
    print(f"LegalBench's {len(explanations)} explanations raise:")
    for item in explanations:
        for slip in audit(NumberedItem.of(item)):
            print(f"  {item.id}: {slip.flag}: {slip.reason.en}")
    for name, results in measure_generated(data / "irac").items():
        print(f"{name}: {rate(sum(results), len(results))}")
    texts = list(real_texts(data))
    print(f"{len(texts)} real decisions and replies raise:")
    for name, text in texts:
        for fault in arithmetic_faults(text):
            print(f"  {name}: {text[fault.start : fault.end]} -> {fault.expected}")


if __name__ == "__main__":
    main()
