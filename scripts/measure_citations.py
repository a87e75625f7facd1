"""Measure the citation parser against the 참조조문 and 참조판례 that the courts' editors wrote.

The reference answers come from two splitters that share no code with the parser. They rely on the editors' format
(a comma between members, a law's name before its first article) and refuse a field that departs from it.
"""

import argparse
import gzip
import json
import re
import tarfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from evaluator.law.citations.parser import find_citations
from evaluator.law.citations.types import CaseCitation, StatuteCitation

Entry = tuple[str | None, ...]

HEADNOTE_MARKS = re.compile(r"^(?:\s*(?:[\[［]\d+[\]］]|[가나다라마바사아자차카타파하]\.))*")
MEMBER = re.compile(
    r"""(?:(?P<law>[가-힣][가-힣·ㆍ]*?)??(?P<addendum>부칙)?제(?P<article>\d+)조(?P<branch>의\d+)?)?
    (?:제?(?P<paragraph>\d+)항)?(?:제?(?P<item>\d+)호(?P<item_branch>의\d+)?)?(?:(?P<subitem>[가-힣])목)?
    (?:본문|단서|전단|후단)?""",
    re.VERBOSE,
)
DECISION = re.compile(
    r"""(?P<court>[가-힣]+)?(?P<year>\d{4})\.(?P<month>\d+)\.(?P<day>\d+)\.?(?:선고|자|고지)?,?
    (?P<number>\d+[가-힣]{1,3}\d+)(?:[,·](?:\d+[가-힣]{1,3})?\d+)*(?:전원합의체|전원재판부)?(?:판결|결정)""",
    re.VERBOSE,
)


def without_brackets(field: str) -> str:
    field = re.sub(r"\(([가-힣])\)\s*목", r"\1목", field)
    field = re.sub(r"\[별표[^\]]*\](?:,?\s*(?:제\d+호|[가-힣]목))*", "", field)  # An annex numbers its own items.
    for _ in range(3):
        field = re.sub(r"\([^()]*\)|\{[^{}]*\}|〔[^〔〕]*〕|\[(?!\d+\])[^\[\]]*\]", "", field)
    return field


def squeezed(name: str) -> str:
    return re.sub(r"[\s·ㆍ]", "", name).replace("대한민국헌법", "헌법")


def split_statutes(field: str) -> list[Entry] | None:
    """(law, 조, 항, 호, 목) for each member, or None if any member is not in the strict format."""
    entries: list[Entry] = []
    law, addendum, units = "", False, list[str | None]([None] * 4)
    for piece in re.split(r"[,/]", without_brackets(field)):
        piece = re.sub(r"^\s*구\s+", "", HEADNOTE_MARKS.sub("", piece))
        if not piece.strip():
            continue
        if not (member := MEMBER.fullmatch("".join(piece.split()))):
            return None
        if name := member["law"]:
            if same := re.fullmatch(r"(?:같은|동)법률?(시행령|시행규칙)?", name):
                name = re.sub("시행령$|시행규칙$", "", law) + (same[1] or "")
            law, addendum = squeezed(name), False
        addendum |= bool(member["addendum"])
        given = [
            member["article"] and member["article"] + (member["branch"] or ""),
            member["paragraph"],
            member["item"] and member["item"] + (member["item_branch"] or ""),
            member["subitem"],
        ]
        first = next((level for level, unit in enumerate(given) if unit), len(given))
        units = units[:first] + given[first:]
        if not (law and units[0]):
            return None
        entries.append((law + "부칙" * addendum, *units))
    return entries


def split_cases(field: str) -> list[Entry] | None:
    """(court, date, first number) for each decision, or None if anything is left over."""
    text = "".join("".join(HEADNOTE_MARKS.sub("", part) for part in without_brackets(field).split("/")).split())
    if DECISION.sub("", text).strip(","):
        return None
    entries: list[Entry] = []
    court = "대법원"  # The editors name every court but this one.
    for found in DECISION.finditer(text):
        court = (found["court"] or court).replace("고법", "고등법원").replace("지법", "지방법원")
        entries.append((court, f"{found['year']}-{found['month']:0>2}-{found['day']:0>2}", found["number"]))
    return entries


def outside_brackets(field: str, position: int) -> bool:
    """The splitters drop brackets unread, so what the parser finds in them (현행 제12조 참조) is not scored."""
    return sum(map(field[:position].count, "([{〔")) <= sum(map(field[:position].count, ")]}〕"))


