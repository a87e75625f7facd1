"""What higher courts did with a decision."""

from collections.abc import Iterator
from datetime import date

from evaluator.core.types import Text
from evaluator.law.citations.courts import SUPREME_COURT, same_court
from evaluator.law.decision_facts import Quashing, read_facts
from evaluator.law.source import LawSource

_WHOLLY = Text(ko="상급심({by})에서 파기·취소되었습니다.", en="Quashed on appeal by {by}.")
_IN_PART = Text(
    ko="상급심({by})에서 일부 파기·취소 또는 변경되었습니다. 인용한 판단이 그 부분에 드는지 확인하십시오.",
    en="Quashed or altered in part on appeal by {by}. Check whether that reaches the point for which it is cited.",
)


def quashings_of(court: str | None, number: str, decided: date | None, source: LawSource) -> list[Quashing]:
    """Oldest first. One that was itself quashed whole is left out, since the decision below it stands again."""
    found = _quashings(court, number, decided, source) if court != SUPREME_COURT else ()
    return [
        quashing
        for quashing in sorted(found, key=lambda each: each.decided or date.max)
        if all(above.partial for above in _quashings(quashing.court, quashing.number, quashing.decided, source))
    ]


def quashing_note(quashing: Quashing) -> Text:
    return (_IN_PART if quashing.partial else _WHOLLY).format(
        by=cite(quashing.court, quashing.decided, quashing.number)
    )


def cite(court: str, decided: date | None, number: str) -> str:
    """`대법원 2009. 7. 9. 2009다24842`."""
    dated = f" {decided.year}. {decided.month}. {decided.day}." if decided else ""
    return f"{court}{dated} {number}".strip()


def _quashings(court: str | None, number: str, decided: date | None, source: LawSource) -> Iterator[Quashing]:
    """A lower court's number is unique only within that court, so the court must agree or, unnamed, the date."""
    for higher in source.appeals(number):
        for quashing in read_facts(higher.court, higher.number, higher.decided, higher.section("판례내용")).quashings:
            if court and quashing.lower_court:
                same = same_court(court, quashing.lower_court)
            else:
                same = decided is not None and decided == quashing.lower_decided
            if same and quashing.lower_number == number:
                yield quashing
