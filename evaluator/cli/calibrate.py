"""`evaluator calibrate`."""

from pathlib import Path
from typing import Literal

import click

from evaluator.cli import options
from evaluator.cli.output import print_error, print_json, print_written
from evaluator.core.errors import InputError


@click.command("calibrate")
@click.argument("runs", type=options.PATH, nargs=-1)
@click.option(
    "--labels", type=options.PATH, multiple=True, help="Your own grades, as .xlsx or .csv. Repeat it for more files."
)
@click.option("--template", is_flag=True, help="Write --labels as a blank sheet to fill in. [default: labels.xlsx]")
@click.option("--out", type=options.PATH, help="A folder for the page and the JSON. [default: calibration]")
@options.language
@options.as_json
def command(
    runs: tuple[Path, ...],
    labels: tuple[Path, ...],
    template: bool,
    out: Path | None,
    language: Literal["ko", "en"] | None,
    as_json: bool,
) -> None:
    """Compare runs with your firm's own grades.

    RUNS are --out folders of 'evaluate' or 'batch', or folders that hold them. The blank sheet has a row for each of
    their opinions, and no machine score.
    """
    from evaluator.quality.calibration.calibrate import calibrate, calibration_template
    from evaluator.reports.terminal.calibrate import show_calibration

    if template:
        for sheet in labels or [out if out and out.suffix else Path(out or "", "labels.xlsx")]:
            print_written(calibration_template(runs, sheet, language=language), as_json=as_json)
        return
    result = calibrate(runs, labels=labels, out=out or "calibration", language=language)
    if as_json:
        print_json(result)
    else:
        show_calibration(result)
    for each in result.unread:
        print_error(InputError(each.error.code, each.cause), as_json=False)
    raise SystemExit(InputError.exit_status if result.unread else 0)
