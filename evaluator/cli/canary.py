from pathlib import Path
from typing import Any

import click

from evaluator.cli import options
from evaluator.cli.output import print_json


@click.command("canary")
@click.option("--mock", is_flag=True, help="Run a scripted story that reaches Gold. It needs no model.")
@click.option("--mode", type=click.Choice(["quick", "ensemble"]), default="ensemble", show_default=True)
@click.option("--baseline", type=options.PATH, help="The recorded answers. [default: in your data folder]")
@click.option("--record", is_flag=True, help="Make this run the baseline.")
@click.option("--out", type=options.PATH, help="Keep the fixture's run folder here.")
@options.profile
@options.server
@options.allow_hosts
@options.offline
@options.as_json
def command(as_json: bool, out: Path | None, **given: Any) -> None:
    """Run the fixtures against a recorded baseline, and name each flag that flipped.

    Requests go one at a time. A profile's first canary records its baseline.
    """
    from evaluator.reports.console import printable
    from evaluator.reports.terminal.evaluation import show_evaluation
    from evaluator.reports.terminal.progress import show_progress
    from evaluator.runs.canary import canary

    with show_progress() as progress:
        sung = canary(out=out, progress=progress, **given)
    if as_json:
        print_json(sung.result.model_dump(mode="json") | {"canary": sung.model_dump(mode="json", exclude={"result"})})
        raise SystemExit(int(not sung.passed))
    if given["mock"]:
        show_evaluation(sung.result, out)
    for flip in sung.flipped:
        click.echo(printable(f"Flipped: {flip.question}: {flip.before or 'not asked'} -> {flip.now or 'not asked'}"))
    if sung.changed:
        click.echo(f"Changed since the baseline: {', '.join(sung.changed)}.")
    if sung.recorded:
        click.echo(f"Recorded {sung.answers} answers as the baseline, {sung.baseline}. Run again to compare.")
    elif sung.passed:
        click.echo(f"Canary passed: all {sung.answers} answers agree with the baseline.")
    else:
        click.echo(f"Canary failed: {len(sung.flipped)} answers differ from {sung.baseline}.")
    raise SystemExit(int(not sung.passed))
