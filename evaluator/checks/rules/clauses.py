"""Whether a supplied clause, foreign statute or foreign decision applied on the dates that matter."""

from dataclasses import replace
from datetime import date

from evaluator.checks.findings import Code, Fault
from evaluator.checks.mentions.model import ClauseCitation
from evaluator.checks.rules.status import AuthorityStatus, CitedVersion, Dates, period
from evaluator.core.types import Text
from evaluator.law.authority import SuppliedAuthority

_SUPPLIED = Text(ko="사건 파일에서 제공", en="supplied by the case")
_UNSOURCED = Text(ko="사건 파일에서 제공, 출처 없음", en="supplied by the case, with no source")
_NOT_IN_FORCE = Text(
    ko="{name}: {day} 현재 적용되지 않습니다. 사건 파일에 따르면 {period} 적용됩니다.",
    en="{name} did not apply on {day}. The case says that it applies {period}.",
)


def clause_status(citation: ClauseCitation, dates: Dates) -> AuthorityStatus:
    name, first = citation.authority, citation.versions[0]
    days = (dates.as_of, *dates.events)
    current = [version for version in citation.versions if any(_applies(version, day) for day in days)]
    status = AuthorityStatus(authority=name, name=name, status="wrong", title=first.title)
    if not current:
        wording = _NOT_IN_FORCE.format(
            name=name, day=dates.as_of, period=period(first.in_force_from, first.in_force_until)
        )
        return replace(
            status, faults=(Fault(Code.NOT_IN_FORCE, wording, source_text=first.text, source_label=_SUPPLIED),)
        )
    sourced = any(version.source for version in current)
    return replace(
        status,
        status="verified" if sourced else "unverified",
        remark=_SUPPLIED if sourced else _UNSOURCED,
        passages=tuple(map(_passage, current)),
        outdated=tuple(_passage(version) for version in citation.versions if version not in current),
    )


def _applies(version: SuppliedAuthority, day: date) -> bool:
    return (version.in_force_from or date.min) <= day <= (version.in_force_until or date.max)


def _passage(version: SuppliedAuthority) -> CitedVersion:
    return CitedVersion(version.text, version.text, version.in_force_from, version.in_force_until)
