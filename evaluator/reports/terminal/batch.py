"""The end of a batch: what needs attention, the counts, and where the summary is."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from evaluator.panel.result import JudgeStatus
from evaluator.reports.batch import BatchRow
from evaluator.reports.console import console, printable
from evaluator.reports.words import standing_line

_MOST_SHOWN = 20


def show_batch(rows: Sequence[BatchRow], standing: JudgeStatus, written: Sequence[Path]) -> None:
    screen = console()
    troubled = sorted((row for row in rows if row.note), key=lambda row: row.error is None)
    for row in troubled[:_MOST_SHOWN]:
        screen.print(
            printable(f"{row.status}  {row.file}: {row.note}"), style="red" if row.error else "yellow", soft_wrap=True
        )
    if len(troubled) > _MOST_SHOWN:
        screen.print(f"... and {len(troubled) - _MOST_SHOWN} more in the summary.")
    counts = ", ".join(f"{count} {status}" for status, count in Counter(row.status for row in rows).most_common())
    faulty, gold = sum(bool(row.errors) for row in rows), sum(bool(row.gold_scope) for row in rows)
    screen.print(f"Opinions: {counts}. With an error-level finding: {faulty}. Gold: {gold}.", style="bold")
    if any(row.score is not None for row in rows):
        screen.print(printable(standing_line(standing).en))
    if any(row.exit_status == 3 for row in rows):
        screen.print("Run the same command again to resume.")
    for path in written:
        screen.print(printable(str(path)), soft_wrap=True)
