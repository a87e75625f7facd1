"""Options that several commands take."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TypeVar

import click

from evaluator.cli.language import user_language
from evaluator.core.errors import InvalidValue

Command = TypeVar("Command", bound=Callable[..., object])

# The product opens paths itself, so that a bad one gets its own message and JSON line.
PATH = click.Path(path_type=Path, readable=False)


class _Date(click.ParamType[date]):
    name = "date"

    def convert(self, value: str | date, param: click.Parameter | None, ctx: click.Context | None) -> date:
        from evaluator.core.dates import parse_date

        try:
            return value if isinstance(value, date) else parse_date(value)
        except InvalidValue as error:
            self.fail(f"'{value}': {error.wording[user_language()]}.", param, ctx)


DATE = _Date()


def _remember_json(ctx: click.Context, _: click.Parameter, value: bool) -> bool:
    ctx.meta["json"] = value
    return value


def _remember_language(ctx: click.Context, _: click.Parameter, value: str | None) -> str | None:
    """A command's own `--lang`, else the one given before its name."""
    ctx.meta["language"] = value = value or ctx.meta.get("language")
    return value


as_json = click.option("--json", "as_json", is_flag=True, callback=_remember_json, help="Print only JSON on stdout.")
as_of = click.option("--as-of", type=DATE, help="The reference date, such as 2026-02-20.")
event_dates = click.option(
    "--event-date", "event_dates", type=DATE, multiple=True, help="When the facts arose, if older law may govern."
)
library = click.option(
    "--library", type=PATH, help="The authority library. [default: EVALUATOR_LIBRARY, or the one in your data folder]"
)
web_data = click.option(
    "--data", type=PATH, help="The folder of the web app's matters and accounts. [default: beside your data folder]"
)
language = click.option(
    "--lang",
    "language",
    type=click.Choice(["ko", "en"]),
    callback=_remember_language,
    is_eager=True,
    help="The language of the report and of errors. [default: the opinion's, and the system's for errors]",
)
profile = click.option(
    "--profile", help="A profile's name or file. [default: the largest that the GPU holds, else small]"
)
server = click.option("--server", metavar="URL", help="Use this running vLLM server.")
allow_hosts = click.option(
    "--allow-host", "allow_hosts", metavar="HOST", multiple=True, help="Let client text go to this other machine."
)
offline = click.option("--offline", is_flag=True, help="Never fetch weights.")
concurrency = click.option(
    "--grader-concurrency",
    "concurrency",
    type=click.IntRange(min=1),
    help="Requests in flight at once. [default: the profile's]",
)
waivers = click.option("--waivers", metavar="FILE", type=PATH, help="A YAML file of findings that a person overrules.")
reuse = click.option(
    "--reuse",
    metavar="RUN",
    type=PATH,
    multiple=True,
    help="An earlier --out folder, whose model answers are used again.",
)
rubric = click.option("--rubric", type=PATH, help="A rubric file to use in place of the default.")
_mode = click.option("--mode", type=click.Choice(["quick", "ensemble"]), help="One grader, or three and a moderator.")
_force_moderator = click.option("--force-moderator", is_flag=True, help="Call the moderator even with no trigger.")
_moderator = click.option(
    "--moderator",
    type=click.Choice(["full", "lite"]),
    default="full",
    show_default=True,
    help="Full also rereads each required authority against the opinion.",
)
_jurisdiction = click.option("--jurisdiction", help="Whose law governs, such as KR.")


def evaluation(command: Command) -> Command:
    """What `evaluate` and `batch` both take."""
    for option in reversed(
        (
            *(_mode, profile, as_of, event_dates, _jurisdiction, library, rubric),
            *(server, allow_hosts, offline, concurrency, _force_moderator, _moderator, language, as_json),
        )
    ):
        command = option(command)
    return command
