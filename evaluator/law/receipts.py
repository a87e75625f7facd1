"""Receipts: each authority's text as in force on the reference date, and the second looks that it has had."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from evaluator.core.files import sha256
from evaluator.core.text import squeeze
from evaluator.core.types import Text
from evaluator.law import notes
from evaluator.law.appeals import quashing_note, quashings_of
from evaluator.law.authority import Receipt, Recheck, SuppliedAuthority
from evaluator.law.citations.courts import same_court
from evaluator.law.citations.types import CaseCitation, Citation, StatuteCitation
from evaluator.law.endings import ending_of
from evaluator.law.model import Article, Decision, Law
from evaluator.law.names import authority_name, typed_citation
from evaluator.law.source import LawSource
from evaluator.law.supplied import is_beyond_library, supplied_article, with_supplied
from evaluator.law.unconstitutional import strikes_in_effect

__all__ = ["authority_name", "decisions_cited", "receipts_for", "rechecks_for", "with_supplied"]

# What a provision may leave to lesser law, and what the library would call that law.
_DEFERRALS = (
    (re.compile("대통령령"), "대통령령", "시행령"),
    (re.compile("총리령|부령"), "총리령·부령", "시행규칙"),
    (re.compile("대법원규칙"), "대법원규칙", "규칙"),
)
_ANNEX = re.compile(r"별표\s?(?P<number>\d*(?:의\d+)?)")


def receipts_for(
    names: Sequence[str], on: date, source: LawSource, supplied: Sequence[SuppliedAuthority] = ()
) -> tuple[Receipt, ...]:
    """One for each name, in order. `source` is the library itself, without `with_supplied`."""
    offered: dict[str, list[SuppliedAuthority]] = {}
    for authority in supplied:
        offered.setdefault(authority_name(authority.citation, source), []).append(authority)
    receipts: dict[str, Receipt] = {}
    stems: Counter[str] = Counter()
    for name in dict.fromkeys(authority_name(name, source) for name in names):
        citation = typed_citation(name, source)
        receipt = _receipt(name, citation, on, source, offered.get(name, []))
        stem = _stem(name, citation)
        stems[stem] += 1
        unique = stem if stems[stem] == 1 else f"{stem}.{stems[stem]}"
        receipts[name] = receipt.model_copy(update={"id": f"AUTH-{unique}-HIST-{on:%Y%m%d}"})
    return tuple(receipts[authority_name(name, source)] for name in names)


def rechecks_for(receipt: Receipt, source: LawSource) -> tuple[Recheck, ...]:
    """Persons' checks of this very text, then the other copies in the library that agree with it."""
    persons = [recheck for recheck in source.rechecks(receipt.citation) if recheck.sha256 == receipt.sha256]
    citation, day = typed_citation(receipt.citation, source), receipt.in_force_from
    if not (receipt.origin == "library" and receipt.verified and day and isinstance(citation, StatuteCitation)):
        return tuple(persons)
    copies = source.copies(citation.law, citation.article, day)
    agreeing = [Recheck(citation=receipt.citation, source=copy, kind="copy", sha256=receipt.sha256) for copy in copies]
    return (*persons, *agreeing)


def decisions_cited(citation: CaseCitation, source: LawSource) -> list[Decision]:
    """A lower court's number is unique only within that court. The likeliest comes first."""
    found = [d for d in source.decisions(citation.number) if same_court(citation.court or d.court, d.court)]
    return sorted(found, key=lambda d: (bool(citation.decided) and d.decided != citation.decided, not d.sections))


def _stem(name: str, citation: Citation | None) -> str:
    if isinstance(citation, StatuteCitation):
        return citation.article.replace("의", "-")
    return citation.number if citation else "-".join(re.findall(r"[A-Z]{2,}|\d+", name)[:4]) or "CLAUSE"


