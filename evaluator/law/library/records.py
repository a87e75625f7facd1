"""What the readers make of a source file, whatever its format."""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

from evaluator.core.dates import parse_date
from evaluator.core.errors import InputError
from evaluator.core.patterns import lazy_pattern
from evaluator.core.types import Frozen, Text
from evaluator.law.article_text import ArticleText, parse_article, without_pictures
from evaluator.law.model import UNNUMBERED, Annex, Section, name_key
from evaluator.law.repeals import is_repeal

Origin = Literal["legalize-kr", "law.go.kr", "regulate-kr"]
Act = tuple[date, int]
"""The day of promulgation and the 공포번호, which together put a law's acts in order."""

_YEARS = range(1890, 2200)
_DANGI = 2333
_ADDENDUM = lazy_pattern(
    r"""^ [ \t]* 부[ \t]*칙 (?: [^\n<]{0,300} < [^\n\d>]{0,40} (?P<number>\d{1,8}) (?:-\d{1,4})? 호 \s{0,3} , \s{0,3}
        (?P<year>\d{4}) [.ㆍ ]{1,3} (?P<month>\d\d?) [.ㆍ ]{1,3} (?P<day>\d\d?) \.? > | [ \t]* $ )""",
    re.VERBOSE | re.MULTILINE,
)
_BEFORE_ADDENDUM = lazy_pattern(r"\n(?=[ \t]*부[ \t]*칙)")
_ENDS_IN_REPEAL = lazy_pattern(r"폐지\s?한다\.?\s*(?:<[^<>]*>)?$")

NOT_A_NUMBER = Text(ko="{key} '{value}'은(는) 숫자가 아닙니다.", en="{key} '{value}' is not a number.")
_MISSING = Text(ko="{keys} 항목이 없습니다.", en="has no {keys}.")
_BAD_DATE = Text(ko="{key} '{value}'은(는) 날짜가 아닙니다.", en="{key} '{value}': {error}.")
_NO_REAL_DATE = Text(
    ko="공포일자 {promulgated} 또는 시행일자 {effective}이(가) 실제 날짜가 아닙니다.",
    en="공포일자 {promulgated} or 시행일자 {effective} is no real date.",
)
_NO_ARTICLE = Text(ko="조문이 없습니다.", en="holds no article.")


class Version(Frozen):
    """Which version of which law a file holds."""

    law_id: str
    """법령ID. A law repealed and enacted anew keeps its name and gets another."""
    name: str
    kind: str
    """법률, 대통령령, …"""
    promulgated: date
    number: int
    effective: date
    origin: Origin
    serial: str = ""
    """법령MST."""
    staggered: str = ""
    """조문시행일자문자열: `20241022:제60조제6항20250223:제74조제1항`."""
    short_name: str = ""
    """법령명약칭."""
    issued_as: str = ""
    """A rule's 발령번호 as it is written: `2026-69`."""

    @property
    def act(self) -> Act:
        return (self.promulgated, self.number)

    @property
    def law_key(self) -> str:
        return name_key(self.name)

    @property
    def administrative(self) -> bool:
        return self.origin == "regulate-kr"

    @property
    def identity(self) -> str:
        """The same for every copy of this version from this source. law.go.kr gives one for each 시행일."""
        starts = self.effective if self.origin == "law.go.kr" else ""
        return f"{self.law_id}|{self.promulgated}|{self.number}|{self.origin}|{starts}"

    @property
    def label(self) -> str:
        if self.administrative:
            return f"{self.name} ({self.kind} 제{self.issued_as}호, {self.effective} 시행), {self.origin}"
        serial = f", MST {self.serial}" if self.serial else ""
        return f"{self.name} ({self.kind} 제{self.number}호, {self.promulgated} 공포), {self.origin}{serial}"


@dataclass(frozen=True)
class Edition:
    """One file's copy of a law as one act left it."""

    version: Version
    articles: Mapping[str, str]
    """Each number's `ArticleText`, as JSON. Empty for the act that repeals the law."""
    addenda: Mapping[Act, str]
    """The 부칙 of this act and of every earlier one since the law was last written whole."""
    annexes: tuple[Annex, ...] = ()


@dataclass(frozen=True)
class AnnexFile:
    """A rule's 별표 or 별지, which its source keeps in a file of its own."""

    law_key: str
    annex: Annex


class Link(NamedTuple):
    """A decision's pointer to an article or to another decision."""

    kind: Literal["article", "case", "below", "en banc", "overruled"]
    target: str
    """`민법|390`, or a case number."""
    note: str = ""
    """For an article, a day on which the cited text was in force, if one is known. For an overruling, its mark."""


@dataclass(frozen=True)
class CaseRecord:
    """What one file or row says of one decision."""

    court: str
    numbers: tuple[str, ...]
    decided: date | None
    name: str = ""
    sections: tuple[Section, ...] = ()
    source: str = ""
    serial: str = ""
    """The source's own number for it, by which a corrected copy is known even if its date or number changed."""
    references: tuple[Section, ...] = ()
    """The 참조조문 and 참조판례 that a row of an index gives, where there is no text."""
    links: tuple[Link, ...] = ()
    """What it points at, where that is known and the words that said so are not."""


Record = Edition | AnnexFile | CaseRecord


def bad_file(problem: Text) -> InputError:
    """The importer puts the file's name in front."""
    return InputError("BAD_SOURCE", problem)


