"""`evaluator init`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from evaluator.cli import options
from evaluator.cli.output import name_input, print_json

if TYPE_CHECKING:
    from evaluator.core.types import Language


@click.command("init")
@click.argument("file", type=options.PATH)
@click.option("--out", type=options.PATH, help="A .yaml file or a folder. [default: case.yaml beside the opinion]")
@options.language
@options.as_json
def command(file: Path, out: Path | None, language: "Language | None", as_json: bool) -> None:
    """Draft a case.yaml from an opinion.

    The draft takes the opinion's own question, facts, date and citations, and marks what a person must confirm.
    An existing file is never replaced.
    """
    from evaluator.panel.draft import init_case
    from evaluator.reports.terminal.init import show_draft

    name_input(file)
    draft = init_case(file, out=out, language=language)
    if as_json:
        print_json(draft)
    else:
        show_draft(draft)
