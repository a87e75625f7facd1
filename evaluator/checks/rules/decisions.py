"""Whether a cited decision can exist, is the one in the library, and was good law on the reference date."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from string import digits

from evaluator.checks.findings import Code, Fault, Severity
from evaluator.checks.rules.descriptions import description_faults, other_court_fault
from evaluator.checks.rules.status import AuthorityStatus, CitedVersion, Dates
from evaluator.core.types import Text
from evaluator.law.appeals import cite, quashing_note, quashings_of
from evaluator.law.citations.courts import code_of, never_uses, same_court
from evaluator.law.citations.types import CaseCitation
from evaluator.law.model import Decision, Overruling
from evaluator.law.source import LawSource

_NO_SUCH_DAY = Text(
    ko="{name}: 달력에 없는 날짜입니다({written}).", en="{name}: the calendar has no such day ({written})."
)
_BEFORE_FILING = Text(
    ko="{name}: {year}년에 접수된 사건이 {decided}에 선고될 수는 없습니다.",
    en="{name}: a case filed in {year} cannot have been decided on {decided}.",
)
_FILED_IN_FUTURE = Text(
    ko="{name}: 사건번호의 연도({year})가 아직 오지 않았습니다.",
    en="{name}: the year in its number, {year}, is yet to come.",
)
_DECIDED_IN_FUTURE = Text(
    ko="{name}: 선고일({decided})이 아직 오지 않았습니다.", en="{name}: its date, {decided}, is yet to come."
)
_CODE_OF_ANOTHER_COURT = Text(
    ko="{name}: ‘{code}’ 사건부호는 {court}에서 쓰지 않습니다.", en="{name}: {court} never uses the case code {code}."
)
_NOT_MERGED = Text(
    ko="{name}: 함께 적은 사건번호({number})는 이 재판의 번호로 확인되지 않습니다.",
    en="{name}: the library does not have the number cited with it, {number}, as one of this decision's.",
)
_QUASHED = Text(ko="{name}: {how}", en="{name}: {how}")
_QUASHED_LATER = Text(ko="{name}: 기준일 이후 {how}", en="{name}, after the reference date: {how}")
_ORDER = Text(ko="{by}의 주문", en="Order (주문) of {by}")
_OTHER_DATE = Text(
    ko="{name}: 선고일은 {known}인데, 의견서에는 {decided}입니다.",
    en="{name} was decided on {known}, not on {decided}.",
)
_ABSENT = Text(
    ko="{name}: 라이브러리에 없어 확인하지 못했습니다. 공간되지 않은 판결일 수도 있으니 원문을 확인하십시오.{hint}",
    en="{name} is not in the library. Not every decision is published, so obtain the text to be sure.{hint}",
)
_HINT = Text(ko=" 비슷한 판례: {suggestion}", en=" Did you mean {suggestion}?")
_AFTER = Text(
    ko="{name}: 기준일({as_of}) 뒤인 {decided}에 선고되었습니다.",
    en="{name} was decided on {decided}, after the reference date ({as_of}).",
)
_OVERRULED = Text(
    ko="{name}: {mark}된 판례입니다({by}). 인용한 법리가 그 범위에 드는지 확인하십시오.",
    en="{name} was overruled ({mark}) by {by}. Check whether that reaches the point for which it is cited.",
)
_OVERRULED_LATER = Text(
    ko="{name}: 기준일 이후 {mark}된 판례입니다({by}).",
    en="{name} was overruled ({mark}) after the reference date, by {by}.",
)
_NOT_IN_LIBRARY = Text(ko="라이브러리에 없음", en="not in the library")
_CONTENT_UNCHECKED = Text(ko="존재 확인, 내용 미확인", en="exists, content unchecked")
_DATE_UNCHECKED = Text(ko="존재 확인, 선고일·내용 미확인", en="exists, date and content unchecked")
_NEXT_FEW = 100


def decision_status(citation: CaseCitation, source: LawSource, dates: Dates) -> AuthorityStatus:
    numbered = next(filter(None, map(source.decisions, (citation.number, *citation.merged))), ())
    known = [each for each in numbered if _same_court(citation, each)]
    status = _known(citation, known, dates) if known else _absent(citation, numbered, source, dates)
    if status.status == "wrong" and not known:
        return status
    merged = [fault for number in citation.merged if (fault := _merged_fault(citation, number, known, source, dates))]
    quashed = _quashed(status.name, citation, known, source, dates)
    unconfirmed = any(fault.code is Code.UNVERIFIED and not fault.minor for fault in merged)
    verdict = "unverified" if unconfirmed and status.status == "verified" else status.status
    return replace(status, status=verdict, faults=(*quashed, *status.faults, *merged))


def _known(citation: CaseCitation, known: Sequence[Decision], dates: Dates) -> AuthorityStatus:
    agreeing = [each for each in known if each.decided and each.decided == citation.decided]
    undated = [each for each in known if citation.decided is None or each.decided is None]
    decision = max(agreeing or undated or known, key=lambda each: bool(each.sections))
    status = _found(decision)
    fault = None if agreeing else _impossible(citation, dates, listed=True)
    if not (fault or agreeing or undated):
        wording = _OTHER_DATE.format(name=status.name, known=decision.decided, decided=citation.decided)
        fault = Fault(Code.CASE_DATE_MISMATCH, wording)
    if fault:
        return replace(status, status="wrong", suggestion=_cite(decision), faults=(fault,))
    late = _too_late(status.name, decision.decided or citation.decided, dates)
    overruled = _overruled(status.name, decision.overruled, dates)
    return replace(status, faults=(*late, *overruled, *description_faults(citation, decision)))


def _absent(citation: CaseCitation, numbered: Sequence[Decision], source: LawSource, dates: Dates) -> AuthorityStatus:
    """Most decisions are never published, so one that can exist is only unverified."""
    similar = numbered or source.similar_decisions(citation.number, citation.decided)
    name, suggestion = citation.authority, _cite(similar[0]) if similar else None
    status = AuthorityStatus(authority=name, name=name, status="wrong", suggestion=suggestion)
    if fault := _impossible(citation, dates):
        return replace(status, faults=(fault,))
    if same_day := next((each for each in numbered if each.decided and each.decided == citation.decided), None):
        found = _known(citation, [same_day], dates)
        return replace(found, suggestion=_cite(same_day), faults=(other_court_fault(citation, same_day), *found.faults))
    wording = _ABSENT.format(name=name, hint=_HINT.format(suggestion=suggestion) if suggestion else "")
    late = _too_late(name, citation.decided, dates)
    faults = (Fault(Code.UNVERIFIED, wording), *late, *description_faults(citation, None))
    return replace(status, status="unverified", remark=_NOT_IN_LIBRARY, faults=faults)


def _merged_fault(
    citation: CaseCitation, number: str, known: Sequence[Decision], source: LawSource, dates: Dates
) -> Fault | None:
    """Each further number under one date must be a number of that decision, or of another of that day."""
    further = replace(citation, number=number, merged=(), en_banc=False, form=None)
    own = [each for each in source.decisions(number) if _same_court(further, each)]
    if own:
        return next((fault for fault in _known(further, own, dates).faults if fault.severity is Severity.ERROR), None)
    if fault := _impossible(further, dates):
        return fault
    series = citation.number.rstrip(digits)
    serial = number.removeprefix(series)
    if not known or any(serial in each.text for each in known):
        return None
    # An index often lists a decision under its first number alone. A counterclaim gets one of the next few.
    close = serial.isdigit() and abs(int(serial) - int(citation.number.removeprefix(series))) <= _NEXT_FEW
    return Fault(Code.UNVERIFIED, _NOT_MERGED.format(name=citation.authority, number=number), minor=close)


def _quashed(
    name: str, citation: CaseCitation, known: Sequence[Decision], source: LawSource, dates: Dates
) -> Iterator[Fault]:
    court, decided = (known[0].court or citation.court) if known else citation.court, citation.decided
    for quashing in quashings_of(court, citation.number, decided, source)[:1]:
        later = quashing.decided is not None and quashing.decided > dates.as_of
        yield Fault(
            Code.CASE_REVERSED,
            (_QUASHED_LATER if later else _QUASHED).format(name=name, how=quashing_note(quashing)),
            source_text=quashing.order,
            source_label=_ORDER.format(by=cite(quashing.court, quashing.decided, quashing.number)),
            minor=later,
        )


def _same_court(citation: CaseCitation, decision: Decision) -> bool:
    """A lower court's number is unique only within that court, so without the court the date must agree."""
    if not decision.court:
        return True
    if citation.court is None:
        return citation.decided is not None and citation.decided == decision.decided
    return same_court(citation.court, decision.court)


