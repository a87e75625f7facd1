"""`evaluator accounts`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from evaluator.cli import options
from evaluator.cli.language import user_language
from evaluator.cli.output import print_json
from evaluator.core.types import Text

if TYPE_CHECKING:
    from evaluator.web.accounts import Accounts

_PASSWORD = Text(ko="비밀번호", en="Password")
_AGAIN = Text(ko="한 번 더", en="Once more")
_ADDED = Text(ko="계정을 만들었습니다: {login}", en="The account {login} is ready.")
_CHANGED = Text(ko="비밀번호를 바꾸고 로그아웃시켰습니다: {login}", en="{login} has a new password, and is logged out.")
_CLOSED = Text(
    ko="계정을 닫았습니다: {login}. 사건은 그대로 있고, 'accounts password'로 다시 열 수 있습니다.",
    en="{login} is closed. Its matters stay, and 'accounts password' opens it again.",
)


@click.group("accounts")
def command() -> None:
    """Add, list and close the web app's accounts.

    A password is asked for on a terminal, and elsewhere read from the first line of standard input.
    """


@command.command("add")
@click.argument("login")
@click.option("--name", help="The name that waivers record. [default: the login]")
@options.web_data
def add(login: str, name: str | None, data: Path | None) -> None:
    """Make an account."""
    _accounts(data).add(login, _password(), name)
    click.echo(_ADDED.format(login=login)[user_language()])


@command.command("password")
@click.argument("login")
@options.web_data
def password(login: str, data: Path | None) -> None:
    """Set a new password, which also lifts a lock after failed attempts."""
    _accounts(data).set_password(login, _password())
    click.echo(_CHANGED.format(login=login)[user_language()])


@command.command("close")
@click.argument("login")
@options.web_data
def close(login: str, data: Path | None) -> None:
    """End an account's logins, and refuse new ones."""
    _accounts(data).set_password(login, None)
    click.echo(_CLOSED.format(login=login)[user_language()])


@command.command("list")
@options.web_data
@options.as_json
def list_accounts(data: Path | None, as_json: bool) -> None:
    """List the open accounts."""
    for user in _accounts(data).users():
        if as_json:
            print_json({"login": user.login, "name": user.name})
        else:
            click.echo(f"{user.login}\t{user.name}")


def _accounts(data: Path | None) -> "Accounts":
    from evaluator.web.accounts import Accounts
    from evaluator.web.database import Database, default_folder

    return Accounts(Database(data or default_folder()))


def _password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    language = user_language()
    return str(click.prompt(_PASSWORD[language], hide_input=True, confirmation_prompt=_AGAIN[language], err=True))
