from pathlib import Path
from typing import Any, Literal

import click

from evaluator.cli import options
from evaluator.cli.mode import ask_mode
from evaluator.cli.output import name_input, print_error, print_json
from evaluator.core.errors import EngineError
from evaluator.core.paths import readable


@click.command("evaluate")
@click.argument("case", metavar="CASE_OR_FILE", type=options.PATH)
@click.option("--out", type=options.PATH, help="The run folder. [default: runs/NAME-MODE]")
@click.option("--opinion", type=options.PATH, help="Another draft, in place of the one that the case names.")
@click.option("--question", help="What the opinion was asked.")
@options.waivers
@options.reuse
@options.evaluation
def command(
    case: Path,
    out: Path | None,
    mode: Literal["quick", "ensemble"] | None,
    waivers: Path | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Check and grade one opinion.

    CASE_OR_FILE is a folder with a case.yaml, or an opinion's file. The same command again resumes the run.
    """
    from evaluator.reports.terminal.evaluation import show_evaluation
    from evaluator.reports.terminal.progress import show_progress
    from evaluator.runs.evaluate import evaluate

    name_input(case)
    mode = mode or ask_mode()
    named = (given["opinion"] or case).resolve()
    stem = (named.parent if named.name.lower().startswith(("case.yaml", "case.yml")) else named).stem
    out = out or Path("runs") / f"{readable(stem)}-{mode}"
    with show_progress() as progress:
        result = evaluate(case, mode=mode, out=out, waivers=waivers or (), progress=progress, **given)
    if as_json:
        print_json(result)
    else:
        show_evaluation(result, out)
    if result.failure:
        print_error(EngineError(result.failure.code, result.failure.cause), as_json=False)
    raise SystemExit(result.exit_status)