def require(fields: Mapping[str, str], *keys: str) -> None:
    if missing := [key for key in keys if not fields.get(key)]:
        raise bad_file(_MISSING.format(keys=", ".join(missing)))


def calendar_day(parts: Iterable[str | int]) -> date | None:
    """A year, month and day as a date, if a law can bear it. Years were counted from Dangun (단기) until 1961."""
    year, month, day = map(int, parts)
    year -= _DANGI if year in range(1945 + _DANGI, 1962 + _DANGI) else 0
    return (
        date(year, month, day) if year in _YEARS and 0 < month <= 12 and 0 < day <= monthrange(year, month)[1] else None
    )


def date_field(fields: Mapping[str, str], key: str) -> date | None:
    """None for a blank, and for a placeholder such as 0001-01-01 or 9999-12-31."""
    try:
        return _typed_day(fields[key]) if fields.get(key) else None
    except ValueError as error:
        raise bad_file(_BAD_DATE.format(key=key, value=fields[key][:40], error=error)) from None


# An index gives the same few thousand days over and over.
@lru_cache(maxsize=16384)
def _typed_day(text: str) -> date | None:
    day = parse_date(text)
    return calendar_day((day.year, day.month, day.day))


def annex_kind(word: str) -> Literal["별표", "별지"] | None:
    return "별표" if word == "별표" else "별지" if word in ("별지", "서식") else None


def listed_annex(word: str, number: str, branch: str, title: str, text: str = "") -> Annex | None:
    """From law.go.kr's 별표구분, 별표번호 and 별표가지번호. A law's only table has the number 0."""
    parts = (part.strip().lstrip("0") for part in (number, branch))
    kind = annex_kind(word.strip())
    return kind and Annex(kind=kind, number="의".join(filter(None, parts)), title=" ".join(title.split()), text=text)


def make_edition(
    fields: Mapping[str, str],
    origin: Origin,
    articles: Mapping[str, str],
    addenda: str,
    *,
    unnumbered: str = "",
    annexes: tuple[Annex, ...] = (),
) -> Edition:
    """`fields` are named as in legalize-kr's front matter. `unnumbered` is the text of a law that has no article."""
    require(fields, "제목", "법령ID", "공포일자", "공포번호", "시행일자")
    promulgated, effective = date_field(fields, "공포일자"), date_field(fields, "시행일자")
    if promulgated is None or effective is None:
        raise bad_file(_NO_REAL_DATE.format(promulgated=fields["공포일자"], effective=fields["시행일자"]))
    number = re.match(r"\d{1,8}", fields["공포번호"])
    if number is None:
        raise bad_file(NOT_A_NUMBER.format(key="공포번호", value=fields["공포번호"][:40]))
    version = Version(
        law_id=fields["법령ID"].zfill(6),
        name=" ".join(fields["제목"].split()),
        kind=fields.get("법령구분") or "법령",
        promulgated=promulgated,
        number=int(number[0]),
        effective=effective,
        origin=origin,
        serial=fields.get("법령MST", ""),
        staggered=fields.get("조문시행일자문자열", ""),
        short_name=fields.get("법령명약칭", ""),
    )
    texts = dict(articles)
    # Text that has no article number may be printed as a lone 제0조.
    if lone := texts.pop(UNNUMBERED, None):
        unnumbered = ArticleText.model_validate_json(lone).body.full_text
    if "폐지" in fields.get("제개정구분", "").removesuffix("폐지제정") or (not texts and _repeals(unnumbered)):
        texts = {}
    elif not texts:
        if not unnumbered.strip():
            raise bad_file(_NO_ARTICLE)
        texts = {UNNUMBERED: article_json(UNNUMBERED, None, unnumbered)}
    return Edition(version, texts, _split_addenda(addenda, version), annexes)


def article_json(number: str, title: str | None, text: str) -> str:
    return parse_article(number, title, without_pictures(text).split("\n")).model_dump_json(exclude_defaults=True)


def _repeals(text: str) -> bool:
    return is_repeal(text) or bool(_ENDS_IN_REPEAL.search(text.strip().partition("\n")[0]))


def _split_addenda(text: str, version: Version) -> dict[Act, str]:
    addenda: dict[Act, str] = {}
    act = None
    undated = []
    for block in _BEFORE_ADDENDUM.split(f"\n{text}")[1:]:
        heading, own, words = _addendum(block)
        if heading:
            act = own
            if own:
                addenda[own] = words
            else:
                undated.append(words)
        elif act:
            # A line of the text that only begins with the word.
            addenda[act] += f"\n{words}"
        elif undated:
            undated[-1] += f"\n{words}"
    return {version.act: undated[0]} if len(undated) == 1 and not addenda else addenda


# Each version of a law prints the 부칙 of all before it.
@lru_cache(maxsize=4096)
def _addendum(block: str) -> tuple[bool, Act | None, str]:
    """Whether the block opens with a heading, the act that the heading names, and the text."""
    heading = _ADDENDUM.match(block)
    day = calendar_day(heading.group("year", "month", "day")) if heading and heading["day"] else None
    lines = without_pictures(unicodedata.normalize("NFC", block)).replace("\xa0", " ").split("\n")
    act = (day, int(heading["number"])) if heading and day else None
    return bool(heading), act, "\n".join(filter(None, map(str.strip, lines)))
