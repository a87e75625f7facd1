"""`evaluator qualify`: prove the judge before anyone trusts it."""

from typing import Any, Literal

import click

from evaluator.cli import options
from evaluator.cli.output import print_json


@click.command("qualify")
@options.profile
@options.rubric
@click.option("--exhaustive", is_flag=True, help="Measure everything, even once passing is out of reach.")
@options.server
@options.allow_hosts
@options.offline
@options.concurrency
@click.option("--lang", "language", type=click.Choice(["ko", "en"]), default="en", help="[default: en]")
@options.as_json
def command(as_json: bool, language: Literal["ko", "en"], **given: Any) -> None:
    """Test a profile's judge on planted faults. Gold needs a pass.

    It needs no labels and reads no client text. The verdict holds for these weights, settings, prompts and rubric
    alone. An interrupted test resumes.
    """
    from evaluator.quality.qualification.qualify import qualify
    from evaluator.reports.qualification.screen import show_qualification
    from evaluator.reports.terminal.progress import show_progress

    with show_progress() as progress:
        result = qualify(progress=progress, **given)
    if as_json:
        print_json(result)
    else:
        show_qualification(result, language)
    click.get_current_context().exit(0 if result.qualified else 1)
