"""The end of a batch: what needs attention, the counts, and where the summary is."""

from collections import Counter
from collections.abc import Sequence

from evaluator.core.types import Language, Text, joined
from evaluator.panel.result import JudgeStatus
from evaluator.reports.batch import BatchRow
from evaluator.reports.console import console, printable
from evaluator.reports.words import judge_line

_MOST_SHOWN = 20

_MORE = Text(ko="… 그 밖에 {count}건.", en="... and {count} more.")
_COUNTS = Text(
    ko="의견서: {counts}. 오류가 지적된 것 {faulty}건, Gold {gold}건.",
    en="Opinions: {counts}. With an error-level finding: {faulty}. Gold: {gold}.",
)
_COUNT = Text(ko="{status} {count}건", en="{count} {status}")
_STATUSES = {
    "FINALIZED": Text(ko="완료", en="FINALIZED"),
    "HELD": Text(ko="보류", en="HELD"),
    "INCOMPLETE": Text(ko="미완료", en="INCOMPLETE"),
    "ERROR": Text(ko="실패", en="ERROR"),
}
_RESUME = Text(ko="같은 명령을 다시 실행하면 이어집니다.", en="Run the same command again to resume.")
_SUMMARY_KEPT = Text(
    ko="새로 평가한 의견서가 없어, 이전 요약을 그대로 두었습니다.",
    en="No opinion was evaluated anew, so the earlier summary is kept as it is.",
)


def show_batch(rows: Sequence[BatchRow], judge: JudgeStatus, written: Sequence[str], language: Language) -> None:
    screen = console()
    troubled = sorted((row for row in rows if row.note), key=lambda row: row.error is None)
    for row in troubled[:_MOST_SHOWN]:
        line = f"{_STATUSES[row.status][language]}  {row.file}: {row.note_in(language)}"
        screen.print(printable(line), style="red" if row.error else "yellow", soft_wrap=True)
    if len(troubled) > _MOST_SHOWN:
        screen.print(_MORE.format(count=len(troubled) - _MOST_SHOWN)[language])
    statuses = Counter(row.status for row in rows).most_common()
    counts = joined(_COUNT.format(status=_STATUSES[status], count=count) for status, count in statuses)
    faulty, gold = sum(bool(row.errors) for row in rows), sum(bool(row.gold_scope) for row in rows)
    screen.print(_COUNTS.format(counts=counts, faulty=faulty, gold=gold)[language], style="bold")
    if any(row.score is not None for row in rows):
        screen.print(printable(judge_line(judge)[language]))
    if any(row.exit_status == 3 for row in rows):
        screen.print(_RESUME[language])
    for line in written or [_SUMMARY_KEPT[language]]:
        screen.print(printable(line), soft_wrap=True)
