"""An authority's text on the reference date, and where that text came from."""

from datetime import date
from typing import Literal

from evaluator.core.dates import TypedDate
from evaluator.core.types import Frozen, Text

Marker = Literal["FATAL", "BLOCKED", "NOT_VERIFIED"]


class SuppliedAuthority(Frozen):
    """Law that the library lacks, or a contract's clause, as a case gives it."""

    citation: str
    text: str
    title: str | None = None
    source: str | None = None
    in_force_from: TypedDate | None = None
    in_force_until: TypedDate | None = None
    """The last day on which it applied."""


class Receipt(Frozen):
    id: str
    """`AUTH-390-HIST-20260220`."""
    citation: str
    """The authority's one name: `민법 제390조`, `대법원 2009다24842`, or a supplied clause's own."""
    kind: Literal["statute", "decision", "clause"] = "statute"
    title: str | None = None
    text: str = ""
    sha256: str = ""
    """Of `text`, as UTF-8."""
    source: str | None = None
    origin: Literal["library", "supplied", "none"] = "supplied"
    verified: bool = False
    in_force_from: date | None = None
    in_force_until: date | None = None
    notes: tuple[Text, ...] = ()
    """Why it is not verified; a decree or 별표 that it defers to and that is not at hand; how old the data is."""
    marker: Marker | None = None


class Recheck(Frozen):
    """A second, independent look at an authority."""

    citation: str
    source: str
    kind: Literal["person", "copy"] = "person"
    """A person's recorded check, or a separately obtained copy in the library that agrees."""
    checked_by: str | None = None
    checked_on: TypedDate | None = None
    sha256: str | None = None
    """Of the text that was seen. It counts only for a receipt with this hash."""
    synthetic: bool = False
    marker: Marker | None = None
