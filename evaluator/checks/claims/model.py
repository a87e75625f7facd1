"""A claim of the opinion, and a passage of an authority."""

from dataclasses import dataclass
from enum import Enum, auto

from evaluator.checks.findings import Span


class Reliance(Enum):
    """How much a claim asks of its authority."""

    RESTATES = auto()
    DISCUSSES = auto()
    """`제N조는 …`, with no `…고 규정한다`: it may go on to the provision's purpose or nature."""
    SHARES = auto()
    """Only a part of the claim may rest on this citation."""
    NAMES = auto()
    """The opinion only names the authority, or cites it for contrast."""


@dataclass(frozen=True, slots=True)
class CitedClaim:
    """The opinion's words that rest on a citation."""

    span: Span
    text: str
    """The span's words, with spaces in place of any citation."""
    reliance: Reliance = Reliance.RESTATES


class Voice(Enum):
    """Whose view a passage gives."""

    AUTHORITY = auto()
    SEPARATE_OPINION = auto()
    LOWER_COURT = auto()
    PARTY = auto()


@dataclass(frozen=True, slots=True)
class AuthorityPassage:
    label: str
    """Where it stands: `제2항 제1호`, `판결요지 [2]`, `이유`."""
    text: str
    lead: str = ""
    """The words of the 항 that lead into a 호."""
    voice: Voice = Voice.AUTHORITY
    preference: float = 1.0
    """Among passages that fit alike, a headnote is shown before the reasons, and those before a bare issue."""
    delegated: bool = False
    """It is of a decree that the cited Act leaves a matter to."""

    @property
    def whole(self) -> str:
        return f"{self.lead}\n{self.text}" if self.lead else self.text
