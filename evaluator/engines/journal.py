"""Every request and reply of a run, one JSON line each, written as it arrives. It resumes and replays the run."""

import os
from collections.abc import Iterator, Sequence
from datetime import datetime
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from evaluator.core.errors import EngineError, InputError
from evaluator.core.files import cannot_write, sha256
from evaluator.core.types import Frozen
from evaluator.engines.protocol import Reply, Request, Role
from evaluator.engines.provenance import Provenance

VERSION = 1

# Hundreds of requests share one prefix and one regex.
text_digest = lru_cache(maxsize=128)(sha256)


class Status(StrEnum):
    OK = "ok"
    TRUNCATED = "truncated"
    INVALID = "invalid"
    TOO_LONG = "too_long"
    FAILED = "failed"


class Attempt(Frozen):
    """One sending of a request, and what came of it."""

    number: int
    """From 0. A resumed run that asks a failed request again counts from 0 again."""
    status: Status
    problem: str | None = None
    reply: Reply
    started: datetime
    finished: datetime


class _Header(Frozen):
    model_config = ConfigDict(extra="ignore")  # So that a newer header is refused as newer, not as damaged.

    kind: Literal["journal"] = "journal"
    version: int = VERSION


class _Judge(Frozen):
    kind: Literal["judge"] = "judge"
    provenance: Provenance


class _Text(Frozen):
    kind: Literal["text"] = "text"
    sha256: str
    text: str


class _Count(Frozen):
    kind: Literal["count"] = "count"
    id: str
    tokens: int


class _Exchange(Frozen):
    """`prefix` and `regex` are the hashes of earlier `text` lines."""

    kind: Literal["request"] = "request"
    id: str
    role: Role
    key: str
    prefix: str
    suffix: str
    regex: str | None
    max_tokens: int
    attempt: Attempt


class _Outage(Frozen):
    kind: Literal["outage"] = "outage"
    role: Role
    code: str
    message: str


_Line = _Header | _Judge | _Text | _Count | _Exchange | _Outage


class Journal:
    """With no `path` it is kept in memory. The file is not touched until there is something new to record."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.provenances: list[Provenance] = []
        self._texts: dict[str, str] = {}
        self._counts: dict[str, int] = {}
        self._exchanges: list[_Exchange] = []
        self._attempts: dict[str, list[Attempt]] = {}
        self._outages: dict[Role, _Outage] = {}
        self._size = 0
        self._write_error: OSError | None = None
        if path is not None:
            self._read(path)

    def attempts(self, id: str) -> Sequence[Attempt]:
        """The attempts at a request since it was last asked afresh."""
        return self._attempts.get(id, ())

    def count(self, id: str) -> int | None:
        return self._counts.get(id)

    def outage(self, role: Role) -> EngineError | None:
        """The error that last stopped `role`."""
        line = self._outages.get(role)
        return EngineError(line.code, line.message) if line else None

    def requests(self) -> Iterator[Request]:
        """Every recorded request, retries included, in the order of the replies."""
        return (request for request, _ in self.exchanges())

    def exchanges(self) -> Iterator[tuple[Request, Attempt]]:
        for line in self._exchanges:
            regex = line.regex and self._texts[line.regex]
            request = Request(line.role, line.key, self._texts[line.prefix], line.suffix, regex, line.max_tokens)
            yield request, line.attempt

    def require_writable(self) -> None:
        """Once a write has failed, a request is not worth sending: its reply would be lost."""
        if self.path and self._write_error:
            raise cannot_write(self.path, self._write_error)

    def record_judge(self, provenance: Provenance) -> None:
        if not any(each is provenance or each == provenance for each in self.provenances):
            self._append(_Judge(provenance=provenance))

    def record_count(self, id: str, tokens: int) -> None:
        self._append(_Count(id=id, tokens=tokens))

    def record_attempt(self, id: str, request: Request, attempt: Attempt) -> None:
        prefix, regex = self._store(request.prefix), request.regex and self._store(request.regex)
        self._append(
            _Exchange(
                id=id,
                role=request.role,
                key=request.key,
                prefix=prefix,
                suffix=request.suffix,
                regex=regex,
                max_tokens=request.max_tokens,
                attempt=attempt,
            )
        )

    def record_outage(self, role: Role, error: EngineError) -> None:
        line = _Outage(role=role, code=error.code, message=error.message)
        if self._outages.get(role) != line:
            self._append(line)

    def _store(self, text: str) -> str:
        digest = text_digest(text)
        if digest not in self._texts:
            self._append(_Text(sha256=digest, text=text))
        return digest

    def _append(self, line: _Line) -> None:
        if self.path is not None:
            lines = [line] if self._size else [_Header(), line]
            self._write(self.path, "".join(f"{each.model_dump_json()}\n" for each in lines).encode())
        self._remember(line)

    def _write(self, path: Path, data: bytes) -> None:
        try:
            with open(path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                if file.tell() > self._size:  # A crash or a full disk left half a line.
                    file.truncate(self._size)
                file.write(data)
        except OSError as error:
            self._write_error = error
            raise cannot_write(path, error) from None
        self._size += len(data)

    def _read(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                for number, raw in enumerate(file, 1):
                    if raw.endswith(b"\n"):
                        self._remember(self._parse(raw, f"{path}, line {number}"))
                        self._size += len(raw)
        except FileNotFoundError:
            pass
        except OSError as error:
            raise InputError("FILE_UNREADABLE", f"{path}: cannot be read ({error.strerror}).") from None

    def _parse(self, raw: bytes, place: str) -> _Line:
        damaged = InputError("JOURNAL_DAMAGED", f"{place}: damaged. Restore the file, or run into a new folder.")
        try:
            line = _lines().validate_json(raw)
        except ValidationError:
            raise damaged from None
        match line:
            case _Header() if line.version > VERSION:
                raise InputError(
                    "NEWER_FORMAT", f"{self.path}: written by a newer release of the evaluator. Upgrade it."
                )
            case _Text() if sha256(line.text) != line.sha256:
                raise damaged
            case _Exchange() if line.prefix not in self._texts or (line.regex and line.regex not in self._texts):
                raise damaged
        return line

    def _remember(self, line: _Line) -> None:
        match line:
            case _Exchange():
                self._exchanges.append(line)
                self._attempts[line.id] = [*self.attempts(line.id)[: line.attempt.number], line.attempt]
            case _Text():
                self._texts[line.sha256] = line.text
            case _Count():
                self._counts[line.id] = line.tokens
            case _Outage():
                self._outages[line.role] = line
            case _Judge():
                self.provenances.append(line.provenance)


@cache
def _lines() -> TypeAdapter[_Line]:
    return TypeAdapter(Annotated[_Line, Field(discriminator="kind")])
