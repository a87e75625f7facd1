"""The few authorities that an opinion does not cite, and that a careful reader would ask about."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from evaluator.checks.claims.overlap import ClaimTerms
from evaluator.checks.findings import Code, Fault
from evaluator.checks.mentions.model import Stance
from evaluator.checks.review import Review
from evaluator.checks.rules.special_acts import SPECIAL_ACTS
from evaluator.checks.rules.status import text_label
from evaluator.core.text import squeeze
from evaluator.core.types import Text
from evaluator.law.appeals import cite
from evaluator.law.citations.courts import SUPREME_COURT
from evaluator.law.citations.text import pattern
from evaluator.law.citations.types import CaseCitation, StatuteCitation
from evaluator.law.model import Decision, Wording, article_label
from evaluator.law.source import LawSource

MOST_NOTED = 5
_MOST_COMPANIONS = 2
_MOST_LOOKED_UP = 60
_NEARLY_ALWAYS, _ENOUGH_DECISIONS = 0.8, 10
_SAME_POINT_AS_A_DECISION, _SAME_POINT_AS_AN_ARTICLE = 0.5, 0.65
_LEAST_CLAIM_WEIGHT = 20
_CITED_WITH_EVERYTHING = ("목적", "정의", "용어의 정의")
_LONGEST_SHOWN = 700
_NEXT_POINT = pattern(r"\[\d+\] | (?: ^ | \s ) [가나다라마바사]\. \s | \s / \s")

_EN_BANC = Text(
    ko="{other} 전원합의체 판결이 {name} 뒤에 같은 쟁점을 다루었는데, 인용되지 않았습니다.",
    en="{other}, en banc, dealt with this point after {name}, and is not cited.",
)
_EN_BANC_ON_AN_ARTICLE = Text(
    ko="{other} 전원합의체 판결이 {name}의 이 쟁점을 다루었는데, 인용되지 않았습니다.",
    en="{other}, en banc, dealt with this point of {name}, and is not cited.",
)
_SPECIAL = Text(
    ko="{scope}에는 {name}보다 {other}가 먼저 적용될 수 있는데, 인용되지 않았습니다.",
    en="For {scope}, {other} may take the place of {name}. It is not cited.",
)
_COMPANION = Text(
    ko="{name}를 참조한 판례 {out_of}건 중 {together}건이 {other}도 함께 드는데, 인용되지 않았습니다.",
    en="Of {out_of} decisions on {name}, {together} also rest on {other}, which is not cited.",
)
_HEADNOTE = Text(ko="{other}의 판시사항", en="Headnote (판시사항) of {other}")
_TEXT_OF = Text(ko="{other}, {label}", en="{other}. {label}")


class UncitedAuthority(NamedTuple):
    name: str
    beside: Review
    """The citation that raises the question."""
    fault: Fault


def uncited_authorities(
    reviews: Sequence[Review], opinion: str, source: LawSource, as_of: date
) -> list[UncitedAuthority]:
    """At most five: en banc decisions first, then special Acts, then the provisions that go with a cited one."""
    sound = (each for each in reviews if each.mention.stance is Stance.RELIES and each.authority.status == "verified")
    relied = [each for each in sound if not each.mention.quoted and each.authority.in_force_on in (None, as_of)]
    cited = {each.authority.authority for each in reviews}
    words = squeeze(opinion)
    found: dict[str, UncitedAuthority] = {}
    for kind, most in (
        (_en_banc(relied, words, source, as_of), MOST_NOTED - _MOST_COMPANIONS),
        (_special_acts(_articles(relied), opinion, source, as_of), MOST_NOTED),
        (_companions(_articles(relied), source, as_of), _MOST_COMPANIONS),
    ):
        new = (each for each in kind if each.name not in cited and each.name not in found)
        for each in islice(new, min(most, MOST_NOTED - len(found))):
            found[each.name] = each
    return list(found.values())


def _articles(reviews: Sequence[Review]) -> list[tuple[Review, str, str]]:
    """The first citation of each article, with its law and number."""
    first: dict[str, tuple[Review, str, str]] = {}
    for each in reviews:
        if isinstance(each.citation, StatuteCitation) and not each.citation.addendum and each.authority.sure:
            first.setdefault(each.authority.authority, (each, each.authority.law, each.citation.article))
    return list(first.values())[:_MOST_LOOKED_UP]


def _en_banc(reviews: Sequence[Review], opinion: str, source: LawSource, as_of: date) -> Iterator[UncitedAuthority]:
    """The closest to the opinion's claim first. On an article, only one later than the decisions cited beside it."""
    found: list[tuple[float, UncitedAuthority]] = []
    for review in islice((each for each in reviews if each.support.claim), _MOST_LOOKED_UP):
        terms = _point_made(review)
        if terms.weight < _LEAST_CLAIM_WEIGHT:
            continue
        later, least, message = _later_decisions(review, reviews, source, as_of)
        told = " ".join(fault.wording.en for fault in review.faults)
        for decision in later:
            point = max(_NEXT_POINT.split(decision.section("판시사항")), key=terms.fit).strip()
            if terms.fit(point) >= least and decision.number not in opinion and decision.number not in told:
                other = cite(decision.court, decision.decided, decision.number)
                wording = message.format(other=other, name=review.authority.authority)
                fault = _fault(wording, point, _HEADNOTE.format(other=other))
                found.append((terms.fit(point), UncitedAuthority(other, review, fault)))
    return (each for _, each in sorted(found, key=lambda pair: -pair[0]))


