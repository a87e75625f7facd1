"""Provisions that stand in the books, and that the Constitutional Court has struck."""

import re
from dataclasses import replace

from evaluator.checks.findings import Code, Fault
from evaluator.checks.rules.status import AuthorityStatus, Dates
from evaluator.core.patterns import lazy_pattern
from evaluator.core.types import Text
from evaluator.law.citations.types import StatuteCitation
from evaluator.law.source import LawSource
from evaluator.law.unconstitutional import ORDER_OF, StrikeInEffect, strikes_in_effect

# 위헌 소지가 있다 and 위헌 여부 report no ruling, and a contract too may lose its effect.
_REPORTS_A_RULING = lazy_pattern(
    r"""(?: 위헌(?:으로|이라고|임을)?\s?(?:결정|선언|선고|판단|확인) | 한정\s?위헌 | 단순\s?위헌 | 헌법\s?불합치
          | 헌법에\s?(?:합치[되하]지|위[반배]된다[고는]\s?(?:결정|선언|선고|판단|판시|보았|하였|했))
          | (?: 규정 | 법률 | [조항호] | 조의\d+ | 본문 | 단서 | \) ) [은는이가도의] \s
            (?: (?![은는이가]\s|다\.) . ){0,50}? 효력[을이]\s?(?:잃었|잃어|잃게\s?되었|상실(?:[하되][였었여어]|[했됐]))
          | 효력[을이]\s?(?:잃은|상실[한된]) \s [^.]{1,40}? (?: 제\s?\d+\s?조 | 조항 | 규정 )
          | held\ unconstitutional | struck\ down
        ) (?! [은는이가]?\s?(?:받은\s?바\s?)?없 | 되지\s?않 )""",
    re.VERBOSE,
)
_KNOWN_TO_BE_STRUCK = Text(ko="{ruling} 결정의 대상(의견서가 언급함)", en="struck by {ruling}, as the opinion says")


def with_rulings_checked(
    citation: StatuteCitation, status: AuthorityStatus, source: LawSource, dates: Dates, said: str, opinion: str
) -> AuthorityStatus:
    """`said` is the words around the citations of this article. An opinion that reports the ruling is told nothing."""
    if status.status == "wrong" or (citation.old and not citation.old.amended_on):
        return status
    strikes = strikes_in_effect(replace(citation, law=status.law), dates.as_of, source, status.in_force_on)
    unsaid = [each for each in strikes if each.strike.number not in opinion and not _REPORTS_A_RULING.search(said)]
    known = next((each for each in strikes if each not in unsaid and not each.remote), None)
    sure = status.sure and not (citation.old or citation.implied)
    return replace(
        status,
        faults=(*(_fault(each, sure=sure) for each in unsaid), *status.faults),
        remark=_KNOWN_TO_BE_STRUCK.format(ruling=known.ruling) if known else status.remark,
        struck=known is not None,
    )


def _fault(effect: StrikeInEffect, *, sure: bool) -> Fault:
    return Fault(
        Code.UNCONSTITUTIONAL,
        effect.message,
        source_text=effect.strike.order,
        source_label=ORDER_OF.format(ruling=effect.ruling),
        minor=effect.remote,
        partial=not (effect.void and sure),
    )
