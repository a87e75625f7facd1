"""Measure `check` on a full library: on decisions picked at random, and on rulings that strike something."""

import argparse
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from random import Random

from evaluator.checks.inspection import inspect
from evaluator.checks.result import CheckedStatute, Inspection
from evaluator.documents.reader import document_from_text
from evaluator.law.endings import ending_of
from evaluator.law.rulings import Strike, read_ruling
from evaluator.law.source import LawSource, open_library

# A national statute is an Act, or a decree or ministry rule made under one.
NATIONAL = re.compile(r"(?:법|법률|시행령|시행규칙)$")
FOREIGN = re.compile(r"(?:독일|일본국?|프랑스|미국|영국|중국|북한|연방|의용|\S+주) ")
STRIKES = re.compile(r"헌법에(?:위[반배]된다(?!고)|합치[되하]지아니)")


def shuffled_files(repository: Path, seed: int) -> Iterator[str]:
    """The text of each Markdown file of a git repository that has a case number, in random order."""
    git = ["git", "-C", str(repository)]
    rows = subprocess.check_output([*git, "ls-tree", "-r", "-z", "HEAD"], text=True).split("\0")
    blobs = [row.split()[2] for row in rows if re.search(r"/\d+[가-힣]+\d+[^/]*\.md$", row)]
    Random(seed).shuffle(blobs)
    with subprocess.Popen([*git, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reader:
        assert reader.stdin
        assert reader.stdout
        for blob in blobs:
            reader.stdin.write(f"{blob}\n".encode())
            reader.stdin.flush()
            yield reader.stdout.read(int(reader.stdout.readline().split()[2]) + 1).decode()


def dated(texts: Iterator[str]) -> Iterator[tuple[str, date, str]]:
    """The number, date and text of those that have a real date."""
    for text in texts:
        number, day = (re.search(rf"{key}: '?([^'\n]+)", text) for key in ("사건번호", "(?:선고|종국)일자"))
        if number and day and "1945" < day[1] < "2100":
            yield number[1], date.fromisoformat(day[1]), text.split("\n---\n", 1)[1]


def check(text: str, day: date, source: LawSource) -> Inspection:
    return inspect(document_from_text(text), as_of=day, source=source, today=date.today(), language="en")


def on_decisions(source: LawSource, repository: Path, size: int, seed: int, *, verbose: bool) -> None:
    findings: Counter[str] = Counter()
    laws: Counter[str] = Counter()
    citations = 0
    for _, (number, day, text) in zip(range(size), dated(shuffled_files(repository, seed)), strict=False):
        result = check(text, day, source)
        citations += len(result.citations)
        for finding in result.findings:
            findings[f"{finding.severity} {finding.code}"] += 1
            if verbose:
                print(number, day, finding.severity, finding.code, finding.text[:120], finding.message, sep="\t")
        for each in result.citations:
            if isinstance(each, CheckedStatute) and NATIONAL.search(each.law) and not FOREIGN.match(each.law):
                known = source.law(each.law) is not None
                laws[
                    "in the library"
                    if known
                    else "known as repealed"
                    if ending_of(each.law, date.max, source)
                    else "unknown"
                ] += 1
                laws["text verified"] += each.status == "verified"
    errors = sum(count for kind, count in findings.items() if kind.startswith("error"))
    print(f"{size} decisions, {citations} citations, {errors} errors: {100 * errors / citations:.2f} for each 100")
    for kind, count in sorted(findings.items()):
        print(f"  {kind}: {count} ({100 * count / citations:.2f})")
    national = laws.total() - laws["text verified"]
    print(f"{national} citations of national statutes:", *(f"{k} {n / national:.1%};" for k, n in laws.items()))


def on_rulings(source: LawSource, repository: Path, size: int, seed: int) -> None:
    """Prints each order beside what was read from it, and what `check` says of that provision."""
    done = 0
    for number, day, text in dated(shuffled_files(repository, seed)):
        ruling = read_ruling(text[text.find("## 전문") :], number, day)
        if STRIKES.search("".join(ruling.order.split())):
            print(f"{number}\t{ruling.order}")
            for strike in ruling.strikes:
                cited = citation_of(strike)
                found = [each for each in check(cited, day, source).findings if number in each.message]
                print(f"\t→ {cited}\t{strike.kind}\t{found[0].severity if found else 'silent'}")
            if (done := done + 1) == size:
                return


def citation_of(strike: Strike) -> str:
    """The struck provision, as a lawyer would cite it on the day of the ruling."""
    day = strike.made_on if strike.addendum else strike.ended_on
    version = f"({day.year}. {day.month}. {day.day}.{'' if strike.addendum else ' 개정되기 전의 것'})" if day else ""
    units = zip((strike.article or "1", strike.paragraph, strike.item), "조항호", strict=True)
    numbers = (
        f"제{number}".replace("의", f"{unit}의") + unit * ("의" not in number) for number, unit in units if number
    )
    words = (
        f"「{strike.law}」{' 부칙' * strike.addendum}{version}",
        *numbers,
        strike.subitem and f"{strike.subitem}목",
        strike.part,
    )
    return " ".join(filter(None, words))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--decisions", type=Path, help="a git repository that holds precedent-kr")
    parser.add_argument("--rulings", type=Path, help="a git repository of constitution-kr")
    parser.add_argument("--size", type=int, help="default: 2,000 decisions and 100 rulings")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="print each finding in a decision")
    options = parser.parse_args()
    source = open_library(options.library)
    if options.decisions:
        on_decisions(source, options.decisions, options.size or 2000, options.seed, verbose=options.verbose)
    if options.rulings:
        on_rulings(source, options.rulings, options.size or 100, options.seed)


if __name__ == "__main__":
    main()
