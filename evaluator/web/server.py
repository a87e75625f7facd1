"""`web`: the app on uvicorn."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import uvicorn

from evaluator.engines.pool import open_models
from evaluator.law.source import open_library
from evaluator.runs.method import load_method
from evaluator.web.address import Address
from evaluator.web.app import create_app
from evaluator.web.database import default_folder
from evaluator.web.service import ReviewService
from evaluator.web.settings import WebSettings


def serve_web(
    *,
    host: str = Address.host,
    port: int = Address.port,
    data: str | Path | None = None,
    library: str | Path | None = None,
    rubric: str | Path | None = None,
    profile: str | Path | None = None,
    server: str | None = None,
    allow_hosts: Sequence[str] = (),
    offline: bool = False,
    tls_cert: str | Path | None = None,
    tls_key: str | Path | None = None,
    names: Sequence[str] = (),
    ready: Callable[[str], None] = print,
) -> None:
    """Serve the web app until it is interrupted. `ready` is given its address, which on loopback holds the secret.

    With neither `profile` nor `server`, it makes the model-free checks alone.
    """
    models = partial(open_models, profile, server=server, allow_hosts=allow_hosts, offline=offline)
    open_library(library)  # A mistyped name is told now, and not by the first job.
    if profile or server:
        models()
        load_method(rubric)
    folder = Path(data or default_folder()).absolute()
    settings = WebSettings(folder, _path(library), _path(rubric), models if profile or server else None)
    serve(settings, Address(host, port, _path(tls_cert), _path(tls_key), tuple(names)), ready)


def serve(settings: WebSettings, address: Address, ready: Callable[[str], None]) -> None:
    service = ReviewService(settings)
    address.require_safe(has_accounts=bool(service.accounts.users()))
    with address.listen() as listener, service.running():
        address = replace(address, port=listener.getsockname()[1])
        secret = secrets.token_urlsafe(32) if address.is_loopback else None
        config = uvicorn.Config(
            create_app(service, address, secret),
            ssl_certfile=address.certificate,
            ssl_keyfile=address.key,
            access_log=False,
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=5,
        )
        ready(f"{address.url}login?key={secret}" if secret else address.url)
        uvicorn.Server(config).run([listener])


def _path(path: str | Path | None) -> Path | None:
    return Path(path).absolute() if path else None
