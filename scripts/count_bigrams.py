"""Writes evaluator/checks/claims/weights.tsv: how rare each Hangul bigram is in the texts of DATA/law."""

import math
import re
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from check_corpus import arguments, decisions

from evaluator.checks.claims import overlap
from evaluator.checks.claims.holdings import decision_passages

HEADER = (
    "# -ln of the share of passages of statutes and decisions that hold a bigram. Made by scripts/count_bigrams.py."
)


def passages(data: Path) -> Iterator[str]:
    for decision in decisions(data):
        yield from (passage.text for passage in decision_passages(decision.text))
    with tarfile.open(data / "law" / "statutes.tar.xz") as archive:
        files = (archive.extractfile(member) for member in archive if member.name.endswith(".md"))
        yield from {line for file in files if file for line in file.read().decode().splitlines() if len(line) > 20}


def main() -> None:
    counts: Counter[str] = Counter()
    texts = list(passages(arguments(__doc__).parse_args().data))
    for text in texts:
        counts.update({pair for word in re.findall("[가-힣]+", text) for pair in overlap.bigrams(word)})
    rows = defaultdict(list)
    for pair, count in sorted(counts.items()):
        if (weight := round(-2 * math.log(count / len(texts))) / 2) < overlap.RAREST:
            rows[weight].append(pair)
    lines = (f"{weight}\t{' '.join(pairs)}" for weight, pairs in sorted(rows.items()))
    Path(overlap.__file__).with_name("weights.tsv").write_text("\n".join((HEADER, *lines, "")), encoding="utf-8")


if __name__ == "__main__":
    main()
