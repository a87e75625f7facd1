"""A paraphrase is held only to a provision's numbers, negation, modals, terms and exceptions."""

from collections.abc import Iterator, Sequence

from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.mentions.model import Frame, Statement
from evaluator.checks.quotation import compare
from evaluator.checks.rules.numbers import wrong_numbers
from evaluator.checks.rules.reversals import reversals
from evaluator.checks.rules.status import AuthorityStatus
from evaluator.checks.wording.modals import FORCE_NAMES, modal_shifts
from evaluator.checks.wording.provisos import unmentioned_provisos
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
_PROVISO = Text(
    ko="{name}의 원칙만 서술하였고, 그 예외는 의견서 어디에도 없습니다.",
    en="The opinion states the rule of {name}, and nowhere its exception.",
)
_ECHO = 0.6


def paraphrase_faults(
    statement: Statement, standing: AuthorityStatus, others: Sequence[str], opinion: str
) -> list[Fault]:
    """The faults that stand against every version that may be meant. `others` are the texts cited beside it."""
    common: list[Fault] | None = None
    for source in _sources(statement, standing):
        faults = list(_faults(statement, standing, source, others, opinion))
        places = {(fault.code, fault.span) for fault in faults}
        common = faults if common is None else [fault for fault in common if (fault.code, fault.span) in places]
        if not common:
            break
    return common or []


def _sources(statement: Statement, standing: AuthorityStatus) -> list[str]:
    """Where it is unsure which text is meant, as with a bare 제N조, only words that echo it can be held to it."""
    sources = list(dict.fromkeys(passage.cited for passage in standing.passages))
    return sources if standing.sure or compare(statement.text, sources[0]).likeness >= _ECHO else []


def _faults(
    statement: Statement, standing: AuthorityStatus, source: str, others: Sequence[str], opinion: str
) -> Iterator[Fault]:
    name = standing.name

    def fault(code: Code, wording: Text, start: int, end: int) -> Fault:
        paragraph, origin, _ = statement.span
        return Fault(code, wording, Span(paragraph, origin + start, origin + end), source)

    for stated, right in wrong_numbers(source, standing.title or "", statement, others):
        wording = _NUMBER.format(name=name, source=right.text, stated=stated.text)
        yield fault(Code.RULE_MISSTATED, wording, stated.start, stated.end)
    shifts = modal_shifts(source, statement.text)
    for shift in shifts:
        if not any(_agrees(other, source, statement, shift.stated) for other in others):
            forces = {"source_force": FORCE_NAMES[shift.source_force], "stated_force": FORCE_NAMES[shift.stated_force]}
            wording = _MODAL.format(name=name, source=shift.source, stated=shift.stated, **forces)
            yield fault(Code.MODAL_SHIFT, wording, shift.start, shift.end)
    for reversal in reversals(source, statement):
        if all(shift.start != reversal.start for shift in shifts):
            wording = _REVERSED.format(name=name, source=reversal.source, stated=reversal.stated)
            yield fault(Code.RULE_MISSTATED, wording, reversal.start, reversal.end)
    for swap in sure_swaps(source, statement.text, opinion):
        wording = _TERM.format(name=name, term=swap.term, paraphrase=swap.paraphrase)
        yield fault(Code.TERM_MISMATCH, wording, swap.start, swap.end)


def _agrees(other: str, source: str, statement: Statement, stated: str) -> bool:
    """Whether another provision of the same sentence accounts for the words."""
    return all(shift.stated != stated for shift in modal_shifts(f"{source}\n{other}", statement.text))


def proviso_fault(statement: Statement, standing: AuthorityStatus, opinion: str) -> Fault | None:
    sources = _sources(statement, standing) if statement.frame is not Frame.NAMED else []
    dropped = [unmentioned_provisos(source, statement.text, opinion) for source in sources]
    if not dropped or not all(dropped):
        return None
    text = "\n".join(proviso.text for proviso in dropped[0])
    return Fault(Code.PROVISO_DROPPED, _PROVISO.format(name=standing.name), statement.span, text)
