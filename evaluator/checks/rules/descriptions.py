"""Whether a decision is what the citation calls it: that court's, en banc, a 판결 or a 결정."""

from collections.abc import Iterator

from evaluator.checks.findings import Code, Fault
from evaluator.core.types import Text
from evaluator.law.citations.courts import SUPREME_COURT, ends_in_an_order
from evaluator.law.citations.types import CaseCitation
from evaluator.law.decision_facts import DecisionFacts, read_facts
from evaluator.law.model import Decision

_OTHER_COURT = Text(
    ko="{name}: 그 날 그 사건번호로 선고한 법원은 {court}입니다.",
    en="{name}: the court that decided that number on that day is {court}.",
)
_NOT_EN_BANC = Text(
    ko="{name}: 전원합의체 재판이 아닙니다. 대법관 3~4인의 부에서 재판하였습니다.",
    en="{name} was not decided en banc (전원합의체), but by a panel of three or four justices.",
)
_OTHER_FORM = Text(ko="{name}: ‘{written}’이 아니라 ‘{form}’입니다.", en="{name} is a {form}, not a {written}.")


def other_court_fault(citation: CaseCitation, decision: Decision) -> Fault:
    return Fault(Code.CASE_MISDESCRIBED, _OTHER_COURT.format(name=citation.authority, court=decision.court))


def description_faults(citation: CaseCitation, decision: Decision | None) -> Iterator[Fault]:
    """That a text never says 전원합의체 proves nothing. Only the number of justices who signed it does."""
    facts = DecisionFacts()
    if decision and (citation.en_banc or citation.form):
        facts = read_facts(decision.court, decision.number, decision.decided, decision.section("판례내용"))
    if citation.en_banc and citation.court == SUPREME_COURT and facts.en_banc is False:
        yield Fault(Code.CASE_MISDESCRIBED, _NOT_EN_BANC.format(name=citation.authority))
    form = "결정" if ends_in_an_order(citation.number) else facts.form
    if form and citation.form in ("판결", "결정") and citation.form != form:
        wording = _OTHER_FORM.format(name=citation.authority, written=citation.form, form=form)
        yield Fault(Code.CASE_MISDESCRIBED, wording)