def _point_made(review: Review) -> ClaimTerms:
    """A claim less the words of the article that it cites, which every decision on that article repeats."""
    words = (review.support.claim or "").split()
    if isinstance(review.citation, StatuteCitation) and review.authority.passages:
        words = [word for word in words if word[:2] not in review.authority.passages[0].whole]
    return ClaimTerms(" ".join(words))


def _later_decisions(
    review: Review, reviews: Sequence[Review], source: LawSource, as_of: date
) -> tuple[list[Decision], float, Text]:
    citation = review.citation
    beside = (each.citation for each in reviews if each.citation.block == citation.block)
    since = max((each.decided or date.min for each in beside if isinstance(each, CaseCitation)), default=date.min)
    if isinstance(citation, CaseCitation):
        decisions, least, message = source.cited_by(citation.number), _SAME_POINT_AS_A_DECISION, _EN_BANC
    elif isinstance(citation, StatuteCitation) and not citation.addendum:
        decisions = source.decisions_citing(review.authority.law, citation.article, as_of)
        least, message = _SAME_POINT_AS_AN_ARTICLE, _EN_BANC_ON_AN_ARTICLE
        # A decision on an earlier wording may say nothing of this one.
        since = max(since, *(each.since or date.min for each in review.authority.passages[:1]), date.min)
    else:
        return [], 1, _EN_BANC
    en_banc = (each for each in decisions if each.called_en_banc and each.court == SUPREME_COURT and not each.overruled)
    return [each for each in en_banc if each.decided and since < each.decided <= as_of], least, message


def _special_acts(
    articles: Sequence[tuple[Review, str, str]], opinion: str, source: LawSource, as_of: date
) -> Iterator[UncitedAuthority]:
    """An opinion that cites the special Act at all knows of it. 상법 is too wide for that to follow."""
    laws = {law for _, law, _ in articles} - {"상법"}
    for review, law, article in articles:
        for act in SPECIAL_ACTS:
            applies = act.special_law not in laws and act.applies_to(law, article, opinion)
            if applies and (wording := _in_force(act.special_law, act.special_article, source, as_of)):
                other = f"{act.special_law} {article_label(act.special_article)}"
                message = _SPECIAL.format(scope=act.scope, name=review.authority.authority, other=other)
                yield UncitedAuthority(other, review, _provision_fault(message, other, wording))


def _companions(
    articles: Sequence[tuple[Review, str, str]], source: LawSource, as_of: date
) -> Iterator[UncitedAuthority]:
    pairs = [(review, each) for review, law, article in articles for each in source.cited_with(law, article, as_of)]
    for review, each in sorted(pairs, key=lambda pair: -pair[1].together / pair[1].out_of):
        usual = each.out_of >= _ENOUGH_DECISIONS and each.together >= _NEARLY_ALWAYS * each.out_of
        wording = _in_force(each.law, each.number, source, as_of) if usual else None
        if wording and wording.title not in _CITED_WITH_EVERYTHING:
            other = f"{each.law} {article_label(each.number)}"
            counts = {"out_of": each.out_of, "together": each.together}
            message = _COMPANION.format(name=review.authority.authority, other=other, **counts)
            yield UncitedAuthority(other, review, _provision_fault(message, other, wording))


def _in_force(law: str, number: str, source: LawSource, day: date) -> Wording | None:
    article = source.article(law, number)
    wording = article.on(day) if article else None
    return None if wording is None or wording.deleted else wording


def _provision_fault(message: Text, name: str, wording: Wording) -> Fault:
    titled = f"{name}({wording.title})" if wording.title else name
    label = _TEXT_OF.format(other=titled, label=text_label(wording.since, wording.until))
    return _fault(message, wording.body.full_text, label)


def _fault(message: Text, text: str, label: Text) -> Fault:
    shown = text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
    return Fault(Code.AUTHORITY_NOT_CITED, message, source_text=shown, source_label=label)
