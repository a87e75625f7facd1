"""`library show`, `library search`, `library status` and `library recheck`."""

from datetime import date
from pathlib import Path
from typing import Literal

from evaluator.core.errors import InputError
from evaluator.core.text import squeeze
from evaluator.core.types import Frozen, Text
from evaluator.law import notes
from evaluator.law.authority import Receipt, Recheck
from evaluator.law.citations.courts import CONSTITUTIONAL_COURT
from evaluator.law.citations.types import CaseCitation, Citation, StatuteCitation
from evaluator.law.library.format import VERSION, library_path
from evaluator.law.library.migration import MIGRATED
from evaluator.law.library.reader import Library
from evaluator.law.model import Amendment, Decision, Law, LibraryCoverage, Provision, SearchHit, Wording
from evaluator.law.names import typed_citation
from evaluator.law.receipts import decisions_cited, receipts_for, rechecks_for

LONGEST_QUERY = 10_000

_BAD_QUERY = Text(
    ko="검색어는 1자 이상 {limit:,}자 이하로 적어 주십시오.", en="A query must have 1 to {limit:,} characters."
)
_NO_SUCH_LAW = Text(ko="라이브러리에 '{law}'이(가) 없습니다.", en="The library has no law named '{law}'.")
_WHO_AND_WHERE = Text(
    ko="재확인에는 확인한 사람과 대조한 출처를 적어야 합니다.",
    en="A recheck must say who checked, and against which source.",
)
_AFTER_TODAY = Text(
    ko="확인일 {day}이(가) 오늘보다 뒤입니다.", en="A check cannot be dated {day}, which is after today."
)
_NO_TEXT = Text(
    ko="{citation}: 라이브러리에 재확인할 원문이 없습니다. {why}",
    en="{citation}: the library has no text to recheck. {why}",
)
_OTHER_HASH = Text(
    ko="{citation}: 그 날짜의 원문은 해시가 다릅니다. --as-of를 확인하십시오.",
    en="{citation}: the text on that date has another hash. Check --as-of.",
)
_NO_CITATION = Text(
    ko="'{typed}'은(는) 조문이나 판례가 아닙니다. '민법 제390조'나 '대법원 2009다24842'처럼 적어 주십시오.",
    en="'{typed}' names no article or decision. Write it as '민법 제390조' or '대법원 2009다24842'.",
)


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


class SearchResult(Frozen):
    query: str
    as_of: date
    hits: tuple[SearchHit, ...]
    """The best first."""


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
    administrative: bool


class LibraryStatus(Frozen):
    library: str
    format: int
    laws: tuple[LawCoverage, ...]
    case_numbers: int
    decisions_with_text: int
    last_decided: date | None
    rulings: int
    coverage: LibraryCoverage
    overruled: int
    rechecks: int
    notes: tuple[Text, ...]


def show_authority(citation: str, *, as_of: date | None = None, library: str | Path | None = None) -> Shown:
    """A provision or decision as it stood on a day (today by default), with its history."""
    source, day = Library(library_path(library)), as_of or date.today()
    cited = _cited(citation, source)
    if isinstance(cited, CaseCitation):
        return _show_decision(cited, day, source)
    return _show_provision(cited, _old_law_day(cited, source) or day, source)


def search_library(
    query: str,
    *,
    as_of: date | None = None,
    top: int = 10,
    kind: Literal["statute", "case"] | None = None,
    law: str | None = None,
    library: str | Path | None = None,
) -> SearchResult:
    """The articles in force on a day (today by default), and the decisions made by then, that best match any text."""
    from evaluator.law.library.search import search

    source, day = Library(library_path(library)), as_of or date.today()
    if not query.strip() or len(query) > LONGEST_QUERY:
        raise InputError("BAD_QUERY", _BAD_QUERY.format(limit=LONGEST_QUERY))
    # As in a citation, so that a short name will do.
    if law and isinstance(cited := typed_citation(f"{law} 제1조", source), StatuteCitation):
        law = cited.law
    if law and not source.law(law):
        raise InputError("LAW_NOT_FOUND", _NO_SUCH_LAW.format(law=law[:80]))
    return SearchResult(query=query, as_of=day, hits=search(source, query, day, kind=kind, law=law, top=top))


def library_status(*, library: str | Path | None = None) -> LibraryStatus:
    """What a library covers, and up to when."""
    source = Library(library_path(library))
    ((numbers, decisions, rulings, overruled, rechecks),) = source.rows(
        """WITH texts AS (SELECT DISTINCT court, numbers, decided FROM decisions WHERE depth = 2)
           SELECT (SELECT count(*) FROM (SELECT DISTINCT number, court FROM numbers JOIN decisions ON id = decision)),
                  (SELECT count(*) FROM texts WHERE court != ?1), (SELECT count(*) FROM texts WHERE court = ?1),
                  (SELECT count(DISTINCT target) FROM links JOIN decisions ON id = decision WHERE kind = 'overruled'),
                  (SELECT count(*) FROM rechecks)""",
        CONSTITUTIONAL_COURT,
    )
    versions = source.rows("SELECT key, versions FROM laws ORDER BY key")
    coverage = source.coverage()
    return LibraryStatus(
        library=str(source.path),
        format=VERSION,
        laws=tuple(_coverage(source.law_by_key(key), count) for key, count in versions),
        case_numbers=numbers,
        decisions_with_text=decisions,
        last_decided=coverage.decisions,
        rulings=rulings,
        coverage=coverage,
        overruled=overruled,
        rechecks=rechecks,
        notes=(MIGRATED,) if source.value("SELECT 1 FROM about WHERE name = 'migrated from'") else (),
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
        raise InputError("BAD_RECHECK", _WHO_AND_WHERE)
    if checked_on and checked_on > date.today():
        raise InputError("BAD_RECHECK", _AFTER_TODAY.format(day=checked_on))
    receipt = show_authority(citation, as_of=as_of, library=library).receipt
    if not receipt.text:
        raise InputError("NO_TEXT", _NO_TEXT.format(citation=receipt.citation, why=receipt.notes[0]))
    if sha256 and sha256.strip().lower() != receipt.sha256:
        raise InputError("BAD_RECHECK", _OTHER_HASH.format(citation=receipt.citation))
    recheck = Recheck(
        citation=receipt.citation,
        source=source.strip(),
        checked_by=checked_by.strip(),
        checked_on=checked_on or date.today(),
        sha256=receipt.sha256,
    )
    from evaluator.law.library.importer import add_recheck

    add_recheck(recheck, library_path(library))
    return recheck


def _cited(typed: str, source: Library) -> Citation:
    if (citation := typed_citation(typed, source)) is None:
        raise InputError("NOT_A_CITATION", _NO_CITATION.format(typed=typed[:80]))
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
        administrative=law.administrative,
    )
