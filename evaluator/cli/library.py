"""`evaluator library`."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from evaluator.cli import options
from evaluator.cli.language import user_language
from evaluator.cli.output import print_error, print_json
from evaluator.core.types import Language

if TYPE_CHECKING:
    from evaluator.law.library.importer import ImportResult


@click.group("library")
def command() -> None:
    """Build and consult the offline library of statutes and decisions."""


@command.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.PATH)
@options.library
@options.as_json
def import_(paths: tuple[Path, ...], library: Path | None, as_json: bool) -> None:
    """Add statutes, rules, decisions and rulings to the library.

    A PATH is a file, folder, archive or git clone of legalize-kr, precedent-kr, constitution-kr or regulate-kr, a
    law.go.kr response, an index of decisions, or a pack. A bad file is named while the rest go in, and the exit status
    is then 2. An import that was interrupted resumes when it is run again.
    """
    from evaluator.law.library.importer import import_library
    from evaluator.reports.terminal.progress import show_progress

    with show_progress(user_language()) as progress:
        result = import_library(*paths, library=library, progress=progress)
    _report_import(result, as_json=as_json)


@command.command()
@click.option(
    "--from",
    "sources",
    metavar="URL",
    multiple=True,
    help="A git repository to use in place of the public ones. Repeatable.",
)
@click.option("--clones", type=options.PATH, help="The folder to keep the clones in. [default: in the data folder]")
@options.library
@options.as_json
def update(sources: tuple[str, ...], clones: Path | None, library: Path | None, as_json: bool) -> None:
    """Clone or pull the public sources, and import what is new. This uses the network."""
    from evaluator.law.library.update import PUBLIC_SOURCES, update_library
    from evaluator.reports.terminal.progress import show_progress

    with show_progress(user_language()) as progress:
        result = update_library(sources=sources or PUBLIC_SOURCES, clones=clones, library=library, progress=progress)
    _report_import(result, as_json=as_json)


@command.command()
@click.option("--out", required=True, type=options.PATH, help="The file to write.")
@options.library
@options.as_json
def pack(out: Path, library: Path | None, as_json: bool) -> None:
    """Write the library as one compressed file with its hash, to carry across an air gap and import."""
    from evaluator.law.library.verify import pack_library
    from evaluator.reports.terminal.library_upkeep import print_pack
    from evaluator.reports.terminal.progress import show_progress

    with show_progress(user_language()) as progress:
        result = pack_library(out, library=library, progress=progress)
    if as_json:
        print_json(result)
    else:
        print_pack(result, user_language())


@command.command()
@options.library
@options.as_json
def verify(library: Path | None, as_json: bool) -> None:
    """Look for damage anywhere in the library. The exit status is 1 if there is any."""
    from evaluator.law.library.verify import verify_library
    from evaluator.reports.terminal.library_upkeep import print_verification
    from evaluator.reports.terminal.progress import show_progress

    with show_progress(user_language()) as progress:
        result = verify_library(library=library, progress=progress)
    if as_json:
        print_json(result)
    else:
        print_verification(result, user_language())
    click.get_current_context().exit(0 if result.ok else 1)


@command.command()
@click.argument("queries", metavar="QUERY...", nargs=-1, required=True)
@options.as_of
@click.option("--top", type=click.IntRange(1, 100), default=10, show_default=True, help="How many hits for each query.")
@click.option("--kind", type=click.Choice(["statute", "case"]), help="Only articles, or only decisions.")
@click.option("--law", help="Only the articles of this law.")
@options.library
@click.option("--lang", "language", type=click.Choice(["ko", "en"]), default="ko", help="[default: ko]")
@options.as_json
def search(
    queries: tuple[str, ...],
    as_of: date | None,
    top: int,
    kind: Literal["statute", "case"] | None,
    law: str | None,
    library: Path | None,
    language: Language,
    as_json: bool,
) -> None:
    """Find articles and decisions from everyday words, or from a sentence of an opinion.

    Each QUERY is searched on its own, so put quotation marks around one of several words. The date is today by default.
    """
    from evaluator.core.errors import InputError
    from evaluator.law.library.commands import search_library
    from evaluator.reports.terminal.library import print_hits

    status = 0
    for query in queries:
        try:
            result = search_library(query, as_of=as_of, top=top, kind=kind, law=law, library=library)
        except InputError as error:
            if error.code != "BAD_QUERY":
                raise
            print_error(error, as_json=as_json, query=query[:80])
            status = 2
            continue
        if as_json:
            print_json(result)
        else:
            print_hits(result, language)
    click.get_current_context().exit(status)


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
@click.option("--all", "every_law", is_flag=True, help="List the laws, however many there are.")
@options.library
@options.as_json
def status(every_law: bool, library: Path | None, as_json: bool) -> None:
    """Say what the library covers, and up to when."""
    from evaluator.law.library.commands import library_status
    from evaluator.reports.terminal.library_upkeep import print_status

    result = library_status(library=library)
    if as_json:
        print_json(result)
    else:
        print_status(result, user_language(), every_law=every_law)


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
    from evaluator.reports.terminal.library_upkeep import print_recheck

    record = record_recheck(
        " ".join(citation),
        source=source,
        checked_by=checked_by,
        checked_on=checked_on,
        as_of=as_of,
        sha256=sha256,
        library=library,
    )
    if as_json:
        print_json(record)
    else:
        print_recheck(record, user_language())


def _report_import(result: "ImportResult", *, as_json: bool) -> None:
    from evaluator.core.errors import InputError
    from evaluator.reports.terminal.library_upkeep import print_import

    for problem in result.problems:
        print_error(InputError(problem.code, problem.wording), as_json=as_json, file=problem.file)
    if as_json:
        print_json(result)
    else:
        print_import(result, user_language())
    click.get_current_context().exit(2 if result.problems else 0)
