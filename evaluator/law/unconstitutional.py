"""Whether the Constitutional Court has struck a cited text. The statute books do not mark it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from evaluator.core.text import squeeze
from evaluator.core.types import Text
from evaluator.law.appeals import cite
from evaluator.law.citations.courts import CONSTITUTIONAL_COURT
from evaluator.law.citations.types import StatuteCitation
from evaluator.law.model import Article, Decision, Law, Wording, article_label, name_key
from evaluator.law.rulings import Strike, read_ruling
from evaluator.law.source import LawSource

_HELD = {
    "void": Text(
        ko="{what} {ruling} 결정으로 위헌 선언되었습니다.", en="{what} was held unconstitutional by {ruling}."
    ),
    "incompatible": Text(
        ko="{what} {ruling} 결정으로 헌법불합치가 선언되었습니다.",
        en="{what} was held incompatible with the Constitution (헌법불합치) by {ruling}.",
    ),
    "reading": Text(
        ko="{what} {ruling} 결정으로 일정한 해석·적용에 한하여 위헌 선언되었습니다(한정위헌).",
        en="{what} was held unconstitutional on one reading (한정위헌) by {ruling}.",
    ),
}
_ALL_OF = Text(ko="{name}:", en="{name}")
_PART_OF = Text(ko="{name} 중 일부:", en="Part of {name}")
_VOID = Text(ko="{day} 현재 효력이 없습니다.", en="It was void on {day}.")
_LAPSED = Text(
    ko="개정 시한({deadline})이 지나도록 개정되지 않아 효력을 잃었습니다.",
    en="It was not amended by the deadline, {deadline}, and so lapsed.",
)
_APPLIES = Text(ko="개정될 때까지{limit} 계속 적용됩니다.", en="It applies until it is amended{limit}.")
_SUSPENDED = Text(ko="개정될 때까지{limit} 적용이 중지됩니다.", en="It may not be applied until it is amended{limit}.")
_AWAITS = Text(ko="개정을 기다리고 있습니다{limit}.", en="It awaits amendment{limit}.")
_LIMIT = Text(ko="(시한 {deadline})", en=" (by {deadline} at the latest)")
_READ_THE_ORDER = Text(
    ko="인용한 취지가 그 범위에 드는지 주문을 확인하십시오.", en="Read the order to see whether it reaches your point."
)
_LATER = Text(ko="기준일 뒤의 결정입니다.", en="The ruling came after the reference date.")
_ANSWERED = Text(
    ko="그 뒤 같은 조가 개정되었으니({since}) 개선입법인지 확인하십시오.",
    en="The article has since been amended ({since}), which may be the answer to it.",
)
_UNKNOWN_TEXT = Text(
    ko="그 뒤 개정되었는지는 확인하지 못했습니다.", en="The library cannot tell whether it has been amended since."
)
ORDER_OF = Text(ko="{ruling} 결정의 주문", en="Order (주문) of {ruling}")
_NO_LETTERS = re.compile(r"\([\u3400-\u9fff\uf900-\ufaff]+\)|[\Wㆍ]")


@dataclass(frozen=True, slots=True)
class StrikeInEffect:
    """A ruling that bears on a cited text on one day."""

    strike: Strike
    message: Text
    void: bool
    """All that is cited was without effect on that day."""
    remote: bool
    """The ruling came after that day, or the legislature seems to have answered it elsewhere in the article."""

    @property
    def ruling(self) -> str:
        return _cited(self.strike)


def strikes_in_effect(
    citation: StatuteCitation, day: date, source: LawSource, text_of: date | None = None
) -> list[StrikeInEffect]:
    """The gravest first. `text_of` is the day whose text the citation means, where that is not `day`."""
    law = source.law(citation.law)
    article = source.article(law.name, citation.article) if law and not citation.addendum else None
    names = {name_key(name) for name in (citation.law, *((law.name, *law.former_names) if law else ()))}
    found: list[StrikeInEffect] = []
    for ruling in source.rulings_on(law.name if law else citation.law):
        for strike in _strikes_of(ruling, citation.article):
            if strike.law in names and _overlaps(strike, citation):
                found += _effect(strike, citation, law, article, day, text_of or day)
    distinct = {each.message.en: each for each in found}.values()
    return sorted(distinct, key=lambda each: (each.remote, not each.void))


def _strikes_of(ruling: Decision, article: str) -> tuple[Strike, ...]:
    """Most rulings on a law concern other articles, and need no reading."""
    text = ruling.section("전문")
    words = squeeze(text)
    if f"제{article.partition('의')[0]}조" in words or "내지" in words or not re.search(r"제\d+조", words):
        return read_ruling(text, ruling.number, ruling.decided).strikes
    return ()


def _units(provision: Strike | StatuteCitation) -> tuple[str | None, str | None, str | None]:
    return provision.paragraph, provision.item, provision.subitem


def _overlaps(strike: Strike, citation: StatuteCitation) -> bool:
    if strike.article and (strike.article, strike.addendum) != (citation.article, citation.addendum):
        return False
    if strike.addendum and strike.made_on != (citation.addendum_of and citation.addendum_of.amended_on):
        return False
    pairs = zip((*_units(strike), _sentence(strike.part)), (*_units(citation), _sentence(citation.part)), strict=True)
    return all(struck == cited for struck, cited in pairs if struck and cited)


def _sentence(part: str | None) -> str | None:
    return part and ("first" if part in ("본문", "전단", "전문") else "second")


def _effect(
    strike: Strike, citation: StatuteCitation, law: Law | None, article: Article | None, day: date, text_of: date
) -> Iterator[StrikeInEffect]:
    if strike.decided is None:
        return
    if law and article and strike.article:
        run = _struck_wordings(strike, strike.decided, citation, law, article)
        meant = next((wording for wording in run if wording.covers(text_of)), None)
        if meant is None or text_of >= _ends(strike, law):
            return
        answered = _answered_on(strike.decided, meant, text_of) if strike.kind == "incompatible" else None
        yield _described(strike, citation, day, _ANSWERED.format(since=answered) if answered else None)
    elif strike.addendum or not strike.article:
        # A law that fell whole is answered by being written anew.
        anew = law and any(act.rewrite and strike.decided < act.promulgated <= text_of for act in law.amendments)
        yield from () if anew else [_described(strike, citation, day)]
    elif law is None and strike.ended_on == (citation.old and citation.old.amended_on):
        yield _described(strike, citation, day, hedge=_UNKNOWN_TEXT)


def _answered_on(decided: date, wording: Wording, day: date) -> date | None:
    """When the article was amended after a ruling. Words that were enacted again unchanged show only in its notes."""
    if wording.since > decided and not wording.reprint:
        return wording.since
    return next((noted for noted in map(date.fromisoformat, wording.noted) if decided < noted <= day), None)


def _struck_wordings(
    strike: Strike, decided: date, citation: StatuteCitation, law: Law, article: Article
) -> list[Wording]:
    """The wording that the ruling judged, with those around it in which the struck words stand unchanged."""
    if strike.ended_on:
        judged = article.on(min(strike.ended_on, _ends(strike, law)) - timedelta(days=1))
    elif strike.old:
        made = (each for each in article.wordings if any(act.promulgated == strike.made_on for act in each.amendments))
        judged = next(made, None)
    else:
        judged = article.on(decided)
    units = [struck or cited for struck, cited in zip(_units(strike), _units(citation), strict=True)]
    if judged is None or not _words(judged, units):
        return []
    first = last = article.wordings.index(judged)
    while first > 0 and _goes_on(article.wordings[first - 1], article.wordings[first], units):
        first -= 1
    while last + 1 < len(article.wordings) and _goes_on(article.wordings[last], article.wordings[last + 1], units):
        last += 1
    return list(article.wordings[first : last + 1])


def _goes_on(earlier: Wording, later: Wording, units: list[str | None]) -> bool:
    if any(act.rewrite for act in later.amendments):
        return False
    return later.reprint or _words(earlier, units) == _words(later, units)


def _words(wording: Wording, units: list[str | None]) -> str:
    provision = wording.body.find(*units)
    return "" if provision is None or provision.deleted else _NO_LETTERS.sub("", provision.full_text)


def _ends(strike: Strike, law: Law) -> date:
    """The first day of the version after the struck one, where the order names it."""
    act = next((each for each in law.amendments if each.promulgated == strike.ended_on), None)
    return (act and act.effective) or strike.ended_on or date.max


def _described(
    strike: Strike, citation: StatuteCitation, day: date, answered: Text | None = None, hedge: Text | None = None
) -> StrikeInEffect:
    narrower = any(struck and not cited for struck, cited in zip(_units(strike), _units(citation), strict=True))
    whole = not (strike.partial or narrower or (strike.part and not citation.part))
    later = strike.decided is not None and strike.decided > day
    lapsed = strike.deadline is not None and strike.deadline < day
    void = whole and (strike.kind == "void" or lapsed) and not (later or answered or hedge)
    what = (_PART_OF if strike.partial and strike.kind != "reading" else _ALL_OF).format(name=_name(strike, citation))
    sentences = [_HELD[strike.kind].format(what=what, ruling=_cited(strike))]
    if aside := (_LATER if later else answered or hedge):
        sentences.append(aside)
    elif strike.kind == "incompatible":
        sentences.append(_LAPSED.format(deadline=strike.deadline) if lapsed else _meanwhile(strike))
    elif void:
        sentences.append(_VOID.format(day=day))
    sentences += [] if whole else [_READ_THE_ORDER]
    message = Text(ko=" ".join(each.ko for each in sentences), en=" ".join(each.en for each in sentences))
    return StrikeInEffect(strike, message, void, remote=later or answered is not None)


def _meanwhile(strike: Strike) -> Text:
    terms = {True: _APPLIES, False: _SUSPENDED, None: _AWAITS}[strike.applies_meanwhile]
    return terms.format(limit=_LIMIT.format(deadline=strike.deadline) if strike.deadline else "")


def _name(strike: Strike, citation: StatuteCitation) -> str:
    if not strike.article:
        return citation.law
    paragraph, item, subitem = _units(strike)
    units = (
        paragraph and f"제{paragraph}항",
        item and article_label(item).replace("조", "호"),
        subitem and f"{subitem}목",
    )
    return " ".join(filter(None, (citation.authority, *units, strike.part)))


def _cited(strike: Strike) -> str:
    return cite(CONSTITUTIONAL_COURT, strike.decided, strike.number)
