"""How a cited provision has changed around the dates that matter."""

from collections.abc import Iterator
from datetime import date, timedelta

from evaluator.checks.findings import Code, Fault
from evaluator.checks.quotation import comparable_letters
from evaluator.checks.rules.status import CitedVersion, DatedFact, Dates, text_label
from evaluator.core.types import Text
from evaluator.law.citations.types import StatuteCitation
from evaluator.law.model import Article, Provision, Wording, article_label

_UNCERTAIN = Text(
    ko="{name}: {day} 당시 어느 문언이 시행 중이었는지 단정할 수 없습니다. 부칙의 시행일을 확인하십시오.",
    en="{name}: the library cannot tell which text was in force on {day}. Check the commencement in the 부칙.",
)
_CHANGED = Text(
    ko="{name}: 사건일({event})과 기준일({as_of}) 사이에 {how}되었습니다({since} 시행). "
    "어느 쪽이 적용되는지 확인하십시오.",
    en="{name} was {how} on {since}, between the event ({event}) and the reference date ({as_of}). "
    "Check which applies.",
)
_CHANGED_SINCE_A_FACT = Text(
    ko="{name}: 사실관계의 날짜({event}) 뒤에 {how}되었습니다({since} 시행). "
    "기준일({as_of})의 법과 당시의 법 중 어느 쪽이 적용되는지 확인하십시오.",
    en="{name} was {how} on {since}, after a date in the facts ({event}). "
    "Check whether the law of that day applies, or that of the reference date ({as_of}).",
)
_HOW_CHANGED = {
    (True, True): Text(ko="개정", en="changed"),
    (False, True): Text(ko="신설", en="added"),
    (True, False): Text(ko="삭제", en="deleted"),
}
_BOTH = Text(ko="사건 당시({event})와 기준일({as_of})의 문언", en="The texts on {event} and on {as_of}")
_BOTH_WITH_RULES = Text(
    ko="사건 당시({event})와 기준일({as_of})의 문언, 부칙의 적용례",
    en="The texts on {event} and on {as_of}, and the transitional rules (부칙)",
)
_POSSIBLE = Text(ko="{day} 당시 시행 중이었을 수 있는 문언", en="The texts that may have been in force on {day}")
_AMENDED = Text(
    ko="{name}: 기준일 이후 개정되었습니다({since} 시행).",
    en="{name} was amended after the reference date, with effect from {since}.",
)
_DELETED = Text(
    ko="{name}: 기준일 이후 삭제되었습니다({since} 시행).",
    en="{name} was deleted after the reference date, with effect from {since}.",
)
_OWN_NUMBER = len("제1조")
"""A clause of a 부칙 opens with a number of its own, which names no article of the law."""


def provision_in(wording: Wording | None, citation: StatuteCitation) -> Provision | None:
    """The cited provision, if this wording has it and has not deleted it."""
    found = wording.body.find(citation.paragraph, citation.item, citation.subitem) if wording else None
    if found is None or found.deleted or (citation.point and f"{citation.point})" not in found.full_text):
        return None
    return found


def passage(wording: Wording, citation: StatuteCitation) -> CitedVersion:
    return CitedVersion(cited_text(wording, citation), wording.body.full_text, wording.since, wording.until)


def cited_text(wording: Wording | None, citation: StatuteCitation) -> str:
    """An item is no sentence without the words that lead into it."""
    provision = provision_in(wording, citation)
    if wording is None or provision is None:
        return ""
    if provision.level in ("article", "paragraph"):
        return provision.full_text
    above = (each.text for each in wording.body.walk() if any(part is provision for part in each.walk()))
    leading = [text for text in above if text][:-1]
    return "\n".join([*leading, f"{provision.marker} {provision.full_text}"])


def changes(citation: StatuteCitation, article: Article, dates: Dates) -> Iterator[Fault]:
    """Only a change to the very provision that is cited counts, and no change of spacing, punctuation or printing."""
    name = citation.provision
    for day in (dates.as_of, *dates.events):
        if not article.sure_on(day, citation.paragraph, citation.item, citation.subitem):
            texts = dict.fromkeys(cited_text(each, citation) for each in article.possible(day))
            yield Fault(
                Code.VERSION_UNCERTAIN,
                _UNCERTAIN.format(name=name, day=day),
                source_text="\n\n".join(texts).strip(),
                source_label=_POSSIBLE.format(day=day),
            )
    yield from _since_events(citation, article, dates)
    if (amended := _next_change(citation, article, dates.as_of)) and provision_in(article.on(dates.as_of), citation):
        text = cited_text(amended, citation)
        wording = (_AMENDED if text else _DELETED).format(name=name, since=amended.since)
        yield Fault(
            Code.AMENDED_SINCE,
            wording,
            source_text=text or None,
            source_label=text_label(amended.since, amended.until) if text else None,
        )
    elif (last := article.wordings[-1].until) and last >= dates.as_of:
        yield Fault(Code.AMENDED_SINCE, _DELETED.format(name=name, since=last + timedelta(days=1)))


def _printings(citation: StatuteCitation, article: Article, day: date) -> set[str]:
    return {comparable_letters(cited_text(each, citation)) for each in article.printings(day)} or {""}


def _next_change(citation: StatuteCitation, article: Article, day: date) -> Wording | None:
    later = [each for each in article.wordings if each.since > day]
    same = _printings(citation, article, day) if later else set()
    for wording in later:
        text = comparable_letters(cited_text(wording, citation))
        if text not in same and not wording.reprint:
            return wording
        same.add(text)
    return None


def _since_events(citation: StatuteCitation, article: Article, dates: Dates) -> Iterator[Fault]:
    """One for each text that an event had."""
    firsts = {cited_text(article.on(event), citation): event for event in sorted(dates.events, reverse=True)}
    return filter(None, (change_between(citation, article, event, dates.as_of) for event in sorted(firsts.values())))


def change_between(
    citation: StatuteCitation, article: Article, event: date, as_of: date, fact: DatedFact | None = None
) -> Fault | None:
    """Both texts and the transitional rules, where the cited words differ between the two days."""
    first, last = sorted((event, as_of))
    then, now = (cited_text(article.on(day), citation) for day in (event, as_of))
    change = _next_change(citation, article, first)
    if change is None or change.since > last or comparable_letters(then) == comparable_letters(now):
        return None
    rules = [rule for each in article.wordings if change.since <= each.since <= last for rule in each.application]
    rules = [rule for rule in rules if article_label(citation.article) in rule[_OWN_NUMBER:]] or rules
    texts = [f"[{event}] {then or '—'}", f"[{as_of}] {now or '—'}", *(f"[부칙] {rule}" for rule in rules)]
    how = _HOW_CHANGED[bool(then), bool(now)] if event < as_of else _HOW_CHANGED[bool(now), bool(then)]
    wording = (_CHANGED_SINCE_A_FACT if fact else _CHANGED).format(
        name=citation.provision, event=event, as_of=as_of, since=change.since, how=how
    )
    return Fault(
        Code.LAW_CHANGED,
        wording,
        source_text="\n".join(dict.fromkeys(texts)),
        source_label=(_BOTH_WITH_RULES if len(texts) > 2 else _BOTH).format(event=event, as_of=as_of),
        related=(fact.span,) if fact and fact.span else (),
    )
