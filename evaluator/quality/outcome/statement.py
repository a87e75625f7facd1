"""The file in which a person says what happened, and the draft of it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from evaluator.core.dates import TypedDate
from evaluator.core.errors import InputError, InvalidValue
from evaluator.core.fields import YES_OR_NO, plain_name
from evaluator.core.text import squeeze
from evaluator.core.types import Frozen, Language
from evaluator.core.yaml import draft_yaml, load_yaml
from evaluator.documents.model import Document
from evaluator.documents.reader import SUFFIXES
from evaluator.panel.case import OneOrMany
from evaluator.panel.follow_ups import HELD, Held, Tested
from evaluator.panel.result import Result
from evaluator.panel.waivers import Words
from evaluator.quality.outcome import errors

INVALID = "OUTCOME_INVALID"
_ANSWERS = "answers_question"
_HELD = {
    **{word: "yes" if meaning else "no" for word, meaning in YES_OR_NO.items()},
    **{plain_name(word): held for held, name in HELD.items() for word in (held, name.ko, name.en)},
    **dict.fromkeys(("일부", "partial", "partially"), "partly"),
}


class OutcomeLine(Frozen):
    number: int | None = Field(None, ge=1)
    """Of a premise or pivot: its place in the case's list."""
    text: Words | None = None
    held: Annotated[Held | None, BeforeValidator(lambda word: _HELD.get(plain_name(word), word))] = None
    note: Words | None = None

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if self.text is None and self.number is None and (self.held or self.note):
            raise InvalidValue(errors.NO_TEXT)
        return self


class OutcomeStatement(Frozen):
    schema_version: int = Field(1, ge=1, le=1)
    source: Words
    decided_on: TypedDate
    summary: Words | None = None
    file: Words | None = None
    recorded_by: Words | None = None
    predictions: tuple[OutcomeLine, ...] = ()
    premises: tuple[OutcomeLine, ...] = ()
    pivots: tuple[OutcomeLine, ...] = ()
    reopen_conditions: Annotated[tuple[Words, ...], OneOrMany] = ()

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not any(line.held for line in (*self.predictions, *self.premises, *self.pivots)):
            raise InvalidValue(errors.NOTHING_HELD)
        if any(line.text is None and line.held for line in self.predictions):
            raise InvalidValue(errors.NO_PREDICTION)
        return self


def read_statement(path: Path) -> OutcomeStatement:
    if path.suffix.lower() in set(SUFFIXES) - {".txt"}:
        raise InputError(INVALID, errors.NOT_YAML.format(path=path))
    return load_yaml(path, OutcomeStatement, INVALID)


def draft_statement(result: Result, document: Document, language: Language) -> str:
    """Its predictions are the sentences that the graders took for the opinion's answer."""
    answers = [number for mark in result.checks if mark.id == _ANSWERS for number in mark.evidence]
    return draft_yaml(
        Path(__file__).with_name("statement.yaml.jinja"),
        language,
        predictions=[document.sentence(number).text for number in dict.fromkeys(answers)],
        prediction=result.prediction,
        gold=result.finalization.gold_eligible,
    )


def held_against(stated: Sequence[str], lines: Sequence[OutcomeLine], name: str) -> tuple[Tested, ...]:
    """Each of the run's own premises or pivots. None can be added or reworded with hindsight."""
    places = {squeeze(text): place for place, text in enumerate(stated, 1)}
    given: dict[int, OutcomeLine] = {}
    for line in lines:
        place = line.number or places.get(squeeze(line.text or ""), 0)
        if not 0 < place <= len(stated) or (line.text and squeeze(line.text) != squeeze(stated[place - 1])):
            raise InputError(
                INVALID, errors.NOT_STATED.format(name=name, count=len(stated), text=line.text or line.number)
            )
        if given.setdefault(place, line) is not line:
            raise InputError(INVALID, errors.GIVEN_TWICE.format(name=name, text=stated[place - 1]))
    return tuple(tested(text, given.get(place, OutcomeLine())) for place, text in enumerate(stated, 1))


def tested(text: str, line: OutcomeLine) -> Tested:
    return Tested(text=text, held=line.held or "untested", note=line.note)
