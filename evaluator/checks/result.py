"""What `check` reports: each citation with its status and support, and the findings."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from evaluator.checks.findings import Finding, RelatedPlace, Severity
from evaluator.checks.reference_date import DateSource
from evaluator.core.types import Frozen, Language, Text

Status = Literal["verified", "wrong", "unverified"]

STATUS_NAMES: dict[Status, Text] = {
    "verified": Text(ko="확인", en="verified"),
    "wrong": Text(ko="오류", en="wrong"),
    "unverified": Text(ko="미확인", en="unverified"),
}


SupportStatus = Literal["supported", "contradicted", "unsupported", "unchecked"]

SUPPORT_NAMES: dict[SupportStatus, Text] = {
    "supported": Text(ko="뒷받침됨", en="supported"),
    "contradicted": Text(ko="원문과 어긋남", en="contradicted"),
    "unsupported": Text(ko="논점이 다름", en="not on the point"),
    "unchecked": Text(ko="내용 미대조", en="content unchecked"),
}

UncheckedReason = Literal["no_text", "not_read", "unsure", "no_claim", "not_relied_on"]

UNCHECKED_REASONS: dict[UncheckedReason, Text] = {
    "no_text": Text(ko="원문 없음", en="text not at hand"),
    "not_read": Text(ko="모델이 읽지 않음", en="read by no model"),
    "unsure": Text(ko="모델이 판단하지 못함", en="the model was unsure"),
    "no_claim": Text(ko="내용을 서술하지 않은 인용", en="named or applied, not restated"),
    "not_relied_on": Text(ko="근거로 삼지 않음", en="not relied on"),
}


class Support(Frozen):
    """Whether an authority says what the opinion cites it for."""

    status: SupportStatus = "unchecked"
    claim: str | None = None
    """The opinion's words that rest on the citation."""
    passage: str | None = None
    """The authority's words that bear on them."""
    source: str | None = None
    """Where the passage is: `제2항 단서`, `판결요지 [2]`."""
    by: str = "code"
    """`code`, or the name of the profile whose models read the claim."""
    probability: float | None = None
    """A model's probability of `status`."""
    proven: bool | None = None
    """Whether that model passed `qualify` on this check. `None` where code decided."""
    reason: UncheckedReason | None = None
    """Why the status is `unchecked`."""
    better_fit: str | None = None
    """Another authority whose words fit the claim better."""
    place: RelatedPlace | None = None
    """Where the claim stands, which may be another paragraph than the citation's."""


class _Checked(Frozen):
    status: Status
    locator: str
    text: str
    """The opinion's words: `paragraphs[paragraph_index].text[start:end]`."""
    authority: str
    """As a receipt names it: `민법 제390조`, `대법원 2009다24842`, or a supplied clause's own citation."""
    paragraph_index: int
    start: int
    end: int
    sentence: int
    title: str | None = None
    """The article's title, or the decision's 사건명."""
    remark: Text | None = None
    """What qualifies the status, such as "exists, content unchecked"."""
    suggestion: str | None = None
    """The authority that was probably meant."""
    relied_on: bool = True
    """False where the opinion gives it as the other side's, or itself calls it repealed or wrong."""
    exists: bool | None = None
    """`None` where the library cannot tell."""
    in_force: bool | None = None
    """For a decision: made by the date, and not known to be overruled or quashed. `None` where that is unknown."""
    quotation: Literal["exact", "differs", "unchecked"] | None = None
    """How the words quoted from it compare with its text; `None` where nothing is quoted."""
    support: Support | None = None
    """`None` only in the result of an older method."""


class CheckedStatute(_Checked):
    kind: Literal["statute"] = "statute"
    law: str
    article: str
    paragraph: str | None = None
    item: str | None = None
    subitem: str | None = None
    in_force_on: date | None = None
    """The day whose text it was held to: the reference date, an event date, or a day of the old law that it names."""


class CheckedCase(_Checked):
    kind: Literal["case"] = "case"
    court: str | None
    number: str
    decided: date | None


class CheckedClause(_Checked):
    """An authority that the case supplies and that is no Korean statute or decision."""

    kind: Literal["clause"] = "clause"


class CheckedAnnex(_Checked):
    """A law's table or form."""

    kind: Literal["annex"] = "annex"
    law: str
    annex: Literal["별표", "별지"]
    number: str
    """Empty for a law's only one."""


class CheckedLaw(_Checked):
    """A law that is cited with no article: an agency's rule, or a law that has ended."""

    kind: Literal["law"] = "law"
    law: str


class CheckedOther(_Checked):
    """An authority of a kind that no library holds, such as a 법령해석례. It is always unverified."""

    kind: Literal["other"] = "other"
    number: str


CheckedCitation = Annotated[
    CheckedStatute | CheckedCase | CheckedClause | CheckedAnnex | CheckedLaw | CheckedOther, Field(discriminator="kind")
]


class TableCount(Frozen):
    """The tables that hold figures, by whether their arithmetic could be checked."""

    checked: int
    unchecked: int


class Inspection(Frozen):
    citations: tuple[CheckedCitation, ...] = ()
    findings: tuple[Finding, ...] = ()
    notices: tuple[Text, ...] = ()
    """What the reader must know of the check's own limits."""
    law_current_to: date | None = None
    """The last day that the library's data covers, for all the cited statutes."""
    tables: TableCount | None = None

    @property
    def has_errors(self) -> bool:
        return any(finding.severity is Severity.ERROR and not finding.waived for finding in self.findings)


class CheckResult(Inspection):
    schema_version: Literal[1] = 1
    file: str
    sha256: str
    as_of: date
    as_of_source: DateSource
    event_dates: tuple[date, ...] = ()
    language: Language
    written: tuple[str, ...] = ()
    """The reports that `--out` asked for."""
