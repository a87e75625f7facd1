"""Errors that a user can act on. Each message is one line that names the cause and the way out."""

from typing import ClassVar

from evaluator.core.types import Text


class EvaluatorError(Exception):
    """The root of the product's errors. `code` is stable; `wording` is for people, and `message` is its English."""

    exit_status: ClassVar[int] = 2

    def __init__(self, code: str, wording: Text) -> None:
        super().__init__(code, wording)
        self.code = code
        self.wording = wording
        self.message = self.wording.en

    def __str__(self) -> str:
        return self.message


class InputError(EvaluatorError):
    """A file, flag or argument cannot be used."""


class EngineError(EvaluatorError):
    """A model could not be loaded, reached or understood."""

    exit_status = 3


class InvalidValue(ValueError):
    """What a validator raises, so that the reader of the file can give the cause in either language."""

    def __init__(self, wording: Text) -> None:
        super().__init__(wording.en)
        self.wording = wording
