"""An article of a 부칙. Each amending act has its own, so it can be checked only where the act is named."""

import re

from evaluator.checks.rules.status import AuthorityStatus, CitedVersion, unverified
from evaluator.core.types import Text
from evaluator.law.citations.types import OldLaw, StatuteCitation
from evaluator.law.model import Amendment, Law, article_label
from evaluator.law.source import LawSource

_WHICH_ACT = Text(
    ko="어느 개정의 부칙인지 공포번호나 공포일이 없음", en="no number or date says which act's 부칙 it is"
)
_NOT_HELD = Text(ko="그 부칙 조문이 라이브러리에 없음", en="the library lacks that article of the 부칙")
_OF_THE_ACT = Text(ko="제{number}호({day} 공포)의 부칙", en="부칙 of act no. {number} of {day}")
_NEXT_ARTICLE = r"(?=^제\d+조(?:의\d+)? ?[(내부및생]|\Z)"


def named_act(named: OldLaw, law: Law) -> Amendment | None:
    """By its number and date; by its date alone where the two disagree, since numbers are often mistyped."""
    numbered = law.amendment(named.act_number) if named.act_number else None
    if numbered and named.amended_on in (None, numbered.promulgated):
        return numbered
    return next((act for act in law.amendments if act.promulgated == named.amended_on), numbered)


def addendum_status(citation: StatuteCitation, law: Law, source: LawSource) -> AuthorityStatus:
    named = citation.addendum_of
    if named is None or named == OldLaw():
        return unverified(citation.authority, _WHICH_ACT, law=law.name)
    act = named_act(named, law)
    addendum = source.addendum(law.name, act.number) if act else None
    heading = rf"^{article_label(citation.article)} ?\((?P<title>[^()\n]*)\)"
    found = addendum and re.search(rf"{heading}(?P<text>.*?){_NEXT_ARTICLE}", addendum.text, re.MULTILINE | re.DOTALL)
    if not (act and found):
        return unverified(citation.authority, _NOT_HELD, law=law.name)
    text = found["text"].strip()
    return AuthorityStatus(
        authority=citation.authority,
        name=citation.authority,
        law=law.name,
        status="verified",
        title=found["title"],
        remark=_OF_THE_ACT.format(number=act.number, day=act.promulgated),
        passages=(CitedVersion(text, text, act.effective),),
    )
