"""How the time of proofreading grows with the text: ten times as much should take at most twelve times as long."""

import gc
import random
import re
import time
from collections.abc import Callable
from pathlib import Path

from evaluator.checks.proofreading.proofread import proofread
from evaluator.checks.scan import DocumentScan
from evaluator.documents.reader import document_from_text

DRAFTS = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("drafts/tuning/*.md"))]
SENTENCES = (
    "갑은 2025. {month}. {day}. 판결을 송달받았고, 송달일부터 2주이므로 2025. {month}. 28.까지 항소하여야 한다. "
    "보증금 {amount:,}원에서 차임 700,000원을 공제하면 {amount:,}원이 남는다. "
)


def opinions(copies: int) -> str:
    """Each copy has amounts and years of its own, so that the copies do not confirm each other."""

    def varied(text: str, copy: int) -> str:
        text = re.sub(r"\d{3}(?=,\d{3}원)", lambda digits: f"{(int(digits[0]) + 7 * copy) % 1000:03}", text)
        return re.sub(r"\[\^", f"[^{copy}-", re.sub(r"20\d\d", lambda year: str(int(year[0]) - copy), text))

    return "\n\n".join(varied(text, copy) for copy in range(copies) for text in DRAFTS)


def table(hundreds: int) -> str:
    rng = random.Random(0)
    rows = [(rng.randint(2, 90), rng.randint(10, 900) * 100) for _ in range(hundreds * 100)]
    lines = [f"|품목 {n}|{count}|{price:,}|{count * price:,}|" for n, (count, price) in enumerate(rows)]
    return "\n".join(["|품목|수량|단가|금액|", "|-|-|-|-|", *lines, f"|합계|||{sum(a * b for a, b in rows):,}|"])


def one_paragraph(tens: int) -> str:
    rng = random.Random(0)
    return "".join(
        SENTENCES.format(month=rng.randint(1, 12), day=rng.randint(1, 14), amount=rng.randint(10**6, 10**8))
        for _ in range(tens * 10)
    )


def seconds(text: str) -> float:
    """The least processor time of three runs. Reading the file is not counted."""
    document, times = document_from_text(text), []
    for _ in range(3):
        gc.collect()
        started = time.process_time()
        proofread(DocumentScan(document))
        times.append(time.process_time() - started)
    return min(times)


def main() -> None:
    inputs: tuple[tuple[Callable[[int], str], int], ...] = ((opinions, 1), (table, 2), (one_paragraph, 5))
    for make, size in inputs:
        small, large = make(size), make(10 * size)
        before, after = seconds(small), seconds(large)
        times = f"{len(small):,} characters {before:.2f} s, {len(large):,} {after:.2f} s"
        print(f"{make.__name__}: {times}: ×{after / before:.1f}")


if __name__ == "__main__":
    main()
