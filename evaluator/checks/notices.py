"""What the reader must know of the check's own limits."""

from collections.abc import Iterator, Sequence
from datetime import date

from evaluator.checks.result import CheckedCitation, CheckedStatute
from evaluator.core.types import Text
from evaluator.law.source import LawSource

_NO_LIBRARY = Text(
    ko="법령·판례 라이브러리가 없어 미확인 인용은 원문과 대조하지 못했습니다. "
    "github.com/legalize-kr에서 legalize-kr과 precedent-kr을 내려받아 "
    "`evaluator library import 폴더`를 실행하거나, --library로 파일을 지정하십시오.",
    en="There is no authority library, so unverified citations were not compared with the law. "
    "Download legalize-kr and precedent-kr from github.com/legalize-kr and run "
    "`evaluator library import FOLDER`, or name a file with --library.",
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
_CONSTITUTION = Text(
    ko="헌법재판소의 위헌·헌법불합치 결정 여부는 확인하지 않았습니다.",
    en="Rulings of unconstitutionality were not checked.",
)


def law_current_to(source: LawSource, citations: Sequence[CheckedCitation]) -> date | None:
    """The date of the oldest data among the laws that are cited."""
    laws = map(source.law, dict.fromkeys(each.law for each in citations if isinstance(each, CheckedStatute)))
    return min((law.current_to for law in laws if law and law.current_to), default=None)


def notices(source: LawSource, citations: Sequence[CheckedCitation], as_of: date) -> Iterator[Text]:
    if source.is_empty():
        unverified = sum(each.status == "unverified" for each in citations)
        yield _ONLY_SUPPLIED if citations and not unverified else _NO_LIBRARY
    if day := law_current_to(source, citations):
        yield _STALE.format(day=day, days=(as_of - day).days) if day < as_of else _CURRENT.format(day=day)
    yield _CONSTITUTION
