"""What the readers make of a source file, whatever its format."""

import re
from calendar import monthrange
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Literal

from evaluator.core.dates import parse_date
from evaluator.core.errors import InputError
from evaluator.core.types import Frozen
from evaluator.law.model import Overruling, Section

Origin = Literal["legalize-kr", "law.go.kr"]
Act = tuple[date, int]
"""The day of promulgation and the 공포번호, which together put a law's acts in order."""

_YEARS = range(1890, 2200)
_DANGI = 2333
_ADDENDUM = re.compile(
    r"""^ [ \t]* 부[ \t]*칙 (?: [^\n<]{0,300} < [^\n\d>]{0,40} (?P<number>\d{1,8}) (?:-\d{1,4})? 호 \s{0,3} , \s{0,3}
        (?P<year>\d{4}) [.ㆍ ]{1,3} (?P<month>\d\d?) [.ㆍ ]{1,3} (?P<day>\d\d?) \.? > | [ \t]* $ )""",
    re.VERBOSE | re.MULTILINE,
)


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

    @property
    def act(self) -> Act:
        return (self.promulgated, self.number)

    @property
    def label(self) -> str:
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


@dataclass(frozen=True)
class CaseRecord:
    """What one file or row says of one decision."""

    court: str
    numbers: tuple[str, ...]
    decided: date | None
    name: str = ""
    sections: tuple[Section, ...] = ()
    source: str = ""
    overrules: tuple[tuple[str, Overruling], ...] = ()
    """The number of each decision of its own court that it marks, with the mark."""


def bad_file(problem: str) -> InputError:
    """The importer puts the file's name in front."""
    return InputError("BAD_SOURCE", problem)


def require(fields: Mapping[str, str], *keys: str) -> None:
    if missing := [key for key in keys if not fields.get(key)]:
        raise bad_file(f"has no {', '.join(missing)}.")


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
        raise bad_file(f"{key} '{fields[key][:40]}': {error}.") from None


# An index gives the same few thousand days over and over.
@lru_cache(maxsize=16384)
def _typed_day(text: str) -> date | None:
    day = parse_date(text)
    return calendar_day((day.year, day.month, day.day))


def make_edition(
    fields: Mapping[str, str], origin: Origin, articles: Iterable[tuple[str, str]], addenda: str
) -> Edition:
    """`fields` are named as in legalize-kr's front matter."""
    require(fields, "제목", "법령ID", "공포일자", "공포번호", "시행일자")
    promulgated, effective = date_field(fields, "공포일자"), date_field(fields, "시행일자")
    if promulgated is None or effective is None:
        raise bad_file(f"공포일자 {fields['공포일자']} or 시행일자 {fields['시행일자']} is no real date.")
    number = re.match(r"\d{1,8}", fields["공포번호"])
    if number is None:
        raise bad_file(f"공포번호 '{fields['공포번호'][:40]}' is not a number.")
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
    )
    texts: dict[str, str] = {}
    for article, text in articles:
        texts.setdefault(article, text)
    # A repeal is printed as a lone 제0조.
    repealed = "폐지" in fields.get("제개정구분", "").removesuffix("폐지제정") or "폐지" in texts.get("0", "")
    texts.pop("0", None)
    if not texts and not repealed:
        raise bad_file("holds no article.")
    return Edition(version, {} if repealed else texts, _split_addenda(addenda, version))


def _split_addenda(text: str, version: Version) -> dict[Act, str]:
    headings = list(_ADDENDUM.finditer(text))
    addenda = {}
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        day = calendar_day(heading.group("year", "month", "day")) if heading["day"] else None
        act = (day, int(heading["number"])) if day else None
        if act or len(headings) == 1:
            lines = text[heading.start() : following.start() if following else None].split("\n")
            addenda[act or version.act] = "\n".join(filter(None, map(str.strip, lines)))
    return addenda
