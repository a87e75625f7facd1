"""`evaluator report`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from evaluator.cli import options
from evaluator.cli.output import name_input, print_json, print_kept

if TYPE_CHECKING:
    from evaluator.core.types import Language


@click.command("report")
@click.argument("run", type=options.PATH)
@options.waivers
@click.option("--out", type=options.PATH, help="Write them here. [default: into RUN]")
@options.language
@options.as_json
def command(run: Path, waivers: Path | None, out: Path | None, language: "Language | None", as_json: bool) -> None:
    """Write the reports of a run or a check again from its folder.

    They are report.html and a commented copy of the opinion. It needs no model and no library. --waivers take the place
    of those that the folder was made with.
    """
    from evaluator.reports.console import printable
    from evaluator.runs.report import report

    name_input(run)
    reports = report(run, language=language, waivers=waivers, out=out)
    if as_json:
        print_json(reports)
    else:
        click.echo(printable("\n".join(reports.written)))
    print_kept(reports.written)
