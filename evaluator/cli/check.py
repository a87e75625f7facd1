"""`evaluator check`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from evaluator.cli import options
from evaluator.cli.output import print_error, print_json
from evaluator.core.errors import InputError

if TYPE_CHECKING:
    from evaluator.core.types import Language


@click.command("check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.PATH)
@options.as_of
@options.event_dates
@options.library
@options.language
@click.option("--out", type=options.PATH, help="Write report.html here and, for a .docx, a copy with comments.")
@options.as_json
def command(
    files: tuple[Path, ...],
    as_of: date | None,
    event_dates: tuple[date, ...],
    library: Path | None,
    language: "Language | None",
    out: Path | None,
    as_json: bool,
) -> None:
    """Check citations, quotations and figures, with no model.

    Without --as-of the date is the opinion's 기준일, else the date it is signed with or named by, else today.
    The exit status is 1 if there is an error-level finding, and 2 if a file cannot be read.
    """
    from evaluator.law.source import open_library
    from evaluator.runs.check import check_file

    source = open_library(library)
    status = 0
    for file, folder in zip(files, _folders(files, out), strict=True):
        try:
            result, document = check_file(file, source, as_of, event_dates, language, folder)
        except InputError as error:
            print_error(error, as_json=as_json, file=str(file))
            status = error.exit_status
            continue
        if as_json:
            print_json(result)
        else:
            from evaluator.reports.terminal.check import show_check

            show_check(result, document)
        status = max(status, int(result.has_errors))
    click.get_current_context().exit(status)


def _folders(files: Sequence[Path], out: Path | None) -> Iterator[Path | None]:
    """Several files get a subfolder each, named after the file. No two share one, even where case is ignored."""
    seen: Counter[str] = Counter()
    for file in files:
        name = file.name
        seen[name.casefold()] += 1
        if (count := seen[name.casefold()]) > 1:
            name = f"{name} ({count})"
        yield out / name if out and len(files) > 1 else out
