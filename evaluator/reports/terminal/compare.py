"""Two drafts on a terminal: the outcomes side by side, then the findings and the checks that changed."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.padding import Padding
from rich.table import Table
from rich.text import Text as Styled

from evaluator.checks.findings import KINDS, SEVERITY_NAMES, Finding, Severity
from evaluator.core.types import Language, Text
from evaluator.reports.comparison import Comparison, DraftSummary, MovedCheck
from evaluator.reports.console import console, printable
from evaluator.reports.words import judge_line

_COLUMNS = (Text(ko="", en=""), Text(ko="이전", en="Before"), Text(ko="이후", en="After"), Text(ko="변동", en="Change"))
_RUN = Text(ko="실행", en="Run")
_OPINION = Text(ko="의견서", en="Opinion")
_DATE = Text(ko="기준일", en="Reference date")
_INSPECTION = Text(ko="인용 검사", en="Inspection gate")
_INPUT = Text(ko="입력 자료", en="Input gate")
_SCORE = Text(ko="점수", en="Score")
_FIXED = Text(ko="해소된 지적 사항 {count}건", en="Findings fixed: {count}")
_REMAINING = Text(ko="남은 지적 사항 {count}건", en="Findings that remain: {count}")
_NEW = Text(ko="새 지적 사항 {count}건", en="New findings: {count}")
_MOVED = Text(ko="달라진 채점 항목 {count}개", en="Checks that moved: {count}")
_WAIVED = Text(ko="면제", en="waived")
_STATES = {
    True: Text(ko="충족", en="met"),
    False: Text(ko="감점", en="lost"),
    None: Text(ko="해당 없음", en="not asked"),
}


def show_comparison(comparison: Comparison) -> None:
    screen, language = console(), comparison.language
    screen.print(_outcomes(comparison.before, comparison.after, language))
    scored = [each for each in (comparison.before, comparison.after) if each.score is not None]
    doubts = [judge_line(each.judge) for each in scored if each.judge and not (each.judge.live and each.judge.proven)]
    for caveat in dict.fromkeys((*doubts, *(warning.wording for warning in comparison.warnings))):
        screen.print(printable(f"! {caveat[language]}"), style="yellow")
    sections = [
        (_FIXED, "green", comparison.fixed, _findings(comparison.fixed, language)),
        (_REMAINING, "yellow", comparison.remaining, _findings(comparison.remaining, language)),
        (_NEW, "red", comparison.new, _findings(comparison.new, language)),
    ]
    for heading, style, entries, table in sections:
        screen.print(f"\n{heading.format(count=len(entries))[language]}", style=f"bold {style if entries else ''}")
        screen.print(Padding(table, (0, 0, 0, 2), expand=False))
    if len(scored) == 2:
        screen.print(f"\n{_MOVED.format(count=len(comparison.moved_checks))[language]}", style="bold")
        screen.print(Padding(_checks(comparison.moved_checks, language), (0, 0, 0, 2), expand=False))


def _outcomes(before: DraftSummary, after: DraftSummary, language: Language) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in _COLUMNS:
        table.add_column(column[language], overflow="fold")
    for name, was, now in _rows(before, after, language):
        figures = [f"{each:g}" if isinstance(each, float) else str(each or "–") for each in (was, now)]
        change = _change(now - was) if isinstance(was, float) and isinstance(now, float) else ""
        table.add_row(printable(name), *map(printable, figures), change)
    return table


def _rows(before: DraftSummary, after: DraftSummary, language: Language) -> Iterator[tuple[str, object, object]]:
    yield _RUN[language], before.run, after.run
    yield _OPINION[language], before.file, after.file
    yield _DATE[language], before.reference_date, after.reference_date
    yield _INSPECTION[language], before.inspection_gate, after.inspection_gate
    if not (before.finalization or after.finalization):
        return
    yield _INPUT[language], before.input_gate, after.input_gate
    was, now = (
        each.finalization and each.finalization.pilot_status if each.score is None else each.score
        for each in (before, after)
    )
    yield _SCORE[language], was, now
    for axis, title in {axis.id: axis.title for axis in (*before.axis_weights, *after.axis_weights)}.items():
        if axis in before.axes or axis in after.axes:
            yield f"  {title[language]}", before.axes.get(axis), after.axes.get(axis)
    yield "Gold", before.gold and before.gold[language], after.gold and after.gold[language]


def _findings(findings: Sequence[Finding], language: Language) -> Table:
    table = _grid()
    for each in sorted(findings, key=lambda each: (bool(each.waived), list(Severity).index(each.severity))):
        about = Styled.assemble(
            (KINDS[each.code].name[language], "bold"),
            (printable(f"  {each.locator}  {each.code}"), "dim"),
            printable(f"\n{each.message}"),
        )
        table.add_row((_WAIVED if each.waived else SEVERITY_NAMES[each.severity])[language], about)
    return table


def _checks(moved: Sequence[MovedCheck], language: Language) -> Table:
    table = _grid()
    for each in sorted(moved, key=lambda each: each.points):
        title = each.title[language] + (f": {each.subject}" if each.subject else "")
        states = f"  {_STATES[each.before][language]} → {_STATES[each.after][language]}"
        table.add_row(_change(each.points), Styled.assemble(printable(title), (states, "dim")))
    return table


def _grid() -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    return table


def _change(points: float) -> Styled:
    points = round(points, 2)
    return Styled(f"{points:+g}" if points else "", "green" if points > 0 else "red")
