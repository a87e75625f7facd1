"""Errors that a user can act on. Each message is one line that names the cause and the way out."""

from typing import ClassVar


class EvaluatorError(Exception):
    """The root of the product's errors. `code` is stable; `message` is for people."""

    exit_status: ClassVar[int] = 2

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class InputError(EvaluatorError):
    """A file, flag or argument cannot be used."""


class EngineError(EvaluatorError):
    """A model could not be loaded, reached or understood."""

    exit_status = 3