def _receipt(
    name: str, citation: Citation | None, on: date, source: LawSource, offered: Sequence[SuppliedAuthority]
) -> Receipt:
    own = _library_receipt(name, citation, on, source)
    if not offered:
        return own
    current = [authority for authority in offered if _covers(authority, on)]
    denied = isinstance(citation, StatuteCitation) and not all(is_beyond_library(citation, a, source) for a in offered)
    if own.origin == "library" and (own.text or denied):
        differs = any(not _agrees(authority, own, source) for authority in current or offered)
        return own.model_copy(update={"notes": (*own.notes, notes.SUPPLIED_DIFFERS)}) if differs and own.text else own
    return _supplied_receipt(own, citation, on, source, current or offered[:1])


def _library_receipt(name: str, citation: Citation | None, on: date, source: LawSource) -> Receipt:
    if citation is None:
        return _unverified(name, "clause", notes.NOT_SUPPLIED)
    if isinstance(citation, CaseCitation):
        return _decision_receipt(citation, on, source)
    return _statute_receipt(citation, on, source)


def _statute_receipt(citation: StatuteCitation, on: date, source: LawSource) -> Receipt:
    name, law = citation.authority, source.law(citation.law)
    if not citation.addendum and (ending := ending_of(citation.law, on, source)):
        return _unverified(name, "statute", ending.message).model_copy(update={"origin": "library"})
    if law is None or citation.addendum:
        return _unverified(name, "statute", notes.ADDENDUM if citation.addendum else notes.NOT_IN_LIBRARY)
    if not law.covers(on):
        return _unverified(name, "statute", notes.BEFORE_COVERAGE.format(day=law.covered_from or "?"))
    article = source.article(law.name, citation.article)
    wording = article.on(on) if article else None
    if wording is None or wording.deleted:
        absent = _unverified(name, "statute", _why_absent(article, on), *_age(law, on))
        return absent.model_copy(update={"origin": "library"})
    text = wording.body.full_text
    doubts = () if wording.sure else (notes.UNCERTAIN,)
    fates, dead = _fate(citation, on, source)
    sound = wording.sure and not dead
    return Receipt(
        id="",
        citation=name,
        title=wording.title,
        text=text,
        sha256=sha256(text),
        source=wording.source,
        origin="library",
        verified=sound,
        in_force_from=wording.since,
        in_force_until=wording.until,
        notes=(*fates, *doubts, *_deferrals(text, law.name, on, source), *_age(law, on)),
        marker=None if sound else "NOT_VERIFIED",
    )


def _whole_article(citation: StatuteCitation) -> StatuteCitation:
    return StatuteCitation(law=citation.law, article=citation.article, addendum=citation.addendum)


def _why_absent(article: Article | None, on: date) -> Text:
    if article is None:
        return notes.NO_SUCH_ARTICLE
    if deleted := article.on(on):
        return notes.DELETED.format(day=deleted.since)
    first = article.wordings[0].since
    return notes.NOT_YET.format(day=first) if on < first else notes.NOT_IN_FORCE


def _decision_receipt(citation: CaseCitation, on: date, source: LawSource) -> Receipt:
    found = decisions_cited(citation, source)
    if not found or (citation.court is None and len({decision.court for decision in found}) > 1):
        return _unverified(citation.authority, "decision", notes.WHICH_COURT if found else notes.NOT_IN_LIBRARY)
    decision = found[0]
    doubts = [] if decision.sections else [notes.INDEX_ONLY]
    if decision.decided and decision.decided > on:
        doubts.append(notes.DECIDED_LATER.format(day=decision.decided))
    fates, dead = _fate(citation, on, source)
    return Receipt(
        id="",
        citation=citation.authority,
        kind="decision",
        title=decision.name,
        text=decision.text,
        sha256=decision.text and sha256(decision.text),
        source=decision.source,
        origin="library",
        verified=not (doubts or dead),
        in_force_from=decision.decided,
        notes=(*fates, *doubts),
        marker="NOT_VERIFIED" if doubts or dead else None,
    )


