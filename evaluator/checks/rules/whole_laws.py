"""A law that is named with no article, and any law that had ended by the reference date."""

from dataclasses import replace

from evaluator.checks.findings import Code, Fault
from evaluator.checks.rules.status import NO_LAW, AuthorityStatus, Dates, unverified
from evaluator.core.types import Text
from evaluator.law.citations.types import LawReference
from evaluator.law.endings import LawEnding, ending_of
from evaluator.law.source import LawSource

_IN_FORCE_THEN = Text(
    ko="{ended} 사실관계의 일부({day})에는 시행 중이었으니, 구법으로 인용할 것인지 확인하십시오.",
    en="{ended} It was in force at the time of some of the facts ({day}): cite it as old law if that is meant.",
)
_NO_ARTICLE_CITED = Text(ko="시행 여부만 확인", en="only checked to be in force")
_OTHER_TIME = Text(ko="그 시점의 문언이 라이브러리에 없음", en="the library lacks its text of that time")


def ended_fault(ending: LawEnding, dates: Dates, *, named_alone: bool = False) -> Fault:
    """No error where the law may rightly be meant: it governed the facts, or is merely mentioned."""
    then = max((fact.day for fact in dates.facts if fact.day <= ending.until), default=None)
    wording = _IN_FORCE_THEN.format(ended=ending.message, day=then) if then else ending.message
    code = Code.NOT_IN_FORCE if ending.sure else Code.VERSION_UNCERTAIN
    return Fault(code, wording, partial=named_alone or then is not None)


def law_status(reference: LawReference, source: LawSource, dates: Dates) -> AuthorityStatus:
    law = source.law(reference.law)
    name = law.name if law else reference.law
    status = AuthorityStatus(authority=name, name=name, law=name, status="verified", remark=_NO_ARTICLE_CITED)
    ending = None if reference.old else ending_of(reference.law, dates.as_of, source)
    if ending and not any(day <= ending.until for day in dates.events):
        fault = ended_fault(ending, dates, named_alone=True)
        return replace(status, status="wrong" if ending.sure else "unverified", remark=None, faults=(fault,))
    if law is None:
        return unverified(name, NO_LAW, law=name)
    return status if law.covers(dates.as_of) and not reference.old else unverified(name, _OTHER_TIME, law=name)
