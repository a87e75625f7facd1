"""`library show`, `library status` and `library recheck`."""

from datetime import date
from pathlib import Path
from typing import Literal

from evaluator.core.errors import InputError
from evaluator.core.text import squeeze
from evaluator.core.types import Frozen, Text
from evaluator.law import notes
from evaluator.law.authority import Receipt, Recheck
from evaluator.law.citations.types import CaseCitation, Citation, StatuteCitation
from evaluator.law.library.format import VERSION, changing, library_path
from evaluator.law.library.reader import Library
from evaluator.law.model import Amendment, Decision, Law, Provision, Wording
from evaluator.law.names import typed_citation
from evaluator.law.receipts import decisions_cited, receipts_for, rechecks_for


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
    notes: tuple[Text, ...] = ()
    history: tuple[HistoryPeriod, ...] = ()
    suggestions: tuple[Decision, ...] = ()
    receipt: Receipt
    """Of the whole article or decision. Its hash is the one that a recheck records."""
    rechecks: tuple[Recheck, ...] = ()


class LawCoverage(Frozen):
    name: str
    former_names: tuple[str, ...]
    versions: int
    covered_from: date | None
    last_promulgated: date
    current_to: date | None
    repealed: date | None
    """Its last day in force."""
    complete: bool


class LibraryStatus(Frozen):
    library: str
    format: int
    laws: tuple[LawCoverage, ...]
    case_numbers: int
    decisions_with_text: int
    last_decided: date | None
    overruled: int
    rechecks: int


def show_authority(citation: str, *, as_of: date | None = None, library: str | Path | None = None) -> Shown:
    """A provision or decision as it stood on a day (today by default), with its history."""
    source, day = Library(library_path(library)), as_of or date.today()
    cited = _cited(citation, source)
    if isinstance(cited, CaseCitation):
        return _show_decision(cited, day, source)
    return _show_provision(cited, _old_law_day(cited, source) or day, source)


def library_status(*, library: str | Path | None = None) -> LibraryStatus:
    """What a library covers, and up to when."""
    source = Library(library_path(library))
    ((numbers, texts, last_decided, overruled, rechecks),) = source.rows(
        """SELECT (SELECT count(*) FROM (SELECT DISTINCT number, court FROM cases)), (SELECT count(*) FROM case_texts),
                  (SELECT nullif(max(decided), '') FROM cases), (SELECT count(DISTINCT number) FROM overrulings),
                  (SELECT count(*) FROM rechecks)"""
    )
    laws = source.decoded(Law.model_validate_json, "SELECT law FROM laws ORDER BY key")
    versions = source.decoded(int, "SELECT versions FROM laws ORDER BY key")
    return LibraryStatus(
        library=str(source.path),
        format=VERSION,
        laws=tuple(map(_coverage, laws, versions)),
        case_numbers=numbers,
        decisions_with_text=texts,
        last_decided=last_decided,
        overruled=overruled,
        rechecks=rechecks,
    )


def record_recheck(
    citation: str,
    *,
    source: str,
    checked_by: str,
    checked_on: date | None = None,
    as_of: date | None = None,
    sha256: str | None = None,
    library: str | Path | None = None,
) -> Recheck:
    """Record that a person compared the library's text, as in force on `as_of`, with `source` and found it the same."""
    if not (source.strip() and checked_by.strip()):
        raise InputError("BAD_RECHECK", "A recheck must say who checked, and against which source.")
    if checked_on and checked_on > date.today():
        raise InputError("BAD_RECHECK", f"A check cannot be dated {checked_on}, which is after today.")
    receipt = show_authority(citation, as_of=as_of, library=library).receipt
    if not receipt.text:
        raise InputError("NO_TEXT", f"{receipt.citation}: the library has no text to recheck. {receipt.notes[0].en}")
    if sha256 and sha256.strip().lower() != receipt.sha256:
        raise InputError("BAD_RECHECK", f"{receipt.citation}: the text on that date has another hash. Check --as-of.")
    recheck = Recheck(
        citation=receipt.citation,
        source=source.strip(),
        checked_by=checked_by.strip(),
        checked_on=checked_on or date.today(),
        sha256=receipt.sha256,
    )
    with changing(library_path(library)) as database:
        database.execute("INSERT OR IGNORE INTO rechecks VALUES (?, ?)", (recheck.citation, recheck.model_dump_json()))
    return recheck


def _cited(typed: str, source: Library) -> Citation:
    if (citation := typed_citation(typed, source)) is None:
        examples = "'민법 제390조' or '대법원 2009다24842'"
        raise InputError("NOT_A_CITATION", f"'{typed[:80]}' names no article or decision. Write it as {examples}.")
    return citation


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
    return Shown(
        citation=receipt.citation,
        as_of=day,
        status="verified" if receipt.verified else "unverified",
        title=receipt.title,
        text=receipt.text,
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
    return Shown(
        citation=citation.provision,
        as_of=day,
        status=status,
        title=receipt.title,
        text=stage.text if stage else "",
        notes=tuple(remarks),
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


def _coverage(law: Law, versions: int) -> LawCoverage:
    return LawCoverage(
        name=law.name,
        former_names=law.former_names,
        versions=versions,
        covered_from=law.covered_from,
        last_promulgated=law.amendments[-1].promulgated,
        current_to=law.current_to,
        repealed=law.periods[-1].until if law.periods else None,
        complete=law.complete,
    )