def _supplied_receipt(
    own: Receipt, citation: Citation | None, on: date, source: LawSource, parts: Sequence[SuppliedAuthority]
) -> Receipt:
    """Several parts are the paragraphs of one article, or else its versions, of which the newest is in force."""
    newest = {_tidy(part.citation): part for part in sorted(parts, key=lambda part: part.in_force_from or date.min)}
    parts = list(newest.values())
    text = "\n".join(unicodedata.normalize("NFC", part.text).strip() for part in parts)
    starts = [part.in_force_from or _decided(part, source) or own.in_force_from for part in parts]
    since = max(filter(None, starts)) if all(starts) else None
    until = min(filter(None, (part.in_force_until for part in parts)), default=None)
    doubts = [] if text else [notes.NOT_SUPPLIED]
    doubts += [] if all((part.source or "").strip() for part in parts) else [notes.NO_SOURCE]
    if since is None or not since <= on <= (until or on):
        doubts.append(notes.OTHER_DATES if since else notes.NO_DATES)
    fates, dead = _fate(citation, on, source) if citation else ([], False)
    others = _deferrals(text, citation.law, on, source) if isinstance(citation, StatuteCitation) else ()
    return Receipt(
        id="",
        citation=own.citation,
        kind=own.kind,
        title=parts[0].title or own.title,
        text=text,
        sha256=sha256(text),
        source="; ".join(dict.fromkeys(part.source for part in parts if part.source)) or None,
        origin="supplied",
        verified=not (doubts or dead),
        in_force_from=since,
        in_force_until=until,
        notes=(*fates, *doubts, *others),
        marker="NOT_VERIFIED" if doubts or dead else None,
    )


def _unverified(name: str, kind: str, *why: Text) -> Receipt:
    return Receipt(id="", citation=name, kind=kind, origin="none", notes=why, marker="NOT_VERIFIED")


def _tidy(text: str) -> str:
    return squeeze(unicodedata.normalize("NFC", text))


def _covers(authority: SuppliedAuthority, on: date) -> bool:
    return (authority.in_force_from or on) <= on <= (authority.in_force_until or on)


def _decided(authority: SuppliedAuthority, source: LawSource) -> date | None:
    citation = typed_citation(authority.citation, source)
    return citation.decided if isinstance(citation, CaseCitation) else None


def _agrees(authority: SuppliedAuthority, receipt: Receipt, source: LawSource) -> bool:
    """An excerpt agrees too, whatever its spacing and markers."""
    citation = typed_citation(authority.citation, source)
    passages = authority.text.split("\n")
    if isinstance(citation, StatuteCitation):
        passages = [part.text for part in supplied_article(citation, authority).body.walk()]
    whole = _tidy(receipt.text)
    return all(_tidy(passage) in whole for passage in passages)


def _deferrals(text: str, law: str, on: date, source: LawSource) -> Iterator[Text]:
    for pattern, kind, suffix in _DEFERRALS:
        if pattern.search(text) and not law.endswith(suffix):
            lesser = source.law(f"{law.removesuffix('시행령')} {suffix}")
            if lesser is None or not lesser.covers(on):
                yield notes.DEFERS.format(what=kind)
    if annex := _ANNEX.search(text):
        held = source.annex(law, "별표", annex["number"], on)
        yield from () if held and held.text else [notes.DEFERS.format(what=annex[0].strip())]


def _age(law: Law, on: date) -> tuple[Text, ...]:
    return (notes.DATA_AGE.format(day=law.current_to),) if law.current_to and on > law.current_to else ()


def _fate(citation: Citation, on: date, source: LawSource) -> tuple[list[Text], bool]:
    """What courts have since done with an authority, and whether nothing of it was left on that day."""
    if isinstance(citation, StatuteCitation):
        strikes = strikes_in_effect(_whole_article(citation), on, source)
        return [each.message for each in strikes], any(each.void for each in strikes)
    known = decisions_cited(citation, source)[:1]
    quashings = quashings_of(known[0].court if known else citation.court, citation.number, citation.decided, source)
    dead = any(not each.partial and (each.decided or on) <= on for each in quashings)
    return [*map(quashing_note, quashings), *(note for each in known for note in _overrulings(each))], dead


def _overrulings(decision: Decision) -> Iterator[Text]:
    for later in decision.overruled:
        yield notes.OVERRULED.format(by=f"{later.court} {later.number}", day=later.decided or "?", mark=later.mark)
