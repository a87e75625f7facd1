"""What `library show` says of one authority on one day."""

from datetime import date
from typing import Literal

from evaluator.core.errors import InputError
from evaluator.core.files import sha256
from evaluator.core.text import squeeze
from evaluator.core.types import Frozen, Text
from evaluator.law import notes
from evaluator.law.appeals import quashing_note, quashings_of
from evaluator.law.authority import Receipt, Recheck
from evaluator.law.citations.parser import find_references
from evaluator.law.citations.types import AnnexCitation, CaseCitation, StatuteCitation
from evaluator.law.endings import ending_of
from evaluator.law.library.reader import Library
from evaluator.law.model import UNNUMBERED, Amendment, Decision, Provision, Wording, article_label
from evaluator.law.names import typed_citation
from evaluator.law.receipts import decisions_cited, receipts_for, rechecks_for
from evaluator.law.source import has_no_articles
from evaluator.law.unconstitutional import ORDER_OF, strikes_in_effect

_NO_CITATION = Text(
    ko="'{typed}'은(는) 조문이나 판례가 아닙니다. '민법 제390조'나 '대법원 2009다24842'처럼 적어 주십시오.",
    en="'{typed}' names no article or decision. Write it as '민법 제390조' or '대법원 2009다24842'.",
)
_NO_SUCH_ANNEX = Text(
    ko="그 날짜의 법령에는 이 별표·별지가 없습니다.", en="The law had no such 별표 or 별지 on that date."
)
_TITLE_ONLY = Text(
    ko="자료에 제목만 있어 내용은 확인하지 못했습니다.",
    en="The source lists its title alone, so its content is unchecked.",
)
_RULE = Text(
    ko="{day}부터 시행된 판이 라이브러리에 있는 행정규칙입니다. 조문을 적지 않았거나 자료에 본문이 없어 내용은 "
    "확인하지 못했습니다.",
    en="The library has this rule from {day} on. No article is named, or its source has no text, so its content is "
    "unchecked.",
)
_ORDER = Text(ko="{label}: {order}", en="{label}: {order}")


class HistoryPeriod(Frozen):
    """One stretch of a provision's history."""

    since: date
    until: date | None
    title: str | None
    text: str
    sure: bool
    reprint: bool
    amendments: tuple[Amendment, ...]
    application: tuple[str, ...]


class Shown(Frozen):
    citation: str
    """Down to the unit that was asked for: `민법 제393조 제2항`."""
    as_of: date
    status: Literal["verified", "not_in_force", "not_found", "unverified"]
    title: str | None = None
    text: str = ""
    warnings: tuple[Text, ...] = ()
    """What courts have done to it: a ruling with its 주문, an overruling, a quashing. To be read before the text."""
    notes: tuple[Text, ...] = ()
    rulings_to: date | None = None
    """The day up to which the library has the Constitutional Court's rulings."""
    history: tuple[HistoryPeriod, ...] = ()
    suggestions: tuple[Decision, ...] = ()
    receipt: Receipt
    """Of the whole article or decision. Its hash is the one that a recheck records."""
    rechecks: tuple[Recheck, ...] = ()


def look_up(typed: str, day: date, source: Library) -> Shown:
    name = typed.removesuffix(article_label(UNNUMBERED)).strip("「」 ")
    law = source.law(name)
    if law and has_no_articles(law, source):
        return _show_provision(StatuteCitation(law=law.name, article=UNNUMBERED), day, source)
    others = find_references([typed], source.law_names(typed))
    if annex := next((each for each in others if isinstance(each, AnnexCitation)), None):
        return _show_annex(annex, day, source)
    citation = None if law else typed_citation(typed, source)
    if isinstance(citation, CaseCitation):
        return _show_decision(citation, day, source)
    if citation:
        return _show_provision(citation, _old_law_day(citation, source) or day, source)
    if ending := ending_of(name, day, source):
        return _without_text(name, day, "not_in_force" if ending.sure else "unverified", ending.message)
    if law and law.administrative:
        return _without_text(law.name, day, "unverified", _RULE.format(day=law.covered_from))
    if others and not law:
        return _without_text(others[0].authority, day, "unverified", notes.NOT_IN_LIBRARY)
    raise InputError("NOT_A_CITATION", _NO_CITATION.format(typed=typed[:80]))


def _without_text(name: str, day: date, status: str, why: Text) -> Shown:
    receipt = Receipt(id="", citation=name, origin="none", notes=(why,), marker="NOT_VERIFIED")
    return Shown(citation=name, as_of=day, status=status, notes=(why,), receipt=receipt)


def _old_law_day(citation: StatuteCitation, source: Library) -> date | None:
    """The last day of the version that `구 민법(… 법률 제10429호로 개정되기 전의 것)` names."""
    law, article = source.law(citation.law), source.article(citation.law, citation.article)
    act = law.amendment(citation.old.act_number or "") if law and citation.old else None
    wording = article.before(act) if article and act else None
    return (wording.until or act.promulgated) if wording and act else None


