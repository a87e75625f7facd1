"""JSON lines and error lines, the same for every command."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from evaluator.cli.language import user_language
from evaluator.core.errors import EvaluatorError
from evaluator.core.paths import readable
from evaluator.core.types import Text

if TYPE_CHECKING:
    from pydantic import BaseModel

_ERROR = Text(ko="오류: {wording}", en="Error: {wording}")
_WRITTEN = Text(
    ko="만든 파일: {path}\n내용을 채운 뒤, --template 없이 같은 명령에 넘기십시오.",
    en="Written: {path}\nFill it in, then give it to the same command without --template.",
)


def print_json(value: "BaseModel | Mapping[str, object]") -> None:
    data = value if isinstance(value, Mapping) else value.model_dump(mode="json")
    click.echo(json.dumps(data, ensure_ascii=False))


def print_error(error: EvaluatorError, *, as_json: bool, **which: object) -> None:
    """One line on stderr in the user's language or, with `--json`, on stdout in English.

    `which` names the input: `file=` or `id=`.
    """
    from evaluator.reports.console import printable

    if as_json:
        named = {key: readable(each) if isinstance(each, str) else each for key, each in which.items()}
        print_json({**named, "error": {"code": error.code, "message": error.message}})
    else:
        click.echo(printable(_ERROR.format(wording=error.wording)[user_language()]), err=True)


def print_kept(written: Iterable[str]) -> None:
    """Say on stderr where a report went beside a file that a person had edited."""
    from evaluator.core.outputs import kept_notices

    for notice in kept_notices(written):
        from evaluator.reports.console import printable

        click.echo(printable(notice[user_language()]), err=True)


def name_input(file: object) -> None:
    """Name the command's one input, for the JSON line of an error that ends the command."""
    click.get_current_context().meta["input"] = {"file": str(file)}


def print_written(path: Path, *, as_json: bool) -> None:
    """Name the blank form that a `--template` wrote."""
    from evaluator.reports.console import printable

    if as_json:
        print_json({"written": str(path)})
    else:
        click.echo(printable(_WRITTEN.format(path=path)[user_language()]))
