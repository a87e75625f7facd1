"""Time `check`: beside eyecite, on one long opinion through the command, and on ten times the text.

eyecite is no dependency of the project; install it to run this. All times but the command's are CPU time.
"""

import csv
import itertools
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from check_corpus import Sample, arguments, decisions, library_file

from evaluator.checks.inspection import inspect
from evaluator.documents.reader import document_from_text
from evaluator.law.source import open_library

PAGE = 1500
"""Characters on a page of a Korean opinion."""
ENGLISH_CITATIONS = (
    "See Palmer v. Hoffman, {volume} U.S. {page}, {pin} ({year}).",
    "Harris v. Acme Freight Corp., {volume} F.3d {page} (9th Cir. {year}).",
    "See {title} U.S.C. § {page}(a).",
    "Id. at {pin}.",
    "Cf. Lee v. Morgan, {volume} Cal. App. 4th {page}, {pin} ({year}).",
    "{title} C.F.R. § {volume}.{title}.",
)


def check_all(samples: Sequence[Sample], library: Path) -> int:
    """From text to findings, with a library that is opened anew. Returns the number of citations."""
    source = open_library(library)
    results = (
        inspect(document_from_text(text, name), as_of=day, source=source, today=date.today(), language="ko")
        for name, text, day in samples
    )
    return sum(len(result.citations) for result in results)


def english_like(data: Path, lengths: Sequence[int], characters_per_citation: float) -> list[str]:
    """LegalBench's prose, cut to the decisions' lengths, with American citations as often as theirs."""
    rows = []
    for path in sorted((data / "irac").glob("*/*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            rows += [row["text"] for row in csv.DictReader(file, delimiter="\t") if row.get("text")]
    sentences = itertools.cycle(re.split(r"(?<=\.)\s+", " ".join(rows)))
    chance, texts, written, cited = random.Random(1), [], 0, 0
    for length in lengths:
        pieces, end = [], written + length
        while written < end:
            if written >= (cited + 1) * characters_per_citation:
                page = chance.randint(100, 900)
                numbers = {"volume": chance.randint(10, 500), "year": chance.randint(1995, 2015), "pin": page + 3}
                pieces.append(chance.choice(ENGLISH_CITATIONS).format(page=page, title=page % 40 + 1, **numbers))
                cited += 1
            else:
                pieces.append(next(sentences))
            written += len(pieces[-1]) + 1
        texts.append(" ".join(pieces))
    return texts


def cpu_time(job: Callable[[], int]) -> tuple[float, int]:
    started = time.process_time()
    count = job()
    return time.process_time() - started, count


def beside_eyecite(data: Path, samples: Sequence[Sample], library: Path) -> None:
    from eyecite import get_citations  # type: ignore[import-not-found]

    def cite_all(texts: Sequence[str]) -> int:
        return sum(len(get_citations(text)) for text in texts)

    lengths = [len(sample.text) for sample in samples]
    check_all(samples[:3], library)  # Both sides compile their patterns before the clock starts.
    ours, citations = cpu_time(lambda: check_all(samples, library))
    texts = english_like(data, lengths, sum(lengths) / citations)
    cite_all(texts[:3])
    theirs, found = cpu_time(lambda: cite_all(texts))
    speeds = sum(lengths) / ours, sum(map(len, texts)) / theirs
    print(f"check    {sum(lengths):>9,} characters  {citations:,} citations  {speeds[0]:>9,.0f} a second")
    print(f"eyecite  {sum(map(len, texts)):>9,} characters  {found:,} citations  {speeds[1]:>9,.0f} a second")
    print(f"ratio    {speeds[0] / speeds[1]:.2f}")


def opinion_of(samples: Sequence[Sample], pages: int) -> Sample:
    reasons = "\n\n".join(sample.text.partition("## 판례내용")[2] for sample in samples)
    return Sample("opinion.md", reasons[: pages * PAGE], date(2026, 2, 20))


def through_the_command(opinion: Sample, library: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / opinion.name
        path.write_text(opinion.text, encoding="utf-8")
        command = [sys.executable, "-m", "evaluator", "check", str(path), "--library", str(library)]
        # An installed package has its bytecode, so a checkout is given some by the first run.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        runs = []
        for _ in range(5):
            started, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            done = subprocess.run(command, capture_output=True, check=False, env=environment)
            assert done.returncode < 2 and not done.stderr, done.stderr
            runs.append((time.perf_counter() - started, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used))
    wall, cpu = (sorted(times)[2] for times in zip(*runs, strict=True))
    print(f"30 pages ({len(opinion.text):,} characters), start-up included: {wall:.2f} s, {cpu:.2f} s of CPU")


def growth(opinion: Sample, library: Path) -> None:
    shapes = {"in paragraphs": opinion.text, "as one paragraph": " ".join(opinion.text.split())}
    for shape, text in shapes.items():
        jobs = (partial(check_all, [opinion._replace(text=text * times)], library) for times in (1, 10))
        once, tenfold = (min(cpu_time(job)[0] for _ in range(3)) for job in jobs)
        print(f"ten times the text, {shape}: {tenfold / once:.1f} times as long")


def main() -> None:
    options = arguments(__doc__).parse_args()
    samples = list(decisions(options.data))
    with library_file(options.data, options.library) as library:
        beside_eyecite(options.data, samples, library)
        through_the_command(opinion_of(samples, 30), library)
        growth(opinion_of(samples, 30), library)


if __name__ == "__main__":
    main()
