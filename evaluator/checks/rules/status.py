"""What is known of a cited authority, and the dates against which it is judged."""

from dataclasses import dataclass
from datetime import date

from evaluator.checks.findings import Fault
from evaluator.checks.result import Status
from evaluator.core.types import Text


@dataclass(frozen=True, slots=True)
class Dates:
    as_of: date
    events: tuple[date, ...]
    today: date


@dataclass(frozen=True, slots=True)
class CitedVersion:
    """One version of what is cited."""

    cited: str
    """The very provision, after the words that lead into it. Empty where this version lacks it."""
    whole: str
    """Its article, or all of a decision or clause."""
    since: date | None = None
    until: date | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class AuthorityStatus:
    authority: str
    name: str
    """Down to the smallest unit cited."""
    status: Status
    law: str = ""
    title: str | None = None
    remark: Text | None = None
    suggestion: str | None = None
    in_force_on: date | None = None
    faults: tuple[Fault, ...] = ()
    passages: tuple[CitedVersion, ...] = ()
    """Each version that the opinion may rightly mean. Empty where the text is not at hand."""
    variants: tuple[CitedVersion, ...] = ()
    """Texts whose words may be quoted as well: other printings, or any version of what is cited as old law."""
    outdated: tuple[CitedVersion, ...] = ()
    """The other versions."""
    sure: bool = True
    """False where the opinion may mean a text that is not among the passages."""


def period(since: date | None, until: date | None) -> Text:
    if since and until:
        return Text(ko=f"{since}부터 {until}까지", en=f"from {since} to {until}")
    return Text(ko=f"{until}까지", en=f"until {until}") if until else Text(ko=f"{since}부터", en=f"from {since}")
