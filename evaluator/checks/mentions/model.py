"""A place where an opinion cites, and what it says there."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from evaluator.checks.findings import Span
from evaluator.core.patterns import lazy_pattern
from evaluator.documents.model import Sentence
from evaluator.law.authority import SuppliedAuthority
from evaluator.law.citations.types import CaseCitation, Reference

REACH = 240
"""How far from a citation or a quotation its frame is looked for. The bound keeps an endless sentence linear."""

OF_THE_CASE = re.compile(
    r"이 ?사건|본 ?건|[본이] ?사안|귀[사하]|귀 질의|의뢰인|[원피]고"
    r"|\b(?:[갑을병A-C]사?[은는이가의]|[Hh]ere|our client)\b"
)


@dataclass(frozen=True, slots=True)
class ClauseCitation:
    """A supplied authority that is no Korean statute or decision: `UCC § 2-712`, `계약서 제5조`."""

    versions: tuple[SuppliedAuthority, ...]
    block: int
    start: int
    end: int
    text: str

    @property
    def authority(self) -> str:
        return self.versions[0].citation


Cited = Reference | ClauseCitation


class Stance(Enum):
    RELIES = auto()
    OTHER_SIDE = auto()
    """The opinion gives it as someone else's claim."""
    DISOWNS = auto()
    """The opinion itself calls it repealed, overruled or wrong."""
    OTHER_TIME = auto()
    """The opinion says that it speaks of earlier or coming law."""


@dataclass(frozen=True, slots=True)
class Quote:
    span: Span
    text: str
    firm: bool
    """The opinion says that these are the authority's words. Otherwise only their likeness to it can show that."""
    set_out: bool = False
    """It is a block that the opinion introduces as the authority's, so that less likeness is enough."""


class Frame(Enum):
    """How plainly words are given as a provision's content."""

    REPORTED = auto()
    """제N조는 …고 규정한다."""
    STATED = auto()
    """제N조에 따르면 …, or … (제N조). The rule may already be applied to the facts."""
    COMPARED = auto()
    """… (제N조 참조). The words may be a fact that the provision only bears on."""
    NAMED = auto()
    """제N조의 소멸시효는 …: the provision only names the subject."""


@dataclass(frozen=True, slots=True)
class Statement:
    """The words that say what a provision lays down."""

    span: Span
    text: str
    frame: Frame

    @property
    def of_the_case(self) -> bool:
        """It names the parties or the matter, and so may apply the rule rather than state it."""
        return OF_THE_CASE.search(self.text) is not None


@dataclass(slots=True, eq=False)
class Mention:
    """Citations written as one list, which share what is said of them."""

    citations: list[Cited]
    span: Span
    sentence: Sentence
    bracket: tuple[int, int] | None = None
    """Where the brackets that hold it open and close, if it stands in any."""
    quoted: bool = False
    """It is among a source's quoted words."""
    stance: Stance = Stance.RELIES
    quotes: list[Quote] = field(default_factory=list)
    nearby_quotes: list[Quote] = field(default_factory=list)
    """Quotations near it that the opinion gives to no authority."""
    statements: list[Statement] = field(default_factory=list)

    @property
    def cites_a_decision(self) -> bool:
        return any(isinstance(citation, CaseCitation) for citation in self.citations)


def verbose(pattern: str) -> re.Pattern[str]:
    return lazy_pattern(pattern, re.VERBOSE)
