"""A claim of the opinion, and a passage of an authority."""

from dataclasses import dataclass
from enum import Enum, auto

from evaluator.checks.findings import Span


@dataclass(frozen=True, slots=True)
class CitedClaim:
    """The opinion's words that rest on a citation."""

    span: Span
    text: str
    """The span's words, with spaces in place of any citation."""
    asserted: bool = True
    """False where the opinion only names the authority, applies it to the facts or cites it for contrast."""
    shared: bool = False
    """Only a part of it may rest on this citation."""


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
