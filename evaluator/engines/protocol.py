"""The one thing that every engine does, and what passes through it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from evaluator.core.types import Frozen


class Role(StrEnum):
    GRADER_A = "grader_a"
    GRADER_B = "grader_b"
    GRADER_C = "grader_c"
    VERIFIER = "verifier"
    MODERATOR = "moderator"
    IRAC = "irac"
    WRITER = "writer"


@dataclass(frozen=True)
class Request:
    """One user turn: `prefix`, which many requests share, then `suffix`."""

    role: Role
    key: str
    """Names the question, for scripts and for people who read the journal."""
    prefix: str
    suffix: str
    regex: str | None
    """What the reply must match; `None` for prose."""
    max_tokens: int


class Reply(Frozen):
    text: str
    truncated: bool = False
    prompt_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    probabilities: tuple[float, ...] = ()
    """For each `"flag":` in the text, in order, the model's probability of a 1."""


class Engine(Protocol):
    @property
    def context_window(self) -> int: ...

    async def count_tokens(self, text: str) -> int: ...

    async def complete(self, request: Request) -> Reply: ...
