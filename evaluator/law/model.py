"""Laws, articles and decisions, as a `LawSource` answers with them. Every `until` is the last day, inclusive."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal

from pydantic import Field

from evaluator.core.text import squeeze
from evaluator.core.types import Frozen

Level = Literal["article", "paragraph", "item", "subitem"]
CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳㉑㉒㉓㉔㉕㉖㉗㉘㉙㉚㉛㉜㉝㉞㉟㊱㊲㊳㊴㊵㊶㊷㊸㊹㊺㊻㊼㊽㊾㊿"
UNNUMBERED = "0"
"""The number under which a law with no numbered article holds its whole text."""
_POINT = re.compile(r"(?:^|(?<=[^\d(,\s] )|(?<=[^\d(,\s]))(\d\d?)\)", re.MULTILINE)


def name_key(name: str) -> str:
    """One spelling for a law's name, however it is spaced or dotted."""
    return squeeze(name).replace("·", "ㆍ").replace("･", "ㆍ").replace("・", "ㆍ").replace("‧", "ㆍ")


def article_label(number: str) -> str:
    """`3의2` as `제3조의2`, and a supervisory rule's `7-14` as `제7-14조`."""
    if number == UNNUMBERED:
        return "본문"
    main, _, branch = number.partition("의")
    return f"제{main}조의{branch}" if branch else f"제{main}조"


def article_order(number: str) -> tuple[int, ...]:
    return tuple(int(part) for part in number.replace("-", "의").split("의"))


