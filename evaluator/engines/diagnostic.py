"""One line of `doctor`'s answer."""

from typing import Literal, Self

from pydantic import Field

from evaluator.core.types import Frozen, Text, joined

DiagnosticName = Literal["engine", "gpu", "driver", "compiler", "memory", "weights", "disk", "library", "server"]
DiagnosticStatus = Literal["ok", "warning", "failed"]


class Diagnostic(Frozen):
    name: DiagnosticName
    status: DiagnosticStatus
    message: str
    """In English. Where the status is not `ok`, it ends with the way to mend it."""
    wording: Text = Field(exclude=True)

    @classmethod
    def of(cls, name: DiagnosticName, status: DiagnosticStatus, *sentences: Text) -> Self:
        wording = joined(sentences, " ")
        return cls(name=name, status=status, message=wording.en, wording=wording)
