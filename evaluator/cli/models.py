"""`evaluator models`: the profiles, and their weights on this machine."""

import signal
from typing import TYPE_CHECKING

import click

from evaluator.cli import options
from evaluator.cli.output import print_json

if TYPE_CHECKING:
    from evaluator.engines.manage import ProfileStatus

_profile = click.argument("profile", required=False)


@click.group("models")
def command() -> None:
    """Fetch, verify and serve the models of a profile.

    PROFILE is a profile's name or a profile file. It is gpu with a GPU, else cpu.
    """


@command.command("list")
@options.as_json
def list_(as_json: bool) -> None:
    """Show the profiles, and which are on this machine."""
    from evaluator.engines.manage import list_models
    from evaluator.reports.terminal.models import show_profiles
    from evaluator.reports.terminal.progress import show_progress

    with show_progress() as progress:
        statuses = list_models(progress=progress)
    if as_json:
        for status in statuses:
            print_json(status)
    else:
        show_profiles(statuses)


@command.command()
@_profile
@options.as_json
def pull(profile: str | None, as_json: bool) -> None:
    """Fetch the weights that are missing or changed, and pin them."""
    from evaluator.engines.manage import pull_models
    from evaluator.reports.terminal.progress import show_progress

    with show_progress() as progress:
        status = pull_models(profile, progress=progress)
    _report(status, as_json)


@command.command()
@_profile
@click.option("--full", is_flag=True, help="Hash every file again, even those that look untouched.")
@options.as_json
def verify(profile: str | None, full: bool, as_json: bool) -> None:
    """Hold the weights against their locks."""
    from evaluator.engines.manage import verify_models
    from evaluator.reports.terminal.progress import show_progress

    with show_progress() as progress:
        status = verify_models(profile, full=full, progress=progress)
    _report(status, as_json)


@command.command()
@_profile
@click.option("--model", metavar="NAME", help="Which model, if the profile has several.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="With 0, any free one.")
@options.offline
@options.as_json
def serve(profile: str | None, model: str | None, port: int, offline: bool, as_json: bool) -> None:
    """Keep a vLLM server up for runs with --server, until Ctrl-C."""
    from evaluator.engines.manage import serve_models
    from evaluator.reports.terminal.progress import show_progress

    def ready(address: str) -> None:
        if as_json:
            print_json({"server": address})
        else:
            click.echo(f"Ready. Run with --server {address}, and stop this with Ctrl-C.")

    # A service manager stops it as a person would, so that its record is removed too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with show_progress() as progress:
        serve_models(profile, model=model, port=port, offline=offline, progress=progress, ready=ready)


def _report(status: "ProfileStatus", as_json: bool) -> None:
    from evaluator.reports.terminal.models import show_weights

    (print_json if as_json else show_weights)(status)
    click.get_current_context().exit(0 if status.verified else 1)
