"""`evaluator read`."""

from pathlib import Path

import click

from evaluator.cli import options
from evaluator.cli.output import print_error, print_json
from evaluator.core.errors import InputError


@click.command("read")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.PATH)
@options.as_json
def command(files: tuple[Path, ...], as_json: bool) -> None:
    """Show each paragraph that is read, with its locator.

    Takes .docx, .hwp, .hwpx, .pdf, .md and .txt. The exit status is 2 if a file cannot be read.
    """
    from evaluator.documents.reading import read

    status = 0
    for file in files:
        try:
            reading = read(file)
        except InputError as error:
            print_error(error, as_json=as_json, file=str(file))
            status = error.exit_status
            continue
        if as_json:
            print_json(reading)
        else:
            from evaluator.reports.terminal.read import show_reading

            show_reading(reading)
    click.get_current_context().exit(status)
