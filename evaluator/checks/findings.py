"""What `check` can find, and how grave each kind is."""

from enum import StrEnum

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


class Difference(Frozen):
    """A run of words in a quotation beside the source's. They are equal where the two agree."""

    quoted: str
    source: str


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
    difference: tuple[Difference, ...] = ()
    waived: str | None = None
    """Who overruled it, when and why."""
