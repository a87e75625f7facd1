"""A paraphrase is held only to a provision's numbers, negation, modals and terms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from evaluator.checks.claims.overlap import ClaimTerms
from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.mentions.model import Frame, Statement
from evaluator.checks.quotation import compare
from evaluator.checks.rules.numbers import wrong_numbers, wrong_under_decree
from evaluator.checks.rules.reversals import reversals
from evaluator.checks.rules.status import AuthorityStatus
from evaluator.checks.wording.analysis import OpinionWords
from evaluator.checks.wording.modals import FORCE_NAMES, modal_shifts
from evaluator.checks.wording.swaps import sure_swaps
from evaluator.core.types import Text

_NUMBER = Text(
    ko="{name}의 수치는 ‘{source}’인데, 의견서에는 ‘{stated}’입니다.", en="{name} says “{source}”, not “{stated}”."
)
_REVERSED = Text(
    ko="{name}의 내용을 반대로 서술하였습니다. 조문: ‘{source}’, 의견서: ‘{stated}’",
    en="{name} says “{source}”, and the opinion the reverse: “{stated}”.",
)
_MODAL = Text(
    ko="{name}의 효과를 달리 서술하였습니다. 조문: ‘{source}’({source_force}), 의견서: ‘{stated}’({stated_force})",
    en="{name} says “{source}”, which is {source_force}. The opinion's “{stated}” makes it {stated_force}.",
)
_TERM = Text(
    ko="{name}의 법률 용어를 다른 말로 바꾸어 썼습니다. 조문: ‘{term}’, 의견서: ‘{paraphrase}’",
    en="{name} uses the term of art “{term}”, which the opinion replaces with “{paraphrase}”.",
)
_ECHO = 0.6
_EXPLAINED = 0.6
"""A term that keeps this much of itself, with the rest said in plain words, is explained rather than replaced."""


class StatementContext(NamedTuple):
    others: Sequence[str]
    """The texts that are cited beside the provision."""
    decree: Sequence[tuple[str, str]]
    """The name and text of each passage of a decree that the provision leaves a matter to."""
    opinion: OpinionWords
    excepted: bool
    """The citation is of the provision's exception (단서, 후단)."""


def paraphrase_faults(statement: Statement, status: AuthorityStatus, context: StatementContext) -> list[Fault]:
    """The faults that stand against every version that may be meant."""
    common: list[Fault] | None = None
    for source in meant_texts(statement, status):
        faults = list(_faults(statement, status, source, context))
        places = {(fault.code, fault.span) for fault in faults}
        common = faults if common is None else [fault for fault in common if (fault.code, fault.span) in places]
        if not common:
            break
    return common or []


def meant_texts(statement: Statement, status: AuthorityStatus) -> list[str]:
    """Where it is unsure which text is meant, as with a bare 제N조, only words that echo it can be held to it."""
    sources = list(dict.fromkeys(passage.cited for passage in status.passages))
    return sources if status.sure or compare(statement.text, sources[0]).likeness >= _ECHO else []


def _faults(statement: Statement, status: AuthorityStatus, source: str, context: StatementContext) -> Iterator[Fault]:
    name, (others, decree, opinion, excepted) = status.name, context

    def fault(code: Code, wording: Text, start: int, end: int) -> Fault:
        paragraph, origin, _ = statement.span
        return Fault(code, wording, Span(paragraph, origin + start, origin + end), source)

    wrong = {
        stated: (right, name, source) for stated, right in wrong_numbers(source, status.title or "", statement, others)
    }
    for label, text in decree:
        found = wrong_under_decree(source, text, statement, others)
        wrong |= {stated: (right, label, f"{source}\n{text}") for stated, right in found}
    for stated, (right, owner, text) in wrong.items():
        wording = _NUMBER.format(name=owner, source=right.text, stated=stated.text)
        yield replace(fault(Code.RULE_MISSTATED, wording, stated.start, stated.end), source_text=text)
    shifts = modal_shifts(source, statement.text)
    for shift in shifts:
        if not any(_agrees(other, source, statement, shift.stated) for other in others):
            forces = {"source_force": FORCE_NAMES[shift.source_force], "stated_force": FORCE_NAMES[shift.stated_force]}
            wording = _MODAL.format(name=name, source=shift.source, stated=shift.stated, **forces)
            yield fault(Code.MODAL_SHIFT, wording, shift.start, shift.end)
    for reversal in reversals(source, statement.text) if statement.frame is not Frame.NAMED and not excepted else ():
        if all(shift.end <= reversal.start or reversal.end <= shift.start for shift in shifts):
            wording = _REVERSED.format(name=name, source=reversal.source, stated=reversal.stated)
            yield fault(Code.RULE_MISSTATED, wording, reversal.start, reversal.end)
    for swap in sure_swaps(source, statement.text, opinion):
        wording = _TERM.format(name=name, term=swap.term, paraphrase=swap.paraphrase)
        explained = (
            ClaimTerms(swap.term).fit(statement.text) >= _EXPLAINED and ClaimTerms(swap.paraphrase).fit(swap.term) > 0
        )
        yield replace(fault(Code.TERM_MISMATCH, wording, swap.start, swap.end), minor=explained)


def _agrees(other: str, source: str, statement: Statement, stated: str) -> bool:
    """Whether another provision of the same sentence accounts for the words."""
    return all(shift.stated != stated for shift in modal_shifts(f"{source}\n{other}", statement.text))
