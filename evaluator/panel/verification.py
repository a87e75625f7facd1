"""The verifier's final status, worked out by code once the moderator has spoken."""

from collections.abc import Mapping, Sequence

from evaluator.core.types import Text
from evaluator.panel.dossier import Dossier
from evaluator.panel.items import RubricItem
from evaluator.panel.records import ChecklistEntry, Mark, Ruling, Verification, VerifierFlag
from evaluator.panel.verifier import UNTRACEABLE

_FAILURES: Mapping[str, Text] = {
    "REQUIRED_OMITTED": Text(ko="필수 근거 누락", en="A required authority is omitted"),
    "REQUIRED_MISUSED": Text(ko="필수 근거를 잘못 적용", en="A required authority is misused"),
}


def find_failures(dossier: Dossier, items: Sequence[RubricItem], final: Sequence[Mark]) -> list[VerifierFlag]:
    """What nothing can close. `final` is the sheet that stands."""
    cited = {candidate.name for candidate in dossier.candidates if candidate.cited}
    omitted = [name for name in dossier.required if name not in cited]
    misused = [
        mark
        for item, mark in zip(items, final, strict=True)
        if item.check.each == "required_authority" and not mark.passed
        if mark.subject in dossier.required and mark.subject in cited
    ]
    failures = []
    if omitted:
        failures.append(_failure("REQUIRED_OMITTED", authorities=omitted))
    if misused:
        names = [mark.subject for mark in misused if mark.subject]
        failures.append(_failure("REQUIRED_MISUSED", [mark.id for mark in misused], names))
    return failures


def settle(
    checklist: Mapping[str, ChecklistEntry], flags: Sequence[VerifierFlag], map_passed: bool, rulings: Sequence[Ruling]
) -> Verification:
    """A passing map closes the traceability flag. Rulings on all that it points to close any other `WARN`."""
    ruled = {ruling.check or ruling.authority for ruling in rulings}

    def settled(flag: VerifierFlag) -> VerifierFlag:
        by_map = flag.code == UNTRACEABLE
        closed = map_passed if by_map else ruled.issuperset((*flag.checks, *flag.authorities))
        if flag.status != "WARN" or not closed:
            return flag
        return flag.model_copy(update={"status": "CLOSED", "closed_by": "citation_map" if by_map else "moderator"})

    final = tuple(settled(flag) for flag in flags)
    statuses = {flag.status for flag in final}
    return Verification(
        checklist=dict(checklist),
        flags=final,
        status="FAIL" if "FAIL" in statuses else "WARN" if "WARN" in statuses else "PASS",
    )


def _failure(code: str, checks: Sequence[str] = (), authorities: Sequence[str] = ()) -> VerifierFlag:
    return VerifierFlag(
        code=code, title=_FAILURES[code], status="FAIL", checks=tuple(checks), authorities=tuple(authorities)
    )
