"""The rubric: a YAML file of axes and checks that a firm can replace."""

from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from evaluator.checks.findings import Code
from evaluator.core.types import Frozen, Text
from evaluator.core.yaml import parse_yaml

DEFAULT_RUBRIC = Path(__file__).with_name("rubric.yaml")
FULL_MARKS = 100

Kind = Literal["merit", "fault", "code"]
Listing = Literal["required_authority", "cited_rule", "rule_with_exception", "decision", "fact", "uncertainty"]


class Check(Frozen):
    id: str = Field(pattern=r"^\w+$")
    title: Text
    points: float = Field(gt=0, le=FULL_MARKS)
    kind: Kind
    """A 1 on a merit earns its points and a 1 on a fault loses them. Code decides a `code` check."""
    question: Text | None = None
    each: Listing | None = None
    """Ask `question` once for each of these, which share the points."""
    otherwise: Text | None = None
    """The question where there are none to list. Without it the check does not apply."""
    needs: Literal["facts", "unproven_facts"] | None = None
    shows: Literal["unverified_authorities"] | None = None
    """A list that goes with the question."""
    critical: bool = False
    codes: tuple[Code, ...] = ()
    """The findings that fail a `code` check."""

    @model_validator(mode="after")
    def _can_be_decided(self) -> Self:
        if self.kind == "code" and (not self.codes or self.question or self.each):
            raise ValueError(f"the code check '{self.id}' takes codes, and no question or each")
        if self.kind != "code" and (self.question is None or self.codes):
            raise ValueError(f"the check '{self.id}' takes a question, and no codes")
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

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        total = sum(axis.points for axis in self.axes)
        if round(total, 6) != FULL_MARKS:
            raise ValueError(f"the checks add up to {total:g} points, and must add up to {FULL_MARKS}")
        for ids in ([axis.id for axis in self.axes], [check.id for axis in self.axes for check in axis.checks]):
            [(repeated, count)] = Counter(ids).most_common(1)
            if count > 1:
                raise ValueError(f"the id '{repeated}' is used twice")
        return self


@lru_cache(maxsize=4)
def parse_rubric(text: str, name: str) -> Rubric:
    return parse_yaml(text, Rubric, "RUBRIC_INVALID", name)
