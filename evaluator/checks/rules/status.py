"""What is known of a cited authority, and the dates against which it is judged."""

from dataclasses import dataclass
from datetime import date

from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.result import Status
from evaluator.core.types import Text

NO_LAW = Text(ko="라이브러리에 없는 법령", en="law not in the library")
_UNVERIFIED = Text(
    ko="{name}: 확인하지 못했습니다({reason}). 원문과 직접 대조하십시오.",
    en="{name} could not be checked: {reason}. Compare it with the source yourself.",
)
_TEXT_OF = Text(ko="{period} 시행 문언", en="The text in force {period}")


@dataclass(frozen=True, slots=True)
class DatedFact:
    """A day on which the opinion, or its case, says that something happened."""

    day: date
    text: str
    """The words that say what."""
    span: Span | None = None


@dataclass(frozen=True, slots=True)
class Dates:
    as_of: date
    events: tuple[date, ...]
    """Those that a person gave. The law of these days is as right as that of `as_of`."""
    today: date
    facts: tuple[DatedFact, ...] = ()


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
    missing: bool = False
    """The library has the law, and no version of it has this provision."""
    struck: bool = False
    """A ruling of unconstitutionality bears on it, which the opinion itself reports."""


def unverified(name: str, reason: Text, *, law: str = "") -> AuthorityStatus:
    fault = Fault(Code.UNVERIFIED, _UNVERIFIED.format(name=name, reason=reason))
    return AuthorityStatus(authority=name, name=name, law=law, status="unverified", remark=reason, faults=(fault,))


def text_label(since: date | None, until: date | None) -> Text:
    """`2018-10-16부터 시행 문언`: what a quoted version of a provision is."""
    return _TEXT_OF.format(period=period(since, until))


def period(since: date | None, until: date | None) -> Text:
    if since and until:
        return Text(ko=f"{since}부터 {until}까지", en=f"from {since} to {until}")
    return Text(ko=f"{until}까지", en=f"until {until}") if until else Text(ko=f"{since}부터", en=f"from {since}")
