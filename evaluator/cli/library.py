"""`evaluator library`."""

from datetime import date
from pathlib import Path

import click

from evaluator.cli import options
from evaluator.cli.output import print_error, print_json


@click.group("library")
def command() -> None:
    """Build and consult the offline library of statutes and decisions."""


@command.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.PATH)
@options.library
@options.as_json
def import_(paths: tuple[Path, ...], library: Path | None, as_json: bool) -> None:
    """Add statutes and decisions to the library.

    A PATH is a file, folder, archive or git clone of legalize-kr or precedent-kr Markdown, law.go.kr XML or JSON, or
    an index of decisions. A bad file is named while the rest go in, and the exit status is then 2.
    """
    from evaluator.core.errors import InputError
    from evaluator.law.library.importer import import_library
    from evaluator.reports.terminal import library as screens

    with screens.import_progress() as progress:
        result = import_library(*paths, library=library, progress=progress)
    for problem in result.problems:
        print_error(InputError(problem.code, problem.message), as_json=as_json, file=problem.file)
    if as_json:
        print_json(result)
    else:
        screens.print_import(result)
    click.get_current_context().exit(2 if result.problems else 0)


@command.command()
@click.argument("citation", nargs=-1, required=True)
@options.as_of
@options.library
@click.option("--lang", "language", type=click.Choice(["ko", "en"]), default="ko", help="[default: ko]")
@options.as_json
def show(citation: tuple[str, ...], as_of: date | None, library: Path | None, language: str, as_json: bool) -> None:
    """Print a provision or decision on a date, with its history.

    CITATION is written as in an opinion: 민법 제390조, 근기법 2조 1항 8호, 2009다24842. The date is today by default.
    The exit status is 1 if the provision was not in force, or never existed.
    """
    from evaluator.law.library.commands import show_authority
    from evaluator.reports.terminal.library import print_shown

    shown = show_authority(" ".join(citation), as_of=as_of, library=library)
    if as_json:
        print_json(shown)
    else:
        print_shown(shown, "ko" if language == "ko" else "en")
    click.get_current_context().exit(1 if shown.status in ("not_in_force", "not_found") else 0)


@command.command()
@options.library
@options.as_json
def status(library: Path | None, as_json: bool) -> None:
    """Say what the library covers, and up to when."""
    from evaluator.law.library.commands import library_status
    from evaluator.reports.terminal.library import print_status

    (print_json if as_json else print_status)(library_status(library=library))


@command.command()
@click.argument("citation", nargs=-1, required=True)
@click.option("--source", required=True, help="What you compared it with, such as 관보 or law.go.kr.")
@click.option("--by", "--checked-by", "checked_by", required=True, help="Who checked.")
@click.option("--on", "--checked-on", "checked_on", type=options.DATE, help="When. [default: today]")
@click.option("--sha256", help="Record it only if the text has this hash, as `library show` prints it.")
@options.as_of
@options.library
@options.as_json
def recheck(
    citation: tuple[str, ...],
    source: str,
    checked_by: str,
    checked_on: date | None,
    sha256: str | None,
    as_of: date | None,
    library: Path | None,
    as_json: bool,
) -> None:
    """Record that a person found an authority's text the same in another source.

    The record holds for the text that `library show` prints on the same date, and for no other version.
    """
    from evaluator.law.library.commands import record_recheck
    from evaluator.reports.terminal.library import print_recheck

    record = record_recheck(
        " ".join(citation),
        source=source,
        checked_by=checked_by,
        checked_on=checked_on,
        as_of=as_of,
        sha256=sha256,
        library=library,
    )
    (print_json if as_json else print_recheck)(record)
