"""`evaluator irac`: grade legal reasoning, not its verdict."""

from pathlib import Path
from typing import Any

import click

from evaluator.cli import options
from evaluator.cli.output import name_input, print_error, print_json


@click.command("irac")
@click.argument("file", type=options.PATH, metavar="FILE.jsonl")
@click.option("--out", type=options.PATH, metavar="DIR", help="Keep the journal here, so that the run can resume.")
@click.option(
    "--lang", "language", type=click.Choice(["ko", "en"]), help="The language of the report. [default: the items']"
)
@options.profile
@options.server
@options.allow_hosts
@options.offline
@options.concurrency
@options.as_json
def command(file: Path, as_json: bool, **settings: Any) -> None:
    """Grade legal reasoning for correctness and analysis.

    \b
    Each line, or each row of a CSV file, is
    {"id", "facts", "rule", "reasoning", "expected_outcome" (optional)}.
    """
    from evaluator.core.records import BadLine
    from evaluator.reports.terminal.irac import IracScreen
    from evaluator.reports.terminal.progress import show_progress
    from evaluator.runs.irac import Outcome, judge_reasoning

    name_input(file)
    screen = IracScreen(settings["language"])

    def show(outcome: Outcome) -> None:
        with screen.next_result():
            if isinstance(outcome, BadLine):
                print_error(outcome.error, as_json=as_json, id=outcome.id, line=outcome.line)
            elif as_json:
                print_json(outcome)
            else:
                screen.show(outcome)

    with screen, show_progress() as progress:
        summary = judge_reasoning(file, progress=progress, on_start=screen.start, on_result=show, **settings)
    if as_json:
        print_json({"summary": summary.model_dump(mode="json")})
    else:
        screen.show_summary(summary)
    click.get_current_context().exit(3 if summary.unscored else 2 if summary.bad_lines else 0)
