"""The rubric: a YAML file of axes and checks that a firm can replace."""

from collections import Counter
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from evaluator.checks.findings import Code
from evaluator.core.errors import InvalidValue
from evaluator.core.types import Frozen, Text
from evaluator.core.yaml import load_yaml, parse_yaml

DEFAULT_RUBRIC = Path(__file__).with_name("rubric.yaml")
FULL_MARKS = 100

_TAKES_CODES = Text(
    ko="코드로 판정하는 항목 '{id}'에는 codes를 적고, question과 each는 적지 않습니다",
    en="the code check '{id}' takes codes, and no question or each",
)
_TAKES_QUESTION = Text(ko="항목 '{id}'에 question이 없습니다", en="the check '{id}' takes a question")
_TAKES_SCOPE = Text(
    ko="by: {by}인 항목 '{id}'에는 looks_at과, opinion보다 좁은 scope가 있어야 합니다",
    en="the check '{id}' is answered by {by}, so it takes looks_at and a narrow scope",
)
_MUST_BE_FAULT = Text(
    ko="by: classifier인 항목 '{id}'은(는) kind가 fault여야 합니다",
    en="the check '{id}' is answered by the classifier, so it must be a fault",
)
_WRONG_TOTAL = Text(
    ko="배점의 합이 {total:g}점입니다. {full}점이어야 합니다",
    en="the checks add up to {total:g} points, and must add up to {full}",
)
_ID_TWICE = Text(ko="id '{id}'을(를) 두 번 썼습니다", en="the id '{id}' is used twice")

Kind = Literal["merit", "fault", "code"]
Listing = Literal["required_authority", "cited_rule", "rule_with_exception", "decision", "fact", "uncertainty"]
Letter = Literal["A", "B", "C"]
Target = Literal[
    "question", "date", "dropped_issue", "digression",
    "rule", "claim", "use", "exception", "unverified_precedent",
    "reasoning", "application", "bare_conclusion", "restated_fact", "unproven_fact",
    "evidence", "evidence_link", "evidence_gap",
    "objection", "rebuttal", "burden", "pivot",
    "answer", "confident_conclusion", "unknown", "next_step", "risk_control",
]  # fmt: skip
"""The kinds of passage that code can search an opinion for."""


class Check(Frozen):
    id: str = Field(pattern=r"^\w+$")
    title: Text
    points: float = Field(gt=0, le=FULL_MARKS)
    kind: Kind
    """A 1 on a merit earns its points and a 1 on a fault loses them. Code decides a `code` check."""
    question: Text | None = None
    scope: Literal["sentence", "paragraph", "opinion"] = "opinion"
    """How much of the opinion one request shows."""
    looks_at: Target | None = None
    """The passages to ask about. With none, those that share the most words with `question`."""
    by: Literal["model", "classifier", "code"] = "model"
    """`classifier`: the question is whether the passage contradicts its source. `code`: a located passage is a 1."""
    wordings: dict[Letter | Literal["moderator"], str] = Field(default_factory=dict)
    """Each role's own question on one passage. A role with none asks `question`."""
    requires: tuple[Target, ...] = ()
    """What the opinion must do somewhere, to earn these points at all."""
    shortfall: Text | None = None
    """What a deduction tells the author."""
    each: Listing | None = None
    """Ask `question` once for each of these, which share the points."""
    otherwise: Text | None = None
    """The question where there are none to list. Without it the check does not apply."""
    needs: Literal["facts", "unproven_facts", "quotations", "figures"] | None = None
    """Without these the check does not apply."""
    shows: Literal["unverified_authorities"] | None = None
    """A list that goes with the question on the whole opinion."""
    critical: bool = False
    codes: tuple[Code, ...] = ()
    """The findings that fail it, whatever a model would say."""

    @property
    def needs_facts(self) -> bool:
        return self.needs in ("facts", "unproven_facts")

    @property
    def asks_a_model(self) -> bool:
        return self.kind != "code" and self.by != "code"

    @model_validator(mode="after")
    def _can_be_decided(self) -> Self:
        if self.kind == "code" and (not self.codes or self.question or self.each):
            raise InvalidValue(_TAKES_CODES.format(id=self.id))
        if self.asks_a_model and self.question is None:
            raise InvalidValue(_TAKES_QUESTION.format(id=self.id))
        if self.by != "model" and (self.looks_at is None or self.scope == "opinion"):
            raise InvalidValue(_TAKES_SCOPE.format(id=self.id, by=self.by))
        if self.by == "classifier" and self.kind != "fault":
            raise InvalidValue(_MUST_BE_FAULT.format(id=self.id))
        return self


class Axis(Frozen):
    id: str = Field(pattern=r"^\w+$")
    title: Text
    checks: tuple[Check, ...] = Field(min_length=1)

    @property
    def points(self) -> float:
        return sum(check.points for check in self.checks)


class Rubric(Frozen):
    schema_version: int = Field(1, ge=1, le=1)
    name: str
    axes: tuple[Axis, ...]

    @property
    def model_checks(self) -> dict[str, Check]:
        """The checks that a model answers, by id."""
        return {check.id: check for axis in self.axes for check in axis.checks if check.asks_a_model}

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        total = sum(axis.points for axis in self.axes)
        if round(total, 6) != FULL_MARKS:
            raise InvalidValue(_WRONG_TOTAL.format(total=total, full=FULL_MARKS))
        for ids in ([axis.id for axis in self.axes], [check.id for axis in self.axes for check in axis.checks]):
            [(repeated, count)] = Counter(ids).most_common(1)
            if count > 1:
                raise InvalidValue(_ID_TWICE.format(id=repeated))
        return self


@lru_cache(maxsize=4)
def parse_rubric(text: str, name: str) -> Rubric:
    return parse_yaml(text, Rubric, "RUBRIC_INVALID", name)


@cache
def default_checks() -> dict[str, Check]:
    axes = load_yaml(DEFAULT_RUBRIC, Rubric, "RUBRIC_INVALID").axes
    return {check.id: check for axis in axes for check in axis.checks}


def with_safeguards(check: Check) -> Check:
    """`check`, made to agree with the findings and to give silence no points, where its rubric leaves that unsaid.

    One with a default check's id and kind takes that check's `codes` and `requires`.
    Any other fault requires reasoning.
    """
    default = default_checks().get(check.id)
    if default and default.kind == check.kind:
        usual = {"codes": default.codes, "requires": default.requires}
    else:
        usual = {"requires": () if check.kind == "merit" else ("reasoning",)}
    return check.model_copy(update={key: value for key, value in usual.items() if key not in check.model_fields_set})
