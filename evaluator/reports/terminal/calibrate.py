"""The screen of `calibrate`: the headline tables. The page has the rest."""

from rich import box
from rich.table import Table
from rich.text import Text as Styled

from evaluator.reports.calibration.result import Calibration
from evaluator.reports.calibration.tables import counts, tables
from evaluator.reports.console import console, printable

_HEADLINES = 3


def show_calibration(result: Calibration) -> None:
    screen, language = console(), result.language
    screen.print(counts(result)[language], end="\n\n")
    for each in tables(result)[:_HEADLINES]:
        table = Table(each.title[language], box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, caption=" ")
        for head in each.heads:
            table.add_column(head[language], no_wrap=True)
        for row in each.rows:
            cells = (Styled.assemble(value and f"{value}\n", (rest, "dim")) for value, rest in row.cells(language))
            table.add_row(row.name[language], *cells)
        screen.print(table)
    for notice in result.notices:
        screen.print(printable(notice[language]), style="yellow")
    for path in result.written:
        screen.print(printable(path), soft_wrap=True)
