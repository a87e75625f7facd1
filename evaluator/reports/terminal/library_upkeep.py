"""The screens of the commands that build and look after the library."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich import box
from rich.table import Table

from evaluator.core.types import Language, Text
from evaluator.law.authority import Recheck
from evaluator.law.library.commands import LawCoverage, LibraryStatus
from evaluator.law.library.migration import MIGRATED
from evaluator.reports.console import console, printable
from evaluator.reports.terminal.library import recheck_line

if TYPE_CHECKING:
    from evaluator.law.library.importer import ImportResult
    from evaluator.law.library.verify import LibraryVerification, PackResult

MOST_LAWS_LISTED = 100

_RESUMED = Text(ko="중단되었던 가져오기를 이어서 했습니다.", en="Resumed an import that was interrupted.")
_READ = Text(ko="읽은 파일: {count:,}개.", en="Files read: {count:,}.")
_BAD = Text(ko="잘못된 파일: {count:,}개.", en="Bad files: {count:,}.")
_PASSED_OVER = Text(
    ko="자료가 아니어서 건너뛴 파일: {count:,}개(--json에 이름과 이유가 나옵니다).",
    en="Passed over as no source: {count:,} (--json names them).",
)
_ADDED = Text(
    ko="법령 연혁 {versions:,}건, 판례 {decisions:,}건, 판례 목록 {index_rows:,}행을 추가했습니다.",
    en="Added {versions:,} versions of statutes, {decisions:,} decisions and {index_rows:,} index rows.",
)
_ALSO_ADDED = Text(
    ko="헌법재판소 결정 {rulings:,}건, 행정규칙의 별표·별지 {annexes:,}건을 추가했습니다.",
    en="Added {rulings:,} Constitutional Court rulings and {annexes:,} annexes of rules.",
)
_CHANGED = Text(ko="라이브러리: {path}", en="Library {path}")
_UNCHANGED = Text(ko="새 자료가 없습니다: {path}", en="Nothing new for {path}")
_FILE = Text(ko="{path} (형식 {format})", en="{path} (format {format})")
_COLUMNS = (
    Text(ko="법령", en="Law"),
    Text(ko="연혁", en="Versions"),
    Text(ko="수록 시작", en="Covered from"),
    Text(ko="최종 공포", en="Last act"),
    Text(ko="자료 기준일", en="Data to"),
)
_ENDED = Text(ko="{name} (폐지, 마지막 날 {day})", en="{name} (repealed, last day {day})")
_INCOMPLETE = Text(ko="* 빠진 연혁이 있습니다.", en="* Some of its versions are missing.")
_LIST_THEM = Text(ko="법령 목록은 --all로 볼 수 있습니다.", en="--all lists the laws.")
_LAWS = Text(ko="법령: {count:,}건, 연혁 {versions:,}건.", en="Laws: {count:,}, in {versions:,} versions.")
_RULES = Text(
    ko="행정규칙: {count:,}건, 연혁 {versions:,}건.", en="Administrative rules: {count:,}, in {versions:,} versions."
)
_DATA_TO = Text(ko="자료 기준일은 {day}입니다.", en="Data to {day}.")
_DECISIONS = Text(
    ko="사건번호: {numbers:,}건, 판례 원문 {count:,}건.", en="Case numbers: {numbers:,}, with {count:,} texts."
)
_RULINGS = Text(ko="헌법재판소 결정: {count:,}건.", en="Constitutional Court rulings: {count:,}.")
_NEWEST = Text(ko="가장 최근 것은 {day} 선고입니다.", en="The newest is of {day}.")
_MARKS = Text(
    ko="변경·폐기된 판례: {overruled:,}건. 사람이 한 재확인: {rechecks:,}건.",
    en="Marked as overruled: {overruled:,}. Persons' rechecks: {rechecks:,}.",
)
_RECORDED = Text(ko="{citation} 재확인을 기록했습니다: {recheck}", en="Recorded for {citation}: {recheck}")
_HOLDS_FOR = Text(ko="SHA-256이 {sha256}인 원문에만 유효합니다.", en="It holds for the text with SHA-256 {sha256}")
_PACKED = Text(ko="{path}에 묶었습니다({megabytes:,.1f} MB).", en="Packed into {path} ({megabytes:,.1f} MB).")
_SOUND = Text(ko="{path}: 손상된 곳이 없습니다.", en="{path}: no damage found.")
_DAMAGED = Text(
    ko="{path}: 손상되었습니다. 백업을 복원하거나, 원자료나 묶음을 새 파일로 가져오십시오.",
    en="{path}: damaged. Restore a backup, or import the sources or a pack into a new file.",
)


def print_import(result: "ImportResult", language: Language) -> None:
    counts = dict(result)
    _say(language, result.resumed and _RESUMED)
    _say(
        language,
        _READ.format(count=result.files),
        bool(result.problems) and _BAD.format(count=len(result.problems)),
        bool(result.passed_over) and _PASSED_OVER.format(count=len(result.passed_over)),
    )
    _say(language, result.changed and _ADDED.format(**counts))
    _say(language, bool(result.rulings or result.annexes) and _ALSO_ADDED.format(**counts))
    _say(language, (_CHANGED if result.changed else _UNCHANGED).format(path=result.library))
    _say(language, result.migrated and MIGRATED)


def print_status(status: LibraryStatus, language: Language, *, every_law: bool) -> None:
    _say(language, _FILE.format(path=status.library, format=status.format))
    listed = every_law or len(status.laws) <= MOST_LAWS_LISTED
    if status.laws and listed:
        console().print(_law_table(status.laws, language))
        _say(language, not all(law.complete for law in status.laws) and _INCOMPLETE)
    coverage = status.coverage
    for total, administrative, day in ((_LAWS, False, coverage.statutes), (_RULES, True, coverage.rules)):
        versions = [law.versions for law in status.laws if law.administrative == administrative]
        _say(
            language, total.format(count=len(versions), versions=sum(versions)), bool(day) and _DATA_TO.format(day=day)
        )
    decisions = _DECISIONS.format(numbers=status.case_numbers, count=status.decisions_with_text)
    for total, day in ((decisions, coverage.decisions), (_RULINGS.format(count=status.rulings), coverage.rulings)):
        _say(language, total, bool(day) and _NEWEST.format(day=day))
    _say(language, _MARKS.format(overruled=status.overruled, rechecks=status.rechecks))
    _say(language, *status.notes, not listed and _LIST_THEM)


def print_recheck(recheck: Recheck, language: Language) -> None:
    _say(language, _RECORDED.format(citation=recheck.citation, recheck=recheck_line(recheck)))
    _say(language, _HOLDS_FOR.format(sha256=recheck.sha256))


def print_pack(result: "PackResult", language: Language) -> None:
    _say(language, _PACKED.format(path=result.pack, megabytes=result.bytes / 1e6))
    console().print(f"SHA-256: {result.sha256}", soft_wrap=True)


def print_verification(result: "LibraryVerification", language: Language) -> None:
    for damage in result.damage:
        console().print(printable(damage), style="red", soft_wrap=True)
    _say(language, (_SOUND if result.ok else _DAMAGED).format(path=result.library))


def _say(language: Language, *sentences: Text | bool) -> None:
    """One line of those sentences that apply, or none."""
    if line := " ".join(sentence[language] for sentence in sentences if isinstance(sentence, Text)):
        console().print(printable(line), soft_wrap=True)


def _law_table(laws: Sequence[LawCoverage], language: Language) -> Table:
    table = Table(*(column[language] for column in _COLUMNS), box=box.SIMPLE_HEAD, pad_edge=False)
    table.columns[0].overflow, table.columns[1].justify = "fold", "right"
    for law in laws:
        name = _ENDED.format(name=law.name, day=law.repealed)[language] if law.repealed else law.name
        days = (law.covered_from, law.last_promulgated, law.current_to)
        table.add_row(
            printable(name), f"{'' if law.complete else '*'}{law.versions}", *(str(day or "-") for day in days)
        )
    return table
