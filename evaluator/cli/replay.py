from pathlib import Path

import click

from evaluator.cli import options
from evaluator.cli.language import user_language
from evaluator.cli.output import name_input, print_json
from evaluator.core.paths import readable


@click.command("replay")
@click.argument("run", type=options.PATH)
@options.language
@options.as_json
def command(run: Path, language: str | None, as_json: bool) -> None:
    """Audit a run or a check from its folder alone, and derive its result again.

    It needs no model and no library. A folder of another release's method is only audited. The status is 1 if a file
    was edited or anything differs.
    """
    from evaluator.reports.console import printable
    from evaluator.runs.replay import replay
    from evaluator.runs.replay_lines import replay_lines

    name_input(run)
    replayed = replay(run)
    if as_json:
        error = {"code": "RUN_EDITED", "message": f"Nothing can be derived: {', '.join(replayed.edited)} changed."}
        print_json(replayed.result or {"file": readable(run), "error": error})
    for line in replay_lines(replayed):
        click.echo(printable(line[user_language()]), err=as_json)
    raise SystemExit(0 if replayed.agrees else 1)
