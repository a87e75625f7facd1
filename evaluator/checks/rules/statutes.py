"""Whether a cited provision exists, and which of its texts the opinion may rightly mean."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from evaluator.checks.findings import Code, Fault
from evaluator.checks.rules.addenda import addendum_status, named_act
from evaluator.checks.rules.fact_law import governing_fact
from evaluator.checks.rules.history import change_between, changes, cited_text, passage, provision_in
from evaluator.checks.rules.status import NO_LAW, AuthorityStatus, Dates, text_label, unverified
from evaluator.checks.rules.whole_laws import ended_fault
from evaluator.core.types import Text
from evaluator.law.citations.types import OldLaw, StatuteCitation
from evaluator.law.endings import LawEnding, ending_of
from evaluator.law.model import UNNUMBERED, Article, Law, Provision, Wording, article_label, article_order
from evaluator.law.source import LawSource

_SUBJECT = re.compile(r"(\S+)에 관한 \S+$")
_NO_ARTICLE = Text(ko="제공된 조문에 없음", en="not among the supplied articles")
_NO_TEXT = Text(ko="라이브러리에 조문 본문이 없음", en="the library lacks its articles")
_UNMARKED = Text(ko="원문에 항·목 번호가 따로 없음", en="the source does not number its parts")
_HYPHEN = Text(ko="이 법령에는 없는 형식의 조문 번호", en="this law does not number its provisions so")
_UNCLEAR_LAW = Text(ko="어느 법령의 조문인지 불분명", en="unclear which law is meant")
_OLD_UNKNOWN = Text(ko="해당 구법이 라이브러리에 없음", en="that old version is not in the library")
_TOO_EARLY = Text(
    ko="{name}: 라이브러리에는 {since} 이후의 문언만 있어 {day} 당시의 문언을 확인하지 못했습니다.",
    en="{name}: the library's texts start on {since}, so the one in force on {day} is unknown.",
)
_IN_DOUBT = Text(
    ko="{name}: {day} 당시 시행 중이었는지 단정할 수 없습니다. 부칙의 시행일을 확인하십시오.",
    en="{name}: the library cannot tell whether it was in force on {day}. Check the commencement in the 부칙.",
)
_NO_SUCH_ARTICLE = Text(
    ko="{name}: {law}에는 개정 전후를 통틀어 그런 조문이 없습니다.{extent}",
    en="{name} is in no version of {law} that the library has.{extent}",
)
_LAST_ARTICLE = Text(ko=" 마지막 조문은 {last}입니다.", en=" Its last article is {last}.")
_NO_SUCH_PART = Text(
    ko="{name}: {authority}에는 개정 전후를 통틀어 그런 항·호·목이 없습니다.",
    en="{name}: no version of {authority} has such a paragraph or item.",
)
_DELETED = Text(ko="{name}: {day} 현재 삭제된 조문입니다.", en="{name} stood deleted on {day}.")
_WAS_IN_FORCE = Text(
    ko="{name}: {day} 현재 효력이 없습니다. {until}까지 시행되었습니다.",
    en="{name} was no longer in force on {day}. It applied until {until}.",
)
_NOT_YET = Text(
    ko="{name}: {day} 현재 아직 시행 전입니다. {since}부터 시행됩니다.",
    en="{name} was not yet in force on {day}. It applies from {since}.",
)
_OLD_LAW = Text(ko="구법", en="old law")
_EVENT_LAW = Text(ko="사건 당시({day})의 법", en="as on the event date, {day}")
_GUESSED = Text(ko="법령명은 문맥으로 추정", en="law inferred from the context")


def statute_status(citation: StatuteCitation, source: LawSource, dates: Dates) -> AuthorityStatus:
    """`같은 법` is tried against each law just named, and a law that was only guessed accuses no one."""
    first = _under_its_law(citation, source, dates)
    if citation.naming in ("referred", "guessed") and first.status == "wrong":
        others = [_under_its_law(replace(citation, law=law), source, dates) for law in citation.candidates]
        found = next((other for other in others if other.status == "verified"), None)
        if found is None and (citation.naming == "guessed" or any(other.status != "wrong" for other in others)):
            return _unverified(citation, _UNCLEAR_LAW)
        first = found or first
    if citation.naming == "guessed" and first.status == "verified":
        first = replace(first, sure=False, remark=_GUESSED)
    if citation.short_name and first.status == "wrong":
        return _unverified(replace(citation, law=citation.short_name), _UNCLEAR_LAW)
    if citation.implied:
        return replace(first, faults=(), status="unverified" if first.status == "wrong" else first.status)
    return first


def _under_its_law(citation: StatuteCitation, source: LawSource, dates: Dates) -> AuthorityStatus:
    law = source.law(citation.law)
    ending = None if citation.old or citation.addendum else ending_of(citation.law, dates.as_of, source)
    if ending and not any(day <= ending.until for day in dates.events):
        return _of_an_ended_law(citation, ending, law, source, dates)
    if law is None:
        return _unverified(citation, NO_LAW)
    if citation.old == OldLaw() and (renamed := ending_of(citation.law, dates.as_of, source)):
        dates = replace(dates, events=(*dates.events, renamed.until))
    citation = replace(citation, law=law.name)
    if citation.addendum:
        return addendum_status(citation, law, source)
    article = source.article(law.name, citation.article)
    if article is None and law.partial:
        return _unverified(citation, _NO_TEXT if law.administrative else _NO_ARTICLE)
    if article is None and "-" in citation.article and not law.administrative:
        return _unverified(citation, _HYPHEN)
    article = article or Article(law=law.name, number=citation.article, wordings=())
    if citation.old:
        return _as_old_law(citation, citation.old, law, article, source, dates)
    return _as_current_law(citation, law, article, source, dates)


def _of_an_ended_law(
    citation: StatuteCitation, ending: LawEnding, law: Law | None, source: LawSource, dates: Dates
) -> AuthorityStatus:
    """Shows the article as it last stood, where the library has it."""
    article = source.article(law.name, citation.article) if law else None
    last = article.on(ending.until) if article else None
    fault = ended_fault(ending, dates)
    if last and (text := cited_text(last, citation)):
        fault = replace(fault, source_text=text, source_label=text_label(last.since, ending.until))
    status = _in_doubt(replace(citation, law=ending.law), fault)
    title = last.title if last else None
    return replace(status, status="wrong" if ending.sure else "unverified", title=title, suggestion=ending.successor)


def _as_current_law(
    citation: StatuteCitation, law: Law, article: Article, source: LawSource, dates: Dates
) -> AuthorityStatus:
    """The law of an event date is as right as that of the reference date."""
    days = (dates.as_of, *dates.events)
    unknown = next((day for day in days if not law.covers(day)), None)
    held = [
        (day, wording)
        for day in days
        for wording in article.possible(day)
        if provision_in(wording, citation) and not law.repealed_on(day)
    ]
    if certain := next(((day, wording) for day, wording in held if wording.covers(day)), None):
        day, wording = certain
        printings = [each for day in days for each in article.printings(day)]
        status = _verified(citation, article, [wording, *(each for _, each in held)], printings, day)
        early = [_too_early(citation, law, unknown)] if unknown and not law.partial else []
        later = changes(citation, article, replace(dates, events=tuple(filter(law.covers, dates.events))))
        remark = None if day == dates.as_of else _EVENT_LAW.format(day=day)
        return replace(status, faults=(*early, *later), remark=remark, sure=not early)
    if unknown and not law.partial:
        return _in_doubt(citation, _too_early(citation, law, unknown))
    if held:
        doubt = _IN_DOUBT.format(name=citation.provision, day=held[0][0])
        return _in_doubt(citation, Fault(Code.VERSION_UNCERTAIN, doubt))
    if any(wording.excerpt for wording in article.wordings):
        return _unverified(citation, _NO_ARTICLE)
    return _deleted_since_the_facts(citation, article, dates) or _absent(citation, law, article, source, dates.as_of)


def _deleted_since_the_facts(citation: StatuteCitation, article: Article, dates: Dates) -> AuthorityStatus | None:
    """It may rightly be cited for the fact that it governed."""
    last = next((each for each in reversed(article.wordings) if provision_in(each, citation)), None)
    fact = governing_fact(dates.facts, cited_text(last, citation)) if not dates.events else None
    then = article.on(fact.day) if fact else None
    if not (fact and then and (change := change_between(citation, article, fact.day, dates.as_of, fact))):
        return None
    status = _verified(citation, article, [then], article.printings(fact.day), fact.day)
    return replace(status, faults=(change,), remark=_EVENT_LAW.format(day=fact.day))


def _as_old_law(
    citation: StatuteCitation, old: OldLaw, law: Law, article: Article, source: LawSource, dates: Dates
) -> AuthorityStatus:
    """구법 names its version by the act that ended it. Where it names none, any version may be meant."""
    act = named_act(old, law)
    eve = act.promulgated - timedelta(days=1) if act else None
    if act and eve and law.covers(eve):
        named = [
            each for each in (article.before(act), *article.possible(eve)) if each and provision_in(each, citation)
        ]
        if named:
            day = max(named[0].since, min(eve, named[0].until or eve))
            # Another version's words under the name of old law are a slip of the label, and no misquotation.
            return replace(_verified(citation, article, named, article.wordings, day), remark=_OLD_LAW)
        if law.complete and not any(provision_in(each, citation) for each in article.wordings):
            return _absent(citation, law, article, source, eve)
    elif not (old.act_number or old.amended_on):
        known = [each for each in reversed(article.wordings) if provision_in(each, citation)]
        if known:
            fact = governing_fact(dates.facts, cited_text(known[0], citation))
            days = (*dates.events, *([fact.day] if fact else ()))
            ended = [each for each in known if each.until and each.until < dates.as_of]
            past = next((each for day in days for each in known if each.covers(day)), (ended or known)[0])
            status = _verified(citation, article, [past, *known], (), min(past.until or past.since, dates.as_of))
            return replace(status, remark=_OLD_LAW, sure=False)
    return _unverified(citation, _OLD_UNKNOWN)


def _verified(
    citation: StatuteCitation, article: Article, wordings: Sequence[Wording], variants: Sequence[Wording], day: date
) -> AuthorityStatus:
    meant = {wording.since: wording for wording in wordings}
    others = [each for each in reversed(article.wordings) if each.since not in meant and not each.deleted]
    also = {wording.since for wording in variants}
    return AuthorityStatus(
        authority=citation.authority,
        name=citation.provision,
        law=citation.law,
        status="verified",
        title=wordings[0].title or _subject(citation),
        in_force_on=day,
        passages=tuple(passage(wording, citation) for wording in meant.values()),
        variants=tuple(passage(wording, citation) for wording in others if wording.since in also),
        outdated=tuple(passage(wording, citation) for wording in others if wording.since not in also),
    )


def _subject(citation: StatuteCitation) -> str | None:
    """A decree with no articles has no titles, but its name says what it sets: `…의 법정이율에 관한 규정`."""
    named = _SUBJECT.search(citation.law) if citation.article == UNNUMBERED else None
    return named[1] if named else None


def _absent(citation: StatuteCitation, law: Law, article: Article, source: LawSource, day: date) -> AuthorityStatus:
    """Deleted, not yet enacted, or never there."""
    whole = source.article(law.name, UNNUMBERED)
    if citation.article != UNNUMBERED and whole and whole.on(day):
        return _unverified(citation, _NO_TEXT)
    if (then := article.on(day)) and _stands_unmarked(citation, then.body):
        return _unverified(citation, _UNMARKED)
    names = {"name": citation.provision, "authority": citation.authority, "law": law.name, "day": day}
    if having := [wording for wording in article.wordings if provision_in(wording, citation)]:
        nearest = next((wording for wording in reversed(having) if wording.since <= day), having[0])
        message = _NOT_YET if nearest.since > day else _WAS_IN_FORCE
        wording = message.format(**names, since=nearest.since, until=nearest.until)
        return _wrong(citation, Code.NOT_IN_FORCE, wording, nearest, cited_text(nearest, citation))
    if not article.wordings:
        last = max((heading.number for heading in source.headings(law.name, day)), key=article_order, default=None)
        beyond = last is not None and article_order(citation.article) > article_order(last)
        extent = _LAST_ARTICLE.format(last=article_label(last)) if last and beyond else ""
        return _wrong(citation, Code.ARTICLE_NOT_FOUND, _NO_SUCH_ARTICLE.format(**names, extent=extent))
    nearest = article.on(day) or article.wordings[-1]
    # The library may know a provision only as the word 삭제.
    found = nearest.body.find(citation.paragraph, citation.item, citation.subitem)
    if nearest.deleted or (found and found.deleted):
        return _wrong(citation, Code.NOT_IN_FORCE, _DELETED.format(**names))
    return _wrong(citation, Code.ARTICLE_NOT_FOUND, _NO_SUCH_PART.format(**names), nearest, nearest.body.full_text)


def _stands_unmarked(citation: StatuteCitation, body: Provision) -> bool:
    """Old Acts set their paragraphs out with no numbers, and their subitems as (가) inside an item's text."""
    if citation.paragraph and all(child.level != "paragraph" for child in body.children):
        return 1 < int(citation.paragraph) <= len(body.text.splitlines())
    item = body.find(citation.paragraph, citation.item) if citation.subitem else None
    return item is not None and f"({citation.subitem})" in item.full_text


def _wrong(
    citation: StatuteCitation, code: Code, message: Text, wording: Wording | None = None, text: str | None = None
) -> AuthorityStatus:
    label = text_label(wording.since, wording.until) if wording and text else None
    status = _in_doubt(citation, Fault(code, message, source_text=text, source_label=label))
    title = wording.title if wording else None
    return replace(status, status="wrong", title=title, missing=code is Code.ARTICLE_NOT_FOUND)


def _too_early(citation: StatuteCitation, law: Law, day: date) -> Fault:
    return Fault(Code.VERSION_UNCERTAIN, _TOO_EARLY.format(name=citation.authority, since=law.covered_from, day=day))


def _unverified(citation: StatuteCitation, reason: Text) -> AuthorityStatus:
    return replace(unverified(citation.authority, reason, law=citation.law), name=citation.provision)


def _in_doubt(citation: StatuteCitation, fault: Fault) -> AuthorityStatus:
    return AuthorityStatus(
        authority=citation.authority,
        name=citation.provision,
        law=citation.law,
        status="unverified",
        faults=(fault,),
    )
