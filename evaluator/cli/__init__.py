"""The `evaluator` command. Each subcommand is a module here that parses, calls and prints."""

import errno
import gc
import importlib
import io
import os
import sys

import click

from evaluator.cli import options
from evaluator.cli.language import usage_wording, user_language
from evaluator.cli.output import print_error
from evaluator.core.errors import EvaluatorError, InputError
from evaluator.core.types import Text

COMMANDS = (
    *("web", "accounts"),
    *("evaluate", "check", "read", "init", "report", "compare"),
    *("library", "oracle", "irac"),
    *("batch", "replay", "canary"),
    *("qualify", "calibrate", "outcome"),
    *("models", "doctor"),
)
INTERRUPTED = 130
_INTERRUPTED = Text(ko="중단하였습니다.", en="Interrupted.")


class _Commands(click.Group):
    """Imports a subcommand only when it is asked for, and turns the product's errors into exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except EvaluatorError as error:
            print_error(error, as_json=ctx.meta.get("json", False), **ctx.meta.get("input", {}))
            ctx.exit(error.exit_status)
        except click.UsageError as error:
            if user_language() == "en" or isinstance(error, click.exceptions.NoArgsIsHelpError):
                raise
            print_error(InputError("BAD_OPTION", usage_wording(error)), as_json=False)
            ctx.exit(error.exit_code)
        except KeyboardInterrupt:
            click.echo(_INTERRUPTED[user_language()], err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="legal-opinion-evaluator")
@options.language
def cli(language: str | None) -> None:
    """Check and grade legal opinions on this machine."""


def main() -> None:
    # At the default of 700 objects, the collector takes a tenth of a check's time and finds next to nothing.
    gc.set_threshold(50_000)
    # A pipe on Windows would otherwise get the local code page, which cannot hold every opinion.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        cli(prog_name="evaluator")
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        from evaluator.core.files import cannot_write

        # What is still buffered would fail again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        print_error(cannot_write(error.filename or "stdout", error), as_json=False)
        sys.exit(InputError.exit_status)
