"""`evaluator check`."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from evaluator.cli import options
from evaluator.cli.language import user_language
from evaluator.cli.output import print_error, print_json, print_kept
from evaluator.core.errors import EvaluatorError
from evaluator.core.paths import readable

if TYPE_CHECKING:
    from evaluator.checks.result import CheckResult
    from evaluator.core.types import Language
    from evaluator.documents.model import Document
    from evaluator.runs.check import Checker

    _Check = Callable[[Path, Path | None], tuple[CheckResult, Document]]


@click.command("check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.PATH)
@options.as_of
@options.event_dates
@options.library
@click.option(
    "--with",
    "evidence",
    metavar="FILE",
    type=options.PATH,
    multiple=True,
    help="A contract or other evidence to compare with.",
)
@options.waivers
@click.option("--profile", help="Have this profile's models read each claim against its authority.")
@options.reuse
@options.server
@options.allow_hosts
@options.offline
@options.concurrency
@options.language
@click.option("--out", type=options.PATH, help="The check folder: report.html, a commented copy and the record.")
@options.as_json
def command(
    files: tuple[Path, ...],
    as_of: date | None,
    event_dates: tuple[date, ...],
    library: Path | None,
    evidence: tuple[Path, ...],
    waivers: Path | None,
    reuse: tuple[Path, ...],
    language: "Language | None",
    out: Path | None,
    as_json: bool,
    **models: Any,
) -> None:
    """Check citations, quotations, figures and deadlines. It needs no model.

    Without --as-of the date is the opinion's 기준일, else the date it is signed with, else today.
    The exit status is 1 if there is an error-level finding, and 2 if a file cannot be read.
    """
    from evaluator.core.options import CheckOptions
    from evaluator.law.source import open_library
    from evaluator.runs.check import Checker
    from evaluator.runs.check_job import CheckAttachments

    chosen = CheckOptions(as_of=as_of, event_dates=event_dates, language=language)
    checker = Checker(open_library(library), chosen, CheckAttachments.read(evidence, waivers or ()))
    status = 0
    with ExitStack() as stack:
        check: _Check = checker.by_code
        if models["profile"] or models["server"]:
            check = stack.enter_context(_with_model(checker, reuse, models))
        for file, folder in zip(files, _folders(files, out), strict=True):
            try:
                result, document = check(file, folder)
            except EvaluatorError as error:
                print_error(error, as_json=as_json, file=str(file))
                status = max(status, error.exit_status)
                continue
            _print(result, document, as_json=as_json)
            status = max(status, int(result.has_errors))
    click.get_current_context().exit(status)


@contextmanager
def _with_model(checker: "Checker", reuse: Sequence[Path], models: Mapping[str, Any]) -> Iterator["_Check"]:
    """The models are loaded once for all the files."""
    from evaluator.engines.pool import open_models
    from evaluator.reports.terminal.progress import show_progress
    from evaluator.runs.folder import reusable_journals

    earlier = reusable_journals(reuse)
    with show_progress(user_language()) as progress, open_models(**models, progress=progress) as pool:
        yield lambda file, out: pool.run(checker.with_model(pool, file, out, earlier, progress))


def _print(result: "CheckResult", document: "Document", *, as_json: bool) -> None:
    if as_json:
        print_json(result)
    else:
        from evaluator.reports.terminal.check import show_check

        show_check(result, document)
    print_kept(result.written)


def _folders(files: Sequence[Path], out: Path | None) -> Iterator[Path | None]:
    """Several files get a subfolder each, named after the file. No two share one, even where case is ignored."""
    seen: Counter[str] = Counter()
    for file in files:
        name = readable(file.name)
        seen[name.casefold()] += 1
        if (count := seen[name.casefold()]) > 1:
            name = f"{name} ({count})"
        yield out / name if out and len(files) > 1 else out