def _found(decision: Decision) -> AuthorityStatus:
    name = f"{decision.court} {decision.number}".strip()
    text = decision.text
    return AuthorityStatus(
        authority=name,
        name=name,
        status="verified",
        title=decision.name,
        remark=None if text else _CONTENT_UNCHECKED if decision.decided else _DATE_UNCHECKED,
        passages=(CitedVersion(text, text),) if text else (),
        # A headnote alone cannot show that the reasons lack a sentence.
        sure=any(section.name in ("판례내용", "전문") for section in decision.sections),
    )


def _impossible(citation: CaseCitation, dates: Dates, *, listed: bool = False) -> Fault | None:
    """`listed` says that the library has this number under this court, whatever its code."""
    decided, year = citation.decided, citation.filed_in
    reasons = (
        (citation.impossible_date, _NO_SUCH_DAY),
        (year > dates.today.year, _FILED_IN_FUTURE),
        (decided and decided > dates.today, _DECIDED_IN_FUTURE),
        (decided and decided.year < year, _BEFORE_FILING),
        (not listed and citation.court and never_uses(citation.court, citation.number), _CODE_OF_ANOTHER_COURT),
    )
    reason = next((reason for holds, reason in reasons if holds), None)
    if reason is None:
        return None
    values = {"name": citation.authority, "year": year, "decided": decided, "written": citation.impossible_date}
    return Fault(Code.CASE_IMPOSSIBLE, reason.format(**values, court=citation.court, code=code_of(citation.number)))


def _too_late(name: str, decided: date | None, dates: Dates) -> Iterator[Fault]:
    if decided and decided > dates.as_of:
        yield Fault(Code.AFTER_REFERENCE_DATE, _AFTER.format(name=name, decided=decided, as_of=dates.as_of))


def _overruled(name: str, overrulings: Sequence[Overruling], dates: Dates) -> Iterator[Fault]:
    for by in overrulings[:1]:
        later = by.decided is not None and by.decided > dates.as_of
        wording = (_OVERRULED_LATER if later else _OVERRULED).format(name=name, by=_cite(by), mark=by.mark)
        yield Fault(Code.CASE_OVERRULED, wording, minor=later)


def _cite(decision: Decision | Overruling) -> str:
    return cite(decision.court, decision.decided, decision.number)
