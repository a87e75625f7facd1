"""`case.yaml`: what a person says about an opinion."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from evaluator.checks.findings import Code
from evaluator.core.dates import TypedDate
from evaluator.core.types import Frozen
from evaluator.core.yaml import parse_yaml
from evaluator.law.authority import Receipt, Recheck, SuppliedAuthority
from evaluator.panel.citation_map import Claim, MapEntry

CASE_FILE = "case.yaml"
CASE_VERSION = 1

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
OneOrMany = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Scenario = Annotated[Literal["synthetic", "real"], AnyCase]


class Fact(Frozen):
    id: Words
    text: Words
    status: Annotated[Literal["established", "assumed", "synthetic", "disputed"], AnyCase] = "assumed"


class Evidence(Frozen):
    id: Words
    title: Words
    file: Words | None = None
    supports: Annotated[tuple[Words, ...], OneOrMany] = ()


class Prediction(Frozen):
    premises: tuple[Words, ...] = ()
    pivots: tuple[Words, ...] = ()
    risk_controls: tuple[Words, ...] = ()


class Uncertainty(Frozen):
    id: Words
    text: Words
    settled_by: Words | None = None


class Waiver(Frozen):
    """A person overrules the findings with this code whose sentence holds `text`."""

    code: Code
    text: Words
    by: Words
    date: TypedDate
    reason: Words


class GoldContract(Frozen):
    scope: Words = "SCOPED_GOLD: ex-ante-prediction"
    allow_bounded_uncertainties: bool = False
    required_authorities: tuple[Words, ...] = ()
    optional_authorities: tuple[Words, ...] = ()
    blocking_findings: tuple[Code, ...] = (Code.PROVISO_DROPPED, Code.RULE_MISSTATED, Code.CASE_OVERRULED)
    recheck: Annotated[Literal["any", "person"], AnyCase] = "any"


class Case(Frozen):
    """A bare opinion has the empty case."""

    schema_version: int = Field(CASE_VERSION, ge=1)
    opinion: Words | None = None
    question: Words | None = None
    reference_date: TypedDate | None = None
    event_dates: Annotated[tuple[TypedDate, ...], OneOrMany] = ()
    jurisdiction: Words | None = None
    question_of_law: bool = False
    scenario: Scenario = "real"
    facts: tuple[Fact, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    authorities: tuple[SuppliedAuthority, ...] = ()
    rechecks: tuple[Recheck, ...] = ()
    prediction: Prediction = Prediction()
    uncertainties: tuple[Uncertainty, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    gold: GoldContract | None = None
    receipts: tuple[Receipt, ...] = ()
    claims: tuple[Claim, ...] = ()
    citation_map: tuple[MapEntry, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _is_of_a_known_version(cls, data: object) -> object:
        version = str(data.get("schema_version", "")) if isinstance(data, dict) else ""
        if version.isdecimal() and int(version) > CASE_VERSION:
            raise ValueError(f"this case has format version {version}; upgrade the evaluator to read it")
        return data

    @model_validator(mode="after")
    def _ids_agree(self) -> Self:
        for section in ("facts", "evidence", "uncertainties", "receipts", "claims"):
            for repeated, count in Counter(entry.id for entry in getattr(self, section)).most_common(1):
                if count > 1:
                    raise ValueError(f"{section}: the id '{repeated}' is used twice")
        known = {fact.id for fact in self.facts}
        for item in self.evidence:
            if unknown := [fact for fact in item.supports if fact not in known]:
                raise ValueError(f"evidence {item.id} supports '{unknown[0]}', which is not among the facts")
        return self


def parse_case(text: str, name: str) -> Case:
    return parse_yaml(text, Case, "CASE_INVALID", name)
