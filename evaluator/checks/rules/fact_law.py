"""Whether a cited provision read otherwise when the opinion's own facts arose.

The facts of a matter span years, and most of their dates are background. So each provision is held to the one fact
that it seems to govern, and a change counts only if it alters the rule.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from difflib import SequenceMatcher

from evaluator.checks.findings import Fault
from evaluator.checks.quotation import comparable_letters
from evaluator.checks.rules.history import change_between, cited_text
from evaluator.checks.rules.status import DatedFact, Dates
from evaluator.core.patterns import lazy_pattern
from evaluator.law.citations.types import StatuteCitation
from evaluator.law.model import Article, Law, Wording
from evaluator.law.source import LawSource

# How the facts tell an event, and the words of a provision that governs it.
_EVENTS = {
    "사망|숨졌|별세|돌아가|타계|상속": "상속|유류분|유증|유언|유족|사망",
    "만료|종료|끝났|끝나|갱신|연장": "만료|종료|끝나|끝난|갱신|연장",
    "해고|해임|징계|면직|파면": "해고|해임|징계|면직",
    "퇴직|퇴사|사직|그만두|그만뒀": "퇴직",
    "해지|해제": "해지|해제",
    "대여|빌려|빌렸|차용|대출": "대차|이자|대부|차주",
    "보증": "보증(?!금)",
    "임[대차][하해했받]|(?:임대차|전세) ?계약을 ?(?:체결|맺)|입주": "임대차|임차",
    "증여": "증여",
    "양도|매도|매각|팔았|매수|매매|취득|샀": "양도|매매|매도|매수|취득",
    "사고|다쳤|부상|상해|폭행|유출|침해": "손해|재해|사고|침해|유출|불법행위",
    "범행|위반|적발|음주|운전": "처한다|위반|과태료|과징금",
    "처분|부과|취소|정지": "처분|부과|취소|정지",
    "결의|총회|이사회": "결의|총회|이사회",
    "혼인|결혼|이혼": "혼인|이혼",
    "송달|선고|판결": "송달|항소|상고|판결",
    "제기|제소|고소|기소": "제기|고소|공소",
    "근로하|근무하|일하였|일했": "근로시간|연장근로|휴일근로|임금",
}
# 매수인, 상속재산 and 보증금 name a party or a thing, and tell no event.
_PAIRS = [
    (re.compile(f"(?:{told})(?![인자금료]|재산|대금)"), re.compile(governed)) for told, governed in _EVENTS.items()
]
_KNOWS_OF_THE_CHANGE = lazy_pattern(
    r"부칙|경과\s?(?:규정|조치)|적용례|구법|개정(?:되기)?\s?이?전|종전\s?규정|당시\s?시행|\b구\s[「가-힣]+법"
)
_PROCEDURE = lazy_pattern("(?:소송|집행|심판)(?:법|규칙)$")
_A_STEP = lazy_pattern("송달|선고|제기|신청|항소|상고")
_NO_PART_OF_THE_RULE = lazy_pattern(
    r"""「[^「」]*」 | \([^()가-힣]*\) | 제\s?\d+\s?[조항호](?:의\d+)? | ^\d+(?:의\d+)?\. | [①-⑳]
      | [가-힣]+(?:부장관|처장|청장|위원회|부령) | 대통령령 | 총리령 | (?:각\s?호의\s?)1(?=에) | 어느\s하나""",
    re.VERBOSE | re.MULTILINE,
)
_FIGURE = lazy_pattern(r"\d+")
_DECISIVE = lazy_pattern(r"이상|이하|미만|초과|추정|다만|제외")
_WORD = lazy_pattern(r"[가-힣]{2,}")
_LEAST_NEW_WORDS = 3
_MOST_REWORDED = 0.25


def fact_fault(citation: StatuteCitation, source: LawSource, dates: Dates, said: str) -> Fault | None:
    """`said` is the words around the citations of the provision."""
    law, article = source.law(citation.law), source.article(citation.law, citation.article)
    now = article.on(dates.as_of) if article else None
    if not (law and article and now):
        return None
    # Procedure follows the law of the day on which a step is taken, however old the dispute.
    facts = [fact for fact in dates.facts if not _PROCEDURE.search(law.name) or _A_STEP.search(fact.text)]
    fact = governing_fact(facts, f"{now.title or ''} {cited_text(now, citation)}")
    if fact is None or not law.covers(fact.day):
        return None
    traced = _traced_back(article, now, law, fact.day, source)
    if not (change := change_between(citation, traced or article, fact.day, dates.as_of, fact)):
        return None
    then = cited_text((traced or article).on(fact.day), citation)
    matters = traced and _alters_the_rule(then, cited_text(now, citation), f"{said} {fact.text}")
    return replace(change, minor=not matters or bool(_KNOWS_OF_THE_CHANGE.search(said)))


def _traced_back(article: Article, now: Wording, law: Law, day: date, source: LawSource) -> Article | None:
    """A rewrite numbers the articles anew, so the earlier text is found by its title. None where none had it."""
    rewrites = [act.effective for act in law.amendments if act.rewrite and act.effective]
    if not (since := max((each for each in rewrites if day < each <= now.since), default=None)):
        return article
    title = comparable_letters(now.title or "")
    titled = [each for each in source.headings(law.name, day) if comparable_letters(each.title or "") == title]
    earlier = source.article(law.name, titled[0].number) if title and len(titled) == 1 else None
    if earlier is None:
        return None
    before = (each for each in earlier.wordings if each.since < since)
    return article.model_copy(update={"wordings": (*before, *(w for w in article.wordings if w.since >= since))})


def governing_fact(facts: Sequence[DatedFact], provision: str) -> DatedFact | None:
    """The latest of the facts that tell an event of which the provision speaks, or else the latest of all."""
    kinds = [told for told, governed in _PAIRS if governed.search(provision)]
    governed = [fact for fact in facts if any(told.search(fact.text) for told in kinds)]
    return max(governed or facts, key=lambda fact: fact.day, default=None)


def _alters_the_rule(then: str, now: str, said: str) -> bool:
    """Whole laws are reworded in plain Korean, and a new paragraph matters only to an opinion that uses it."""
    if not then:
        return True
    old, new = ([_NO_PART_OF_THE_RULE.sub("", line) for line in text.split("\n")] for text in (then, now))
    matcher = SequenceMatcher(None, list(map(_stems, old)), list(map(_stems, new)), autojunk=False)
    changed = [
        (" ".join(old[a:b]), " ".join(new[c:d])) for kind, a, b, c, d in matcher.get_opcodes() if kind != "equal"
    ]
    if len(old) == len(new) == 1 or not changed:
        return _differs(" ".join(old), " ".join(new))
    used = set(_stems(said))
    kept = set(_stems(" ".join(line for line in new if not any(line in after for _, after in changed))))
    return any(
        _differs(before, after) and len((set(_stems(after or before)) - kept) & used) >= _LEAST_NEW_WORDS
        for before, after in changed
    )


def _differs(before: str, after: str) -> bool:
    if any(sorted(form.findall(before)) != sorted(form.findall(after)) for form in (_FIGURE, _DECISIVE)):
        return True
    old, new = set(_stems(before)), set(_stems(after))
    return len(old ^ new) > _MOST_REWORDED * 2 * len(old | new)


def _stems(text: str) -> tuple[str, ...]:
    """The first two syllables of each word, which its particles and endings leave alone, and each figure."""
    return (*(word[:2] for word in _WORD.findall(text)), *_FIGURE.findall(text))
