"""The oracle's verdicts on a terminal: each as it comes, then the totals."""

from collections import Counter
from collections.abc import Sequence

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from evaluator.core.records import BadLine
from evaluator.oracle.model import Correction, ForcedAnswer, Verdict, Violation
from evaluator.reports.console import console, printable

_STYLES = {"PASS": "green", "REPAIRED": "cyan", "REJECT": "bold red"}
_TOTALS = {"PASS": "passed", "REPAIRED": "repaired", "REJECT": "rejected", "BAD": "unreadable"}
_SHOWN = 8


class OracleScreen:
    def __init__(self) -> None:
        self._console = console()
        self._outcomes: Counter[str] = Counter()
        self._codes: Counter[str] = Counter()

    def show(self, result: Verdict | BadLine) -> None:
        """A bad line is only counted: its message goes to stderr."""
        if isinstance(result, BadLine):
            self._outcomes["BAD"] += 1
            return
        first = result.rejected[0] if isinstance(result, Correction) and result.rejected else result
        outcome = "REPAIRED" if result.passed and not first.passed else result.verdict
        self._outcomes[outcome] += 1
        self._codes.update({violation.code for violation in first.violations})
        overlap = f"  term overlap {result.term_overlap:.0%}"
        self._console.print(
            Text.assemble((f"{outcome:<9}", _STYLES[outcome]), printable(str(result.id)), (overlap, "dim"))
        )
        if not first.passed:
            self._details([*_faults(first.violations), *(_repair(result) if isinstance(result, Correction) else ())])

    def close(self) -> None:
        totals = ", ".join(f"{self._outcomes[key]:,} {word}" for key, word in _TOTALS.items() if self._outcomes[key])
        self._console.print(f"\n{totals}.", style="bold")
        if self._codes:
            self._console.print(
                ", ".join(f"{code} {count:,}" for code, count in sorted(self._codes.items())), style="dim"
            )

    def _details(self, rows: Sequence[tuple[str, str]]) -> None:
        table = Table.grid(padding=(0, 2))
        table.add_column(style="yellow", width=15, no_wrap=True)
        table.add_column(overflow="fold")
        for label, words in rows:
            table.add_row(label, Text(printable(words)))
        self._console.print(Padding(table, (0, 0, 0, 2), expand=False))


def _faults(violations: Sequence[Violation]) -> list[tuple[str, str]]:
    """The first few of each kind: an answer about something else lacks every term."""
    rows = []
    for code in dict.fromkeys(violation.code for violation in violations):
        messages = [violation.message for violation in violations if violation.code is code]
        rows += [(str(code), message) for message in messages[:_SHOWN]]
        if len(messages) > _SHOWN:
            rows.append(("", f"and {len(messages) - _SHOWN} more; --json lists them all"))
    return rows


def _repair(result: Correction) -> list[tuple[str, str]]:
    if isinstance(result.answer, ForcedAnswer):
        return [("Quotation", result.answer.legal_clause_exact_quote), ("Explanation", result.answer.explanation)]
    tries = len(result.rejected) - 1
    reason = f"None of {tries} new answers passed." if tries else "There is no intact source to answer from."
    return [("Not repaired", result.failure or reason)]
