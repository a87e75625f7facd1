"""`evaluator doctor`: can this machine run a profile?"""

from pathlib import Path

import click

from evaluator.cli import options
from evaluator.cli.language import user_language
from evaluator.cli.output import print_json


@click.command("doctor")
@options.profile
@options.server
@options.allow_hosts
@options.library
@options.language
@options.as_json
def command(
    profile: str | None,
    server: str | None,
    allow_hosts: tuple[str, ...],
    library: Path | None,
    language: str | None,
    as_json: bool,
) -> None:
    """Check the machine, weights, library and server against a profile."""
    from evaluator.engines.doctor import doctor
    from evaluator.reports.terminal.models import show_diagnosis
    from evaluator.reports.terminal.progress import show_progress

    with show_progress(user_language()) as progress:
        diagnosis = doctor(profile, server=server, allow_hosts=allow_hosts, library=library, progress=progress)
    print_json(diagnosis) if as_json else show_diagnosis(diagnosis, user_language())
    click.get_current_context().exit(0 if diagnosis.ready else 1)
