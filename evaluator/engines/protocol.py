"""The one thing that every engine does, and what passes through it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from evaluator.core.types import Frozen, Text


class Role(StrEnum):
    GRADER_A = "grader_a"
    GRADER_B = "grader_b"
    GRADER_C = "grader_c"
    VERIFIER = "verifier"
    MODERATOR = "moderator"
    IRAC = "irac"
    WRITER = "writer"

    @property
    def label(self) -> Text:
        return _ROLE_LABELS[self]


_ROLE_LABELS = {
    Role.GRADER_A: Text(ko="채점자 A", en="Grader A"),
    Role.GRADER_B: Text(ko="채점자 B", en="Grader B"),
    Role.GRADER_C: Text(ko="채점자 C", en="Grader C"),
    Role.VERIFIER: Text(ko="검증자", en="Verifier"),
    Role.MODERATOR: Text(ko="조정자", en="Moderator"),
    Role.IRAC: Text(ko="IRAC 판정", en="IRAC judge"),
    Role.WRITER: Text(ko="답변 작성", en="Writer"),
}


@dataclass(frozen=True)
class Request:
    """One user turn: `prefix`, which many requests share, a blank line, then `suffix`."""

    role: Role
    key: str
    """Names the question, for scripts and for people who read the journal."""
    prefix: str
    suffix: str
    regex: str | None
    """What the reply must match; `None` for prose."""
    max_tokens: int

    @property
    def prompt(self) -> str:
        return f"{self.prefix}\n\n{self.suffix}" if self.prefix else self.suffix


class Reply(Frozen):
    text: str
    truncated: bool = False
    prompt_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    probabilities: tuple[float, ...] = ()
    """For each `"flag":` in the text, in order, the model's probability of a 1."""


class RequestFailed(Exception):
    """One request failed, and the engine may still serve the next. An engine that is lost raises `EngineError`."""


class PromptTooLong(RequestFailed):
    """The engine refused a prompt that its context window cannot hold."""


class Engine(Protocol):
    async def count_tokens(self, text: str) -> int:
        """Works whether or not the engine is started."""

    async def start(self) -> None:
        """Load the model, and make sure that it can be asked."""

    async def complete(self, request: Request) -> Reply: ...

    async def stop(self) -> None:
        """Free the model's memory. The engine can be started again."""
