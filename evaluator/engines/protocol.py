"""The one thing that every engine does, and what passes through it."""

from dataclasses import dataclass, field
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
    SUPPORT = "support"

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
    Role.SUPPORT: Text(ko="근거 대조", en="Reading the claims"),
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
    cache_salt: str = field(default="", compare=False, repr=False)
    """Requests share a server's cached text only where this is the same."""

    @property
    def prompt(self) -> str:
        return f"{self.prefix}\n\n{self.suffix}" if self.prefix else self.suffix

    def messages(self, system_prompt: str | None) -> list[dict[str, str]]:
        """With no `system_prompt` there is one turn, since some chat templates have no system role."""
        system = [{"role": "system", "content": system_prompt}] if system_prompt else []
        return [*system, {"role": "user", "content": self.prompt}]


class Reply(Frozen):
    text: str
    truncated: bool = False
    prompt_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    log_odds: tuple[float | None, ...] = ()
    """For each flag in the text, in order: of a 1 against a 0, or `None` where the engine did not give both."""


class RequestFailed(Exception):
    """One request failed, and the engine may still serve the next. An engine that is lost raises `EngineError`."""


class RequestRefused(RequestFailed):
    """The engine would refuse this request again, so it is not retried."""


class PromptTooLong(RequestRefused):
    """The engine refused a prompt that its context window cannot hold."""


class Engine(Protocol):
    async def count_tokens(self, text: str) -> int:
        """Works whether or not the engine is started."""

    async def start(self) -> None:
        """Load the model, and make sure that it can be asked."""

    async def complete(self, request: Request) -> Reply: ...

    async def forget(self) -> None:
        """Drop every cached prompt. The engine stays ready for requests."""

    async def stop(self) -> None:
        """Free the model's memory. The engine can be started again."""
