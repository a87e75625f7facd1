"""`evaluator web`."""

import os
import signal
import sys
from pathlib import Path

import click

from evaluator.cli import options
from evaluator.core.types import Text

_READY = Text(
    ko="브라우저에서 다음 주소를 여십시오. 끝내려면 Ctrl-C를 누르십시오.",
    en="Open this address in a browser. Ctrl-C stops the app.",
)


@click.command("web")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any other address needs TLS and accounts.")
@click.option("--port", type=click.IntRange(0, 65535), default=8710, show_default=True, help="0 takes a free one.")
@options.web_data
@options.library
@click.option("--profile", help="The model that reads claims and grades. [default: none, so model-free checks alone]")
@options.server
@options.allow_hosts
@options.offline
@options.rubric
@click.option("--tls-cert", type=options.PATH, help="The server's certificate, as PEM.")
@click.option("--tls-key", type=options.PATH, help="Its private key, unless the certificate's file holds it.")
@click.option("--name", "names", metavar="HOST", multiple=True, help="A name by which browsers reach this machine.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.language
def command(
    host: str,
    port: int,
    data: Path | None,
    library: Path | None,
    profile: str | None,
    server: str | None,
    allow_hosts: tuple[str, ...],
    offline: bool,
    rubric: Path | None,
    tls_cert: Path | None,
    tls_key: Path | None,
    names: tuple[str, ...],
    no_browser: bool,
    language: str | None,
) -> None:
    """Review opinions in a browser.

    It listens on this machine alone, behind a secret in the address that it prints.
    """
    from evaluator.cli.language import user_language
    from evaluator.web.browser import open_privately
    from evaluator.web.database import default_folder
    from evaluator.web.server import serve_web

    def ready(url: str) -> None:
        click.echo(_READY[user_language()], err=True)
        click.echo(url)
        if not no_browser and _has_screen():
            open_privately(url, data or default_folder())

    # A service manager's stop ends the workers as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    serve_web(
        host=host,
        port=port,
        data=data,
        library=library,
        rubric=rubric,
        profile=profile,
        server=server,
        allow_hosts=allow_hosts,
        offline=offline,
        tls_cert=tls_cert,
        tls_key=tls_key,
        names=names,
        ready=ready,
    )


def _has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
