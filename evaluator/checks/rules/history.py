"""How a cited provision has changed around the dates that matter."""

from collections.abc import Iterator
from datetime import date, timedelta

from evaluator.checks.findings import Code, Fault
from evaluator.checks.quotation import comparable_letters
from evaluator.checks.rules.status import CitedVersion, Dates
from evaluator.core.types import Text
from evaluator.law.citations.types import StatuteCitation
from evaluator.law.model import Article, Provision, Wording

_UNCERTAIN = Text(
    ko="{name}: {day} 당시 어느 문언이 시행 중이었는지 단정할 수 없습니다. 부칙의 시행일을 확인하십시오.",
    en="{name}: the library cannot tell which text was in force on {day}. Check the commencement in the 부칙.",
)
_CHANGED = Text(
    ko="{name}: 사건일({event})과 기준일({as_of}) 사이에 개정되었습니다({since} 시행). "
    "어느 쪽이 적용되는지 확인하십시오.",
    en="{name} changed on {since}, between the event ({event}) and the reference date ({as_of}). Check which applies.",
)
_AMENDED = Text(
    ko="{name}: 기준일 이후 개정되었습니다({since} 시행).",
    en="{name} was amended after the reference date, with effect from {since}.",
)
_DELETED = Text(
    ko="{name}: 기준일 이후 삭제되었습니다({since} 시행).",
    en="{name} was deleted after the reference date, with effect from {since}.",
)


def provision_in(wording: Wording | None, citation: StatuteCitation) -> Provision | None:
    """The cited provision, if this wording has it and has not deleted it."""
    found = wording.body.find(citation.paragraph, citation.item, citation.subitem) if wording else None
    return None if found is None or found.deleted else found


def passage(wording: Wording, citation: StatuteCitation) -> CitedVersion:
    return CitedVersion(_cited_text(wording, citation), wording.body.full_text, wording.since, wording.until)


def _cited_text(wording: Wording | None, citation: StatuteCitation) -> str:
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
            texts = dict.fromkeys(_cited_text(each, citation) for each in article.possible(day))
            yield Fault(Code.VERSION_UNCERTAIN, _UNCERTAIN.format(name=name, day=day), None, "\n\n".join(texts).strip())
    yield from _since_events(citation, article, dates)
    if (amended := _next_change(citation, article, dates.as_of)) and provision_in(article.on(dates.as_of), citation):
        text = _cited_text(amended, citation)
        wording = (_AMENDED if text else _DELETED).format(name=name, since=amended.since)
        yield Fault(Code.AMENDED_SINCE, wording, source_text=text or None)
    elif (last := article.wordings[-1].until) and last >= dates.as_of:
        yield Fault(Code.AMENDED_SINCE, _DELETED.format(name=name, since=last + timedelta(days=1)))


def _printings(citation: StatuteCitation, article: Article, day: date) -> set[str]:
    return {comparable_letters(_cited_text(each, citation)) for each in article.printings(day)} or {""}


def _next_change(citation: StatuteCitation, article: Article, day: date) -> Wording | None:
    later = [each for each in article.wordings if each.since > day]
    same = _printings(citation, article, day) if later else set()
    for wording in later:
        text = comparable_letters(_cited_text(wording, citation))
        if text not in same and not wording.reprint:
            return wording
        same.add(text)
    return None


def _since_events(citation: StatuteCitation, article: Article, dates: Dates) -> Iterator[Fault]:
    seen: set[str] = set()
    for event in sorted(dates.events):
        first, last = sorted((event, dates.as_of))
        then, now = (_cited_text(article.on(day), citation) for day in (event, dates.as_of))
        change = _next_change(citation, article, first)
        if change is None or change.since > last or then in seen or comparable_letters(then) == comparable_letters(now):
            continue
        seen.add(then)
        rules = (rule for each in article.wordings if change.since <= each.since <= last for rule in each.application)
        texts = [f"[{event}] {then or '—'}", f"[{dates.as_of}] {now or '—'}", *(f"[부칙] {rule}" for rule in rules)]
        wording = _CHANGED.format(name=citation.provision, event=event, as_of=dates.as_of, since=change.since)
        yield Fault(Code.LAW_CHANGED, wording, source_text="\n".join(dict.fromkeys(texts)))
