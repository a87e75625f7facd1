"""The question, facts, date and jurisdiction: from the flags, else the case, else the opinion's own text."""

from dataclasses import dataclass
from datetime import date
from typing import Self

from pydantic import model_validator

from evaluator.checks.reference_date import DateSource, choose_reference_date
from evaluator.core.errors import InvalidValue
from evaluator.core.options import CheckOptions
from evaluator.core.types import Text
from evaluator.documents.model import Document
from evaluator.documents.particulars import particulars
from evaluator.panel.case import Case, Fact
from evaluator.panel.records import ModeratorKind
from evaluator.panel.result import Mode

_NO_MODERATOR = Text(
    ko="1인 채점(quick)에는 조정자가 없습니다. 조정자를 부르려면 --mode ensemble을 쓰십시오",
    en="There is no moderator in quick mode. Use --mode ensemble to force one",
)


class Options(CheckOptions):
    """What the person who runs an evaluation chooses."""

    mode: Mode
    question: str | None = None
    jurisdiction: str | None = None
    force_moderator: bool = False
    moderator: ModeratorKind = "full"

    @model_validator(mode="after")
    def _has_a_moderator_to_force(self) -> Self:
        if self.force_moderator and self.mode != "ensemble":
            raise InvalidValue(_NO_MODERATOR)
        return self


@dataclass(frozen=True)
class Framing:
    question: str | None
    question_is_own: bool
    facts: tuple[Fact, ...]
    facts_are_own: bool
    reference_date: date | None
    date_source: DateSource | None
    event_dates: tuple[date, ...]
    jurisdiction: str | None


def frame(document: Document, case: Case, options: Options) -> Framing:
    own = particulars(document)
    asked = (options.question or "").strip() or case.question
    question = asked or own.question
    # A case that puts the question lists the facts too. Otherwise they stand in the opinion, or inside the question.
    stated = () if case.question else own.facts or ((question,) if question else ())
    assumed = tuple(Fact(id=f"F{number}", text=text) for number, text in enumerate(stated, 1))
    day, source = choose_reference_date(document, flag=options.as_of, case=case.reference_date) or (None, None)
    return Framing(
        question=question,
        question_is_own=not asked,
        facts=case.facts or assumed,
        facts_are_own=not case.facts and bool(assumed) and (bool(own.facts) or not asked),
        reference_date=day,
        date_source=source,
        event_dates=options.event_dates or case.event_dates,
        jurisdiction=(options.jurisdiction or "").strip() or case.jurisdiction or own.jurisdiction,
    )
