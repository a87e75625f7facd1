"""What the parser returns. These are plain dataclasses, since a long text makes thousands and none is stored."""

from dataclasses import dataclass, fields
from datetime import date
from typing import Literal

from evaluator.law.model import UNNUMBERED

Naming = Literal["named", "defined", "referred", "guessed"]
"""How a provision got its law.

named     the text names it, at the head of this list, in full or by a usual short name
defined   by a name that the text defined: (이하 '법'이라 한다)
referred  같은 법, 동법, 같은 조: the law just named, or else one of `candidates`
guessed   a bare 제N조 or 법 제N조: the law named last. No ground for an accusation.
"""


@dataclass(frozen=True, slots=True)
class OldLaw:
    """The version that `구 민법(2011. 3. 7. 법률 제10429호로 개정되기 전의 것)` names. A bare 구 fills no field."""

    amended_on: date | None = None
    """The day on which the amendment that ended this version was promulgated."""
    act_number: str | None = None
    """That amendment's 공포번호."""


@dataclass(frozen=True, slots=True, kw_only=True)
class StatuteCitation:
    """One provision. A list gives one for each of its members."""

    law: str
    """The full name, spelt as `known_laws` has it, or else as the text does."""
    article: str
    """조: `390`, `3의2`, a supervisory rule's `7-14`, or `UNNUMBERED`."""
    paragraph: str | None = None
    """항: `2`."""
    item: str | None = None
    """호: `1`, `4의2`."""
    subitem: str | None = None
    """목: `가`."""
    point: str | None = None
    """The `9` of `가목 9)`."""
    part: str | None = None
    """본문, 단서, 전단, 후단, 전문 or 후문."""
    addendum: bool = False
    """The article is one of a 부칙, which numbers its own."""
    addendum_of: OldLaw | None = None
    """The act that `부칙(2018. 10. 16. 법률 제15791호)` names."""
    title: str | None = None
    """What stands in brackets right after the article, unless it is plainly a remark. It may still be a gloss."""
    old: OldLaw | None = None
    implied: bool = False
    """It lies between the ends of a range (내지, 부터 … 까지), and is not itself written."""
    quoted: bool = False
    """It stands inside quotation marks: the words are a source's, not the author's."""
    naming: Naming = "named"
    short_name: str | None = None
    """The name as written, where no list has it and `law` is the only one that it fits."""
    candidates: tuple[str, ...] = ()
    """Other laws that a `referred` or `guessed` citation may mean, nearest first."""
    block: int = 0
    """The index of the paragraph of the document that holds it."""
    start: int = 0
    end: int = 0
    text: str = ""
    """That paragraph's `[start:end]`. The first member of a list includes the law's name."""

    @property
    def authority(self) -> str:
        """The article's one name: `민법 제3조의2`, `민법 부칙 제2조`."""
        if self.article == UNNUMBERED:
            return self.law
        return f"{self.law} {'부칙 ' if self.addendum else ''}{_numbered(self.article, '조')}"

    @property
    def provision(self) -> str:
        """The name down to the smallest unit cited: `근로기준법 제2조 제1항 제4호의2 가목`."""
        units = (_numbered(self.paragraph, "항"), _numbered(self.item, "호"), self.subitem and f"{self.subitem}목")
        return " ".join(filter(None, (self.authority, *units, self.point and f"{self.point})")))


@dataclass(frozen=True, slots=True, kw_only=True)
class CaseCitation:
    """One decision."""

    number: str
    """`2009다24842`, with the year as it is written."""
    court: str | None = None
    """In full (`서울고등법원` for 서울고법): as written, carried over in a list, or the only one with the code."""
    decided: date | None = None
    impossible_date: str | None = None
    """The date as written, where the calendar has no such day."""
    merged: tuple[str, ...] = ()
    """The other numbers of the same decision, each in full: `2000다38725` of `2000다38718, 38725`."""
    en_banc: bool = False
    """전원합의체."""
    form: str | None = None
    """판결, 결정, 명령 or 심판, as written."""
    quoted: bool = False
    block: int = 0
    start: int = 0
    end: int = 0
    text: str = ""

    @property
    def authority(self) -> str:
        """The decision's one name: `대법원 2009다24842`."""
        return f"{self.court} {self.number}" if self.court else self.number

    @property
    def filed_in(self) -> int:
        return filing_year(self.number)


@dataclass(frozen=True, slots=True, kw_only=True)
class _Placed:
    quoted: bool = False
    block: int = 0
    start: int = 0
    end: int = 0
    text: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class LawReference(_Placed):
    """A law that is named with no article."""

    law: str
    old: OldLaw | None = None
    naming: Naming = "named"

    @property
    def authority(self) -> str:
        return self.law

    def as_article(self, article: str) -> StatuteCitation:
        return StatuteCitation(article=article, **{field.name: getattr(self, field.name) for field in fields(self)})


@dataclass(frozen=True, slots=True, kw_only=True)
class AnnexCitation(_Placed):
    """A law's table (별표) or form (별지 서식)."""

    law: str
    kind: Literal["별표", "별지"]
    number: str
    """`3`, `3의2`; empty where none is written."""
    title: str | None = None
    old: OldLaw | None = None
    naming: Naming = "named"

    @property
    def authority(self) -> str:
        number = f"{_numbered(self.number, '호')} 서식" if self.kind == "별지" and self.number else self.number
        return f"{self.law} {self.kind} {number}".strip()


@dataclass(frozen=True, slots=True, kw_only=True)
class OtherCitation(_Placed):
    """An authority of a kind that no library holds: a 법령해석례, a 행정해석, a foreign decision."""

    number: str

    @property
    def authority(self) -> str:
        return " ".join(self.text.replace("(", " ").split())


Citation = StatuteCitation | CaseCitation
Reference = Citation | AnnexCitation | OtherCitation | LawReference


def filing_year(number: str) -> int:
    """The year in a case number. Two digits were used until 1999."""
    year = int(number[: 4 if number[2].isdigit() else 2])
    return 1900 + year if year < 100 else common_era(year)


def common_era(year: int) -> int:
    """Courts counted years in the Dangi era (단기) until 1961."""
    return year - 2333 if 4278 <= year <= 4294 else year


def _numbered(number: str | None, unit: str) -> str:
    if number is None:
        return ""
    main, joint, branch = number.partition("의")
    return f"제{main}{unit}{joint}{branch}"