def parse_statutes(field: str) -> list[Entry]:
    return [
        (squeezed(each.law) + "부칙" * each.addendum, each.article, each.paragraph, each.item, each.subitem)
        for each in find_citations([field])
        if isinstance(each, StatuteCitation) and outside_brackets(field, each.start)
    ]


def parse_cases(field: str) -> list[Entry]:
    return [
        (each.court and squeezed(each.court), str(each.decided), each.number)
        for each in find_citations([field])
        if isinstance(each, CaseCitation) and outside_brackets(field, each.start)
    ]


@dataclass
class Tally:
    fields: int = 0
    refused: int = 0
    expected: int = 0
    found: int = 0
    agreed: int = 0

    def __str__(self) -> str:
        return (
            f"recall {self.agreed / self.expected:.2%} of {self.expected:,}, "
            f"precision {self.agreed / self.found:.2%} of {self.found:,}; "
            f"{self.refused:,} of {self.fields:,} fields refused by the splitter"
        )


def compare(
    fields: Iterable[str], split: Callable[[str], list[Entry] | None], parse: Callable[[str], list[Entry]], show: bool
) -> Tally:
    tally = Tally()
    for field in filter(str.strip, fields):
        tally.fields += 1
        if (entries := split(field)) is None:
            tally.refused += 1
            continue
        expected, found = Counter(entries), Counter(parse(field))
        tally.expected += expected.total()
        tally.found += found.total()
        tally.agreed += (expected & found).total()
        if show and expected != found:
            print(" ".join(field.split()), "\n  splitter:", *(expected - found), "\n  parser:  ", *(found - expected))
    return tally


def compare_numbers(fields: Iterable[str], written: str, parsed: Callable[[str], list[str]]) -> Tally:
    """A coarser check that refuses no field: the numbers alone, against a one-line regex."""
    return compare(
        fields,
        lambda field: [("".join(number.split()),) for number in re.findall(written, without_brackets(field))],
        lambda field: [(number,) for number in parsed(field)],
        show=False,
    )


def article_numbers(field: str) -> list[str]:
    """Of the members that write an article: in `제3조 제1항, 제2항` the second does not."""
    statutes = (each for each in find_citations([field]) if isinstance(each, StatuteCitation) and not each.implied)
    return [
        each.article.partition("의")[0]
        for each in statutes
        if re.search(r"\d\s*조", each.text) and outside_brackets(field, each.start)
    ]


def case_numbers(field: str) -> list[str]:
    """Of the decisions and their merged numbers, those that are written in full."""
    cases = (each for each in find_citations([field]) if isinstance(each, CaseCitation))
    return [
        number
        for each in cases
        for number in (each.number, *each.merged)
        if number in "".join(each.text.split()) and outside_brackets(field, each.start)
    ]


def speed(decisions: Path) -> str:
    with tarfile.open(decisions) as archive:
        texts = [file.read().decode("utf-8") for file in map(archive.extractfile, archive) if file]
    started = time.process_time()
    citations = sum(len(find_citations(text.splitlines())) for text in texts)
    seconds = time.process_time() - started
    characters = sum(map(len, texts))
    return f"{characters / seconds:,.0f} characters per CPU second ({citations:,} citations in {characters:,})"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    options.add_argument(
        "--half",
        choices=["held-out", "development"],
        default="held-out",
        help="the odd lines of the file, or the even lines, on which the parser was developed",
    )
    options.add_argument("--show", action="store_true", help="print every disagreement")
    arguments = options.parse_args()
    with gzip.open(arguments.data / "law" / "references.jsonl.gz", "rt", encoding="utf-8") as file:
        records = [json.loads(line) for line in file][arguments.half == "development" :: 2]
    statutes, cases = ([record[name] for record in records] for name in ("참조조문", "참조판례"))

    print(f"{len(records):,} decisions, {arguments.half} half")
    print("Provisions:     ", compare(statutes, split_statutes, parse_statutes, arguments.show))
    print("Decisions:      ", compare(cases, split_cases, parse_cases, arguments.show))
    print("Article numbers:", compare_numbers(statutes, r"(\d+)\s*조", article_numbers))
    print("Case numbers:   ", compare_numbers(cases, r"\d{2,4}(?!선고|판결)[가-힣]{1,3} ?\d+", case_numbers))
    print("Speed:          ", speed(arguments.data / "law" / "decisions.tar.xz"))


if __name__ == "__main__":
    main()
