"""`evaluator outcome`."""

from pathlib import Path
from typing import Literal

import click

from evaluator.cli import options
from evaluator.cli.output import name_input, print_json, print_written
from evaluator.core.errors import InputError
from evaluator.core.types import Text

_TEMPLATE_ALONE = Text(
    ko="--template에는 만들 FILE만 지정합니다. 기록은 따로 하십시오.",
    en="--template takes the FILE to write, and records nothing.",
)


@click.command("outcome")
@click.argument("run", type=options.PATH)
@click.argument("file", type=options.PATH, required=False)
@click.option("--template", is_flag=True, help="Write FILE as a draft to fill in.")
@click.option("--reopen", metavar="TEXT", multiple=True, help="Add a reopen condition to a Gold run.")
@click.option("--by", metavar="NAME", help="Who records this.")
@options.language
@options.as_json
def command(
    run: Path,
    file: Path | None,
    template: bool,
    reopen: tuple[str, ...],
    by: str | None,
    language: Literal["ko", "en"] | None,
    as_json: bool,
) -> None:
    """Record a later judgment or disposition beside a run.

    FILE is YAML that says which predictions, premises and pivots held. The run's score and Gold stay as they are.
    With RUN alone, it lists what is recorded.
    """
    from evaluator.quality.outcome.outcome import outcome, outcome_template
    from evaluator.reports.terminal.outcome import show_follow_ups

    name_input(file or run)
    if template:
        if file is None or reopen:
            raise InputError("BAD_OPTION", _TEMPLATE_ALONE)
        print_written(outcome_template(run, file, language=language), as_json=as_json)
    elif as_json:
        print_json(outcome(run, file, reopen=reopen, by=by))
    else:
        recorded = outcome(run, file, reopen=reopen, by=by)
        show_follow_ups(recorded, language or recorded.language)
