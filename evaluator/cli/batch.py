from pathlib import Path
from typing import Any, Literal

import click

from evaluator.cli import options
from evaluator.cli.language import user_language
from evaluator.cli.mode import ask_mode
from evaluator.cli.output import name_input, print_json, print_kept
from evaluator.core.paths import readable


@click.command("batch")
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--out", type=options.PATH, required=True, help="Gets a run folder for each opinion, and a summary.")
@options.evaluation
def command(folder: Path, out: Path, mode: Literal["quick", "ensemble"] | None, as_json: bool, **given: Any) -> None:
    """Evaluate every case folder and opinion in a folder.

    The same command again resumes the batch, and sends no finished request twice.
    """
    from evaluator.reports.terminal.batch import show_batch
    from evaluator.reports.terminal.progress import show_progress
    from evaluator.runs.batch import batch
    from evaluator.runs.folder import RunFolder

    name_input(folder)
    mode = mode or ask_mode()
    with show_progress() as progress:
        done = batch(folder, mode=mode, out=out, progress=progress, **given)
    for row in done.rows if as_json else ():
        if row.run and not row.outdated:
            result = RunFolder(out / row.run).result().model_dump(mode="json")
            print_json(result | {"file": row.file, "run": readable(out / row.run)})
        else:
            print_json(row.model_dump(include={"file", "error"}))
    if not as_json:
        show_batch(done.rows, done.judge, done.written, user_language())
    print_kept(done.written)
    raise SystemExit(done.exit_status)
