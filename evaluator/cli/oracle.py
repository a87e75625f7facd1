"""`evaluator oracle`: hold a retrieval system's answers to the words of their sources."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from evaluator.cli import options
from evaluator.cli.output import name_input, print_error, print_json
from evaluator.core.errors import InputError
from evaluator.core.types import Text

if TYPE_CHECKING:
    from collections.abc import Iterable

    from evaluator.core.records import BadLine
    from evaluator.core.types import Language
    from evaluator.oracle.model import Verdict

_ONLY_FOR_REPAIR = Text(
    ko="모델은 --repair에서만 씁니다. --repair를 더하거나 모델 옵션을 빼십시오.",
    en="Only a repair uses a model: add --repair, or leave the model's options out.",
)


@click.command("oracle")
@click.argument("file", type=options.PATH, metavar="FILE.jsonl")
@options.library
@click.option("--terms", type=options.PATH, help="Your own terms: one a line, or 'term = paraphrase, paraphrase'.")
@click.option(
    "--lang", "language", type=click.Choice(["ko", "en"]), help="The language of the messages. [default: the sources']"
)
@click.option("--repair", is_flag=True, help="Have a local model make each rejected answer again.")
@click.option("--attempts", type=click.IntRange(1, 20), help="Tries at each repair. [default: 3]")
@options.profile
@options.server
@options.allow_hosts
@options.offline
@options.concurrency
@options.as_json
def command(
    file: Path,
    library: Path | None,
    terms: Path | None,
    language: "Language | None",
    repair: bool,
    as_json: bool,
    **model: Any,
) -> None:
    """Hold a retrieval system's answers to their sources' words.

    \b
    Each line is {"id", "sources": [{"id", "text"}], "answer"}. An answer is text, or
    {"explanation", "legal_clause_exact_quote", "reference_doc_id"}.
    """
    name_input(file)
    context = click.get_current_context()
    model = {name: value for name, value in model.items() if value}
    results: Iterable[Verdict | BadLine]
    if repair:
        from evaluator.oracle.repair import repair_answers
        from evaluator.reports.terminal.progress import show_progress

        progress = context.with_resource(show_progress())
        results = repair_answers(file, library=library, terms=terms, language=language, progress=progress, **model)
    elif model.keys() - {"offline"}:
        raise InputError("BAD_OPTION", _ONLY_FOR_REPAIR)
    else:
        from evaluator.oracle.guard import Oracle

        results = Oracle(library=library, terms=terms, language=language).check_file(file)
    context.exit(_report(results, as_json))


def _report(results: "Iterable[Verdict | BadLine]", as_json: bool) -> int:
    """Print each result as it comes, and return the exit status."""
    from evaluator.core.records import BadLine
    from evaluator.oracle.model import Correction
    from evaluator.reports.terminal.oracle import OracleScreen

    screen, status = None if as_json else OracleScreen(), 0
    for result in results:
        if isinstance(result, BadLine):
            print_error(result.error, as_json=as_json, id=result.id, line=result.line)
            status = max(status, 2)
        else:
            failed = isinstance(result, Correction) and result.failure
            status = max(status, 3 if failed else 0 if result.passed else 1)
            if as_json:
                print_json(result)
        if screen:
            screen.show(result)
    if screen:
        screen.close()
    return status
