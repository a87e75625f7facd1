"""Accounts, their passwords, and the logins that a browser holds."""

import secrets
import time
import unicodedata
from functools import cache
from typing import NamedTuple

import argon2

from evaluator.core.errors import InputError
from evaluator.core.files import sha256
from evaluator.core.types import Text
from evaluator.web.database import LOCAL_USER, Database

LOGIN_SECONDS = 12 * 3600
SHORTEST_PASSWORD = 10
ATTEMPT_SECONDS, ATTEMPTS_BY_LOGIN, ATTEMPTS_BY_ADDRESS = 15 * 60, 5, 20

_HASHER = argon2.PasswordHasher()
_SHORT = Text(ko="비밀번호는 {length}자 이상이어야 합니다.", en="A password needs at least {length} characters.")
_BLANK = Text(ko="아이디가 비어 있습니다.", en="The login is empty.")
_TAKEN = Text(ko="이미 있는 아이디입니다: {login}", en="There is an account called {login} already.")
_UNKNOWN = Text(ko="없는 아이디입니다: {login}", en="There is no account called {login}.")
_WRONG = Text(ko="아이디나 비밀번호가 맞지 않습니다.", en="The login or the password is wrong.")
_LOCKED = Text(
    ko="로그인 시도가 너무 많습니다. {minutes}분 뒤에 다시 시도하십시오.",
    en="Too many attempts. Try again in {minutes} minutes.",
)


class User(NamedTuple):
    id: int
    login: str | None
    name: str
    """As it is recorded on a waiver."""

    @property
    def is_local(self) -> bool:
        return self.id == LOCAL_USER


class Login(NamedTuple):
    user: User
    form_token: str
    """Every form carries it, and another site cannot know it."""


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def users(self) -> list[User]:
        """Those who can log in."""
        query = "SELECT id, login, name FROM users WHERE password_hash NOT NULL ORDER BY name"
        return [User(*row) for row in self._database.rows(query)]

    def add(self, login: str, password: str, name: str | None = None) -> None:
        if not (key := _key(login)):
            raise InputError("BAD_OPTION", _BLANK)
        insert = "INSERT OR IGNORE INTO users (login, name, password_hash) VALUES (?, ?, ?)"
        if not self._database.write(insert, key, name or login.strip(), _hashed(password)):
            raise InputError("ACCOUNT_EXISTS", _TAKEN.format(login=key))

    def set_password(self, login: str, password: str | None) -> None:
        """Ends the account's logins. With no password the account is closed, and its matters wait for a new one."""
        hashed = None if password is None else _hashed(password)
        with self._database.transaction() as connection:
            update = "UPDATE users SET password_hash = ? WHERE login = ? RETURNING id"
            if not (changed := connection.execute(update, (hashed, _key(login))).fetchone()):
                raise InputError("NO_ACCOUNT", _UNKNOWN.format(login=login))
            connection.execute("DELETE FROM logins WHERE user = ?", (changed["id"],))
            connection.execute("DELETE FROM attempts WHERE login_hash = ?", (sha256(_key(login)),))

    def name_local_user(self, name: str) -> None:
        self._database.write("UPDATE users SET name = ? WHERE id = ?", name, LOCAL_USER)

    def log_in(self, login: str, password: str, address: str) -> str:
        """Returns the token for the browser's cookie. An unknown login takes as long as a wrong password."""
        key = _key(login)
        self._count_attempt(sha256(key), address)
        found = self._database.rows(
            "SELECT id, password_hash FROM users WHERE login = ? AND password_hash NOT NULL", key
        )
        try:
            _HASHER.verify(found[0]["password_hash"] if found else _nobodys_hash(), _composed(password))
        except argon2.exceptions.VerificationError:
            raise InputError("LOGIN_FAILED", _WRONG) from None
        self._database.write("DELETE FROM attempts WHERE login_hash = ?", sha256(key))
        return self.start_login(found[0]["id"])

    def start_login(self, user: int) -> str:
        token, now = secrets.token_urlsafe(32), time.time()
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM logins WHERE expires < ?", (now,))
            values = (sha256(token), user, secrets.token_urlsafe(32), now + LOGIN_SECONDS)
            connection.execute("INSERT INTO logins VALUES (?, ?, ?, ?)", values)
        return token

    def find_login(self, token: str) -> Login | None:
        query = """SELECT id, login, name, form_token FROM logins JOIN users ON users.id = logins.user
                   WHERE token_hash = ? AND expires > ?"""
        rows = self._database.rows(query, sha256(token), time.time())
        return Login(User(*rows[0][:3]), rows[0]["form_token"]) if rows else None

    def end_login(self, token: str) -> None:
        self._database.write("DELETE FROM logins WHERE token_hash = ?", sha256(token))

    def end_local_logins(self) -> None:
        """They were opened with the secret of an earlier start."""
        self._database.write("DELETE FROM logins WHERE user = ?", LOCAL_USER)

    def _count_attempt(self, login_hash: str, address: str) -> None:
        """Before the password is tried, so that guesses sent at once all count."""
        now = time.time()
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM attempts WHERE at < ?", (now - ATTEMPT_SECONDS,))
            query = "SELECT total(login_hash = ?), total(address = ?) FROM attempts"
            by_login, by_address = connection.execute(query, (login_hash, address)).fetchone()
            if by_login >= ATTEMPTS_BY_LOGIN or by_address >= ATTEMPTS_BY_ADDRESS:
                raise InputError("TOO_MANY_ATTEMPTS", _LOCKED.format(minutes=ATTEMPT_SECONDS // 60))
            connection.execute("INSERT INTO attempts VALUES (?, ?, ?)", (login_hash, address, now))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _key(login: str) -> str:
    return _composed(login).strip().casefold()


def _hashed(password: str) -> str:
    if len(_composed(password)) < SHORTEST_PASSWORD:
        raise InputError("PASSWORD_TOO_SHORT", _SHORT.format(length=SHORTEST_PASSWORD))
    return _HASHER.hash(_composed(password))


@cache
def _nobodys_hash() -> str:
    return _HASHER.hash(secrets.token_urlsafe(32))
