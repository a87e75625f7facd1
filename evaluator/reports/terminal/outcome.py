"""The screen of `outcome`: every record beside the run, then what has not changed."""

from rich.console import Console
from rich.table import Table

from evaluator.core.types import Language, Text
from evaluator.panel.follow_ups import HELD, PARTS, FollowUps, OutcomeValidation
from evaluator.reports.console import console, printable

_NONE = Text(
    ko="기록이 없습니다. --template으로 적을 파일을 만드십시오.",
    en="Nothing is recorded. --template drafts the file to fill in.",
)
_UNCHANGED = Text(
    ko="당시의 평가는 그대로입니다: 점수 {score}, Gold {gold}.",
    en="The ex-ante result stands: score {score}, Gold {gold}.",
)
_REPORT = Text(
    ko='보고서에도 실으려면: evaluator report "{run}"', en='To show this in the report too: evaluator report "{run}"'
)
_STYLES = {"yes": "green", "no": "red", "partly": "yellow", "untested": "dim"}


def show_follow_ups(recorded: FollowUps, language: Language) -> None:
    screen, ex_ante = console(), recorded.ex_ante
    for record in recorded.records:
        signed = ", ".join(filter(None, (record.recorded_by, str(record.recorded_on))))
        screen.print(printable(f"{record.kind}  ({signed})"), style="bold")
        if isinstance(record, OutcomeValidation):
            _show_outcome(screen, record, language)
        else:
            screen.print(printable(record.condition))
        screen.print()
    score = "–" if ex_ante.score is None else f"{ex_ante.score:g}"
    screen.print(printable(_UNCHANGED.format(score=score, gold=ex_ante.gold_scope or "–")[language]))
    screen.print(printable((_REPORT.format(run=recorded.run) if recorded.records else _NONE)[language]), soft_wrap=True)


def _show_outcome(screen: Console, record: OutcomeValidation, language: Language) -> None:
    screen.print(printable(f"{record.source}, {record.decided_on}" + (f": {record.summary}" if record.summary else "")))
    for part, heading in PARTS.items():
        table = Table.grid(padding=(0, 2), pad_edge=True)
        table.add_column(no_wrap=True, min_width=13)
        for each in getattr(record, part):
            text = each.text + (f" — {each.note}" if each.note else "")
            table.add_row(HELD[each.held][language], printable(text), style=_STYLES[each.held])
        if table.row_count:
            screen.print(heading[language])
            screen.print(table)
