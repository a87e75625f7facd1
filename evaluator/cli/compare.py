"""`evaluator compare`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from evaluator.cli import options
from evaluator.cli.output import print_json

if TYPE_CHECKING:
    from evaluator.core.types import Language


@click.command("compare")
@click.argument("before", type=options.PATH)
@click.argument("after", type=options.PATH)
@options.waivers
@options.language
@options.as_json
def command(before: Path, after: Path, waivers: Path | None, language: "Language | None", as_json: bool) -> None:
    """Show what changed between two drafts.

    BEFORE and AFTER are --out folders of 'check' or 'evaluate'. It lists the findings that were fixed, remain or are
    new, and the rubric's checks that moved.
    """
    from evaluator.runs.compare import compare

    comparison = compare(before, after, language=language, waivers=waivers)
    if as_json:
        print_json(comparison)
    else:
        from evaluator.reports.terminal.compare import show_comparison

        show_comparison(comparison)
