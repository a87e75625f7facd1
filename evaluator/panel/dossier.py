"""What every role may see. It has no place for a grade, so none can leak through it."""

from dataclasses import dataclass
from datetime import date

from evaluator.documents.model import Document
from evaluator.law.authority import Receipt
from evaluator.panel.case import Evidence, Fact, Uncertainty


@dataclass(frozen=True)
class Candidate:
    """An authority that a role can point to: one of the contract's, a cited one, or a neighbour of one."""

    name: str
    title: str | None
    cited: bool
    verified: bool


@dataclass(frozen=True)
class Dossier:
    document: Document
    question: str | None
    """`None` where the opinion's own words are the question, and need no repeating."""
    reference_date: date
    jurisdiction: str
    question_of_law: bool
    facts: tuple[Fact, ...]
    facts_are_own: bool
    """They come from the opinion's own text."""
    evidence: tuple[Evidence, ...]
    uncertainties: tuple[Uncertainty, ...]
    receipts: tuple[Receipt, ...]
    """The verified ones whose text is at hand."""
    required: tuple[str, ...]
    optional: tuple[str, ...]
    candidates: tuple[Candidate, ...]
