"""What `check` can find, and how grave each kind is."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from evaluator.core.types import Frozen, Text


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Code(StrEnum):
    ARTICLE_NOT_FOUND = "ARTICLE_NOT_FOUND"
    NOT_IN_FORCE = "NOT_IN_FORCE"
    WRONG_VERSION = "WRONG_VERSION"
    QUOTE_MISMATCH = "QUOTE_MISMATCH"
    TITLE_MISMATCH = "TITLE_MISMATCH"
    CASE_DATE_MISMATCH = "CASE_DATE_MISMATCH"
    CASE_IMPOSSIBLE = "CASE_IMPOSSIBLE"
    FIGURE_MISMATCH = "FIGURE_MISMATCH"
    PROVISO_DROPPED = "PROVISO_DROPPED"
    MODAL_SHIFT = "MODAL_SHIFT"
    TERM_MISMATCH = "TERM_MISMATCH"
    RULE_MISSTATED = "RULE_MISSTATED"
    LAW_CHANGED = "LAW_CHANGED"
    CASE_OVERRULED = "CASE_OVERRULED"
    AFTER_REFERENCE_DATE = "AFTER_REFERENCE_DATE"
    UNVERIFIED = "UNVERIFIED"
    VERSION_UNCERTAIN = "VERSION_UNCERTAIN"
    AMENDED_SINCE = "AMENDED_SINCE"
    UNCONSTITUTIONAL = "UNCONSTITUTIONAL"
    DEADLINE_MISMATCH = "DEADLINE_MISMATCH"
    NOT_SUPPORTED = "NOT_SUPPORTED"
    CONTRADICTED = "CONTRADICTED"
    CASE_MISDESCRIBED = "CASE_MISDESCRIBED"
    CASE_REVERSED = "CASE_REVERSED"
    INCONSISTENT = "INCONSISTENT"
    BROKEN_REFERENCE = "BROKEN_REFERENCE"
    TERM_UNDEFINED = "TERM_UNDEFINED"
    PLACEHOLDER = "PLACEHOLDER"
    NOT_READ = "NOT_READ"
    HIDDEN_TEXT = "HIDDEN_TEXT"
    AUTHORITY_NOT_CITED = "AUTHORITY_NOT_CITED"


class FindingKind(NamedTuple):
    severity: Severity
    """The gravest that it can be. The opinion's own words may make it a note."""
    name: Text


KINDS = {
    Code.ARTICLE_NOT_FOUND: FindingKind(Severity.ERROR, Text(ko="없는 조문", en="No such provision")),
    Code.NOT_IN_FORCE: FindingKind(Severity.ERROR, Text(ko="시행 중이 아닌 조문", en="Not in force")),
    Code.WRONG_VERSION: FindingKind(Severity.ERROR, Text(ko="다른 시점의 문언", en="Wording of another date")),
    Code.QUOTE_MISMATCH: FindingKind(Severity.ERROR, Text(ko="인용문 불일치", en="Misquotation")),
    Code.TITLE_MISMATCH: FindingKind(Severity.ERROR, Text(ko="조문 제목 불일치", en="Wrong title")),
    Code.CASE_DATE_MISMATCH: FindingKind(Severity.ERROR, Text(ko="선고일 불일치", en="Wrong date of decision")),
    Code.CASE_IMPOSSIBLE: FindingKind(Severity.ERROR, Text(ko="있을 수 없는 판례", en="Impossible decision")),
    Code.FIGURE_MISMATCH: FindingKind(Severity.ERROR, Text(ko="수치 불일치", en="Wrong figure")),
    Code.PROVISO_DROPPED: FindingKind(Severity.WARNING, Text(ko="단서 누락", en="Proviso dropped")),
    Code.MODAL_SHIFT: FindingKind(Severity.WARNING, Text(ko="법적 효과 혼동", en="Legal effect shifted")),
    Code.TERM_MISMATCH: FindingKind(Severity.WARNING, Text(ko="법률 용어 변형", en="Term of art replaced")),
    Code.RULE_MISSTATED: FindingKind(Severity.WARNING, Text(ko="조문과 다른 서술", en="Rule misstated")),
    Code.LAW_CHANGED: FindingKind(Severity.WARNING, Text(ko="사건 이후 개정", en="Changed since the facts")),
    Code.CASE_OVERRULED: FindingKind(Severity.WARNING, Text(ko="변경·폐기된 판례", en="Overruled")),
    Code.AFTER_REFERENCE_DATE: FindingKind(Severity.WARNING, Text(ko="기준일 이후 판례", en="Decided after the date")),
    Code.UNVERIFIED: FindingKind(Severity.WARNING, Text(ko="미확인", en="Unverified")),
    Code.VERSION_UNCERTAIN: FindingKind(Severity.WARNING, Text(ko="시행 문언 불확실", en="Version uncertain")),
    Code.AMENDED_SINCE: FindingKind(Severity.NOTE, Text(ko="기준일 이후 개정", en="Amended since")),
    Code.UNCONSTITUTIONAL: FindingKind(Severity.ERROR, Text(ko="위헌 결정된 조문", en="Held unconstitutional")),
    Code.DEADLINE_MISMATCH: FindingKind(Severity.ERROR, Text(ko="기한 계산 불일치", en="Wrong deadline")),
    Code.NOT_SUPPORTED: FindingKind(Severity.WARNING, Text(ko="논점과 다른 근거", en="Authority is on another point")),
    Code.CONTRADICTED: FindingKind(Severity.WARNING, Text(ko="근거와 어긋나는 서술", en="Authority says otherwise")),
    Code.CASE_MISDESCRIBED: FindingKind(Severity.WARNING, Text(ko="판례 표시 오류", en="Decision misdescribed")),
    Code.CASE_REVERSED: FindingKind(Severity.WARNING, Text(ko="상급심에서 파기된 판결", en="Quashed on appeal")),
    Code.INCONSISTENT: FindingKind(Severity.WARNING, Text(ko="의견서 내 불일치", en="Inconsistent")),
    Code.BROKEN_REFERENCE: FindingKind(Severity.WARNING, Text(ko="잘못된 참조·번호", en="Broken reference")),
    Code.TERM_UNDEFINED: FindingKind(Severity.WARNING, Text(ko="약칭 정의 오류", en="Short name not defined once")),
    Code.PLACEHOLDER: FindingKind(Severity.WARNING, Text(ko="남아 있는 초안 표시", en="Placeholder left in")),
    Code.NOT_READ: FindingKind(Severity.WARNING, Text(ko="읽지 못한 부분", en="Not read")),
    Code.HIDDEN_TEXT: FindingKind(Severity.WARNING, Text(ko="숨겨진 텍스트", en="Hidden text")),
    Code.AUTHORITY_NOT_CITED: FindingKind(Severity.NOTE, Text(ko="인용하지 않은 근거", en="Authority not cited")),
}

