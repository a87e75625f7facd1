"""The real provisions that faults are planted in, and the ways in which opinions write of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from evaluator.checks.findings import Code
from evaluator.law.model import Article, Provision, Wording, article_label
from evaluator.law.source import LawSource

AS_OF = date(2026, 2, 20)
DAY = timedelta(days=1)
EXCEPTION = re.compile(r"다만|그러나|불구하고|제외|예외|그러하지|외에는|(?<![가-힣])단[ ,]")

QUOTING = (
    '{cite은} "{words}"고 규정한다.',
    "{cite은} “{words}.”라고 규정하고 있습니다.",
    "{cite}에서는 “{words}”라고 정하고 있으므로 이를 먼저 살펴본다.",
    "{cite}에 따르면 “{words}”고 되어 있다.",
    "“{words}.”({cite})",
    "법은 “{words}”고 정한다({cite}).",
    "“{words}”고 규정한 {cite은} 이 사안에도 적용된다.",
    "이와 관련하여 {cite은} ‘{words}’라고 명시하고 있는바, 그 요건을 차례로 검토합니다.",
    "{cite은} 다음과 같이 규정합니다.\n\n> “{words}.”",
    "{cite}: “{words}.”",
    "먼저 {cite}의 문언을 본다. 위 조항은 “{words}”라고 규정하고 있다.",
)
PARAPHRASING = (
    "{cite은} {plain}고 규정하고 있다.",
    "{cite}에서는 {plain}고 정하고 있습니다.",
    "{cite}에 따르면 {polite}.",
    "{cite}에 의하면 {plain}.",
    "{cite}에 따라 {plain}.",
    "{polite}({cite}).",
    "살피건대 {plain}({cite} 참조).",
)
CITING = (
    "이 사안에는 {cite}도 적용된다.",
    "{cite}에 따라 판단하여야 합니다.",
    "그 요건은 엄격히 해석된다({cite} 참조).",
    "귀사는 {cite}에 근거하여 대응할 수 있습니다.",
    "관련 규정으로는 {cite} 등이 있다.",
)
_MODERN = (
    ("아니한다", "않는다"),
    ("아니하", "않으"),
    ("하여야", "해야"),
    ("때에는", "경우에는"),
    ("경우에는", "경우"),
    (" 이를 ", " "),
    ("하지 못한다", "할 수 없다"),
    ("날로부터", "날부터"),
    (" 및 ", ", "),
)
_POLITE = {
    "한다": "합니다",
    "있다": "있습니다",
    "없다": "없습니다",
    "된다": "됩니다",
    "본다": "봅니다",
    "는다": "습니다",
}


class Pair(NamedTuple):
    code: Code
    faulty: str
    clean: str
    as_of: date = AS_OF
    clean_as_of: date | None = None
    """Where the twin is the same words on another day."""
    event: date | None = None
    """Given with the faulty one only."""
    facts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Unit:
    """A paragraph, or an article that has only one, in one of its versions."""

    article: Article
    wording: Wording
    provision: Provision

    @property
    def paragraph(self) -> str | None:
        return self.provision.number if self.provision.level == "paragraph" else None

    @property
    def sentences(self) -> list[str]:
        return [each.removesuffix(".") for each in re.split(r"(?<=다\.) (?![^()]*\))", self.provision.text)]

    @property
    def plain(self) -> bool:
        """Its article has no exception that a twin would have to mention, and its rule ends like a sentence."""
        return not EXCEPTION.search(self.wording.body.full_text) and self.sentences[0].endswith("다")

    def cite(self, chance: Random, *, title: str | None = None, tail: str = "") -> str:
        label = article_label(self.article.number) + (f"({title})" if title else "")
        return cite(chance, self.article.law, label, f"제{self.paragraph}항" if self.paragraph else "", tail)


def cite(chance: Random, law: str, *parts: str) -> str:
    """As courts write it, or as ministries do."""
    name, joint = chance.choice(((law, " "), (law, " "), (f"「{law}」", "")))
    units = joint.join(part for part in parts[:-1] if part)
    return f"{name} {units} {parts[-1]}".strip()


def write(frame: str, citation: str, **words: str) -> str:
    return frame.format(cite=citation, cite은=with_particle(citation, "은"), **words)


def with_particle(word: str, particle: str) -> str:
    """은 or 는, 이 or 가, as the word's last sound asks."""
    closed = (ord(re.sub(r"[^가-힣]", "", word)[-1]) - ord("가")) % 28
    pair = next((pair for pair in ("은는", "이가", "을를", "과와") if particle in pair), particle * 2)
    return word + pair[0 if closed else 1]


def paraphrase(frame: str, citation: str, sentence: str, seed: float) -> str:
    """Reworded as a lawyer would. The same seed rewords a fault and its twin alike."""
    chance = Random(seed)
    sentence = re.sub(r"\([^()]*\)", "", sentence)
    for old, new in _MODERN:
        if chance.random() < 0.5:
            sentence = re.sub(f"{old}(?=면)" if old == "아니하" else old, new, sentence)
    polite = sentence[:-2] + _POLITE.get(sentence[-2:], sentence[-2:])
    return write(frame, citation, plain=sentence, polite=polite)


def articles(source: LawSource, laws: Sequence[str]) -> list[Article]:
    """Each article that is in force today or was on one of a few earlier days."""
    found = []
    for law in laws:
        days = (AS_OF, date(2012, 1, 1), date(2004, 1, 1), date(1990, 1, 1))
        numbers = dict.fromkeys(heading.number for day in days for heading in source.headings(law, day))
        found += [article for number in numbers if (article := source.article(law, number))]
    return found


def units(article: Article, wording: Wording | None) -> Iterator[Unit]:
    if wording and wording.sure and not wording.deleted:
        paragraphs = [child for child in wording.body.children if child.level == "paragraph"]
        # A paragraph that names a law outside the library is rightly "unverified", even in a twin.
        usable = (each for each in paragraphs or [wording.body] if not each.deleted and "「" not in each.text)
        yield from (Unit(article, wording, each) for each in usable)