class Provision(Frozen):
    """An article (조), paragraph (항), item (호) or subitem (목), with those under it."""

    level: Level = "article"
    number: str = ""
    """`3의2`, `2` for ②, `4의2`, `가`."""
    text: str = ""
    """Its own words: no marker, no `<개정 …>` note, and nothing of its children."""
    children: tuple["Provision", ...] = ()
    """An article of one paragraph holds its text and its items directly."""

    @property
    def deleted(self) -> bool:
        return self.text == "삭제" and not self.children

    @property
    def marker(self) -> str:
        if self.level == "paragraph":
            return CIRCLED[int(self.number) - 1]
        return "" if self.level == "article" else f"{self.number}."

    @property
    def full_text(self) -> str:
        """All its words, one provision a line, with the markers of those under it."""
        below = (f"{part.marker} {part.text}".strip() for child in self.children for part in child.walk())
        return "\n".join(filter(None, (self.text, *below)))

    @property
    def points(self) -> tuple[str, ...]:
        """The numbers of the list inside a subitem's text: `1)`, `2)`, … as far as they run in order."""
        found: list[str] = []
        for number in _POINT.findall(self.text):
            if int(number) == len(found) + 1:
                found.append(number)
        return tuple(found)

    def walk(self) -> Iterator["Provision"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def find(
        self, paragraph: str | None = None, item: str | None = None, subitem: str | None = None
    ) -> "Provision | None":
        """The provision at this address under an article.

        An article of one paragraph answers to 제1항, and a step may be left out where only one provision fits.
        """
        if paragraph == "1" and all(child.level != "paragraph" for child in self.children):
            paragraph = None
        found = self
        for level, number in (("paragraph", paragraph), ("item", item), ("subitem", subitem)):
            if number is not None:
                matches = [part for part in found.walk() if (part.level, part.number) == (level, number)]
                if not matches:
                    return None
                found = matches[0]
        return found


class Amendment(Frozen):
    """An act that made, changed or repealed a law."""

    number: str
    """공포번호, with no leading zero: `10429`."""
    promulgated: date
    effective: date | None = None
    """Its main commencement date, where the library can tell. An article may have a date of its own."""
    rewrite: bool = False
    """It replaced the whole law (전부개정), so that an article's number may mean another rule after it."""


class Wording(Frozen):
    """An article's text over the days on which it did not change."""

    title: str | None = None
    body: Provision
    since: date
    until: date | None = None
    sure: bool = True
    """False where another text may have been in force on these days; see `Article.possible`."""
    amendments: tuple[Amendment, ...] = ()
    """The acts whose changes took effect on `since`."""
    application: tuple[str, ...] = ()
    """What those acts' 부칙 say of the cases that this article's change applies to (적용례, 경과조치)."""
    source: str = ""
    """The copy that the text comes from, in words."""
    reprint: bool = False
    """It differs from the wording before by a letter or two, with no note of an amendment: one is likely a misprint."""
    noted: tuple[str, ...] = ()
    """The days of promulgation in the `<개정 …>` notes of its newest printing, as `2012-02-01`."""
    excerpt: bool = False
    """A case supplied only some paragraphs or items of it, so another may well exist."""

    @property
    def deleted(self) -> bool:
        return self.body.deleted

    def covers(self, day: date) -> bool:
        return self.since <= day and (self.until is None or day <= self.until)


class Article(Frozen):
    law: str
    number: str
    wordings: tuple[Wording, ...]
    """Oldest first. On a day that none covers, the article did not exist, or the library starts later."""

    def on(self, day: date) -> Wording | None:
        return next((wording for wording in self.wordings if wording.covers(day)), None)

    def provision_on(
        self, day: date, paragraph: str | None = None, item: str | None = None, subitem: str | None = None
    ) -> Provision | None:
        wording = self.on(day)
        return wording.body.find(paragraph, item, subitem) if wording else None

    def possible(self, day: date) -> tuple[Wording, ...]:
        """Each wording that may have been in force: the day's own and, in doubt, all up to a sure one on each side."""
        index = next((n for n, wording in enumerate(self.wordings) if wording.covers(day)), None)
        if index is None:
            return ()
        first = last = index
        while first > 0 and not self.wordings[first].sure:
            first -= 1
        while last < len(self.wordings) - 1 and not self.wordings[last].sure:
            last += 1
        return self.wordings[first : last + 1]

    def printings(self, day: date) -> tuple[Wording, ...]:
        """The day's wording, with those before and after it that seem to be only other printings of it."""
        runs: list[list[Wording]] = []
        for wording in self.wordings:
            if not (wording.reprint and runs):
                runs.append([])
            runs[-1].append(wording)
        return next((tuple(run) for run in runs if any(wording.covers(day) for wording in run)), ())

    def sure_on(
        self, day: date, paragraph: str | None = None, item: str | None = None, subitem: str | None = None
    ) -> bool:
        """Whether one provision's text is certain. It may be, while another part of its article is in doubt."""
        possible = self.possible(day)
        if possible and not (possible[0].sure and possible[-1].sure):
            return False
        provisions = (wording.body.find(paragraph, item, subitem) for wording in possible)
        return len({provision and squeeze(provision.full_text) for provision in provisions}) <= 1

    def before(self, act: Amendment) -> Wording | None:
        """The text that `구 …법(… 법률 제N호로 개정되기 전의 것)` means: the last that only earlier acts made."""
        limit = (act.promulgated, int(act.number))
        found = None
        for wording in self.wordings:
            if any((made.promulgated, int(made.number)) >= limit for made in wording.amendments):
                break
            found = wording
        return found


class Period(Frozen):
    since: date
    until: date | None = None
    ended_by: Literal["repeal", "expiry"] | None = None
    """Why it ends: an act repealed the law, or its own 유효기간 ran out."""
    successor: str | None = None
    """The law that took its place, where the repealing act names one."""


class Law(Frozen):
    """All that bore one name. A law repealed and enacted anew (이자제한법) is one law with two periods."""

    name: str
    former_names: tuple[str, ...] = ()
    former_until: dict[str, date] = Field(default_factory=dict)
    """The last day on which it bore each former name."""
    short_names: tuple[str, ...] = ()
    """The official ones (약칭), where a source gives them."""
    kind: str | None = None
    """법률, 대통령령, 고시, …"""
    administrative: bool = False
    """A 고시, 훈령 or 예규. Its source has few past versions, no 부칙, and only some of its 별표."""
    periods: tuple[Period, ...] = ()
    """When it was in force, from the library's first version on. An end is a repeal or an expiry."""
    amendments: tuple[Amendment, ...] = ()
    """Oldest first, with those that the library knows only from a 부칙."""
    current_to: date | None = None
    """The date of the data: a later amendment would not be in the library."""
    complete: bool = True
    """False where versions are missing, so that an article which the library never saw may once have existed."""
    partial: bool = False
    """A case supplies it, or a rule's source lacks its text: an absent article is unverified, never "not found"."""

    @property
    def covered_from(self) -> date | None:
        """Before this day nothing can be called wrong."""
        return self.periods[0].since if self.periods else None

    def covers(self, day: date) -> bool:
        return self.covered_from is not None and self.covered_from <= day

    def repealed_on(self, day: date) -> bool:
        """Whether the law had been repealed by `day`, and not enacted again."""
        in_force = (period.since <= day <= (period.until or date.max) for period in self.periods)
        return self.covers(day) and not any(in_force)

    def amendment(self, number: str) -> Amendment | None:
        return next((act for act in reversed(self.amendments) if act.number == number.lstrip("0")), None)


class Heading(Frozen):
    number: str
    title: str | None = None


def neighbours_among(headings: Sequence[Heading], number: str, each_side: int = 3) -> tuple[Heading, ...]:
    before = [heading for heading in headings if article_order(heading.number) < article_order(number)]
    after = [heading for heading in headings[len(before) :] if heading.number != number]
    return (*before[-each_side:], *after[:each_side])


class ArticleOnDate(Frozen):
    number: str
    title: str | None = None
    body: Provision


class ArticleRef(Frozen):
    law: str
    number: str


class Annex(Frozen):
    """A table (별표) or form (별지 서식) that is attached to a law."""

    kind: Literal["별표", "별지"]
    number: str
    """`3`, `3의2`, `3-1`; empty for a law's only one."""
    title: str = ""
    text: str = ""
    """Empty where the source lists the title alone."""

    @property
    def deleted(self) -> bool:
        return squeeze(self.title).lstrip("<[(").startswith("삭제")


class Addendum(Frozen):
    """The 부칙 of one act, or some of its clauses."""

    law: str
    """The law that prints it."""
    act: Amendment
    text: str
    """The first line is its heading: `부칙(공소청법) <제21490호,2026.3.24>`."""


class LibraryCoverage(Frozen):
    """The day up to which the library has each kind of authority. None where it has none."""

    statutes: date | None = None
    decisions: date | None = None
    rulings: date | None = None
    rules: date | None = None
    ruling_count: int = 0
    """A few rulings prove nothing of the provisions that they do not name."""


class CitedTogether(Frozen):
    """An article that courts list in 참조조문 beside another."""

    law: str
    number: str
    together: int
    """The decisions that list both."""
    out_of: int
    """The decisions that list the other."""


class SearchHit(Frozen):
    citation: str
    kind: Literal["statute", "case"]
    law: str | None = None
    article: str | None = None
    court: str | None = None
    number: str | None = None
    decided: date | None = None
    title: str | None = None
    passage: str = ""
    """The words of it that match best."""
    score: float = 0.0
    """Comparable within one query only."""


class Overruling(Frozen):
    """A later decision whose 참조판례 marks a decision as 변경 or 폐기."""

    court: str
    number: str
    decided: date | None = None
    mark: Literal["변경", "폐기"] = "변경"


class Section(Frozen):
    name: str
    """판시사항, 판결요지, 참조조문, 참조판례 or 판례내용. A ruling has 결정요지, 심판대상조문 and 전문."""
    text: str


class Decision(Frozen):
    court: str
    number: str
    """The number that was asked for, alone: `2000다38725`."""
    decided: date | None = None
    name: str | None = None
    """사건명."""
    sections: tuple[Section, ...] = ()
    """Empty where only the index knows the decision: it exists, and its content is unchecked."""
    overruled: tuple[Overruling, ...] = ()
    """Oldest first."""
    source: str = ""
    called_en_banc: bool = False
    """The full bench signed it, or another decision in the library cites it as 전원합의체."""

    def section(self, name: str) -> str:
        """The text of that section, or nothing."""
        return next((section.text for section in self.sections if section.name == name), "")

    @property
    def text(self) -> str:
        return "\n\n".join(f"【{section.name}】\n{section.text}" for section in self.sections)
