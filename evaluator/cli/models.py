"""`evaluator models`: the profiles, and their weights on this machine."""

import signal
from typing import TYPE_CHECKING

import click

from evaluator.cli import options
from evaluator.cli.language import user_language
from evaluator.cli.output import print_json
from evaluator.core.types import Text

if TYPE_CHECKING:
    from evaluator.engines.manage import ProfileStatus

_READY = Text(
    ko="준비되었습니다. --server {address} 옵션을 붙여 실행하고, 서버는 Ctrl-C로 끝내십시오.",
    en="Ready. Run with --server {address}, and stop this with Ctrl-C.",
)
_profile = click.argument("profile", required=False)


@click.group("models")
def command() -> None:
    """Fetch, verify and serve the models of a profile.

    PROFILE is a profile's name or a profile file. By default it is the largest that the GPU holds, else small.
    """


@command.command("list")
@options.language
@options.as_json
def list_(language: str | None, as_json: bool) -> None:
    """Show the profiles, and which are on this machine."""
    from evaluator.engines.manage import list_models
    from evaluator.reports.terminal.models import show_profiles
    from evaluator.reports.terminal.progress import show_progress

    with show_progress(user_language()) as progress:
        statuses = list_models(progress=progress)
    if as_json:
        for status in statuses:
            print_json(status)
    else:
        show_profiles(statuses, user_language())


@command.command()
@_profile
@options.language
@options.as_json
def pull(profile: str | None, language: str | None, as_json: bool) -> None:
    """Fetch the weights that are missing or changed, and pin them."""
    from evaluator.engines.manage import pull_models
    from evaluator.reports.terminal.progress import show_progress

    with show_progress(user_language()) as progress:
        status = pull_models(profile, progress=progress)
    _report(status, as_json)


@command.command()
@_profile
@click.option("--full", is_flag=True, help="Hash every file again, even those that look untouched.")
@options.language
@options.as_json
def verify(profile: str | None, full: bool, language: str | None, as_json: bool) -> None:
    """Hold the weights against their locks."""
    from evaluator.engines.manage import verify_models
    from evaluator.reports.terminal.progress import show_progress

    with show_progress(user_language()) as progress:
        status = verify_models(profile, full=full, progress=progress)
    _report(status, as_json)


@command.command()
@_profile
@click.option("--model", metavar="NAME", help="Which model, if the profile has several.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="With 0, any free one.")
@options.offline
@options.language
@options.as_json
def serve(
    profile: str | None, model: str | None, port: int, offline: bool, language: str | None, as_json: bool
) -> None:
    """Keep a vLLM server up for runs with --server, until Ctrl-C."""
    from evaluator.engines.manage import serve_models
    from evaluator.reports.terminal.progress import show_progress

    def ready(address: str) -> None:
        if as_json:
            print_json({"server": address})
        else:
            click.echo(_READY.format(address=address)[user_language()])

    # A service manager stops it as a person would, so that its record is removed too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with show_progress(user_language()) as progress:
        serve_models(profile, model=model, port=port, offline=offline, progress=progress, ready=ready)


def _report(status: "ProfileStatus", as_json: bool) -> None:
    from evaluator.reports.terminal.models import show_weights

    print_json(status) if as_json else show_weights(status, user_language())
    click.get_current_context().exit(0 if status.verified else 1)
