"""What the reader must know of the check's own limits."""

from collections.abc import Iterator, Sequence
from datetime import date

from evaluator.checks.result import CheckedAnnex, CheckedCitation, CheckedLaw, CheckedStatute
from evaluator.core.types import Text
from evaluator.law.model import Law, LibraryCoverage
from evaluator.law.source import LawSource

_NO_LIBRARY = Text(
    ko="법령·판례 라이브러리가 없어 미확인 인용은 원문과 대조하지 못했습니다. "
    "이 프로그램을 관리하는 분이 `evaluator library update` 또는 `evaluator library import`로 설치할 수 있습니다.",
    en="There is no authority library, so unverified citations were not compared with the law. "
    "Whoever looks after this installation can add one with `evaluator library update` or `evaluator library import`.",
)
_ONLY_SUPPLIED = Text(
    ko="법령·판례 라이브러리 없이, 사건 파일이 제공한 원문과 대조하였습니다.",
    en="There is no authority library. Citations were compared with the texts that the case supplies.",
)
_CURRENT = Text(ko="법령 자료는 {day}까지 반영되어 있습니다.", en="The library's statutes are current to {day}.")
_STALE = Text(
    ko="법령 자료는 기준일보다 {days}일 앞선 {day}까지만 반영되어 있습니다. 그 뒤의 개정은 확인하지 못했습니다.",
    en="The library's statutes stop on {day}, {days} days before the reference date. No later change is known.",
)
_NO_STATUTES = Text(ko="라이브러리에 법령이 없습니다.", en="The library has no statutes.")
_RULES = Text(
    ko="행정규칙 자료는 {day}까지 반영되어 있고, 과거 연혁은 대부분 없습니다.",
    en="The library's administrative rules are current to {day}, and it has few of their past versions.",
)
_DECISIONS = Text(
    ko="판례 자료는 {day} 선고분까지입니다. 그 뒤의 판결이나 공간되지 않은 판결에 의한 파기·변경은 알 수 없습니다.",
    en="The library's decisions run to {day}. A later or unpublished one may have quashed or overruled what is cited.",
)
_NO_DECISIONS = Text(
    ko="라이브러리에 판례가 없어 파기·변경 여부는 확인하지 못했습니다.",
    en="The library has no decisions, so none is known to be quashed or overruled.",
)
_RULINGS = Text(
    ko="헌법재판소의 위헌·헌법불합치 결정은 {day} 선고분까지 확인하였습니다.",
    en="Rulings of unconstitutionality were checked up to {day}.",
)
_FEW_RULINGS = Text(
    ko="라이브러리에 있는 헌법재판소 결정은 {count}건({day}까지)뿐입니다. 그 밖의 위헌 결정은 확인하지 못했습니다.",
    en="The library has only {count} rulings of the Constitutional Court, up to {day}. "
    "Other rulings of unconstitutionality were not checked.",
)
_NO_RULINGS = Text(
    ko="라이브러리에 헌법재판소 결정이 없어 위헌·헌법불합치 결정 여부는 확인하지 않았습니다.",
    en="Rulings of unconstitutionality were not checked: the library has none.",
)
_ALL_RULINGS = 30_000
"""The Court has published more than this many. A library with fewer holds only a selection."""


def law_current_to(source: LawSource, citations: Sequence[CheckedCitation]) -> date | None:
    """The date of the oldest data among the statutes that are cited."""
    statutes = (law for law in _laws(source, citations) if not law.administrative)
    return min((law.current_to for law in statutes if law.current_to), default=None)


def notices(source: LawSource, citations: Sequence[CheckedCitation], as_of: date) -> Iterator[Text]:
    """Up to when statutes, decisions and rulings are covered, or that the library has none."""
    if source.is_empty():
        unverified = sum(each.status == "unverified" for each in citations)
        yield _ONLY_SUPPLIED if citations and not unverified else _NO_LIBRARY
        yield _NO_RULINGS
        return
    coverage = source.coverage()
    if day := law_current_to(source, citations) or coverage.statutes:
        yield _STALE.format(day=day, days=(as_of - day).days) if day < as_of else _CURRENT.format(day=day)
    else:
        yield _NO_STATUTES
    if coverage.rules and any(law.administrative for law in _laws(source, citations)):
        yield _RULES.format(day=coverage.rules)
    yield _DECISIONS.format(day=coverage.decisions) if coverage.decisions else _NO_DECISIONS
    yield _of_rulings(coverage)


def _of_rulings(coverage: LibraryCoverage) -> Text:
    if coverage.rulings is None:
        return _NO_RULINGS
    notice = _RULINGS if coverage.ruling_count >= _ALL_RULINGS else _FEW_RULINGS
    return notice.format(day=coverage.rulings, count=coverage.ruling_count)


def _laws(source: LawSource, citations: Sequence[CheckedCitation]) -> list[Law]:
    names = dict.fromkeys(
        each.law for each in citations if isinstance(each, CheckedStatute | CheckedAnnex | CheckedLaw)
    )
    return [law for name in names if (law := source.law(name))]
