"""`case.yaml`: what a person says about an opinion."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from evaluator.checks.findings import Code, Finding, Severity
from evaluator.core.dates import TypedDate
from evaluator.core.errors import InvalidValue
from evaluator.core.types import Frozen, Text
from evaluator.core.yaml import parse_yaml
from evaluator.law.authority import Receipt, Recheck, SuppliedAuthority
from evaluator.panel.citation_map import Claim, MapEntry
from evaluator.panel.waivers import Waiver, Words

CASE_FILE = "case.yaml"
CASE_VERSION = 1

_PROOFREADING = {
    *(Code.FIGURE_MISMATCH, Code.DEADLINE_MISMATCH, Code.INCONSISTENT),
    *(Code.BROKEN_REFERENCE, Code.TERM_UNDEFINED, Code.PLACEHOLDER),
}
_NEWER = Text(
    ko="이 사건 파일은 형식 버전이 {version}입니다. 프로그램을 업그레이드하십시오",
    en="this case has format version {version}; upgrade the evaluator to read it",
)
_ID_TWICE = Text(ko="{section}: id '{id}'을(를) 두 번 썼습니다", en="{section}: the id '{id}' is used twice")
_NO_SUCH_FACT = Text(
    ko="증거 {id}이(가) 뒷받침한다는 '{fact}'이(가) 사실관계에 없습니다",
    en="evidence {id} supports '{fact}', which is not among the facts",
)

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


class GoldContract(Frozen):
    scope: Words = "SCOPED_GOLD: ex-ante-prediction"
    allow_bounded_uncertainties: bool = False
    required_authorities: tuple[Words, ...] = ()
    optional_authorities: tuple[Words, ...] = ()
    blocking_findings: tuple[Code, ...] = tuple(code for code in Code if code not in _PROOFREADING)
    """By default, every warning about an authority or about what was not read."""
    recheck: Annotated[Literal["any", "person"], AnyCase] = "any"

    def blocks(self, finding: Finding) -> bool:
        """An error fails the inspection gate anyway, so it is named here only where a person listed its code."""
        listed = "blocking_findings" in self.model_fields_set
        grave = finding.severity is Severity.WARNING or (listed and finding.severity is Severity.ERROR)
        return grave and finding.code in self.blocking_findings and not finding.waived


class CopiedValues(Frozen):
    """A fingerprint of each value that `init` copied from the opinion. One that still fits was set by no person."""

    question: str | None = None
    reference_date: str | None = None
    jurisdiction: str | None = None
    facts: tuple[str, ...] = ()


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
    copied_from_opinion: CopiedValues | None = None

    @model_validator(mode="before")
    @classmethod
    def _is_of_a_known_version(cls, data: object) -> object:
        version = str(data.get("schema_version", "")) if isinstance(data, dict) else ""
        if version.isdecimal() and int(version) > CASE_VERSION:
            raise InvalidValue(_NEWER.format(version=version))
        return data

    @model_validator(mode="after")
    def _ids_agree(self) -> Self:
        for section in ("facts", "evidence", "uncertainties", "receipts", "claims"):
            for repeated, count in Counter(entry.id for entry in getattr(self, section)).most_common(1):
                if count > 1:
                    raise InvalidValue(_ID_TWICE.format(section=section, id=repeated))
        known = {fact.id for fact in self.facts}
        for item in self.evidence:
            if unknown := [fact for fact in item.supports if fact not in known]:
                raise InvalidValue(_NO_SUCH_FACT.format(id=item.id, fact=unknown[0]))
        return self


class WaiverFile(Case):
    """What `--waivers` names: a list of waivers, alone or under `waivers`. A whole case will do too."""

    @model_validator(mode="before")
    @classmethod
    def _from_a_list(cls, data: object) -> object:
        return {"waivers": data} if isinstance(data, list) else data


def parse_case(text: str, name: str) -> Case:
    return parse_yaml(text, Case, "CASE_INVALID", name)
