"""The screens of `evaluator library`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text as Styled

from evaluator.core.types import Language, Text
from evaluator.law.authority import Recheck
from evaluator.law.library.commands import HistoryPeriod, LawCoverage, LibraryStatus, Shown
from evaluator.reports.console import console, printable, progress_bars

if TYPE_CHECKING:
    from evaluator.law.library.importer import ImportResult

_STATUS = {
    "verified": (Text(ko="확인됨", en="verified"), "green"),
    "not_in_force": (Text(ko="시행 중 아님", en="not in force"), "red"),
    "not_found": (Text(ko="없는 조문", en="not found"), "red"),
    "unverified": (Text(ko="확인 못함", en="unverified"), "yellow"),
}
_AS_OF = Text(ko="기준일 {day}", en="as of {day}")
_DECIDED = Text(ko="선고일", en="Decided")
_SOURCE = Text(ko="출처", en="Source")
_RECHECK = Text(ko="재확인", en="Recheck")
_COPY = Text(ko="별도로 입수한 사본과 일치: {source}", en="a separate copy agrees: {source}")
_SUGGESTION = Text(ko="비슷한 사건", en="Similar")
_HISTORY = Text(ko="연혁", en="History")
_ACT = Text(ko="제{number}호({day} 공포)", en="No. {number} of {day}")
_REWRITE = Text(ko="전부개정", en="rewritten")
_REPRINT = Text(ko="개정이 아닌 표기 차이로 보임", en="likely only a reprint")
_UNSURE = Text(ko="시행 여부 불확실", en="uncertain")
_SHOWN_ABOVE = Text(ko="◀ 기준일", en="◀ shown above")
_UNCONSTITUTIONAL = Text(
    ko="위헌 결정 여부는 확인하지 않았습니다.", en="Rulings of unconstitutionality were not checked."
)


@contextmanager
def import_progress() -> Iterator[Callable[[str, int, int], None]]:
    with progress_bars() as bars:
        tasks = {}

        def advance(stage: str, done: int, total: int) -> None:
            name = stage.partition(" (")[0]
            if name not in tasks:
                tasks[name] = bars.add_task(stage, total=total)
            bars.update(tasks[name], description=stage, completed=done)

        yield advance


def print_import(result: "ImportResult") -> None:
    screen = console()
    screen.print(
        f"Files read: {result.files:,}." + (f" Bad files: {len(result.problems):,}." if result.problems else "")
    )
    if result.changed:
        statutes = f"{result.versions:,} versions of statutes"
        screen.print(f"Added {statutes}, {result.decisions:,} decisions and {result.index_rows:,} index rows.")
    outcome = "Library" if result.changed else "Nothing new for"
    screen.print(printable(f"{outcome} {result.library}"), soft_wrap=True)


def print_shown(shown: Shown, language: Language) -> None:
    screen = console()
    word, colour = _STATUS[shown.status]
    name = printable(f"{shown.citation} ({shown.title})" if shown.title else shown.citation)
    as_of = _AS_OF.format(day=shown.as_of)[language]
    screen.print(Styled.assemble((name, "bold"), f"  {as_of}  ", (word[language], colour)))
    if shown.text:
        screen.print(Padding(printable(shown.text), (1, 0, 1, 2), expand=False))
    for note in shown.notes:
        screen.print(printable(note[language]), style="yellow")
    for label, value in _particulars(shown, language):
        screen.print(Styled.assemble((f"{label}: ", "dim"), printable(value)), soft_wrap=True)
    if shown.history:
        screen.print(f"\n{_HISTORY[language]}", style="bold")
        for stage in reversed(shown.history):
            _print_stage(screen, stage, shown, language)
        screen.print(f"\n{_UNCONSTITUTIONAL[language]}", style="dim")


def print_status(status: LibraryStatus) -> None:
    screen = console()
    screen.print(printable(f"{status.library} (format {status.format})"), soft_wrap=True)
    table = Table("Law", "Versions", "Covered from", "Last act", "Data to", box=box.SIMPLE_HEAD, pad_edge=False)
    table.columns[0].overflow, table.columns[1].justify = "fold", "right"
    for law in status.laws:
        days = (law.covered_from, law.last_promulgated, law.current_to)
        versions = f"{'' if law.complete else '*'}{law.versions}"
        table.add_row(printable(_law_name(law)), versions, *(str(day or "-") for day in days))
    if status.laws:
        screen.print(table)
    if not all(law.complete for law in status.laws):
        screen.print("* Some of its versions are missing.")
    screen.print(f"Laws: {len(status.laws):,}, in {sum(law.versions for law in status.laws):,} versions.")
    newest = f" The newest is of {status.last_decided}." if status.last_decided else ""
    screen.print(f"Case numbers: {status.case_numbers:,}, with {status.decisions_with_text:,} texts.{newest}")
    screen.print(f"Marked as overruled: {status.overruled:,}. Persons' rechecks: {status.rechecks:,}.")


def print_recheck(recheck: Recheck) -> None:
    screen = console()
    screen.print(printable(f"Recorded for {recheck.citation}: {_person(recheck)}"))
    screen.print(f"It holds for the text with SHA-256 {recheck.sha256}", soft_wrap=True)


def _law_name(law: LawCoverage) -> str:
    return f"{law.name} (repealed, last day {law.repealed})" if law.repealed else law.name


def _person(recheck: Recheck) -> str:
    return f"{recheck.checked_by}, {recheck.checked_on}, {recheck.source}"


def _particulars(shown: Shown, language: Language) -> Iterator[tuple[str, str]]:
    receipt = shown.receipt
    if receipt.kind == "decision" and receipt.in_force_from:
        yield _DECIDED[language], str(receipt.in_force_from)
    if shown.text and receipt.text:
        yield _SOURCE[language], receipt.source or ""
        yield "SHA-256", receipt.sha256
    for recheck in shown.rechecks if shown.text else ():
        copy = _COPY.format(source=recheck.source)[language]
        yield _RECHECK[language], copy if recheck.kind == "copy" else _person(recheck)
    for other in shown.suggestions:
        yield (
            _SUGGESTION[language],
            " ".join(str(p) for p in (other.court, other.decided, other.number, other.name) if p),
        )


def _print_stage(screen: Console, stage: HistoryPeriod, shown: Shown, language: Language) -> None:
    current = stage.since <= shown.as_of <= (stage.until or shown.as_of)
    words = [_ACT.format(number=act.number, day=act.promulgated) for act in stage.amendments]
    words += [_REWRITE] if any(act.rewrite for act in stage.amendments) else []
    words += [_REPRINT] if stage.reprint else []
    words += ([] if stage.sure else [_UNSURE]) + ([_SHOWN_ABOVE] if current else [])
    days = f"{stage.since} ~ {stage.until or ''!s:10}"
    screen.print(Styled.assemble((days, "cyan"), "  ", "  ".join(word[language] for word in words)))
    if not current or not shown.text:
        title = f"({stage.title}) " if stage.title and stage.title != shown.title else ""
        screen.print(Padding(printable(title + stage.text), (0, 0, 0, 2), expand=False))
    for clause in stage.application if current else ():
        screen.print(Padding(printable(f"부칙 {clause}"), (0, 0, 0, 2), expand=False))
