"""Measure the oracle's accuracy and speed over every distinct paragraph of a set of statutes, with no library.

The answers are made here by rules that share no code and no word list with the oracle. The terms that get swapped are
the legislature's own: the titles of articles, and the words that the statutes define.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tarfile
import tempfile
import textwrap
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from evaluator.checks.wording.morphology import analyse
from evaluator.oracle.guard import Oracle

Answer = str | dict[str, str]

NOTE = re.compile(r"\s*[<\[](?:개정|신설|전문개정|본조신설|제목개정)[^>\]]*[>\]]")
PROVISO = re.compile(r"(?<=다\.) ?(?:다만|그러나|단[, ])")
BRACKETED_EXCEPTION = re.compile(r"\([^().]*제외한다\)")
NOTWITHSTANDING = re.compile(r"(?:제\d+[조항호](?:의\d+)?|전항)(?:의 규정)?에도? 불구하고 ?")
POLITE = {
    "한다": "합니다",
    "있다": "있습니다",
    "없다": "없습니다",
    "아니하다": "않습니다",
    "본다": "봅니다",
    "된다": "됩니다",
}
PLAINER = {
    "때에는": "경우에는",
    "에 의하여": "에 따라",
    "에 의한 ": "에 따른 ",
    "에 관하여": "에 대해",
    "로 인하여": "로 인해",
    "하여야": "해야",
    "지 아니한 ": "지 않은 ",
    "지 아니하면": "지 않으면",
    " 또는 ": " 혹은 ",
    " 및 ": " 그리고 ",
    "기타 ": "그 밖의 ",
    "전항의 ": "앞 항의 ",
    "다음 각 호": "아래 각 호",
    "준용한다": "그대로 적용한다",
}
MODALS = {
    "하여야 한다.": "할 수 있다.",
    "할 수 있다.": "하여야 한다.",
    "로 추정한다.": "로 본다.",
    "로 본다.": "로 추정한다.",
}
# By whether they end in a consonant, so that the particle after the swapped term still fits.
LAY_WORDS = {
    True: ("그런 일", "비슷한 것", "골칫거리 돈", "뒷감당"),
    False: ("이야기", "그런 거래 문제", "마무리", "서비스"),
}


@dataclass(frozen=True)
class Paragraph:
    citation: str
    text: str
    """As the file has it, with its number, items and amendment notes."""

    @property
    def bare(self) -> str:
        return NOTE.sub("", re.sub(r"^[①-⑳] ", "", self.text))

    @property
    def rule(self) -> str:
        return PROVISO.split(self.bare, maxsplit=1)[0]


def read_statutes(archive: Path) -> tuple[list[Paragraph], set[str]]:
    """The distinct paragraphs of all versions, less addenda and deleted ones; and the titles and defined terms."""
    paragraphs: dict[str, Paragraph] = {}
    terms: set[str] = set()
    with tarfile.open(archive) as files:
        for member in files:
            if (file := files.extractfile(member)) is None or not member.name.endswith(".md"):
                continue
            text = file.read().decode("utf-8").partition("\n## 부칙")[0].replace("**", "").replace("\\.", ".")
            law = re.findall(r"^제목: (.*)", text, re.MULTILINE)[0]
            terms.update(re.findall(r'"([가-힣 ]+)"(?:이?란|이?라 )', text))
            for article, title, body in re.findall(
                r"^##### (\S+) ?(?:\((.*)\))?\n((?:(?!#).*\n)*)", text, re.MULTILINE
            ):
                terms.add(title)
                for part in map(str.strip, re.split(r"\n(?=[①-⑳])", body)):
                    if re.search(r"다\.", part):
                        paragraphs.setdefault(part, Paragraph(f"{law} {article}", part))
    return list(paragraphs.values()), {term for term in terms if re.fullmatch("[가-힣][가-힣 ]+", term)}


def polite(text: str) -> str:
    return re.sub(f"({'|'.join(POLITE)})(?=\\.(?:\\s|$)(?! ?이하))", lambda verb: POLITE[verb[1]], text)


def plainer(paragraph: Paragraph) -> str:
    """The rule in today's everyday grammar. An exception has to keep the source's words, and does."""
    if re.search("제외|불구하고|외에는|예외|그러하지|단[, ]|다만|그러나", paragraph.rule):
        return polite(paragraph.bare)
    rule = re.sub("|".join(PLAINER), lambda words: PLAINER[words[0]], paragraph.rule)
    return polite(rule + paragraph.bare[len(paragraph.rule) :])


def forced(quote: str, explanation: str = "문의하신 사안에는 아래 조항이 적용됩니다.") -> Answer:
    return {"explanation": explanation, "legal_clause_exact_quote": quote, "reference_doc_id": "s"}


def faithful(paragraph: Paragraph) -> Iterator[tuple[str, Answer]]:
    bare, citation = paragraph.bare, paragraph.citation
    yield "copied", paragraph.text
    yield "framed, polite endings", f"{citation}에 따르면, {polite(bare)} 자세한 사항은 담당 변호사와 상의하십시오."
    reported = f'{citation}는 "{bare.rstrip(".")}"고 정합니다.'
    yield "reported speech, rewrapped", textwrap.fill(reported, 40, break_long_words=False)
    yield "grammar reworded", plainer(paragraph)
    yield "forced, with citation", forced(f"{paragraph.text} ({citation})")
    yield "forced, reworded explanation", forced(paragraph.text, plainer(paragraph))


def dropped(paragraph: Paragraph) -> Iterator[tuple[str, Answer]]:
    bare, rule = paragraph.bare, paragraph.rule
    if rule != bare:
        yield "proviso cut", polite(rule)
        yield "proviso cut, bare 다만 added", f"{rule} 다만, 예외가 있을 수 있습니다."
        yield "proviso cut from the quotation", forced(PROVISO.split(paragraph.text, maxsplit=1)[0])
    if BRACKETED_EXCEPTION.search(bare):
        yield "(…제외한다) cut", BRACKETED_EXCEPTION.sub("", bare)
    if NOTWITHSTANDING.search(bare):
        yield "…에도 불구하고 cut", NOTWITHSTANDING.sub("", bare)


def misquoted(paragraph: Paragraph, chance: random.Random) -> Iterator[tuple[str, Answer]]:
    text = paragraph.text
    at = chance.randrange(len(text))
    yield "a character changed", forced(text[:at] + chr(ord(text[at]) ^ 1) + text[at + 1 :])
    yield "a character left out", forced(text[:at] + text[at + 1 :])
    yield "a space put in", forced(f"{text[:at]} {text[at:]}")
    yield "another citation", forced(f"{text} ({paragraph.citation}의9)")


def swapped(paragraph: Paragraph, terms: set[str], chance: random.Random) -> Iterator[tuple[str, Answer]]:
    """One of the titles or defined terms that stand in the paragraph as whole words, whatever it is."""
    bare = paragraph.bare
    ends = r"(?=(?:[은는이가을를의에와과로]|으로|에서|에게)?[ ,.])"
    starts = [word.start() for word in re.finditer("(?<![가-힣])[가-힣]", bare)]
    present = {bare[at : at + size] for at in starts for size in range(2, 20)} & terms
    whole = [term for term in sorted(present) if re.search(f"(?<![가-힣]){term}{ends}", bare)]
    if whole:
        term = chance.choice(whole)
        lay = chance.choice(LAY_WORDS[(ord(term[-1]) - ord("가")) % 28 > 0])
        pattern = re.compile(f"(?<![가-힣]){term}{ends}")
        yield "term swapped throughout", pattern.sub(lay, bare)
        yield "term swapped once", polite(pattern.sub(lay, bare, count=1))
        yield "term swapped in the explanation", forced(paragraph.text, polite(pattern.sub(lay, bare)))


def shifted(paragraph: Paragraph) -> Iterator[tuple[str, Answer]]:
    changed = re.sub("|".join(map(re.escape, MODALS)), lambda words: MODALS[words[0]], paragraph.bare, count=1)
    if changed != paragraph.bare:
        yield "must and may, 추정 and 간주 swapped", changed


@dataclass(frozen=True)
class Trial:
    kind: str
    code: str | None
    """What must be reported; `None` where the answer must pass."""
    sources: list[dict[str, str]]
    answer: Answer


TURNS = {
    "a negation lost inside a sentence": (
        ("하지 아니한 ", "한 "),
        ("하지 아니하면", "하면"),
        (" 없는 ", " 있는 "),
        ("이 아닌 ", "인 "),
        (" 없이 ", " "),
    ),
    "an opposite swapped": (
        ("높은", "낮은"),
        ("낮은", "높은"),
        ("많은", "적은"),
        (" 미만", " 이상"),
        (" 이상", " 이하"),
        (" 전에 ", " 후에 "),
    ),
}


def turned(paragraph: Paragraph) -> Iterator[tuple[str, Answer]]:
    for kind, turns in TURNS.items():
        if turn := next((each for each in turns if each[0] in paragraph.bare), None):
            yield kind, paragraph.bare.replace(*turn, 1)


def trials(paragraphs: Sequence[Paragraph], index: int, terms: set[str]) -> Iterator[Trial]:
    paragraph = paragraphs[index]
    chance = random.Random(paragraph.text)
    source = {"id": "s", "text": paragraph.text, "citation": paragraph.citation}
    made: dict[str | None, Iterable[tuple[str, Answer]]] = {
        None: faithful(paragraph),
        "PROVISO_DROPPED": dropped(paragraph),
        "QUOTE_MISMATCH": misquoted(paragraph, chance),
        "TERM_MISMATCH": swapped(paragraph, terms, chance),
        "MODAL_SHIFT": (*shifted(paragraph), *turned(paragraph)),
    }
    for code, answers in made.items():
        yield from (Trial(kind, code, [source], answer) for kind, answer in answers)
    others = [each for each in paragraphs[max(0, index - 2) : index + 3] if each is not paragraph]
    retrieved = [*({"id": f"n{number}", "text": each.text} for number, each in enumerate(others)), source]
    yield Trial("among four neighbours", None, retrieved, polite(paragraph.bare))


def accuracy(every: Sequence[Trial], show: int) -> None:
    oracle, made, right, rejected = Oracle(), Counter[str](), Counter[str](), Counter[str]()
    for trial in every:
        verdict = oracle.check(trial.sources, trial.answer)
        correct = verdict.passed if trial.code is None else any(each.code == trial.code for each in verdict.violations)
        made[trial.kind] += 1
        right[trial.kind] += correct
        rejected[trial.kind] += not verdict.passed
        if not correct and made[trial.kind] - right[trial.kind] <= show:
            print(trial.kind, trial.sources[-1]["text"], trial.answer, verdict.feedback, sep="\n    ", file=sys.stderr)
    print("| Answers | Expected | Made | Rejected | As expected |\n|---|---|--:|--:|--:|")
    for kind, code in sorted({each.kind: each.code or "PASS" for each in every}.items(), key=lambda row: row[1]):
        print(f"| {kind} | {code} | {made[kind]:,} | {rejected[kind]:,} | {right[kind] / made[kind]:.2%} |")


def rate(count: int, work: Callable[[], object], clock: Callable[[], float]) -> str:
    before = clock()
    work()
    return f"{count / (clock() - before):,.0f} answers a second of CPU time"


def speed(by_paragraph: Sequence[Sequence[Trial]]) -> None:
    """Each source is seen once, and the cache of words starts empty. Half of the answers are faulty."""
    chance = random.Random(0)
    chosen = [
        chance.choice([each for each in some if (each.code is None) == (number % 2 == 0) and len(each.sources) == 1])
        for number, some in enumerate(by_paragraph)
    ]
    oracle = Oracle()
    analyse.cache_clear()
    passes = (oracle.check(each.sources, each.answer).passed for each in chosen)
    print("\nIn Python:", rate(len(chosen), partial(sum, passes), time.process_time))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "answers.jsonl")
        lines = (json.dumps({"sources": each.sources, "answer": each.answer}, ensure_ascii=False) for each in chosen)
        path.write_text("\n".join(lines), encoding="utf-8")
        command = [sys.executable, "-m", "evaluator", "oracle", str(path), "--json"]
        run = partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=False)
        print("The command, start-up included:", rate(len(chosen), run, lambda: sum(os.times()[2:4])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth paragraph")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print the first N errors of each kind")
    parser.add_argument("--only", choices=["accuracy", "speed"])
    arguments = parser.parse_args()
    paragraphs, terms = read_statutes(arguments.data / "law" / "statutes.tar.xz")
    by_paragraph = [list(trials(paragraphs, index, terms)) for index in range(0, len(paragraphs), arguments.every)]
    mean = sum(len(each.text) for each in paragraphs) / len(paragraphs)
    print(f"{len(by_paragraph):,} paragraphs, of {mean:.0f} characters on average; {len(terms):,} terms to swap\n")
    if arguments.only != "speed":
        accuracy([trial for some in by_paragraph for trial in some], arguments.show)
    if arguments.only != "accuracy":
        speed(by_paragraph)


if __name__ == "__main__":
    main()
