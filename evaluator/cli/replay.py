from pathlib import Path

import click

from evaluator.cli import options
from evaluator.cli.output import name_input, print_json

_MOST_SHOWN = 20


@click.command("replay")
@click.argument("run", type=options.PATH)
@options.as_json
def command(run: Path, as_json: bool) -> None:
    """Derive a run's result again from its folder alone.

    It needs no model and no library. The status is 1 if a file was edited or the stored result differs.
    """
    from evaluator.reports.console import printable
    from evaluator.runs.replay import replay

    name_input(run)
    replayed = replay(run)
    if as_json:
        error = {"code": "RUN_EDITED", "message": f"Nothing can be derived: {', '.join(replayed.edited)} changed."}
        print_json(replayed.result or {"file": str(run), "error": error})
    lines = [f"Edited or missing: {name}" for name in replayed.edited]
    lines += [f"Differs from the stored result: {place}" for place in replayed.differences[:_MOST_SHOWN]]
    if len(replayed.differences) > _MOST_SHOWN:
        lines.append(f"... and {len(replayed.differences) - _MOST_SHOWN} more differences.")
    if replayed.differences and replayed.other_release:
        lines.append(f"Release {replayed.other_release} made this run; a corrected check can change a result.")
    for line in lines or ["The result derived again is the same as the stored one, and no file was edited."]:
        click.echo(printable(line), err=as_json)
    raise SystemExit(0 if replayed.agrees else 1)
