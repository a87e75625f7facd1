"""`library show`, `library search`, `library status` and `library recheck`."""

from datetime import date
from pathlib import Path
from typing import Literal

from evaluator.core.errors import InputError
from evaluator.core.types import Frozen, Text
from evaluator.law.authority import Recheck
from evaluator.law.citations.courts import CONSTITUTIONAL_COURT
from evaluator.law.citations.types import StatuteCitation
from evaluator.law.library.format import VERSION, library_path
from evaluator.law.library.migration import MIGRATED
from evaluator.law.library.reader import Library
from evaluator.law.library.shown import Shown, look_up
from evaluator.law.model import Law, LibraryCoverage, SearchHit
from evaluator.law.names import typed_citation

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
    return look_up(citation, as_of or date.today(), Library(library_path(library)))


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
