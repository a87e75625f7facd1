"""`evaluator report`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from evaluator.cli import options
from evaluator.cli.output import name_input, print_json

if TYPE_CHECKING:
    from evaluator.core.types import Language


@click.command("report")
@click.argument("run", type=options.PATH)
@options.language
@options.as_json
def command(run: Path, language: "Language | None", as_json: bool) -> None:
    """Write a run's reports again from its folder.

    They are report.html and, for a .docx opinion, a copy with comments. It needs no model and no library.
    """
    from evaluator.reports.console import printable
    from evaluator.runs.report import report

    name_input(run)
    reports = report(run, language=language)
    if as_json:
        print_json(reports)
    else:
        click.echo(printable("\n".join(reports.written)))
