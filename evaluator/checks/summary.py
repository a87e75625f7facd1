"""What a check did and did not establish, counted once for the terminal, the page and the web app.

A row's verdict comes from the same findings that the totals count, so the two cannot disagree.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from evaluator.checks.findings import Code, Finding, Severity
from evaluator.checks.result import UNCHECKED_REASONS, CheckedCitation, Support, TableCount, UncheckedReason
from evaluator.core.types import Text


class Aspect(StrEnum):
    EXISTS = "exists"
    IN_FORCE = "in_force"
    QUOTATION = "quotation"
    SUPPORT = "support"


class AspectState(StrEnum):
    """Worst first."""

    FAILED = "failed"
    UNCHECKED = "unchecked"
    PASSED = "passed"
    NOT_APPLICABLE = "not_applicable"


class AuthorityVerdict(StrEnum):
    """Worst first. Only `SUPPORTED` may be shown in green."""

    ERROR = "error"
    WARNING = "warning"
    UNVERIFIED = "unverified"
    WAIVED = "waived"
    EXISTS_ONLY = "exists_only"
    CONTENT_UNCHECKED = "content_unchecked"
    SUPPORTED = "supported"
    NOT_RELIED_ON = "not_relied_on"


ASPECT_NAMES = {
    Aspect.EXISTS: Text(ko="존재", en="Exists"),
    Aspect.IN_FORCE: Text(ko="효력", en="In force"),
    Aspect.QUOTATION: Text(ko="인용문", en="Quotation"),
    Aspect.SUPPORT: Text(ko="내용", en="Support"),
}
STATE_NAMES = {
    AspectState.FAILED: Text(ko="문제", en="failed"),
    AspectState.UNCHECKED: Text(ko="미확인", en="unchecked"),
    AspectState.PASSED: Text(ko="확인", en="confirmed"),
    AspectState.NOT_APPLICABLE: Text(ko="해당 없음", en="not applicable"),
}
STATE_SIGNS = {
    AspectState.FAILED: "✗",
    AspectState.UNCHECKED: "?",
    AspectState.PASSED: "✓",
    AspectState.NOT_APPLICABLE: "-",
}
VERDICT_NAMES = {
    AuthorityVerdict.ERROR: Text(ko="오류", en="error"),
    AuthorityVerdict.WARNING: Text(ko="주의", en="warning"),
    AuthorityVerdict.UNVERIFIED: Text(ko="미확인", en="unverified"),
    AuthorityVerdict.WAIVED: Text(ko="지적 면제", en="waived"),
    AuthorityVerdict.EXISTS_ONLY: Text(ko="존재만 확인", en="exists only"),
    AuthorityVerdict.CONTENT_UNCHECKED: Text(ko="내용 미대조", en="content unchecked"),
    AuthorityVerdict.SUPPORTED: Text(ko="내용 확인", en="supported"),
    AuthorityVerdict.NOT_RELIED_ON: Text(ko="근거로 삼지 않음", en="not relied on"),
}

_COUNTS = Text(
    ko="오류 {error}건, 주의 {warning}건, 참고 {note}건.", en="Errors {error}, warnings {warning}, notes {note}."
)
_WAIVED = Text(ko=" 면제 {count}건.", en=" Waived {count}.")
_CITATIONS = Text(
    ko=" 인용 {cited}건 중 내용까지 확인한 것은 {supported}건, 내용을 확인하지 못한 것은 {unchecked}건입니다.",
    en=" Of {cited} citations, support is confirmed for {supported} and unchecked for {unchecked}.",
)
_NO_CITATIONS = Text(ko=" 인용된 근거를 찾지 못했습니다.", en=" No citation was found.")
_GAP = Text(ko="{what}: {count}건", en="{what}: {count}")
_ASPECT_GAPS = {
    Aspect.EXISTS: Text(ko="존재를 확인하지 못한 인용", en="Citations not known to exist"),
    Aspect.IN_FORCE: Text(ko="효력을 확인하지 못한 인용", en="Citations not known to be in force"),
    Aspect.QUOTATION: Text(ko="대조하지 못한 인용문", en="Quotations not compared"),
}
_SUPPORT_GAP = Text(ko="내용을 확인하지 못한 인용({reason})", en="Support unchecked ({reason})")
_TABLE_GAP = Text(ko="검산하지 못한 표", en="Tables whose arithmetic was not checked")
_UNREAD_GAP = Text(ko="읽지 못한 부분", en="Parts that could not be read")
_STATES = {True: AspectState.PASSED, False: AspectState.FAILED, None: AspectState.UNCHECKED}
_QUOTATIONS = {"exact": AspectState.PASSED, "differs": AspectState.FAILED, "unchecked": AspectState.UNCHECKED}


@dataclass(frozen=True)
class AuthorityRow:
    """One authority, with the worst of each aspect over all its citations."""

    name: str
    title: str | None
    verdict: AuthorityVerdict
    aspects: dict[Aspect, AspectState]
    citations: tuple[CheckedCitation, ...]
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class CheckSummary:
    findings: Counter[Severity]
    """Those that are not waived."""
    waived: int
    citations: int
    aspects: dict[Aspect, Counter[AspectState]]
    """How many citations are in each state."""
    rows: tuple[AuthorityRow, ...]
    not_checked: tuple[Text, ...]
    """One line for each kind of thing that nothing checked, with its count."""

    @property
    def all_clear(self) -> bool:
        """Nothing was found, and nothing was left unchecked."""
        return not (self.findings[Severity.ERROR] or self.findings[Severity.WARNING] or self.not_checked)

    @property
    def headline(self) -> Text:
        support = self.aspects[Aspect.SUPPORT]
        cited = _CITATIONS.format(
            cited=self.citations, supported=support[AspectState.PASSED], unchecked=support[AspectState.UNCHECKED]
        )
        return Text(ko="{counts}{waived}{cited}", en="{counts}{waived}{cited}").format(
            counts=_COUNTS.format(**{str(each): self.findings[each] for each in Severity}),
            waived=_WAIVED.format(count=self.waived) if self.waived else "",
            cited=cited if self.citations else _NO_CITATIONS,
        )


def summarise_check(
    citations: Sequence[CheckedCitation], findings: Sequence[Finding], tables: TableCount | None = None
) -> CheckSummary:
    """Rows are in the order of the opinion."""
    cited: defaultdict[str, list[CheckedCitation]] = defaultdict(list)
    found: defaultdict[str | None, list[Finding]] = defaultdict(list)
    for citation in citations:
        cited[citation.authority].append(citation)
    for finding in findings:
        found[finding.authority].append(finding)
    states = [citation_aspects(citation) for citation in citations]
    aspects = {aspect: Counter(each[aspect] for each in states) for aspect in Aspect}
    reasons = Counter(
        _reason(citation)
        for citation, state in zip(citations, states, strict=True)
        if state[Aspect.SUPPORT] is AspectState.UNCHECKED
    )
    gaps = [
        *((what, aspects[aspect][AspectState.UNCHECKED]) for aspect, what in _ASPECT_GAPS.items()),
        *((_SUPPORT_GAP.format(reason=name), reasons[reason]) for reason, name in UNCHECKED_REASONS.items()),
        (_TABLE_GAP, tables.unchecked if tables else 0),
        (_UNREAD_GAP, sum(finding.code is Code.NOT_READ for finding in findings)),
    ]
    return CheckSummary(
        findings=Counter(finding.severity for finding in findings if not finding.waived),
        waived=sum(bool(finding.waived) for finding in findings),
        citations=len(citations),
        aspects=aspects,
        rows=tuple(_row(name, group, found[name]) for name, group in cited.items()),
        not_checked=tuple(_GAP.format(what=what, count=count) for what, count in gaps if count),
    )


def citation_aspects(citation: CheckedCitation) -> dict[Aspect, AspectState]:
    """A result of an older method recorded only `status`, whose `verified` means that it exists and is in force."""
    exists, in_force = citation.exists, citation.in_force
    if citation.support is None and citation.status == "verified":
        exists = in_force = True
    status = (citation.support or Support()).status
    aspects = {
        Aspect.EXISTS: _STATES[exists],
        Aspect.IN_FORCE: _STATES[in_force] if exists is not False else AspectState.NOT_APPLICABLE,
        Aspect.QUOTATION: _QUOTATIONS.get(citation.quotation or "", AspectState.NOT_APPLICABLE),
        Aspect.SUPPORT: _STATES[None if status == "unchecked" else status == "supported"],
    }
    if exists is False or not citation.relied_on:
        aspects[Aspect.SUPPORT] = AspectState.NOT_APPLICABLE
    return aspects


def _reason(citation: CheckedCitation) -> UncheckedReason:
    return (citation.support and citation.support.reason) or "not_read"


def _row(name: str, citations: Sequence[CheckedCitation], findings: Sequence[Finding]) -> AuthorityRow:
    relied_on = [each for each in citations if each.relied_on]
    states = [citation_aspects(each) for each in relied_on or citations]
    aspects = {aspect: _worst(each[aspect] for each in states) for aspect in Aspect}
    # Naming an authority once more, in a heading or a list, leaves no claim unread.
    claims = [citation_aspects(each)[Aspect.SUPPORT] for each in relied_on if _reason(each) != "no_claim"]
    aspects[Aspect.SUPPORT] = _worst(claims or [aspects[Aspect.SUPPORT]])
    title = next((each.title for each in citations if each.title), None)
    verdict = _verdict(relied_on, findings, aspects)
    return AuthorityRow(name, title, verdict, aspects, tuple(citations), tuple(findings))


def _worst(states: Iterable[AspectState]) -> AspectState:
    return min(states, key=list(AspectState).index)


def _verdict(
    relied_on: Sequence[CheckedCitation], findings: Sequence[Finding], aspects: dict[Aspect, AspectState]
) -> AuthorityVerdict:
    grave = [each for each in findings if each.severity is not Severity.NOTE]
    unwaived = [each for each in grave if not each.waived]
    rules = (
        (any(each.severity is Severity.ERROR for each in unwaived), AuthorityVerdict.ERROR),
        (any(each.code is not Code.UNVERIFIED for each in unwaived), AuthorityVerdict.WARNING),
        (unwaived, AuthorityVerdict.UNVERIFIED),
        (grave, AuthorityVerdict.WAIVED),
        (not relied_on, AuthorityVerdict.NOT_RELIED_ON),
        (aspects[Aspect.EXISTS] is not AspectState.PASSED, AuthorityVerdict.UNVERIFIED),
        (all(_reason(each) == "no_text" for each in relied_on), AuthorityVerdict.EXISTS_ONLY),
        (aspects[Aspect.SUPPORT] is not AspectState.PASSED, AuthorityVerdict.CONTENT_UNCHECKED),
        (aspects[Aspect.IN_FORCE] is not AspectState.PASSED, AuthorityVerdict.UNVERIFIED),
    )
    return next((verdict for holds, verdict in rules if holds), AuthorityVerdict.SUPPORTED)
