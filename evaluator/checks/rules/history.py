"""How a cited provision has changed around the dates that matter."""

from collections.abc import Iterator

from evaluator.checks.findings import Code, Fault
from evaluator.checks.quotation import fold
from evaluator.checks.rules.standing import Dates, Passage
from evaluator.core.types import Text
from evaluator.law.citations.types import StatuteCitation
from evaluator.law.model import Article, Provision, Wording

_UNCERTAIN = Text(
    ko="{name}: {day} 당시 어느 문언이 시행 중이었는지 단정할 수 없습니다. 부칙의 시행일을 확인하십시오.",
    en="{name}: the library cannot tell which text was in force on {day}. Check the commencement in the 부칙.",
)
_CHANGED = Text(
    ko="{name}: 사건일({event})과 기준일({as_of}) 사이에 개정되었습니다({since} 시행). 어느 쪽이 적용되는지 확인하십시오.",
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


def passage(wording: Wording, citation: StatuteCitation) -> Passage:
    return Passage(_cited_text(wording, citation), wording.body.full_text, wording.since, wording.until)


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
    """Only a change to the very provision that is cited counts, and no change of spacing or punctuation."""
    if len(article.wordings) == 1 and not dates.events and article.wordings[0].until is None:
        return
    name, current = citation.provision, _cited_text(article.on(dates.as_of), citation)
    for day in (dates.as_of, *dates.events):
        texts = {fold(text): text for each in article.possible(day) for text in [_cited_text(each, citation)]}
        if len(texts) > 1:
            shown = "\n\n".join(filter(None, texts.values()))
            yield Fault(Code.VERSION_UNCERTAIN, _UNCERTAIN.format(name=name, day=day), source_text=shown)
    yield from _since_events(citation, article, dates, current)
    later = (each for each in article.wordings if each.since > dates.as_of)
    amended = next((each for each in later if fold(_cited_text(each, citation)) != fold(current)), None)
    if amended and current:
        text = _cited_text(amended, citation)
        wording = (_AMENDED if text else _DELETED).format(name=name, since=amended.since)
        yield Fault(Code.AMENDED_SINCE, wording, source_text=text or None)


def _since_events(citation: StatuteCitation, article: Article, dates: Dates, current: str) -> Iterator[Fault]:
    seen = {fold(current)}
    for event in sorted(dates.events):
        then = _cited_text(article.on(event), citation)
        if fold(then) in seen or (article.on(event) is None and not article.wordings[0].amendments):
            continue
        seen.add(fold(then))
        first, last = sorted((event, dates.as_of))
        between = [each for each in article.wordings if first < each.since <= last]
        before = fold(then if event == first else current)
        since = next((each.since for each in between if fold(_cited_text(each, citation)) != before), last)
        texts = [f"[{event}] {then or '—'}", f"[{dates.as_of}] {current or '—'}"]
        texts += dict.fromkeys(f"[부칙] {rule}" for each in between for rule in each.application)
        wording = _CHANGED.format(name=citation.provision, event=event, as_of=dates.as_of, since=since)
        yield Fault(Code.LAW_CHANGED, wording, source_text="\n".join(texts))