def _show_decision(citation: CaseCitation, day: date, source: Library) -> Shown:
    found = decisions_cited(citation, source)
    (receipt,) = receipts_for([citation.authority], day, source)
    misdated = citation.decided and receipt.in_force_from and all(d.decided != citation.decided for d in found)
    quashings = quashings_of(found[0].court if found else citation.court, citation.number, citation.decided, source)
    overrulings = (
        notes.OVERRULED.format(by=f"{later.court} {later.number}", day=later.decided or "?", mark=later.mark)
        for decision in found[:1]
        for later in decision.overruled
    )
    return Shown(
        citation=receipt.citation,
        as_of=day,
        status="verified" if receipt.verified else "unverified",
        title=receipt.title,
        text=receipt.text,
        warnings=(*overrulings, *map(quashing_note, quashings)),
        notes=(*([notes.OTHER_DAY.format(day=receipt.in_force_from)] if misdated else []), *receipt.notes),
        suggestions=()
        if receipt.origin == "library"
        else source.decisions(citation.number) or source.similar_decisions(citation.number, citation.decided),
        receipt=receipt,
        rechecks=rechecks_for(receipt, source),
    )


def _show_provision(citation: StatuteCitation, day: date, source: Library) -> Shown:
    (receipt,) = receipts_for([citation.authority], day, source)
    address = (citation.paragraph, citation.item, citation.subitem)
    article = None if citation.addendum else source.article(citation.law, citation.article)
    history: list[HistoryPeriod] = []
    for wording in article.wordings if article else ():
        if provision := (wording.body if wording.deleted and history else wording.body.find(*address)):
            _extend(history, wording, provision, sure=bool(article and article.sure_on(wording.since, *address)))
    stage = next((stage for stage in history if stage.since <= day <= (stage.until or day)), None)
    remarks = [note for note in receipt.notes if note != notes.UNCERTAIN]
    status = "verified"
    if receipt.origin == "none" or (stage and not stage.sure):
        status, remarks = "unverified", list(receipt.notes)
    elif stage is None or stage.text == "삭제":
        status = "not_in_force" if history else "not_found"
        remarks = [notes.NOT_IN_FORCE if history else notes.NO_SUCH_PROVISION] if receipt.text else remarks
    strikes = strikes_in_effect(citation, day, source) if stage else []
    if any(each.void for each in strikes):
        status = "not_in_force"
    orders = (
        (each.message, _ORDER.format(label=ORDER_OF.format(ruling=each.ruling), order=each.strike.order))
        for each in strikes
    )
    return Shown(
        citation=citation.provision,
        as_of=day,
        status=status,
        title=receipt.title,
        text=stage.text if stage else "",
        warnings=tuple(dict.fromkeys(line for lines in orders for line in lines)),
        notes=tuple(remarks),
        rulings_to=source.coverage().rulings,
        history=tuple(history),
        receipt=receipt,
        rechecks=rechecks_for(receipt, source),
    )


def _extend(history: list[HistoryPeriod], wording: Wording, provision: Provision, *, sure: bool) -> None:
    """An amendment to another part of the article is no stage of this provision's history."""
    last = history[-1] if history else None
    unbroken = last and last.until and (wording.since - last.until).days == 1
    if last and unbroken and (squeeze(last.text), last.sure) == (squeeze(provision.full_text), sure):
        history[-1] = last.model_copy(
            update={"until": wording.until, "title": wording.title, "text": provision.full_text}
        )
    else:
        kept = wording.model_dump(include={"since", "until", "title", "reprint", "amendments", "application"})
        history.append(HistoryPeriod(text=provision.full_text, sure=sure, **kept))


def _show_annex(citation: AnnexCitation, day: date, source: Library) -> Shown:
    law, annex = source.law(citation.law), source.annex(citation.law, citation.kind, citation.number, day)
    if annex and not annex.deleted:
        status, remarks = ("verified", ()) if annex.text else ("unverified", (_TITLE_ONLY,))
    elif law and not law.administrative and source.annexes(law.name, day):
        once = any(
            (each.kind, each.number) == (citation.kind, citation.number) for each in source.annexes(law.name, None)
        )
        status, remarks = "not_in_force" if once else "not_found", (_NO_SUCH_ANNEX,)
    else:
        status, remarks = "unverified", (notes.NOT_IN_LIBRARY,)
    title, text = (annex.title or None, annex.text) if annex else (None, "")
    receipt = Receipt(
        id="",
        citation=citation.authority,
        title=title,
        text=text,
        sha256=text and sha256(text),
        source=law and law.name,
        origin="library" if annex else "none",
        verified=status == "verified",
        notes=remarks,
    )
    return Shown(
        citation=receipt.citation,
        as_of=day,
        status=status,
        title=title,
        text=text,
        notes=remarks,
        receipt=receipt,
        rechecks=rechecks_for(receipt, source),
    )
