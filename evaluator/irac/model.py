"""What the IRAC judge is given, what a model may answer, and what comes out."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints, computed_field

from evaluator.core.stats import Rate
from evaluator.core.types import Frozen, Language, Text

MAX_FIELD = 200_000
"""Characters in one field of an item."""

CASE = "analysis_case"
"""Names the question whether the reasoning infers, beside the flags' names."""

Bit = Literal[0, 1]
AnalysisCase = Literal["restatement", "inference"]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_FIELD)]


class FlagName(StrEnum):
    RULE_MISSTATED = "rule_misstated"
    FACT_MISSTATED = "fact_misstated"
    WRONG_OUTCOME = "wrong_outcome"
    LOGIC_ERROR = "logic_error"
    ARITHMETIC_ERROR = "arithmetic_error"


def _as_text(value: object) -> object:
    """Datasets give an outcome as `true` or `1`, and facts as a list."""
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        return "\n".join(value)
    return str(value).lower() if isinstance(value, int) else value


class IracItem(Frozen):
    id: str
    facts: Annotated[Prose, BeforeValidator(_as_text)]
    rule: Annotated[Prose, BeforeValidator(_as_text)]
    reasoning: Annotated[Prose, BeforeValidator(_as_text)]
    expected_outcome: Annotated[str | None, BeforeValidator(_as_text)] = None


class CaseAnswer(Frozen):
    """Whether the reasoning applies the rule to the facts. `incorrect` is not the model's to say."""

    analysis_case: AnalysisCase


class Flags(Frozen):
    rule_misstated: Bit = 0
    fact_misstated: Bit = 0
    wrong_outcome: Bit = 0
    logic_error: Bit = 0
    arithmetic_error: Bit = 0

    @property
    def raised(self) -> tuple[FlagName, ...]:
        return tuple(name for name in FlagName if getattr(self, name))


class FaultEvidence(Frozen):
    """A sentence of the reasoning that shows a fault."""

    sentence: int
    text: str
    by: Literal["code", "model"]
    reason: str = ""
    """Code's finding, or the model's own analysis where its profile lets it write one."""


class ModelView(Frozen):
    """What the model said, before code had its say."""

    flags: Flags
    analysis_case: AnalysisCase
    probabilities: dict[FlagName, float] = Field(default_factory=dict)
    log_odds: dict[str, float] = Field(default_factory=dict)
    """By narrow question, for the sentence that came nearest to a 1."""
    unasked: dict[str, int] = Field(default_factory=dict)
    """By narrow question, the sentences that the profile's budget left unasked."""


class IracVerdict(Frozen):
    """One item's result. The grades are computed from the flags, so they cannot contradict them.

    An item on which the model failed has no flags and no grades, and `unscored` says why. What code found still shows.
    """

    id: str
    language: Language
    by_code: tuple[FlagName, ...]
    evidence: dict[FlagName, tuple[FaultEvidence, ...]]
    by_model: ModelView | None
    unscored: str | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def flags(self) -> Flags | None:
        if self.by_model is None:
            return None
        return self.by_model.flags.model_copy(update={name.value: 1 for name in self.by_code})

    @computed_field  # type: ignore[prop-decorator]
    @property
    def analysis_case(self) -> AnalysisCase | Literal["incorrect"] | None:
        if self.by_model is None:
            return None
        return self.by_model.analysis_case if self.correctness else "incorrect"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def correctness(self) -> Bit | None:
        if self.flags is None:
            return None
        return 0 if self.flags.raised else 1

    @computed_field  # type: ignore[prop-decorator]
    @property
    def analysis(self) -> Bit | None:
        if self.by_model is None:
            return None
        return 1 if self.analysis_case == "inference" else 0


class JudgeNote(Frozen):
    profile: str
    model: str
    live: bool
    weights_verified: bool
    qualified: bool


class IracSummary(Frozen):
    """Rates are over the scored items alone, and are `None` where there is none."""

    correctness_rate: float | None
    analysis_rate: float | None
    score: float | None
    scored: int
    unscored: int
    bad_lines: int
    correctness: Rate
    analysis: Rate
    flags: dict[FlagName, Rate]
    judge: JudgeNote | None
    """`None` where no line could be read, so that no model was asked."""


FLAG_NAMES = {
    FlagName.RULE_MISSTATED: Text(ko="규칙 오기", en="rule misstated"),
    FlagName.FACT_MISSTATED: Text(ko="사실 오기", en="fact misstated"),
    FlagName.WRONG_OUTCOME: Text(ko="결론 오류", en="wrong outcome"),
    FlagName.LOGIC_ERROR: Text(ko="논리 오류", en="logic error"),
    FlagName.ARITHMETIC_ERROR: Text(ko="계산 오류", en="arithmetic error"),
}
