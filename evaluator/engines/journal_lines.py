"""The journal's file format: one JSON object a line, each sealed with the hash of the rest of its line."""

import math
from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, TypeAdapter
from pydantic_core import from_json

from evaluator.core.files import sha256
from evaluator.core.types import Frozen, Text
from evaluator.engines.protocol import Reply, Role
from evaluator.engines.provenance import Provenance

VERSION = 2
_SEAL = b',"seal":"%s"}\n'
_SEAL_LENGTH = len(_SEAL % (b"0" * 64))


class Status(StrEnum):
    OK = "ok"
    TRUNCATED = "truncated"
    INVALID = "invalid"
    TOO_LONG = "too_long"
    REFUSED = "refused"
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


class HeaderLine(Frozen):
    """Gives the version of the lines that follow it. It has no seal."""

    model_config = ConfigDict(extra="ignore")  # So that a newer header is refused as newer, not as damaged.

    kind: Literal["journal"] = "journal"
    version: int = VERSION


class JudgeLine(Frozen):
    kind: Literal["judge"] = "judge"
    provenance: Provenance


class TextLine(Frozen):
    kind: Literal["text"] = "text"
    sha256: str
    text: str


class CountLine(Frozen):
    kind: Literal["count"] = "count"
    id: str
    tokens: int


class RequestLine(Frozen):
    """`prefix` and `regex` are the hashes of earlier `text` lines. `role` and `key` say who asked first."""

    kind: Literal["request"] = "request"
    id: str
    role: Role
    key: str
    prefix: str
    suffix: str
    regex: str | None
    max_tokens: int
    attempt: Attempt
    reused: bool = False
    """The attempt was copied from an earlier run's journal."""


class OutageLine(Frozen):
    kind: Literal["outage"] = "outage"
    role: Role
    code: str
    message: str
    wording: Text | None = None


class DiscardedLine(Frozen):
    """So many lines were found changed or damaged, and were taken out."""

    kind: Literal["discarded"] = "discarded"
    lines: int


JournalLine = HeaderLine | JudgeLine | TextLine | CountLine | RequestLine | OutageLine | DiscardedLine


def encode_line(line: JournalLine) -> bytes:
    body = line.model_dump_json().encode()
    return body + b"\n" if isinstance(line, HeaderLine) else _sealed(body[:-1])


def decode_line(raw: bytes, version: int) -> JournalLine | None:
    """The line that `raw` holds in a journal of `version`, or `None` if it is damaged or was edited."""
    raw = raw.rstrip(b"\r\n") + b"\n"  # Git and file transfers may rewrite line ends.
    sealed = raw == _sealed(body := raw[:-_SEAL_LENGTH])
    try:
        line = _lines().validate_json(body + b"}") if sealed else _lines().validate_python(_upgraded(from_json(raw)))
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
    if isinstance(line, TextLine) and sha256(line.text) != line.sha256:
        return None
    return line if sealed or version == 1 or isinstance(line, HeaderLine) else None


def _sealed(body: bytes) -> bytes:
    return body + _SEAL % sha256(body).encode()


def _upgraded(data: Any) -> Any:
    """Version 1 stored rounded probabilities, in which a 0 or 1 may stand for one that was missing."""
    if data["kind"] == "request":
        reply = data["attempt"]["reply"]
        reply["log_odds"] = [math.log(p / (1 - p)) if 0 < p < 1 else None for p in reply.pop("probabilities", ())]
    return data


@cache
def _lines() -> TypeAdapter[JournalLine]:
    return TypeAdapter(Annotated[JournalLine, Field(discriminator="kind")])