SEVERITY_NAMES = {
    Severity.ERROR: Text(ko="오류", en="error"),
    Severity.WARNING: Text(ko="주의", en="warning"),
    Severity.NOTE: Text(ko="참고", en="note"),
}


class Difference(Frozen):
    """A run of words in a quotation beside the source's. They are equal where the two agree."""

    quoted: str
    source: str


class LabelledText(Frozen):
    """An authority's words, with what they are: `2018. 10. 16.부터 시행된 문언`, `판결요지 [2]`, `주문`."""

    label: Text
    text: str


class RelatedPlace(Frozen):
    """Another place in the opinion that a finding concerns: `paragraphs[paragraph].text[start:end]`."""

    locator: str
    text: str
    paragraph: int
    start: int
    end: int


class Finding(Frozen):
    code: Code
    severity: Severity
    locator: str
    text: str
    """The opinion's words: `paragraphs[paragraph].text[start:end]`."""
    message: str
    """`wording`, in the language that was asked for."""
    wording: Text
    paragraph: int
    start: int
    end: int
    sentence: int
    authority: str | None = None
    """What it concerns, as a receipt names it: `민법 제390조`."""
    source_text: str | None = None
    source_label: Text | None = None
    """What `source_text` is, with its dates where they matter."""
    other_sources: tuple[LabelledText, ...] = ()
    """Further texts to read beside it, such as another version or a 부칙."""
    difference: tuple[Difference, ...] = ()
    claim: str | None = None
    """The opinion's words that rest on the authority, where `text` is only the citation."""
    working: tuple[Text, ...] = ()
    """The steps of a sum or a deadline, one a line."""
    related: tuple[RelatedPlace, ...] = ()
    waived: str | None = None
    """Who overruled it, when and why."""


class Span(NamedTuple):
    """A stretch of one paragraph."""

    paragraph: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Fault:
    """What a rule has found, before the opinion's stance settles how grave it is."""

    code: Code
    wording: Text
    span: Span | None = None
    """None for the citation itself."""
    source_text: str | None = None
    difference: tuple[Difference, ...] = ()
    minor: bool = False
    """A note, whatever its kind."""
    partial: bool = False
    """A warning, though its kind is an error."""
    source_label: Text | None = None
    other_sources: tuple[LabelledText, ...] = ()
    claim: str | None = None
    working: tuple[Text, ...] = ()
    related: tuple[Span, ...] = ()

    @property
    def severity(self) -> Severity:
        if self.minor:
            return Severity.NOTE
        return Severity.WARNING if self.partial else KINDS[self.code].severity
